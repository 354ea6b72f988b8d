"""Piles of chips. Their colours only decorate: every amount is also written out."""

from arcade_cards.art.palette import GRAIN, PAPER, TRAY
from arcade_cards.art.shapes import rounded
from arcade_cards.art.sprites import CHIP_FACES
from arcade_ecs import Canvas, colour

_CHIPS = {
    1000_00: (colour("#f0a020", 214, "orange"), colour("#a86410", 130)),
    500_00: (colour("#9a55d0", 134, "magenta"), colour("#5e2c8c", 54)),
    100_00: (colour("#454858", 239, "dim"), colour("#20222c", 235)),
    25_00: (colour("#45c878", 77, "green"), colour("#22884a", 28)),
    5_00: (colour("#e8404a", 196, "red"), colour("#9c1e2c", 124)),
    1_00: (colour("#4a90f0", 33, "blue"), colour("#2656a8", 25)),
    50: (colour("#f096b8", 211, "magenta"), colour("#b05878", 132)),
}
"""The face and the side of each, by its worth in cents."""


def chips_for(cents: int, most: int) -> list[int]:
    """The fewest chips that make up an amount, largest first, cut off at so many."""
    chips: list[int] = []
    for worth in _CHIPS:
        count, cents = divmod(cents, worth)
        chips += [worth] * min(count, most)
    return chips[:most]


def chip_width(card_height: int) -> int:
    return 5 if card_height < 6 else 7 if card_height < 9 else 9 if card_height < 16 else 13


def chips_as_text(cents: int, most: int) -> list[tuple[str, str]]:
    return [("●", _CHIPS[worth][0]) for worth in chips_for(cents, most)]


def draw_pile(canvas: Canvas, cents: int) -> None:
    """Seen from above, with as many chips as the canvas has room for."""
    if not canvas.scenery:
        for number, worth in enumerate(chips_for(cents, canvas.height)):
            chip = f"({'═' * (canvas.width - 2)})"
            canvas.put(0, canvas.height - 1 - number, chip, _CHIPS[worth][0])
        return
    pixels = canvas.pixels()
    side = max(side for side in CHIP_FACES if side <= max(min(pixels.width, pixels.height - 1), 5))
    rows, left = CHIP_FACES[side], (pixels.width - side) // 2
    for number, worth in enumerate(chips_for(cents, max((pixels.height - side + 1) // 2, 1))):
        face, edge = _CHIPS[worth]
        top = pixels.height - side - 1 - 2 * number
        pixels.sprite(left, top + 1, rows, dict.fromkeys("cdw", edge))
        pixels.sprite(left, top, rows, {"c": face, "d": edge, "w": PAPER})


def draw_tray(canvas: Canvas) -> None:
    """The house's chips, lying in rows."""
    pixels = canvas.pixels()
    rounded(pixels, 0, 0, pixels.width, pixels.height, 1, GRAIN)
    pixels.rectangle(1, 1, pixels.width - 2, pixels.height - 2, TRAY)
    if not canvas.scenery:
        return
    shades = list(_CHIPS.values())[-2::-1]
    for row, x in enumerate(range(2, pixels.width - 2, 3)):
        for y in range(1 + row * 2 % 3, pixels.height - 1):
            pixels.rectangle(x, y, 2, 1, shades[row % len(shades)][y % 2])
