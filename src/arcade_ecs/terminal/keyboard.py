"""Takes input before prompt_toolkit's key bindings, which would repaint in full on each press."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from arcade_ecs.terminal.keys import Decoder, InputEvent

ESC_WAIT_S = 0.04
"""How long a lone Esc may be the start of a longer sequence."""


class Keyboard(Input):
    """Wraps the real input. Events go to `on_events`, and prompt_toolkit gets none."""

    def __init__(
        self,
        real: Input,
        on_events: Callable[[list[InputEvent]], None],
        on_closed: Callable[[], None],
    ) -> None:
        self._real, self._on_events, self._on_closed = real, on_events, on_closed
        self.decoder = Decoder()
        self._esc_timer: asyncio.TimerHandle | None = None

    @contextmanager
    def attach(self, input_ready_callback: Callable[[], None]) -> Iterator[None]:
        try:
            with self._real.attach(self._read):
                yield
        finally:
            self._cancel_esc_timer()

    def _read(self) -> None:
        self._deliver(self._real.read_keys())
        self._cancel_esc_timer()
        if self._real.closed:
            self._on_closed()
        else:
            self._esc_timer = asyncio.get_running_loop().call_later(ESC_WAIT_S, self._flush)

    def _flush(self) -> None:
        self._deliver(self._real.flush_keys())

    def _deliver(self, presses: list[KeyPress]) -> None:
        # The stock parser splits sequences that it does not know, but keeps all their text.
        text = "".join([press.data for press in presses if press.key != Keys.BracketedPaste])
        if events := list(self.decoder.feed(text)):
            self._on_events(events)

    def _cancel_esc_timer(self) -> None:
        if self._esc_timer:
            self._esc_timer.cancel()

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
