"""Steps of the environments, with random legal actions and with their resets.

python benchmarks/steps.py ID SEED    prints the steps a second of that Python's arcade
"""

import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path
from random import Random

import gymnasium
import numpy as np

import arcade_ecs.gym  # noqa: F401 (it registers the environments)
import baseline
import entities
from table import Row, medians

RELEASE = "a7d8457"
STEPS = 6000
ROUNDS = 7


def our_steps_a_second(name: str, seed: int) -> float:
    chance = Random(seed)
    with gymnasium.make(f"arcade_ecs/{name}") as env:
        _, info = env.reset(seed=seed)
        began = time.process_time()
        for _ in range(STEPS):
            (legal,) = info["action_mask"].view(np.bool_).nonzero()
            _, _, has_ended, is_cut_short, info = env.step(chance.choice(legal))
            if has_ended or is_cut_short:
                _, info = env.reset()
        return STEPS / (time.process_time() - began)


def popgym_steps_a_second(seed: int) -> float:
    """POPGym gives no mask, so the player keeps a list of the cells that it has not opened."""
    chance = Random(seed)
    cells = [(row, column) for row in range(8) for column in range(8)]
    with gymnasium.make("popgym:popgym-MineSweeperHard-v0") as env:
        env.reset(seed=seed)
        hidden = cells.copy()
        began = time.process_time()
        for _ in range(STEPS):
            cell = hidden.pop(chance.randrange(len(hidden)))
            _, _, has_ended, is_cut_short, _ = env.step(cell)
            if has_ended or is_cut_short:
                env.reset()
                hidden = cells.copy()
        return STEPS / (time.process_time() - began)


def mines_rows() -> Iterator[Row]:
    seeds = count()  # New boards in each round, so that no cache knows them.
    sides = {
        "ours": lambda: our_steps_a_second("Mines-v0", next(seeds)),
        "theirs": lambda: popgym_steps_a_second(next(seeds)),
    }
    ours, theirs = medians(sides, ROUNDS)
    yield Row("`Mines-v0` on 8×8", "steps a second", ours, "POPGym", theirs, ">= 0.6")


def printed_figure(python: str, script: str, *words: object) -> float:
    return float(subprocess.check_output([python, script, *map(str, words)]))


def release_rows() -> Iterator[Row]:
    """The same scripts, run in turn by today's Python and by that of the release."""
    jobs = [
        ("`Siege-v0`", (__file__, "Siege-v0", 1), ">= 2"),
        ("`Missiles-v0`", (__file__, "Missiles-v0", 1), ""),
    ]
    for population in entities.POPULATIONS:
        # Both sides walk the same list, so the target allows for the noise between two runs.
        work = f"{population:,} entities, 0 replaced in each step"
        jobs.append((work, (entities.__file__, population, 0), ">= 0.95"))
    with baseline.installed(RELEASE, "[gym]") as released:
        pythons = (sys.executable, str(Path(released).with_name("python")))
        for work, command, target in jobs:
            sides = {python: partial(printed_figure, python, *command) for python in pythons}
            ours, theirs = medians(sides)
            yield Row(work, "steps a second", ours, RELEASE, theirs, target)


if __name__ == "__main__":
    print(our_steps_a_second(sys.argv[1], int(sys.argv[2])))
