"""What stands on the table in every round: the felt, the deck, the totals and the cards left."""

from collections.abc import Sequence, Set
from math import floor

from arcade_cards.art.card import Size, draw_card
from arcade_cards.art.palette import BLUE, CHALK, GOLD, PAPER, PAPER_EDGE
from arcade_cards.art.table import HEADLINE_LINES, draw_felt, rounded
from arcade_cards.duel.screen.layout import Layout
from arcade_cards.duel.solver import CARDS
from arcade_ecs import Canvas, Stream, draw_headline


def draw_table(canvas: Canvas, layout: Layout) -> None:
    draw_felt(canvas, BLUE)
    x, y, width, height = layout.deck
    if height > 4:  # The edges of the cards beneath.
        rounded(canvas.pixels(), x + 1, 2 * y + 2, width, 2 * height, 1, BLUE.shadow)
        rounded(canvas.pixels(), x, 2 * y + 1, width, 2 * height, 1, PAPER_EDGE)
    draw_card(canvas.region(*layout.deck), Size(width, height), face=None)


def draw_total(canvas: Canvas, label: tuple[str, str], points: int, colour: str) -> None:
    """Draw a hand's total in words, and where there is room in large figures too."""
    if canvas.height > HEADLINE_LINES and canvas.scenery:
        figure = canvas.region(0, 1, canvas.width, HEADLINE_LINES)
        draw_headline(figure, str(points), colour, shadow=BLUE.shadow)
        canvas.centre(canvas.height - 1, [label])
    else:
        canvas.centre(canvas.height // 4, [label])


def draw_remaining(canvas: Canvas, remaining: Set[int], busting: Set[int], scoring: str) -> None:
    """Draw a small card for each number in the deck, and a dot for each that is out."""
    canvas.centre(0, f"Still in the deck{_scoring_note(scoring, canvas.width)}", CHALK)
    height = canvas.height - 1
    is_wide = canvas.width > 110
    if canvas.width < 70:
        width = 2
    elif is_wide and height > 3:
        width = 6
    else:
        width = 4
    step = width + (2 if is_wide else 1)
    left = (canvas.width - step * (len(CARDS) - 1) - width) // 2
    for number, rank in enumerate(CARDS):
        tile = canvas.region(left + number * step, 1, width, height)
        if rank in remaining:
            _draw_small_card(tile, rank, width, height, busts=rank in busting)
        else:
            tile.centre(height // 2, "·", CHALK)


def draw_final_score(canvas: Canvas, won: int, lost: int) -> None:
    """Draw the score of a match, in large figures where there is room."""
    if canvas.height >= HEADLINE_LINES and canvas.scenery:
        draw_headline(canvas, f"{won}-{lost}", GOLD, shadow=BLUE.shadow)
    else:
        canvas.centre(canvas.height // 2, f"★ {won} to {lost} ★", f"{GOLD} bold")


def _scoring_note(scoring: str, width: int) -> str:
    if scoring == "face":
        return ""
    if width < 64:
        return " (1 is 1 or 11; 11 to 13 are 10)"
    return " (1 counts 1 or 11, and 11 to 13 count 10)"


def _draw_small_card(tile: Canvas, rank: int, width: int, height: int, *, busts: bool) -> None:
    """A card that would bust is underlined as well as red, for those who cannot see the red."""
    if height > 1 and tile.scenery:
        rounded(tile.pixels(), 0, 2, width, 2 * height - 2, 0, BLUE.shadow)
        rounded(tile.pixels(), 0, 1, width, 2 * height - 2, 0, PAPER)
    paper = PAPER if tile.scenery else "paper"
    ink = "red-ink underline" if busts else "ink"
    tile.put(0, height // 2, " " * width, f"on-{paper}")
    tile.centre(height // 2, str(rank), f"{ink} on-{paper} bold")


def draw_confetti(canvas: Canvas, progress: float, colours: Sequence[str]) -> None:
    """Draw confetti that falls once, as `progress` goes from 0 to 1."""
    if not 0 < progress < 1:
        return
    chance = Stream(0, "confetti")
    for number in range(canvas.width):
        x = chance.below(canvas.width)
        delay = chance.random()
        y = floor((2 * progress - delay) * canvas.height)
        canvas.put(x, y, "▪", colours[number % len(colours)])
