"""The line of a review that shows where the marked moves are."""

from collections import Counter

from arcade_ecs.screens.replay.judging import Judging
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.text import Span, text_width

_STYLES = ("red bold", "orange bold", "magenta bold", "cyan bold")
_SHORTEST = 16


def draw_timeline(canvas: Canvas, judging: Judging, at: int) -> None:
    """A mark shows as its first letter, and the counts beside the line explain them."""
    remarks, total = judging.remarks, max(judging.move_count, 1)
    counts = Counter(mark for remark in remarks for mark in remark.marks)
    styles = {mark: _STYLES[n % len(_STYLES)] for n, mark in enumerate(counts)}
    words: list[Span] = [
        (f" {n} {mark}{'' if n == 1 else 'es' if mark.endswith('s') else 's'} ", styles[mark])
        for mark, n in counts.items()
    ]
    if len(remarks) < judging.move_count:
        words = [(f" judging {len(remarks)}/{total} ", "dim")]
    elif not counts:
        words = [(" no move is marked ", "green")]
    if text_width(words) + _SHORTEST > canvas.width:
        words = [(f" {len(judging.marked)} marked ", "red bold")]
    length = max(canvas.width - text_width(words) - 2, 1)
    line = [
        ("━", "dim") if x * total < len(remarks) * length else ("─", "faint") for x in range(length)
    ]
    for number in judging.marked:
        mark = remarks[number].marks[0]
        line[number * length // total] = (mark[0].upper(), styles[mark])
    here = min(at * length // total, length - 1)
    line[here] = (line[here][0] if line[here][0].isalpha() else "●", "ink bold on-focus")
    canvas.put(1, 0, [*line, *words])
