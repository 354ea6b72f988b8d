"""Prints what must be the same in every Python: this runs in a terminal's and in a browser's.

Each game is played by its autopilot, whose solvers use floating point and sets.
"""

import json
from datetime import date, timedelta

from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.sharing import days
from arcade_ecs.storage.recording import checksum

MONDAY = date(2027, 3, 1)
PLAYED_MS = 20_000


def fingerprint(game, seed, options):
    with game.start(seed=seed, autopilot=game.autopilot is not None, **options) as world:
        world.run(PLAYED_MS)
        return checksum(game.facts_of(world))


def fingerprints():
    found = {}
    for name, game in Catalogue().working().items():
        found[name] = fingerprint(game, 2**62 + 5, {})
        if game.sharing:
            for day in (MONDAY + timedelta(number) for number in range(7)):
                options = game.sharing.daily(day.weekday())
                found[f"{name} {day}"] = fingerprint(game, days.seed_of(name, day), options)
    return json.dumps(found)


if __name__ == "__main__":
    print(fingerprints())
