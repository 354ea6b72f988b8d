"""Shares the workers out: players take turns, and each has one job under way at a time."""

import pickle
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from arcade_ecs.engine import watchdog
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.scheduler import Scheduler, on_a_thread
from arcade_ecs.server.solvers.worker import Worker, ran_out_of_time

T = TypeVar("T")

WORKERS = 4
"""At most. Each starts when it is first needed."""
GRACE_S = 0.5
"""An unwanted job may go on for this long, since a new worker costs more than most jobs do."""


@dataclass(eq=False)
class _Job:
    work: Callable[[], Any]
    pickled: bytes | None
    """With none, it runs on a thread."""
    player: object
    owner: object
    future: Future[Any] = field(default_factory=Future)
    worker: Worker | None = None
    run: Future[Any] | None = None

    @property
    def lane(self) -> tuple[object, bool]:
        return self.player, self.pickled is None


def _pickled(work: Callable[[], Any]) -> bytes | None:
    with suppress(Exception):
        return pickle.dumps(work)
    return None


class Thinking:
    """A player's jobs on threads, which cannot be killed, have a queue of their own."""

    def __init__(self, limit_s: float, workers: int = WORKERS) -> None:
        self._limit_s, self._most_workers = limit_s, workers
        self._scheduler = Scheduler()
        self._waiting: list[_Job] = []
        self._running: list[_Job] = []
        self._idle: list[Worker] = []
        self._stopping: list[threading.Thread] = []

    @property
    def jobs(self) -> int:
        """Under way or waiting."""
        return len(self._waiting) + len(self._running)

    def submit(
        self, player: object, work: Callable[[], T], owner: object = None, here: bool = False
    ) -> Future[T]:
        """`owner` is for `drop`, and by default the player. `here` keeps it in this process."""
        job = _Job(work, None if here else _pickled(work), player, owner or player)
        self._waiting.append(job)
        self._start_jobs()
        return job.future

    def drop(self, owner: object) -> None:
        self._waiting = [job for job in self._waiting if job.owner != owner]
        for job in self._running:
            if job.owner == owner:
                self._scheduler.call_later(GRACE_S, self._kill, job)

    def close(self) -> None:
        """Returns when every worker has ended."""
        for worker in [*self._idle, *(job.worker for job in self._running if job.worker)]:
            self._stop(worker)
        self._waiting, self._running, self._idle = [], [], []
        for thread in self._stopping:
            thread.join()

    def _start_jobs(self) -> None:
        taken = {job.lane for job in self._running}
        for job in list(self._waiting):
            at_work = sum(other.worker is not None for other in self._running)
            if job.lane not in taken and (not job.pickled or at_work < self._most_workers):
                taken.add(job.lane)
                self._waiting.remove(job)
                self._running.append(job)
                self._start(job)

    def _start(self, job: _Job) -> None:
        if job.pickled:
            job.worker = self._free_worker()
            job.run = job.worker.run(job.pickled)
        else:
            job.run = on_a_thread(partial(watchdog.call, job.work, self._limit_s))
        # An idle worker keeps its last future, so the callback must not lead to the player.
        self._scheduler.when_done(job.run, partial(self._finish, job.run))

    def _free_worker(self) -> Worker:
        """The last to be used, whose caches are the warmest."""
        while self._idle:
            if (worker := self._idle.pop()).works:
                return worker
            self._stop(worker)
        return Worker(self._limit_s)

    def _finish(self, done: Future[Any]) -> None:
        if not (job := next((one for one in self._running if one.run is done), None)):
            return
        self._running.remove(job)
        self._waiting.sort(key=lambda other: other.player == job.player)  # To the back.
        if worker := job.worker:
            self._idle.append(worker)
        if worker and ran_out_of_time(done.exception()):
            reason = f"That takes more solver work than this server's limit of {self._limit_s:g} s"
            job.future.set_exception(BadInput(reason))
        elif error := done.exception():
            job.future.set_exception(error)
        elif not worker:
            job.future.set_result(done.result())
        else:
            self._unpickle(job, done.result())
        self._start_jobs()

    def _unpickle(self, job: _Job, pickled: bytes | None) -> None:
        """If the job or its value could not cross over, a thread does the work."""
        try:
            value = pickle.loads(pickled or b"")
        except Exception:
            job.pickled = job.worker = None
            self._waiting.insert(0, job)
        else:
            job.future.set_result(value)

    def _kill(self, job: _Job) -> None:
        if job in self._running and job.worker:
            self._running.remove(job)
            self._stop(job.worker)
            job.future.cancel()
            self._start_jobs()

    def _stop(self, worker: Worker) -> None:
        self._stopping = [*filter(threading.Thread.is_alive, self._stopping), worker.stop()]
