"""Runs a world on real time: one asyncio timer for each system that is awake."""

from collections.abc import Callable, Sequence

from arcade_ecs.engine.events import Action
from arcade_ecs.engine.scheduler import Scheduler, Timer
from arcade_ecs.engine.system import PARKED
from arcade_ecs.engine.world import World

STALL_MS = 1000
"""A step this late means that the machine slept or the process was stopped."""
IDLE_MS = 3000
"""While every timer is parked, game time runs on for at most this long between actions."""
_ROUNDING_MS = 1e-4


class Clock:
    """Timers only call `World.advance`, which decides what runs and in what order.

    So a late or reordered timer changes nothing. Deadlines are absolute and do not drift.
    A clock starts paused. It calls `on_step` after timers and answers have changed the world.
    After a stall it pauses and calls `on_stall`. With `counts_stalls` only a sleeping machine does
    that, and time during which the process was stopped is played out.
    """

    def __init__(
        self,
        world: World,
        on_step: Callable[[], None] = lambda: None,
        on_stall: Callable[[], None] = lambda: None,
        scheduler: Scheduler | None = None,
        counts_stalls: bool = False,
    ) -> None:
        self.world = world
        self.paused = True
        self._on_step, self._on_stall = on_step, on_stall
        self._scheduler, self._counts_stalls = scheduler or Scheduler(), counts_stalls
        self._origin = 0.0  # The loop's time at game time zero.
        self._slept_at_anchor_s = 0.0
        self._armed: list[int] = []
        self._timers: dict[int, Timer] = {}
        self._thinking = False
        self._held_answer: Sequence[Action] | None = None

    def resume(self) -> None:
        if self.paused:
            self.paused = False
            self._armed = [PARKED] * len(self.world.deadlines)  # A bot may have joined.
            self._anchor()
            if (answer := self._held_answer) is not None:
                self._held_answer = None
                self._scheduler.call_later(0, self._answer, answer)
            self._arm()

    def pause(self) -> None:
        if not self.paused:
            self._advance()
            self._halt()

    def close(self) -> None:
        """Stop for good, leaving the world as it was last seen."""
        self._halt()

    def act(
        self, action: Action, seat: int | None = None, allowed: Callable[[], bool] | None = None
    ) -> None:
        """Stamp an action with the game time and apply it. A paused game takes none.

        `allowed` is asked once the world has been brought up to that time.
        """
        if not self.paused:
            self._advance()
        if not self.paused:
            if allowed is None or allowed():
                self.world.act(action, seat)
            self._arm()

    def catch_up(self) -> None:
        """Bring game time up to the present. Otherwise it stands at the last step or action."""
        if not self.paused:
            self._advance()
        if not self.paused:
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
                    self._timers[order] = self._scheduler.call_at(when, self._fire, order)
        if not self._thinking and (question := self.world.question()):
            self._thinking = True
            self._scheduler.think(question, self._answer)

    def _fire(self, order: int) -> None:
        deadline, self._armed[order] = self._armed[order], PARKED
        del self._timers[order]
        self._advance(deadline)
        if not self.paused:
            self._arm()
        self._on_step()

    def _answer(self, actions: Sequence[Action]) -> None:
        if not self.paused:
            self._advance()
        if self.paused:
            self._held_answer = actions
            return
        for action in actions:
            self.world.act(action)
        self._thinking = False
        self._arm()
        self._on_step()

    def _advance(self, at_least_ms: int = 0) -> None:
        world, loop_time = self.world, self._scheduler.time()
        now = max(int((loop_time - self._origin) * 1000 + _ROUNDING_MS), at_least_ms)
        due = min(world.deadlines or [PARKED])
        if due == PARKED:
            world.advance(min(now, world.now + IDLE_MS))
            self._anchor()
            return
        slept_ms = (self._scheduler.slept_s() - self._slept_at_anchor_s) * 1000
        stood_ms = 0 if self._counts_stalls else self._scheduler.stall_s((now - due) / 1000) * 1000
        if max(stood_ms, slept_ms) > STALL_MS:
            self._halt()
            self._on_stall()
        else:
            world.advance(now)

    def _anchor(self) -> None:
        loop_time = self._scheduler.time()
        self._origin = loop_time - self.world.now / 1000
        self._slept_at_anchor_s = self._scheduler.slept_s()

    def _halt(self) -> None:
        self.paused = True
        for timer in self._timers.values():
            timer.cancel()
        self._timers.clear()
