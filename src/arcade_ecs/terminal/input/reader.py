"""Takes input in place of prompt_toolkit, whose parser does not know the kitty protocol."""

from collections.abc import Callable

from arcade_ecs.engine.scheduler import Scheduler, Timer
from arcade_ecs.terminal.input.decoder import Decoder
from arcade_ecs.terminal.input.keys import InputEvent
from arcade_ecs.terminal.input.repeats import RepeatMarker

DUE_ANSWER_WAIT_S = 10.0
"""How long the rest may take while an answer is due. A real Esc shows as soon as that comes."""


class Reader:
    def __init__(
        self,
        scheduler: Scheduler,
        on_events: Callable[[list[InputEvent]], None],
        answer_is_due: Callable[[], bool],
    ) -> None:
        self._answer_is_due = answer_is_due
        self._scheduler, self._on_events = scheduler, on_events
        self._decoder = Decoder()
        self._repeats = RepeatMarker()
        self._timer: Timer | None = None

    def feed(self, text: str) -> None:
        if events := self._decoder.feed(text):
            now_s = self._scheduler.time()
            self._on_events([self._repeats.mark(event, now_s) for event in events])
        self.cancel_timer()
        if wait_s := self._decoder.patience_s():
            self._timer = self._scheduler.call_later(
                DUE_ANSWER_WAIT_S if self._answer_is_due() else wait_s,
                lambda: self._on_events(self._decoder.flush()),
            )

    def cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
