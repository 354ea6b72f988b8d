"""Solver work, in turns short enough that no key waits for it.

A thread that ran freely would take the interpreter from the loop at each of the loop's system
calls, and a key needs several. So a job's thread runs only when the loop hands it a turn, and a
profile function makes it hand the turn back.
"""

import asyncio
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from inspect import CO_GENERATOR
from time import perf_counter
from types import FrameType
from typing import Any, TypeVar

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.scheduler import fulfil

T = TypeVar("T")

TURN_S = 0.001
BUSY_REST_S = 0.009
"""Between turns on a busy server, which needs spare time to catch up after any long step."""
OVERRUN_S = 0.005
"""How long the loop waits for a job that is in a long call, or is waiting for a lock."""
STUCK_S = 2.0
"""With no turn for this long, the loop must be waiting for the job, which then takes one itself."""
_HOLD_LOCKS = ("importlib._bootstrap", "arcade_ecs.engine.entities", "functools", "threading")
_WEAK_REFERENCES = ("weakref", "_weakrefset")


class _Stopped(BaseException):
    """Unwinds a job, through any `except Exception` of a game's."""


def _stack(frame: FrameType | None) -> Iterator[FrameType]:
    while frame and frame.f_code is not fulfil.__code__:
        yield frame
        frame = frame.f_back


def _may_hold_a_lock(frame: FrameType) -> bool:
    """One that the loop could ask for while the job rests."""
    return any(one.f_globals.get("__name__") in _HOLD_LOCKS for one in _stack(frame))


def _can_stop(called: FrameType) -> bool:
    """Not as an `__exit__` begins, which might have a lock to release.

    Nor where Python may be clearing up, as it closes a generator or finalises an object. It would
    drop the exception there, and the profile function with it, and the job would run freely.
    """
    if called.f_code.co_name.startswith("__") or called.f_code.co_flags & CO_GENERATOR:
        return False
    return not any(
        one.f_code.co_name == "__del__" or one.f_globals.get("__name__") in _WEAK_REFERENCES
        for one in _stack(called)
    )


class _Job:
    def __init__(self, work: Callable[[], Any], limit_s: float) -> None:
        self.future: Future[Any] = Future()
        self.stopping = False
        self._work, self._limit_s = work, limit_s
        self._used_s = self._began = self._until = 0.0
        self._may_run, self._resting = threading.Event(), threading.Event()
        self._started = False

    def take_turn(self) -> bool:
        """On the loop. False if it is still busy with its last one."""
        if self._started and not self._resting.is_set():
            return False
        self._resting.clear()
        self._may_run.set()
        if not self._started:
            self._started = True
            threading.Thread(target=self._run, daemon=True).start()
        self._resting.wait(TURN_S + OVERRUN_S)
        return True

    def _run(self) -> None:
        with suppress(_Stopped):
            fulfil(self.future, self._profiled)
        if not self.future.done():
            reason = f"That takes more solver work than this server's limit of {self._limit_s:g} s"
            self.future.set_exception(BadInput(reason))
        self._resting.set()

    def _profiled(self) -> Any:
        self._wait_for_turn()
        sys.setprofile(self._look_up)
        try:
            return self._work()
        finally:
            sys.setprofile(None)

    def _wait_for_turn(self) -> None:
        given = self._may_run.wait(STUCK_S)
        self._may_run.clear()
        self._began = perf_counter()
        self._until = self._began + (TURN_S if given else STUCK_S)

    def _look_up(self, frame: FrameType, event: str, _: object) -> None:
        """Python calls this at each call and each return of the job."""
        if perf_counter() < self._until or _may_hold_a_lock(frame):
            return
        used_s = self._used_s + min(perf_counter() - self._began, 100 * TURN_S)
        unwanted = self.stopping or used_s > self._limit_s
        if unwanted and event == "call" and _can_stop(frame):
            raise _Stopped
        if not unwanted or perf_counter() > self._until + TURN_S:
            self._used_s = used_s
            self._resting.set()
            self._wait_for_turn()


class Thinking:
    """Owners take turns, and each has one job under way at a time."""

    def __init__(self, limit_s: float, busy: Callable[[], bool] = lambda: False) -> None:
        self._limit_s, self._busy = limit_s, busy
        self._queues: dict[object, deque[_Job]] = {}
        self._running = False

    def submit(self, owner: object, work: Callable[[], T]) -> Future[T]:
        self._queues.setdefault(owner, deque()).append(job := _Job(work, self._limit_s))
        if not self._running:
            self._running = True
            asyncio.get_running_loop().call_soon(self._next_turn)
        return job.future

    def drop(self, owner: object) -> None:
        if jobs := self._queues.get(owner):
            jobs[0].stopping = True
            self._queues[owner] = deque([jobs[0]])

    def _next_turn(self) -> None:
        jobs = self._queues.pop(owner := next(iter(self._queues)))
        ran = jobs[0].take_turn()
        if jobs[0].future.done():
            jobs.popleft()
        if jobs:
            self._queues[owner] = jobs
        self._running = bool(self._queues)
        if self._running:
            rest_s = BUSY_REST_S if self._busy() else 0 if ran else TURN_S
            asyncio.get_running_loop().call_later(rest_s, self._next_turn)
