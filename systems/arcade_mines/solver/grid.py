"""Sets of cells as the bits of one integer, so that one operation treats the whole board."""

from collections.abc import Iterable
from functools import cache

Cells = int
"""A set of cells."""
Counts = tuple[int, int, int, int]
"""A number from 0 to 8 for every cell: the cells with a 1, a 2, a 4 and an 8 in it."""


def members(cells: Cells) -> list[int]:
    """The indexes in a set, ascending."""
    digits, found = bin(cells)[:1:-1], []
    index = digits.find("1")
    while index >= 0:
        found.append(index)
        index = digits.find("1", index + 1)
    return found


def cells_of(indexes: Iterable[int]) -> Cells:
    cells = 0
    for index in indexes:
        cells |= 1 << index
    return cells


class Grid:
    """Rows lie end to end with an unused bit between them, so that shifts never wrap round."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.stride = stride = width + 1
        self.origin = stride + 1
        self.offsets = sorted({dy * stride + dx for dy in (-1, 0, 1) for dx in (-1, 0, 1)} - {0})
        self.window = cells_of(self.origin + offset for offset in self.offsets)
        self.everything = self.from_digits("1" * (width * height))

    def index(self, x: int, y: int) -> int:
        return self.origin + y * self.stride + x

    def point(self, index: int) -> tuple[int, int]:
        y, x = divmod(index - self.origin, self.stride)
        return x, y

    def from_digits(self, digits: str) -> Cells:
        """A set from a 0 or a 1 for each cell, in reading order."""
        rows = [digits[start : start + self.width] for start in range(0, len(digits), self.width)]
        return int("0".join(rows)[::-1], 2) << self.origin

    def around(self, index: int) -> Cells:
        return (self.window << (index - self.origin)) & self.everything

    def spread(self, cells: Cells) -> Cells:
        """These cells and all that touch them."""
        wide = cells | cells << 1 | cells >> 1
        return (wide | wide << self.stride | wide >> self.stride) & self.everything

    def count(self, cells: Cells) -> Counts:
        """How many of each cell's neighbours are in the set: binary adders, on all at once."""
        left, right = cells << 1, cells >> 1
        side_ones, side_twos = left ^ right, left & right
        row_ones, row_twos = side_ones ^ cells, side_twos | side_ones & cells
        stride = self.stride
        ones, carry = _add(side_ones, row_ones << stride, row_ones >> stride)
        twos, fours = _add(side_twos, row_twos << stride, row_twos >> stride)
        more_fours = twos & carry
        return ones, twos ^ carry, fours ^ more_fours, fours & more_fours


def _add(a: Cells, b: Cells, c: Cells) -> tuple[Cells, Cells]:
    odd = a ^ b
    return odd ^ c, a & b | odd & c


def differing(a: Counts, b: Counts) -> Cells:
    return a[0] ^ b[0] | a[1] ^ b[1] | a[2] ^ b[2] | a[3] ^ b[3]


@cache
def grid_of(width: int, height: int) -> Grid:
    return Grid(width, height)
