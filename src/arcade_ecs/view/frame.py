"""Frames: one picture in layers, what differs from the last one, and animations across them."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable
from itertools import zip_longest
from math import inf
from typing import Any, TypeVar, TypeVarTuple

from arcade_ecs.view.cells import BLANK, OVER, Layer, as_text
from arcade_ecs.view.look_and_sound import RICHEST, Look
from arcade_ecs.view.text import text_width

T = TypeVar("T")
Args = TypeVarTuple("Args")

_NOTHING: Layer = {}


class Frame:
    """Sparse layers, the last on top."""

    __slots__ = (
        *(
            "_earlier_shapes",
            "_shapes",
            "animations",
            "caching",
            "columns",
            "kept",
            "layers",
            "lines",
        ),
        *("look", "moving", "reusable", "top", "wide"),
    )

    def __init__(
        self, columns: int, lines: int, look: Look = RICHEST, previous: Frame | None = None
    ) -> None:
        self.columns, self.lines, self.look = columns, lines, look
        self.top: Layer = {}
        self.layers = [self.top]
        self.kept: dict[object, tuple[object, Layer]] = {}
        self.reusable: dict[object, tuple[object, Layer]] = {}
        self._shapes: dict[object, Any] = {}
        self._earlier_shapes = previous._shapes if previous else self._shapes
        self.wide = self.caching = self.moving = False
        """`moving` asks for another frame soon."""
        self.animations: Animations | None = None
        if previous and (previous.columns, previous.lines, previous.look) == (columns, lines, look):
            self.reusable, self.wide = previous.kept, previous.wide

    def shape(self, work_out: Callable[[*Args], T], *args: *Args) -> T:
        """`work_out(*args)`, which is kept for as long as every frame asks for it."""
        key = work_out, args
        found: T | None = self._shapes.get(key)
        if found is None:
            found = self._shapes[key] = self._earlier_shapes.get(key) or work_out(*args)
        return found

    def stacked(self, places: Iterable[int] | None = None) -> Layer:
        """The layers as one, at these places or at every place that was drawn on."""
        layers = [layer for layer in self.layers if layer]
        if places is None or self.wide:
            merged = dict(layers[0]) if layers else {}
            for layer in layers[1:]:
                for place, cell in layer.items():
                    merged[place] = OVER[merged[place], cell] if place in merged else cell
            if self.wide:
                _mend_halves(merged)
            return merged if places is None else {at: merged.get(at, BLANK) for at in places}
        return stack(dict.fromkeys(places, BLANK), layers)

    def cells(self, places: Iterable[int] | None = None) -> Layer:
        """The same, with every cell as a character and a style."""
        return {place: as_text(cell, self.look) for place, cell in self.stacked(places).items()}

    def changed_places(self, previous: Frame) -> Collection[int]:
        """The places that may look different from the previous frame."""
        places = differences(self.layers, previous.layers)
        if self.wide:
            near = {place + side for place in places for side in (-1, 0, 1)}
            return [place for place in near if 0 <= place < self.columns * self.lines]
        return places

    def text(self) -> str:
        """The characters alone, line by line."""
        cells = self.cells()
        return "\n".join(
            "".join(cells.get(y * self.columns + x, BLANK)[0] for x in range(self.columns))
            for y in range(self.lines)
        )

    def find(self, text: str) -> tuple[int, int] | None:
        """The column and line at which it first shows."""
        for y, line in enumerate(self.text().split("\n")):
            if text in line:
                return text_width(line[: line.index(text)]), y
        return None


def stack(cells: Layer, layers: Iterable[Layer]) -> Layer:
    """Put the layers over these cells, and over no others."""
    places = cells.keys()
    for layer in filter(None, layers):
        for place in places & layer.keys():
            cell = layer[place]
            is_solid = len(cell) == 3 and cell[1] and cell[2]
            cells[place] = cell if is_solid else OVER[cells[place], cell]
    return cells


def differences(layers: Iterable[Layer], earlier: Iterable[Layer]) -> set[int]:
    """The places at which any layer differs from the one that was at its height."""
    places: set[int] = set()
    for new, old in zip_longest(layers, earlier, fillvalue=_NOTHING):
        if new is not old and new != old:
            gone = old.copy()
            take = gone.pop
            places.update([place for place, cell in new.items() if take(place, None) != cell], gone)
    return places


def _mend_halves(cells: Layer) -> None:
    """Blank what is left of any wide character that something else half covers."""

    def is_wide(place: int) -> bool:
        character = cells.get(place, BLANK)[0]
        return character >= "\u1100" and text_width(character) == 2

    for place, cell in list(cells.items()):
        if not cell[0]:
            if not is_wide(place - 1):
                cells[place] = (" ", cell[1])
        elif is_wide(place) and cells.get(place + 1, BLANK)[0]:
            cells[place] = (" ", cell[1])


class Changes:
    """Follows the frames of one size, from a blank one.

    The backdrop is the layers up to the last that covers half of the frame. It is kept stacked.
    """

    def __init__(self, columns: int, lines: int) -> None:
        self.frame = Frame(columns, lines)
        self._depth, self._backdrop = 0, [BLANK] * (columns * lines)

    def to(self, frame: Frame) -> Layer:
        """The stacked cells of the next frame, wherever it may look different."""
        previous, self.frame = self.frame, frame
        layers, backdrop = frame.layers, self._backdrop
        old_depth, depth = self._depth, len(layers)
        while depth and 2 * len(layers[depth - 1]) <= len(backdrop):
            depth -= 1
        self._depth, back, front = depth, layers[:depth], layers[depth:]
        if places := differences(back, previous.layers[:old_depth]):
            for place, cell in stack(dict.fromkeys(places, BLANK), back).items():
                backdrop[place] = cell
        if frame.wide:  # Half of a wide character depends on the cell beside it.
            return frame.stacked(frame.changed_places(previous))
        places |= differences(front, previous.layers[old_depth:])
        return stack({place: backdrop[place] for place in places}, front)


FRAME_S = 1 / 30


class Animations:
    """One begins in the first frame that asks for it, and is forgotten in the first that does not.

    Those that are asked for in the very first frame, or while time stands still, are already over.
    """

    def __init__(self) -> None:
        self.running = False
        """Whether any of those that this frame asked for has further to go."""
        self._now_ms, self._last_s = 0.0, inf
        self._began: dict[Hashable, float] = {}
        self._earlier: dict[Hashable, float] = {}
        self._starts = False

    def begin_frame(self, time_s: float, moving: bool) -> None:
        self._starts = moving and self._last_s != inf
        if self._starts:
            self._now_ms += (time_s - self._last_s) * 1000
        self._last_s = time_s if moving else inf
        self._earlier, self._began, self.running = self._began, {}, False

    def progress(self, key: Hashable, length_ms: int) -> float:
        began = self._earlier.get(key, self._now_ms if self._starts else -inf)
        self._began[key] = began
        share = min((self._now_ms - began) / length_ms, 1.0)
        self.running |= share < 1
        return share
