"""Chooses a cell when none is safe, by the chance of surviving this move and the next."""

from math import exp

from arcade_mines.solver.grid import cells_of, members
from arcade_mines.solver.odds import Memo, Odds, solve
from arcade_mines.solver.parts import Budget, Impossible, TooTangled
from arcade_mines.solver.position import Position

PROGRESS_BONUS = 0.06
"""How much more a guess is worth if it is sure to be followed by a safe move."""
INTERIOR_CANDIDATES = 4
MOST_CANDIDATES = 16


def best_guess(position: Position, odds: Odds, tolerance: float = 0.0) -> int:
    """Looks at cells whose chance of being safe is within that share of the best."""
    floor = (1 - odds.lowest()) * (1 - tolerance) - 1e-12
    cells = [cell for cell, chance in odds.frontier.items() if 1 - chance >= floor]
    if odds.interior and 1 - odds.elsewhere >= floor:
        cells += _promising_interior(position, odds)
    cells.sort(key=odds.chance)
    best, best_worth = cells[0], 0.0
    budget, memo = Budget(), Memo()
    for cell in cells[:MOST_CANDIDATES] if len(cells) > 1 else ():
        safety = 1 - odds.chance(cell)
        if safety * (1 + PROGRESS_BONUS) <= best_worth:
            break
        try:
            worth = _worth(position, odds, cell, best_worth, budget, memo)
        except TooTangled:
            break
        if worth > best_worth + 1e-12:
            best, best_worth = cell, worth
    return best


def _promising_interior(position: Position, odds: Odds) -> list[int]:
    """Interior cells with few unknown neighbours, whose number is the likeliest to tell much."""
    grid = position.grid
    frontier = cells_of(odds.frontier)
    unknown = odds.interior | frontier
    rim = odds.interior & ~grid.count(unknown)[3]
    near = odds.interior & grid.spread(frontier)

    def crowd(cell: int) -> int:
        around = grid.around(cell)
        return 2 * (around & odds.interior).bit_count() + (around & frontier).bit_count()

    return sorted(members(rim | near), key=crowd)[:INTERIOR_CANDIDATES]


def _worth(
    position: Position, odds: Odds, cell: int, to_beat: float, budget: Budget, memo: Memo
) -> float:
    """Over every number that the cell may show: its chance, times how the next move stands."""
    around = position.grid.around(cell) & position.hidden
    unexplored, worth = 1 - odds.chance(cell), 0.0
    for number in range((around & odds.mines).bit_count(), around.bit_count() + 1):
        if unexplored < 1e-9 or worth + unexplored * (1 + PROGRESS_BONUS) <= to_beat:
            break
        budget.spend(position.hidden.bit_length() // 10)
        try:
            then = solve(position.after(cell, number), odds.mines, 0, budget, memo)
        except Impossible:
            continue
        share = exp(then.log_layouts - odds.log_layouts)
        if share > 1 - odds.chance(cell) - 1e-9 and not then.safe:
            return 1e-6  # It can show only one number, so it would tell nothing.
        unexplored -= share
        worth += share * (1 + PROGRESS_BONUS if then.safe else _next_safety(then))
    return worth


def _next_safety(odds: Odds) -> float:
    """Mostly the safest cell, but also the runner-up: one good cell alone leaves no choice."""
    chances = sorted([*odds.frontier.values(), *[odds.elsewhere] * (2 if odds.interior else 0)])
    return 1 - (4 * chances[0] + chances[1]) / 5 if chances else 1 + PROGRESS_BONUS
