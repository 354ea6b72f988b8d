"""Where the field lies in a window of any size."""

from typing import NamedTuple

from arcade_siege.field import GROUND, HEIGHT, WIDTH, Point

MOST_STRETCH = 1.2
"""Past this, the field keeps its shape and scenery fills the rest, so that bursts stay round."""


class Scale(NamedTuple):
    """The field's corner, and the size of one of its units, in pixels.

    A pixel is one column wide and half a line high. A braille dot is half a pixel each way.
    """

    left: int
    top: float
    across: float
    down: float

    @classmethod
    def of(cls, columns: int, lines: int) -> "Scale":
        widest = columns / WIDTH
        tallest = 2 * lines / HEIGHT
        across = min(widest, tallest * MOST_STRETCH)
        down = min(tallest, widest * MOST_STRETCH)
        left = round((columns - across * WIDTH) / 2)
        top = 2 * lines - down * HEIGHT
        return cls(left, top, across, down)

    @property
    def unit(self) -> float:
        """The pixels in a unit of the field, for round things."""
        return (self.across + self.down) / 2

    @property
    def is_large(self) -> bool:
        """Whether there is room for the finer sprites."""
        return self.across > 0.55

    @property
    def ground(self) -> int:
        """The first row of the earth. It begins a line, so that no cell is half sky."""
        return 2 * round((self.top + GROUND * self.down) / 2)

    def exact(self, point: Point) -> tuple[float, float]:
        """The middle of a point of the field, in pixels and their fractions."""
        return self.left + (point[0] + 0.5) * self.across, self.top + (point[1] + 0.5) * self.down

    def pixel(self, point: Point) -> Point:
        x, y = self.exact(point)
        return int(x // 1), int(y)

    def dot(self, point: Point) -> Point:
        x, y = self.exact(point)
        return int(2 * x // 1), int(2 * y)

    def cell(self, point: Point) -> Point:
        x, y = self.pixel(point)
        return x, y // 2

    def point(self, column: int, line: int) -> Point:
        """The middle of a cell, on the field."""
        x = (column + 0.5 - self.left) / self.across
        y = (2 * line + 1 - self.top) / self.down
        return int(x), int(y)
