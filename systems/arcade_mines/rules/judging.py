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
    """The kinds of move that a review tells apart."""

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
    """The risk of the safest cell that could have been chosen."""


def at_a_glance(world: World, move: Action) -> Judgement | None:
    """The judgement of a move that is about to be made, or None if that takes the odds."""
    board = world.one(Board)
    cursor = world.one(Cursor)
    index = board.index(cursor.x, cursor.y)
    entity = board.cells[index]
    if isinstance(move, Flag) and not world.get(entity, Cell).open:
        if world.has(entity, Flagged):
            return Judgement(Kind.UNFLAG)
        is_wrong = board.stage == "laid" and not world.has(entity, Mine)
        return Judgement(Kind.WRONG_FLAG if is_wrong else Kind.FLAG)
    if not chosen_cells(world, index, move):
        return Judgement(Kind.NOTHING)
    if start := safe_start(world.options, board, cursor):
        return Judgement(Kind.START if start == (cursor.x, cursor.y) else Kind.MISSED_START)
    return None


def cells_of_move(world: World, move: Action) -> tuple[Place, ...]:
    """The hidden cells that a move opens or flags."""
    board = world.one(Board)
    cursor = world.one(Cursor)
    index = board.index(cursor.x, cursor.y)
    if isinstance(move, Flag) and not world.get(board.cells[index], Cell).open:
        return (board.point(index),)
    return tuple(map(board.point, chosen_cells(world, index, move)))


def by_the_odds(position: Position, cells: tuple[Place, ...]) -> Judgement:
    """The judgement of a move that opens the cells. A chord is as risky as its riskiest cell."""
    odds = odds_of(position)
    if odds is None:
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
