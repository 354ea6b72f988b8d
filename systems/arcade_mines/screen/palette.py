"""The colours. Where one carries a meaning, a shape or a figure carries it too."""

from typing import NamedTuple

from arcade_ecs import colour


class Surface(NamedTuple):
    """The colours of a tile: its face, and the lit and the shaded edges of its bevel."""

    face: str
    light: str
    shade: str
    other: str
    """The face of every other small tile, since those have no room for an edge."""
    plain: str = ""
    """The background of the tile's glyph where there is no scenery."""


def _surface(*shades: tuple[str, int], plain: str = "") -> Surface:
    """Each shade is a true colour, and the number that stands for it among 256 colours."""
    face, light, shade, other = (colour(rgb, number, plain) for rgb, number in shades)
    return Surface(face, light, shade, other, plain)


def _flat(rgb: str, number: int, other: str, other_number: int, plain: str = "") -> Surface:
    face = colour(rgb, number)
    return Surface(face, face, face, colour(other, other_number), plain)


CASE = colour("#2a3048", 237)
CASE_LIGHT = colour("#454e72", 240)
CASE_SHADE = colour("#1b1f31", 235)
GROUT = colour("#0e101b", 232)
LABEL = colour("#9aa5cc", 248, "dim")
INK = colour("#10121c", 16)
WHITE = colour("#ffffff", 231)
ON_DANGER = colour("#ffffff", 231, "ink")
GOLD = colour("#ffd95a", 221, "yellow")
GOLD_SHADE = colour("#d9a32e", 178, "yellow")
RED = colour("#ff5252", 203, "red")
UNLIT = colour("#1c1a28", 234)
CLOTH = colour("#ff4545", 196, "red")
POLE = colour("#c9cfe6", 252, "dim")
STEEL = colour("#949dbb", 247, "dim")
FADED = colour("#737c9c", 243, "dim")
MINT = colour("#58b894", 72, "green")
AMBER = colour("#ffa94d", 215, "orange")

NUMBERS = (
    colour("#3a405a", 239, "faint"),
    colour("#6cb2ff", 75, "blue"),
    colour("#6fe08c", 114, "green"),
    colour("#ff7272", 203, "red"),
    colour("#d79bff", 177, "magenta"),
    colour("#ffab4f", 215, "orange"),
    colour("#55e3e0", 80, "cyan"),
    colour("#f2f4ff", 255, "dim"),
    colour("#ffe36e", 227, "yellow"),
)

FLOOR = _flat("#191c2b", 234, "#1e2234", 235)
MARKED = _flat("#ffaf00", 214, "#ffaf00", 214, "flame")
HIDDEN = _surface(("#5868a0", 61), ("#8293cc", 104), ("#3c4775", 60), ("#505f94", 60))
FLAGGED = _surface(("#39426b", 238), ("#56639a", 241), ("#2a3152", 236), ("#39426b", 238))
SMALL_FLAGGED = _surface(("#b02f42", 124), ("#b02f42", 124), ("#7d1f2f", 88), ("#b02f42", 124))
KNOWN = _surface(("#5c2f6e", 54), ("#82499a", 97), ("#41214e", 53), ("#5c2f6e", 54))
DULL = _surface(("#343b58", 238), ("#444d70", 240), ("#292f47", 236), ("#2f3550", 237))
FATAL = _surface(
    ("#ff3131", 196), ("#ff8a6b", 209), ("#c41a1a", 160), ("#ff3131", 196), plain="danger"
)
SCORCHED = _surface(("#8c2f2a", 88), ("#c4552f", 130), ("#5e2226", 52), ("#8c2f2a", 88))
CLEARED = _surface(("#1f8f68", 29), ("#4cc79a", 72), ("#15634b", 23), ("#1f8f68", 29))
GLEAM = _surface(("#e8b93c", 178), ("#ffe58f", 222), ("#b5851f", 136), ("#e8b93c", 178))


class Shade(NamedTuple):
    """How the odds show a cell whose risk is at most `up_to`."""

    up_to: float
    words: str
    glyph: str
    """What a small tile shows. No glyph is a digit, which could pass for a number."""
    ink: str
    surface: Surface


SHADES = (
    Shade(
        0.0,
        "safe",
        "✓",
        colour("#06231b", 16, "ink"),
        _surface(("#5fe0b0", 79), ("#b0ffe0", 158), ("#35a67e", 36), ("#5fe0b0", 79), plain="safe"),
    ),
    Shade(
        0.1,
        "to 10%",
        "▁",
        colour("#c9f7ff", 195, "green"),
        _surface(("#23798c", 30), ("#3fa2b8", 37), ("#195866", 23), ("#207183", 30)),
    ),
    Shade(
        0.25,
        "to 25%",
        "▄",
        colour("#a9b3e0", 146, "yellow"),
        _surface(("#4a5585", 60), ("#6875ad", 103), ("#353d63", 238), ("#444f7c", 60)),
    ),
    Shade(
        0.5,
        "to 50%",
        "▆",
        colour("#fff0c9", 230, "orange"),
        _surface(("#9a7026", 136), ("#c79842", 179), ("#6e4f1a", 94), ("#916923", 136)),
    ),
    Shade(
        1 - 1e-12,
        "more",
        "█",
        colour("#ffe6d5", 224, "red"),
        _surface(("#c2561f", 166), ("#eb7f45", 209), ("#8c3b14", 130), ("#b9511d", 166)),
    ),
    Shade(
        1.0,
        "mine",
        "!",
        ON_DANGER,
        _surface(
            ("#a31f3c", 124), ("#d6476a", 161), ("#701429", 88), ("#a31f3c", 124), plain="danger"
        ),
    ),
)
