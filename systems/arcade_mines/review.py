"""Looks back at a finished game: how much work the board was, and why it was lost."""

from typing import Any, NamedTuple

from arcade_ecs import World
from arcade_mines.components import Board, Cell, Flagged, Mine, Stopwatch, indexes_with
from arcade_mines.solver.grid import members
from arcade_mines.solver.position import Position
from arcade_mines.tutor import TANGLED, Point, odds_of, percent


def three_bv(world: World) -> tuple[int, int]:
    """The fewest clicks that open what is open, and the fewest that clear the board.

    Each area of zeros takes one click, and so does each number that touches no zero.
    """
    board, cells = world.one(Board), [cell for _, cell in world.query(Cell)]
    mines, covered, done, total = set(indexes_with(world, Mine)), set(), 0, 0
    safe = [index for index in range(len(cells)) if index not in mines]
    for first in sorted(safe, key=lambda index: cells[index].number > 0):
        if first not in covered:
            covered.add(first)
            area = [first]
            for index in area:
                if cells[index].number == 0:
                    fresh = [other for other in board.neighbours(index) if other not in covered]
                    covered.update(fresh)
                    area += fresh
            total += 1
            done += all(cells[index].open for index in area)
    return done, total


def figures(world: World) -> dict[str, Any]:
    """Of a game that is over."""
    assert world.result
    done, total = three_bv(world)
    seconds = world.one(Stopwatch).elapsed_ms(world.result.time_ms) / 1000
    clicks = world.one(Board).clicks
    return {
        "seconds": seconds,
        "3bv": total,
        "3bv_solved": done,
        "3bv_per_second": done / seconds if seconds else None,
        "clicks": clicks,
        "efficiency": done / clicks,
    }


def misled_by_flag(world: World) -> bool:
    """Whether a number beside the fatal cell looked complete, which takes a wrong flag."""
    board, flags = world.one(Board), set(indexes_with(world, Flagged))
    assert board.exploded is not None
    return any(
        (cell := world.get(board.cells[index], Cell)).open
        and cell.number == len(flags.intersection(board.neighbours(index)))
        for index in board.neighbours(board.exploded)
    )


class Verdict(NamedTuple):
    sentence: str
    brief: str
    """The same in 24 columns."""
    safe: frozenset[Point] = frozenset()


def verdict(position: Position, fatal: Point, wrong_flag: bool) -> Verdict:
    grid, odds = position.grid, odds_of(position)
    blame = "A wrong flag caused it. " if wrong_flag else ""
    if odds is None:
        return Verdict(blame + TANGLED, blame.strip() or "Too tangled to judge")
    chance = odds.chance(grid.index(*fatal))
    risk = percent(chance)
    yours = "a certain mine" if chance == 1 else f"a {risk} risk"
    if odds.safe:
        sentence, brief = (
            f"A safe cell was there to be found (✓). Yours was {yours}.",
            "A safe cell was there",
        )
    else:
        best = percent(odds.lowest())
        better = f" The safest cell had {best}." if best != risk else ""
        forced = "No cell was certain" if wrong_flag else "The guess was forced"
        sentence = f"{forced}, and yours was {yours}.{better}"
        brief = f"Forced guess, {risk} risk"
    safe = frozenset(map(grid.point, members(odds.safe)))
    return Verdict(blame + sentence, blame.strip() or brief, safe)
