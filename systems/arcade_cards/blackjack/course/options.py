"""The lesson, and the player's stored answers."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property
from typing import Any

from arcade_cards.blackjack.lessons import SYLLABUS, Streaks
from arcade_cards.blackjack.options import BlackjackOptions
from arcade_course.syllabus import LessonName
from arcade_ecs import Option

_OTHER_NAMES = {
    "what-the-cards-count": "cards",
    "the-five-plays": "plays",
    "five-plays": "plays",
    "hard-totals": "hard",
    "soft-totals": "soft",
    "the-count": "count",
    "deck": "count",
    "the-true-count": "true-count",
    "the-indexes": "indexes",
    "what-counting-earns": "earnings",
}


class CourseOptions(BlackjackOptions):
    """The usual table, at which any drill can come and no money is played for."""

    lesson = LessonName(SYLLABUS, _OTHER_NAMES)
    streaks = Streaks("", ranked=True)

    def offers(self, drills: Sequence[str]) -> bool:
        return True

    @cached_property
    def drills(self) -> bool:
        return True

    def category(self) -> str:
        return "course"


def _hidden(option: Option[Any]) -> Option[Any]:
    """The option with no help text, and so with no flag, setting or row in the menu."""
    hidden = copy(option)
    hidden.help = ""
    return hidden


# The lessons' words are for the usual table, so the course offers none of the table's options.
_TABLE_OPTIONS = {name: _hidden(option) for name, option in BlackjackOptions.declared.items()}
CourseOptions.declared = {**CourseOptions.declared, **_TABLE_OPTIONS}
