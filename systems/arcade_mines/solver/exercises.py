"""Finds small positions that need exactly one idea, by playing random boards until one comes up."""

from collections.abc import Iterator
from typing import NamedTuple

from arcade_ecs import Stream
from arcade_mines.solver.generator import random_mines
from arcade_mines.solver.grid import Cells, Grid, cells_of, grid_of, members
from arcade_mines.solver.ideas import Idea, idea_of
from arcade_mines.solver.odds import Odds, solve
from arcade_mines.solver.position import Position
from arcade_mines.solver.reasoning import Reasoner, Rule, Step
from arcade_mines.solver.reasons import by_count, refute

WIDTH = 8
HEIGHT = 5
CLEAR_LEAD = 0.08
"""The best guess has at least this much less risk than any other cell."""
CLOSE_ENOUGH = 0.1
"""A person's rough figure for the best guess is at most this far from the exact one."""
LONGEST_WHAT_IF = 4
_ONE_NUMBER_IDEAS = (Idea.NUMBERS, Idea.SAFE, Idea.CHORD)
_ROW_IDEAS = (Idea.ONE_TWO_ONE, Idea.ONE_TWO_TWO_ONE)

Solution = tuple[Step, ...]
"""A single use of an idea. The last step holds the cells to flag and to open."""


class Exercise(NamedTuple):
    position: Position
    flags: Cells
    """The flags that are given. Each is on a mine that one number gives away."""


def deal(idea: Idea, stream: Stream) -> tuple[Exercise, Cells]:
    """An exercise for the idea, and its mines."""
    grid = grid_of(WIDTH, HEIGHT)
    # Left to chance, few best guesses would lie beside a number, so two in three are made to.
    guess_needs_a_number = stream.below(3) > 0
    while True:
        for exercise, mines in _positions_of_one_board(grid, idea, stream):
            found = solutions(idea, exercise)
            if not found:
                continue
            first_step = found[0][0]
            is_interior_guess = idea is Idea.GUESS and first_step.rule is Rule.COUNT
            if not (is_interior_guess and guess_needs_a_number):
                return exercise, mines


def _positions_of_one_board(
    grid: Grid, idea: Idea, stream: Stream
) -> Iterator[tuple[Exercise, Cells]]:
    """Play a random board, and yield the positions that may suit the idea, with the mines.

    For an idea that takes one number, that is the first opening. For the others it is each
    position at which single numbers give no more.
    """
    if idea in _ROW_IDEAS:
        opened = _random_edge(grid, stream)
    else:
        opened = 1 << stream.choice(members(grid.everything))
    count = 4 + stream.below(3) if idea in _ONE_NUMBER_IDEAS else 6 + stream.below(4)
    mines = random_mines(grid, count, grid.spread(opened), stream)
    numbers = grid.count(mines)
    opened = _flooded(grid, opened, mines)

    def position_with(opened: Cells) -> Position:
        return Position(grid, count, grid.everything & ~opened, opened, numbers)

    if idea in _ONE_NUMBER_IDEAS:
        position = position_with(opened)
        flags = 0 if idea is Idea.NUMBERS else _mines_by_one_number(position)
        yield Exercise(position, flags), mines
        return
    while safe_frontier := grid.spread(opened) & ~(opened | mines):
        position = position_with(opened)
        flags, safe = position.obvious()
        if safe:
            opened |= safe
        else:
            yield Exercise(position, flags), mines
            opened |= 1 << stream.choice(members(safe_frontier))


def _random_edge(grid: Grid, stream: Stream) -> Cells:
    """The cells along one edge. Opening them leaves a straight wall, which a long pattern needs."""
    top = cells_of(grid.index(x, 0) for x in range(grid.width))
    bottom = top << (grid.height - 1) * grid.stride
    left = cells_of(grid.index(0, y) for y in range(grid.height))
    right = left << (grid.width - 1)
    return stream.choice([top, bottom, left, right])


def _flooded(grid: Grid, opened: Cells, mines: Cells) -> Cells:
    """The open cells, with all that their zeros open."""
    zeros = grid.everything & ~grid.spread(mines)
    while more := grid.spread(opened & zeros) & ~opened:
        opened |= more
    return opened


def _mines_by_one_number(position: Position) -> Cells:
    reasoner = Reasoner(position)
    return cells_of(mine for step in reasoner.singles(reasoner.numbers) for mine in step.mines)


def solutions(idea: Idea, exercise: Exercise) -> list[Solution]:
    """Each way in which the idea applies. There is none if another idea applies too."""
    if _is_crowded(idea, exercise):
        return []
    reasoner = Reasoner(exercise.position, members(exercise.flags))
    singles = list(reasoner.singles(reasoner.numbers))
    if idea in _ONE_NUMBER_IDEAS:
        return _one_number_solutions(idea, singles)
    if singles:
        return []
    pairs = list(dict.fromkeys(reasoner.pairs(reasoner.numbers)))
    if idea not in (Idea.WHAT_IF, Idea.COUNT, Idea.GUESS):
        return _pattern_solutions(idea, reasoner, pairs)
    if pairs:
        return []
    odds = solve(exercise.position)
    if idea is Idea.GUESS:
        return _guess_solutions(reasoner, odds)
    if idea is Idea.WHAT_IF:
        return _what_if_solutions(reasoner, odds)
    return _count_solutions(reasoner, odds)


