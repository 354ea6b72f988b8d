"""Where the cards of a hand lie."""

from math import ceil

from arcade_cards.art.card import SIZES, SLIPS, Size
from arcade_ecs import Area


def fan(room: Area, count: int) -> list[Area]:
    """A place for each card, in the largest size at which every rank shows.

    The cards lie side by side if they can, else overlapping, else in rows.
    """
    for size in (*SIZES, *SLIPS):
        across = max((room.width - size.width) // _least_step(size) + 1, 1)
        rows = max(ceil(count / across), 1)
        if size.width <= room.width and rows * size.height <= room.height:
            break
    across = ceil(count / rows)
    widest_step = size.width + (2 if size.height > 4 else 1)
    step = min((room.width - size.width) // max(across - 1, 1), widest_step)
    if size.height > 1 and step == size.width:  # Cards that only touch would read as one.
        step -= 1
    left = room.x + (room.width - size.width - step * (across - 1)) // 2
    top = room.bottom - rows * size.height
    return [
        Area(left + number % across * step, top + number // across * size.height, *size)
        for number in range(count)
    ]


def _least_step(size: Size) -> int:
    """The columns from one card to the next that leave the rank of the lower card in view."""
    if size in SLIPS:
        return size.width + 1
    return 3 if size.width < 17 else 4
