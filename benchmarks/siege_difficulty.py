"""Plays Siege with models of a player: the waves that they reach, and what each improvement adds.

python benchmarks/siege_difficulty.py [GAMES]
"""

import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import hypot, sqrt
from random import Random
from statistics import fmean, median, quantiles, stdev
from typing import NamedTuple

from arcade_ecs import Action
from arcade_siege import GAME
from arcade_siege.autopilot import Autopilot
from arcade_siege.components import Arsenal, Offer, Score, Wave, standing_cities
from arcade_siege.events import OfferMade
from arcade_siege.field import WIDTH
from arcade_siege.options import DIFFICULTIES, LAST_WAVE
from arcade_siege.tables import IMPROVEMENTS
from siege_players import Doubling, Drumming, Jumping, Stepping, Unleading, WithArrows, WithMouse


class Choice(NamedTuple):
    wave: int
    cities: int
    offered: tuple[str, ...]
    taken: str = ""


class Played(NamedTuple):
    wave: int
    """The one in which it ended. A model plays on as champion."""
    won: bool
    presses: int
    shots: int
    choices: list[Choice]


def pair(link_ms=0):
    """Arrows on the left and a mouse on the right. The mouse has the slow link."""
    right = {"half": range(WIDTH // 2, 2 * WIDTH), "link_ms": link_ms}
    return (WithArrows, {"seat": 0, "half": range(-WIDTH, WIDTH // 2)}), (
        WithMouse,
        {"seat": 1} | right,
    )


def play(players, difficulty, seed):
    """Each player is a class, and the attributes in which it differs from that."""
    with GAME.start(seed=seed, difficulty=difficulty, two=len(players) > 1) as world:
        presses, offers = [], []

        def note(_):
            cities = len(standing_cities(world))
            offers.append(Choice(world.one(Wave).number, cities, world.one(Offer).names))

        world.listen(Action, presses.append)
        world.listen(OfferMade, note)
        world.add(*(type(kind.__name__, (kind,), traits) for kind, traits in players))
        world.run()
        taken, score = world.one(Arsenal).taken, world.one(Score)
        choices = [offer._replace(taken=name) for offer, name in zip(offers, taken, strict=False)]
        return Played(world.one(Wave).number, score.champion, len(presses), score.fired, choices)


def line(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def heading(*cells):
    print()
    line(*cells)
    line(*["---"] * len(cells))


def summary(games):
    """The median's standard error comes from resampling."""
    waves, chance = [min(game.wave, LAST_WAVE) for game in games], Random(0)
    error = stdev(median(chance.choices(waves, k=len(waves))) for _ in range(200))
    (low, _, high), won = quantiles(waves), fmean(game.won for game in games)
    return (
        len(games),
        f"{median(waves):g} ± {error:.1f}",
        f"{low:.0f} to {high:.0f}",
        f"{100 * won:.0f} ± {100 * sqrt(won * (1 - won) / len(games)):.0f}%",
        f"{sum(game.presses for game in games) / sum(game.shots for game in games):.1f}",
    )


def surprises(rows):
    """For each choice: its player, and how much longer it lasted than others in the same plight."""
    alike = defaultdict(list)
    for (player, difficulty), games in rows.items():
        for game in games:
            for choice in game.choices:
                alike[player, difficulty, choice.wave, choice.cities // 3].append(
                    (choice, game.wave)
                )
    for (player, *_), group in alike.items():
        usual = fmean(wave for _, wave in group)
        yield from ((player, choice, wave - usual) for choice, wave in group)


def worth(name, cases):
    """The models choose at random, so this compares like with like: taken, against passed over."""
    sides = [
        [
            more
            for choice, more in cases
            if name in choice.offered and (choice.taken == name) == took
        ]
        for took in (True, False)
    ]
    if min(map(len, sides)) < 10:
        return "-"
    error = hypot(*(stdev(side) / sqrt(len(side)) for side in sides))
    return f"{fmean(sides[0]) - fmean(sides[1]):+.1f} ± {error:.1f}"


PLIGHTS = {
    "always": lambda player, choice: True,
    "mouse": lambda player, choice: player == "mouse",
    "arrows": lambda player, choice: player == "arrows",
    "waves 1 to 7": lambda player, choice: choice.wave <= 7,
    "later": lambda player, choice: choice.wave > 7,
    "1 or 2 cities": lambda player, choice: choice.cities <= 2,
}


def print_worths(rows):
    found = list(surprises(rows))
    columns = [[(c, more) for p, c, more in found if holds(p, c)] for holds in PLIGHTS.values()]
    heading("improvement", *PLIGHTS)
    for one in IMPROVEMENTS.values():
        line(one.title, *(worth(one.name, cases) for cases in columns))
    print(f"\n{len(found):,} choices")


def main(games):
    mains = {"mouse": WithMouse, "arrows": WithArrows}
    others = {
        "arrows, never setting the lead": [(Unleading, {})],
        "arrows, never picking the threat": [(Drumming, {})],
        "arrows that only step": [(Stepping, {})],
        "arrows that jump, but do not follow": [(Jumping, {})],
        "two clicks a threat, always More shots": [(Doubling, {})],
        "two clicks a threat, never More shots": [(Doubling, {"takes_shots": False})],
        "a pair": pair(),
        "a pair, 100 ms each way on one link": pair(100),
    }
    heading("player", "difficulty", "games", "median wave", "middle half", "won", "presses a shot")
    with ProcessPoolExecutor() as pool:

        def row(name, players, difficulty, count):
            played = list(pool.map(partial(play, players, difficulty), range(count)))
            line(name, difficulty, *summary(played))
            return played

        rows = {
            (name, difficulty): row(name, [(kind, {})], difficulty, games)
            for difficulty in DIFFICULTIES
            for name, kind in mains.items()
        }
        row("autopilot", [(Autopilot, {})], "normal", max(games // 2, 2))
        for name, players in others.items():
            row(name, players, "normal", max(games // 4, 2))
    print_worths(rows)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 160)
