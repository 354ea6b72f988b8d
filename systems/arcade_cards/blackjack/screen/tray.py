"""The discard tray, from which a counter judges how many decks are left."""

from math import ceil

from arcade_cards.art.palette import CHALK, PAPER, PAPER_EDGE, TRAY
from arcade_cards.blackjack.solver.hi_lo import DECK
from arcade_ecs import Canvas

LABEL_COLUMNS = 3
_EIGHTHS = " ▁▂▃▄▅▆▇█"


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
