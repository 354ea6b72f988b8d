"""The solver's reasons for a position of the course, as pages."""

from functools import lru_cache
from typing import NamedTuple

from arcade_ecs import percent
from arcade_mines.screen import teaching
from arcade_mines.screen.sentences import mines_needed
from arcade_mines.screen.teaching import Page
from arcade_mines.solver.exercises import Exercise, Solution, solutions
from arcade_mines.solver.grid import members
from arcade_mines.solver.ideas import Idea
from arcade_mines.solver.odds import Odds, solve
from arcade_mines.solver.reasoning import Rule, Step
from arcade_mines.solver.reasons import Reason
from arcade_mines.solver.tutor import Finding

_ESTIMATE = "Look for where the fewest mines are spread over the most hidden cells."


class Worked(NamedTuple):
    """A solution in words."""

    steps: list[Page]
    """A page for each step of the solution. The last gives the answer."""
    tips: list[Page]
    """Where to look, why, and the answer."""


@lru_cache(64)
def worked(idea: Idea, exercise: Exercise) -> list[Worked]:
    """Each of the exercise's solutions in words."""
    found = solutions(idea, exercise)
    if idea is Idea.GUESS:
        return [_guess(exercise, solution) for solution in found]
    return [_deduction(idea, exercise, solution) for solution in found]


@lru_cache(64)
def odds_for_each_cell(exercise: Exercise) -> Odds:
    """The odds, with the interior listed cell by cell, so that every tile shows its figure."""
    odds = solve(exercise.position)
    rest = dict.fromkeys(members(odds.interior), odds.elsewhere)
    return odds._replace(frontier=odds.frontier | rest, interior=0)


def _deduction(idea: Idea, exercise: Exercise, solution: Solution) -> Worked:
    position = exercise.position
    flags = tuple(map(position.grid.point, members(exercise.flags)))
    *earlier, last = solution
    cell = min(last.safe or last.mines)
    if idea is Idea.WHAT_IF:
        reason = Reason(cell, tuple(earlier))
        steps = list(teaching.walk(position, reason.steps, flags))
        answer = teaching.pages(position, Finding(safe=reason), flags)[0]
    else:
        reason = Reason(cell, (last,))
        # Only a long pattern has earlier steps: the 1-2 pair at each of its ends.
        openings = ["From one end, ", "From the other end, "]
        steps = []
        for step in earlier:
            page = teaching.page_of(position, step, flags)
            steps.append(page.prefixed(openings.pop(0)) if openings else page.capitalised())
        ticks = {position.grid.point(safe): "✓" for safe in last.safe}
        answer = teaching.page_of(position, last, flags).capitalised().with_marks(ticks)
    return Worked([*steps, answer], [*teaching.lead_in(position, reason, flags), answer])


def _guess(exercise: Exercise, solution: Solution) -> Worked:
    (step,) = solution
    (cell,) = step.safe
    point = exercise.position.grid.point
    exact = percent(odds_for_each_cell(exercise).chance(cell))
    rough = _estimate(exercise, step)
    numbers = tuple(map(point, step.numbers))
    why = Page(rough, "", numbers, tuple((point(one), "?") for one in step.shared))
    answer = Page(f"{rough} The board shows the exact risks. The least is {exact}.", "", numbers)
    return Worked([answer], [Page(_ESTIMATE, ""), why, answer])


def _estimate(exercise: Exercise, step: Step) -> str:
    """How a person arrives at a rough figure for the risk."""
    (need,) = step.needs
    cells = len(step.shared)
    about = f"about {percent(need / cells)}"
    if step.rule is Rule.COUNT:
        left = exercise.position.mines - exercise.flags.bit_count()
        who = "number needs" if len(step.numbers) == 1 else "numbers need"
        return (
            f"The marked {who} {left - need} of the {left} mines left. That leaves {need} for "
            f"the other {cells} cells, so each has a risk of {about}."
        )
    number = exercise.position.number(step.numbers[0])
    mines = mines_needed(need, number)
    return f"The marked {number} needs {mines} among {cells} cells, so each has a risk of {about}."
