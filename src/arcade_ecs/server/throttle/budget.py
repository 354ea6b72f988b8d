"""Each player's share of the processor, and their frames.

Whoever has spent their share waits for it, and nobody else does.
"""

import asyncio
from collections.abc import Callable
from functools import partial
from time import perf_counter

from arcade_ecs.engine import watchdog
from arcade_ecs.engine.scheduler import Args, Scheduler, T, Timer, WatchedScheduler
from arcade_ecs.server.solvers.pool import Thinking
from arcade_ecs.server.throttle.load import SAVED_S, Account, Load
from arcade_ecs.terminal.host import Pace
from arcade_ecs.view.frame import FRAME_S

LONGEST_WAIT_S = 2.0
KEY_FRAME_S = 1 / 100
REPAINT_S = 6 * FRAME_S
"""A full paint takes tens of milliseconds, so two stand at least this far apart."""


class Share:
    """The processor time of one connection, or of one room."""

    def __init__(self, load: Load) -> None:
        self.load, self.account = load, Account()
        self.plays = self._spending = False

    def join(self, player: str) -> None:
        """From now on it is one with that player's other connections. A guest has no name."""
        if player:
            self.account = self.load.account_of(player)

    def wait_s(self, reserve_s: float = 0) -> float:
        """How long until it has more than that much."""
        if self.account.saved_s > reserve_s:
            return 0
        self.charge(0)
        return max((reserve_s - self.account.saved_s) / self.load.share, 0)

    def charge(self, seconds: float) -> None:
        now, rate, account = perf_counter(), self.load.share, self.account
        earned_s = min(account.saved_s + (now - account.counted) * rate, SAVED_S)
        account.saved_s, account.counted = max(earned_s - seconds, -LONGEST_WAIT_S * rate), now

    def spend(self, work: Callable[[*Args], object], *args: *Args) -> None:
        if self._spending:
            work(*args)
            return
        self._spending, began = True, perf_counter()
        try:
            work(*args)
        finally:
            self._spending, seconds = False, perf_counter() - began
            self.charge(seconds)
            if self.plays:
                self.load.note_play(self.account, seconds)


class Tenant:
    """Makes the schedulers of one visit, or of one room. They all stop when it is closed."""

    def __init__(self, share: Share, thinking: Thinking) -> None:
        self.share, self.thinking, self.closed = share, thinking, False
        share.plays = True

    def scheduler(self, on_error: Callable[[Exception], None]) -> Scheduler:
        return _SharedScheduler(self, on_error)

    def close(self) -> None:
        self.closed = True
        self.thinking.drop(self)


class _SharedScheduler(WatchedScheduler):
    def __init__(self, tenant: Tenant, on_error: Callable[[Exception], None]) -> None:
        super().__init__(on_error)
        self._tenant = tenant

    def call_at(self, when: float, callback: Callable[[*Args], object], *args: *Args) -> Timer:
        when += watchdog.lost_s()
        return _Call(self._loop, when, self._tenant.share, lambda: self.guard(callback, *args))

    def stall_s(self, late_s: float) -> float:
        """A timer that has only waited for its share is late by no fault of the machine."""
        return min(late_s, self._tenant.share.load.stall_s())

    def think(self, job: Callable[[], T], then: Callable[[T], None]) -> None:
        self._submit(job, then, here=False)

    def fetch(self, job: Callable[[], T], then: Callable[[T], None]) -> None:
        self._submit(partial(watchdog.call, job), then, here=True)

    def _submit(self, job: Callable[[], T], then: Callable[[T], None], here: bool) -> None:
        if not (tenant := self._tenant).closed:
            future = tenant.thinking.submit(tenant.share.account, job, tenant, here)
            self.when_done(future, lambda: self.call_later(0, lambda: then(future.result())))

    def guard(self, callback: Callable[[*Args], object], *args: *Args) -> None:
        if not self._tenant.closed:
            self._tenant.share.spend(super().guard, callback, *args)


class _Call:
    """A timer that also waits for its share."""

    __slots__ = ("__weakref__", "_handle", "_loop", "_share", "_work")

    def __init__(
        self, loop: asyncio.AbstractEventLoop, when: float, share: Share, work: Callable[[], None]
    ) -> None:
        self._loop, self._share, self._work = loop, share, work
        self._handle: asyncio.TimerHandle | None = loop.call_at(when, self._fire)

    def cancel(self) -> None:
        if self._handle:
            self._handle.cancel()

    def _fire(self) -> None:
        if wait_s := self._share.wait_s():
            self._handle = self._loop.call_later(wait_s, self._fire)
        else:
            self._handle = None
            self._work()


class Frames(Pace):
    """A frame that is put off is drawn once, from the state of that later moment."""

    def __init__(self, share: Share, scheduler: Scheduler, blocked: Callable[[], bool]) -> None:
        self._share, self._scheduler, self._blocked = share, scheduler, blocked
        self._paint: Callable[[], None] | None = None
        self._repaint: Callable[[], None] | None = None
        self._timer: Timer | None = None
        self._urgent = self._in_line = False
        self._painted = self._repainted = 0.0

    def paint(self, paint: Callable[[], None], urgent: bool) -> None:
        self._paint = paint
        if urgent and not self._urgent:
            self._urgent = True
            self.go_on()
        elif not (self._timer or self._in_line):
            self.go_on()

    def repaint(self, repaint: Callable[[], None]) -> None:
        self._repaint = repaint
        self.go_on()

    def painted_in_full(self, seconds: float) -> None:
        self._share.charge(seconds)
        self._repainted = perf_counter()

    def go_on(self, has_turn: bool = False) -> None:
        """Draw what is owed, if it is time and the client is reading."""
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if self._blocked() or not (step := self._repaint or self._paint):
            return
        if (wait_s := self._wait_s()) > 0.001:
            self._timer = self._scheduler.call_later(wait_s, self.go_on)
        elif has_turn or (self._urgent and not self._repaint):
            if self._repaint:
                self._repainted = perf_counter()
            self._paint = self._repaint = None
            self._urgent, self._painted = False, perf_counter()
            self._share.load.note_frame()
            step()
        elif not self._in_line:
            self._in_line = True
            self._share.load.line_up(self._share.account, self._take_turn)

    def _take_turn(self) -> None:
        self._in_line = False
        self._scheduler.guard(self.go_on, True)

    def _wait_s(self) -> float:
        """Frames that answer no key leave half of the share for keys and the game's timers."""
        if self._repaint:
            due = self._repainted + REPAINT_S
        else:
            due = self._painted + (KEY_FRAME_S if self._urgent else 0.9 * FRAME_S)
        reserve_s = 0 if self._urgent and not self._repaint else SAVED_S / 2
        return max(due - perf_counter(), self._share.wait_s(reserve_s))
