"""Runs the arcade, and counts the calls into its own files, for `release.py`.

python traced.py COUNTS.json [ARGUMENTS ...]

At each SIGUSR1 it writes the count for each file since the last signal: of "all" calls, and of
those "not in timers".
"""

import json
import signal
import sys
import threading
from asyncio import Handle, TimerHandle
from collections import Counter, defaultdict
from pathlib import Path
from traceback import walk_stack

from arcade_start import main

calls = defaultdict(Counter)
report = Path(sys.argv.pop(1))


def count(frame, event: str, _: object) -> None:
    module = frame.f_globals.get("__name__", "")
    if event != "call" or not module.startswith("arcade_"):
        return
    callers = [caller for caller, _ in walk_stack(frame)]
    if not any("importlib" in caller.f_code.co_filename for caller in callers):
        calls["all"][module] += 1
        if not any(map(runs_a_timer, callers)):
            calls["not in timers"][module] += 1


def runs_a_timer(frame) -> bool:
    return frame.f_code is Handle._run.__code__ and isinstance(frame.f_locals["self"], TimerHandle)


def write_report(*_: object) -> None:
    draft = report.with_suffix(".draft")
    draft.write_text(json.dumps(calls))
    draft.replace(report)
    calls.clear()
    threading.setprofile(count)
    sys.setprofile(count)


signal.signal(signal.SIGUSR1, write_report)
threading.setprofile(count)
main()
