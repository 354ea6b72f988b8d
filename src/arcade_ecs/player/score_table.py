"""Scores as a table, for the command line and the menu alike."""

from collections.abc import Sequence

from arcade_ecs.storage.results import Standing

COLUMNS = 76
_HEADINGS = ("game", "level", "best", "played", "won", "streak", "longest", "unranked")


def table(standings: Sequence[Standing]) -> list[str]:
    """A line of headings, and a line for each level."""
    rows = [_HEADINGS, *(tuple(map(str, _cells(standing))) for standing in standings)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    gap = "  " if sum(widths) + 2 * len(widths) <= COLUMNS else " "
    return [
        gap.join(
            text.ljust(width) if number < 2 else text.rjust(width)
            for number, (text, width) in enumerate(zip(row, widths, strict=True))
        )
        for row in rows
    ]


def _cells(standing: Standing) -> tuple[object, ...]:
    game, level, counts, best = standing
    rate = f"{counts.won / counts.played:.0%}" if counts.played else "-"
    figures = (counts.played, rate, counts.streak, counts.best_streak, counts.unranked)
    return (game, level, best.label if best else "-", *figures)
