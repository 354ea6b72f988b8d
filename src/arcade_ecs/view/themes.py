"""The colour that each theme gives to each colour word of a style.

All values are from the 256-colour palette. The default theme turns into the dark or the light one
if the terminal names its background. Its own text colours have a contrast of 3:1 or more on both
black and white.
"""

from collections.abc import Mapping

from arcade_ecs.view.colours import colour

NIGHT = colour("#0c0e18", 233)
"""The arcade's own page, which a game may use around its canvas."""
PANEL = colour("#171b2e", 234)
"""The background of a box that stands over a picture."""

_DEFAULT = {
    "red": "#ff005f",
    "orange": "#d75f00",
    "yellow": "#af8700",
    "green": "#00875f",
    "cyan": "#0087af",
    "blue": "#5f87ff",
    "magenta": "#d75fd7",
    "dim": "#808080",
    "faint": "#626262",
    # Surfaces, and the inks that read on them.
    "tile": "#878787",
    "paper": "#e4e4e4",
    "ink": "#121212",
    "red-ink": "#d70000",
    "flame": "#ffaf00",
    "safe": "#5fd787",
    "low": "#afd7af",
    "medium": "#ffd787",
    "high": "#ff875f",
    "danger": "#ff5f5f",
    "focus": "#5fd7ff",
}
COLOURS: Mapping[str, Mapping[str, str]] = {
    "default": _DEFAULT,
    "dark": _DEFAULT
    | {
        "red": "#ff5f5f",
        "orange": "#ff8700",
        "yellow": "#ffd75f",
        "green": "#5fd787",
        "cyan": "#5fd7ff",
        "blue": "#87afff",
        "magenta": "#ff87ff",
        "dim": "#949494",
        "faint": "#585858",
    },
    "light": _DEFAULT
    | {
        "red": "#d70000",
        "orange": "#af5f00",
        "yellow": "#875f00",
        "green": "#008700",
        "cyan": "#005f87",
        "blue": "#005fff",
        "magenta": "#af00af",
        "dim": "#6c6c6c",
        "faint": "#b2b2b2",
    },
    # Good and bad lie on the blue-orange axis, which red-green blindness leaves intact.
    "colour-blind": _DEFAULT
    | {
        "red": "#d75f00",
        "orange": "#d75f87",
        "green": "#0087ff",
        "cyan": "#008787",
        "blue": "#8787d7",
        "red-ink": "#af5f00",
        "safe": "#5fafff",
        "low": "#afd7ff",
        "medium": "#ffffaf",
        "high": "#ffd75f",
        "danger": "#ff8700",
        "focus": "#ffffff",
    },
    "monochrome": {},
}