def _is_crowded(idea: Idea, exercise: Exercise) -> bool:
    """Whether the position has too much in it for a lesson."""
    flags = exercise.flags.bit_count()
    if idea in (Idea.COUNT, Idea.GUESS):  # These come late in a game, when there are more flags.
        unflagged = exercise.position.hidden.bit_count() - flags
        return flags > 6 or not 3 <= unflagged <= 14
    return flags > 4


def _one_number_solutions(idea: Idea, singles: list[Step]) -> list[Solution]:
    wanted = Rule.FULL if idea is Idea.NUMBERS else Rule.MET
    if len(singles) > 3 or any(step.rule is not wanted for step in singles):
        return []
    if idea is Idea.CHORD and any(len(step.safe) <= 1 for step in singles):
        return []  # A chord that opens one cell saves nothing.
    return [(step,) for step in singles]


def _pattern_solutions(idea: Idea, reasoner: Reasoner, pairs: list[Step]) -> list[Solution]:
    if not pairs or any(step.needs not in ((1, 1), (1, 2)) for step in pairs):
        return []
    rows = list(reasoner.rows(reasoner.numbers))
    # A long pattern is made of 1-2 pairs, so the pairs inside it are no other idea.
    other_pairs = [pair for pair in pairs if not any(_is_inside(pair, row) for row in rows)]
    side_by_side = (1, reasoner.position.grid.stride)
    found: list[Solution] = []
    for step in rows + other_pairs:
        gap = abs(step.numbers[0] - step.numbers[1])
        if gap not in side_by_side or idea_of(step) is not idea:
            return []
        if idea in _ROW_IDEAS:
            ends = [pair for pair in pairs if _is_inside(pair, step)]
            found.append((*ends, step))
        else:
            found.append((step,))
    return found


def _is_inside(pair: Step, row: Step) -> bool:
    return bool(pair.mines) and set(pair.numbers) <= set(row.numbers)


def _what_if_solutions(reasoner: Reasoner, odds: Odds) -> list[Solution]:
    """Every safe cell must follow from a short chain of single numbers, and not from the count."""
    found = []
    for cell in members(odds.safe):
        steps = refute(reasoner, cell)
        if not 0 < len(steps) <= LONGEST_WHAT_IF or any(len(step.numbers) > 1 for step in steps):
            return []
        found.append((*steps, Step(Rule.CASES, safe=frozenset({cell}))))
    return [] if by_count(reasoner) else found


def _count_solutions(reasoner: Reasoner, odds: Odds) -> list[Solution]:
    """No number may touch the safe cells, so that nothing but the count can clear them."""
    return [
        (step,)
        for step in by_count(reasoner)
        if step.numbers
        and 0 < len(step.safe) <= 4
        and not reasoner.beside(step.safe)
        and odds.safe == cells_of(step.safe)
        and odds.mines == cells_of(reasoner.mines)
    ]


def _guess_solutions(reasoner: Reasoner, odds: Odds) -> list[Solution]:
    """A person's rough figures must pick the very cells that the exact odds do."""
    if odds.safe or odds.mines != cells_of(reasoner.mines):
        return []
    cells = members(reasoner.position.hidden & ~odds.mines)
    lowest = odds.lowest()
    best = [cell for cell in cells if odds.chance(cell) < lowest + CLEAR_LEAD]
    if 2 * len(best) > len(cells) or any(odds.chance(cell) > lowest + 1e-9 for cell in best):
        return []

    estimates = {cell: _estimate(reasoner, cell) for cell in cells}
    rough_risks = {cell: step.needs[0] / len(step.shared) for cell, step in estimates.items()}
    lowest_rough = min(rough_risks.values())
    if best != [cell for cell in cells if rough_risks[cell] < lowest_rough + CLEAR_LEAD]:
        return []
    if any(abs(rough_risks[cell] - lowest) > CLOSE_ENOUGH for cell in best):
        return []
    return [(estimates[cell],) for cell in best]


def _estimate(reasoner: Reasoner, cell: int) -> Step:
    """How a person judges a cell's risk: the step's need, shared out among its `shared` cells.

    The step is for the cell's most crowded number, or if it touches none, the mines left over.
    """

    def crowding(number: int) -> float:
        return reasoner.need(number) / len(reasoner.unknown(number))

    if numbers := reasoner.beside([cell]):
        number = max(numbers, key=crowding)
        step = reasoner.step(Rule.CASES, (number,), shared=reasoner.unknown(number))
    else:
        step = _left_over(reasoner)
    return step._replace(safe=frozenset({cell}))


def _left_over(reasoner: Reasoner) -> Step:
    """The mines and the cells that remain after some numbers that share no cell have theirs."""
    position = reasoner.position
    chosen = []
    cells = frozenset(members(position.hidden)) - reasoner.mines
    for number in sorted(reasoner.numbers, key=reasoner.need, reverse=True):
        if reasoner.need(number) and reasoner.unknown(number) <= cells:
            chosen.append(number)
            cells -= reasoner.unknown(number)
    mines = position.mines - len(reasoner.mines) - sum(map(reasoner.need, chosen))
    return Step(Rule.COUNT, tuple(chosen), needs=(mines,), shared=cells)
