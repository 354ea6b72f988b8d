"""Game time: how true the real timers run, and how fast a recording verifies."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import median

from arcade_ecs import Options, System, World, load_game
from arcade_ecs.arcade import Arcade
from arcade_ecs.engine.clock import Clock
from arcade_ecs.session import Plan
from arcade_ecs.storage import recording
from arcade_ecs.storage.playback import Playback
from difficulty import Person
from table import Row, medians, percentile

SECONDS, PERIOD_MS = 60, 20


async def lateness() -> tuple[list[float], list[float]]:
    """How late each step is in ms, for a system and for a sleeping loop that run side by side."""
    ours, theirs, now = [], [], asyncio.get_running_loop().time

    def note(steps: list[float]) -> None:
        steps.append((now() - began) * 1000 - (len(steps) + 1) * PERIOD_MS)

    class Tick(System):
        def start(self) -> None:
            self.wake()

        def period(self) -> int:
            return PERIOD_MS

        def process(self) -> None:
            note(ours)

    with World([Tick], Options(), 0) as world:
        clock, began = Clock(world), now()
        clock.resume()
        while now() - began < SECONDS:
            await asyncio.sleep(PERIOD_MS / 1000)
            note(theirs)
        clock.pause()
    return ours, theirs


def timer_rows() -> Iterator[Row]:
    both, peer = asyncio.run(lateness()), "asyncio.sleep"
    due, second = SECONDS * 1000 // PERIOD_MS, 1000 // PERIOD_MS
    for label, share in (("median", 0.5), ("p99", 0.99)):
        ours, theirs = (percentile(steps, share) for steps in both)
        yield Row(f"lateness of a {PERIOD_MS} ms timer", f"{label} ms", ours, peer, theirs)
    ours, theirs = (median(steps[-second:]) - median(steps[:second]) for steps in both)
    yield Row("drift over a minute", "ms", abs(ours), f"{peer}: {theirs:,.0f}", target="< 1")
    ours, theirs = (max(due - len(steps), 0) for steps in both)
    yield Row("steps lost in a minute", f"of {due:,}", ours, f"{peer}: {theirs}", target="<= 0")


def record(name: str, results: int, player: type[System] | None = None, **chosen: object) -> Path:
    """A game saved after every step, as the terminal saves it."""
    arcade = Arcade()
    session = arcade.start(Plan(name, load_game(name), {"seed": 1, **chosen}))
    world = session.world
    if player:
        world.add(player)
    while len(world.results) < results:
        world.advance(min(world.deadlines))
        session.save()
    arcade.close(session)
    return arcade.library.path_for(session.header)


def verify(path: Path) -> float:
    """How many times faster than real time."""
    began = time.perf_counter()
    with closing(Playback(recording.parse(path.name, path.read_bytes()))) as playback:
        return playback.finish().now / 1000 / (time.perf_counter() - began)


def verify_rows() -> Iterator[Row]:
    path = record("missiles", 1, Person)
    (speed,) = medians({"ours": lambda: verify(path)}, 9)
    yield Row("verifying a missile game", "game seconds a second", speed, "real time", 1, ">= 1000")
