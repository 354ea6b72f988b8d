"""Lays out the first page: a sign and the list at the left, and beside them what is chosen."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from arcade_ecs.contract.game import Game
from arcade_ecs.screens.menu.listing import Item
from arcade_ecs.screens.menu.preview import Preview
from arcade_ecs.screens.menu.scenery import (
    LARGE_SIGN,
    MEDIUM_SIGN,
    SMALL_SIGN,
    draw_sign,
    draw_town,
    sign_size,
)
from arcade_ecs.session.request import Request
from arcade_ecs.storage.library import Entry
from arcade_ecs.terminal.columns import fitted
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.text import Span, Text, text_width, wrap

SIGN = "ARCADE"
POSTER_COLUMNS = 52
LEAST_CARD_COLUMNS = 34
LEAST_CARD_LINES = 14
"""In less room beside the list than this, the list has the window to itself."""


class Card(NamedTuple):
    """What shows beside an item."""

    id: str
    title: str
    words: Sequence[Text]
    game: Game | None = None
    """The game shown: playing itself if there is a `request`, or else as `unfinished` left it."""
    request: Request | None = None
    unfinished: Entry | None = None
    lines: Callable[[], Sequence[Text]] = tuple
    """What a card without a game shows under its sign."""


class Sides(NamedTuple):
    """How the page is divided."""

    list_side: Canvas
    card_side: Canvas | None
    """None in a window that has no room for a card."""
    sign_size: int


def split(canvas: Canvas) -> Sides:
    width, height = canvas.width, canvas.height
    if width >= 170 and height >= 44:
        size = LARGE_SIGN
    elif width >= 120 and height >= 28:
        size = MEDIUM_SIGN
    else:
        size = SMALL_SIGN
    sign_columns, _ = sign_size(SIGN, size)
    columns = sign_columns + 2 * size
    if width - columns < LEAST_CARD_COLUMNS or height < LEAST_CARD_LINES:
        return Sides(canvas, None, SMALL_SIGN)
    list_side = canvas.region(0, 0, columns, height)
    card_side = canvas.region(columns, 0, width - columns, height)
    return Sides(list_side, card_side, size)


def lines_of(items: Sequence[Item], pitch: int = 1) -> int:
    """The height of a list, with a blank line between its groups."""
    return pitch * len(items) + sum(item.starts_group for item in items)


def draw_side(
    canvas: Canvas, size: int, items: Sequence[Item], lines_below: int
) -> tuple[Canvas, int]:
    """Draw the sign and the town. Return the room for the list, and the lines to an item.

    `lines_below` are kept free for words about the selected item.
    """
    height = canvas.height - lines_below
    _, sign_lines = sign_size(SIGN, size)
    list_lines = lines_of(items)
    if height < len(items) + sign_lines:
        sign_lines = 1
    margin = min(max(height - list_lines - sign_lines, 0) // 2, size)
    top = sign_lines + 2 * margin
    least_town_lines = 0 if lines_below else 4
    pitch = 2 if height - top >= lines_of(items, pitch=2) + least_town_lines else 1

    town_lines = min(canvas.height - top - lines_of(items, pitch) - 2, canvas.height // 4)
    if town_lines > 1 and not lines_below:
        canvas.cached(draw_town, top, town_lines)
    canvas.region(0, margin, canvas.width, sign_lines).cached(draw_sign, SIGN, size)
    indent = max((canvas.width - 36) // 2, size if canvas.width > 24 else 0)
    return canvas.region(indent, top, canvas.width - 2 * indent, height - top), pitch


def draw_words(canvas: Canvas, words: Sequence[Text]) -> None:
    """Centre the words at the bottom."""
    lines = [line for text in words for line in wrap(text, canvas.width)]
    for y, line in enumerate(lines, max(canvas.height - len(lines), 0)):
        canvas.centre(y, line)


def draw_card(canvas: Canvas, card: Card, preview: Preview, notice: str) -> None:
    """From the top: the title, the game or a poster, the words or the notice, and the buttons."""
    if not canvas.scenery:
        canvas.cached(_draw_rule)
        canvas = canvas.region(1, 0, canvas.width - 1, canvas.height)
    words = [[(notice, "orange")]] if notice else card.words
    width = canvas.width - 2
    wrapped_lines = sum(len(wrap(text, width)) for text in card.words)
    word_lines = min(max(wrapped_lines, 3), canvas.height // 2)
    gap = 1 if canvas.height >= 30 else 0
    words_top = canvas.height - word_lines - 1 - 3 * gap
    screen = canvas.region(0, 1, canvas.width, words_top - 1)
    if card.game and not preview.failed:
        preview.draw(screen)
    else:
        screen.cached(_draw_poster, card.title, card.lines())
    canvas.put(1, 0, card.title, "bold @enter")
    if preview.playing:
        state = "demo, resting" if preview.resting else "demo"
        canvas.put(canvas.width - len(state) - 1, 0, state, "dim")
    canvas.region(1, words_top, width, word_lines + gap).cached(draw_words, words)
    has_colour = canvas.frame.look.theme != "monochrome"
    canvas.centre(canvas.height - 1 - gap, _buttons(card, has_colour=has_colour))


def _buttons(card: Card, *, has_colour: bool) -> list[Span]:
    """Without colour only the main button is reversed, so that it still stands out."""
    if card.request:
        main = "Play"
        others = [("Options", "o")]
        if card.unfinished:
            others.append(("Continue", "c"))
    elif card.unfinished:
        main = "Go on"
        others = [("All unfinished", "o")]
    else:
        return []
    spans = [(f" {main} ", "ink on-safe bold @enter" if has_colour else "reverse bold @enter")]
    for name, key in others:
        button = (f" {name} ", f"reverse @{key}") if has_colour else (f"[{name}]", f"@{key}")
        spans += [("  ", ""), button]
    return spans


def _draw_rule(canvas: Canvas) -> None:
    for y in range(canvas.height):
        canvas.put(0, y, "│", "faint")


def _draw_poster(canvas: Canvas, title: str, lines: Sequence[Text]) -> None:
    """A sign with the title, and under it as many of the lines as fit."""
    large_sign_columns, _ = sign_size(title, LARGE_SIGN)
    fits_large_sign = large_sign_columns + 4 <= canvas.width and canvas.height >= 24
    size = LARGE_SIGN if fits_large_sign else SMALL_SIGN
    _, sign_lines = sign_size(title, size)
    tall = sign_lines + 1
    lines = lines[: max(canvas.height - tall - 1, 0)]
    top = (canvas.height - tall - len(lines) + 1) // 2
    draw_sign(canvas.region(0, top, canvas.width, tall), title, size)
    widest = max(map(text_width, lines), default=0)
    left = max((canvas.width - widest) // 2, 0)
    for y, line in enumerate(lines, top + tall):
        canvas.put(left, y, fitted(line, canvas.width - left))
