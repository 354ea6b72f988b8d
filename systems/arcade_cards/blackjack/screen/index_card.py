"""Draws the index plays: a grid for each play, with the true count from which it is right."""

from collections.abc import Sequence
from typing import NamedTuple

from arcade_cards.blackjack.events import Play
from arcade_cards.blackjack.mistakes import Case
from arcade_cards.blackjack.screen.chart_card import (
    GAP,
    row_name,
    style_of,
    value_letter,
)
from arcade_cards.blackjack.screen.wording import signed
from arcade_cards.blackjack.solver.chart import LETTERS, ROWS, UPS, Row
from arcade_cards.blackjack.solver.indexes import Index, Indexes
from arcade_ecs import NIGHT, Canvas, Text, wrap

NAME_COLUMNS = 4
CELL = 3
GRID_COLUMNS = NAME_COLUMNS + CELL * len(UPS)
_PLAYS: tuple[Play, ...] = ("stand", "split", "double", "surrender")


class Grid(NamedTuple):
    """The indexes of one play."""

    play: Play
    rows: dict[Row, dict[int, int]]
    """The index against each of the dealer's cards that has one."""

    @property
    def height(self) -> int:
        return len(self.rows) + 2


Page = list[list[Grid]]
"""Stacks of grids, side by side."""


def _place(index: Index) -> tuple[int, int]:
    """Where an index's row stands in the chart, as a key to sort by."""
    row = index.row
    return list(ROWS).index(row.kind), list(ROWS[row.kind]).index(row.number)


def grids_of(indexes: Indexes) -> list[Grid]:
    grids = {play: Grid(play, {}) for play in _PLAYS}
    for index in sorted((index for index in indexes.all if index.play in grids), key=_place):
        grids[index.play].rows.setdefault(index.row, {})[index.up] = index.true
    return [grid for grid in grids.values() if grid.rows]


def heading(indexes: Indexes, width: int, page: int = 1, pages: int = 1) -> list[Text]:
    title = f"Indexes {page}/{pages}" if pages > 1 else "Indexes"
    insure = signed(indexes.insurance.true)
    words = f": make the play at this true count or higher. Insure from {insure}."
    return [*wrap([(title, "bold"), (words, "")], width)]


def pages_of(indexes: Indexes, width: int, height: int) -> list[Page]:
    """The grids, stacked and shared out over pages of that size."""
    stacks: Page = []
    for grid in grids_of(indexes):
        if stacks and sum(other.height for other in (*stacks[-1], grid)) <= height:
            stacks[-1].append(grid)
        else:
            stacks.append([grid])
    across = max((width + GAP) // (GRID_COLUMNS + GAP), 1)
    return [stacks[first : first + across] for first in range(0, len(stacks), across)]


def draw_indexes(
    canvas: Canvas, page: Page, head: Sequence[Text], foot: Sequence[Text], here: Sequence[Case]
) -> None:
    """Draw a page between its head and foot. `here` are the cells that bear on the present hand."""
    canvas.fill(NIGHT)
    height = max(sum(grid.height for grid in stack) for stack in page)
    spare = max(canvas.height - height - len(head) - len(foot), 0)
    gap = 1 if spare > 1 else 0
    head_top = spare // 2 - gap
    top = head_top + len(head) + gap
    left = (canvas.width - len(page) * (GRID_COLUMNS + GAP) + GAP) // 2
    for y, line in enumerate(head, head_top):
        canvas.centre(y, line)
    for y, line in enumerate(foot, top + height + gap):
        canvas.centre(y, line)
    for number, stack in enumerate(page):
        x = left + number * (GRID_COLUMNS + GAP)
        y = top
        for grid in stack:
            _draw_grid(canvas.region(x, y, GRID_COLUMNS, grid.height), grid, here)
            y += grid.height


def _draw_grid(canvas: Canvas, grid: Grid, here: Sequence[Case]) -> None:
    style = style_of(canvas, LETTERS[grid.play])
    rows_here = [row for row, _up in here]
    canvas.put(0, 0, [(f"{grid.play.capitalize()} ", "bold"), ("against the dealer's", "dim")])
    for column, up in enumerate(UPS):
        canvas.put(NAME_COLUMNS + CELL * column + 1, 1, value_letter(up), "dim")
    for y, (row, counts) in enumerate(grid.rows.items(), 2):
        canvas.put(0, y, row_name(row).rjust(3), "cyan bold" if row in rows_here else "")
        for column, up in enumerate(UPS):
            x = NAME_COLUMNS + CELL * column
            if up not in counts:
                canvas.put(x, y, " · ", "faint")
            elif (row, up) in here:
                canvas.put(x, y, f"{signed(counts[up]):>2}◂", "bold reverse")
            else:
                canvas.put(x, y, f"{signed(counts[up]):>2} ", style)
