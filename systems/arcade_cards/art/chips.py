"""Piles of chips. Their colours only decorate: every amount is also written out."""

from typing import NamedTuple

from arcade_cards.art.palette import GRAIN, PAPER, TRAY
from arcade_cards.art.sprites import CHIP_FACES
from arcade_cards.art.table import rounded
from arcade_ecs import Canvas, colour


class _Chip(NamedTuple):
    face: str
    edge: str


_CHIPS = {
    1000_00: _Chip(colour("#f0a020", 214, "orange"), colour("#a86410", 130)),
    500_00: _Chip(colour("#9a55d0", 134, "magenta"), colour("#5e2c8c", 54)),
    100_00: _Chip(colour("#454858", 239, "dim"), colour("#20222c", 235)),
    25_00: _Chip(colour("#45c878", 77, "green"), colour("#22884a", 28)),
    5_00: _Chip(colour("#e8404a", 196, "red"), colour("#9c1e2c", 124)),
    1_00: _Chip(colour("#4a90f0", 33, "blue"), colour("#2656a8", 25)),
    50: _Chip(colour("#f096b8", 211, "magenta"), colour("#b05878", 132)),
}
"""The colours of each chip, by its worth in cents."""


def chips_for(cents: int, most: int) -> list[int]:
    """The fewest chips that make up an amount, largest first, and no more than `most`."""
    chips: list[int] = []
    for worth in _CHIPS:
        count, cents = divmod(cents, worth)
        chips += [worth] * min(count, most)
    return chips[:most]


def chip_width(card_height: int) -> int:
    """The width of the chips that go with cards of that height."""
    if card_height < 6:
        return 5
    if card_height < 9:
        return 7
    return 9 if card_height < 16 else 13


def chips_as_text(cents: int, most: int) -> list[tuple[str, str]]:
    return [("●", _CHIPS[worth].face) for worth in chips_for(cents, most)]


def draw_pile(canvas: Canvas, cents: int) -> None:
    """Draw a pile seen from above, with as many chips as the canvas has room for."""
    if not canvas.scenery:
        for number, worth in enumerate(chips_for(cents, canvas.height)):
            chip = f"({'═' * (canvas.width - 2)})"
            canvas.put(0, canvas.height - 1 - number, chip, _CHIPS[worth].face)
        return
    pixels = canvas.pixels()
    room = min(pixels.width, pixels.height - 1)
    diameter = max((size for size in CHIP_FACES if size <= room), default=min(CHIP_FACES))
    sprite = CHIP_FACES[diameter]
    left = (pixels.width - diameter) // 2
    most_chips = max((pixels.height - diameter + 1) // 2, 1)
    for number, worth in enumerate(chips_for(cents, most_chips)):
        face, edge = _CHIPS[worth]
        top = pixels.height - diameter - 1 - 2 * number
        pixels.sprite(left, top + 1, sprite, dict.fromkeys("cdw", edge))
        pixels.sprite(left, top, sprite, {"c": face, "d": edge, "w": PAPER})


def draw_chip_tray(canvas: Canvas) -> None:
    """Draw the house's chips, lying on edge in rows of one value each."""
    pixels = canvas.pixels()
    rounded(pixels, 0, 0, pixels.width, pixels.height, 1, GRAIN)
    pixels.rectangle(1, 1, pixels.width - 2, pixels.height - 2, TRAY)
    if not canvas.scenery:
        return
    chips = [_CHIPS[worth] for worth in sorted(_CHIPS) if worth >= 1_00]
    for row, x in enumerate(range(2, pixels.width - 2, 3)):
        chip = chips[row % len(chips)]
        top = 1 + row * 2 % 3  # So that the rows differ in length.
        for y in range(top, pixels.height - 1):
            pixels.rectangle(x, y, 2, 1, chip.edge if y % 2 else chip.face)
