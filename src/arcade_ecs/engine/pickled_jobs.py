"""A solver's job and its value as bytes, for a host that has another interpreter do the work."""

import pickle
import traceback
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from arcade_ecs.engine.errors import BadInput


def pickled(value: object) -> bytes | None:
    """None if the value cannot leave this interpreter, as a lambda cannot."""
    try:
        return pickle.dumps(value)
    except Exception:
        return None


def run_pickled(
    pickled_job: bytes, limit: Callable[[], AbstractContextManager[None]] = nullcontext
) -> bytes | None:
    """The job's value pickled, or None if the job or its value cannot cross.

    The job runs within `limit`. Only plain errors are raised, which are sure to cross.
    """
    try:
        job = pickle.loads(pickled_job)
    except Exception:
        return None
    try:
        with limit():
            value = job()
    except BadInput as error:
        raise BadInput(str(error)) from None
    except BaseException:
        raise RuntimeError(traceback.format_exc()) from None
    return pickled(value)
