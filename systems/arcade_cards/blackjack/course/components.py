"""The state of the course. The shoe, the hands and the coach are the table's own."""

from dataclasses import dataclass, field
from typing import Literal

from arcade_cards.blackjack import components as table
from arcade_cards.blackjack.events import Play
from arcade_cards.blackjack.lessons import SYLLABUS, is_passed
from arcade_course.rules import Progress
from arcade_ecs import World


@dataclass(slots=True)
class Course(Progress):
    """Where the player is in the course, and in its present lesson."""

    syllabus = SYLLABUS
    streaks: dict[str, int] = field(default_factory=dict)
    """For each lesson that has answers, from here or from any table, the right ones in a row."""
    stage: Literal["example", "waiting", "task"] = "example"
    """In `waiting` the task is due, but the coach still grades the last drill's answer."""
    page: int = 0

    def has_begun(self, lesson: str) -> bool:
        return lesson in self.streaks

    def first_streak(self) -> int:
        """A lesson that is passed can be passed again, from 0."""
        return 0 if is_passed(self.streaks, self.lesson) else self.streaks.get(self.lesson, 0)


@dataclass(slots=True)
class Exercise:
    """The question in the first two lessons, for which the table has no drill."""

    hand: table.Hand = field(default_factory=table.Hand)
    """The hand to add up."""
    plays: list[Play] = field(default_factory=list)
    """The five plays, in the order in which they are asked for."""
    wanted: Play = "hit"
    chosen: Play = "hit"


def facts(world: World) -> object:
    course = world.one(Course)
    exercise = world.one(Exercise)
    place = (course.lesson, course.stage, course.page, course.streak, course.passed)
    return place, exercise.hand.values, exercise.wanted, table.facts(world)
