"""The lesson that goes with a mistake at the table."""

from arcade_cards.blackjack.components import Coach, Count, Drill, Lesson, Ramp
from arcade_cards.blackjack.lessons import lesson_of_drill
from arcade_cards.blackjack.options import QUIZZES
from arcade_ecs import Outcome, World


def lesson_for_mistake(world: World) -> str | None:
    """The lesson for this round's costliest mistake in play, else for one in the count or bet."""
    drill = world.one(Drill).name
    if drill in QUIZZES:
        was_wrong = world.result and world.result.outcome is Outcome.LOST
        return lesson_of_drill(drill) if was_wrong else None
    mistakes = [graded for graded in world.one(Coach).lessons if not graded.right]
    if mistakes:
        return _lesson_for_play(max(reversed(mistakes), key=lambda wrong: wrong.grade.cost_cents))
    if answer := world.one(Count).answer:
        given, truth = answer
        if given != truth:
            return "count"
    placed = world.one(Ramp).placed
    bets_are_graded = world.options.coach and world.options.spreads
    if bets_are_graded and placed and placed.own and not placed.right:
        return "true-count"
    return None


def _lesson_for_play(mistake: Lesson) -> str:
    row, _up = mistake.case
    if mistake.grade.index:
        return "indexes"
    return "plays" if row.kind == "insurance" else row.kind
