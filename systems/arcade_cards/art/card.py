"""Draws a card in any size. The rank is always text too, in the first three columns."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from arcade_cards.art import palette
from arcade_cards.art.palette import PAPER, PAPER_EDGE
from arcade_cards.art.sprites import COURTS, SUITS
from arcade_cards.art.table import rounded
from arcade_ecs import Canvas, Pixels, lettering


class Size(NamedTuple):
    width: int
    height: int


class Face(NamedTuple):
    rank: str
    suit: str = ""
    """Empty for a card that goes by its number alone."""

    @property
    def is_red(self) -> bool:
        return self.suit in ("♥", "♦")


SIZES = (Size(21, 16), Size(17, 12), Size(13, 9), Size(9, 6), Size(7, 5), Size(5, 4), Size(5, 3))
SLIPS = (Size(3, 1), Size(2, 1))
"""Sizes that show only a card's name, for a hand that is too long for its room."""
_RANK_SHAPES = {"Q": (".##..", "#..#.", "#..#.", "#.##.", ".##.#")}
"""The lettering's own Q would pass for a 9."""
_COURT_INKS = {
    "g": palette.OCHRE,
    "s": palette.SKIN,
    "h": palette.HAIR,
    "b": palette.BEARD,
    "k": palette.INK,
    "w": PAPER,
    "l": palette.RED_INK,
}


def largest_card(width: int, height: int) -> Size:
    """The largest size that fits, or the smallest if none does."""
    for size in SIZES:
        if size.width <= width and size.height <= height:
            return size
    return SIZES[-1]


def draw_card(
    canvas: Canvas, size: Size, face: Face | None, shadow: str = "", overlaps: bool = False
) -> None:
    """Draw a card at the top left, with its shadow one cell beyond.

    With no face, the card lies face down. A card that overlaps another gets a darker left edge.
    """
    card = canvas.region(0, 0, *size)
    if size.height == 1:
        name = "".join(face or "??")[: size.width]
        card.put(0, 0, name.ljust(size.width), _plain_ink(face))
        return
    if not canvas.scenery:
        _draw_plain(card, face)
        return
    pixels = card.pixels()
    radius = 1 if size.height > 4 else 0
    rounded(canvas.pixels(), 1, 1, size.width, 2 * size.height, radius, shadow)
    rounded(pixels, 0, 0, pixels.width, pixels.height, radius, PAPER)
    if overlaps:
        pixels.rectangle(0, 0, 1, pixels.height, PAPER_EDGE)
    if size.height == 3:  # The smallest cards may lie in rows, which a bottom edge keeps apart.
        pixels.rectangle(0, pixels.height - 1, pixels.width, 1, PAPER_EDGE)
    if face:
        _draw_face(card, face)
    else:
        _draw_back(pixels)


def draw_turning(canvas: Canvas, size: Size, face_up: bool) -> None:
    """Draw a card that is being turned over. `size` is how narrow it looks at this moment."""
    if face_up and canvas.scenery:
        canvas.region(0, 0, *size).fill(PAPER)
    else:
        draw_card(canvas, size, Face("") if face_up else None)


def draw_place(canvas: Canvas, marking: str) -> None:
    """Draw the outline on the felt where a card will lie."""
    canvas.box(0, 0, canvas.width, canvas.height, marking if canvas.scenery else "faint")


def _plain_ink(face: Face | None) -> str:
    ink = "red-ink" if face and face.is_red else "ink"
    return f"{ink} on-paper bold"


