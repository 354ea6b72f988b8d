"""Keeps a game's or a bot's `exit()` and `input()` from acting on the whole process."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

EXIT_MESSAGE = "a game or a bot must not call exit()"


def as_error(error: Exception | SystemExit) -> Exception:
    """Turn an exit into an ordinary error that comes from the same line."""
    if isinstance(error, SystemExit):
        return RuntimeError(EXIT_MESSAGE).with_traceback(error.__traceback__)
    return error


@contextmanager
def exit_as_error() -> Iterator[None]:
    try:
        yield
    except SystemExit as error:
        raise as_error(error) from None


class NoStandardInput(io.TextIOBase):
    """Stands in for `sys.stdin`, which `input()` would read and `exit()` would close."""

    def _refuse(self, size: int | None = -1, /) -> NoReturn:
        raise RuntimeError("a game or a bot cannot use input(), since the arcade reads the keys")

    read = readline = _refuse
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
