"""The lesson, and which are passed."""

import re

from arcade_ecs import Choice, Number, Options
from arcade_mines.solver.ideas import IDEAS, Idea

_OTHER_NAMES = {
    "number": Idea.NUMBERS,
    "safe-cells": Idea.SAFE,
    "chord": Idea.CHORD,
    "mine-count": Idea.COUNT,
    "best-guess": Idea.GUESS,
}
_BASE = 16


class LessonName(Choice):
    def parse(self, raw: object) -> str:
        """`121` and `Mine count` are understood too."""
        word = re.sub(r"[\s_–−]+|(?<=[0-9])(?=[0-9])", "-", str(raw).strip().lower())
        word = _OTHER_NAMES.get(word, word)
        return super().parse(word if word in self.choices else raw)


class CourseOptions(Options):
    lesson = LessonName(
        Idea.NUMBERS.value,
        [idea.value for idea in IDEAS],
        "The lesson to take. After your first visit, the default is where you left off.",
    )
    passed = Number(0, 0, _BASE ** len(IDEAS), ranked=True)
    """A hex digit for each lesson, so that what two windows pass at once adds up."""

    def category(self) -> str:
        return "course"


def has_passed(passed: int, idea: Idea) -> bool:
    return passed // progress_for(idea) % _BASE > 0


def progress_for(idea: Idea) -> int:
    """What passing a lesson adds to `passed`. That is stored, so a new lesson needs a new digit."""
    return int(_BASE ** IDEAS.index(idea))
