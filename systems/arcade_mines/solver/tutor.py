"""What a tip points at, and on what grounds."""

from typing import NamedTuple

from arcade_mines.solver.grid import Cells, Place, cells_of
from arcade_mines.solver.guess import best_guess
from arcade_mines.solver.odds import Odds, solve
from arcade_mines.solver.parts import TooTangled
from arcade_mines.solver.position import Position
from arcade_mines.solver.reasons import Reason, from_supposing, nearest_mine, why_a_mine, why_safe

TANGLED = "This position is too tangled to count exactly."

Flags = tuple[Place, ...]


class Finding(NamedTuple):
    """What the tutor knows about one cell."""

    safe: Reason | None = None
    risk: float | None = None
    """The risk of the best guess, if no cell is safe."""
    mine: Reason | None = None
    """With a guess, a certain mine that has no flag. Alone, the mine that was asked about."""
    tangled: bool = False

    @property
    def reason(self) -> Reason | None:
        """Why the cell is certain, or None if it is not."""
        if self.safe:
            return self.safe
        return self.mine if self.risk is None else None


def numbers_of(reason: Reason) -> tuple[int, ...]:
    """The numbers that a player must look at to see the reason."""
    steps = from_supposing(reason.steps) or reason.steps[-1:]
    return tuple(dict.fromkeys(number for step in steps for number in step.numbers))


def odds_of(position: Position) -> Odds | None:
    """The exact odds, or None if the position is too tangled to count."""
    try:
        return solve(position)
    except TooTangled:
        return None


def _safe_cells(position: Position, odds: Odds | None) -> Cells:
    if odds:
        return odds.safe
    _, safe = position.obvious()
    return safe


def _rightly_flagged(position: Position, odds: Odds | None, flags: Flags) -> Cells:
    """The flags that are on certain mines. Only such a flag saves explaining its mine."""
    if odds is None:
        return 0
    return cells_of(position.grid.index(*flag) for flag in flags) & odds.mines


def recommend(position: Position, near: Place, flags: Flags = ()) -> Place | None:
    """The safe cell that is easiest to see, or else the best of the safest guesses."""
    grid = position.grid
    odds = odds_of(position)
    if safe := _safe_cells(position, odds):
        known_mines = _rightly_flagged(position, odds, flags)
        reason = why_safe(position, safe, known_mines, grid.index(*near))
        return grid.point(reason.cell)
    if odds is None or odds.mines == position.hidden:
        return None
    return grid.point(best_guess(position, odds))


def explain(position: Position, place: Place | None, flags: Flags = ()) -> Finding:
    """Why a tip points where it does."""
    odds = odds_of(position)
    if place is None:
        return Finding(tangled=odds is None)
    cell = position.grid.index(*place)
    known_mines = _rightly_flagged(position, odds, flags)
    if _safe_cells(position, odds) >> cell & 1:
        return Finding(safe=why_safe(position, 1 << cell, known_mines, near=cell))
    if odds is None:
        return Finding(tangled=True)
    return Finding(risk=odds.chance(cell), mine=nearest_mine(position, known_mines, near=cell))


def look_back(position: Position, cells: tuple[Place, ...], flags: Flags) -> tuple[Place, Finding]:
    """Explain a past move: why its riskiest cell was certain, or else what a tip would say."""
    grid = position.grid
    odds = odds_of(position)
    if odds is None:
        return cells[0], Finding(tangled=True)
    place = max(cells, key=lambda cell: odds.chance(grid.index(*cell)))
    cell = grid.index(*place)
    if odds.mines >> cell & 1:
        known_mines = _rightly_flagged(position, odds, flags)
        return place, Finding(mine=why_a_mine(position, cell, known_mines))
    if not odds.safe >> cell & 1:
        place = recommend(position, place, flags) or place
    return place, explain(position, place, flags)
