"""Runs a simulation's batches in other processes, and says why if one of those dies."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.process import BaseProcess
from typing import TypeVar

from arcade_ecs.authoring.python_file import wording
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.guard import NoStandardInput

Batch = TypeVar("Batch")
T = TypeVar("T")

MOST_ON_WINDOWS = 60
"""A pool waits on a handle for each process and two more, and on Windows 62 is the most."""


def run_in_processes(
    work: Callable[[Batch], T], batches: Iterable[Batch], count: int, on_result: Callable[[T], None]
) -> None:
    """Results come in any order. An error or Ctrl-C ends every process at once."""
    if sys.platform == "win32":
        count = min(count, MOST_ON_WINDOWS)
    others = set(multiprocessing.active_children())
    processes: set[BaseProcess] = set()
    try:
        with ProcessPoolExecutor(count, initializer=_settle_in) as pool:
            try:
                for _ in range(count):  # Idle work starts them, so each is known before it can die.
                    pool.submit(os.getpid)
                processes = set(multiprocessing.active_children()) - others
                futures = [pool.submit(_run, work, batch) for batch in batches]
                for future in as_completed(futures):
                    on_result(future.result())
            except BaseException:
                for process in set(multiprocessing.active_children()) - others:
                    process.terminate()
                raise
    except BrokenProcessPool:
        death = next(_deaths(processes), "ended")
        raise BadInput(f"the game or its bot took its process down: it {death}") from None


def _deaths(processes: Iterable[BaseProcess]) -> Iterator[str]:
    """Once one process has died, the rest are ended by SIGTERM, which explains nothing."""
    for process in processes:
        status = process.exitcode
        if status is None or status == -signal.SIGTERM:
            continue
        if status < 0:
            yield f"got signal {-status} ({signal.strsignal(-status)})"
        else:
            yield f"exited with status {status}"


def end_with_the_parent() -> None:
    """For a child process, which would otherwise outlive a parent that is killed."""

    def wait_and_end() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=wait_and_end, daemon=True).start()


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's business.
    sys.stdin = NoStandardInput()
    end_with_the_parent()


def _run(work: Callable[[Batch], T], batch: Batch) -> T:
    try:
        return work(batch)
    except Exception as error:
        try:
            pickle.loads(pickle.dumps(error))
        except Exception:  # An author's own kind of error may not reach the parent.
            raise RuntimeError(wording(error)).with_traceback(error.__traceback__) from None
        raise
