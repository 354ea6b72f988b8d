"""Writes an animated GIF one frame at a time, since Pillow's own writer holds all of them.

Each picture has only the cells that changed, and a palette of just their colours.
"""

import struct
from collections import Counter
from collections.abc import Iterator
from functools import partial
from math import dist
from typing import BinaryIO

from PIL import GifImagePlugin, Image

from arcade_ecs.export.film import Film
from arcade_ecs.export.font import HEIGHT, WIDTH
from arcade_ecs.export.photograph import Rgb, Tile, paint, tiles_in
from arcade_ecs.session.arcade import Arcade
from arcade_ecs.session.request import Request
from arcade_ecs.terminal.abilities import Abilities
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.cells import BLANK
from arcade_ecs.view.frame import Changes, Frame

FRAME_MS = 40
SHORTEST_MS = 20
"""Browsers show a shorter picture for a tenth of a second."""
LONGEST_MS = 3000
"""Longer stillness is cut down to this."""
_CLEAR = 0
"""The number in each palette that lets the picture before show through."""
_MOST_COLOURS = 255
_LEAVE_IN_PLACE = 1
"""The disposal method that draws each picture over the one before."""
_LOOP_FOR_EVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"


def write_gif(arcade: Arcade, film: Film, size: tuple[int, int], file: BinaryIO) -> Iterator[float]:
    """Write the film, yielding the share that is done after each step. The caller may stop there.

    Raises BadInput if the size is too small, and Disagreement.
    """
    playback = film.playback
    wanted = arcade.resolver.look_and_sound(Request(playback.header.game, playback.game))
    look = Abilities(24, "all", modern=False).look(wanted, "dark")
    film.check_fit(*size)
    for _ in film.wind():
        yield 0
    gif = Gif(file, *size)
    frame = None
    while True:
        frame = Frame(*size, look, frame)
        film.draw(Canvas.over(frame))
        gif.add(frame, film.time_ms)
        yield film.progress
        if not film.advance(FRAME_MS):
            break
    gif.finish(film.length_ms)


class Gif:
    """A GIF that is being written. Add frames of one size and one look, and then finish it."""

    def __init__(self, file: BinaryIO, columns: int, lines: int) -> None:
        self._file = file
        self._columns = columns
        self._changes = Changes(columns, lines)
        self._shown: list[Tile | None] = [None] * (columns * lines)
        self._inexact: dict[int, Tile] = {}
        """The cells whose colours did not fit in the last palette. The next picture mends them."""
        self._waiting: dict[int, Tile] = {}
        """The last picture, whose length is known once a different one comes."""
        self._since_ms = 0
        self._is_first = True
        screen = struct.pack("<HHBBB", columns * WIDTH, lines * HEIGHT, 0xF0, 0, 0)
        file.write(b"GIF89a" + screen + bytes(6) + _LOOP_FOR_EVER)

    def add(self, frame: Frame, time_ms: int) -> None:
        """Show the frame from this time until the time of the next frame."""
        cells = self._changes.advance_to(frame)
        tiles = tiles_in(frame.look)
        shown = self._shown
        if not self._waiting:
            cells = dict.fromkeys(range(len(shown)), BLANK) | cells
            self._since_ms = time_ms
        changed = {}
        for place, cell in cells.items():
            tile = tiles[cell]
            if tile != shown[place]:
                shown[place] = tile
                changed[place] = tile
        if changed and time_ms - self._since_ms >= SHORTEST_MS:
            self._write(time_ms)
            self._waiting = self._inexact
            self._since_ms = time_ms
        self._waiting |= changed

    def finish(self, time_ms: int) -> None:
        self._write(max(time_ms, self._since_ms + SHORTEST_MS))
        self._file.write(b";")

    def _write(self, until_ms: int) -> None:
        """Write the waiting picture, cropped to the cells that changed."""
        cells = {divmod(place, self._columns): tile for place, tile in self._waiting.items()}
        lines, columns = zip(*cells, strict=True)
        left, top = min(columns), min(lines)
        width = (max(columns) + 1 - left) * WIDTH
        height = (max(lines) + 1 - top) * HEIGHT
        image = Image.new("P", (width, height), _CLEAR)
        palette = self._choose_palette(image)
        for (line, column), tile in cells.items():
            paint(image, column - left, line - top, tile, palette)
        hundredths = until_ms // 10 - self._since_ms // 10  # So that roundings do not add up.
        data = GifImagePlugin.getdata(
            image,
            (left * WIDTH, top * HEIGHT),
            duration=min(10 * hundredths, LONGEST_MS),
            disposal=_LEAVE_IN_PLACE,
            include_color_table=True,
            transparency=None if self._is_first else _CLEAR,
        )
        self._file.writelines(data)
        data.clear()  # A class of Pillow's holds this list until the next full collection.
        self._is_first = False

    def _choose_palette(self, image: Image.Image) -> dict[Rgb, int]:
        """Number the colours. If there are too many, each rare one takes the nearest's number."""
        uses = Counter(rgb for tile in self._waiting.values() for rgb in (tile.ink, tile.paper))
        common = [rgb for rgb, _ in uses.most_common(_MOST_COLOURS)]
        image.putpalette(bytes(3) + b"".join(map(bytes, common)))
        numbers = {rgb: number for number, rgb in enumerate(common, _CLEAR + 1)}
        rare = uses.keys() - numbers.keys()
        self._inexact = {
            at: tile for at, tile in self._waiting.items() if tile.ink in rare or tile.paper in rare
        }
        for rgb in rare:
            nearest = min(common, key=partial(dist, rgb))
            numbers[rgb] = numbers[nearest]
        return numbers
