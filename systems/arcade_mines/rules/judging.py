"""How good a move was, by what could be known at the time."""

from enum import Enum, auto
from typing import NamedTuple

from arcade_ecs import Action, World
from arcade_mines.components import Board, Cell, Cursor, Flagged, Mine
from arcade_mines.events import Flag
from arcade_mines.rules.clearing import chosen_cells
from arcade_mines.rules.dealing import safe_start
from arcade_mines.solver.grid import Place
from arcade_mines.solver.position import Position
from arcade_mines.solver.tutor import odds_of

LONG_PAUSE_MS = 5000
NOTICEABLE_RISK = 0.005


class Kind(Enum):
    FLAG = auto()
    WRONG_FLAG = auto()
    UNFLAG = auto()
    NOTHING = auto()
    START = auto()
    MISSED_START = auto()
    SAFE = auto()
    BEST_GUESS = auto()
    WORSE_GUESS = auto()
    NEEDLESS_GUESS = auto()
    CERTAIN_MINE = auto()
    TANGLED = auto()


class Judgement(NamedTuple):
    kind: Kind
    risk: float = 0.0
    least_risk: float = 0.0


def at_a_glance(world: World, move: Action) -> Judgement | tuple[Place, ...]:
    """The judgement, or if that takes the solver, the cells that the move opens."""
    board, cursor = world.one(Board), world.one(Cursor)
    index = board.index(cursor.x, cursor.y)
    entity = board.cells[index]
    if isinstance(move, Flag) and not world.get(entity, Cell).open:
        wrong = board.stage == "laid" and not world.has(entity, Mine)
        kind = Kind.WRONG_FLAG if wrong else Kind.FLAG
        return Judgement(Kind.UNFLAG if world.has(entity, Flagged) else kind)
    if not (cells := chosen_cells(world, index, move)):
        return Judgement(Kind.NOTHING)
    if start := safe_start(world.options, board, cursor):
        return Judgement(Kind.START if start == (cursor.x, cursor.y) else Kind.MISSED_START)
    return tuple(map(board.point, cells))


def cells_of_move(world: World, move: Action) -> tuple[Place, ...]:
    """The hidden cells that it opens or flags."""
    board, cursor = world.one(Board), world.one(Cursor)
    index = board.index(cursor.x, cursor.y)
    if isinstance(move, Flag) and not world.get(board.cells[index], Cell).open:
        return (board.point(index),)
    return tuple(map(board.point, chosen_cells(world, index, move)))


def by_the_odds(position: Position, cells: tuple[Place, ...]) -> Judgement:
    """A chord is as risky as its riskiest cell."""
    if (odds := odds_of(position)) is None:
        return Judgement(Kind.TANGLED)
    risk = max(odds.chance(position.grid.index(*cell)) for cell in cells)
    if risk == 0:
        return Judgement(Kind.SAFE)
    if risk == 1:
        return Judgement(Kind.CERTAIN_MINE, risk)
    if odds.safe:
        return Judgement(Kind.NEEDLESS_GUESS, risk)
    worse = risk > odds.lowest() + NOTICEABLE_RISK
    return Judgement(Kind.WORSE_GUESS if worse else Kind.BEST_GUESS, risk, odds.lowest())
