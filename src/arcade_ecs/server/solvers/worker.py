"""A process that does solver work, and can be killed at any moment."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import resource_tracker

from pebble import ProcessExpired, ProcessPool

from arcade_ecs.authoring.process_pool import end_with_the_parent
from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.storage.folders import cause

NICENESS = 14
"""On a core that the loop wants all of, a worker gets about a twentieth."""
PATIENCE = 1 if sys.platform == "win32" else 30
"""The limit is on processor time, where the system counts that. By the clock it is this many."""


class Worker:
    """It is spawned and not forked, so it has none of the server's sockets, files or locks."""

    def __init__(self, limit_s: float) -> None:
        self._limit_s = limit_s
        context = multiprocessing.get_context("spawn")
        self._pool = ProcessPool(1, initializer=_settle_in, context=context)
        self._stopping = threading.Thread(target=self._pool.join)

    @property
    def works(self) -> bool:
        return self._pool.active

    def run(self, job: bytes) -> Future[bytes | None]:
        """Takes a pickled job. Its value is pickled too, or None if either cannot cross over."""
        timeout_s = self._limit_s * PATIENCE
        try:
            with _deaf_to_the_terminal():
                return self._pool.schedule(_run, (job, self._limit_s), timeout=timeout_s)
        except (OSError, RuntimeError) as error:  # Such as no memory for another process.
            failed: Future[bytes | None] = Future()
            failed.set_exception(BadInput(f"The server cannot start a solver: {cause(error)}"))
            return failed

    def stop(self) -> threading.Thread:
        """Gives a thread that ends when the process has."""
        self._pool.stop()  # type: ignore[no-untyped-call]
        self._stopping.start()
        return self._stopping


@contextmanager
def _deaf_to_the_terminal() -> Iterator[None]:
    """A process that starts in here never gets these signals, which are the server's to answer."""
    with ExitStack() as undo:
        if sys.platform != "win32":
            resource_tracker.ensure_running()  # As it starts, it would unblock them.
            before = signal.pthread_sigmask(signal.SIG_BLOCK, (signal.SIGINT, signal.SIGHUP))
            undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


def ran_out_of_time(error: BaseException | None) -> bool:
    if sys.platform != "win32" and isinstance(error, ProcessExpired):
        return bool(error.exitcode == -signal.SIGPROF)
    return isinstance(error, TimeoutError)


def load_games(catalogue: Catalogue | None = None) -> None:
    """So that no player waits for an import."""
    catalogue = catalogue or Catalogue()
    for name in catalogue.names():
        with suppress(BadInput):
            catalogue.load(name)


# In the worker


def _settle_in() -> None:
    end_with_the_parent()
    if sys.platform != "win32":
        os.nice(NICENESS)


def _run(pickled: bytes, limit_s: float) -> bytes | None:
    try:
        job = pickle.loads(pickled)
    except Exception:
        return None
    _die_after(limit_s)
    try:
        value = job()
    except BadInput as error:
        raise BadInput(str(error)) from None
    except BaseException:  # A game's own kind of error might not unpickle.
        raise RuntimeError(traceback.format_exc()) from None
    finally:
        _die_after(0)
    try:
        return pickle.dumps(value)
    except Exception:
        return None


def _die_after(processor_s: float) -> None:
    """0 means never."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, processor_s)
