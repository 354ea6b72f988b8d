"""Finer surfaces over a canvas: square pixels from half blocks, and dots from braille."""

from collections.abc import Iterable, Mapping, Sequence

from arcade_ecs.view.cells import BACKGROUND, BRAILLE, OVER, PIXELS, Layer, check_whole, shown_as
from arcade_ecs.view.frame import Frame
from arcade_ecs.view.shapes import (
    DOT_BITS,
    Dot,
    Track,
    along,
    disc_places,
    sprite_cells,
    steps_of,
)

_NO_PIXELS = (PIXELS, "", "")


class _Surface:
    """A finer grid over a canvas. What falls outside is cut off.

    A colour is a theme's word, or one of the game's own.
    """

    ACROSS, DOWN = 1, 1
    """How many points a cell has."""

    def __init__(self, frame: Frame, corner: int, columns: int, lines: int) -> None:
        self.width, self.height = columns * self.ACROSS, lines * self.DOWN
        self._frame = frame
        self._grid = (corner, frame.columns, self.width, self.height)

    def _lay(self, cells: Layer) -> None:
        """Put cells over what is there. This changes `cells`, so pass a copy of any to be kept."""
        layer = self._frame.top
        for place in cells.keys() & layer.keys():
            cells[place] = OVER[layer[place], cells[place]]
        layer.update(cells)


class Pixels(_Surface):
    """Two square pixels to a cell, one above the other."""

    DOWN = 2

    def rectangle(self, x: int, y: int, width: int, height: int, colour: str) -> None:
        if type(x + y + width + height) is not int:
            check_whole(x, y, width, height)
        colour = shown_as(colour, self._frame.look)
        left, right = max(x, 0), min(x + width, self.width)
        top, bottom = max(y, 0), min(y + height, self.height)
        if not colour or top >= bottom:
            return
        corner, columns, _, _ = self._grid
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
            whole, upper, lower = disc_places(self._grid, x, y, radius)
            layer = self._frame.top
            cell = (PIXELS, colour, colour)
            for place in whole:
                layer[place] = cell
            self._set_halves(upper, lower, colour)

    def line(self, x1: int, y1: int, x2: int, y2: int, colour: str) -> None:
        check_whole(x1, y1, x2, y2)
        for _, _, x, y in along(self._grid, (x1, y1, x2, y2)):
            self.rectangle(x, y, 1, 1, colour)

    def sprite(
        self, x: int, y: int, rows: Sequence[str], colours: Mapping[str, str], scale: int = 1
    ) -> None:
        """Each character is a pixel of its colour. A character with no colour is transparent."""
        if type(x + y + scale) is not int:
            check_whole(x, y, scale)
        frame = self._frame
        used = dict.fromkeys("".join(rows))
        inks = tuple((key, shown_as(colours[key], frame.look)) for key in used if key in colours)
        cells = frame.shape(sprite_cells, self._grid, x, y, tuple(rows), inks, scale)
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

    def dot(self, x: int, y: int, colour: str) -> None:
        if type(x + y) is not int:
            check_whole(x, y)
        self._plot(along(self._grid, (x, y, x, y), last=0), colour)

    def line(
        self, x1: int, y1: int, x2: int, y2: int, colour: str, share: float = 1.0, skip: float = 0.0
    ) -> None:
        """The part from `skip` to `share` of the way, so that a growing line keeps its dots."""
        if type(x1 + y1 + x2 + y2) is not int:
            check_whole(x1, y1, x2, y2)
        ends = (x1, y1, x2, y2)
        length = abs(x2 - x1) + abs(y2 - y1)
        # A single dot is not worth keeping as a track, nor is a line that lies mostly outside.
        if skip < 0 or not 0 < length < 2 * (self.width + self.height):
            steps = steps_of(*ends)
            first = int(skip * steps)
            last = int(min(share, 1) * steps)
            self._plot(along(self._grid, ends, first, last), colour)
        elif colour := shown_as(colour, self._frame.look):
            track = self._frame.shape(Track, self._grid, ends)
            self._lay_dots(track.part(share, skip, colour), colour)

    def lines(self, ends: Iterable[tuple[int, int, int, int]], colour: str) -> None:
        """Many short lines of one colour, for much less than a call each would cost."""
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
