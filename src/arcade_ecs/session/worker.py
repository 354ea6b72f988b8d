"""Keeps all that waits for the disk off the event loop."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar
from weakref import ref

from arcade_ecs.engine import watchdog
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.scheduler import fulfil, on_a_thread

T = TypeVar("T")

log = logging.getLogger(__name__)


class Worker:
    """Runs jobs in turn on one thread. Unless `threaded`, as on virtual time, each runs at once."""

    def __init__(self, threaded: bool) -> None:
        self._threaded = threaded
        self._lock = threading.Lock()
        self._executor: Callable[[], ThreadPoolExecutor | None] = lambda: None
        """A weak reference. Only jobs hold the executor, so a player who has left has no thread."""

    def submit(self, job: Callable[[], T]) -> Future[T]:
        """The job's error is logged, since the caller may never look at the future."""
        future = self.ask(job)
        future.add_done_callback(_log_any_error)
        return future

    def ask(self, job: Callable[[], T]) -> Future[T]:
        """Like `submit`, for a caller that deals with the job's error itself."""
        if not self._threaded:
            return _run_at_once(job)
        with self._lock:
            executor = self._executor() or ThreadPoolExecutor(max_workers=1)
            self._executor = ref(executor)
            return executor.submit(_run_holding, executor, job)

    def ask_now(self, job: Callable[[], T]) -> Future[T]:
        """Like `ask`, but beside the jobs that are waiting, and not after them."""
        if not self._threaded:
            return _run_at_once(job)
        return on_a_thread(partial(watchdog.call, job))


def _run_holding(executor: ThreadPoolExecutor, job: Callable[[], T]) -> T:
    return watchdog.call(job)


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
