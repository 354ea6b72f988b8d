"""Runs a world on real time: one asyncio timer for each system that is awake."""

import asyncio
import contextlib
import threading
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from arcade_ecs.engine.events import Action
from arcade_ecs.engine.system import PARKED
from arcade_ecs.engine.world import World

T = TypeVar("T")

STALL_MS = 1000
"""A step this late means that the machine slept or the process was stopped."""
IDLE_MS = 3000
"""While every timer is parked, game time runs on for at most this long between actions."""


def in_background(job: Callable[[], T], then: Callable[[T], None]) -> None:
    """Run a job on a thread that never delays exit, and hand its result to the running loop."""
    loop = asyncio.get_running_loop()

    def fail(error: Exception) -> None:
        raise error

    def work() -> None:
        try:
            reply = partial(then, job())
        except Exception as error:
            reply = partial(fail, error)
        with contextlib.suppress(RuntimeError):  # The loop closed while we thought.
            loop.call_soon_threadsafe(reply)

    threading.Thread(target=work, daemon=True).start()


class Clock:
    """Timers only say when to look. `World.advance` decides what runs, and in what order.

    So a late or reordered timer changes nothing. Deadlines are absolute and do not drift.
    A clock starts paused. It calls `on_step` after timers and answers have changed the world.
    """

    def __init__(
        self,
        world: World,
        on_step: Callable[[], None] = lambda: None,
        on_stall: Callable[[], None] = lambda: None,
    ) -> None:
        self.world = world
        self.paused = True
        self._on_step, self._on_stall = on_step, on_stall
        self._loop = asyncio.get_running_loop()
        self._origin = 0.0  # The loop's time at game time zero.
        self._wall_offset = 0.0
        self._armed = [PARKED] * len(world.deadlines)
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self._thinking = False
        self._held_answer: Sequence[Action] | None = None

    def resume(self) -> None:
        if self.paused:
            self.paused = False
            self._anchor()
            if (answer := self._held_answer) is not None:
                self._held_answer = None
                self._loop.call_soon(self._answer, answer)
            self._arm()

    def pause(self) -> None:
        if not self.paused:
            self._catch_up()
            self._halt()

    def close(self) -> None:
        """Stop for good, leaving the world as it was last seen."""
        self._halt()

    def act(self, action: Action) -> None:
        """Stamp an action with the game time and apply it. A paused game takes none."""
        if not self.paused:
            self._catch_up()
        if not self.paused:
            self.world.act(action)
            self._arm()

    def _arm(self) -> None:
        """Bring the asyncio timers in line with the world's deadlines."""
        for order, deadline in enumerate(self.world.deadlines):
            if deadline != self._armed[order]:
                self._armed[order] = deadline
                if timer := self._timers.pop(order, None):
                    timer.cancel()
                if deadline != PARKED:
                    when = self._origin + deadline / 1000
                    self._timers[order] = self._loop.call_at(when, self._fire, order)
        if not self._thinking and (question := self.world.question()):
            self._thinking = True
            in_background(question, self._answer)

    def _fire(self, order: int) -> None:
        deadline, self._armed[order] = self._armed[order], PARKED
        del self._timers[order]
        self._catch_up(deadline)
        if not self.paused:
            self._arm()
        self._on_step()

    def _answer(self, actions: Sequence[Action]) -> None:
        if not self.paused:
            self._catch_up()
        if self.paused:
            self._held_answer = actions
            return
        for action in actions:
            self.world.act(action)
        self._thinking = False
        self._arm()
        self._on_step()

    def _catch_up(self, at_least_ms: int = 0) -> None:
        world, loop_time = self.world, self._loop.time()
        now = max(int((loop_time - self._origin) * 1000), at_least_ms)
        due = min(world.deadlines)
        if due == PARKED:
            world.advance(min(now, world.now + IDLE_MS))
            self._anchor()
            return
        # The loop's clock stands still while a laptop sleeps. The wall clock does not.
        slept_ms = (time.time() - loop_time - self._wall_offset) * 1000
        if max(now - due, slept_ms) > STALL_MS:
            self._halt()
            self._on_stall()
        else:
            world.advance(now)

    def _anchor(self) -> None:
        loop_time = self._loop.time()
        self._origin = loop_time - self.world.now / 1000
        self._wall_offset = time.time() - loop_time

    def _halt(self) -> None:
        self.paused = True
        for timer in self._timers.values():
            timer.cancel()
        self._timers.clear()
        self._armed = [PARKED] * len(self._armed)
