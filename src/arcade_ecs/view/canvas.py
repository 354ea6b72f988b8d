"""What a view draws on. It draws the whole picture each time."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeVarTuple

from arcade_ecs.view.cells import OVER, Cell, check_whole
from arcade_ecs.view.frame import Frame
from arcade_ecs.view.glyphs import Glyphs, shown
from arcade_ecs.view.pixels import Dots, Pixels
from arcade_ecs.view.styles import check_style
from arcade_ecs.view.text import Text, spans, text_width
from arcade_ecs.view.themes import PANEL

Args = TypeVarTuple("Args")


@lru_cache(1024)
def _narrow(text: str, style: str, glyphs: Glyphs) -> tuple[Cell, ...]:
    """Its cells if each character takes one column, as nearly all do. Otherwise none."""
    check_style(style)
    characters = [shown(character, glyphs) for character in text]
    if any(width != 1 for _, width in characters):
        return ()
    return tuple((character, style) for character, _ in characters)


class Canvas:
    """A rectangle to draw in. (0, 0) is its top left, and what falls outside is cut off."""

    def __init__(self, frame: Frame, left: int, top: int, width: int, height: int) -> None:
        self.frame, self._left, self._top = frame, left, top
        self.width, self.height = width, height

    @classmethod
    def over(cls, frame: Frame) -> Canvas:
        return cls(frame, 0, 0, frame.columns, frame.lines)

    @property
    def ascii(self) -> bool:
        """Whether glyphs are being replaced. Most views need not care."""
        return self.frame.look.glyphs == "ascii"

    @property
    def scenery(self) -> bool:
        """Whether own colours show. If not, the background is the terminal's, dark or light."""
        return self.frame.look.scenery

    @property
    def true_colour(self) -> bool:
        """Whether own colours show as their `rgb`, and not as their number among the 256."""
        return self.frame.look.depth == 24

    def region(self, x: int, y: int, width: int, height: int) -> Canvas:
        """A canvas for as much of that rectangle as lies inside this one."""
        if type(x + y + width + height) is not int:
            check_whole(x, y, width, height)
        right, bottom = min(x + width, self.width), min(y + height, self.height)
        x, y = max(x, 0), max(y, 0)
        return Canvas(self.frame, self._left + x, self._top + y, right - x, bottom - y)

    def locate(self, column: int, line: int) -> tuple[int, int] | None:
        """A cell of the terminal in this canvas's coordinates, if it lies inside."""
        x, y = column - self._left, line - self._top
        return (x, y) if 0 <= x < self.width and 0 <= y < self.height else None

    @property
    def corner(self) -> int:
        """The place in the frame of its top left cell."""
        return self._top * self.frame.columns + self._left

    def put(self, x: int, y: int, text: Text, style: str = "") -> int:
        """Write text, and return the column after it."""
        if type(x + y) is not int:
            check_whole(x, y)
        if not isinstance(text, str):
            for part, part_style in spans(text, style):
                x = self.put(x, y, part, part_style)
            return x
        if not 0 <= y < self.height:
            return x + text_width(text)
        frame = self.frame
        layer, start = frame.top, (self._top + y) * frame.columns + self._left
        if 0 <= x <= self.width - len(text) and (cells := _narrow(text, style, frame.look.glyphs)):
            place = start + x
            for cell in cells:
                layer[place] = OVER[layer[place], cell] if place in layer else cell
                place += 1
            return place - start
        check_style(style)
        last = None
        for character in text:
            character, width = shown(character, frame.look.glyphs)
            if not width:  # A combining mark joins the character before it.
                if last is not None:
                    layer[last] = (layer[last][0] + character, layer[last][1])
            elif 0 <= x <= self.width - width:
                last, cell = start + x, (character, style)
                layer[last] = OVER[layer[last], cell] if last in layer else cell
                if width == 2:
                    layer[last + 1], frame.wide = ("", layer[last][1]), True
            else:
                last = None
            x += width
        return x

    def centre(self, y: int, text: Text, style: str = "") -> None:
        self.put(max((self.width - text_width(text)) // 2, 0), y, text, style)

    def fill(self, colour: str | Sequence[str]) -> None:
        """Cover it with a background: one colour, or one for each line."""
        colours = [colour] * self.height if isinstance(colour, str) else colour
        layer, start = self.frame.top, self.corner
        for _, one in zip(range(self.height), colours, strict=False):
            cell = " ", f"on-{one}"
            check_style(cell[1])
            for place in range(start, start + self.width):
                layer[place] = cell
            start += self.frame.columns

    def pixels(self) -> Pixels:
        return Pixels(self.frame, self.corner, self.width, self.height)

    def dots(self) -> Dots:
        return Dots(self.frame, self.corner, self.width, self.height)

    def box(self, x: int, y: int, width: int, height: int, style: str = "faint") -> None:
        """A rounded outline. What is inside stays."""
        check_whole(width, height)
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
        inside.fill(PANEL)
        for line, text in enumerate(lines, 1):
            inside.region(1, line, width - 2, 1).centre(0, text)
        inside.box(0, 0, width, height, style)

    def progress(self, key: Hashable, length_ms: int) -> float:
        """How far an animation has come, from 0 to 1. It begins when its key is first asked for.

        The screen is redrawn until it ends. It is 1 at once where the player wants no motion.
        """
        animations = self.frame.animations
        return animations.progress(key, length_ms) if animations else 1.0

    def cached(self, draw: Callable[[Canvas, *Args], Any], *args: *Args) -> None:
        """Call `draw(canvas, *args)`, or reuse what it drew last frame if the args are equal.

        Use it for large things that seldom change. The args must cover all that may change,
        and be snapshots such as tuples: a list that is changed in place still equals itself.
        """
        frame = self.frame
        if frame.caching:
            draw(self, *args)
            return
        key: object = (draw, self._left, self._top, self.width, self.height)
        while key in frame.kept:  # It is drawn more than once, and each time has its own layer.
            key = (key,)
        entry = frame.reusable.get(key)
        if entry is None or entry[0] != args:
            frame.top, frame.caching = {}, True
            draw(self, *args)
            entry, frame.caching = (args, frame.top), False
        frame.kept[key] = entry
        frame.top = {}
        frame.layers += (entry[1], frame.top)


class Area(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height
