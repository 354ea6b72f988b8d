"""Keeps what a game prints off the screen, for the inspector and for after the game."""

import io
import logging
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress

from arcade_ecs.view.glyphs import printable

MOST_LINES = 200
LONGEST_LINE = 1000


class Printed(io.TextIOBase):
    """Keeps the last lines. A view may print in every frame, so a repeat is only counted."""

    def __init__(self) -> None:
        self._lines: deque[tuple[str, int]] = deque(maxlen=MOST_LINES)
        """Each line, and how many times in a row it was printed."""
        self._open_line = ""

    def write(self, text: str) -> int:
        *whole_lines, open_line = (self._open_line + text).split("\n")
        self._open_line = open_line[:LONGEST_LINE]
        for line in whole_lines[-MOST_LINES:]:
            self._add(line[:LONGEST_LINE])
        return len(text)

    def _add(self, line: str) -> None:
        times = 0
        if self._lines and self._lines[-1][0] == line:
            _, times = self._lines.pop()
        self._lines.append((line, times + 1))

    def lines(self) -> list[str]:
        """What was printed, made safe to show."""
        counted = list(self._lines)
        if self._open_line:
            counted.append((self._open_line, 1))
        lines = []
        for text, times in counted:
            line = printable(text.expandtabs())
            lines.append(f"{line}  ({times} times)" if times > 1 else line)
        return lines

    def clear(self) -> None:
        self._lines.clear()
        self._open_line = ""

    @contextmanager
    def held_back(self) -> Iterator[None]:
        """Take what is printed meanwhile, and print it afterwards.

        Errors that go to a file, as with `2>log`, still go there.
        """
        screens = [stream for stream in (sys.stdout, sys.stderr) if stream and stream.isatty()]
        try:
            with ExitStack() as undo:
                undo.enter_context(redirect_stdout(self))
                if sys.stderr in screens:
                    undo.enter_context(redirect_stderr(self))
                for handler in logging.root.handlers:
                    if isinstance(handler, logging.StreamHandler) and handler.stream in screens:
                        screen = handler.setStream(self)
                        undo.callback(handler.setStream, screen)
                yield
        finally:
            with suppress(OSError):  # The terminal may be gone.
                print("".join(f"{line}\n" for line in self.lines()), end="", flush=True)
            self.clear()


PRINTED = Printed()
"""The only instance, since a process has one standard output."""
