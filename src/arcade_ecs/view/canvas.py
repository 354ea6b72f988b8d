"""Views draw a whole frame each time. Layers make that cheap to compare with the last one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest
from typing import Any, TypeVarTuple

from arcade_ecs.view.glyphs import Glyphs, shown
from arcade_ecs.view.text import Text, spans, text_width

Cell = tuple[str, str]
"""A character and its style. The right half of a wide character is the empty string."""
Layer = dict[int, Cell]
"""Cells by `line * columns + column`."""
Args = TypeVarTuple("Args")

BLANK: Cell = (" ", "")


class Frame:
    """One picture of the whole terminal: sparse layers, the last on top."""

    def __init__(
        self, columns: int, lines: int, glyphs: Glyphs = "all", previous: Frame | None = None
    ) -> None:
        self.columns, self.lines, self.glyphs = columns, lines, glyphs
        self.top: Layer = {}
        self.layers = [self.top]
        self.kept: dict[object, tuple[object, Layer]] = {}
        self.reusable: dict[object, tuple[object, Layer]] = {}
        self.wide = False
        self.caching = False
        if previous and self.same_shape(previous):
            self.reusable, self.wide = previous.kept, previous.wide

    def same_shape(self, other: Frame) -> bool:
        mine = (self.columns, self.lines, self.glyphs)
        return mine == (other.columns, other.lines, other.glyphs)

    def canvas(self) -> Canvas:
        return Canvas(self, 0, 0, self.columns, self.lines)

    def cells(self, places: Iterable[int] | None = None) -> Layer:
        """What shows at these places, or at every place that was drawn on."""
        if places is None or self.wide:
            merged = {place: cell for layer in self.layers for place, cell in layer.items()}
            if self.wide:
                _mend_halves(merged)
            return merged if places is None else {at: merged.get(at, BLANK) for at in places}
        found = {}
        downwards = [layer for layer in self.layers[::-1] if layer]
        for place in places:
            for layer in downwards:
                if place in layer:
                    found[place] = layer[place]
                    break
            else:
                found[place] = BLANK
        return found

    def changed_places(self, previous: Frame) -> list[int]:
        """The places that may look different from the previous frame, some more than once."""
        places: list[int] = []
        nothing: Layer = {}
        for new, old in zip_longest(self.layers, previous.layers, fillvalue=nothing):
            if new is not old and new != old:
                places += [place for place, cell in new.items() if old.get(place) != cell]
                places += [place for place in old if place not in new]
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


def _mend_halves(cells: Layer) -> None:
    """Blank what is left of any wide character that something else half covers."""

    def is_wide(place: int) -> bool:
        return text_width(cells.get(place, BLANK)[0]) == 2

    for place, (character, style) in list(cells.items()):
        lone_right = not character and not is_wide(place - 1)
        if lone_right or (is_wide(place) and cells.get(place + 1, BLANK)[0]):
            cells[place] = (" ", style)


class Canvas:
    """A rectangle to draw in. (0, 0) is its top left, and what falls outside is cut off."""

    def __init__(self, frame: Frame, left: int, top: int, width: int, height: int) -> None:
        self._frame, self._left, self._top = frame, left, top
        self.width, self.height = width, height
        self.ascii = frame.glyphs == "ascii"
        """Whether glyphs are being replaced. Most views need not care."""

    def region(self, x: int, y: int, width: int, height: int) -> Canvas:
        """A canvas for as much of that rectangle as lies inside this one."""
        right, bottom = min(x + width, self.width), min(y + height, self.height)
        x, y = max(x, 0), max(y, 0)
        return Canvas(self._frame, self._left + x, self._top + y, right - x, bottom - y)

    def locate(self, column: int, line: int) -> tuple[int, int] | None:
        """A cell of the terminal in this canvas's coordinates, if it lies inside."""
        x, y = column - self._left, line - self._top
        return (x, y) if 0 <= x < self.width and 0 <= y < self.height else None

    def put(self, x: int, y: int, text: Text, style: str = "") -> int:
        """Write text, and return the column after it."""
        if not isinstance(text, str):
            for part, part_style in spans(text, style):
                x = self.put(x, y, part, part_style)
            return x
        if not 0 <= y < self.height:
            return x + text_width(text)
        frame = self._frame
        layer, start = frame.top, (self._top + y) * frame.columns + self._left
        last = None
        for character in text:
            character, width = shown(character, frame.glyphs)
            if not width:  # A combining mark joins the character before it.
                if last is not None:
                    layer[last] = (layer[last][0] + character, style)
            elif 0 <= x <= self.width - width:
                layer[last := start + x] = (character, style)
                if width == 2:
                    layer[last + 1], frame.wide = ("", style), True
            else:
                last = None
            x += width
        return x

    def centre(self, y: int, text: Text, style: str = "") -> None:
        self.put(max((self.width - text_width(text)) // 2, 0), y, text, style)

    def box(self, x: int, y: int, width: int, height: int, style: str = "faint") -> None:
        """A rounded outline. What is inside stays."""
        self.put(x, y, f"╭{'─' * (width - 2)}╮", style)
        for line in range(y + 1, y + height - 1):
            self.put(x, line, "│", style)
            self.put(x + width - 1, line, "│", style)
        self.put(x, y + height - 1, f"╰{'─' * (width - 2)}╯", style)

    def panel(self, lines: Sequence[Text], style: str = "dim", y: int | None = None) -> None:
        """Centred lines in a box that hides what is behind it."""
        width = min(max(map(text_width, lines)) + 6, self.width)
        height = len(lines) + 2
        y = max((self.height - height) // 2, 0) if y is None else y
        inside = self.region((self.width - width) // 2, y, width, height)
        for line, text in enumerate(lines, 1):
            inside.put(0, line, " " * width)
            inside.region(1, line, width - 2, 1).centre(0, text)
        inside.box(0, 0, width, height, style)

    def cached(self, draw: Callable[[Canvas, *Args], Any], *args: *Args) -> None:
        """Call `draw(canvas, *args)`, or reuse what it drew last frame if the args are equal.

        Use it for large things that seldom change. The args must cover all that may change,
        and be snapshots such as tuples: a list that is changed in place still equals itself.
        """
        frame = self._frame
        if frame.caching:
            draw(self, *args)
            return
        key = (draw, self._left, self._top, self.width, self.height)
        entry = frame.reusable.get(key)
        if entry is None or entry[0] != args:
            frame.top, frame.caching = {}, True
            draw(self, *args)
            entry, frame.caching = (args, frame.top), False
        frame.kept[key] = entry
        frame.top = {}
        frame.layers += (entry[1], frame.top)
