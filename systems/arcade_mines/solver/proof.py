"""Finds a safe cell with a short proof: a set of numbers of which none can be left out."""

from typing import NamedTuple

from arcade_mines.solver.grid import Cells, members
from arcade_mines.solver.odds import open_clues
from arcade_mines.solver.parts import Budget, Impossible, Part, TooTangled, connected
from arcade_mines.solver.position import Position

CANDIDATES = 24
REACH = 8


class Proof(NamedTuple):
    cell: int
    clues: Cells
    needs_count: bool
    """No numbers nearby are enough. It takes the mine count, or the whole frontier."""


def simplest_proof(position: Position, safe: Cells, near: int) -> Proof:
    """The easiest to see among the safe cells that are closest to `near`."""
    grid, budget = position.grid, Budget()
    x, y = grid.point(near)

    def distance(index: int) -> int:
        other_x, other_y = grid.point(index)
        return (other_x - x) ** 2 + (other_y - y) ** 2

    frontier = position.clues & grid.spread(position.hidden)
    cells = sorted(members(safe & grid.spread(frontier) or safe), key=distance)[:CANDIDATES]
    areas = {cell: grid.spread(1 << cell) for cell in cells}
    try:
        for reach in range(1, REACH + 1):
            proofs = [
                Proof(cell, _trimmed(position, cell, area & frontier, budget), False)
                for cell, area in areas.items()
                if reach > 1 and _proves(position, cell, area & frontier, budget)
            ]
            if proofs:
                return min(proofs, key=lambda proof: proof.clues.bit_count())
            areas = {cell: grid.spread(area) for cell, area in areas.items()}
        if _proves(position, cells[0], frontier, budget):
            return Proof(cells[0], _trimmed(position, cells[0], frontier, budget), False)
    except TooTangled:
        pass
    return Proof(cells[0], frontier, True)


def _proves(position: Position, cell: int, clues: Cells, budget: Budget) -> bool:
    """Whether a mine in the cell contradicts these numbers, whatever the mine count."""
    budget.spend(50 + position.hidden.bit_length() // 100)
    partial = position._replace(clues=clues)
    mines, safe = partial.obvious(mines=1 << cell)
    try:
        for part in connected(open_clues(partial, mines, partial.hidden & ~(mines | safe))):
            Part(part, budget)
    except Impossible:
        return True
    return False


def _trimmed(position: Position, cell: int, clues: Cells, budget: Budget) -> Cells:
    """Leave out every number that the proof can do without, the farthest first."""
    x, y = position.grid.point(cell)

    def remoteness(index: int) -> tuple[int, int]:
        other_x, other_y = position.grid.point(index)
        return max(abs(other_x - x), abs(other_y - y)), position.number(index)

    for clue in sorted(members(clues), key=remoteness, reverse=True):
        if _proves(position, cell, fewer := clues & ~(1 << clue), budget):
            clues = fewer
    return clues
