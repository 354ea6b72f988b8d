"""What a view draws on. A view draws its whole picture for each frame."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeVarTuple

from arcade_ecs.view.cells import OVER, Cell, Memo, nearest
from arcade_ecs.view.frame import Drawing, Frame
from arcade_ecs.view.glyphs import Glyphs, shown
from arcade_ecs.view.pixels import Dots, Edges, Pixels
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
    """A rectangle to draw in, with (0, 0) at its top left. Only its `visible` part shows."""

    __slots__ = ("_scroll", "_visible", "corner", "frame", "height", "width")

    def __init__(self, frame: Frame, corner: int, width: int, height: int, visible: Edges) -> None:
        self.frame = frame
        self.corner = corner
        """The place in the frame that (0, 0) has, or would have if the frame reached so far."""
        self.width, self.height = width, height
        self._visible = visible
        self._scroll: tuple[float, float] | None = None
        """For a camera, the exact point at the top left of the visible part."""

    @classmethod
    def over(cls, frame: Frame) -> Canvas:
        """A canvas for the whole frame."""
        return cls(frame, 0, frame.columns, frame.lines, (0, 0, frame.columns, frame.lines))

    @property
    def visible(self) -> Area:
        """The part of this canvas that lies inside all the canvases around it."""
        left, top, right, bottom = self._visible
        return Area(left, top, max(right - left, 0), max(bottom - top, 0))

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

    def region(self, x: float, y: float, width: float, height: float) -> Canvas:
        """A canvas for that rectangle, cut off at this one's far edges. Its corner never moves."""
        if type(x) is not int or type(y) is not int:
            x, y = _nearest_corner(x), _nearest_corner(y)
        if type(width) is not int or type(height) is not int:
            width, height = nearest(width), nearest(height)
        if width > self.width - x:  # `min` and `max` would make the whole call half as fast.
            width = self.width - x
        if height > self.height - y:
            height = self.height - y
        left, top, right, bottom = self._visible
        visible = (
            left - x if left > x else 0,
            top - y if top > y else 0,
            right - x if right - x < width else width,
            bottom - y if bottom - y < height else height,
        )
        corner = self.corner + y * self.frame.columns + x
        return Canvas(self.frame, corner, width, height, visible)

    def follow(self, x: float, y: float, width: float, height: float) -> Canvas:
        """A canvas for a level of that size, with (x, y) as near the middle as its edges allow.

        Text, pixels and dots each scroll in their own steps, so whatever is drawn at the followed
        place stands still on the screen.
        """
        width, height = nearest(width), nearest(height)
        scroll_x = max(min(x - self.width // 2, width - self.width), 0)
        scroll_y = max(min(y - self.height // 2, height - self.height), 0)
        columns, lines = nearest(scroll_x), nearest(scroll_y)
        level = self.region(-columns, -lines, width, height)
        level.width, level.height = width, height
        left, top, _, _ = level._visible
        level._scroll = (left - columns + scroll_x, top - lines + scroll_y)
        return level

    def locate(self, column: int, line: int) -> tuple[int, int] | None:
        """A cell of the terminal in this canvas's coordinates, if the canvas shows there."""
        left, top, right, bottom = self._visible
        first_line, first_column = divmod(self._place(left, top), self.frame.columns)
        x, y = column - first_column + left, line - first_line + top
        if left <= x < right and top <= y < bottom:
            return x, y
        return None

    def _place(self, x: int, y: int) -> int:
        return self.corner + y * self.frame.columns + x

    def put(self, x: float, y: float, text: Text, style: str = "") -> int:
        """Write text, and return the column after it."""
        if type(x) is not int or type(y) is not int:
            x, y = nearest(x), nearest(y)
        if not isinstance(text, str):
            for part, part_style in spans(text, style):
                x = self.put(x, y, part, part_style)
            return x
        left, top, right, bottom = self._visible
        end = x + len(text)
        if left <= x and end <= right and top <= y and y < bottom:
            frame = self.frame
            cells = _PLAIN_CELLS[text, style, frame.look.glyphs]
            if cells:
                layer = frame.top
                place = self.corner + y * frame.columns + x
                for cell in cells:
                    layer[place] = OVER[layer[place], cell] if place in layer else cell
                    place += 1
                return end
        return self._put_by_character(x, y, text, style)

    def _put_by_character(self, x: int, y: int, text: str, style: str) -> int:
        """The slow way, for text that is cut off or is not plain. See `_plain_cells`."""
        left, top, right, bottom = self._visible
        if not top <= y < bottom:
            return x + text_width(text)
        check_style(style)
        frame = self.frame
        layer = frame.top
        line_start = self._place(0, y)
        if "cursor" in style and left <= x < right:
            frame.cursor = line_start + x
        place = None
        for character in text:
            glyph, width = shown(character, frame.look.glyphs)
            if not width:  # A combining mark joins the character before it.
                if place is not None:
                    layer[place] = (layer[place][0] + glyph, layer[place][1])
            elif left <= x <= right - width:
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

    def centre(self, y: float, text: Text, style: str = "") -> None:
        self.put(max((self.width - text_width(text)) // 2, 0), y, text, style)

    def fill(self, colour: str | Sequence[str]) -> None:
        """Cover the canvas with a background: one colour, or one for each line."""
        left, top, right, bottom = self._visible
        line_colours = [colour] * (bottom - top) if isinstance(colour, str) else colour[top:]
        layer = self.frame.top
        for y, line_colour in zip(range(top, bottom), line_colours, strict=False):
            style = f"on-{line_colour}"
            check_style(style)
            cell = (" ", style)
            for place in _places_from(self.corner + y * self.frame.columns + left, right - left):
                layer[place] = cell

    def pixels(self) -> Pixels:
        return Pixels(self.frame, self.corner, self.width, self.height, self._visible, self._scroll)

    def dots(self) -> Dots:
        return Dots(self.frame, self.corner, self.width, self.height, self._visible, self._scroll)

    def box(self, x: float, y: float, width: float, height: float, style: str = "faint") -> None:
        """A rounded outline. What is inside stays."""
        if type(x) is not int or type(y) is not int:
            x, y = nearest(x), nearest(y)
        if type(width) is not int or type(height) is not int:
            width, height = nearest(width), nearest(height)
        edge = "─" * (width - 2)
        self.put(x, y, f"╭{edge}╮", style)
        for line in range(y + 1, y + height - 1):
            self.put(x, line, "│", style)
            self.put(x + width - 1, line, "│", style)
        self.put(x, y + height - 1, f"╰{edge}╯", style)

    def panel(self, lines: Sequence[Text], style: str = "dim", y: float | None = None) -> None:
        """Centred lines in a box that hides what is behind it. The first takes the cursor."""
        width = min(max(map(text_width, lines)) + 6, self.width)
        height = len(lines) + 2
        if y is None:
            y = max((self.height - height) // 2, 0)
        inside = self.region((self.width - width) // 2, nearest(y), width, height)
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

        Use it for things that seldom change, even if their canvas moves. The args must cover all
        that may change, and be snapshots such as tuples: a list that is changed in place still
        equals itself.
        """
        frame = self.frame
        if frame.is_caching:
            draw(self, *args)
            return
        inputs = (args, self.width, self.height, self._visible, self._scroll)
        drawings = frame.drawings.setdefault(draw, [])
        earlier_drawings = frame.earlier_drawings.get(draw, ())
        number = len(drawings)
        drawing = earlier_drawings[number] if number < len(earlier_drawings) else None
        if drawing is None or drawing.inputs != inputs:
            drawing = self._draw_apart(draw, args, inputs)
        elif drawing.corner != self.corner:
            drawing = drawing.moved_to(self.corner)
        drawings.append(drawing)
        if drawing.cursor is not None:
            frame.cursor = drawing.cursor
        is_top_layer_empty = not frame.top
        if is_top_layer_empty:  # It can stay on top. A new one would be one more to compare.
            frame.layers.insert(-1, drawing.layer)
        else:
            frame.top = {}
            frame.layers += (drawing.layer, frame.top)

    def _draw_apart(
        self, draw: Callable[..., Any], args: tuple[object, ...], inputs: object
    ) -> Drawing:
        """Call `draw` on a layer of its own, and leave the frame as it was."""
        frame = self.frame
        top = frame.top
        cursor = frame.cursor
        frame.top = {}
        frame.cursor = None
        frame.is_caching = True
        draw(self, *args)
        drawing = Drawing(inputs, self.corner, frame.top, frame.cursor)
        frame.is_caching = False
        frame.top = top
        frame.cursor = cursor
        return drawing


def _nearest_corner(number: float) -> int:
    """Halves go away from zero, so that a region at `-x` moves the place `x` exactly to 0."""
    return nearest(number) if number >= 0 else -nearest(-number)


@lru_cache(256)
def _places_from(start: int, count: int) -> tuple[int, ...]:
    """Filled layers share these numbers, which would otherwise be nearly half of their memory."""
    return tuple(range(start, start + count))


def _plain_cells(piece: tuple[str, str, Glyphs]) -> tuple[Cell, ...]:
    """The cells of a plain text, or none for any other.

    Nearly all text is plain: each character takes one column, and the style places no cursor.
    """
    text, style, glyphs = piece
    check_style(style)
    if "cursor" in style:
        return ()
    cells = []
    for character in text:
        glyph, width = shown(character, glyphs)
        if width != 1:
            return ()
        cells.append((glyph, style))
    return tuple(cells)


_PLAIN_CELLS = Memo(_plain_cells, most=2048)
