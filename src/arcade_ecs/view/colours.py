"""A game's own colours. Each is one word of a style, such as `#ff8700/208/orange`."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from arcade_ecs.engine.errors import BadInput, quoted

_CUBE = (0, 95, 135, 175, 215, 255)


class Colour(NamedTuple):
    rgb: tuple[int, int, int]
    palette: int
    """Its number among the 256 colours."""
    plain: str
    """The theme's word that stands in where there is no scenery. With none, it is left out."""


def colour(rgb: str, palette: int | None = None, plain: str = "") -> str:
    """`palette` is its number among the 256 colours, from 16. By default it is the nearest.

    Choose it by hand for anything dark, since the nearest is then mostly a grey.
    """
    if not re.fullmatch("#[0-9a-fA-F]{6}", rgb) or not 16 <= (palette or 16) <= 255:
        raise BadInput(
            f"{quoted(rgb)} is not a colour such as #ff8700 with a number from 16 to 255"
        )
    return f"{rgb.lower()}/{palette or nearest_in_palette(rgb_of(rgb))}/{plain}"


@lru_cache(4096)
def parse(word: str) -> Colour:
    if not (match := re.fullmatch(r"(#[0-9a-f]{6})/([0-9]{2,3})/([a-z-]*)", word)):
        raise BadInput(f"{quoted(word)} is not a colour; make one with arcade_ecs.colour")
    return Colour(rgb_of(match[1]), int(match[2]), match[3])


@lru_cache(4096)
def mix(first: str, second: str, share: float) -> str:
    """That share of the way from one own colour to another. In 256 colours it is the nearer one."""
    a, b = parse(first), parse(second)
    rgb = (round(low + (high - low) * share) for low, high in zip(a.rgb, b.rgb, strict=True))
    nearer = a if share < 0.5 else b
    return f"#{bytes(rgb).hex()}/{nearer.palette}/{nearer.plain}"


def gradient(stops: Sequence[str], steps: int) -> list[str]:
    """So many colours, which run evenly through two or more stops."""
    places = (step * (len(stops) - 1) / max(steps - 1, 1) for step in range(steps))
    pairs = ((min(int(place), len(stops) - 2), place) for place in places)
    return [mix(stops[low], stops[low + 1], place - low) for low, place in pairs]


def rgb_of(text: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(text[1:])
    return red, green, blue


def palette_rgb(number: int) -> tuple[int, int, int]:
    if number >= 232:
        return (8 + 10 * (number - 232),) * 3
    number -= 16
    return _CUBE[number // 36], _CUBE[number // 6 % 6], _CUBE[number % 6]


def nearest_in_palette(rgb: tuple[int, int, int]) -> int:
    red, green, blue = (min(range(6), key=lambda n: abs(_CUBE[n] - part)) for part in rgb)
    grey = 232 + min(max(round((sum(rgb) / 3 - 8) / 10), 0), 23)
    return min(
        (16 + 36 * red + 6 * green + blue, grey),
        key=lambda number: sum((a - b) ** 2 for a, b in zip(rgb, palette_rgb(number), strict=True)),
    )
