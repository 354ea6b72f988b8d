"""Panels that go over a stage."""

from arcade_ecs.terminal.stage import Legend, hint_line
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.keymap import Hint
from arcade_ecs.view.text import Span, Text, text_width, wrap

HELP_COLUMNS = 68


def draw_too_small(canvas: Canvas, needed: tuple[int, int], *, paused: bool) -> None:
    size = f"This needs {needed[0]}x{needed[1]}, and the window is {canvas.width}x{canvas.height}."
    lines: list[Text] = [
        [("PAUSED" if paused else "The game goes on", "yellow bold cursor")],
        *wrap(size, canvas.width),
    ]
    lines += wrap([("Please make it larger.", "dim")], canvas.width)
    for y, line in enumerate(lines, max((canvas.height - len(lines)) // 2, 0)):
        canvas.centre(y, line)


def draw_question(canvas: Canvas, heading: str, legend: Legend) -> None:
    """A heading, and the keys that answer it: on one line if they fit."""
    together = hint_line(legend, HELP_COLUMNS)
    apart = [hint_line([entry], HELP_COLUMNS) for entry in legend]
    answers = [together] if text_width(together) + 6 <= canvas.width else apart
    lines: list[Text] = [*wrap([(heading, "yellow bold")], max(canvas.width - 2, 1))]
    if legend:
        lines += ["", *answers]
    canvas.panel(lines, "yellow")


def help_width(columns: int) -> int:
    margins = 2 if columns < 40 else 6
    return min(columns - margins, HELP_COLUMNS)


def help_lines(columns: int, title: str, about: str, legend: Legend) -> list[Text]:
    """The text of a help panel, every line padded to one width."""
    width = help_width(columns)
    lines: list[list[Span]] = [*wrap([(title, "bold")], width), []]
    for row in _key_rows(legend, width):
        lines += wrap(row, width)
    paragraphs = about.splitlines()
    if about and legend:
        paragraphs.insert(0, "")
    for paragraph in paragraphs:
        lines += wrap(paragraph, width)
    lines.append([])
    return [[*line, " " * (width - text_width(line))] for line in lines]


def _key_rows(legend: Legend, width: int) -> list[list[Span]]:
    """The keys beside their captions, in two columns if those fit."""
    hints = [Hint(*entry) for entry in legend]
    keys_width = max((text_width(hint.keys) for hint in hints), default=0) + 2
    entry_width = keys_width + max((text_width(hint.caption) for hint in hints), default=0)
    if entry_width > width:
        keys_width = 0
    entries: list[list[Span]] = [
        [(f"{hint.keys} ".ljust(keys_width), "cyan bold"), (hint.caption, "")] for hint in hints
    ]
    if 2 * entry_width + 2 > width:
        return entries
    half = (len(entries) + 1) // 2
    rows = entries[:half]
    for row, right in zip(rows, entries[half:], strict=False):
        gap = " " * (width // 2 - text_width(row))
        row.extend([(gap, ""), *right])
    return rows


def draw_help(canvas: Canvas, lines: list[Text], scroll: int) -> int:
    """Draw as much as fits, and return `scroll` brought within range."""
    room = max(canvas.height - 3, 1)
    scroll = max(min(scroll, len(lines) - room), 0)
    keys = [("↑↓", "more")] if len(lines) > room else []
    closing = hint_line([*keys, ("esc", "back")], canvas.width - 2)
    canvas.panel([*lines[scroll : scroll + room], closing], "cyan")
    return scroll
