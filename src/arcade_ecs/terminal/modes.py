"""Asks a terminal questions and switches its reports on, and leaves no answer for the shell."""

from base64 import b64encode
from collections.abc import Callable

from prompt_toolkit.output import Output

from arcade_ecs.engine.scheduler import Scheduler, Timer
from arcade_ecs.terminal.abilities import Abilities
from arcade_ecs.terminal.input.keys import Attributes

# All five kitty flags. With fewer, kitty before 0.33 sends Enter again as it is released.
# The answer to `CSI ? u` says whether releases will come. Mode 1004 reports the focus.
_REPORTS_ON = "\x1b[>31u\x1b[?u\x1b[?1004h\x1b]11;?\x1b\\"
_REPORTS_OFF = "\x1b[<u\x1b[?1004l"
_ASK_FOR_ATTRIBUTES = "\x1b[c"
# Sets a 24-bit colour and asks what is set (DECRQSS), between saving and restoring the pen.
_ASK_FOR_COLOUR = "\x1b7\x1b[0;48;2;1;2;3m\x1bP$qm\x1b\\\x1b8"

ANSWER_WAIT_S = 2.0
SILENCE_WAIT_S = 0.3
"""How long to wait for a terminal that has never answered."""


class Modes:
    """Switches a terminal's reports of keys and focus on and off.

    Each switch ends with a question that every terminal answers. Terminals answer in order, so
    once the last question is answered no report is on its way.
    """

    def __init__(self, output: Output, abilities: Abilities, scheduler: Scheduler) -> None:
        self.leaving = False
        """Whether the reports are off, but the last of them may still be on its way."""
        self._output = output
        self._scheduler = scheduler
        self._is_supported = abilities.modern
        self._wants_colour_depth = abilities.depth_is_a_guess
        self._reports_are_on = False
        self._questions = 0
        self._answers = 0
        self._after_leaving: Callable[[], None] | None = None
        self._timer: Timer | None = None

    @property
    def answer_is_due(self) -> bool:
        """Whether a terminal that is known to answer still owes an answer."""
        return 0 < self._answers < self._questions

    def enter(self) -> None:
        """The alternate screen has its own keyboard mode, so call this while that is up."""
        if self._is_supported and not self._reports_are_on and not self.leaving:
            self._reports_are_on = True
            self._send_with_question(_REPORTS_ON)

    def leave(self, then: Callable[[], None]) -> None:
        """Switch the reports off, and call `then` once the last of them has arrived."""
        self.leaving = True
        self._after_leaving = then
        if self._reports_are_on:
            self._reports_are_on = False
            self._output.disable_mouse_support()
            self._send_with_question(_REPORTS_OFF)
            wait_s = ANSWER_WAIT_S if self._answers else SILENCE_WAIT_S
            self._timer = self._scheduler.call_later(wait_s, self.leave_at_once)
        elif self._timer is None:
            self.leave_at_once()

    def leave_at_once(self) -> None:
        if self._reports_are_on:
            self._output.write_raw(_REPORTS_OFF)
            self._reports_are_on = False
        if self._timer:
            self._timer.cancel()
            self._timer = None
        self.leaving = False
        if after_leaving := self._after_leaving:
            self._after_leaving = None
            after_leaving()

    def answered(self, attributes: Attributes) -> None:
        self._answers += 1
        if self._reports_are_on and self._wants_colour_depth and attributes.reads_control_strings:
            self._wants_colour_depth = False
            self._send_with_question(_ASK_FOR_COLOUR)
        if self.leaving and self._answers >= self._questions:
            self.leave_at_once()

    def copy(self, text: str) -> None:
        """Copy to the clipboard by OSC 52. An old terminal would print the sequence."""
        if self._is_supported:
            self._output.write_raw(f"\x1b]52;c;{b64encode(text.encode()).decode()}\x07")
            self._output.flush()

    def _send_with_question(self, sequences: str) -> None:
        self._questions += 1
        self._output.write_raw(sequences + _ASK_FOR_ATTRIBUTES)
        self._output.flush()
