"""Puts the solver's findings into words."""

from collections.abc import Container
from typing import NamedTuple

from arcade_mines.components import Board, Cursor
from arcade_mines.options import MineOptions
from arcade_mines.solver.grid import members
from arcade_mines.solver.guess import best_guess
from arcade_mines.solver.odds import Odds, solve
from arcade_mines.solver.parts import TooTangled
from arcade_mines.solver.position import Position
from arcade_mines.solver.proof import Proof, simplest_proof

TANGLED = "This position is too tangled to count exactly."

Point = tuple[int, int]


class Advice(NamedTuple):
    sentence: str
    cell: Point | None = None
    marked: tuple[Point, ...] = ()


def percent(chance: float) -> str:
    """Rounded, but never to certainty."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def safe_start(options: MineOptions, board: Board, cursor: Cursor) -> Point | None:
    """A cell that the rules, not the numbers, make safe before anything is open."""
    if board.opened:
        return None
    if options.board:
        return options.start()
    return (cursor.x, cursor.y) if options.no_guess or options.first_click != "any" else None


def odds_of(position: Position) -> Odds | str:
    """The odds, or the reason why there are none."""
    try:
        return solve(position)
    except TooTangled:
        return TANGLED


def advise(
    position: Position, near: Point, odds: Odds | str | None = None, flags: Container[Point] = ()
) -> Advice:
    """A safe cell and why, or else the best of the safest guesses. Flags change only the words."""
    grid, odds = position.grid, odds or odds_of(position)
    if safe := position.obvious()[1] if isinstance(odds, str) else odds.safe:
        proof = simplest_proof(position, safe, grid.index(*near))
        marked = tuple(map(grid.point, members(proof.clues)))
        point = grid.point(proof.cell)
        verdict = "Safe, despite its flag" if point in flags else "Safe"
        return Advice(f"{verdict}: {_reason(position, proof)}.", point, marked)
    if isinstance(odds, str):
        return Advice(odds)
    if odds.mines == position.hidden:
        return Advice("Every hidden cell is a mine, so the board is clear.")
    cell = best_guess(position, odds)
    risk = percent(odds.chance(cell))
    return Advice(f"No cell is certain. This is the best guess: {risk} risk.", grid.point(cell))


def brief(sentence: str) -> str:
    """The tip for a safe cell, in three lines of 24 columns."""
    return f"{sentence.partition(':')[0]}: a mine here would not fit the numbers."


def _reason(position: Position, proof: Proof) -> str:
    grid, count = position.grid, proof.clues.bit_count()
    if proof.needs_count:
        fits = "the marked numbers and " if count else ""
        return f"no layout that fits {fits}the total of {_mines(position.mines)} has one here"
    beside = members(proof.clues & grid.around(proof.cell))
    number = position.number(beside[0])
    if count == 1:
        return "the marked 0 touches no mine"
    if count == 2:
        other = position.number(members(proof.clues & ~(1 << beside[0]))[0])
        name = f"other {other}" if other == number else other
        all_its = "its mine" if number == 1 else f"all {number} mines"
        return f"the {number} beside it gets {all_its} from cells it shares with the {name}"
    if len(beside) == 1:
        its = "mine" if number == 1 else f"{number} mines"
        return f"the other marked numbers put the {its} of the {number} beside it elsewhere"
    return f"with a mine here, the {count} marked numbers could not all be right"


def _mines(count: int) -> str:
    return "1 mine" if count == 1 else f"{count} mines"
