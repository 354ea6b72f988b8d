"""Deals the board that a set of options asks for, for the game and for `generate`."""

from arcade_ecs import Stream
from arcade_mines.options import MineOptions
from arcade_mines.solver.generator import no_guess_mines, protected, random_mines
from arcade_mines.solver.grid import grid_of, members


def mine_count(options: MineOptions, stream: Stream) -> int:
    low, high = options.mines
    return low + stream.below(high - low + 1)


def deal(options: MineOptions, count: int, first: int, stream: Stream) -> tuple[int, ...] | None:
    """The mines for a first cell, all in reading order. None if no no-guess board was found."""
    grid = grid_of(options.width, options.height)
    start = grid.index(first % grid.width, first // grid.width)
    if options.no_guess:
        mines = no_guess_mines(grid, count, start, stream)
    else:
        clear = protected(grid, count, start, opening=options.first_click == "opening")
        mines = random_mines(grid, count, 0 if options.first_click == "any" else clear, stream)
    if mines is None:
        return None
    return tuple(y * grid.width + x for x, y in map(grid.point, members(mines)))
