"""Keeps all that waits for the disk off the event loop."""

import logging
import threading
from collections.abc import Callable
from concurrent import futures
from concurrent.futures import Future
from functools import partial
from typing import Any, TypeVar

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.guard import guarded
from arcade_ecs.engine.scheduler import fulfil, on_a_thread

T = TypeVar("T")

log = logging.getLogger(__name__)


class Worker:
    """A `ThreadPoolExecutor` of one thread, so that jobs run in the order of their coming.

    The executor is shut down whenever the last job is done, so a server keeps no thread for an
    idle player. Unless `threaded`, as on virtual time, each job runs at once.
    """

    def __init__(self, *, threaded: bool) -> None:
        self._threaded = threaded
        self._lock = threading.Lock()
        self._executor: futures.Executor | None = None
        self._unfinished_jobs = 0

    def submit(self, job: Callable[[], T], *, log_error: bool = True) -> Future[T]:
        """Run a job after the earlier ones. By default its error is logged, lest it go unseen."""
        future = self._enqueue(job) if self._threaded else _run_at_once(job)
        if log_error:
            future.add_done_callback(_log_any_error)
        return future

    def run_beside(self, job: Callable[[], T]) -> Future[T]:
        """Run a job on a thread of its own, for a player who must not wait for the earlier ones."""
        if self._threaded:
            return on_a_thread(partial(guarded, job))
        return _run_at_once(job)

    def _enqueue(self, job: Callable[[], T]) -> Future[T]:
        with self._lock:
            if self._executor is None:
                self._executor = futures.ThreadPoolExecutor(max_workers=1)  # Loaded on first use.
            future = self._executor.submit(guarded, job)
            self._unfinished_jobs += 1
        future.add_done_callback(self._shut_down_if_idle)
        return future

    def _shut_down_if_idle(self, finished: Future[Any]) -> None:
        with self._lock:
            self._unfinished_jobs -= 1
            if self._executor and self._unfinished_jobs == 0:
                self._executor.shutdown(wait=False)
                self._executor = None


def _run_at_once(job: Callable[[], T]) -> Future[T]:
    future: Future[T] = Future()
    fulfil(future, job)
    return future


def _log_any_error(future: Future[Any]) -> None:
    if future.cancelled():
        return
    error = future.exception()
    if isinstance(error, BadInput | OSError):
        log.error("Work in the background failed: %r", str(error))
    elif error:
        log.error("Work in the background failed", exc_info=error)
