"""The lines under the board."""

from collections.abc import Sequence

from arcade_ecs import Canvas, Text, text_width, wrap
from arcade_mines.review import Verdict
from arcade_mines.screen.palette import SHADES
from arcade_mines.screen.stamps import Span
from arcade_mines.tutor import Advice, percent

WIDE = 70
"""From this many columns, messages are given in full."""


def tip(advice: Advice, width: int, height: int) -> list[Text]:
    lines = wrap([(advice.sentence, "cyan")], width)
    return [*(lines if len(lines) <= height else wrap([(advice.brief, "cyan")], width))]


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


def summary(
    three_bv: tuple[int, int], clicks: int, seconds: float, verdict: Verdict | None, width: int
) -> list[Text]:
    done, total = three_bv
    figures = [
        ("3BV", str(total) if done == total else f"{done}/{total}"),
        ("3BV/s", f"{done / seconds:.2f}" if seconds else "-"),
        ("clicks", str(clicks)),
        ("efficiency", f"{done / clicks:.0%}"),
    ]
    parts: list[Text] = [[(f"{name} ", "dim"), (value, "bold")] for name, value in figures]
    if width >= WIDE:
        line = [span for part in parts for span in ("   ", *part)][1:]
        return [line, *(wrap([(verdict.sentence, "yellow")], width) if verdict else ())]
    if text_width(parts[2]) + text_width(parts[3]) >= width:
        parts[3] = [("eff ", "dim"), parts[3][1]]
    lines: list[Text] = [[*parts[0], " ", *parts[1]], [*parts[2], " ", *parts[3]]]
    return [*lines, [(verdict.brief, "yellow")]] if verdict else lines


def draw_lines(canvas: Canvas, lines: Sequence[Text]) -> None:
    for y, line in enumerate(lines):
        canvas.centre(y, line)
