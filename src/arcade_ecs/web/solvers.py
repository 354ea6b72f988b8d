"""Gives solvers' jobs to a second worker, since a browser's Python has no threads."""

import pickle
from collections.abc import Callable, Mapping
from itertools import count
from typing import Any

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.pickled_jobs import pickled, run_pickled
from arcade_ecs.engine.scheduler import Scheduler, T

Send = Callable[[dict[str, Any]], None]
"""Sends one message out of this interpreter."""


class Solver:
    """The arcade's end of the second worker."""

    def __init__(self, send: Send) -> None:
        self._send = send
        self._numbers = count()
        self._waiting: dict[int, Callable[[bytes | None], None]] = {}

    def new_scheduler(self, on_error: Callable[[Exception], None]) -> Scheduler:
        return _BrowserScheduler(self, on_error)

    def submit(self, pickled_job: bytes, then: Callable[[bytes | None], None]) -> None:
        number = next(self._numbers)
        self._waiting[number] = then
        self._send({"type": "job", "number": number, "bytes": pickled_job})

    def take_answer(self, message: Mapping[str, Any]) -> None:
        self._waiting.pop(message["number"])(message.get("bytes"))


class _BrowserScheduler(Scheduler):
    """A job that the second worker cannot do is done here, between two keys."""

    def __init__(self, solver: Solver, on_error: Callable[[Exception], None]) -> None:
        super().__init__(on_error)
        self._solver = solver

    def think(self, job: Callable[[], T], then: Callable[[T], None]) -> None:
        def take(pickled_value: bytes | None) -> None:
            try:
                value = pickle.loads(pickled_value or b"")
            except Exception:
                self.fetch(job, then)
            else:
                self.guard(then, value)

        if pickled_job := pickled(job):
            self._solver.submit(pickled_job, take)
        else:
            self.fetch(job, then)

    def fetch(self, job: Callable[[], T], then: Callable[[T], None]) -> None:
        self.call_later(0, lambda: then(job()))


def answer(pickled_job: Any) -> bytes | None:
    """What solver.js does with a job's Uint8Array. A job that fails is run again by its owner."""
    try:
        return run_pickled(bytes(pickled_job.to_py()))
    except (BadInput, RuntimeError):
        return None
