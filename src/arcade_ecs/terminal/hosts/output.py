"""prompt_toolkit's output, for a terminal that may be closed at any moment."""

import os
import select
import sys
from contextlib import suppress
from functools import partial

from prompt_toolkit.data_structures import Size
from prompt_toolkit.output import Output
from prompt_toolkit.output.vt100 import Vt100_Output


class _TerminalOutput(Vt100_Output):
    def flush(self) -> None:
        data = "".join(self._buffer).encode(self.encoding(), "replace")
        self._buffer.clear()
        with suppress(OSError):  # The terminal is gone, and the input will say so.
            while data:
                try:
                    data = data[os.write(self.fileno(), data) :]
                except BlockingIOError:  # Another program has left the terminal non-blocking.
                    select.select([], [self.fileno()], [])


def _size(descriptor: int) -> Size:
    columns = lines = 0
    with suppress(OSError):
        columns, lines = os.get_terminal_size(descriptor)
    return Size(lines or 24, columns or 80)


def create_output() -> Output:
    if sys.platform == "win32":
        from arcade_ecs.terminal.hosts import windows

        return windows.create_output()
    size = partial(_size, sys.stdout.fileno())
    return _TerminalOutput(sys.stdout, size, os.environ.get("TERM"), enable_cpr=False)
