"""Shares the worker processes out: players take turns, and each has one job under way at a time."""

import multiprocessing
import pickle
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from multiprocessing import resource_tracker
from typing import Any, TypeVar

from pebble import ProcessExpired, ProcessPool

from arcade_ecs.engine import pickled_jobs
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.guard import guarded
from arcade_ecs.engine.scheduler import Scheduler, on_a_thread
from arcade_ecs.server.solvers import worker
from arcade_ecs.storage.folders import cause

T = TypeVar("T")

WORKERS = 4
GRACE_S = 0.5
"""An unwanted job may go on for this long, since a new worker costs more than most jobs do."""
WALL_TIME_FACTOR = 1 if sys.platform == "win32" else 30
"""A job's limit is on processor time. Windows counts none, so there the clock is the limit."""


@dataclass(eq=False)
class _Job:
    work: Callable[[], Any]
    pickled: bytes | None
    """The work as it goes to a process. A job without this runs on a thread."""
    player: object
    owner: object
    answer: Future[Any] = field(default_factory=Future)

    @property
    def lane(self) -> tuple[object, bool]:
        """A lane runs one job at a time. Threads cannot be killed, so they have their own."""
        return self.player, self.pickled is None


class SolverPool:
    """A pebble pool, behind a queue that is fair to the players. It starts with its first job.

    The processes are spawned and not forked, so they hold none of the server's sockets or locks.
    """

    def __init__(self, limit_s: float, workers: int = WORKERS) -> None:
        self._limit_s = limit_s
        self._workers = workers
        self._scheduler = Scheduler()
        self._processes: ProcessPool | None = None
        self._waiting: list[_Job] = []
        self._running: dict[Future[Any], _Job] = {}
        """By the future of the process or the thread that runs each."""

    @property
    def job_count(self) -> int:
        """The jobs that are under way or waiting."""
        return len(self._waiting) + len(self._running)

    def submit(
        self,
        player: object,
        work: Callable[[], T],
        *,
        owner: object = None,
        on_thread: bool = False,
    ) -> Future[T]:
        """Queue a job. Its `owner`, by default the player, can cancel it."""
        pickled = None if on_thread else pickled_jobs.pickled(work)
        job = _Job(work, pickled, player, owner or player)
        self._waiting.append(job)
        self._start_jobs()
        return job.answer

    def cancel_jobs_of(self, owner: object) -> None:
        self._waiting = [job for job in self._waiting if job.owner != owner]
        for run, job in self._running.items():
            if job.owner == owner and job.pickled:
                # pebble kills the process of a cancelled job, and starts another.
                self._scheduler.call_later(GRACE_S, run.cancel)

    def close(self) -> None:
        """Drop every job, and wait until the processes have ended."""
        self._waiting.clear()
        self._running.clear()
        if self._processes:
            _shut_down(self._processes)
            self._processes = None

    # Starting jobs

    def _start_jobs(self) -> None:
        busy_lanes = {job.lane for job in self._running.values()}
        for job in list(self._waiting):
            if job.lane in busy_lanes or (job.pickled and not self._has_a_free_worker()):
                continue
            busy_lanes.add(job.lane)
            self._waiting.remove(job)
            run = self._run(job)
            self._running[run] = job
            # pebble keeps its last future, so the callback must not lead to the player.
            self._scheduler.when_done(run, partial(self._finish, run))

    def _has_a_free_worker(self) -> bool:
        return sum(job.pickled is not None for job in self._running.values()) < self._workers

    def _run(self, job: _Job) -> Future[Any]:
        if job.pickled:
            return self._run_in_a_process(job.pickled)
        return on_a_thread(partial(guarded, job.work, self._limit_s))

    def _run_in_a_process(self, pickled: bytes) -> Future[bytes | None]:
        timeout_s = self._limit_s * WALL_TIME_FACTOR
        try:
            with _terminal_signals_blocked():
                processes = self._working_processes()
                return processes.schedule(
                    worker.run_pickled, (pickled, self._limit_s), timeout=timeout_s
                )
        except (OSError, RuntimeError) as error:  # Such as no memory for another process.
            failed: Future[bytes | None] = Future()
            failed.set_exception(BadInput(f"The server cannot start a solver: {cause(error)}"))
            return failed

    def _working_processes(self) -> ProcessPool:
        """pebble gives a pool up when an idle process is killed, so a new pool takes its place."""
        if self._processes and not self._processes.active:
            on_a_thread(partial(_shut_down, self._processes))
            self._processes = None
        if self._processes is None:
            context = multiprocessing.get_context("spawn")
            self._processes = ProcessPool(
                self._workers, initializer=worker.initialize, context=context
            )
        return self._processes

    # Finishing jobs

    def _finish(self, run: Future[Any]) -> None:
        job = self._running.pop(run, None)
        if job is None:  # The pool has been closed.
            return
        # The player's other jobs go to the back of the queue.
        self._waiting.sort(key=lambda other: other.player == job.player)
        if run.cancelled():
            job.answer.cancel()
        elif job.pickled and _ran_out_of_time(run.exception()):
            reason = f"That takes more solver work than this server's limit of {self._limit_s:g} s"
            job.answer.set_exception(BadInput(reason))
        elif error := run.exception():
            job.answer.set_exception(error)
        elif job.pickled:
            self._take_pickled_value(job, run.result())
        else:
            job.answer.set_result(run.result())
        self._start_jobs()

    def _take_pickled_value(self, job: _Job, pickled: bytes | None) -> None:
        """If the job or its value could not cross processes, a thread does the work again."""
        try:
            value = pickle.loads(pickled or b"")
        except Exception:
            job.pickled = None
            self._waiting.insert(0, job)
        else:
            job.answer.set_result(value)


def _ran_out_of_time(error: BaseException | None) -> bool:
    if sys.platform != "win32" and isinstance(error, ProcessExpired):
        return bool(error.exitcode == -signal.SIGPROF)
    return isinstance(error, TimeoutError)


def _shut_down(processes: ProcessPool) -> None:
    processes.stop()  # type: ignore[no-untyped-call]
    processes.join()


@contextmanager
def _terminal_signals_blocked() -> Iterator[None]:
    """Ctrl-C and a hang-up are the server's to answer, so no worker may get them.

    Processes that start in here inherit the mask, and so does pebble's thread that replaces them.
    """
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # As it starts, it would unblock the signals.
    mask_before = signal.pthread_sigmask(signal.SIG_BLOCK, (signal.SIGINT, signal.SIGHUP))
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask_before)
