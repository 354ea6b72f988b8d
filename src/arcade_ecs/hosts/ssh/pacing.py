"""Each connection's share of the processor, and its frames.

Keys come first. When the server is busy, frames that answer no key are spread out, and every
share shrinks. Whoever has spent their share waits for it, and nobody else does.
"""

import asyncio
from collections.abc import Callable
from time import perf_counter, thread_time

from arcade_ecs.engine.scheduler import Args, Scheduler, T, Timer
from arcade_ecs.hosts.ssh.thinking import Thinking
from arcade_ecs.terminal.host import Pace
from arcade_ecs.view.animation import FRAME_S

QUIET_SHARE, BUSY_SHARE = 0.25, 0.04
"""Of one core, for each connection."""
SAVED_S = 0.2
"""The most processor time that a connection can save up."""
LONGEST_WAIT_S = 2.0
KEY_FRAME_S, SLOWEST_FRAME_S = 1 / 100, 0.5
FRAMES_FOR_A_REPAINT = 6
"""A full paint takes tens of milliseconds, so two stand at least this many frames apart."""
EASY_LOAD, BUSY_LOAD, SAMPLE_S = 0.45, 0.6, 0.1


class Load:
    """How busy the loop is, and so how far apart the frames are that answer no key."""

    def __init__(self) -> None:
        self.frame_s = FRAME_S
        self._sampled = (perf_counter(), thread_time())

    def is_busy(self) -> bool:
        return self.frame_s > 2 * FRAME_S

    @property
    def share(self) -> float:
        return BUSY_SHARE if self.is_busy() else QUIET_SHARE

    def sample(self, now: float) -> None:
        then, used_s = self._sampled
        if now - then >= SAMPLE_S:
            self._sampled = (now, thread_time())
            load = (self._sampled[1] - used_s) / (now - then)
            if load > BUSY_LOAD:
                self.frame_s = min(self.frame_s * 1.5, SLOWEST_FRAME_S)
            elif load < EASY_LOAD:
                self.frame_s = max(self.frame_s * 0.9 ** ((now - then) / SAMPLE_S), FRAME_S)


class Share:
    """The processor time of one connection, or of one room."""

    def __init__(self, load: Load) -> None:
        self.load = load
        self._saved_s, self._counted = SAVED_S, perf_counter()
        self._spending = False

    def wait_s(self, reserve_s: float = 0) -> float:
        """How long until it has more than that much."""
        if self._saved_s > reserve_s:
            return 0
        self.charge(0)
        return max((reserve_s - self._saved_s) / self.load.share, 0)

    def charge(self, seconds: float) -> None:
        now, rate = perf_counter(), self.load.share
        earned_s = min(self._saved_s + (now - self._counted) * rate, SAVED_S)
        self._saved_s, self._counted = max(earned_s - seconds, -LONGEST_WAIT_S * rate), now
        self.load.sample(now)

    def spend(self, work: Callable[[*Args], object], *args: *Args) -> None:
        if self._spending:
            work(*args)
            return
        self._spending, began = True, perf_counter()
        try:
            work(*args)
        finally:
            self._spending = False
            self.charge(perf_counter() - began)


class Tenant:
    """Makes the schedulers of one visit, or of one room. They all stop when it is closed."""

    def __init__(self, share: Share, thinking: Thinking) -> None:
        self.share, self.thinking, self.closed = share, thinking, False

    def scheduler(self, on_error: Callable[[Exception], None]) -> Scheduler:
        return _SharedScheduler(self, on_error)

    def close(self) -> None:
        self.closed = True
        self.thinking.drop(self)


class _SharedScheduler(Scheduler):
    def __init__(self, tenant: Tenant, on_error: Callable[[Exception], None]) -> None:
        super().__init__(on_error)
        self._tenant = tenant

    def call_at(self, when: float, callback: Callable[[*Args], object], *args: *Args) -> Timer:
        return _Call(self._loop, when, self._tenant.share, lambda: self.guard(callback, *args))

    def think(self, job: Callable[[], T], then: Callable[[T], None]) -> None:
        if not self._tenant.closed:
            future = self._tenant.thinking.submit(self._tenant, job)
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
        self._urgent, self._painted, self._repainted = False, 0.0, 0.0

    def paint(self, paint: Callable[[], None], urgent: bool) -> None:
        self._paint = paint
        if urgent and not self._urgent:
            self._urgent = True
            self.go_on()
        elif not self._timer:
            self._put_off(self._wait_s())  # Never at once: another player's key may have led here.

    def repaint(self, repaint: Callable[[], None]) -> None:
        self._repaint = repaint
        if not self._timer:
            self._put_off(self._wait_s())

    def painted_in_full(self, seconds: float) -> None:
        self._share.charge(seconds)
        self._repainted = perf_counter()

    def go_on(self) -> None:
        """Draw what is owed, if it is time and the client is reading."""
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if self._blocked() or not (step := self._repaint or self._paint):
            return
        if (wait_s := self._wait_s()) > 0.001:
            self._put_off(wait_s)
        else:
            if self._repaint:
                self._repainted = perf_counter()
            self._paint = self._repaint = None
            self._urgent, self._painted = False, perf_counter()
            step()

    def _wait_s(self) -> float:
        """Frames that answer no key leave half of the share for those that do."""
        share, frame_s = self._share, self._share.load.frame_s
        if self._repaint:
            due = self._repainted + FRAMES_FOR_A_REPAINT * frame_s
        else:
            due = self._painted + (KEY_FRAME_S if self._urgent else 0.9 * frame_s)
        reserve_s = 0 if self._urgent and not self._repaint else SAVED_S / 2
        return max(due - perf_counter(), share.wait_s(reserve_s))

    def _put_off(self, wait_s: float) -> None:
        if not self._blocked():
            self._timer = self._scheduler.call_later(wait_s, self.go_on)
