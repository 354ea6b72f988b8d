"""Turns the words of a style into the colours and effects that a terminal is sent.

A colour word sets the text's colour, and `on-` before it sets the background. A word that begins
with `@` names the key that a click on the cell stands for. The word `cursor` changes no look: it
says where the terminal's cursor rests, which is what a screen reader follows.
"""

from functools import lru_cache
from typing import NamedTuple

from arcade_ecs.engine.errors import BadInput, nearest, quoted, unknown
from arcade_ecs.view.colours import Colour, colour, nearest_in_palette, parse, rgb_of
from arcade_ecs.view.look_and_sound import Look
from arcade_ecs.view.themes import COLOURS

Shade = tuple[int, int, int] | int | None
"""Red, green and blue; a number among the 16 or the 256 colours; or the terminal's own."""

_COLOUR_WORDS = COLOURS["default"]
_EFFECTS = ("bold", "underline", "reverse")
_COLOUR_BLIND_ON_DARK = {
    "red": "#ff8700",
    "orange": "#ffaf87",
    "yellow": "#ffd75f",
    "green": "#5fafff",
    "cyan": "#87ffff",
    "blue": "#afafff",
    "magenta": "#ff87ff",
    "dim": "#949494",
}
"""The colour-blind theme's text colours on a game's own dark background."""
_COLOUR_BLIND_STAND_INS = {
    **{word: _COLOUR_BLIND_ON_DARK[word] for word in ("red", "green", "blue")},
    **{word: COLOURS["colour-blind"][word] for word in ("safe", "danger", "ink")},
}
"""What replaces a game's own colour in that theme, by the own colour's plain word."""
_MONOCHROME_EFFECTS = {"dim": "dim", "faint": "dim", "on-focus": "reverse", "on-flame": "reverse"}
_IN_16_COLOURS = {
    "red": 9,
    "orange": 3,
    "yellow": 3,
    "green": 2,
    "cyan": 6,
    "blue": 12,
    "magenta": 13,
    "dim": 8,
    "faint": 8,
    "tile": 8,
    "paper": 7,
    "ink": 0,
    "red-ink": 1,
    "flame": 3,
    "safe": 2,
    "low": 6,
    "medium": 7,
    "high": 3,
    "danger": 1,
    "focus": 6,
}
_COLOUR_BLIND_IN_16_COLOURS = _IN_16_COLOURS | {"green": 12, "blue": 5, "safe": 4}
_MISSING_GREYS = {232: 233, 254: 253, 255: 253}
"""prompt_toolkit cannot name these three, and both ways of painting must agree."""


class Appearance(NamedTuple):
    """What a style comes to on one terminal."""

    text: Shade
    background: Shade
    effects: tuple[str, ...]


@lru_cache(8192)
def check_style(style: str) -> None:
    """Drawing calls check at once, so that the error comes from the line that has the mistake."""
    if not isinstance(style, str):
        raise TypeError(f'a style is one string, such as "red bold", and not {style!r}')
    for word in style.split():
        if word in _EFFECTS or word == "cursor" or word.startswith("@"):
            continue
        name = word.removeprefix("on-")
        if name.startswith("#"):
            name = parse(name).plain
        if name and name not in _COLOUR_WORDS:
            raise BadInput(f"unknown style word {quoted(name)}; {_advice_on(name)}")


def _advice_on(unknown_word: str) -> str:
    if guess := nearest(unknown_word, [*_COLOUR_WORDS, *_EFFECTS], 0.75):
        return f"did you mean '{guess}'?"
    text_colours = ", ".join(list(_COLOUR_WORDS)[:9])
    return f"plain text needs none, and the colours are {text_colours}, or one from colour()"


@lru_cache(8192)
def appearance_of(style: str, look: Look) -> Appearance:
    """On a game's own background, a theme's words and plain text suit that background."""
    check_style(style)
    text, background, effects = _read_words(style, look)
    theme = look.theme
    if theme == "monochrome":
        for word in (text, f"on-{background}"):
            if word in _MONOCHROME_EFFECTS:
                effects.add(_MONOCHROME_EFFECTS[word])
        return Appearance(None, None, tuple(sorted(effects)))
    if background.startswith("#"):
        is_dark = _is_dark(background)
        if not text:
            text = "paper" if is_dark else "ink"
        if theme != "colour-blind":
            theme = "dark" if is_dark else "light"
        elif is_dark and text in _COLOUR_BLIND_ON_DARK:
            text = colour(_COLOUR_BLIND_ON_DARK[text])
    return Appearance(
        _shade(text, theme, look), _shade(background, theme, look), tuple(sorted(effects))
    )


def _read_words(style: str, look: Look) -> tuple[str, str, set[str]]:
    """The text's colour, the background and the effects. Of two colours, the later one counts."""
    text = ""
    background = ""
    effects = set()
    for word in style.split():
        if word == "cursor" or word.startswith("@"):
            continue
        name = word.removeprefix("on-")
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
    return text, background, effects


def _is_dark(own_colour: str) -> bool:
    red, green, blue = parse(own_colour).rgb
    return 2 * red + 7 * green + blue < 1500


@lru_cache(256)
def as_own_colour(word: str, theme: str) -> str:
    """A theme's word as an own colour, which keeps one shade whatever is behind it."""
    check_style(word)
    if word not in COLOURS[theme]:
        raise unknown("colour", word, COLOURS[theme])
    return colour(COLOURS[theme][word], plain=word)


def _without_red_or_green(own_colour: str) -> str:
    """An own colour's plain word says what it means. Blue moves to make room for green."""
    rgb, _, word = parse(own_colour)
    is_pale = min(rgb) >= 192 and word != "ink"  # A pale colour shows no hue, and reads well.
    if word in _COLOUR_BLIND_STAND_INS and not is_pale:
        return colour(_COLOUR_BLIND_STAND_INS[word])
    return own_colour


@lru_cache(1024)
def _shade(name: str, theme: str, look: Look) -> Shade:
    """A theme's word or an own colour, in as many colours as the look has."""
    if not name:
        return None
    if look.depth == 4:
        numbers = _COLOUR_BLIND_IN_16_COLOURS if theme == "colour-blind" else _IN_16_COLOURS
        return numbers[name]
    parts = parse(name) if name.startswith("#") else _parse_hex(COLOURS[theme][name])
    if look.depth == 24:
        return parts.rgb
    return _MISSING_GREYS.get(parts.palette, parts.palette)


@lru_cache(256)
def _parse_hex(value: str) -> Colour:
    rgb = rgb_of(value)
    return Colour(rgb, nearest_in_palette(rgb), plain="")
