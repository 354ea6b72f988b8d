"""Recent results as bars, with a letter for the outcome under each."""

from collections.abc import Sequence

from arcade_ecs.screens.menu.score_table import Trend, trend
from arcade_ecs.storage.results import Row
from arcade_ecs.terminal.columns import shortened
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.text import text_width

LEAST_LINES = 4
_COLOURS = {"W": "green", "L": "red", "D": "yellow", " ": "cyan"}
_SURFACES = {"W": "safe", "L": "danger", "D": "medium", " ": "focus"}
_WIDEST_BAR = 4


def draw_trend(canvas: Canvas, rows: Sequence[Row], is_about_winning: bool) -> None:
    """Chart as many of the latest results as fit, under a caption."""
    if canvas.height < LEAST_LINES or not rows:
        return
    axis_columns = 2 + max(3 if row.score is None else text_width(row.words) for row in rows)
    if 2 * axis_columns >= canvas.width:
        axis_columns = 0
    room = max(canvas.width - axis_columns, 1)
    pitch = min(max(room // len(rows), 2), _WIDEST_BAR + 1)
    count = max(room // pitch, 1)
    shown = trend(rows[-count:], is_about_winning=is_about_winning)

    canvas.put(0, 0, shortened(shown.caption, canvas.width), "dim")
    bar_lines = canvas.height - 2
    if axis_columns:
        _draw_axis(canvas, axis_columns - 2, bar_lines, shown)
    _draw_bars(canvas.region(axis_columns, 1, room, bar_lines + 1), pitch, shown)


def _draw_axis(canvas: Canvas, x: int, bottom: int, shown: Trend) -> None:
    for y in range(1, bottom + 1):
        canvas.put(x, y, "│", "faint")
    labels = {1: shown.high}
    if shown.low != shown.high:
        labels[bottom] = shown.low
    for y, label in labels.items():
        canvas.put(x - text_width(label), y, [(label, "dim"), ("┤", "faint")])


def _draw_bars(canvas: Canvas, pitch: int, shown: Trend) -> None:
    """The last line takes the letters. `pitch` is the columns from one bar to the next."""
    last_line = canvas.height - 1
    pixels = canvas.region(0, 0, canvas.width, last_line).pixels()
    for number, (height, letter) in enumerate(zip(shown.heights, shown.letters, strict=True)):
        x = number * pitch
        ink = _COLOURS[letter]
        if height is not None:
            surface = _SURFACES[letter] if canvas.scenery else ink
            tall = 1 + round(height * (pixels.height - 1))
            pixels.rectangle(x, pixels.height - tall, pitch - 1, tall, surface)
        canvas.put(x + (pitch - 2) // 2, last_line, letter, ink)
