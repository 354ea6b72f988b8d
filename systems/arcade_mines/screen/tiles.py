"""What each cell shows, whatever the size of its tile."""

from collections.abc import Mapping
from math import hypot
from typing import NamedTuple

from arcade_ecs import Outcome, World, percent
from arcade_mines.components import Board, Cell, Cursor, Flagged, Mine
from arcade_mines.screen import palette
from arcade_mines.screen.palette import Surface
from arcade_mines.solver.grid import Place
from arcade_mines.solver.odds import Odds
from arcade_mines.solver.position import Position

_CREST = 2.0
"""The width in cells of the bright front of the ripple that crosses a finished board."""


class Tile(NamedTuple):
    """The look of one cell."""

    glyph: str
    ink: str
    surface: Surface
    figure: str = ""
    """The cell's risk, which shows in place of the glyph where it fits."""


TileRows = tuple[tuple[Tile, ...], ...]
HIDDEN = Tile("■", "tile", palette.HIDDEN)
_FLAG = Tile("►", palette.CLOTH, palette.FLAGGED)
_MARKS = {
    "●": Tile("●", palette.SHADES[-1].ink, palette.SHADES[-1].surface),
    "◆": Tile("◆", palette.WHITE, palette.KNOWN),
    "►": _FLAG,
    "✗": Tile("✗", palette.AMBER, palette.DULL),
    "✓": Tile("✓", palette.SHADES[0].ink, palette.SHADES[0].surface),
    "?": Tile("?", palette.SHADES[3].ink, palette.SHADES[3].surface),
}
_OPEN = [Tile(str(n or "·"), ink, palette.FLOOR) for n, ink in enumerate(palette.NUMBERS)]


def without_sprite(tile: Tile) -> Tile:
    """A flag that is only a glyph is easy to miss, so its whole tile turns red."""
    return Tile("►", palette.WHITE, palette.SMALL_FLAGGED) if tile == _FLAG else tile


class Notes(NamedTuple):
    """What the solver adds to the board."""

    odds: tuple[Odds, Position] | None = None
    marked: tuple[Place, ...] = ()
    """The numbers that a tip relies on."""
    missed: frozenset[Place] = frozenset()
    """The cells that were safe when the game was lost."""
    marks: Mapping[Place, str] = {}
    """The hidden cells that a tip speaks of, each with its glyph."""
    focus: Place | None = None
    """Where a tip on a past move points. The board then shows as it was before that move."""


def tiles_of(world: World, columns: range, rows: range, notes: Notes, ripple: float) -> TileRows:
    """The tiles in view. `ripple` is how far the game's end has spread from its cell, 0 to 1."""
    board = world.one(Board)
    cursor = world.one(Cursor)
    last_x, last_y = (cursor.x, cursor.y) if board.exploded is None else board.point(board.exploded)
    farthest_across = max(last_x - columns[0], columns[-1] - last_x)
    farthest_down = max(last_y - rows[0], rows[-1] - last_y)
    reach = ripple * (hypot(farthest_across, farthest_down) + _CREST)
    result = None if notes.focus else world.result

    def tile(x: int, y: int) -> Tile:
        entity = board.entity_at(x, y)
        usual = _in_play(world, entity, (x, y), notes)
        if result is None:
            return usual
        behind_front = reach - hypot(x - last_x, y - last_y)
        if behind_front < 0:
            return usual
        on_crest = ripple < 1 and behind_front < _CREST
        if result.outcome is Outcome.WON:
            return _won(usual, on_crest=on_crest)
        if (x, y) == (last_x, last_y) and board.exploded is not None:
            return Tile("✶", palette.INK, palette.FATAL)
        is_mine = world.has(entity, Mine)
        return _lost(usual, is_mine=is_mine, was_safe=(x, y) in notes.missed, on_crest=on_crest)

    return tuple(tuple([tile(x, y) for x in columns]) for y in rows)


def _in_play(world: World, entity: int, point: Place, notes: Notes) -> Tile:
    cell = world.get(entity, Cell)
    if cell.open:
        if point in notes.marked:
            return Tile(str(cell.number), palette.INK, palette.MARKED)
        return _OPEN[cell.number]
    flagged = world.has(entity, Flagged)
    mark = notes.marks.get(point)
    if mark and (not flagged or mark in "●◆"):  # Only the mark of a mine replaces a flag.
        return _MARKS[mark]
    if notes.odds is None:
        return _FLAG if flagged else HIDDEN
    odds, seen = notes.odds
    index = seen.grid.index(*point)
    if odds.interior >> index & 1:  # These cells all have one risk, which the legend gives.
        return _FLAG if flagged else HIDDEN
    chance = odds.chance(index)
    shade = next(shade for shade in palette.SHADES if chance <= shade.up_to)
    if flagged:
        return Tile("►", shade.ink, shade.surface)
    figure = percent(chance).replace(">99%", ">99") if 0 < chance < 1 else ""
    return Tile(shade.glyph, shade.ink, shade.surface, figure)


def _won(usual: Tile, *, on_crest: bool) -> Tile:
    if usual.surface is not palette.FLOOR:
        return Tile("►", palette.GOLD, palette.CLEARED)
    return Tile(usual.glyph, palette.WHITE, palette.GLEAM) if on_crest else usual


def _lost(usual: Tile, *, is_mine: bool, was_safe: bool, on_crest: bool) -> Tile:
    """Hidden cells are dulled, so that the mine that went off and the numbers stand out."""
    if usual.surface is palette.FLOOR:
        return usual
    if usual is _FLAG:
        if is_mine:
            return Tile("►", palette.STEEL, palette.DULL)
        return Tile("✗", palette.AMBER, palette.DULL)
    if is_mine and on_crest:
        return Tile("●", palette.AMBER, palette.SCORCHED)
    if is_mine:
        return Tile("●", palette.STEEL, palette.DULL)
    if was_safe:
        return Tile("✓", palette.MINT, palette.DULL)
    return usual._replace(surface=palette.DULL)
