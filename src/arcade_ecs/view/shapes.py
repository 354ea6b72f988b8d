"""Which cells a disc, a sprite or a line covers. Nothing here draws, so results can be reused."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from itertools import repeat
from math import ceil, floor, sqrt

from arcade_ecs.view.cells import BRAILLE, PIXELS, Cell, Layer

Grid = tuple[int, int, int, int]
"""A surface's first place, the frame's columns, and its width and height in pixels or dots."""
Ends = tuple[int, int, int, int]
"""The x and y of a line's start, and of its end."""
Dot = tuple[int, int, int, int]
"""A dot's step along its line, its place, and its x and y."""
Disc = tuple[tuple[int, ...], tuple[int, ...], tuple[int, ...]]
"""The places that a disc fills, those where it has only the upper pixel, and only the lower."""

DOT_BITS = ((1, 8), (2, 16), (4, 32), (64, 128))
"""The bit of each dot in a braille character, by the dot's row and column."""
_MOST_TRACK_COLOURS = 8
_SMALL_RADIUS = 16


def disc_places(grid: Grid, x: float, y: float, radius: float) -> Disc:
    """Small discs are remembered, since a burst shrinks through the sizes that it grew through."""
    if radius <= _SMALL_RADIUS:
        return _remembered_disc(grid, x, y, radius)
    return _disc(grid, x, y, radius)


