"""Turns the words of a style into the colours and effects that a terminal is sent."""

from functools import lru_cache
from typing import NamedTuple

from arcade_ecs.engine.errors import BadInput, nearest, quoted, unknown
from arcade_ecs.view.colours import Colour, colour, nearest_in_palette, parse, rgb_of
from arcade_ecs.view.look_and_sound import Look
from arcade_ecs.view.themes import COLOURS

Shade = tuple[int, int, int] | int | None
"""Red, green and blue; a number among the 16 or the 256 colours; or the terminal's own."""

_DEFAULT = COLOURS["default"]
_BLIND_ON_DARK = {
    "red": "#ff8700",
    "orange": "#ffaf87",
    "yellow": "#ffd75f",
    "green": "#5fafff",
    "cyan": "#87ffff",
    "blue": "#afafff",
    "magenta": "#ff87ff",
    "dim": "#949494",
}
_BLIND_OWN = {word: _BLIND_ON_DARK[word] for word in ("red", "green", "blue")}
_BLIND_OWN |= {word: COLOURS["colour-blind"][word] for word in ("safe", "danger", "ink")}
_EFFECTS = ("bold", "underline", "reverse")
_WITHOUT_COLOUR = {"dim": "dim", "faint": "dim", "on-focus": "reverse", "on-flame": "reverse"}
_IN_16_COLOURS = {"red": 9, "orange": 3, "yellow": 3, "green": 2, "cyan": 6, "blue": 12}
_IN_16_COLOURS |= {"magenta": 13, "dim": 8, "faint": 8, "tile": 8, "paper": 7, "ink": 0}
_IN_16_COLOURS |= {"red-ink": 1, "flame": 3, "safe": 2, "low": 6, "medium": 7, "high": 3}
_IN_16_COLOURS |= {"danger": 1, "focus": 6}
_BLIND_IN_16_COLOURS = _IN_16_COLOURS | {"green": 12, "blue": 5, "safe": 4}
_MISSING_GREYS = {232: 233, 254: 253, 255: 253}
"""prompt_toolkit cannot name these three, and both ways of painting must agree."""


class Pen(NamedTuple):
    text: Shade
    background: Shade
    effects: tuple[str, ...]


@lru_cache(8192)
def check_style(style: str) -> None:
    """Drawing calls ask at once, so that the error comes from the line that has the mistake."""
    if not isinstance(style, str):
        raise TypeError(f'a style is one string, such as "red bold", and not {style!r}')
    for word in style.split():
        name = word.removeprefix("on-")
        name = parse(name).plain if name.startswith("#") else name
        if name and name not in _DEFAULT and word not in _EFFECTS and not word.startswith("@"):
            guess = nearest(name, [*_DEFAULT, *_EFFECTS], 0.75)
            words = f"the colours are {', '.join(list(_DEFAULT)[:9])}, or one from colour()"
            advice = f"did you mean '{guess}'?" if guess else f"plain text needs none, and {words}"
            raise BadInput(f"unknown style word {quoted(name)}; {advice}")


@lru_cache(8192)
def pen_of(style: str, look: Look) -> Pen:
    """On a game's own background, a theme's words and plain text suit that background."""
    check_style(style)
    text = background = ""
    effects = set()
    for word in style.split():
        name = word.removeprefix("on-")
        if word.startswith("@"):  # The key that a click here stands for.
            continue
        if name.startswith("#") and not look.scenery:
            name = parse(name).plain
        elif name.startswith("#") and look.theme == "colour-blind":
            name = _without_red_or_green(name)
        if word in _EFFECTS:
            effects.add(word)
        elif word.startswith("on-"):
            background = name
        else:
            text = name
    theme = look.theme
    if theme == "monochrome":
        effects |= {_WITHOUT_COLOUR.get(word, "") for word in (text, f"on-{background}")} - {""}
        return Pen(None, None, tuple(sorted(effects)))
    if background.startswith("#"):
        red, green, blue = parse(background).rgb
        dark = 2 * red + 7 * green + blue < 1500
        text = text or ("paper" if dark else "ink")
        if theme != "colour-blind":
            theme = "dark" if dark else "light"
        elif dark and text in _BLIND_ON_DARK:
            text = colour(_BLIND_ON_DARK[text])
    return Pen(_shade(text, theme, look), _shade(background, theme, look), tuple(sorted(effects)))


@lru_cache(256)
def as_own_colour(word: str, theme: str) -> str:
    """A theme's word that keeps one shade, whatever is behind it."""
    check_style(word)
    if word not in COLOURS[theme]:
        raise unknown("colour", word, COLOURS[theme])
    return colour(COLOURS[theme][word], plain=word)


def _without_red_or_green(own: str) -> str:
    """An own colour's plain word says what it means. Blue moves to make room for green."""
    rgb, _, word = parse(own)
    pale = min(rgb) >= 192 and word != "ink"  # It shows no hue, and is there to be read.
    return colour(_BLIND_OWN[word]) if word in _BLIND_OWN and not pale else own


@lru_cache(1024)
def _shade(name: str, theme: str, look: Look) -> Shade:
    if not name:
        return None
    if look.depth == 4:
        return (_BLIND_IN_16_COLOURS if theme == "colour-blind" else _IN_16_COLOURS)[name]
    own = parse(name) if name.startswith("#") else _themed(COLOURS[theme][name])
    return own.rgb if look.depth == 24 else _MISSING_GREYS.get(own.palette, own.palette)


@lru_cache(256)
def _themed(value: str) -> Colour:
    return Colour(rgb := rgb_of(value), nearest_in_palette(rgb), "")
