"""Takes input in place of prompt_toolkit, whose parser does not know the kitty protocol."""

from collections.abc import Callable

from arcade_ecs.engine.scheduler import Scheduler, Timer
from arcade_ecs.terminal.input.decoder import Decoder
from arcade_ecs.terminal.input.keys import InputEvent


class Reader:
    def __init__(self, scheduler: Scheduler, on_events: Callable[[list[InputEvent]], None]) -> None:
        self._scheduler, self._on_events = scheduler, on_events
        self._decoder = Decoder()
        self._timer: Timer | None = None

    def feed(self, text: str) -> None:
        if events := self._decoder.feed(text):
            self._on_events(events)
        self.cancel_timer()
        if wait_s := self._decoder.patience_s():
            self._timer = self._scheduler.call_later(
                wait_s, lambda: self._on_events(self._decoder.flush())
            )

    def cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
