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


@lru_cache(4)
def _row_slices(width: int, height: int) -> list[slice]:
    return [slice(y * width, (y + 1) * width) for y in range(height)]


def see(world: World) -> Seen:
    board = world.one(Board)
    faces = tuple([cell.number if cell.open else None for _, cell in world.query(Cell)])
    rows = tuple([faces[row] for row in _row_slices(board.width, board.height)])
    return Seen(board.width, board.height, board.mines, rows, _moves(world, board, faces))


def _moves(world: World, board: Board, faces: tuple[int | None, ...]) -> tuple[OpenCell, ...]:
    if world.over or board.stage not in ("blank", "laid"):
        return ()
    every_cell = _every_cell(board.width, board.height)
    if not board.opened:
        return every_cell
    return tuple([move for move, face in zip(every_cell, faces, strict=True) if face is None])


def _faces(seen: Seen) -> tuple[tuple[int, ...], ...]:
    return tuple(map(_row_of_numbers, seen.cells))


@lru_cache(256)  # A move changes few rows.
def _row_of_numbers(row: tuple[int | None, ...]) -> tuple[int, ...]:
    """A row for a learner, which takes only numbers: a hidden cell is -1."""
    return tuple([-1 if face is None else face for face in row])


def features(options: MineOptions) -> dict[str, Feature]:
    return {
        "cells": Feature(-1, 8, _faces, (options.height, options.width)),
        "mines": Feature(0, options.width * options.height, lambda seen: (seen.mines,), (1,)),
    }


BOTS = Bots(
    see=see,
    all_moves=lambda options: _every_cell(options.width, options.height),
    actions=lambda move, seen: (Point(*move), Open()),
    features=features,
)
