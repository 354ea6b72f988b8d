"""What runs inside a worker process."""

import os
import pickle
import signal
import sys
import traceback
from contextlib import suppress

from arcade_ecs.authoring.process_pool import end_with_the_parent
from arcade_ecs.contract.catalogue import Catalogue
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
    """Give the job's value pickled, or None if the job or its value cannot cross processes.

    pebble would give the whole pool up over one object that does not unpickle, so it sees only
    bytes and plain errors.
    """
    try:
        job = pickle.loads(pickled_job)
    except Exception:
        return None
    _die_after(limit_s)
    try:
        value = job()
    except BadInput as error:
        raise BadInput(str(error)) from None
    except BaseException:
        raise RuntimeError(traceback.format_exc()) from None
    finally:
        _die_after(0)
    try:
        return pickle.dumps(value)
    except Exception:
        return None


def _die_after(processor_s: float) -> None:
    """Have SIGPROF end this process after that much processor time. 0 means never."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, processor_s)
