"""The Hi-Lo count, the shoe that a count stands for, and the bet that it is worth."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import ceil, comb, floor
from typing import NamedTuple

from arcade_cards.blackjack.solver.gains import full_shoe

DECK = 52
TAGS = (0, -1, 1, 1, 1, 1, 1, 0, 0, 0, -1)
"""What a card adds to the running count, by its value from 1 (an ace) to 10."""
COUNTS = range(-10, 13)
"""The true counts for which the player's edge is worked out."""
EDGE_FOR_TOP_BET = 0.02
_CARDS_A_ROUND = 5.4
_CARDS_SAVED_BY_TENS = 0.035
"""A round is so many cards shorter for each true count of the cards that it is dealt from."""
_CARDS_SAVED_BY_INDEXES = 0.02
"""The same, because a counter stands sooner. Both figures were counted in simulated rounds."""
_USUAL_INDEX = 4
"""Few plays change at a count that is further from 0."""
_FEWEST_UNSEEN = 13
"""With fewer cards a round may run the shoe dry, so more depth is taken to add nothing."""
_NEGLIGIBLE_CHANCE = 1e-9


@lru_cache(8192)  # Rounding to a decimal place is slow.
def true_count(running: float, unseen: float) -> float:
    """The true count, to the tenth that the table shows, so that what shows is graded."""
    return round(running * DECK / max(unseen, 1), 1) + 0.0  # Adding 0.0 turns -0.0 into 0.0.


def shoe_at(decks: int, true: float) -> tuple[float, ...]:
    """The average shoe at a true count: some low cards, in fractions, have become high ones."""
    return tuple(
        cards * (1 - tag * true / 40) for cards, tag in zip(full_shoe(decks), TAGS, strict=True)
    )


def count_variance(decks: int, unseen: int) -> float:
    """The variance of the true count over all shoes that have so many cards left."""
    size = decks * DECK
    unseen = max(unseen, _FEWEST_UNSEEN)
    of_running_count = 40 / DECK * unseen * (size - unseen) / (size - 1)
    return of_running_count * (DECK / unseen) ** 2


def _interpolated(values: Sequence[float], true: float) -> float:
    """The value at a true count, from one for each of `COUNTS`, or in line beyond them."""
    place = true - COUNTS.start
    below = min(max(int(place), 0), len(COUNTS) - 2)
    return values[below] + (place - below) * (values[below + 1] - values[below])


def edge_at(edges: Sequence[float], true: float) -> float:
    """The player's gain on a bet of 1 in a full shoe. `edges` has it for each of `COUNTS`."""
    return _interpolated(edges, min(max(true, COUNTS[0]), COUNTS[-1]))


class EdgeModel(NamedTuple):
    """The player's gain on a bet of 1, by the true count and the depth in the shoe."""

    edges: Sequence[float]
    """The gain in a full shoe, for each of `COUNTS`."""
    depth_gains: Sequence[float]
    """What each unit of `count_variance` adds to `edges`."""

    def edge(self, true: float, decks: int, unseen: int) -> float:
        by_depth = count_variance(decks, unseen) * edge_at(self.depth_gains, true)
        return _interpolated(self.edges, true) + by_depth


def units_at(edges: Sequence[float], spread: tuple[int, int], true: float) -> int:
    """A bet in step with the player's edge at the true count, which is rounded down."""
    least, most = spread
    return min(max(round(most * edge_at(edges, floor(true)) / EDGE_FOR_TOP_BET), least), most)


def average_round(
    model: EdgeModel, spread: tuple[int, int], decks: int, cut_percent: int
) -> tuple[float, float]:
    """A counter's bet and gain in units, over each depth and count that a round can begin with."""
    rounds = 0.0
    bets = 0.0
    gains = 0.0
    cut = ceil(decks * DECK * cut_percent / 100)
    earliest_second_round = ceil(_CARDS_A_ROUND / 2)
    for dealt in (0, *range(earliest_second_round, cut)):
        unseen = decks * DECK - dealt
        for running, chance in _running_counts(decks, dealt).items():
            true = true_count(running, unseen)
            share = chance * _chance_of_a_new_round(dealt, running, true)
            bet = units_at(model.edges, spread, true)
            rounds += share
            bets += share * bet
            gains += share * bet * model.edge(true, decks, unseen)
    return bets / rounds, gains / rounds


def _chance_of_a_new_round(dealt: int, running: int, true: float) -> float:
    """The chance that a round begins just here, which short rounds make likelier.

    Tens make short rounds and leave a low count, so this is what a cut card costs the player.
    """
    if not dealt:
        return 1.0
    count_of_dealt_cards = -running * DECK / dealt
    saved = _CARDS_SAVED_BY_TENS * count_of_dealt_cards
    saved += _CARDS_SAVED_BY_INDEXES * min(max(true, -_USUAL_INDEX), _USUAL_INDEX)
    return 1 / (_CARDS_A_ROUND - saved)


def _running_counts(decks: int, dealt: int) -> dict[int, float]:
    """The chance of each running count after so many cards."""
    side = 20 * decks  # So many cards count +1, and as many -1.
    blanks = 12 * decks  # So many count 0.
    ways = [float(comb(side, count)) for count in range(side + 1)]
    deals = comb(decks * DECK, dealt)
    chances = defaultdict[int, float](float)
    for blank in range(min(blanks, dealt) + 1):
        counted = dealt - blank
        weight = comb(blanks, blank) / deals
        if weight * comb(2 * side, counted) < _NEGLIGIBLE_CHANCE:
            continue
        for low in range(max(counted - side, 0), min(counted, side) + 1):
            chances[2 * low - counted] += weight * ways[low] * ways[counted - low]
    return chances
