"""Finds the simplest reason why a cell is safe or a mine, as steps that a beginner can follow."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from arcade_mines.solver.grid import Cells, cells_of, members
from arcade_mines.solver.position import Position
from arcade_mines.solver.proof import CANDIDATES, simplest_proof
from arcade_mines.solver.reasoning import NONE, Reasoner, Rule, Step

LONGEST_CHAIN = 60
"""The most steps for which a supposed mine is followed."""


class Reason(NamedTuple):
    """Why one cell is certain."""

    cell: int
    steps: tuple[Step, ...]
    """Each step rests only on those before it, and on mines that are rightly flagged."""


def why_safe(position: Position, safe: Cells, flagged_mines: Cells, near: int) -> Reason:
    """The reason for the safe cell that is easiest to see. Of equally easy cells, the nearest."""
    reasoner = Reasoner(position, members(flagged_mines))
    wanted = set(members(safe))
    return (
        _by_patterns(reasoner, wanted, near)
        or _nearest_safe(reasoner, by_count(reasoner), wanted, near)
        or _by_supposing(reasoner, wanted, near)
        or _by_cases(position, safe, near)
    )


def _by_patterns(reasoner: Reasoner, wanted: set[int], near: int) -> Reason | None:
    """Learn mines, the easiest first, until a number or a pattern shows a wanted cell as safe."""
    numbers = reasoner.numbers
    while True:
        _learn_mines(reasoner, reasoner.singles(numbers))
        for find_steps in (reasoner.singles, reasoner.rows, reasoner.pairs):
            if reason := _nearest_safe(reasoner, find_steps(numbers), wanted, near):
                return reason
        if not _learn_mines(reasoner, reasoner.pairs(numbers)):
            return None


def _learn_mines(reasoner: Reasoner, steps: Iterable[Step]) -> bool:
    """Learn the steps' mines but not their safe cells, and say whether any mine was new."""
    count = len(reasoner.mines)
    for step in list(steps):
        reasoner.learn(step._replace(safe=NONE))
    return len(reasoner.mines) > count


def _nearest_safe(
    reasoner: Reasoner, steps: Iterable[Step], wanted: set[int], near: int
) -> Reason | None:
    """The shortest reason for the nearest wanted cell that one of the steps shows as safe."""
    found = [(cell, step) for step in steps for cell in step.safe & wanted]
    if not found:
        return None
    distance = partial(reasoner.position.grid.squared_distance, near)
    least = min(distance(cell) for cell, _ in found)
    reasons = [
        Reason(cell, tuple(reasoner.leading_to(step)))
        for cell, step in found
        if distance(cell) == least
    ]
    return min(reasons, key=lambda reason: len(reason.steps))


def _by_supposing(reasoner: Reasoner, wanted: set[int], near: int) -> Reason | None:
    """The reason in which a supposed mine breaks a number soonest."""
    cells = [cell for cell in wanted if reasoner.beside([cell])]
    cells.sort(key=partial(reasoner.position.grid.squared_distance, near))
    reasons = []
    for cell in cells[:CANDIDATES]:
        if steps := refute(reasoner, cell):
            reasons.append(Reason(cell, steps))
    return min(reasons, key=lambda reason: len(from_supposing(reason.steps)), default=None)


def _by_cases(position: Position, safe: Cells, near: int) -> Reason:
    """The last resort: name the numbers that prove a cell safe, with no steps between."""
    proof = simplest_proof(position, safe, near)
    rule = Rule.CASES_AND_COUNT if proof.needs_count else Rule.CASES
    step = Step(rule, tuple(members(proof.clues)), safe=frozenset({proof.cell}))
    return Reason(proof.cell, (step,))


def nearest_mine(position: Position, flagged_mines: Cells, near: int) -> Reason | None:
    """The reason for the nearest mine that has no flag, and that a number or a pair gives away."""
    reasoner = Reasoner(position, members(flagged_mines))
    for find_steps in (reasoner.singles, reasoner.pairs):
        steps = find_steps(reasoner.numbers)
        reasons = [Reason(cell, (step,)) for step in steps for cell in step.mines]
        if reasons:
            return min(reasons, key=lambda one: position.grid.squared_distance(near, one.cell))
    return None


def why_a_mine(position: Position, cell: int, flagged_mines: Cells) -> Reason:
    """The reason for a cell that is certainly a mine."""
    reasoner = Reasoner(position, members(flagged_mines & ~(1 << cell)))
    while steps := _easiest_steps(reasoner):
        for step in steps:
            if cell in step.mines:
                return Reason(cell, tuple(reasoner.leading_to(step)))
        for step in steps:
            reasoner.learn(step)
    by_cases = Step(Rule.CASES_AND_COUNT, tuple(reasoner.numbers), mines=frozenset({cell}))
    return Reason(cell, (by_cases,))


def _easiest_steps(reasoner: Reasoner) -> list[Step]:
    numbers = reasoner.numbers
    return (
        list(reasoner.singles(numbers))
        or list(reasoner.rows(numbers))
        or list(reasoner.pairs(numbers))
    )


def from_supposing(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """The step that supposes a mine and all that follow it, or no steps if none supposes."""
    for place, step in enumerate(steps):
        if step.rule is Rule.SUPPOSE:
            return steps[place:]
    return ()


def by_count(reasoner: Reasoner) -> list[Step]:
    """A step if numbers that share no cell need every mine that is left, and otherwise none."""
    position = reasoner.position

    def neediest_first(number: int) -> tuple[int, int]:
        return -reasoner.need(number), len(reasoner.unknown(number))

    chosen: list[int] = []
    cells: set[int] = set()
    for number in sorted(reasoner.numbers, key=neediest_first):
        if reasoner.need(number) and not cells & reasoner.unknown(number):
            chosen.append(number)
            cells |= reasoner.unknown(number)
    if sum(map(reasoner.need, chosen)) + len(reasoner.mines) != position.mines:
        return []
    safe = frozenset(members(position.hidden & ~cells_of(cells | reasoner.mines)))
    step = reasoner.step(Rule.COUNT, tuple(chosen), safe=safe, shared=frozenset(cells))
    return [step._replace(known_mines=frozenset(reasoner.mines))]


def refute(reasoner: Reasoner, cell: int) -> tuple[Step, ...]:
    """The steps from a supposed mine to a number that breaks, or no steps if none breaks."""
    supposition = Step(Rule.SUPPOSE, mines=frozenset({cell}))
    reasoner.learn(supposition)
    taken = [supposition]
    settled = [cell]
    try:
        while len(taken) < LONGEST_CHAIN:
            numbers = dict.fromkeys(number for one in settled for number in reasoner.beside([one]))
            steps = list(reasoner.singles(numbers)) or list(reasoner.pairs(numbers))
            if not steps:
                break
            for step in steps:
                if step.rule is Rule.BROKEN:
                    return tuple(reasoner.leading_to(step))
            first = steps[0]
            reasoner.learn(first)
            taken.append(first)
            settled += sorted(first.mines | first.safe)
        return ()
    finally:
        reasoner.forget(taken)
