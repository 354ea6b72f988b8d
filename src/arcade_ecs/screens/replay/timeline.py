"""The line of a review that shows where the marked moves are."""

from collections import Counter
from itertools import cycle

from arcade_ecs.screens.replay.judging import Judging
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.text import Span, text_width

_STYLES = ("red bold", "orange bold", "magenta bold", "cyan bold")
_SHORTEST_BAR = 16


def draw_timeline(canvas: Canvas, judging: Judging, current_move: int) -> None:
    """A mark shows as its first letter, and the counts beside the bar explain the letters."""
    counts = Counter(mark for remark in judging.remarks for mark in remark.marks)
    styles = dict(zip(counts, cycle(_STYLES)))
    words = _summary(judging, counts, styles)
    if text_width(words) + _SHORTEST_BAR > canvas.width:
        words = [(f" {len(judging.marked)} marked ", "red bold")]
    length = max(canvas.width - text_width(words) - 2, 1)
    canvas.put(1, 0, [*_bar(judging, length, current_move, styles), *words])


def _summary(judging: Judging, counts: Counter[str], styles: dict[str, str]) -> list[Span]:
    if len(judging.remarks) < judging.move_count:
        return [(f" judging {len(judging.remarks)}/{judging.move_count} ", "dim")]
    if not counts:
        return [(" no move is marked ", "green")]
    return [(f" {_counted(mark, count)} ", styles[mark]) for mark, count in counts.items()]


def _counted(mark: str, count: int) -> str:
    if count == 1:
        return f"1 {mark}"
    ending = "es" if mark.endswith("s") else "s"
    return f"{count} {mark}{ending}"


def _bar(judging: Judging, length: int, current_move: int, styles: dict[str, str]) -> list[Span]:
    """A span for each column. The bar is thick as far as the moves have been judged."""
    total = max(judging.move_count, 1)
    bar: list[Span] = []
    for column in range(length):
        is_judged = column * total < len(judging.remarks) * length
        bar.append(("━", "dim") if is_judged else ("─", "faint"))
    for number in judging.marked:
        mark = judging.remarks[number].marks[0]
        bar[number * length // total] = (mark[0].upper(), styles[mark])
    cursor = min(current_move * length // total, length - 1)
    character = bar[cursor][0]
    bar[cursor] = (character if character.isalpha() else "●", "ink bold on-focus")
    return bar
