"""Shows a picture of any size in a part of the screen: centred, cropped, and with no buttons."""

from collections.abc import Callable
from functools import partial

from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.cells import Cell, Layer, Memo, as_text
from arcade_ecs.view.frame import Frame
from arcade_ecs.view.look_and_sound import Look
from arcade_ecs.view.styles import appearance_of


class Inset:
    """Draws a picture on a frame of its own, so a failure half way leaves the screen whole."""

    def __init__(self) -> None:
        self._frame = Frame(0, 0)
        self._layout: object = None
        self._places: dict[int, int] = {}
        """For each place of the picture that shows, its place on the screen."""
        self._layers: list[tuple[Layer, Layer]] = []
        """Each layer of the last picture, and the same as the screen has it."""

    def draw(
        self,
        canvas: Canvas,
        size: tuple[int, int],
        draw: Callable[[Canvas], None],
        behind: str = "",
    ) -> None:
        """`draw` makes a picture of that size, and `behind` is the colour around it."""
        screen = canvas.frame
        frame = Frame(*size, screen.look, self._frame)
        self._frame = frame
        draw(Canvas.over(frame))

        place = (canvas.corner, canvas.width, canvas.height, canvas.visible)
        layout = (size, place, screen.columns, screen.look)
        if layout != self._layout:
            self._layout = layout
            self._places = _places(canvas, *size)
            self._layers = []
            self._cells = Memo(partial(_harmless, screen.look))
        already_moved = {id(layer): moved for layer, moved in self._layers}
        self._layers = [
            (layer, already_moved.get(id(layer)) or self._moved(layer)) for layer in frame.layers
        ]

        if behind:
            appearance_of(f"on-{behind}", screen.look)  # A bad colour must raise now.
            canvas.cached(Canvas.fill, behind)
        for _, moved in self._layers:
            canvas.cached(_lay, moved)
        screen.wide |= frame.wide
        screen.moving |= frame.moving

    def _moved(self, layer: Layer) -> Layer:
        """The layer, with each cell that shows at its place on the screen."""
        places = self._places
        cells = self._cells
        return {places[place]: cells[cell] for place, cell in layer.items() if place in places}


def _places(canvas: Canvas, columns: int, lines: int) -> dict[int, int]:
    left = _centred(columns, canvas.width)
    top = _centred(lines, canvas.height)
    corner = canvas.corner
    visible = canvas.visible
    stride = canvas.frame.columns
    return {
        (y - top) * columns + x - left: corner + y * stride + x
        for y in range(max(top, visible.y), min(top + lines, visible.bottom))
        for x in range(max(left, visible.x), min(left + columns, visible.right))
    }


def _centred(length: int, room: int) -> int:
    """Where a picture begins. Cropping rounds as centring does, so centred text stays whole."""
    if length > room:
        return -((length - room) // 2)
    return (room - length) // 2


def _harmless(look: Look, cell: Cell) -> Cell:
    """The cell without its button. A bad style raises here, and not as the screen is painted."""
    _, style = as_text(cell, look)
    appearance_of(style, look)
    if len(cell) == 2 and "@" in cell[1]:
        return cell[0], " ".join(word for word in cell[1].split() if not word.startswith("@"))
    return cell


def _lay(canvas: Canvas, layer: Layer) -> None:
    canvas.frame.top.update(layer)
