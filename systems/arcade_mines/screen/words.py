"""The lines under the board."""

from collections.abc import Sequence

from arcade_ecs import Canvas, Text, text_width, wrap
from arcade_mines.screen.palette import SHADES
from arcade_mines.screen.stamps import Span
from arcade_mines.screen.teaching import Page
from arcade_mines.tutor import percent

WIDE = 70
"""From this many columns, messages are given in full."""


def tip(pages: Sequence[Page], number: int, key: str, width: int, height: int) -> list[Text]:
    """One page of a tip, and how to get the next."""
    page, more = pages[number], ""
    if len(pages) > 1:
        more = f" {number}/{len(pages) - 1}" if number else ""
        more += f" [{key}: {'next' if number else 'why'}]" if number + 1 < len(pages) else ""
    for text in (page.sentence, page.brief):
        if len(lines := wrap([(text, "cyan"), (more, "dim")], width)) <= height:
            break
    return [*lines]


def seconds(time_ms: int, width: int) -> str:
    """As exactly as there is room for."""
    exact = f"{time_ms / 1000:.2f}"
    forms = (f"{exact} s", f"{exact}s", f"{exact[:-1]}s", exact[:-1], f"{exact[:-3]}s")
    return next((form for form in forms if len(form) <= width), "")


def risk(chance: float | None) -> list[Span]:
    return [] if chance is None else [(f"risk {percent(chance)}", "yellow bold")]


def legend(chance: float | None, width: int, figures: bool) -> list[Text]:
    """The risk under the cursor and what each shade means, with no entry split between lines."""
    entries: list[list[Span]] = []
    if width < WIDE:  # The risk has no line of its own, so its room is kept for it.
        entries = [[(f"{text:<9}", style)] for text, style in risk(chance) or [("", "")]]
    for shade in SHADES:
        style = f"{shade.ink} bold on-{shade.surface.face}"
        if figures and width >= WIDE:
            mark = "" if 0 < shade.up_to < 1 else f"{shade.glyph} "
            entries.append([(f" {mark}{shade.words} ", style)])
        else:
            swatch = f" {shade.glyph} " if width >= WIDE else shade.glyph
            entries.append([(swatch, style), (f" {shade.words}", "dim")])
    lines = entries[:1]
    for entry in entries[1:]:
        if text_width(lines[-1]) + 2 + text_width(entry) <= width:
            lines[-1] = [*lines[-1], ("  ", ""), *entry]
        else:
            lines.append(entry)
    return [*lines] if width < WIDE else [*lines, risk(chance)]


def draw_lines(canvas: Canvas, lines: Sequence[Text]) -> None:
    for y, line in enumerate(lines):
        canvas.centre(y, line)
