"""Frames: one picture in layers, what differs from the last one, and animations across them."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable
from itertools import zip_longest
from math import inf
from typing import Any, TypeVar, TypeVarTuple

from msgspec import Struct

from arcade_ecs.view.cells import BLANK, OVER, Cell, Layer, as_text
from arcade_ecs.view.look_and_sound import RICHEST, Look
from arcade_ecs.view.text import text_width

T = TypeVar("T")
Args = TypeVarTuple("Args")

FRAME_S = 1 / 30
"""The time between the frames of an animation."""
_NO_CELLS: Layer = {}
_FIRST_WIDE_CHARACTER = "\u1100"


class Drawing(Struct):
    """What one call of `Canvas.cached` has drawn."""

    inputs: object
    """The arguments of the call, and the size and visible part of its canvas."""
    corner: int
    layer: Layer
    cursor: int | None

    def moved_to(self, corner: int) -> Drawing:
        shift = corner - self.corner
        layer = {}
        for place, cell in self.layer.items():
            layer[place + shift] = cell
        cursor = None if self.cursor is None else self.cursor + shift
        return Drawing(self.inputs, corner, layer, cursor)


class Frame:
    """One picture of the whole terminal, as sparse layers with the last on top.

    A layer that is reused from the previous frame is the same object, and so quick to compare.
    """

    __slots__ = (
        "_earlier_shapes",
        "_shapes",
        "animations",
        "columns",
        "cursor",
        "drawings",
        "earlier_drawings",
        "is_caching",
        "layers",
        "lines",
        "look",
        "moving",
        "top",
        "wide",
    )

    def __init__(
        self, columns: int, lines: int, look: Look = RICHEST, previous: Frame | None = None
    ) -> None:
        self.columns, self.lines = columns, lines
        self.look = look
        self.top: Layer = {}
        """The layer that is being drawn on."""
        self.layers = [self.top]
        self.drawings: dict[object, list[Drawing]] = {}
        """For each function that was given to `Canvas.cached`, what its calls drew, in order."""
        self.earlier_drawings: dict[object, list[Drawing]] = {}
        self.cursor: int | None = None
        """The place where the terminal's cursor is to rest, if any text has asked for it."""
        self.is_caching = False
        """Whether a cached layer is being drawn."""
        self.wide = False
        """Whether any character may be two columns wide."""
        self.moving = False
        """Whether another frame is wanted soon."""
        self.animations: Animations | None = None
        self._shapes: dict[object, Any] = {}
        self._earlier_shapes = self._shapes
        if previous:
            self._earlier_shapes = previous._shapes
            if previous.columns == columns and previous.lines == lines and previous.look == look:
                self.earlier_drawings = previous.drawings
                self.wide = previous.wide

    def shape(self, work_out: Callable[[*Args], T], *args: *Args) -> T:
        """`work_out(*args)`, which is kept for as long as every frame asks for it."""
        key = work_out, args
        shape: T | None = self._shapes.get(key)
        if shape is None:
            shape = self._earlier_shapes.get(key) or work_out(*args)
            self._shapes[key] = shape
        return shape

    def stacked(self, places: Iterable[int] | None = None) -> Layer:
        """The layers as one, at these places or at every place that was drawn on."""
        if places is None:
            return self._merged()
        if self.wide:  # Half of a wide character depends on the cell beside it.
            merged = self._merged()
            return {place: merged.get(place, BLANK) for place in places}
        cells = dict.fromkeys(places, BLANK)
        _stack_layers_on(cells, self.layers)
        return cells

    def _merged(self) -> Layer:
        merged: Layer = {}
        for layer in self.layers:
            if not merged:
                merged = layer.copy()
                continue
            for place, cell in layer.items():
                merged[place] = OVER[merged[place], cell] if place in merged else cell
        if self.wide:
            _blank_lone_halves(merged)
        return merged

    def cells(self, places: Iterable[int] | None = None) -> Layer:
        """Like `stacked`, with every cell as a character and a style."""
        return {place: as_text(cell, self.look) for place, cell in self.stacked(places).items()}

    def changed_places(self, previous: Frame) -> Collection[int]:
        """The places that may look different from the previous frame."""
        size = self.columns * self.lines
        places = _cells_behind_changes(self.layers, previous.layers, [BLANK] * size).keys()
        if not self.wide:
            return places
        # A change to one half of a wide character blanks the other half.
        with_neighbours = {place + side for place in places for side in (-1, 0, 1)}
        return [place for place in with_neighbours if 0 <= place < size]

    def text(self) -> str:
        """The characters alone, line by line."""
        cells = self.cells()
        lines = []
        for line in range(self.lines):
            places = range(line * self.columns, (line + 1) * self.columns)
            lines.append("".join([cells.get(place, BLANK)[0] for place in places]))
        return "\n".join(lines)

    def find(self, text: str) -> tuple[int, int] | None:
        """The column and line at which a text first shows."""
        for y, line in enumerate(self.text().split("\n")):
            if text in line:
                return text_width(line[: line.index(text)]), y
        return None


