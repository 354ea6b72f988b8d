"""Draws a page's cards and print on the felt."""

from collections.abc import Sequence

from arcade_cards.art.card import SIZES, Face, Size
from arcade_cards.art.hands import Motion
from arcade_cards.art.palette import CHALK, GOLD, GREEN
from arcade_cards.art.table import badge, draw_felt, rail_lines
from arcade_cards.blackjack.course.pages import Group, Page, Row
from arcade_cards.blackjack.screen.furniture import draw_discards, tray_lines
from arcade_cards.blackjack.solver.hi_lo import DECK
from arcade_ecs import Area, Canvas

_CARD_GAP = 1
_GROUP_GAP = 4
_COLUMN_GAP = 3
_TRAY_COLUMNS = 14
_DECKS = 6


def draw_example(canvas: Canvas, page: Page, motion: Motion) -> None:
    """A card that the last page had too stays, or slides to its new place."""
    canvas.cached(draw_felt, GREEN)
    motion.begin_frame(canvas)
    rail = rail_lines(canvas.height)
    room = Area(2 * rail, rail, canvas.width - 4 * rail, canvas.height - 2 * rail)
    if page.printed:
        canvas.region(*room).cached(_draw_print, page.printed)
    if page.decks_played:
        tray = room._replace(x=room.x + 2, width=_TRAY_COLUMNS)
        canvas.region(*tray).cached(_draw_tray, page.decks_played)
        room = room._replace(x=tray.right, width=room.right - tray.right)
    if page.rows:
        _draw_rows(canvas, room, page.rows, motion)


def _draw_print(canvas: Canvas, lines: Sequence[tuple[str, str]]) -> None:
    left_width = max(len(left) for left, _ in lines)
    right_width = max(len(right) for _, right in lines)
    x = (canvas.width - left_width - _COLUMN_GAP - right_width) // 2
    step = 2 if 2 * len(lines) < canvas.height else 1
    top = (canvas.height - step * (len(lines) - 1)) // 2
    for number, (left, right) in enumerate(lines):
        y = top + step * number
        is_heading = number == 0
        canvas.put(x, y, left, CHALK if is_heading else f"{GOLD} bold")
        canvas.put(x + left_width + _COLUMN_GAP, y, right, CHALK if is_heading else "bold")


def _draw_tray(canvas: Canvas, decks_played: int) -> None:
    height = tray_lines(_DECKS, canvas.height - 1)
    top = (canvas.height - height - 1) // 2
    draw_discards(canvas.region(0, top, canvas.width, height), decks_played * DECK, _DECKS)
    canvas.put(0, top + height, "decks played", CHALK)


def _cards_width(group: Group, size: Size) -> int:
    return len(group.cards.split()) * (size.width + _CARD_GAP) - _CARD_GAP


def _group_width(group: Group, size: Size) -> int:
    caption, _style = badge(group.caption, "")
    return max(_cards_width(group, size), len(caption))


def _gap_in(row: Row) -> int:
    """Single cards lie as close as the cards of one hand, and whole hands further apart."""
    has_hands = any(" " in group.cards for group in row)
    return _GROUP_GAP if has_hands else _CARD_GAP


def _row_width(row: Row, size: Size) -> int:
    return sum(_group_width(group, size) for group in row) + _gap_in(row) * (len(row) - 1)


def _card_size(room: Area, rows: Sequence[Row]) -> Size:
    """The largest size at which all the rows fit, each with a line for its captions."""
    for size in SIZES:
        fits_across = all(_row_width(row, size) <= room.width for row in rows)
        margin = size.height // 6  # Large cards need space around them.
        if fits_across and len(rows) * (size.height + 1 + margin) <= room.height:
            return size
    return SIZES[-1]


def _draw_rows(canvas: Canvas, room: Area, rows: Sequence[Row], motion: Motion) -> None:
    size = _card_size(room, rows)
    spare = room.height - len(rows) * (size.height + 1)
    for number, row in enumerate(rows):
        x = room.x + (room.width - _row_width(row, size)) // 2
        y = room.y + number * (size.height + 1) + (number + 1) * (spare + 1) // (len(rows) + 1)
        for group in row:
            width = _group_width(group, size)
            _draw_group(canvas, Area(x, y, width, size.height), group, size, motion)
            x += width + _gap_in(row)


def _draw_group(canvas: Canvas, area: Area, group: Group, size: Size, motion: Motion) -> None:
    left = area.x + (area.width - _cards_width(group, size)) // 2
    cards = []
    places = []
    for number, written in enumerate(group.cards.split()):
        name = written.removeprefix("?")
        face = Face(rank=name[:-1], suit=name[-1]) if name == written else None
        cards.append((name, face))
        places.append(Area(left + number * (size.width + _CARD_GAP), area.y, *size))
    shoe = (canvas.width - size.width - 2, 1)
    motion.draw_hand(canvas, cards, places, shoe, GREEN.shadow)
    if group.caption:
        caption = badge(group.caption, GOLD if group.stands_out else "dim")
        canvas.region(area.x, area.bottom, area.width, 1).centre(0, [caption])
