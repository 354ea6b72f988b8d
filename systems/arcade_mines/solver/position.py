"""What a player sees. Flags are only opinions, so a position has none."""

from typing import NamedTuple

from arcade_mines.solver.grid import Cells, Counts, Grid, differing, grid_of
from arcade_mines.solver.parts import WORK_LIMIT

HIDDEN = "H"
_OPENED = str.maketrans("012345678H", "1111111110")
_BITS = [
    str.maketrans("012345678H", "".join(str(n >> bit & 1) for n in range(9)) + "0")
    for bit in range(4)
]
"""For each of the four bits of a number, a table from a cell's face to that bit."""


class Position(NamedTuple):
    """The open numbers and the mine count, which are all that the solver may go by."""

    grid: Grid
    mines: int
    """How many mines the whole board has."""
    hidden: Cells
    clues: Cells
    """The open cells whose numbers may be used: all of them, except in the search for a proof."""
    numbers: Counts
    steps: int = WORK_LIMIT
    """The most work that counting its odds may take."""

    @classmethod
    def from_faces(cls, width: int, height: int, mines: int, faces: str) -> "Position":
        """`faces` has a digit or `H` for each cell, in reading order."""
        grid = grid_of(width, height)
        opened = grid.from_digits(faces.translate(_OPENED))
        ones, twos, fours, eights = (grid.from_digits(faces.translate(bit)) for bit in _BITS)
        return cls(grid, mines, grid.everything & ~opened, opened, (ones, twos, fours, eights))

    def number(self, index: int) -> int:
        """The number that an open cell shows."""
        ones, twos, fours, eights = self.numbers
        bit = 1 << index
        return (ones & bit | (twos & bit) << 1 | (fours & bit) << 2 | (eights & bit) << 3) >> index

    def after(self, index: int, number: int) -> "Position":
        """The position if a hidden cell turned out to show this number."""
        cell = 1 << index
        ones, twos, fours, eights = (
            plane | cell if number >> bit & 1 else plane & ~cell
            for bit, plane in enumerate(self.numbers)
        )
        numbers = (ones, twos, fours, eights)
        return Position(
            self.grid, self.mines, self.hidden & ~cell, self.clues | cell, numbers, self.steps
        )

    def obvious(self, mines: Cells = 0, safe: Cells = 0) -> tuple[Cells, Cells]:
        """The known mines and safe cells, with all that follows from one number at a time."""
        grid = self.grid
        clues = self.clues
        numbers = self.numbers
        while unknown := self.hidden & ~(mines | safe):
            need_every_cell = clues & ~differing(grid.count(mines | unknown), numbers)
            mines |= grid.spread(need_every_cell) & unknown
            have_every_mine = clues & ~differing(grid.count(mines), numbers)
            new_safe = grid.spread(have_every_mine) & unknown & ~mines
            safe |= new_safe
            if not new_safe:
                break
        return mines, safe
