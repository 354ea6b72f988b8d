"""When few layouts are left, list them all and find the move that wins the most of them."""

from math import log

from arcade_mines.solver.grid import Cells, members
from arcade_mines.solver.odds import Memo, Odds, solve
from arcade_mines.solver.parts import Budget, TooTangled
from arcade_mines.solver.position import Position

MOST_LAYOUTS = 400
SEARCH_STEPS = 300_000

Layouts = int
"""A set of layouts, by their numbers in the list."""


def winning_guess(position: Position, odds: Odds) -> int | None:
    """The best cell under perfect play, or None if that is too much to work out."""
    if odds.log_layouts > log(MOST_LAYOUTS):
        return None
    try:
        layouts = _layouts(position, odds, Budget(), {})
        search = _Search(position, members(position.hidden & ~odds.mines), layouts)
        return search.best((1 << len(layouts)) - 1)[1]
    except TooTangled:
        return None


def _layouts(position: Position, odds: Odds, budget: Budget, memo: Memo) -> list[Cells]:
    uncertain = position.hidden & ~(odds.mines | odds.safe)
    if not uncertain:
        return [odds.mines]
    cell = uncertain & -uncertain
    return [
        layout
        for mines, safe in ((odds.mines | cell, odds.safe), (odds.mines, odds.safe | cell))
        for layout in _layouts(position, solve(position, mines, safe, budget, memo), budget, memo)
    ]


class _Search:
    def __init__(self, position: Position, cells: list[int], layouts: list[Cells]) -> None:
        self._budget = Budget(SEARCH_STEPS)
        self._known: dict[Layouts, int] = {}
        # For each cell: the layouts in which it is safe, and those split by the number it shows.
        self._cells: list[tuple[int, Layouts, list[Layouts]]] = []
        for cell in cells:
            around, by_number = position.grid.around(cell), [0] * 9
            for number, layout in enumerate(layouts):
                if not layout >> cell & 1:
                    by_number[(layout & around).bit_count()] |= 1 << number
            self._cells.append((cell, sum(by_number), [some for some in by_number if some]))

    def best(self, live: Layouts) -> tuple[int, int | None]:
        """How many of these layouts can be won, and by which cell. A move must tell something."""
        self._budget.spend(len(self._cells))
        most, choice, count = 1, None, live.bit_count()
        ranked = sorted(self._cells, key=lambda entry: -(entry[1] & live).bit_count())
        for cell, safe, by_number in ranked:
            survivors = (safe & live).bit_count()
            if survivors <= most:
                break
            outcomes = [some & live for some in by_number if some & live]
            if len(outcomes) > 1:
                wins = sum(map(self._wins, outcomes))
                if wins > most or survivors == count:
                    most, choice = wins, cell
                if survivors == count:  # A free move can do no harm.
                    break
        return most, choice

    def _wins(self, live: Layouts) -> int:
        if live not in self._known:
            self._known[live] = self.best(live)[0] if live & live - 1 else 1
        return self._known[live]
