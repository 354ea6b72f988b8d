"""How the arcade looks and sounds, whatever the game."""

from typing import Literal

from msgspec import Struct

from arcade_ecs.engine.events import Outcome
from arcade_ecs.engine.options import Choice, Options, Switch
from arcade_ecs.view.glyphs import Glyphs
from arcade_ecs.view.themes import COLOURS


class LookAndSound(Options):
    """What the player chooses. `Abilities.look` fits the choices to a terminal."""

    theme = Choice("default", tuple(COLOURS), "The colours. The default suits any background.")
    sound = Choice("auto", ("auto", "bell", "off"), "Tunes, the terminal's bell, or silence.")
    ascii = Switch("Draw with ASCII characters alone.", caption="ASCII only")
    no_scenery = Switch("Leave out scenery and motion, and keep the terminal's own background.")
    no_mouse = Switch("Leave the mouse to the terminal, so that it can select text.")


Depth = Literal[1, 4, 8, 24]
"""Bits of colour."""


class Look(Struct, frozen=True, cache_hash=True):
    """How one screen is drawn: what its terminal can show, and what the player has chosen."""

    theme: str = "dark"
    glyphs: Glyphs = "all"
    depth: Depth = 24
    scenery: bool = True
    """Whether games paint their own backgrounds, in their own colours."""
    motion: bool = True
    """Whether views animate."""
    mouse: bool = True
    """Whether the mouse is reported."""


RICHEST = Look()

# The tunes that every game gets, as notes and milliseconds.
START_TUNE = "C5:70 E5:70 G5:140"
ENDING_TUNES = {
    Outcome.WON: "C5:90 E5:90 G5:90 C6:160 G5:90 C6:320",
    Outcome.LOST: "G3:160 E3:160 C3:160 A2:420",
    Outcome.DRAW: "E4:120 -:40 E4:200",
}
