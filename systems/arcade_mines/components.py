"""The state of a game."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from arcade_mines.solver.position import HIDDEN, Position


@dataclass(slots=True)
class Cell:
    mine: bool = False
    number: int = 0
    open: bool = False
    flagged: bool = False


@dataclass(slots=True)
class Board:
    """Indexes the cells in reading order, since a query of a large board would be slow."""

    width: int
    height: int
    mines: int
    cells: list[Cell]
    stage: Literal["blank", "dealing", "no board", "laid"] = "blank"
    waiting: list[int] = field(default_factory=list)
    """Cells that were opened while a no-guess board was being dealt."""
    opened: int = 0
    flags: int = 0
    changes: int = 0
    clicks: int = 0
    exploded: int | None = None

    def point(self, index: int) -> tuple[int, int]:
        return index % self.width, index // self.width

    def neighbours(self, index: int) -> list[int]:
        y, x = divmod(index, self.width)
        edges = (x == 0, x == self.width - 1, y == 0, y == self.height - 1)
        return [index + offset for offset in _offsets(self.width, *edges)]

    def position(self) -> Position:
        """What the player can see, for the solver."""
        faces = "".join(["012345678"[cell.number] if cell.open else HIDDEN for cell in self.cells])
        return Position.from_faces(self.width, self.height, self.mines, faces)


@lru_cache(64)
def _offsets(width: int, left: bool, right: bool, top: bool, bottom: bool) -> list[int]:
    columns, rows = range(left - 1, 2 - right), range(top - 1, 2 - bottom)
    return [dy * width + dx for dy in rows for dx in columns if dx or dy]


@dataclass(slots=True)
class Cursor:
    x: int
    y: int


@dataclass(slots=True)
class Stopwatch:
    started_ms: int | None = None
    seconds: int = 0

    def elapsed_ms(self, now_ms: int) -> int:
        return 0 if self.started_ms is None else now_ms - self.started_ms


@dataclass(slots=True)
class Tutor:
    asked: bool = False
    tip: str = ""
    marked: tuple[tuple[int, int], ...] = ()
    """The numbers that prove the tip."""
    shows_odds: bool = False
