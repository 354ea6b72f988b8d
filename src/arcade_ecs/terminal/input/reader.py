"""Takes input in place of prompt_toolkit, whose parser does not know the kitty protocol."""

from collections.abc import Callable
from dataclasses import replace

from arcade_ecs.engine.scheduler import Scheduler, Timer
from arcade_ecs.terminal.input.decoder import Decoder
from arcade_ecs.terminal.input.keys import Focus, InputEvent, Key, KeyboardMode

DUE_ANSWER_WAIT_S = 10.0
"""How long the rest of a sequence may take while the terminal owes an answer.

Esc is also how a sequence begins. A press of Esc waits only until the answer comes, since the
answer's own Esc ends the doubt.
"""
LONGEST_REPEAT_GAP_S = 2.0
"""No keyboard waits longer to repeat. A later press is a new one, whose release was lost."""


class Reader:
    """Turns text into events as it comes, and gives up on a sequence that stays unfinished."""

    def __init__(
        self,
        scheduler: Scheduler,
        on_events: Callable[[list[InputEvent]], None],
        answer_is_due: Callable[[], bool],
        input_is_held_back: Callable[[], bool],
        *,
        is_rxvt: bool = False,
    ) -> None:
        self._scheduler = scheduler
        self._on_events = on_events
        self._answer_is_due = answer_is_due
        self._input_is_held_back = input_is_held_back
        self._decoder = Decoder(is_rxvt=is_rxvt)
        self._repeats = RepeatMarker(scheduler.time)
        self._timer: Timer | None = None

    def feed(self, text: str) -> None:
        if events := self._decoder.feed(text):
            self._repeats.mark(events)
            self._on_events(events)
        self.cancel_timer()
        if wait_s := self._decoder.patience_s():
            self._wait_for_the_rest(DUE_ANSWER_WAIT_S if self._answer_is_due() else wait_s)

    def cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _wait_for_the_rest(self, wait_s: float) -> None:
        self._timer = self._scheduler.call_later(wait_s, self._give_up_waiting, wait_s)

    def _give_up_waiting(self, waited_s: float) -> None:
        """The rest of a paste or a sequence is not late if it is the host that holds it back."""
        if self._input_is_held_back():
            self._wait_for_the_rest(waited_s)
        else:
            self._on_events(self._decoder.flush())


class RepeatMarker:
    """Marks the repeats of a held key where the terminal does not, as xterm.js and so VS Code.

    Where releases are reported, a second press with no release between is a repeat. A keyboard
    repeats only the last key that went down, so no other is remembered.
    """

    def __init__(self, time: Callable[[], float]) -> None:
        self._time = time
        self._reports_releases = False
        self._terminal_marks_repeats = False
        self._held_key: str | None = None
        self._last_seen_s = 0.0

    def mark(self, events: list[InputEvent]) -> None:
        """Replace each press that is really a repeat."""
        for index, event in enumerate(events):
            if isinstance(event, Key):
                # Such terminals fail to mark repeats only for keys that type text. Any other key
                # is looked at only because it stops the held key's repeats.
                if event.text or self._held_key:
                    events[index] = self._marked(event)
            elif isinstance(event, KeyboardMode):  # Also after a suspend, which may lose a release.
                self._reports_releases = event.reports_releases
                self._held_key = None
            elif isinstance(event, Focus):
                self._held_key = None

    def _marked(self, key: Key) -> Key:
        if key.phase == "release":
            if key.bare == self._held_key:
                self._held_key = None
            return key
        if key.phase == "repeat" and key.text:
            self._terminal_marks_repeats = True
        now_s = self._time()
        is_held = key.bare == self._held_key and now_s - self._last_seen_s <= LONGEST_REPEAT_GAP_S
        self._held_key = key.bare if key.text and not key.has_no_release else None
        self._last_seen_s = now_s
        if is_held and self._reports_releases and not self._terminal_marks_repeats:
            return replace(key, phase="repeat")
        return key
