"""Game time: how true the real timers run, and how fast a recording verifies."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from statistics import median

from arcade_ecs import Options, System, World, load_game
from arcade_ecs.engine.clock import Clock
from arcade_ecs.session.playback import Playback
from arcade_ecs.storage.recording import Recording
from difficulty import Person
from recordings import record
from table import Row, medians, percentile

SECONDS, PERIOD_MS = 60, 20


async def lateness() -> tuple[list[float], list[float], list[float]]:
    """How late each step is in ms: for a system, and beside it for two sleeping loops."""
    ours, plain, careful, now = [], [], [], asyncio.get_running_loop().time

    def note(steps: list[float]) -> None:
        steps.append((now() - began) * 1000 - (len(steps) + 1) * PERIOD_MS)

    class Tick(System):
        def start(self) -> None:
            self.wake()

        def period(self) -> int:
            return PERIOD_MS

        def process(self) -> None:
            note(ours)

    async def loop(steps: list[float], wait_s: Callable[[], float]) -> None:
        while now() - began < SECONDS:
            await asyncio.sleep(wait_s())
            note(steps)

    with World([Tick], Options(), 0) as world:
        clock, began, period_s = Clock(world), now(), PERIOD_MS / 1000
        clock.resume()
        await asyncio.gather(
            loop(plain, lambda: period_s),
            loop(careful, lambda: began + (len(careful) + 1) * period_s - now()),
        )
        clock.pause()
    return ours, plain, careful


def timer_rows() -> Iterator[Row]:
    ours, plain, careful = asyncio.run(lateness())
    due, second = SECONDS * 1000 // PERIOD_MS, 1000 // PERIOD_MS
    for label, share in (("median", 0.5), ("p99", 0.99)):
        mine, theirs = (percentile(steps, share) for steps in (ours, careful))
        work = f"lateness of a {PERIOD_MS} ms timer"
        yield Row(work, f"{label} ms", mine, "sleep to a deadline", theirs)
    peer = "sleep for a period"
    mine, theirs = (median(steps[-second:]) - median(steps[:second]) for steps in (ours, plain))
    yield Row("drift over a minute", "ms", abs(mine), f"{peer}: {theirs:,.0f}", target="< 1")
    mine, theirs = (max(due - len(steps), 0) for steps in (ours, plain))
    yield Row("steps lost in a minute", f"of {due:,}", mine, f"{peer}: {theirs}", target="<= 0")


def verify(path: Path) -> float:
    """How many times faster than real time."""
    began = time.perf_counter()
    saved = Recording(path)
    with closing(Playback(saved, load_game(saved.header.game))) as playback:
        return playback.finish().now / 1000 / (time.perf_counter() - began)


def verify_rows() -> Iterator[Row]:
    path = record("missiles", 1, Person, seed=1)
    (speed,) = medians({"ours": lambda: verify(path)}, 9)
    yield Row("verifying a missile game", "game seconds a second", speed, "real time", 1, ">= 1000")