class Changes:
    """Follows the frames of one size, from a blank one, and gives what differs in each.

    The layers up to the last one that covers half of the frame are the backdrop. The backdrop
    seldom changes, so it is kept stacked, and only the layers in front of it are stacked anew.
    """

    def __init__(self, columns: int, lines: int) -> None:
        self.frame = Frame(columns, lines)
        self._backdrop = [BLANK] * (columns * lines)
        self._back_layers: list[Layer] = []
        self._front_layers: list[Layer] = []

    def advance_to(self, frame: Frame) -> Layer:
        """The stacked cells of the next frame, wherever it may look different."""
        previous = self.frame
        self.frame = frame
        layers = frame.layers
        half = len(self._backdrop) // 2
        back_count = len(layers)
        while back_count and len(layers[back_count - 1]) <= half:
            back_count -= 1
        back_layers = layers[:back_count]
        front_layers = layers[back_count:]
        earlier_front_layers = self._front_layers
        self._front_layers = front_layers

        changed_backdrop = _NO_CELLS
        if back_layers != self._back_layers:
            changed_backdrop = self._restack_backdrop(back_layers)
        self._back_layers = back_layers
        if frame.wide:
            return frame.stacked(frame.changed_places(previous))
        # Start from the backdrop wherever anything changed, and stack the front layers on that.
        cells = _cells_behind_changes(front_layers, earlier_front_layers, self._backdrop)
        if changed_backdrop:
            cells |= changed_backdrop
        _stack_layers_on(cells, front_layers)
        return cells

    def _restack_backdrop(self, layers: list[Layer]) -> Layer:
        """Returns the cells of the backdrop that may have changed."""
        backdrop = self._backdrop
        cells = _cells_behind_changes(layers, self._back_layers, [BLANK] * len(backdrop))
        _stack_layers_on(cells, layers)
        for place, cell in cells.items():
            backdrop[place] = cell
        return cells


def _cells_behind_changes(layers: list[Layer], earlier: list[Layer], behind: list[Cell]) -> Layer:
    """The cells of `behind` where a layer differs from the earlier layer with the same index."""
    cells = {}
    for new, old in zip_longest(layers, earlier, fillvalue=_NO_CELLS):
        if new is old or new == old:
            continue
        unmatched = old.copy()
        for place, cell in new.items():
            if unmatched.pop(place, None) != cell:
                cells[place] = behind[place]
        for place in unmatched:
            cells[place] = behind[place]
    return cells


def _stack_layers_on(cells: Layer, layers: list[Layer]) -> None:
    """Put the layers over these cells, and over no others."""
    for layer in layers:
        smaller, larger = (layer, cells) if len(layer) < len(cells) else (cells, layer)
        for place in smaller:
            if place in larger:
                cell = layer[place]
                is_two_pixels = len(cell) == 3 and cell[1] and cell[2]
                cells[place] = cell if is_two_pixels else OVER[cells[place], cell]


def _blank_lone_halves(cells: Layer) -> None:
    """Blank what is left of any wide character that something else half covers."""

    def is_wide(place: int) -> bool:
        character = cells.get(place, BLANK)[0]
        return character >= _FIRST_WIDE_CHARACTER and text_width(character) == 2

    for place, cell in list(cells.items()):
        is_right_half = not cell[0]
        if is_right_half:
            if not is_wide(place - 1):
                cells[place] = (" ", cell[1])
        elif is_wide(place) and cells.get(place + 1, BLANK)[0]:
            cells[place] = (" ", cell[1])


class Animations:
    """The animations of one screen. They change no world and no recording.

    An animation begins in the first frame that asks for it, and is forgotten in the first that
    does not. If it begins in the very first frame, or while time stands still, it is already over.
    """

    def __init__(self, time: Callable[[], float]) -> None:
        """`time` gives seconds. It is read only for a frame that has an animation."""
        self.running = False
        """Whether any animation that this frame asked for has further to go."""
        self._time = time
        self._now_ms = 0.0
        self._last_read_s = 0.0
        self._was_moving = False
        self._time_passes = False
        """Whether time has passed since the last frame."""
        self._began_ms: dict[Hashable, float] = {}
        self._earlier_began_ms: dict[Hashable, float] = {}

    def begin_frame(self, *, moving: bool) -> None:
        self._time_passes = moving and self._was_moving
        self._was_moving = moving
        self._earlier_began_ms = self._began_ms
        self._began_ms = {}
        self.running = False

    def progress(self, key: Hashable, length_ms: int) -> float:
        if not self._began_ms:  # This is the frame's first animation.
            self._read_time()
        start_if_new_ms = self._now_ms if self._time_passes else -inf
        began_ms = self._earlier_began_ms.get(key, start_if_new_ms)
        self._began_ms[key] = began_ms
        share = min((self._now_ms - began_ms) / length_ms, 1.0)
        self.running |= share < 1
        return share

    def _read_time(self) -> None:
        time_s = self._time()
        if self._time_passes and self._earlier_began_ms:
            self._now_ms += (time_s - self._last_read_s) * 1000
        self._last_read_s = time_s
