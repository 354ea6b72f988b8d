"""Learns blackjack by playing it, with numpy alone, and compares what it found with the chart.

Usage: python examples/learn_blackjack.py [ROUNDS]
"""

import sys

import gymnasium
import numpy as np

import arcade_ecs.gym  # noqa: F401 (it registers the environments)
from arcade_cards.blackjack.house import PLAYS, Rules
from arcade_cards.blackjack.seen import Bet
from arcade_cards.blackjack.solver.chart import chart_for

ROUNDS = 400_000
STATES = (22, 2, 11, 11)
"""The total, whether it is soft, the card of a pair, and the dealer's card."""


def state_of(seen):
    return seen["total"], seen["soft"], seen["pair"], seen["dealer"]


def learn(rounds):
    """Q-learning. A play's value is the mean of what followed it, under the best play known."""
    env = gymnasium.make("arcade_ecs/Blackjack-v0")
    bet = env.unwrapped.moves.index(Bet(1))
    values, tries = np.zeros((2, *STATES, len(PLAYS)))
    env.reset(seed=1)
    for _ in range(rounds):
        seen, reward, over, _, info = env.step(bet)
        if seen["phase"] == 1:  # Insurance. The first legal action declines it.
            seen, reward, over, _, info = env.step(info["action_mask"].argmax())
        learning = []
        while not over:
            state = state_of(seen)
            legal = info["action_mask"][: len(PLAYS)]
            doubt = 3 / np.sqrt(tries[state] + 0.01)
            play = np.where(legal, values[state] + doubt, -99).argmax()
            learning.append((*state, play))
            seen, reward, over, _, info = env.step(play)
            if not over and len(env.unwrapped.seen.hands) == 1:
                best = values[state_of(seen)][info["action_mask"][: len(PLAYS)] > 0].max()
                update(values, tries, learning.pop(), best)
        if learning:  # After a split the hands are paid together, so only the split learns.
            update(values, tries, learning[0], reward)
        env.reset()
    return values


def update(values, tries, choice, gain):
    tries[choice] += 1
    values[choice] += (gain - values[choice]) / tries[choice]


def compare(values):
    """How many first hands the learnt values play as the chart does, and how many there are."""
    chart = chart_for(Rules())
    agree = {}
    for low, high, up in np.ndindex(11, 11, 11):
        if 0 < low <= high and up and (low, high) != (1, 10):
            is_soft = low == 1
            total = low + high + (10 if is_soft else 0)
            pair = low if low == high else 0
            legal = [play for play in PLAYS if pair or play != "split"]
            state = total, int(is_soft), pair, up
            found = max(legal, key=lambda play: values[state][PLAYS.index(play)])
            charted = next(play for play in chart.plays([low, high], up) if play in legal)
            agree[state] = found == charted
    return sum(agree.values()), len(agree)


if __name__ == "__main__":
    rounds = int(sys.argv[1]) if sys.argv[1:] else ROUNDS
    found, cells = compare(learn(rounds))
    print(f"After {rounds:,} rounds it has found {found} of {cells} plays: {found / cells:.0%}")
