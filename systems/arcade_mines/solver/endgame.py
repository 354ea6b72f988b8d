"""When few layouts are left, list them all and find the move that wins the most of them."""

from math import log

from arcade_mines.solver.grid import Cells, members
from arcade_mines.solver.odds import Memo, Odds, solve
from arcade_mines.solver.parts import Budget, TooTangled
from arcade_mines.solver.position import Position

MOST_LAYOUTS = 400
SEARCH_STEPS = 300_000

Layouts = int
"""A set of layouts: a bit for each place in the list of layouts."""


def winning_guess(position: Position, odds: Odds) -> int | None:
    """The best cell under perfect play, or None if that is too much to work out."""
    if odds.log_layouts > log(MOST_LAYOUTS):
        return None
    try:
        layouts = _layouts(position, odds, Budget(), {})
        search = _Search(position, members(position.hidden & ~odds.mines), layouts)
        every_layout = (1 << len(layouts)) - 1
        _, cell = search.best(every_layout)
    except TooTangled:
        return None
    return cell


def _layouts(position: Position, odds: Odds, budget: Budget, memo: Memo) -> list[Cells]:
    """The mines of every layout that fits, found by trying one uncertain cell both ways."""
    uncertain = position.hidden & ~(odds.mines | odds.safe)
    if not uncertain:
        return [odds.mines]
    cell = uncertain & -uncertain  # The lowest bit.
    if_a_mine = solve(position, odds.mines | cell, odds.safe, budget, memo)
    layouts = _layouts(position, if_a_mine, budget, memo)
    if_safe = solve(position, odds.mines, odds.safe | cell, budget, memo)
    return layouts + _layouts(position, if_safe, budget, memo)


class _Search:
    """Tries every order of moves. Each number that shows narrows the layouts that are possible."""

    def __init__(self, position: Position, cells: list[int], layouts: list[Cells]) -> None:
        self._budget = Budget(SEARCH_STEPS)
        self._wins_cache: dict[Layouts, int] = {}
        # For each cell: the layouts in which it is safe, and those split by the number it shows.
        self._cells: list[tuple[int, Layouts, list[Layouts]]] = []
        for cell in cells:
            around = position.grid.around(cell)
            by_number = [0] * 9
            for place, layout in enumerate(layouts):
                if not layout >> cell & 1:
                    by_number[(layout & around).bit_count()] |= 1 << place
            self._cells.append((cell, sum(by_number), [some for some in by_number if some]))

    def best(self, possible: Layouts) -> tuple[int, int | None]:
        """How many of the layouts can be won, and by which cell. A move must tell something."""
        self._budget.spend(len(self._cells))
        most_wins = 1
        choice = None
        count = possible.bit_count()
        safest_first = sorted(self._cells, key=lambda entry: -(entry[1] & possible).bit_count())
        for cell, safe, by_number in safest_first:
            survivors = (safe & possible).bit_count()
            if survivors <= most_wins:
                break
            outcomes = [some & possible for some in by_number if some & possible]
            if len(outcomes) > 1:
                wins = sum(map(self._wins, outcomes))
                if survivors == count:  # A safe move can do no harm.
                    return wins, cell
                if wins > most_wins:
                    most_wins = wins
                    choice = cell
        return most_wins, choice

    def _wins(self, possible: Layouts) -> int:
        if possible not in self._wins_cache:
            wins = 1
            if possible.bit_count() > 1:
                wins, _ = self.best(possible)
            self._wins_cache[possible] = wins
        return self._wins_cache[possible]
