"""Sets of cells as the bits of one integer, so that one operation treats the whole board."""

from collections.abc import Iterable
from functools import cache

Place = tuple[int, int]
"""A cell's column and row, from 0 at the top left."""
Cells = int
"""A set of cells. A cell's index is the number of its bit."""
Counts = tuple[Cells, Cells, Cells, Cells]
"""A number from 0 to 8 for every cell, in binary: the cells whose 1, 2, 4 and 8 bit is set."""


def members(cells: Cells) -> list[int]:
    """The indexes in a set, ascending."""
    digits = bin(cells)[:1:-1]  # The lowest bit first, without the "0b".
    found = []
    index = digits.find("1")
    while index >= 0:
        found.append(index)
        index = digits.find("1", index + 1)
    return found


def members_of_dense(cells: Cells) -> list[int]:
    """The same as `members`, and quicker for a set that holds most of the board."""
    return [index for index, digit in enumerate(reversed(bin(cells))) if digit == "1"]


def cells_of(indexes: Iterable[int]) -> Cells:
    cells = 0
    for index in indexes:
        cells |= 1 << index
    return cells


class Grid:
    """Says which bit stands for which cell, on a board of one size.

    Rows lie end to end with an unused bit between them, so that shifts never wrap round. An
    index here therefore differs from an index of the `Board` component, which has no gaps.
    """

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.stride = width + 1
        """From a cell's index to that of the cell below."""
        self.origin = self.stride + 1
        """The index of the top left cell. The bits before it keep every neighbour's index >= 0."""
        block = {dy * self.stride + dx for dy in (-1, 0, 1) for dx in (-1, 0, 1)}
        self.offsets = sorted(block - {0})
        """From a cell's index to those of its eight neighbours."""
        self.window = cells_of(self.origin + offset for offset in self.offsets)
        """The eight bits around the origin, which a shift moves to any other cell."""
        self.everything = self.from_digits("1" * (width * height))

    def index(self, x: int, y: int) -> int:
        return self.origin + y * self.stride + x

    def point(self, index: int) -> Place:
        y, x = divmod(index - self.origin, self.stride)
        return x, y

    def in_reading_order(self, cells: Cells) -> tuple[int, ...]:
        """The cells as indexes without gaps, which is how the game counts them."""
        with_gaps = members(cells >> self.origin)
        return tuple([index - index // self.stride for index in with_gaps])

    def squared_distance(self, first: int, second: int) -> int:
        x, y = self.point(first)
        other_x, other_y = self.point(second)
        return (other_x - x) ** 2 + (other_y - y) ** 2

    def from_digits(self, digits: str) -> Cells:
        """A set from a 0 or a 1 for each cell, in reading order."""
        rows = [digits[start : start + self.width] for start in range(0, len(digits), self.width)]
        return int("0".join(rows)[::-1], 2) << self.origin

    def around(self, index: int) -> Cells:
        """A cell's neighbours."""
        return (self.window << (index - self.origin)) & self.everything

    def spread(self, cells: Cells) -> Cells:
        """The given cells and all that touch them."""
        wide = cells | cells << 1 | cells >> 1
        return (wide | wide << self.stride | wide >> self.stride) & self.everything

    def count(self, cells: Cells) -> Counts:
        """How many of each cell's neighbours are in the set.

        The sums are done by binary addition, for all cells at once: first the two side neighbours,
        then a row of three, then the sides plus the rows above and below.
        """
        left = cells << 1
        right = cells >> 1
        side_ones = left ^ right
        side_twos = left & right
        row_ones = side_ones ^ cells
        row_twos = side_twos | (side_ones & cells)
        stride = self.stride
        ones, carry = _add(side_ones, row_ones << stride, row_ones >> stride)
        twos, fours = _add(side_twos, row_twos << stride, row_twos >> stride)
        more_fours = twos & carry
        return ones, twos ^ carry, fours ^ more_fours, fours & more_fours


def _add(a: Cells, b: Cells, c: Cells) -> tuple[Cells, Cells]:
    """The sum and the carry of three bits, for every cell."""
    odd = a ^ b
    return odd ^ c, (a & b) | (odd & c)


def differing(a: Counts, b: Counts) -> Cells:
    """The cells whose two counts are not equal."""
    return (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) | (a[3] ^ b[3])


@cache
def grid_of(width: int, height: int) -> Grid:
    return Grid(width, height)
