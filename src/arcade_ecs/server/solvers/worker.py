"""What runs inside a worker process."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from arcade_ecs.authoring.process_pool import end_with_the_parent
from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.engine import pickled_jobs
from arcade_ecs.engine.errors import BadInput

NICENESS = 14
"""On a core that the loop wants all of, a worker gets about a twentieth."""


def initialize() -> None:
    end_with_the_parent()
    if sys.platform != "win32":
        os.nice(NICENESS)


def load_games(catalogue: Catalogue | None = None) -> None:
    """Import every game now, so that no player waits for an import."""
    catalogue = catalogue or Catalogue()
    for name in catalogue.names():
        with suppress(BadInput):
            catalogue.load(name)


def run_pickled(pickled_job: bytes, limit_s: float) -> bytes | None:
    """pebble sees only bytes, since it would give the pool up over what does not unpickle."""
    return pickled_jobs.run_pickled(pickled_job, partial(_dying_after, limit_s))


@contextmanager
def _dying_after(processor_s: float) -> Iterator[None]:
    """SIGPROF ends this process if the block takes that much processor time."""
    if sys.platform == "win32":
        yield
        return
    signal.setitimer(signal.ITIMER_PROF, processor_s)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
