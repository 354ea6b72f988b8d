"""Keeps a game's or a bot's code from taking the whole process along.

Such code can fail in three ways: it raises, it calls `exit()`, or it never returns. A
`with Guard():` block makes an ordinary exception of each. It also cannot be let near the
standard input, where the arcade reads its keys.

A scheduler's `guard` hands such an exception to the owner of the callback. The plain `Scheduler`
uses no `Guard`, since no watchdog runs beside it. It catches `SystemExit` itself, which is quicker.
"""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import TracebackType
from typing import NoReturn, TypeVar

from arcade_ecs.engine.watchdog import Watch

T = TypeVar("T")

EXIT_MESSAGE = "a game or a bot must not call exit()"


class Guard(Watch):
    """A block in which `exit()` raises RuntimeError, and an endless loop raises `Stuck`.

    Loops are caught only while the host runs the watchdog.
    """

    def __exit__(
        self, kind: object, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        super().__exit__(kind, error, traceback)
        if isinstance(error, SystemExit):
            raise as_error(error) from None


def guarded(work: Callable[[], T], limit_s: float | None = None) -> T:
    """Do the work in a `Guard`. This form can be handed to a thread."""
    with Guard(limit_s):
        return work()


def as_error(error: Exception | SystemExit) -> Exception:
    """Turn an exit into an ordinary error that comes from the same line."""
    if isinstance(error, SystemExit):
        return RuntimeError(EXIT_MESSAGE).with_traceback(error.__traceback__)
    return error


class NoStandardInput(io.TextIOBase):
    """Stands in for `sys.stdin`, which `input()` would read and `exit()` would close."""

    def _refuse(self, size: int | None = -1, /) -> NoReturn:
        raise RuntimeError("a game or a bot cannot use input(), since the arcade reads the keys")

    read = _refuse
    readline = _refuse
    buffer = property(_refuse)

    def close(self) -> None:
        """Stay open, so that a later `input()` gets the same error."""


@contextmanager
def standard_input_withheld() -> Iterator[None]:
    real_input = sys.stdin
    sys.stdin = NoStandardInput()
    try:
        yield
    finally:
        sys.stdin = real_input
