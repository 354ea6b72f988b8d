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
    """The cell to guess. It may be less safe than the safest cell by the share `tolerance`."""
    least_safety = (1 - odds.lowest()) * (1 - tolerance) - 1e-12
    candidates = [cell for cell, chance in odds.frontier.items() if 1 - chance >= least_safety]
    if odds.interior and 1 - odds.elsewhere >= least_safety:
        candidates += _promising_interior(position, odds)
    candidates.sort(key=odds.chance)
    best = candidates[0]
    if len(candidates) == 1:
        return best

    best_worth = 0.0
    budget = Budget()
    memo: Memo = {}
    for cell in candidates[:MOST_CANDIDATES]:
        safety = 1 - odds.chance(cell)
        if safety * (1 + PROGRESS_BONUS) <= best_worth:
            break
        try:
            worth = _worth(position, odds, cell, best_worth, budget, memo)
        except TooTangled:
            break
        if worth > best_worth + 1e-12:
            best = cell
            best_worth = worth
    return best


def _promising_interior(position: Position, odds: Odds) -> list[int]:
    """Interior cells with few unknown neighbours, whose number is the likeliest to tell much."""
    grid = position.grid
    frontier = cells_of(odds.frontier)
    unknown = odds.interior | frontier
    _, _, _, with_eight_unknown = grid.count(unknown)
    rim = odds.interior & ~with_eight_unknown
    near = odds.interior & grid.spread(frontier)

    def unknown_neighbours(cell: int) -> int:
        around = grid.around(cell)
        return 2 * (around & odds.interior).bit_count() + (around & frontier).bit_count()

    return sorted(members(rim | near), key=unknown_neighbours)[:INTERIOR_CANDIDATES]


def _worth(
    position: Position, odds: Odds, cell: int, to_beat: float, budget: Budget, memo: Memo
) -> float:
    """A guess's worth: the chance of each number it may show, times the next move's safety.

    The sum stops early once it cannot exceed `to_beat`.
    """
    around = position.grid.around(cell) & position.hidden
    unexplored = 1 - odds.chance(cell)
    worth = 0.0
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
            return 1e-6  # The cell can show only one number, so it would tell nothing.
        unexplored -= share
        worth += share * (1 + PROGRESS_BONUS if then.safe else _next_safety(then))
    return worth


def _next_safety(odds: Odds) -> float:
    """The safety of the next guess. The runner-up counts too: one good cell leaves no choice."""
    chances = list(odds.frontier.values())
    if odds.interior:
        chances += [odds.elsewhere, odds.elsewhere]
    if not chances:
        return 1 + PROGRESS_BONUS
    chances.sort()
    return 1 - (4 * chances[0] + chances[1]) / 5
