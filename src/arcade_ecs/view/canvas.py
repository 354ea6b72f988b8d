"""What a view draws on. A view draws its whole picture for each frame."""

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


class Area(NamedTuple):
    """A rectangle of cells, for laying out a screen."""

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


class Canvas:
    """A rectangle to draw in. (0, 0) is its top left, and what falls outside is cut off."""

    def __init__(self, frame: Frame, left: int, top: int, width: int, height: int) -> None:
        self.frame = frame
        self._left, self._top = left, top
        self.width, self.height = width, height
        self.corner = top * frame.columns + left
        """The place in the frame of the canvas's top left cell."""

    @classmethod
    def over(cls, frame: Frame) -> Canvas:
        """A canvas for the whole frame."""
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
        left, top = max(x, 0), max(y, 0)
        right, bottom = min(x + width, self.width), min(y + height, self.height)
        return Canvas(self.frame, self._left + left, self._top + top, right - left, bottom - top)

    def locate(self, column: int, line: int) -> tuple[int, int] | None:
        """A cell of the terminal in this canvas's coordinates, if the cell lies inside."""
        x, y = column - self._left, line - self._top
        if 0 <= x < self.width and 0 <= y < self.height:
            return x, y
        return None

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
        line_start = self.corner + y * frame.columns
        if "cursor" in style and 0 <= x < self.width:
            frame.cursor = line_start + x
        end = x + len(text)
        if x >= 0 and end <= self.width:
            cells = _narrow_cells(text, style, frame.look.glyphs)
            if cells:
                layer = frame.top
                place = line_start + x
                for cell in cells:
                    layer[place] = OVER[layer[place], cell] if place in layer else cell
                    place += 1
                return end
        return self._put_by_character(line_start, x, text, style)

    def _put_by_character(self, line_start: int, x: int, text: str, style: str) -> int:
        """The slow way, for text that is cut off or has wide characters or combining marks."""
        check_style(style)
        frame = self.frame
        layer = frame.top
        place = None
        for character in text:
            glyph, width = shown(character, frame.look.glyphs)
            if not width:  # A combining mark joins the character before it.
                if place is not None:
                    layer[place] = (layer[place][0] + glyph, layer[place][1])
            elif 0 <= x <= self.width - width:
                place = line_start + x
                cell = (glyph, style)
                layer[place] = OVER[layer[place], cell] if place in layer else cell
                if width == 2:
                    layer[place + 1] = ("", layer[place][1])
                    frame.wide = True
            else:
                place = None
            x += width
        return x

    def centre(self, y: int, text: Text, style: str = "") -> None:
        self.put(max((self.width - text_width(text)) // 2, 0), y, text, style)

    def fill(self, colour: str | Sequence[str]) -> None:
        """Cover the canvas with a background: one colour, or one for each line."""
        line_colours = [colour] * self.height if isinstance(colour, str) else colour
        layer = self.frame.top
        for y, line_colour in zip(range(self.height), line_colours, strict=False):
            style = f"on-{line_colour}"
            check_style(style)
            cell = (" ", style)
            line_start = self.corner + y * self.frame.columns
            for place in _places_from(line_start, self.width):
                layer[place] = cell

    def pixels(self) -> Pixels:
        return Pixels(self.frame, self.corner, self.width, self.height)

    def dots(self) -> Dots:
        return Dots(self.frame, self.corner, self.width, self.height)

    def box(self, x: int, y: int, width: int, height: int, style: str = "faint") -> None:
        """A rounded outline. What is inside stays."""
        check_whole(width, height)
        edge = "─" * (width - 2)
        self.put(x, y, f"╭{edge}╮", style)
        for line in range(y + 1, y + height - 1):
            self.put(x, line, "│", style)
            self.put(x + width - 1, line, "│", style)
        self.put(x, y + height - 1, f"╰{edge}╯", style)

    def panel(self, lines: Sequence[Text], style: str = "dim", y: int | None = None) -> None:
        """Centred lines in a box that hides what is behind it. The first takes the cursor."""
        width = min(max(map(text_width, lines)) + 6, self.width)
        height = len(lines) + 2
        if y is None:
            y = max((self.height - height) // 2, 0)
        inside = self.region((self.width - width) // 2, y, width, height)
        inside.fill(PANEL)
        inside.put(max((width - text_width(lines[0])) // 2, 1), 1, "", "cursor")
        for line, text in enumerate(lines, 1):
            inside.region(1, line, width - 2, 1).centre(0, text)
        inside.box(0, 0, width, height, style)

    def progress(self, key: Hashable, length_ms: int) -> float:
        """How far an animation has come, from 0 to 1. It begins when its key is first asked for.

        The screen is redrawn until the animation ends. Where the player wants no motion, the
        progress is 1 at once.
        """
        animations = self.frame.animations
        return animations.progress(key, length_ms) if animations else 1.0

    def cached(self, draw: Callable[[Canvas, *Args], Any], *args: *Args) -> None:
        """Call `draw(canvas, *args)`, or reuse what it drew last frame if the args are equal.

        Use it for large things that seldom change. The args must cover all that may change,
        and be snapshots such as tuples: a list that is changed in place still equals itself.
        """
        frame = self.frame
        if frame.is_caching:
            draw(self, *args)
            return
        key: object = (draw, self.corner, self.width, self.height)
        while key in frame.cached_layers:  # Each further use in one frame has its own layer.
            key = (key,)
        cursor_before = frame.cursor
        drawing = frame.earlier_cached_layers.get(key)
        if drawing is None or drawing[0] != args:
            frame.top = {}
            frame.cursor = None
            frame.is_caching = True
            draw(self, *args)
            frame.is_caching = False
            drawing = (args, frame.top, frame.cursor)
        frame.cached_layers[key] = drawing
        _, layer, cursor = drawing
        frame.cursor = cursor_before if cursor is None else cursor
        frame.top = {}
        frame.layers += (layer, frame.top)


@lru_cache(256)
def _places_from(start: int, count: int) -> tuple[int, ...]:
    """Filled layers share these numbers, which would otherwise be nearly half of their memory."""
    return tuple(range(start, start + count))


@lru_cache(1024)
def _narrow_cells(text: str, style: str, glyphs: Glyphs) -> tuple[Cell, ...]:
    """The cells of a text whose characters each take one column, as nearly all do. Else none."""
    check_style(style)
    cells = []
    for character in text:
        glyph, width = shown(character, glyphs)
        if width != 1:
            return ()
        cells.append((glyph, style))
    return tuple(cells)
