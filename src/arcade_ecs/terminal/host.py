"""What the application needs from whoever runs it."""

from collections.abc import Callable

from msgspec import Struct
from prompt_toolkit.output import Output

from arcade_ecs.terminal.abilities import Abilities


class Speaker:
    """Sounds the terminal's bell for the tunes that matter most. A host may do better."""

    def __init__(self, ring: Callable[[], None]) -> None:
        self.mode = "auto"
        self.muted = False
        self._ring = ring

    def play(self, tune: str, rings: bool = False) -> None:
        if rings and not self.muted and self.mode != "off":
            self._ring()

    def hush(self) -> None:
        """Cut off what is sounding."""


class Pace:
    """Says when the screen is painted: here, at once. A host that is shared may put it off."""

    def paint(self, paint: Callable[[], None], urgent: bool) -> None:
        """A frame is urgent if it answers a key."""
        paint()

    def repaint(self, repaint: Callable[[], None]) -> None:
        repaint()

    def painted_in_full(self, seconds: float) -> None:
        """prompt_toolkit has taken that long, outside any timer of the application."""


class Host(Struct, frozen=True):
    """The terminal that an application paints on, and what else its host can do for it.

    This is not a base class. `LocalHost` and each of the others builds one, and gives it to `App`.
    """

    output: Output
    abilities: Abilities
    speaker: Speaker
    suspend: Callable[[], None] | None = None
    """Stops the process until the player wants it back, if that can be done."""
    pace: Pace = Pace()
    copy_to_clipboard: Callable[[str], bool] | None = None
    """Waits, and gives whether it worked. Only a host on the player's own machine has one."""
    holds_input_back: Callable[[], bool] = lambda: False
    """Whether input has come that the host has yet to hand on, as on a busy server."""
