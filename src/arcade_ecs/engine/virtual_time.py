"""Time that passes only when it is told to, for tests and for exporting replays."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count

from arcade_ecs.engine.scheduler import Args, Scheduler, T, Timer


@dataclass(order=True)
class _Call:
    """A timer. Calls that fall due together are made in the order in which they were added."""

    when: float
    order: int
    callback: Callable[[], None] | None = field(compare=False)
    is_a_check: bool = field(default=False, compare=False)

    def cancel(self) -> None:
        self.callback = None


class VirtualTime:
    """One queue of timed calls, which all of its schedulers share."""

    def __init__(self) -> None:
        self.now = 0.0
        self._calls: list[_Call] = []
        self._order = count()

    def scheduler(self, on_error: Callable[[Exception], None] | None = None) -> Scheduler:
        return _VirtualScheduler(self, on_error)

    def add(self, when: float, callback: Callable[[], None], *, is_a_check: bool = False) -> Timer:
        call = _Call(when, next(self._order), callback, is_a_check)
        heappush(self._calls, call)
        return call

    @property
    def idle(self) -> bool:
        """Whether nothing will happen until there is input."""
        return not any(call.callback and not call.is_a_check for call in self._calls)

    def advance(self, seconds: float) -> None:
        """Make every call that falls due, in order."""
        end = self.now + seconds
        while self._calls and self._calls[0].when <= end + 1e-9:
            call = heappop(self._calls)
            self.now = max(self.now, call.when)
            if call.callback:
                call.callback()
        self.now = max(self.now, end)


class _VirtualScheduler(Scheduler):
    """Slow work is done on the spot, and takes no time."""

    def __init__(self, time: VirtualTime, on_error: Callable[[Exception], None] | None) -> None:
        super().__init__(on_error)
        self._time = time

    def time(self) -> float:
        return self._time.now

    wall_time = time

    def slept_s(self) -> float:
        return 0

    def call_at(self, when: float, callback: Callable[[*Args], object], *args: *Args) -> Timer:
        return self._time.add(when, lambda: self.guard(callback, *args))

    def check_later(self, wait_s: float, callback: Callable[[], object]) -> Timer:
        return self._time.add(self.time() + wait_s, lambda: self.guard(callback), is_a_check=True)

    def fetch(self, job: Callable[[], T], then: Callable[[T], None]) -> None:
        self.call_later(0, lambda: then(job()))

    def when_done(self, future: Future[T], callback: Callable[[], object]) -> None:
        future.add_done_callback(lambda _: self.call_later(0, callback))
