"""Finer surfaces over a canvas: square pixels from half blocks, and dots from braille."""

from collections.abc import Iterable, Mapping, Sequence

from arcade_ecs.view.cells import BACKGROUND, BRAILLE, OVER, PIXELS, Layer, nearest, shown_as
from arcade_ecs.view.frame import Frame
from arcade_ecs.view.shapes import (
    DOT_BITS,
    Dot,
    Ends,
    Track,
    along,
    disc_places,
    sprite_cells,
    steps_of,
)

Edges = tuple[int, int, int, int]
"""The first column and line of a rectangle, and the first column and line past it."""

_NO_PIXELS = (PIXELS, "", "")


class _Surface:
    """A finer grid over a canvas. What falls outside is cut off.

    A colour is a theme's word, or one of the game's own.
    """

    ACROSS, DOWN = 1, 1
    """How many points a cell has."""

    def __init__(
        self,
        frame: Frame,
        corner: int,
        columns: int,
        lines: int,
        visible: Edges,
        scroll: tuple[float, float] | None,
    ) -> None:
        across, down = self.ACROSS, self.DOWN
        left, top, right, bottom = visible
        self.width, self.height = columns * across, lines * down
        self._frame = frame
        first_place = corner + top * frame.columns + left
        self._grid = (first_place, frame.columns, (right - left) * across, (bottom - top) * down)
        """The visible part. Each call takes `_left` and `_top` from its places, to draw on this."""
        if scroll:
            self._left, self._top = nearest(scroll[0] * across), nearest(scroll[1] * down)
        else:
            self._left, self._top = left * across, top * down

    def _ends_on_grid(self, x1: float, y1: float, x2: float, y2: float) -> Ends:
        if type(x1) is not int or type(y1) is not int or type(x2) is not int or type(y2) is not int:
            x1, y1, x2, y2 = nearest(x1), nearest(y1), nearest(x2), nearest(y2)
        return x1 - self._left, y1 - self._top, x2 - self._left, y2 - self._top

    def _lay(self, cells: Layer) -> None:
        """Put cells over what is there. This changes `cells`, so pass a copy of any to be kept."""
        layer = self._frame.top
        for place in cells.keys() & layer.keys():
            cells[place] = OVER[layer[place], cells[place]]
        layer.update(cells)