def _draw_plain(card: Canvas, face: Face | None) -> None:
    """Draw a card in text alone, for a terminal without scenery."""
    width = card.width
    height = card.height
    ink = _plain_ink(face)
    card.fill("paper")
    card.box(0, 0, width, height, "faint on-paper")
    if not face:
        for y in range(1, height - 1):
            card.put(1, y, "▒" * (width - 2), "blue on-paper")
        return
    card.put(1, 1, "".join(face), ink)
    if height > 4:
        card.put(width - 1 - len("".join(face)), height - 2, "".join(face), ink)
        card.centre(height // 2, face.suit or face.rank, ink)


def _draw_back(pixels: Pixels) -> None:
    """Draw a lattice of diamonds."""
    width = pixels.width - 2
    height = pixels.height - 2
    period = 4 if width < 15 else 6
    pixels.rectangle(1, 1, width, height, palette.BACK)
    for y in range(height):
        for x in range(width):
            across = x - width // 2
            down = y - height // 2
            if (across + down) % period == 0 or (across - down) % period == 0:
                pixels.rectangle(1 + x, 1 + y, 1, 1, palette.BACK_PATTERN)


def _draw_face(card: Canvas, face: Face) -> None:
    """Draw the richest picture that the card has room for, and its name in the corners."""
    ink = palette.RED_INK if face.is_red else palette.INK
    name = "".join(face)
    picture = card.region(1, 1, card.width - 2, card.height - 2)
    if picture.height < 3 or (picture.width < 7 and not face.suit):
        picture.centre(picture.height // 2, face.suit or face.rank, f"{ink} bold")
    elif not face.suit:
        _draw_number(picture.pixels(), int(face.rank))
    elif picture.height > 4:
        _draw_large_face(picture.pixels(), face, ink)
    elif face.rank in COURTS and picture.height > 3:
        _draw_court(picture.pixels(), face, 0)
    elif picture.height > 3:
        _draw_centred(picture.pixels(), lettering(face.rank), {"#": ink})
    else:
        _draw_centred(picture.pixels(), SUITS[picture.width][face.suit], {"#": ink})
    card.put(1, 0, name, f"{ink} bold")
    if card.height > 4:
        card.put(card.width - 1 - len(name), card.height - 1, name, f"{ink} bold")


def _draw_centred(
    pixels: Pixels, rows: Sequence[str], inks: Mapping[str, str], scale: int = 1
) -> None:
    x = pixels.width - scale * len(rows[0])
    y = pixels.height - scale * len(rows)
    pixels.sprite(x // 2, (y + 1) // 2, rows, inks, scale)


def _draw_large_face(pixels: Pixels, face: Face, ink: str) -> None:
    """Draw the rank in large letters, over the suit or a court figure."""
    letters = _RANK_SHAPES.get(face.rank) or lettering(face.rank)
    scale = 2 if pixels.height >= 20 else 1
    pixels.sprite(0, 1, letters, {"#": ink}, scale)
    top = 5 * scale + 2
    room = pixels.height - top
    if face.rank in COURTS:
        _draw_court(pixels, face, top)
    else:
        side = max(side for side in SUITS if side <= room)
        spare = (room - side) // 2
        pixels.sprite(pixels.width - side - spare, top + spare, SUITS[side][face.suit], {"#": ink})


def _draw_court(pixels: Pixels, face: Face, top: int) -> None:
    """Draw as much of a jack, queen or king as fits below the row `top`."""
    robe = palette.RED_INK if face.is_red else palette.BLUE_INK
    trim = palette.BLUE_INK if face.is_red else palette.RED_INK
    inks = _COURT_INKS | {"r": robe, "t": trim}
    figure = COURTS[face.rank]
    y = max(pixels.height - len(figure), top)
    pixels.sprite((pixels.width - len(figure[0])) // 2, y, figure, inks)


def _draw_number(pixels: Pixels, number: int) -> None:
    figure = lettering(str(number))
    disc = palette.DISCS[min((number - 1) // 3, 3)]
    if pixels.width < 11:
        _draw_centred(pixels, figure, {"#": disc})
        return
    rounded(pixels, 0, 1, pixels.width, pixels.height - 2, pixels.width // 3, disc)
    _draw_centred(pixels, figure, {"#": PAPER}, 2 if pixels.width >= 18 else 1)
