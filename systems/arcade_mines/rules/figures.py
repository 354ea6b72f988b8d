"""How much work a board was, and how well it was done."""

from typing import Any

from arcade_ecs import World
from arcade_mines.components import Board, Cell, Clicks, Mine, Stopwatch, indexes_with


def three_bv(world: World) -> tuple[int, int]:
    """The fewest clicks that open what is open, and the fewest that clear the board.

    Each area of zeros takes one click, and so does each number that touches no zero. An area
    is done once its zeros are open, even if a wrong flag covers a number at its edge.
    """
    board = world.one(Board)
    cells = [cell for _, cell in world.query(Cell)]
    mines = set(indexes_with(world, Mine))
    safe = [index for index in range(len(cells)) if index not in mines]
    zeros_first = sorted(safe, key=lambda index: cells[index].number > 0)
    counted = set()
    done = 0
    total = 0
    for first in zeros_first:
        if first in counted:
            continue
        counted.add(first)
        area = [first]
        for index in area:  # The list grows as the loop goes.
            if cells[index].number == 0:
                fresh = [other for other in board.neighbours(index) if other not in counted]
                counted.update(fresh)
                area += fresh
        total += 1
        zeros_are_open = all(cells[index].open for index in area if cells[index].number == 0)
        if cells[first].open and zeros_are_open:
            done += 1
    return done, total


def figures(world: World) -> dict[str, Any]:
    """The details that are stored with a finished game. `heading_for` is its time at that pace."""
    assert world.result
    done, total = three_bv(world)
    seconds = world.one(Stopwatch).elapsed_ms(world.result.time_ms) / 1000
    clicks = world.one(Clicks)
    return {
        "seconds": seconds,
        "3bv": total,
        "3bv_solved": done,
        "3bv_per_second": done / seconds if seconds else None,
        "heading_for": seconds * total / done if seconds and 0 < done < total else None,
        "clicks": clicks.total,
        "left_clicks": clicks.left,
        "right_clicks": clicks.right,
        "chord_clicks": clicks.chord,
        "no_flags": not clicks.flags_placed,
        "efficiency": done / clicks.total if clicks.total else 0.0,
    }