class Pixels(_Surface):
    """Two square pixels to a cell, one above the other."""

    DOWN = 2

    def rectangle(self, x: float, y: float, width: float, height: float, colour: str) -> None:
        if type(x) is not int or type(y) is not int:
            x, y = nearest(x), nearest(y)
        if type(width) is not int or type(height) is not int:
            width, height = nearest(width), nearest(height)
        colour = shown_as(colour, self._frame.look)
        corner, columns, grid_width, grid_height = self._grid
        x -= self._left
        y -= self._top
        # `min` and `max` would take a third of a small rectangle's time.
        left = x if x > 0 else 0
        top = y if y > 0 else 0
        right = x + width if x + width < grid_width else grid_width
        bottom = y + height if y + height < grid_height else grid_height
        if not colour or top >= bottom or left >= right:
            return
        whole = (PIXELS, colour, colour)
        for line in range(top // 2, (bottom + 1) // 2):
            line_start = corner + line * columns
            places = range(line_start + left, line_start + right)
            if 2 * line < top:
                self._set_halves((), places, colour)
            elif 2 * line + 1 == bottom:
                self._set_halves(places, (), colour)
            else:
                self._frame.top.update(dict.fromkeys(places, whole))

    def disc(self, x: float, y: float, radius: float, colour: str) -> None:
        """The pixels whose own x and y lie within the radius."""
        if colour := shown_as(colour, self._frame.look):
            whole, upper, lower = disc_places(self._grid, x - self._left, y - self._top, radius)
            layer = self._frame.top
            cell = (PIXELS, colour, colour)
            for place in whole:
                layer[place] = cell
            self._set_halves(upper, lower, colour)

    def line(self, x1: float, y1: float, x2: float, y2: float, colour: str) -> None:
        for _, _, x, y in along(self._grid, self._ends_on_grid(x1, y1, x2, y2)):
            self.rectangle(x + self._left, y + self._top, 1, 1, colour)

    def sprite(
        self,
        x: float,
        y: float,
        rows: Sequence[str],
        colours: Mapping[str, str],
        scale: int = 1,
        *,
        flip: bool = False,
    ) -> None:
        """Each character is a pixel of its colour. A character with no colour is transparent.

        `flip` swaps left and right.
        """
        if type(x) is not int or type(y) is not int or type(scale) is not int:
            x, y, scale = nearest(x), nearest(y), nearest(scale)
        x -= self._left
        y -= self._top
        _, _, width, _ = self._grid
        if x >= width or (x < 0 and x + scale * max(map(len, rows), default=0) <= 0):
            return  # Most of a level that scrolls lies to one side.
        frame = self._frame
        used = dict.fromkeys("".join(rows))
        inks = tuple((key, shown_as(colours[key], frame.look)) for key in used if key in colours)
        cells = frame.shape(sprite_cells, self._grid, x, y, tuple(rows), inks, scale, flip)
        self._lay(cells.copy())

    def _set_halves(self, upper: Iterable[int], lower: Iterable[int], colour: str) -> None:
        """Colour one half of each of these places. The other half shows what was there."""
        layer = self._frame.top
        for place in upper:
            below = layer.get(place, _NO_PIXELS)
            other_half = below[2] if len(below) == 3 else BACKGROUND[below[1]]
            layer[place] = PIXELS, colour, other_half
        for place in lower:
            below = layer.get(place, _NO_PIXELS)
            other_half = below[1] if len(below) == 3 else BACKGROUND[below[1]]
            layer[place] = PIXELS, other_half, colour


class Dots(_Surface):
    """Two by four dots to a cell, for thin lines and sparks. A cell's dots share one colour."""

    ACROSS, DOWN = 2, 4

    def dot(self, x: float, y: float, colour: str) -> None:
        if type(x) is not int or type(y) is not int:
            x, y = nearest(x), nearest(y)
        x -= self._left
        y -= self._top
        corner, columns, width, height = self._grid
        colour = shown_as(colour, self._frame.look)
        if colour and 0 <= x < width and 0 <= y < height:
            place = corner + (y >> 2) * columns + (x >> 1)
            self._lay_dots({place: (BRAILLE[DOT_BITS[y & 3][x & 1]], colour)}, colour)

    def line(
        self,
        x1: float,
        y1: float,
        x2: float,
        y2: float,
        colour: str,
        share: float = 1.0,
        skip: float = 0.0,
    ) -> None:
        """The part from `skip` to `share` of the way, so that a growing line keeps its dots."""
        ends = self._ends_on_grid(x1, y1, x2, y2)
        _, _, width, height = self._grid
        length = abs(x2 - x1) + abs(y2 - y1)
        # A single dot is not worth keeping as a track, nor is a line that lies mostly outside.
        if skip < 0 or not 0 < length < 2 * (width + height):
            steps = steps_of(*ends)
            first = int(skip * steps)
            last = int(min(share, 1) * steps)
            self._plot(along(self._grid, ends, first, last), colour)
        elif colour := shown_as(colour, self._frame.look):
            track = self._frame.shape(Track, self._grid, ends)
            self._lay_dots(track.part(share, skip, colour), colour)

    def lines(self, ends: Iterable[tuple[int, int, int, int]], colour: str) -> None:
        """Many short lines of one colour, for much less than a call each would cost."""
        if self._left or self._top:
            ends = [self._ends_on_grid(*line) for line in ends]
        self._plot((dot for line in ends for dot in along(self._grid, line)), colour)

    def _plot(self, dots: Iterable[Dot], colour: str) -> None:
        if colour := shown_as(colour, self._frame.look):
            bits: dict[int, int] = {}
            for _, place, x, y in dots:
                bits[place] = bits.get(place, 0) | DOT_BITS[y & 3][x & 1]
            cells: Layer = {place: (BRAILLE[lit], colour) for place, lit in bits.items()}
            self._lay_dots(cells, colour)

    def _lay_dots(self, cells: Layer, colour: str) -> None:
        """Where the terminal has no braille, each cell with dots is a full stop."""
        if self._frame.look.glyphs != "all":
            cells = dict.fromkeys(cells, (".", colour))
        self._lay(cells)