def _disc(grid: Grid, x: float, y: float, radius: float) -> Disc:
    """A line of cells has two rows of pixels. The row nearer the disc's middle is the wider.

    Cells within the narrower row are whole, and the rest of the wider row are halves.
    """
    corner, columns, width, height = grid
    top, bottom = ceil(y - radius), floor(y + radius)
    if top > bottom:
        return (), (), ()
    whole: list[int] = []
    upper: list[int] = []
    lower: list[int] = []
    radius_squared = radius * radius
    for line in range(max(top, 0) // 2, min(bottom, height - 1) // 2 + 1):
        upper_row = 2 * line
        if upper_row + 0.5 > y:
            halves = upper
            wide_row = upper_row
            narrow_row = upper_row + 1
        else:
            halves = lower
            wide_row = upper_row + 1
            narrow_row = upper_row
        reach_squared = radius_squared - (wide_row - y) ** 2
        reach = sqrt(reach_squared) if reach_squared > 0 else 0.0
        left, right = ceil(x - reach), floor(x + reach) + 1
        if top <= narrow_row <= bottom:
            reach_squared = radius_squared - (narrow_row - y) ** 2
            reach = sqrt(reach_squared) if reach_squared > 0 else 0.0
            inner_left, inner_right = ceil(x - reach), floor(x + reach) + 1
        else:
            inner_left, inner_right = right, right
        if left < 0 or right > width:
            edges = (left, inner_left, inner_right, right)
            left, inner_left, inner_right, right = [min(max(edge, 0), width) for edge in edges]
        line_start = corner + line * columns
        whole += range(line_start + inner_left, line_start + inner_right)
        if left < inner_left:
            halves += range(line_start + left, line_start + inner_left)
        if inner_right < right:
            halves += range(line_start + inner_right, line_start + right)
    return tuple(whole), tuple(upper), tuple(lower)


_remembered_disc = lru_cache(1024)(_disc)


def sprite_cells(
    grid: Grid,
    x: int,
    y: int,
    rows: tuple[str, ...],
    inks: tuple[tuple[str, str], ...],
    scale: int,
    flip: bool,
) -> Layer:
    """`inks` pairs each character of the rows with its colour."""
    corner, columns, width, height = grid
    if flip:  # Short rows are first made as long as the longest, with a character of no colour.
        longest = max(map(len, rows), default=0)
        rows = tuple(row.ljust(longest, "\0")[::-1] for row in rows)
    colours = dict(inks)
    upper: dict[int, str] = {}
    lower: dict[int, str] = {}
    for row in range(max(y, 0), min(y + len(rows) * scale, height)):
        characters = rows[(row - y) // scale]
        line_start = corner + row // 2 * columns
        halves = lower if row % 2 else upper
        for column in range(max(x, 0), min(x + len(characters) * scale, width)):
            if colour := colours.get(characters[(column - x) // scale]):
                halves[line_start + column] = colour
    return {place: (PIXELS, upper.get(place, ""), lower.get(place, "")) for place in upper | lower}


def steps_of(x1: int, y1: int, x2: int, y2: int) -> int:
    """How many steps a line has. It has a dot at each, and one more at its start."""
    return max(abs(x2 - x1), abs(y2 - y1), 1)


def along(grid: Grid, ends: Ends, first: int = 0, last: int | None = None) -> Iterator[Dot]:
    """The dots of a line that lie on the surface, from one step to another."""
    corner, columns, width, height = grid
    x1, y1, x2, y2 = ends
    across, down = x2 - x1, y2 - y1
    steps = steps_of(x1, y1, x2, y2)
    rounding = steps // 2
    if last is None:
        last = steps
    for step in range(first, last + 1):
        x = x1 + (across * step + rounding) // steps
        y = y1 + (down * step + rounding) // steps
        if 0 <= x < width and 0 <= y < height:
            yield step, corner + (y >> 2) * columns + (x >> 1), x, y


class Track:
    """A whole line of dots, cell by cell, so that any part of it is a slice."""

    def __init__(self, grid: Grid, ends: Ends) -> None:
        self._steps = steps_of(*ends)
        self._places: list[int] = []
        self._entry_steps: list[int] = []
        """The step at which the line enters each place, and then the one after its last dot."""
        self._dot_bits: list[int] = []
        """The bit of each dot in its braille character."""
        cell_bits: list[int] = []
        last_place = None
        for step, place, x, y in along(grid, ends):
            bit = DOT_BITS[y & 3][x & 1]
            self._dot_bits.append(bit)
            if place == last_place:
                cell_bits[-1] |= bit
            else:
                last_place = place
                self._places.append(place)
                self._entry_steps.append(step)
                cell_bits.append(bit)
        first_step = self._entry_steps[0] if cell_bits else 0
        self._entry_steps.append(first_step + len(self._dot_bits))
        self._characters = [BRAILLE[bits] for bits in cell_bits]
        self._cells_by_colour: dict[str, list[tuple[int, Cell]]] = {}

    def part(self, share: float, skip: float, colour: str) -> Layer:
        """From `skip` to `share` of the way. Only the cells at the two ends can lack dots."""
        entry_steps = self._entry_steps
        first_step = entry_steps[0]
        start = int(skip * self._steps)
        end = int(share * self._steps) + 1
        if start < first_step:
            start = first_step
        if end > entry_steps[-1]:
            end = entry_steps[-1]
        if start >= end:
            return {}
        head = bisect_right(entry_steps, start) - 1
        tail = bisect_right(entry_steps, end - 1) - 1
        all_cells = self._cells_by_colour.get(colour) or self._remember_cells_in(colour)
        cells = dict(all_cells[head:tail])

        head_end = end if head == tail else entry_steps[head + 1]
        head_bits = self._dot_bits[start - first_step : head_end - first_step]
        tail_bits = self._dot_bits[entry_steps[tail] - first_step : end - first_step]
        cells[self._places[tail]] = BRAILLE[sum(tail_bits)], colour
        cells[self._places[head]] = BRAILLE[sum(head_bits)], colour
        return cells

    def _remember_cells_in(self, colour: str) -> list[tuple[int, Cell]]:
        if len(self._cells_by_colour) >= _MOST_TRACK_COLOURS:
            self._cells_by_colour.clear()
        cells = zip(self._characters, repeat(colour))
        self._cells_by_colour[colour] = list(zip(self._places, cells, strict=True))
        return self._cells_by_colour[colour]
