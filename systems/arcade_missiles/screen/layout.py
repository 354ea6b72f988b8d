"""Where each cell of the arena is in the window."""

from functools import lru_cache
from typing import Literal

from arcade_missiles.components import COLUMNS, GROUND, LOWEST_SIGHT, ROWS

FEWEST_LINES = ROWS - LOWEST_SIGHT // 2
MOST_LINES = 2 * ROWS
HARBOUR_LINES = 6
"""The most lines of water under the ground."""

Square = tuple[int, int, int, int]
"""Left, top, width and height, in pixels. A pixel is one column wide and half a line high."""


class Layout:
    """The arena's rows and columns as a window's lines and columns.

    In too few lines the top rows are folded, two to a line. A large window stretches the arena.
    """

    def __init__(self, columns: int, lines: int) -> None:
        self.scale = 2 if columns >= 2 * COLUMNS else 1
        """The columns that a cell takes."""
        self.width = COLUMNS * self.scale
        self.left = (columns - self.width) // 2
        self.height = min(lines, ROWS)
        if self.scale == 2 and lines > ROWS:
            harbour_lines = min((lines - ROWS) // 3, HARBOUR_LINES)
            self.height = min(lines - harbour_lines, MOST_LINES)
        spare_lines = lines - self.height
        self.top = max(spare_lines - HARBOUR_LINES, 0) * 2 // 3
        self.ground = self.top + self.height - 1
        self.folded_rows = 2 * max(ROWS - lines, 0)
        """How many rows, from the top, have half a line each."""
        self.has_sprites = self.scale == 2 and not self.folded_rows
        """Whether cells are large enough for missiles to be drawn in pixels."""
        self.edges = [2 * self.top + self._edge(row) for row in range(ROWS + 1)]
        """The pixel at which each row begins, at two pixels to a line."""
        self.lines = [(self.edges[row] + self.edges[row + 1]) // 4 for row in range(ROWS)]
        """The line on which each row's letters stand."""
        self.lines[GROUND] = self.ground
        self.halves = [self._half(row) for row in range(ROWS)]
        """The part of its line that each row has."""
        self.square_columns = [self._left_and_width(column) for column in range(COLUMNS)]
        """For each column, the left and the width of its `square`."""
        self.square_rows = [self._top_and_height(row) for row in range(ROWS)]
        """For each row, the top and the height of its `square`."""

    def _edge(self, row: int) -> int:
        if self.folded_rows:
            return max(row, 2 * row - self.folded_rows)
        return 2 * self.height * row // ROWS

    def x(self, column: int) -> int:
        return self.left + column * self.scale

    def _half(self, row: int) -> Literal["whole", "upper", "lower"]:
        if row >= self.folded_rows:
            return "whole"
        return "lower" if row % 2 else "upper"

    def centre_dot(self, row: int, column: int) -> tuple[int, int]:
        """The middle of a cell, in braille dots."""
        return 2 * self.x(column) + self.scale, self.edges[row] + self.edges[row + 1]

    def square(self, row: int, column: int) -> Square:
        """The area that a blast at this cell clears."""
        left, width = self.square_columns[column]
        top, height = self.square_rows[row]
        return left, top, width, height

    def _left_and_width(self, column: int) -> tuple[int, int]:
        first_column = max(column - 1, 0)
        end_column = min(column + 3, COLUMNS)
        return self.x(first_column), (end_column - first_column) * self.scale

    def _top_and_height(self, row: int) -> tuple[int, int]:
        top = self.edges[max(row - 1, 0)]
        bottom = self.edges[min(row + 3, GROUND)]
        return top, bottom - top

    def cell_at(self, x: int, line: int) -> tuple[int, int]:
        """The nearest row and column. Of two folded rows, the upper: its square covers both."""
        row = min(range(ROWS), key=lambda row: abs(self.lines[row] - line))
        column = (x - self.left) // self.scale
        return row, min(max(column, 0), COLUMNS - 1)


layout_for = lru_cache(64)(Layout)
"""The same object for the same size, which makes it a cheap argument of a cached layer."""
