"""What stands on the table in every round: the felt, its print, the shoe and the trays."""

from collections.abc import Sequence
from math import ceil

from arcade_cards.art.card import Size, draw_card
from arcade_cards.art.chips import draw_chip_tray
from arcade_cards.art.palette import CHALK, GOLD, GREEN, PAPER, PAPER_EDGE, TRAY
from arcade_cards.art.table import HEADLINE_LINES, draw_arc, draw_felt
from arcade_cards.blackjack.screen.layout import Layout
from arcade_cards.blackjack.screen.wording import decks
from arcade_cards.blackjack.solver.hi_lo import DECK
from arcade_ecs import Canvas, Text, draw_headline, draw_lines

ARC_GAP = 52
"""The columns that the printed arc leaves free for the house rules."""
LABEL_COLUMNS = 3
_EIGHTHS = " ▁▂▃▄▅▆▇█"


def draw_table(canvas: Canvas, layout: Layout, has_chips: bool) -> None:
    draw_felt(canvas, GREEN)
    rise = layout.band.bottom - layout.dealer.bottom
    if rise > 2:
        left = layout.tray.x
        arc = canvas.region(left, layout.dealer.bottom, canvas.width - 2 * left, rise)
        draw_arc(arc, ARC_GAP, GREEN.marking)
    if has_chips:
        draw_chip_tray(canvas.region(*layout.tray))


def draw_band(canvas: Canvas, sign: str, colour: str, lines: tuple[Text, ...]) -> None:
    """Draw the middle of the felt: a large word where there is room, over lines of text."""
    top = HEADLINE_LINES if canvas.height > HEADLINE_LINES else 0
    if top and canvas.scenery:
        draw_headline(canvas, sign, colour, shadow=GREEN.shadow)
    draw_lines(canvas.region(0, top, canvas.width, canvas.height - top), lines)


def printed(phrases: Sequence[str], width: int, lines: int) -> tuple[Text, ...]:
    """As many phrases as fit, with dots between them. Of several lines, the first is gold."""
    rows = [""]
    for phrase in phrases:
        longer = f"{rows[-1]} · {phrase}" if rows[-1] else phrase
        if len(longer) <= width:
            rows[-1] = longer
        elif len(rows) < lines:
            rows.append(phrase)
    first_style = CHALK if lines == 1 else f"{GOLD} bold"
    return tuple(
        [(f"  {row}  ", CHALK if number else first_style)] for number, row in enumerate(rows)
    )


def draw_shoe(
    canvas: Canvas, card: Size, cards_left: int, size: int, cut_percent: int, numbered: bool
) -> None:
    """Draw the next card, standing in a box whose gauge shows how near the cut card is."""
    width = canvas.width
    draw_card(canvas.region((width - card.width) // 2, 0, *card), card, face=None)
    lines = 2 if canvas.height < 9 else canvas.height // 3 + 1
    front = canvas.region(0, canvas.height - lines, width, lines)
    front.fill(TRAY)
    y = (lines - 1) // 2
    length = width - 2
    filled = ceil(cards_left * length / size)
    front.put(1, y, [("━" * filled, GOLD), ("─" * (length - filled), "faint")])
    front.put(1 + length * (100 - cut_percent) // 100, y, "┃", "red")
    front.centre(y + 1, f"{cards_left} of {size}" if numbered else decks(size), CHALK)


def lines_a_deck(decks: int, height: int) -> float:
    """The tray's scale: whole lines to a deck, or whole decks to a line, so that marks are true."""
    if height >= decks:
        return height // decks
    return 1 / ceil(decks / height)


def tray_lines(decks: int, height: int) -> int:
    """How many of that many lines the discard tray takes."""
    return ceil(decks * lines_a_deck(decks, height))


def draw_discards(canvas: Canvas, cards: int, decks: int) -> None:
    """Draw the discard tray, from which a counter judges how many decks are left.

    The stack rises from the bottom line, with a mark for the decks at its side.
    """
    scale = lines_a_deck(decks, canvas.height)
    width = canvas.width - LABEL_COLUMNS - 2
    eighths = round(8 * scale * cards / DECK)
    for level in range(tray_lines(decks, canvas.height)):
        y = canvas.height - 1 - level
        eighths_here = min(max(eighths - 8 * level, 0), 8)
        stripe = int(level / max(scale, 1))
        paper = PAPER_EDGE if stripe % 2 else PAPER
        canvas.put(0, y, [("▐", "dim"), (_EIGHTHS[eighths_here] * width, f"{paper} on-{TRAY}")])
        canvas.put(width + 1, y, "▌", "dim")
        decks_below = level / scale
        if decks_below.is_integer():
            canvas.put(width + 2, y, f"_{round(decks_below)}", CHALK)
