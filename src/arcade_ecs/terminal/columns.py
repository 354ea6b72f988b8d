"""Lines text up in columns, for the command line and the menu alike."""

import re
from collections.abc import Container, Sequence
from math import inf

from arcade_ecs.view.text import Span, Text, spans, text_width

_NUMBER = r"[-+]?[0-9]+(?:[-.,:/][0-9]+)*"
"""Such as 990, 1,234.50, 2:05, 3/10 or a date."""


def shortened(text: str, room: float) -> str:
    """The text, or as much of it as fits before an ellipsis. A number stays whole, or goes."""
    if text_width(text) <= room:
        return text
    kept = text
    while kept and text_width(kept) + 1 > room:
        kept = kept[:-1]
    for number in re.finditer(_NUMBER, text):
        if number.start() < len(kept) < number.end():
            kept = kept[: number.start()]
    return kept.rstrip(", ") + "…"


def fitted(text: Text, room: int) -> list[Span]:
    """Styled text, shortened if more than spaces would be cut off at the edge."""
    whole = "".join(part for part, _ in spans(text)).rstrip()
    if text_width(whole) <= room:
        return spans(text)
    left = shortened(whole, room)
    kept = []
    for part, style in spans(text):
        kept.append((left[: len(part)], style))
        left = left[len(part) :]
    return kept


def aligned(
    rows: Sequence[Sequence[str]],
    right: Container[int] = (),
    room: float = inf,
    spare: Sequence[int] = (),
) -> list[list[str]]:
    """Each cell padded to its column. The columns numbered in `right` are set to the right.

    No cell is ever cut. In too little room the gaps shrink, and then the columns numbered in
    `spare` are emptied in turn.
    """
    columns = zip(*rows, strict=True)
    widths = {number: max(map(text_width, column)) for number, column in enumerate(columns)}

    def fits(gap: str) -> bool:
        return sum(widths.values()) + len(gap) * (len(widths) - 1) <= room

    for number in spare:
        if not fits(" "):
            del widths[number]
    gap = "  " if fits("  ") else " "

    def padded(number: int, text: str) -> str:
        if number not in widths:
            return ""
        padding = " " * (widths[number] - text_width(text))
        text = padding + text if number in right else text + padding
        is_first = number == min(widths)
        return text if is_first else gap + text

    return [[padded(number, text) for number, text in enumerate(row)] for row in rows]
