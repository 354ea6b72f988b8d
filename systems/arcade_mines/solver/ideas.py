"""What the course teaches, and which of it a deduction needs."""

from enum import StrEnum

from arcade_mines.solver.reasoning import Rule, Step
from arcade_mines.solver.tutor import Finding


class Idea(StrEnum):
    """The ideas, the simplest first. Each value is a lesson's name on the command line."""

    NUMBERS = "numbers"
    SAFE = "safe"
    CHORD = "chording"
    ONE_ONE = "1-1"
    ONE_TWO = "1-2"
    ONE_TWO_ONE = "1-2-1"
    ONE_TWO_TWO_ONE = "1-2-2-1"
    SUBTRACTION = "subtraction"
    WHAT_IF = "what-if"
    COUNT = "count"
    GUESS = "guess"


IDEAS = tuple(Idea)


def idea_of(step: Step) -> Idea:
    match step.rule:
        case Rule.FULL:
            return Idea.NUMBERS
        case Rule.MET:
            return Idea.SAFE
        case Rule.PAIR | Rule.ROW if step.known_mines:
            return Idea.SUBTRACTION
        case Rule.PAIR:
            return Idea.ONE_TWO if step.mines else Idea.ONE_ONE
        case Rule.ROW:
            return Idea.ONE_TWO_ONE if len(step.numbers) == 3 else Idea.ONE_TWO_TWO_ONE
        case Rule.COUNT | Rule.CASES_AND_COUNT:
            return Idea.COUNT
    return Idea.WHAT_IF


def idea_behind(finding: Finding) -> Idea | None:
    """The hardest idea that a finding takes."""
    if finding.risk is not None:
        return Idea.GUESS
    if finding.reason is None:
        return None
    return max(map(idea_of, finding.reason.steps), key=IDEAS.index)
