"""What a bot sees, and the moves that it may make."""

from functools import lru_cache
from itertools import compress, repeat
from operator import is_
from typing import NamedTuple

from arcade_ecs import Bots, Feature, World
from arcade_mines.components import Board, Cell
from arcade_mines.events import Open, Point
from arcade_mines.options import MineOptions


class OpenCell(NamedTuple):
    """Point at a hidden cell and open it. A bot needs no flags, since it can remember."""

    x: int
    y: int


class Seen(NamedTuple):
    """The board as a player sees it."""

    width: int
    height: int
    mines: int
    """How many mines the board has."""
    cells: tuple[tuple[int | None, ...], ...]
    """`cells[y][x]` is an open cell's number, or None for a hidden one."""
    moves: tuple[OpenCell, ...]


@lru_cache(4)
def _every_cell(width: int, height: int) -> tuple[OpenCell, ...]:
    return tuple(OpenCell(x, y) for y in range(height) for x in range(width))


@lru_cache(4)
def _row_slices(width: int, height: int) -> list[slice]:
    return [slice(y * width, (y + 1) * width) for y in range(height)]


def see(world: World) -> Seen:
    board = world.one(Board)
    width = board.width
    height = board.height
    every_cell = _every_cell(width, height)
    takes_moves = board.stage in ("blank", "laid") and not world.over
    if not board.opened:
        hidden_row = (None,) * width
        moves = every_cell if takes_moves else ()
        return Seen(width, height, board.mines, (hidden_row,) * height, moves)
    faces = tuple([cell.number if cell.open else None for _, cell in world.query(Cell)])
    rows = tuple([faces[row] for row in _row_slices(width, height)])
    is_hidden = map(is_, faces, repeat(None))
    moves = tuple(compress(every_cell, is_hidden)) if takes_moves else ()
    return Seen(width, height, board.mines, rows, moves)


def features(options: MineOptions) -> dict[str, Feature]:
    """A learner takes only numbers, so a hidden cell is the lowest one, -1."""
    return {
        "cells": Feature(-1, 8, lambda seen: seen.cells, (options.height, options.width)),
        "mines": Feature(0, options.width * options.height, lambda seen: (seen.mines,), (1,)),
    }


BOTS = Bots(
    see=see,
    all_moves=lambda options: _every_cell(options.width, options.height),
    actions=lambda move, seen: (Point(*move), Open()),
    features=features,
)
