"""Lets a command tidy up when a signal ends it."""

import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

_ENDINGS = ("SIGTERM", "SIGHUP", "SIGQUIT")


class _Signalled(KeyboardInterrupt):
    """Raised by a signal. Like Ctrl-C, it passes every handler of errors."""


def _interrupt(number: int, frame: object) -> None:
    raise _Signalled(number)


@contextmanager
def unwinding_on_signals() -> Iterator[None]:
    """`kill`, a closed terminal and Ctrl-\\ leave the block like Ctrl-C, so no draft is left."""
    with ExitStack() as undo:
        for name in _ENDINGS:
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) != signal.SIG_IGN:
                previous_handler = signal.signal(number, _interrupt)
                undo.callback(signal.signal, number, previous_handler)
        try:
            yield
        except _Signalled as signalled:
            sys.exit(128 + signalled.args[0])
