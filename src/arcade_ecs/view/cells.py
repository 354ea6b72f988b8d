"""What one cell of a layer holds, and how it combines with the cell below it."""

from collections.abc import Callable, Hashable
from math import floor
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
"""Cells by their place, which is `line * columns + column`."""

BLANK: Cell = (" ", "")
PIXELS = "▄"
BRAILLE = tuple(chr(0x2800 + bits) for bits in range(256))
"""The braille characters, by the bits of their dots."""
_BRAILLE_SET = frozenset(BRAILLE)
_MOST_REMEMBERED = 20_000


class Memo(dict[K, V]):
    """A function's results as a dict, which is the quickest cache. A full memo starts afresh."""

    def __init__(self, function: Callable[[K], V], most: int = _MOST_REMEMBERED) -> None:
        self._function = function
        self._most = most

    def __missing__(self, key: K) -> V:
        if len(self) >= self._most:
            self.clear()
        value = self._function(key)
        self[key] = value
        return value


def _named_background(style: str) -> str:
    for word in reversed(style.split()):
        if word.startswith("on-"):
            return word.removeprefix("on-")
    return ""


BACKGROUND = Memo(_named_background)
"""The colour that a style names as its background, if any."""


def _background_for_text(below: Cell) -> str:
    """The one colour that shows behind text which is put over a cell."""
    if len(below) == 2:
        return BACKGROUND[below[1]]
    _, upper, lower = below
    if upper.startswith("#") and lower.startswith("#"):
        return mix(upper, lower, 0.5)
    return lower or upper


def _combine(below_and_above: tuple[Cell, Cell]) -> Cell:
    below, above = below_and_above
    if len(above) == 3:
        return _pixels_over(below, above)
    character, style = above
    if BACKGROUND[style]:
        return above
    if character in _BRAILLE_SET and below[0] in _BRAILLE_SET:
        character = chr(ord(character) | ord(below[0]))
    if background := _background_for_text(below):
        style = f"{style} on-{background}"
    return character, style


def _pixels_over(below: Cell, above: Cell) -> Cell:
    """A pixel that is not set shows the pixel below it, or the background of the text there."""
    _, upper, lower = above
    if len(below) == 3:
        _, upper_below, lower_below = below
        return PIXELS, upper or upper_below, lower or lower_below
    background = BACKGROUND[below[1]]
    return PIXELS, upper or background, lower or background


OVER = Memo(_combine)
"""`OVER[below, above]` is what shows. Text and dots that name no background take the one behind."""


def shown_as(colour: str, look: Look) -> str:
    """The colour of a pixel or a dot under a look.

    With scenery it is always an own colour. Without, it is a theme's word, or empty for none.
    """
    check_style(colour)
    if not colour:
        return colour
    if colour[0] == "#":
        return colour if look.scenery else parse(colour).plain
    return as_own_colour(colour, look.theme) if look.scenery else colour


def as_text(cell: Cell, look: Look) -> Cell:
    """Pixels as a block character. Without scenery, nothing may rest on a background colour."""
    if len(cell) == 2:
        return cell
    upper = shown_as(cell[1], look)
    lower = shown_as(cell[2], look)
    upper_half, lower_half, full_block = '",#' if look.glyphs == "ascii" else "▀▄█"
    if not upper:
        return lower_half, lower
    if not lower:
        return upper_half, upper
    if upper == lower:
        return (" ", f"on-{upper}") if look.scenery else (full_block, upper)
    if look.glyphs == "ascii" or look.theme == "monochrome":
        return full_block, upper
    return lower_half, f"{lower} on-{upper}"


def nearest(number: float) -> int:
    """The whole number for a place or a size. Halves go up, also below zero.

    So a thing that moves evenly takes even steps, unlike with `round` and `int`.
    """
    return (floor(2 * number) + 1) // 2
