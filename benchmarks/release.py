"""Today's code against the last release, in one run: a key, start-up, and serving."""

import json
import signal
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import TypeVar

import baseline
import screens
import serving
from probe import Probe
from scenes import scene
from table import Row, in_turns

RELEASE = "a7d8457"
TRACED = str(Path(__file__).with_name("traced.py"))
T = TypeVar("T")


def in_a_new_folder(measure: Callable[[str, dict[str, str]], T], arcade: str) -> T:
    """One version may not open what the other has stored."""
    with TemporaryDirectory() as data:
        return measure(arcade, {"XDG_DATA_HOME": data, "COLORTERM": "truecolor"})


def key_waits_ms(arcade: str, env: dict[str, str]) -> list[float]:
    with Probe([arcade, "missiles"], env, (80, 24)) as probe:
        probe.wait_for(scene.CANNON)
        probe.watch(2)
        return screens.press_arrows(probe)


def first_frame(arcade: str, env: dict[str, str]) -> tuple[float, float]:
    return screens.first_frame([arcade, "missiles"], env)


class Tracing(Probe):
    def __init__(self, arcade: str, env: dict[str, str], *words: str) -> None:
        self._report = Path(env["XDG_DATA_HOME"], "counts.json")
        python = str(Path(arcade).with_name("python"))
        super().__init__([python, TRACED, str(self._report), *words], env, (80, 24))

    def calls_since_last_asked(self) -> dict[str, dict[str, int]]:
        """By module, once the arcade has come to rest."""
        self.wait_for_rest()
        self._report.unlink(missing_ok=True)
        self.process.send_signal(signal.SIGUSR1)
        while not self._report.exists():
            self.watch(0.01)
        return json.loads(self._report.read_text())


def calls_for_a_key(arcade: str, env: dict[str, str]) -> dict[str, int]:
    """From reading an arrow key to writing its frame, for the cheapest of several."""
    with Tracing(arcade, env, "missiles", "--missile-speed=60s") as probe:
        probe.wait_for(scene.CANNON)
        probe.watch(2)
        counts = []
        for number in range(9):
            probe.calls_since_last_asked()
            probe.wait_for(scene.CANNON, probe.arrow("DC"[number % 2]))
            counts.append(probe.calls_since_last_asked()["not in timers"])
        return min(counts, key=lambda calls: sum(calls.values()))


def calls_for_a_result(arcade: str, env: dict[str, str]) -> dict[str, int]:
    """From the key that ends a round of the duel until its result is stored and shown."""
    with Tracing(arcade, env, "duel") as probe:
        probe.wait_for("stand")
        probe.watch(2)
        probe.send("s")  # Each player stands, which is a draw.
        probe.watch(2)
        probe.calls_since_last_asked()
        probe.send("s")
        probe.watch(2)
        if "DRAW" not in probe.screen():
            raise RuntimeError(f"the round has not ended:\n{probe.screen()}")
        return without_games(probe.calls_since_last_asked()["not in timers"])


def calls_for_a_game(arcade: str, env: dict[str, str]) -> dict[str, int]:
    """From Enter on the menu's first game until its loss is stored, in the arcade's own files."""
    settings = Path(env["XDG_DATA_HOME"], "config.toml")
    settings.write_text('no-scenery = true\n[missiles]\nmissile-speed = "20ms"\n')
    with Tracing(arcade, env, f"--config={settings}") as probe:
        probe.wait_for("Settings")
        probe.watch(2)
        probe.calls_since_last_asked()
        probe.wait_for(scene.CANNON, "\r")
        while "GAME OVER" not in probe.screen():
            probe.watch(0.5)
        probe.watch(1)
        return without_games(probe.calls_since_last_asked()["all"])


def without_games(calls: dict[str, int]) -> dict[str, int]:
    return {module: count for module, count in calls.items() if module.startswith("arcade_ecs")}


def storing_modules(calls: dict[str, int]) -> list[str]:
    """Without the rules and the drawing, which every frame passes through."""
    return [module for module in calls if module.split(".")[1] not in ("engine", "view")]


def rows() -> Iterator[Row]:
    with baseline.installed(RELEASE) as released:

        def both(measure: Callable[[str, dict[str, str]], T], rounds: int) -> list[list[T]]:
            arcades = (screens.ARCADE, released)
            runs = {arcade: partial(in_a_new_folder, measure, arcade) for arcade in arcades}
            return list(in_turns(runs, rounds).values())

        ours, theirs = (median(chain(*runs)) for runs in both(key_waits_ms, 21))
        yield Row("key to screen in missiles", "median ms", ours, RELEASE, theirs, "<= 0.8")
        starts = both(first_frame, 15)
        for column, (work, unit) in enumerate((("first frame", "ms"), ("peak memory", "MB"))):
            ours, theirs = (median(run[column] for run in runs) for runs in starts)
            yield Row(f"{work} of missiles", unit, ours, RELEASE, theirs, "<= 1")
        [ours], [theirs] = both(calls_for_a_key, 1)
        yield Row("a key", "calls", sum(ours.values()), RELEASE, sum(theirs.values()), "<= 0.75")
        yield Row("a key", "files", len(ours), RELEASE, len(theirs))
        [ours], [theirs] = both(calls_for_a_result, 1)
        yield Row("a result", "calls", sum(ours.values()), RELEASE, sum(theirs.values()))
        yield Row("a result", "files", len(ours), RELEASE, len(theirs))
        [ours], [theirs] = both(calls_for_a_game, 1)
        work = "from the menu to a stored result"
        yield Row(work, "files", len(ours), RELEASE, len(theirs))
        ours, theirs = map(storing_modules, (ours, theirs))
        yield Row(f"{work}, without engine and view", "files", len(ours), RELEASE, len(theirs))


def serving_rows() -> Iterator[Row]:
    """Each part of the serving benchmark, for both versions in turn."""
    with baseline.installed(RELEASE, "[ssh]") as released:
        for part in serving.PARTS:
            for ours, theirs in zip(list(part(screens.ARCADE)), list(part(released)), strict=True):
                yield Row(ours.work, ours.unit, ours.ours, RELEASE, theirs.ours)


if __name__ == "__main__":  # The files themselves, for the command that is given.
    for measure in (calls_for_a_key, calls_for_a_result):
        print(json.dumps(in_a_new_folder(measure, sys.argv[1]), indent=1))
