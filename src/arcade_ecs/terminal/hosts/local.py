"""Runs one application on this process's own terminal."""

import asyncio
import codecs
import locale
import os
import select
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import Input, create_input
from prompt_toolkit.output import ColorDepth, Output
from prompt_toolkit.output.vt100 import Vt100_Output

from arcade_ecs.engine.guard import standard_input_withheld
from arcade_ecs.session.arcade import Arcade
from arcade_ecs.terminal.abilities import Abilities, abilities_of, abilities_on_windows
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.host import Host
from arcade_ecs.terminal.hosts.programs import copy_to_clipboard
from arcade_ecs.terminal.hosts.sound import SystemSpeaker
from arcade_ecs.terminal.printed import PRINTED
from arcade_ecs.terminal.routes import Routes

POSIX = sys.platform != "win32"
HUNG_UP = 129
"""The exit status after SIGHUP."""
THREAD_SWITCH_S = 0.0002
"""How long a solver's thread may keep the interpreter from the loop.

The loop waits that long after each call to the system, and a first move makes about a hundred.
"""


class LocalHost:
    """Owns the terminal and the signals of this process. Create it in the running event loop."""

    def __init__(self, arcade: Arcade, routes: Callable[[App], Routes]) -> None:
        self._loop = asyncio.get_running_loop()
        self._input = create_input()
        if POSIX:
            self._input_descriptor = self._input.fileno()
        output = create_output()
        abilities = _abilities(self._input, output)
        self._decode = codecs.getincrementaldecoder(sys.stdin.encoding)("surrogateescape").decode
        self._speaker = SystemSpeaker(partial(self._ring, output.bell))
        suspend = self._stop_the_job if POSIX else None
        host = Host(output, abilities, self._speaker, suspend, copy_to_clipboard=copy_to_clipboard)
        self._app = App(host, arcade, routes, polls_size=not POSIX)

    async def run(self, first: Callable[[App], None] | None) -> int:
        sys.setswitchinterval(THREAD_SWITCH_S)
        self._catch_signals()
        try:
            with (
                PRINTED.held_back(),
                standard_input_withheld(),
                self._input.raw_mode(),
                self._reading_input(),
            ):
                return await self._app.run(first)
        finally:
            self._speaker.close()
            self._release_signals()

    @contextmanager
    def _reading_input(self) -> Iterator[None]:
        """Only Windows needs prompt_toolkit to watch the input, which lengthens a key's path."""
        if sys.platform == "win32":
            with self._input.attach(self._read):
                yield
            return
        self._loop.add_reader(self._input_descriptor, self._read)
        try:
            yield
        finally:
            self._loop.remove_reader(self._input_descriptor)

    def _ring(self, bell: Callable[[], None]) -> None:
        """The speaker calls this from its threads."""
        self._loop.call_soon_threadsafe(bell)

    def _read(self) -> None:
        if sys.platform == "win32":
            from arcade_ecs.terminal.hosts import windows

            self._app.receive(windows.read_text(self._input))
            return
        try:
            data = os.read(self._input_descriptor, 4096)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if data:
            self._app.receive(self._decode(data))
        else:
            self._app.quit(HUNG_UP, at_once=True)

    def _signal_handlers(self) -> dict[int, Callable[[], None]]:
        handlers: dict[int, Callable[[], None]] = {}
        if sys.platform != "win32":
            for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
                handlers[number] = partial(self._app.quit, 128 + number)
            handlers[signal.SIGTSTP] = self._app.suspend
            handlers[signal.SIGCONT] = self._continued
        return handlers

    def _catch_signals(self) -> None:
        for number, handler in self._signal_handlers().items():
            self._loop.add_signal_handler(number, handler)

    def _release_signals(self) -> None:
        for number in self._signal_handlers():
            self._loop.remove_signal_handler(number)

    def _stop_the_job(self) -> None:
        if sys.platform != "win32":
            with self._input.cooked_mode():
                self._release_signals()  # The terminal is given back, so `kill` may just kill.
                os.kill(0, signal.SIGTSTP)  # The whole job, as the terminal itself would.
            self._catch_signals()

    def _continued(self) -> None:
        """After SIGSTOP, which cannot be caught, a shell has put the terminal in its own mode."""
        if not self._app.stopping:
            self._input.raw_mode().__enter__()  # The outer raw mode undoes it at exit.
            self._app.pause()
            self._app.repaint()


def _abilities(source: Input, output: Output) -> Abilities:
    if sys.platform == "win32":
        from arcade_ecs.terminal.hosts import windows

        return abilities_on_windows(
            os.environ,
            output.encoding(),
            legacy=output.get_default_color_depth() == ColorDepth.DEPTH_4_BIT,
            passes_answers=windows.spells_out_sequences(source),
        )
    # Python writes UTF-8 even in the C locale, whose terminal may not read it.
    return abilities_of(os.environ, output.encoding(), locale.getencoding())


class _TerminalOutput(Vt100_Output):
    """prompt_toolkit's output, for a terminal that may be closed at any moment."""

    def __init__(self) -> None:
        super().__init__(sys.stdout, self._size, os.environ.get("TERM"), enable_cpr=False)
        self._descriptor = sys.stdout.fileno()
        self._encoding = sys.stdout.encoding

    def flush(self) -> None:
        data = "".join(self._buffer).encode(self._encoding, "replace")
        self._buffer.clear()
        while data:
            try:
                written = os.write(self._descriptor, data)
            except BlockingIOError:  # Another program has left the terminal non-blocking.
                select.select([], [self._descriptor], [])
            except OSError:  # The terminal is gone, and the input will say so.
                return
            else:
                data = data[written:]

    def _size(self) -> Size:
        columns, lines = 0, 0
        with suppress(OSError):
            columns, lines = os.get_terminal_size(self._descriptor)
        return Size(lines or 24, columns or 80)


def create_output() -> Output:
    if sys.platform == "win32":
        from arcade_ecs.terminal.hosts import windows

        return windows.create_output()
    return _TerminalOutput()
