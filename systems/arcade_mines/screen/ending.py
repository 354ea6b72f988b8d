"""The lines under a finished board."""

from functools import cached_property
from typing import Any

from arcade_ecs import Text, View, text_width, wrap
from arcade_mines.figures import figures
from arcade_mines.screen.words import WIDE
from arcade_mines.verdict import Verdict


class Ending:
    def __init__(self, view: View[Any]) -> None:
        self._view = view

    @cached_property
    def _figures(self) -> dict[str, Any]:
        return figures(self._view.world)

    def lines(self, verdict: Verdict | None, width: int, height: int) -> list[Text]:
        f = self._figures
        return summary((f["3bv_solved"], f["3bv"]), f["clicks"], f["seconds"], verdict, width)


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
