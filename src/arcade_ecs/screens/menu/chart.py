"""Recent results as bars, with a letter for the outcome under each."""

from collections.abc import Sequence

from arcade_ecs.screens.menu.score_table import trend
from arcade_ecs.storage.results import Row
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.text import text_width

LEAST_LINES = 4
_COLOURS = {"W": "green", "L": "red", "D": "yellow", " ": "cyan"}
_SURFACES = {"W": "safe", "L": "danger", "D": "medium", " ": "focus"}
_WIDEST_BAR = 4


def draw_trend(canvas: Canvas, rows: Sequence[Row], is_about_winning: bool) -> None:
    """As many of the latest as fit."""
    if canvas.height < LEAST_LINES or not rows:
        return
    margin = 2 + max(3 if row.score is None else text_width(row.words) for row in rows)
    margin = margin if 2 * margin < canvas.width else 0
    room = max(canvas.width - margin, 1)
    pitch = min(max(room // len(rows), 2), _WIDEST_BAR + 1)
    shown = trend(rows[-max(room // pitch, 1) :], is_about_winning)
    canvas.put(0, 0, shown.caption, "dim")
    bottom = canvas.height - 2
    if margin:
        for y in range(1, bottom + 1):
            canvas.put(margin - 2, y, "│", "faint")
        labels = {1: shown.high} | ({bottom: shown.low} if shown.low != shown.high else {})
        for y, label in labels.items():
            canvas.put(margin - 2 - text_width(label), y, [(label, "dim"), ("┤", "faint")])
    pixels = canvas.region(margin, 1, room, bottom).pixels()
    for number, (height, letter) in enumerate(zip(shown.heights, shown.letters, strict=True)):
        x, ink = number * pitch, _COLOURS[letter]
        if height is not None:
            bar = _SURFACES[letter] if canvas.scenery else ink
            tall = 1 + round(height * (pixels.height - 1))
            pixels.rectangle(x, pixels.height - tall, pitch - 1, tall, bar)
        canvas.put(margin + x + (pitch - 2) // 2, bottom + 1, letter, ink)
