"""Runs a world on real time: one asyncio timer for each system that is awake."""

import operator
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
    """Keeps a world's game time in step with real time. A clock starts paused.

    Its timers only call `World.advance`, which decides what runs and in what order, so a late or
    reordered timer changes nothing. Deadlines are absolute and do not drift.

    `on_step` is called after a timer or an answer has changed the world.

    A stall is a long wait, because the machine slept or the process was stopped. After one the
    clock pauses and calls `on_stall`. With `counts_stops`, a stopped process is no stall, and its
    time counts as game time.
    """

    def __init__(
        self,
        world: World,
        on_step: Callable[[], None] = lambda: None,
        on_stall: Callable[[], None] = lambda: None,
        scheduler: Scheduler | None = None,
        counts_stops: bool = False,
    ) -> None:
        self.world = world
        self.paused = True
        self.postpone: Callable[[Callable[[], None]], None] = operator.call
        """Called after an action, with the function that sets the timers.

        By default it calls that at once. An application waits until it has asked for the frame.
        """
        self._on_step = on_step
        self._on_stall = on_stall
        self._scheduler = scheduler or Scheduler()
        self._counts_stops = counts_stops
        self._origin_s = 0.0
        """The scheduler's time at game time zero."""
        self._slept_at_anchor_s = 0.0
        self._armed_deadlines: list[int] = []
        """For each system, the deadline for which its asyncio timer is set."""
        self._timers: dict[int, Timer] = {}
        self._awaits_answer = False
        self._held_answer: Sequence[Action] | None = None
        """The answer to a question, if it came during a pause."""

    def resume(self) -> None:
        if not self.paused:
            return
        self.paused = False
        self._armed_deadlines = [PARKED] * len(self.world.deadlines)  # A bot may have joined.
        self._anchor()
        if self._held_answer is not None:
            self._scheduler.call_later(0, self._take_answer, self._held_answer)
            self._held_answer = None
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
        if not self.paused and self._advance():
            if allowed is None or allowed():
                self.world.act(action, seat)
            self.postpone(self._arm_unless_paused)

    def catch_up(self) -> None:
        """Bring game time up to the present. Otherwise it stands at the last step or action."""
        if not self.paused and self._advance():
            self._arm()

    def _arm_unless_paused(self) -> None:
        if not self.paused:
            self._scheduler.guard(self._arm)

    def _arm(self) -> None:
        """Bring the asyncio timers in line with the world's deadlines, and start any slow work."""
        for order, deadline in enumerate(self.world.deadlines):
            if deadline == self._armed_deadlines[order]:
                continue
            self._armed_deadlines[order] = deadline
            if order in self._timers:
                self._timers.pop(order).cancel()
            if deadline != PARKED:
                when = self._origin_s + deadline / 1000
                self._timers[order] = self._scheduler.call_at(when, self._fire, order)
        if not self._awaits_answer:
            question = self.world.question()
            if question:
                self._awaits_answer = True
                self._scheduler.think(question, self._take_answer)

    def _fire(self, order: int) -> None:
        deadline = self._armed_deadlines[order]
        self._armed_deadlines[order] = PARKED
        del self._timers[order]
        if self._advance(at_least_ms=deadline):
            self._arm()
        self._on_step()

    def _take_answer(self, actions: Sequence[Action]) -> None:
        if self.paused or not self._advance():
            self._held_answer = actions
            return
        for action in actions:
            self.world.act(action)
        self._awaits_answer = False
        self._arm()
        self._on_step()

    def _advance(self, at_least_ms: int = 0) -> bool:
        """Run the world up to the present, and return whether the clock still runs.

        After a stall the world stays where it was, and the clock halts. `on_stall` may resume it.
        """
        world = self.world
        scheduler = self._scheduler
        now = int((scheduler.time() - self._origin_s) * 1000 + _ROUNDING_MS)
        if now < at_least_ms:  # The loop may call a timer a little early.
            now = at_least_ms
        due = min(world.deadlines or [PARKED])
        if due == PARKED:
            world.advance(min(now, world.now + IDLE_MS))
            self._anchor()
            return not self.paused
        stall_ms = 1000 * (scheduler.slept_s() - self._slept_at_anchor_s)
        late_ms = now - due
        if late_ms > STALL_MS and not self._counts_stops:
            stall_ms = max(stall_ms, 1000 * scheduler.stall_s(late_ms / 1000))
        if stall_ms > STALL_MS:
            self._halt()
            self._on_stall()
        else:
            world.advance(now)
        return not self.paused

    def _anchor(self) -> None:
        """Make the world's time the present, so that what has passed meanwhile does not count."""
        self._origin_s = self._scheduler.time() - self.world.now / 1000
        self._slept_at_anchor_s = self._scheduler.slept_s()

    def _halt(self) -> None:
        self.paused = True
        for timer in self._timers.values():
            timer.cancel()
        self._timers.clear()
