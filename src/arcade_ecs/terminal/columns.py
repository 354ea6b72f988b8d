"""Lines text up in columns, for the command line and the menu alike."""

from collections.abc import Container, Sequence
from math import inf

from arcade_ecs.view.text import text_width


def shortened(text: str, room: float) -> str:
    """The text, or as much of it as fits before an ellipsis."""
    if text_width(text) <= room:
        return text
    while text and text_width(text) + 1 > room:
        text = text[:-1]
    return text.rstrip(", ") + "…"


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
