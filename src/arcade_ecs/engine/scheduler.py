"""Timers and background work, whose errors go to their owner and not to the shared loop."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Protocol, TypeVar, TypeVarTuple

from arcade_ecs.engine import watchdog
from arcade_ecs.engine.guard import as_error, guarded

T = TypeVar("T")
Args = TypeVarTuple("Args")


class Timer(Protocol):
    def cancel(self) -> None: ...


def fulfil(future: Future[T], job: Callable[[], T]) -> None:
    """Run a job, and put its value or its error into the future."""
    if not future.set_running_or_notify_cancel():
        return
    try:
        future.set_result(job())
    except (Exception, SystemExit) as error:
        future.set_exception(as_error(error))


def on_a_thread(job: Callable[[], T]) -> Future[T]:
    """Run a job on a new daemon thread, which never delays the exit of the process."""
    future: Future[T] = Future()
    threading.Thread(target=fulfil, args=(future, job), daemon=True).start()
    return future


class Scheduler:
    """One owner's timers and jobs, on the running asyncio loop.

    Every callback passes through `guard`, so its error goes to `on_error` if there is one.
    """

    def __init__(self, on_error: Callable[[Exception], None] | None = None) -> None:
        self._on_error = on_error
        self._known_loop: asyncio.AbstractEventLoop | None = None

    @property
    def _loop(self) -> asyncio.AbstractEventLoop:
        """Found at its first use, since a scheduler may be made on another thread."""
        if self._known_loop is None:
            self._known_loop = asyncio.get_running_loop()
        return self._known_loop

    def time(self) -> float:
        """Seconds on asyncio's clock, which stands still while the machine sleeps."""
        return self._loop.time()

    def wall_time(self) -> float:
        return time.time()

    def slept_s(self) -> float:
        """A count that grows by as long as the machine sleeps. Only its changes mean anything."""
        return time.time() - time.monotonic()

    def call_at(self, when: float, callback: Callable[[*Args], object], *args: *Args) -> Timer:
        return self._loop.call_at(when, lambda: self.guard(callback, *args))

    def call_later(self, wait_s: float, callback: Callable[[*Args], object], *args: *Args) -> Timer:
        return self.call_at(self.time() + wait_s, callback, *args)

    def check_later(self, wait_s: float, callback: Callable[[], object]) -> Timer:
        """Like `call_later`, for a look at the date or the like. The owner still counts as idle."""
        return self.call_later(wait_s, callback)

    def stall_s(self, late_s: float) -> float:
        """How much of a timer's lateness came from the process standing still."""
        return late_s

    def think(self, job: Callable[[], T], then: Callable[[T], None]) -> None:
        """Like `fetch`, for pure work on plain data, which a host may give to another process."""
        self.fetch(job, then)

    def fetch(self, job: Callable[[], T], then: Callable[[T], None]) -> None:
        """Run a job on a thread, and call `then` with its value."""
        future = on_a_thread(job)
        self.when_done(future, lambda: then(future.result()))

    def when_done(self, future: Future[T], callback: Callable[[], object]) -> None:
        """Call back on the loop, once a future of any thread is done."""
        loop = self._loop

        def hand_over(_: object) -> None:
            with suppress(RuntimeError):  # The loop has closed meanwhile.
                loop.call_soon_threadsafe(lambda: self.guard(callback))

        future.add_done_callback(hand_over)

    def guard(self, callback: Callable[[*Args], object], *args: *Args) -> None:
        """Call back now. An error or an `exit()` goes to `on_error`, as that of a timer does."""
        try:
            callback(*args)
        except (Exception, SystemExit) as error:
            if self._on_error is None:
                raise
            self._on_error(as_error(error))


class WatchedScheduler(Scheduler):
    """For a host that runs the watchdog: each callback and each job runs in a `Guard`.

    Its time leaves out what endless loops have taken, so that no other game runs on unseen.
    """

    def time(self) -> float:
        return time.monotonic() - watchdog.lost_s()

    def call_at(self, when: float, callback: Callable[[*Args], object], *args: *Args) -> Timer:
        return super().call_at(when + watchdog.lost_s(), callback, *args)

    def fetch(self, job: Callable[[], T], then: Callable[[T], None]) -> None:
        super().fetch(partial(guarded, job), then)

    def guard(self, callback: Callable[[*Args], object], *args: *Args) -> None:
        super().guard(guarded, partial(callback, *args))


NewScheduler = Callable[[Callable[[Exception], None]], Scheduler]
"""Makes a scheduler whose errors go to the given function."""
