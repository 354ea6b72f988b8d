"""A game's own colours. Each is one word of a style, such as `#ff8700/208/orange`."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from arcade_ecs.engine.errors import BadInput, quoted

_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
"""The 256 colours are 16 named ones, a cube with these levels on each side, and 24 greys."""
_FIRST_IN_CUBE = 16
_FIRST_GREY = 232


class Colour(NamedTuple):
    """The parts of an own colour's word."""

    rgb: tuple[int, int, int]
    palette: int
    """The colour's number among the 256 colours."""
    plain: str
    """The theme's word that stands in where there is no scenery. With none, it is left out."""


def colour(rgb: str, palette: int | None = None, plain: str = "") -> str:
    """A game's own colour, as a word for styles.

    `palette` is its number among the 256 colours, from 16, and by default the nearest. Choose
    the number by hand for anything dark, since the nearest is then mostly a grey.
    """
    if not re.fullmatch("#[0-9a-fA-F]{6}", rgb) or not 16 <= (palette or 16) <= 255:
        raise BadInput(
            f"{quoted(rgb)} is not a colour such as #ff8700 with a number from 16 to 255"
        )
    return f"{rgb.lower()}/{palette or nearest_in_palette(rgb_of(rgb))}/{plain}"


@lru_cache(4096)
def parse(word: str) -> Colour:
    match = re.fullmatch(r"(#[0-9a-f]{6})/([0-9]{2,3})/([a-z-]*)", word)
    if not match:
        raise BadInput(f"{quoted(word)} is not a colour; make one with arcade_ecs.colour")
    return Colour(rgb_of(match[1]), int(match[2]), match[3])


@lru_cache(4096)
def mix(first: str, second: str, share: float) -> str:
    """That share of the way from one own colour to another. In 256 colours it is the nearer one."""
    start = parse(first)
    end = parse(second)
    rgb = [round(low + (high - low) * share) for low, high in zip(start.rgb, end.rgb, strict=True)]
    nearer = start if share < 0.5 else end
    return f"#{bytes(rgb).hex()}/{nearer.palette}/{nearer.plain}"


def gradient(stops: Sequence[str], steps: int) -> list[str]:
    """So many colours, which run evenly through two or more stops."""
    colours = []
    for step in range(steps):
        position = step * (len(stops) - 1) / max(steps - 1, 1)
        stop_before = min(int(position), len(stops) - 2)
        colours.append(mix(stops[stop_before], stops[stop_before + 1], position - stop_before))
    return colours


def rgb_of(text: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(text[1:])
    return red, green, blue


def palette_rgb(number: int) -> tuple[int, int, int]:
    """The red, green and blue of one of the 256 colours, from number 16."""
    if number >= _FIRST_GREY:
        level = 8 + 10 * (number - _FIRST_GREY)
        return level, level, level
    index = number - _FIRST_IN_CUBE
    return _CUBE_LEVELS[index // 36], _CUBE_LEVELS[index // 6 % 6], _CUBE_LEVELS[index % 6]


def nearest_in_palette(rgb: tuple[int, int, int]) -> int:
    """The number of the nearest colour of the cube, or of the nearest grey if that is nearer."""

    def squared_distance(number: int) -> int:
        pairs = zip(rgb, palette_rgb(number), strict=True)
        return sum((wanted - actual) ** 2 for wanted, actual in pairs)

    red, green, blue = map(_nearest_cube_level, rgb)
    in_cube = _FIRST_IN_CUBE + 36 * red + 6 * green + blue
    grey = _FIRST_GREY + min(max(round((sum(rgb) / 3 - 8) / 10), 0), 23)
    return min(in_cube, grey, key=squared_distance)


def _nearest_cube_level(value: int) -> int:
    distances = [abs(level - value) for level in _CUBE_LEVELS]
    return distances.index(min(distances))
