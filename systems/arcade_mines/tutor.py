"""Puts the solver's findings into words."""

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
    brief: str
    """The same for three lines of 24 columns."""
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


def odds_of(position: Position) -> Odds | None:
    """None if the position is too tangled to count."""
    try:
        return solve(position)
    except TooTangled:
        return None


def _safe(position: Position, odds: Odds | None) -> int:
    return odds.safe if odds else position.obvious()[1]


def recommend(position: Position, near: Point) -> Point | None:
    """The safe cell that is easiest to see, or else the best of the safest guesses."""
    grid, odds = position.grid, odds_of(position)
    if safe := _safe(position, odds):
        return grid.point(simplest_proof(position, safe, grid.index(*near)).cell)
    if odds is None or odds.mines == position.hidden:
        return None
    return grid.point(best_guess(position, odds))


def explain(position: Position, point: Point | None, flagged: bool = False) -> Advice:
    """Why a tip points where it does."""
    grid, odds = position.grid, odds_of(position)
    if point and _safe(position, odds) >> (cell := grid.index(*point)) & 1:
        proof = simplest_proof(position, 1 << cell, cell)
        marked = tuple(map(grid.point, members(proof.clues)))
        verdict = "Safe, despite its flag" if flagged else "Safe"
        brief = f"{verdict}: a mine here would not fit the numbers."
        return Advice(f"{verdict}: {_reason(position, proof)}.", brief, marked)
    if odds is None:
        return Advice(TANGLED, TANGLED)
    sentence = "Every hidden cell is a mine, so the board is clear."
    if point:
        risk = percent(odds.chance(grid.index(*point)))
        sentence = f"No cell is certain. This is the best guess: {risk} risk."
    return Advice(sentence, sentence)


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
