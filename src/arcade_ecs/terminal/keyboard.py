"""Takes input before prompt_toolkit's key bindings, which would repaint in full on each press."""

import asyncio
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import TYPE_CHECKING, cast

from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyPress

from arcade_ecs.terminal.decoder import Decoder
from arcade_ecs.terminal.keys import InputEvent

if TYPE_CHECKING:
    from prompt_toolkit.input.vt100 import Vt100Input


def _hung_up(real: Input) -> bool:
    """A terminal that has been closed is always ready to read, gives nothing and is no terminal."""
    return not os.isatty(real.fileno())


class Keyboard(Input):
    """Wraps the real input. Events go to `on_events`, and prompt_toolkit gets none."""

    def __init__(
        self,
        real: Input,
        on_events: Callable[[list[InputEvent]], None],
        on_closed: Callable[[], None],
    ) -> None:
        self._real, self._on_events, self._on_closed = real, on_events, on_closed
        self._decoder = Decoder()
        self._flush_timer: asyncio.TimerHandle | None = None

    @contextmanager
    def attach(self, input_ready_callback: Callable[[], None]) -> Iterator[None]:
        try:
            with self._real.attach(self._read):
                yield
        finally:
            self._cancel_flush_timer()

    def _read(self) -> None:
        self._deliver(self._decoder.feed(text := self._read_text()))
        self._cancel_flush_timer()
        if self._real.closed or (not text and _hung_up(self._real)):
            self._on_closed()
        elif wait_s := self._decoder.patience_s():
            self._flush_timer = asyncio.get_running_loop().call_later(
                wait_s, lambda: self._deliver(self._decoder.flush())
            )

    def _read_text(self) -> str:
        if sys.platform == "win32":
            from arcade_ecs.terminal import windows

            return windows.read_text(self._real)
        # Past the stock parser, which is slow and does not know the kitty protocol.
        return cast("Vt100Input", self._real).stdin_reader.read()

    def _deliver(self, events: list[InputEvent]) -> None:
        if events:
            self._on_events(events)

    def _cancel_flush_timer(self) -> None:
        if self._flush_timer:
            self._flush_timer.cancel()

    def read_keys(self) -> list[KeyPress]:
        return []

    def fileno(self) -> int:
        return self._real.fileno()

    def typeahead_hash(self) -> str:
        return self._real.typeahead_hash()

    @property
    def closed(self) -> bool:
        return self._real.closed

    def raw_mode(self) -> AbstractContextManager[None]:
        return self._real.raw_mode()

    def cooked_mode(self) -> AbstractContextManager[None]:
        return self._real.cooked_mode()

    def detach(self) -> AbstractContextManager[None]:
        return self._real.detach()
