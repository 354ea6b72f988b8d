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


class Position(NamedTuple):
    grid: Grid
    mines: int
    """How many there are on the whole board."""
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
        ones, twos, fours, eights = self.numbers
        bit = 1 << index
        return (ones & bit | (twos & bit) << 1 | (fours & bit) << 2 | (eights & bit) << 3) >> index

    def after(self, index: int, number: int) -> "Position":
        """The position if a hidden cell turned out to show this number."""
        cell = 1 << index
        ones, twos, fours, eights = (
            plane & ~cell | cell * (number >> bit & 1) for bit, plane in enumerate(self.numbers)
        )
        numbers = (ones, twos, fours, eights)
        return Position(
            self.grid, self.mines, self.hidden & ~cell, self.clues | cell, numbers, self.steps
        )

    def obvious(self, mines: Cells = 0, safe: Cells = 0) -> tuple[Cells, Cells]:
        """All the mines and safe cells that follow from one number at a time, given these."""
        grid, clues, numbers = self.grid, self.clues, self.numbers
        while unknown := self.hidden & ~(mines | safe):
            crowded = clues & ~differing(grid.count(mines | unknown), numbers)
            new_mines = grid.spread(crowded) & unknown
            mines |= new_mines
            content = clues & ~differing(grid.count(mines), numbers)
            new_safe = grid.spread(content) & unknown & ~mines
            safe |= new_safe
            if not new_safe:
                break
        return mines, safe
