"""What stands on the table in every round: the felt, its print, the chip tray and the shoe."""

from collections.abc import Sequence

from arcade_cards.art.card import Size, draw_card
from arcade_cards.art.chips import draw_chip_tray
from arcade_cards.art.palette import CHALK, GOLD, GREEN, TRAY
from arcade_cards.art.table import HEADLINE_LINES, draw_arc, draw_felt
from arcade_cards.blackjack.screen.layout import Layout
from arcade_cards.blackjack.screen.wording import decks
from arcade_ecs import Canvas, Text, draw_headline, draw_lines

PRINT_COLUMNS = 52


def draw_table(canvas: Canvas, layout: Layout, has_chips: bool) -> None:
    draw_felt(canvas, GREEN)
    rise = layout.band.bottom - layout.dealer.bottom
    if rise > 2:
        left = layout.tray.x
        arc = canvas.region(left, layout.dealer.bottom, canvas.width - 2 * left, rise)
        draw_arc(arc, PRINT_COLUMNS, GREEN.marking)
    if has_chips:
        draw_chip_tray(canvas.region(*layout.tray))


def draw_band(canvas: Canvas, sign: str, colour: str, lines: tuple[Text, ...]) -> None:
    """A word in pixels where there is room, over as many lines as fit."""
    top = HEADLINE_LINES if canvas.height > HEADLINE_LINES else 0
    if top and canvas.scenery:
        draw_headline(canvas, sign, colour, shadow=GREEN.shadow)
    draw_lines(canvas.region(0, top, canvas.width, canvas.height), lines)


def printed(phrases: Sequence[str], width: int, lines: int) -> tuple[Text, ...]:
    """As many as fit, with dots between them and room around. Of several lines, one is gold."""
    rows = [""]
    for phrase in phrases:
        if len(longer := f"{rows[-1]} · {phrase}".removeprefix(" · ")) <= width:
            rows[-1] = longer
        elif len(rows) < lines:
            rows.append(phrase)
    return tuple(
        [(f"  {row}  ", CHALK if n or lines == 1 else f"{GOLD} bold")] for n, row in enumerate(rows)
    )


def draw_shoe(
    canvas: Canvas, card: Size, left: int, size: int, cut_percent: int, numbered: bool
) -> None:
    """The next card, standing in a box whose gauge shows how near the cut card is."""
    width = canvas.width
    draw_card(canvas.region((width - card.width) // 2, 0, *card), card, None, "", False)
    lines = 2 if canvas.height < 9 else canvas.height // 3 + 1
    front = canvas.region(0, canvas.height - lines, width, lines)
    front.fill(TRAY)
    y, length = (lines - 1) // 2, width - 2
    filled = -(-left * length // size)
    front.put(1, y, [("━" * filled, GOLD), ("─" * (length - filled), "faint")])
    front.put(1 + length * (100 - cut_percent) // 100, y, "┃", "red")
    front.centre(y + 1, f"{left} of {size}" if numbered else decks(size), CHALK)
