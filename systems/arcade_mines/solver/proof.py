"""Finds a safe cell with a short proof: a set of numbers of which none can be left out."""

from functools import partial
from typing import NamedTuple

from arcade_mines.solver.grid import Cells, members
from arcade_mines.solver.odds import open_clues
from arcade_mines.solver.parts import Budget, Impossible, Part, TooTangled, connected
from arcade_mines.solver.position import Position

CANDIDATES = 24
"""How many of the nearest safe cells are tried."""
REACH = 8
"""How far from a cell its numbers are sought, before the whole frontier is tried."""


class Proof(NamedTuple):
    cell: int
    clues: Cells
    needs_count: bool
    """No numbers nearby are enough. It takes the mine count, or the whole frontier."""


def simplest_proof(position: Position, safe: Cells, near: int) -> Proof:
    """The proof that is easiest to see, among those for the safe cells closest to `near`."""
    grid = position.grid
    budget = Budget()
    all_clues = position.clues & grid.spread(position.hidden)
    safe_beside_clues = safe & grid.spread(all_clues)
    distance = partial(grid.squared_distance, near)
    cells = sorted(members(safe_beside_clues or safe), key=distance)[:CANDIDATES]
    nearest = cells[0]
    areas = {cell: grid.spread(1 << cell) for cell in cells}
    try:
        for _reach in range(2, REACH + 1):
            areas = {cell: grid.spread(area) for cell, area in areas.items()}
            proofs = [
                _trimmed_proof(position, cell, area & all_clues, budget)
                for cell, area in areas.items()
                if _proves(position, cell, area & all_clues, budget)
            ]
            if proofs:
                return min(proofs, key=lambda proof: proof.clues.bit_count())
        if _proves(position, nearest, all_clues, budget):
            return _trimmed_proof(position, nearest, all_clues, budget)
    except TooTangled:
        pass
    return Proof(nearest, all_clues, needs_count=True)


def _proves(position: Position, cell: int, clues: Cells, budget: Budget) -> bool:
    """Whether a mine in the cell contradicts these numbers, whatever the mine count."""
    budget.spend(50 + position.hidden.bit_length() // 100)
    reduced = position._replace(clues=clues)
    mines, safe = reduced.obvious(mines=1 << cell)
    unknown = reduced.hidden & ~(mines | safe)
    try:
        for part in connected(open_clues(reduced, mines, unknown)):
            Part(part, budget)
    except Impossible:
        return True
    return False


def _trimmed_proof(position: Position, cell: int, clues: Cells, budget: Budget) -> Proof:
    """Leave out every number that the proof can do without, the farthest first."""
    x, y = position.grid.point(cell)

    def remoteness(index: int) -> tuple[int, int]:
        other_x, other_y = position.grid.point(index)
        return max(abs(other_x - x), abs(other_y - y)), position.number(index)

    for clue in sorted(members(clues), key=remoteness, reverse=True):
        fewer = clues & ~(1 << clue)
        if _proves(position, cell, fewer, budget):
            clues = fewer
    return Proof(cell, clues, needs_count=False)
