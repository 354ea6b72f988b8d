"""Ten times the work should cost about ten times the time and the memory."""

import asyncio
import gc
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial

from arcade_ecs import Game, World, load_game
from arcade_ecs.engine.clock import Clock
from arcade_ecs.terminal.stage import Stage
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.frame import Changes, Frame
from arcade_mines.events import Move, Open
from recordings import record
from screens import SCENES
from table import Row, medians
from timers import verify


def frames(game: Game, world: World, step: Callable[[int], None], count: int) -> None:
    """Step, draw and find the changes: all that a frame costs short of the terminal."""
    stage, changes = Stage(game.title, game.view(world)), Changes(80, 31)
    for number in range(count):
        step(number)
        frame = Frame(80, 31, previous=changes.frame)
        stage.draw(Canvas.over(frame), [])
        changes.advance_to(frame)


def entities(count: int) -> None:
    sys.path.append(str(SCENES))
    from on_arcade import GAME

    with GAME.start(seed=1, glyphs=count) as world:
        frames(GAME, world, lambda _: world.run(50), 40)


def cells(side: int) -> None:
    with load_game("mines").start(seed=1, width=side, height=side, mines=1) as world:
        world.act(Open())


def live_worlds(count: int) -> None:
    async def play() -> None:
        with ExitStack() as stack:
            for seed in range(count):
                world = load_game("missiles").start(seed=seed, autopilot=True, missile_speed=300)
                clock = Clock(stack.enter_context(world))
                stack.callback(clock.close)
                clock.resume()
            await asyncio.sleep(2)

    asyncio.run(play())


def cpu_ms(work: Callable[[], object]) -> float:
    gc.collect()
    began = time.process_time()
    work()
    return (time.process_time() - began) * 1000


def peak_kb(work: Callable[[], object]) -> float:
    gc.collect()
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1024


def cursor_move_us(**options: object) -> float:
    game = load_game("mines")
    with game.start(seed=1, **options) as world:
        moves = partial(frames, game, world, lambda n: world.act(Move(n % 2 * 2 - 1, 0)), 2000)
        return cpu_ms(moves) / 2


def rows() -> Iterator[Row]:
    gc.freeze()  # Or the larger run alone would pay to have the peers' modules scanned.
    short, long = (record("blackjack", rounds, seed=1, autopilot=True) for rounds in (200, 2000))
    for work, task, small, large in (
        ("2,000 entities against 200", entities, 200, 2000),
        ("253×253 cells against 80×80", cells, 80, 253),
        ("500 live worlds against 50", live_worlds, 50, 500),
        ("a recording of 2,000 rounds against 200", verify, short, long),
    ):
        for unit, measure, rounds in (("CPU ms", cpu_ms, 7), ("peak KB", peak_kb, 1)):
            sizes = {str(size): partial(measure, partial(task, size)) for size in (large, small)}
            more, less = medians(sizes, rounds)
            yield Row(work, unit, more, "a tenth", less, "<= 12")
    boards = {"large": {"width": 255, "height": 255}, "small": {"level": "expert"}}
    large, small = medians(
        {name: partial(cursor_move_us, **shape) for name, shape in boards.items()}
    )
    yield Row("a cursor move on 255×255", "µs", large, "on 30×16", small)
