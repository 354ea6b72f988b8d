"""The state of a game, and the ways to read it."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from arcade_ecs import World
from arcade_mines.solver.position import HIDDEN, Position

STEPS_IN_PLAY = 50_000
STEPS_FOR_A_CELL = 16
"""The solver's limit during a game is the larger of these two. Ordinary games need under a tenth
of it, and more would hold up keys, and a server's other players."""


@dataclass(slots=True)
class Cell:
    number: int = 0
    """How many of the cell's neighbours are mines."""
    open: bool = False


@dataclass(slots=True)
class Mine:
    """Marks a cell that has a mine."""


@dataclass(slots=True)
class Flagged:
    """Marks a cell that the player has flagged."""


@dataclass(slots=True)
class Board:
    width: int
    height: int
    mines: int
    cells: range
    """The entities of the cells, in reading order. A cell's place in this range is its index."""
    stage: Literal["blank", "dealing", "no board", "laid"] = "blank"
    """`blank` until a first cell is chosen. `no board` if no no-guess board was found."""
    waiting: list[int] = field(default_factory=list)
    """Cells that were opened while a no-guess board was being dealt."""
    first: int | None = None
    """The cell that the mines were laid around."""
    opened: int = 0
    """How many cells are open."""
    changes: int = 0
    """Rises with each flag and each opening, so that the view knows when its tiles are stale."""
    exploded: int | None = None
    """The mine that lost the game."""

    def index(self, x: int, y: int) -> int:
        return y * self.width + x

    def point(self, index: int) -> tuple[int, int]:
        return index % self.width, index // self.width

    def entity_at(self, x: int, y: int) -> int:
        return self.cells[y * self.width + x]

    def neighbours(self, index: int) -> tuple[int, ...]:
        return _neighbours(self.width, self.height, index)


@lru_cache(1024)  # Enough for the four levels together.
def _neighbours(width: int, height: int, index: int) -> tuple[int, ...]:
    y, x = divmod(index, width)
    if 0 < x < width - 1 and 0 < y < height - 1:  # Most cells of a huge board.
        above = index - width
        below = index + width
        return above - 1, above, above + 1, index - 1, index + 1, below - 1, below, below + 1
    columns = range(max(x - 1, 0), min(x + 2, width))
    rows = range(max(y - 1, 0), min(y + 2, height))
    block = [row * width + column for row in rows for column in columns]
    block.remove(index)
    return tuple(block)


@dataclass(slots=True)
class Cursor:
    x: int
    y: int


@dataclass(slots=True)
class Clicks:
    """The player's moves, by kind. Opening a number is a chord, as are both buttons together."""

    left: int = 0
    right: int = 0
    chord: int = 0
    flags_placed: int = 0

    @property
    def total(self) -> int:
        return self.left + self.right + self.chord


@dataclass(slots=True)
class Stopwatch:
    started_ms: int | None = None
    seconds: int = 0

    def elapsed_ms(self, now_ms: int) -> int:
        return 0 if self.started_ms is None else now_ms - self.started_ms


@dataclass(slots=True)
class Tutor:
    """The tip that was asked for, and whether the odds show."""

    asked: bool = False
    answered: bool = False
    cell: tuple[int, int] | None = None
    """Where the tip points. The view works out why."""
    page: int = 0
    """The page that shows. Page 0 names the cell, and the pages that lead up to it are negative."""
    shows_odds: bool = False
    look: tuple[int, int] | None = None
    """The number at which the tip's first page points."""


def cell_at(world: World, index: int) -> Cell:
    _, cell = world.query(Cell)[index]
    return cell


def faces(world: World) -> str:
    """A digit or `H` for each cell, in reading order."""
    cells = world.query(Cell)
    return "".join(["012345678"[cell.number] if cell.open else HIDDEN for _, cell in cells])


def position(world: World) -> Position:
    """What the player can see, for the solver."""
    board = world.one(Board)
    seen = Position.from_faces(board.width, board.height, board.mines, faces(world))
    return seen._replace(steps=max(STEPS_IN_PLAY, STEPS_FOR_A_CELL * len(board.cells)))


def indexes_with(world: World, kind: type[object]) -> list[int]:
    """The indexes of the cells that have a component of that kind."""
    first = world.one(Board).cells.start
    return [entity - first for entity, _ in world.query(kind)]


def flags(world: World) -> tuple[tuple[int, int], ...]:
    """The column and the row of each flag."""
    return tuple(map(world.one(Board).point, indexes_with(world, Flagged)))


def facts(world: World) -> object:
    """What a replay must reproduce. Recordings hold a digest of this, so it must not change."""
    cursor = world.one(Cursor)
    return (
        faces(world),
        indexes_with(world, Flagged),
        world.one(Board).mines,
        cursor.x,
        cursor.y,
        world.one(Stopwatch).seconds,
    )
