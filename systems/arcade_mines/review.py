"""Looks back at a finished game: how much work the board was, and why it was lost."""

from typing import NamedTuple

from arcade_mines.components import Board
from arcade_mines.solver.grid import members
from arcade_mines.solver.position import Position
from arcade_mines.tutor import Point, odds_of, percent


def three_bv(board: Board) -> tuple[int, int]:
    """The fewest clicks that open what is open, and the fewest that clear the board.

    Each area of zeros takes one click, and so does each number that touches no zero.
    """
    cells, covered, done, total = board.cells, set(), 0, 0
    safe = [index for index, cell in enumerate(cells) if not cell.mine]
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


def misled_by_flag(board: Board) -> bool:
    """Whether a number beside the fatal cell looked complete, which takes a wrong flag."""
    assert board.exploded is not None
    cells = board.cells
    return any(
        cells[index].open
        and cells[index].number == sum(cells[other].flagged for other in board.neighbours(index))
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
    if isinstance(odds, str):
        return Verdict(blame + odds, blame.strip() or "Too tangled to judge")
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
