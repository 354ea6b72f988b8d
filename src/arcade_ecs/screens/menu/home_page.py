"""Lays out the first page: a sign and the list at the left, and beside them what is chosen."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from arcade_ecs.contract.game import Game
from arcade_ecs.screens.menu.preview import Preview
from arcade_ecs.screens.menu.scenery import draw_sign, draw_town, sign_size
from arcade_ecs.session.request import Request
from arcade_ecs.storage.library import Entry
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.text import Span, Text, text_width, wrap

SIGN, POSTER_COLUMNS = "ARCADE", 52
LEAST_SCREEN = (34, 14)
"""In less room beside the list than this, the list has the window to itself."""


class Card(NamedTuple):
    """What shows beside an item."""

    id: str
    title: str
    words: Sequence[Text]
    game: Game | None = None
    """The one to show: as `unfinished` left it if there is no `request`, or else playing itself."""
    request: Request | None = None
    unfinished: Entry | None = None
    lines: Callable[[], Sequence[Text]] = tuple
    """What shows under its sign if it has no game."""


def split(canvas: Canvas) -> tuple[Canvas, Canvas | None, int]:
    """The list's side, the card's side if there is room for one, and the size of the sign."""
    width, height = canvas.width, canvas.height
    size = 3 if width >= 170 and height >= 44 else 2 if width >= 120 and height >= 28 else 1
    columns = sign_size(SIGN, size)[0] + 2 * size
    if width - columns < LEAST_SCREEN[0] or height < LEAST_SCREEN[1]:
        return canvas, None, 1
    return canvas.region(0, 0, columns, height), canvas.region(columns, 0, width, height), size


def draw_side(canvas: Canvas, size: int, items: int, below: int) -> tuple[Canvas, int]:
    """Gives the room for the list, and the lines to an item. `below` lines are kept for words."""
    height = canvas.height - below
    lines = sign_size(SIGN, size)[1]
    if height < items + lines:
        lines = 1
    margin = min(max(height - items - lines, 0) // 2, size)
    top = lines + 2 * margin
    pitch = 2 if height - top >= 2 * items + 4 else 1
    town = min(canvas.height - top - pitch * items - 2, canvas.height // 4)
    if town > 1 and not below:
        canvas.cached(draw_town, top, town)
    canvas.region(0, margin, canvas.width, lines).cached(draw_sign, SIGN, size)
    inset = max((canvas.width - 36) // 2, size if canvas.width > 24 else 0)
    return canvas.region(inset, top, canvas.width - 2 * inset, height - top), pitch


def draw_words(canvas: Canvas, words: Sequence[Text]) -> None:
    lines = [line for text in words for line in wrap(text, canvas.width)]
    for y, line in enumerate(lines, max(canvas.height - len(lines), 0)):
        canvas.centre(y, line)


def draw_card(canvas: Canvas, card: Card, preview: Preview, notice: str) -> None:
    if not canvas.scenery:
        canvas.cached(_draw_rule)
        canvas = canvas.region(1, 0, canvas.width, canvas.height)
    words = [[(notice, "orange")]] if notice else card.words
    width = canvas.width - 2
    own = sum(len(wrap(text, width)) for text in card.words)
    lines = min(max(own, 3), canvas.height // 2)
    roomy = int(canvas.height >= 30)
    top = canvas.height - lines - 1 - 3 * roomy
    screen = canvas.region(0, 1, canvas.width, top - 1)
    if card.game and not preview.failed:
        preview.draw(screen)
    else:
        screen.cached(_draw_poster, card.title, card.lines())
    canvas.put(1, 0, card.title, "bold @enter")
    if preview.playing:
        state = "demo, resting" if preview.resting else "demo"
        canvas.put(canvas.width - len(state) - 1, 0, state, "dim")
    canvas.region(1, top, width, lines + roomy).cached(draw_words, words)
    canvas.centre(
        canvas.height - 1 - roomy, _buttons(card, canvas.frame.look.theme != "monochrome")
    )


def _buttons(card: Card, coloured: bool) -> list[Span]:
    """Without colour only the main button is reversed, so that it still stands out."""
    if card.request:
        main, others = "Play", [("Options", "o")]
        if card.unfinished:
            others.append(("Continue", "c"))
    elif card.unfinished:
        main, others = "Go on", [("All unfinished", "o")]
    else:
        return []
    spans = [(f" {main} ", "ink on-safe bold @enter" if coloured else "reverse bold @enter")]
    for name, key in others:
        button = (f" {name} ", f"reverse @{key}") if coloured else (f"[{name}]", f"@{key}")
        spans += [("  ", ""), button]
    return spans


def _draw_rule(canvas: Canvas) -> None:
    for y in range(canvas.height):
        canvas.put(0, y, "│", "faint")


def _draw_poster(canvas: Canvas, title: str, lines: Sequence[Text]) -> None:
    size = 3 if sign_size(title, 3)[0] + 4 <= canvas.width and canvas.height >= 24 else 1
    tall = sign_size(title, size)[1] + 1
    lines = lines[: max(canvas.height - tall - 1, 0)]
    top = (canvas.height - tall - len(lines) + 1) // 2
    draw_sign(canvas.region(0, top, canvas.width, tall), title, size)
    left = max((canvas.width - max(map(text_width, lines), default=0)) // 2, 0)
    for y, line in enumerate(lines, top + tall):
        canvas.put(left, y, line)
