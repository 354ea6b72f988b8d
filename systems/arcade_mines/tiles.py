"""How cells look, and where the part of the board in view lies on the canvas."""

from typing import NamedTuple

from arcade_ecs import Canvas, Outcome, World
from arcade_mines.components import Cell, Flagged, Mine

_COLOURS = ("blue", "green", "red", "magenta", "orange", "cyan", "", "yellow")
NUMBER_STYLES = ("faint", *(f"{colour} bold" for colour in _COLOURS))
# Up to which chance: the glyph, its colour, and a large tile's. None can pass for a clue.
SHADES = (
    (0.0, "✓", "green", "safe"),
    (0.1, "▁", "green", "low"),
    (0.25, "▄", "yellow", "medium"),
    (0.5, "▆", "orange", "high"),
    (1 - 1e-12, "█", "red", "danger"),
    (1.0, "!", "red", "danger"),
)


class Tile(NamedTuple):
    glyph: str
    style: str
    surface: str = ""
    """The colour of a large tile that stands up from the board."""
    lit: bool = False
    """Whether a small tile shows its surface too."""


def tile(
    world: World, entity: int, outcome: Outcome | None, chance: float | None, exploded: bool
) -> Tile:
    cell, has_flag = world.get(entity, Cell), world.has(entity, Flagged)
    if cell.open:
        return Tile(str(cell.number or "·"), NUMBER_STYLES[cell.number])
    if exploded:
        return Tile("✶", "", "danger", lit=True)
    if outcome is Outcome.LOST and has_flag != world.has(entity, Mine):
        return Tile("✗", "orange bold") if has_flag else Tile("●", "red")
    flagged = has_flag or outcome is Outcome.WON
    if chance is not None:
        _, glyph, colour, surface = next(shade for shade in SHADES if chance <= shade[0])
        return Tile("⚑" if flagged else glyph, f"{colour} bold", surface, lit=glyph in "✓!")
    if flagged:
        won = outcome is Outcome.WON
        return Tile("⚑", "green bold", "safe") if won else Tile("⚑", "red bold", "high")
    return Tile("■", "tile")


class Viewport(NamedTuple):
    """Small cells are one column, with one between. Large ones are three, and two lines apart."""

    left: int
    """The canvas column of the first cell's glyph."""
    large: bool
    columns: range
    rows: range

    def place(self, x: int, y: int) -> tuple[int, int]:
        across, down = (4, 2) if self.large else (2, 1)
        return self.left + (x - self.columns.start) * across, (y - self.rows.start) * down

    def cell(self, column: int, line: int) -> tuple[int, int]:
        """The cell at a place on the canvas. It may lie out of view."""
        if self.large:
            return self.columns.start + (column - self.left + 1) // 4, self.rows.start + line // 2
        return self.columns.start + (column - self.left) // 2, self.rows.start + line

    def draw(self, canvas: Canvas, x: int, y: int, tile: Tile) -> None:
        column, line = self.place(x, y)
        raised = tile.surface and (self.large or tile.lit)
        style = f"ink bold on-{tile.surface}" if raised else tile.style
        if not self.large:
            canvas.put(column, line, tile.glyph, style)
        elif tile.glyph == "■":
            canvas.put(column - 1, line, "███", style)
            _draw_lower_edge(canvas, column, line, style)
        else:
            canvas.put(column - 1, line, f" {tile.glyph} ", style)
            if raised:
                _draw_lower_edge(canvas, column, line, tile.surface)

    def draw_cursor(self, canvas: Canvas, x: int, y: int, tile: Tile) -> None:
        column, line = self.place(x, y)
        if self.large and tile.glyph == "■":
            canvas.put(column - 1, line, "[■]", "ink on-focus bold")
            _draw_lower_edge(canvas, column, line, "focus")
        else:
            canvas.put(column - 1, line, "[", "bold")
            canvas.put(column + 1, line, "]", "bold")
            if tile.glyph == "■":
                canvas.put(column, line, "■", "bold")


def _draw_lower_edge(canvas: Canvas, column: int, line: int, style: str) -> None:
    if not canvas.ascii:
        canvas.put(column - 1, line + 1, "▀▀▀", style)


def following(shown: range, size: int, room: int, at: int, clicked: bool) -> range:
    """The stretch to show. It jumps to centre the cursor at an edge, so that few moves scroll.

    A cell that was clicked stays under the pointer, since a second click may follow.
    """
    room = min(room, size)
    margin = int(room > 4 and not clicked)
    first = shown.start
    if len(shown) != room or not first + margin <= at < first + room - margin:
        first = at - room // 2
    first = min(max(first, 0), size - room)
    return range(first, first + room)
