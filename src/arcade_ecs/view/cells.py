"""What one cell of a layer holds, and how it combines with the cell below it."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from arcade_ecs.view.colours import mix, parse
from arcade_ecs.view.look_and_sound import Look
from arcade_ecs.view.styles import as_own_colour, check_style

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

Cell = tuple[str, ...]
"""Text is (character, style), with an empty character for the right half of a wide one.

Pixels are (`PIXELS`, upper colour, lower colour), with an empty colour for one that is not set.
"""
Layer = dict[int, Cell]
"""Cells by `line * columns + column`."""

BLANK: Cell = (" ", "")
PIXELS = "▄"
BRAILLE = tuple(chr(0x2800 + bits) for bits in range(256))
_DOTTED = frozenset(BRAILLE)
_MOST_REMEMBERED = 20_000


class Memo(dict[K, V]):
    """A function as a dict, which is the quickest cache there is. It starts afresh when full."""

    def __init__(self, function: Callable[[K], V]) -> None:
        self._function = function

    def __missing__(self, key: K) -> V:
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        value = self[key] = self._function(key)
        return value


def _named_background(style: str) -> str:
    return next((word[3:] for word in style.split()[::-1] if word.startswith("on-")), "")


BACKGROUND = Memo(_named_background)
"""The colour that a style names as its background, if any."""


def _background(cell: Cell) -> str:
    if len(cell) == 2:
        return BACKGROUND[cell[1]]
    _, upper, lower = cell
    return mix(upper, lower, 0.5) if upper[:1] == lower[:1] == "#" else lower or upper


def _combine(pair: tuple[Cell, Cell]) -> Cell:
    below, above = pair
    if len(above) == 3:
        upper, lower = below[1:] if len(below) == 3 else (BACKGROUND[below[1]],) * 2
        return PIXELS, above[1] or upper, above[2] or lower
    character, style = above
    if BACKGROUND[style]:
        return above
    if character in _DOTTED and below[0] in _DOTTED:
        character = chr(ord(character) | ord(below[0]))
    behind = _background(below)
    return character, f"{style} on-{behind}" if behind else style


OVER = Memo(_combine)
"""`OVER[below, above]` is what shows. Text and dots that name no background take the one behind."""


def shown_as(colour: str, look: Look) -> str:
    """Without scenery an own colour is its plain word, which may be none."""
    check_style(colour)
    if colour and colour[0] == "#":
        return colour if look.scenery else parse(colour).plain
    return as_own_colour(colour, look.theme) if colour and look.scenery else colour


def as_text(cell: Cell, look: Look) -> Cell:
    """Pixels as a block character. Without scenery, nothing may rest on a background colour."""
    if len(cell) == 2:
        return cell
    upper, lower = shown_as(cell[1], look), shown_as(cell[2], look)
    top, bottom, both = '",#' if look.glyphs == "ascii" else "▀▄█"
    if not (upper and lower):
        return (top, upper) if upper else (bottom, lower)
    if upper == lower:
        return (" ", f"on-{upper}") if look.scenery else (both, upper)
    if look.glyphs == "ascii" or look.theme == "monochrome":
        return both, upper
    return bottom, f"{lower} on-{upper}"


def check_whole(*numbers: float) -> None:
    """Drawing calls ask only where a sum of them is no int, which costs next to nothing."""
    for number in numbers:
        if not hasattr(number, "__index__"):
            raise TypeError(f"a place or a size is a whole number, unlike {number!r}; use round()")
