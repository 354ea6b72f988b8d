"""What a bot sees, and the moves that it may make."""

from functools import lru_cache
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


def see(world: World) -> Seen:
    board = world.one(Board)
    faces = [cell.number if cell.open else None for _, cell in world.query(Cell)]
    rows = (tuple(faces[at : at + board.width]) for at in range(0, len(faces), board.width))
    cells = zip(_every_cell(board.width, board.height), faces, strict=True)
    takes_moves = board.stage in ("blank", "laid") and not world.over
    moves = tuple(move for move, face in cells if face is None) if takes_moves else ()
    return Seen(board.width, board.height, board.mines, tuple(rows), moves)


def _faces(seen: Seen) -> list[list[int]]:
    """The cells for a learner, which takes only numbers: a hidden cell is -1."""
    return [[-1 if face is None else face for face in row] for row in seen.cells]


def features(options: MineOptions) -> dict[str, Feature]:
    return {
        "cells": Feature(-1, 8, _faces, (options.height, options.width)),
        "mines": Feature(0, options.width * options.height, lambda seen: [seen.mines], (1,)),
    }


BOTS = Bots(
    see=see,
    all_moves=lambda options: _every_cell(options.width, options.height),
    actions=lambda move, seen: (Point(*move), Open()),
    features=features,
)
