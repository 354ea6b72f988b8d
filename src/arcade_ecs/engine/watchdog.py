"""Turns a loop that never ends into an error, on the event loop or on any other thread.

Code that may loop runs in a `Guard`, which is a `Watch`. While a host has the watchdog `on_guard`,
a timer signal looks at the open watches, and interrupts one that has run for too long. Windows has
no such signal, so nothing is interrupted there.
"""

import atexit
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from types import TracebackType

TICK_S = 0.25
PATIENCE_S = 5.0
"""The processor time that a block may take, unless the block or the host gives another limit."""
WAITING_FACTOR = 4
"""A block that sleeps takes no processor time, so its limit by the clock is this many times more.

The clock is the count of ticks, which stands still while the process is suspended.
"""


class Stuck(Exception):
    """A watched block ran for too long. The traceback shows where it was."""


class _Interrupt(BaseException):
    """Leaves the loop. It is no Exception, so that an `except` inside the loop lets it pass."""


_open_watches: dict[int, list["Watch"]] = {}
"""For each thread that is in a watched block, its blocks from the outermost inwards."""
_event_loop_limit_s = PATIENCE_S
_lost_s = 0.0


class Watch:
    """A block of code that raises Stuck if it runs for too long. Use it as a `Guard`."""

    def __init__(self, limit_s: float | None = None) -> None:
        self._limit_s = limit_s

    def __enter__(self) -> None:
        self._thread = threading.get_ident()
        self._clock = _processor_clock(self._thread)
        self._start_again()
        _open_watches.setdefault(self._thread, []).append(self)

    def __exit__(
        self, kind: object, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        watches = _open_watches[self._thread]
        watches.remove(self)
        if not watches:
            del _open_watches[self._thread]
        if self._is_overdue and isinstance(error, _Interrupt):
            self._note_lost_time()
            feed()  # The blocks around this one were only waiting for it.
            message = f"this has run for {self._limit():g} s. Is there a loop that never ends?"
            raise Stuck(message).with_traceback(traceback) from None

    def _start_again(self) -> None:
        self._began = time.monotonic()
        self._ticks = 0
        self._used_at_first_tick_s = 0.0
        self._is_overdue = False

    def _is_on_the_event_loop(self) -> bool:
        return self._thread == threading.main_thread().ident

    def _limit(self) -> float:
        if self._limit_s is not None:
            return self._limit_s
        return _event_loop_limit_s if self._is_on_the_event_loop() else PATIENCE_S

    def _note_lost_time(self) -> None:
        global _lost_s
        if self._is_on_the_event_loop():
            _lost_s += time.monotonic() - self._began

    def _count_tick(self) -> bool:
        """Count a tick, and give whether the block has now run for too long."""
        try:
            used_s = time.clock_gettime(self._clock)
        except OSError:  # The thread has just ended.
            return False
        if self._ticks == 0:
            self._used_at_first_tick_s = used_s
        self._ticks += 1
        has_worked_too_long = used_s - self._used_at_first_tick_s >= self._limit()
        has_waited_too_long = self._ticks * TICK_S > WAITING_FACTOR * self._limit()
        return has_worked_too_long or has_waited_too_long


def feed() -> None:
    """Say that this thread's long work is getting on, so that its time starts again."""
    for watch in _open_watches.get(threading.get_ident(), ()):
        watch._start_again()


def lost_s() -> float:
    """How long endless loops have held up the event loop, in all."""
    return _lost_s


@contextmanager
def on_guard(event_loop_limit_s: float = PATIENCE_S) -> Iterator[None]:
    """Interrupt watched blocks while this lasts. Call it on the main thread."""
    global _event_loop_limit_s
    _event_loop_limit_s = event_loop_limit_s
    if sys.platform != "win32":
        signal.signal(signal.SIGALRM, _tick)
        signal.setitimer(signal.ITIMER_REAL, TICK_S, TICK_S)
    try:
        yield
    finally:
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, signal.SIG_IGN)


def guard_until_exit(event_loop_limit_s: float = PATIENCE_S) -> None:
    """Like `on_guard`, for the rest of the process.

    Python waits for a worker's thread as it exits, so a loop there must still be interrupted.
    """
    stack = ExitStack()
    stack.enter_context(on_guard(event_loop_limit_s))
    atexit.register(stack.close)  # This runs after that wait.


def _tick(*_: object) -> None:
    """Interrupt the overdue watches. Python calls this in the midst of the main thread's work."""
    stuck_threads = [thread for thread in _open_watches.copy() if _mark_overdue_watch(thread)]
    this_thread = threading.get_ident()
    for thread in stuck_threads:
        if thread != this_thread:
            _interrupt(thread)
    if this_thread in stuck_threads:
        raise _Interrupt


def _mark_overdue_watch(thread: int) -> bool:
    """Mark the innermost of a thread's overdue watches, which has the loop, if there is one."""
    watches = list(_open_watches.get(thread, ()))
    overdue = [watch for watch in watches if watch._count_tick()]
    if overdue:
        overdue[-1]._is_overdue = True
    return bool(overdue)


def _processor_clock(thread: int) -> int:
    """A thread's CPU clock on Linux. Elsewhere that of the process, which never shows less."""
    if sys.platform == "linux":
        return time.pthread_getcpuclockid(thread)
    return getattr(time, "CLOCK_PROCESS_CPUTIME_ID", 0)


def _interrupt(thread: int) -> None:
    import ctypes

    exception = ctypes.py_object(_Interrupt)
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), exception)
