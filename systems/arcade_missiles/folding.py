"""Fits the arena's 30 rows into the lines there are."""

from dataclasses import dataclass
from typing import Literal

from arcade_missiles.components import LOWEST_SIGHT, ROWS

FEWEST_LINES = ROWS - LOWEST_SIGHT // 2


@dataclass(frozen=True, slots=True)
class Folding:
    """The top `pairs` pairs of rows each share one line."""

    pairs: int

    def line(self, row: int) -> int:
        return row // 2 if row < 2 * self.pairs else row - self.pairs

    def half(self, row: int) -> Literal["whole", "upper", "lower"]:
        if row >= 2 * self.pairs:
            return "whole"
        return "lower" if row % 2 else "upper"

    def row(self, line: int) -> int:
        """The row to aim at for a line. From an upper row the square covers both."""
        return 2 * line if line < self.pairs else line + self.pairs
