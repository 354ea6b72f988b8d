"""The lessons of a course in their order, and the option that names one."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from arcade_ecs import Choice

_BASE = 16


class Lesson(NamedTuple):
    name: str
    """The lesson's name on the command line and in what is stored."""
    title: str
    to_pass: int
    """How many right answers in a row pass the lesson."""


class Syllabus:
    """A course's lessons, the simplest first.

    The lessons that are passed are one number, with a hex digit for each, so that what two
    windows pass at once adds up. That number is stored, so a new lesson needs a new digit.
    """

    def __init__(self, *lessons: Lesson) -> None:
        self.lessons = lessons
        self.names = [lesson.name for lesson in lessons]
        self.most_passed: int = _BASE ** len(lessons)

    def place(self, name: str) -> int:
        """The lesson's place in the course, from 0."""
        return self.names.index(name)

    def lesson(self, name: str) -> Lesson:
        return self.lessons[self.place(name)]

    def after(self, name: str, steps: int) -> Lesson:
        """The lesson that many on. After the last comes the first."""
        return self.lessons[(self.place(name) + steps) % len(self.lessons)]

    def has_passed(self, passed: int, name: str) -> bool:
        return passed // self._digit(name) % _BASE > 0

    def with_passed(self, passed: int, name: str) -> int:
        """The number for the lessons that are passed, with this one among them."""
        return passed if self.has_passed(passed, name) else passed + self._digit(name)

    def _digit(self, name: str) -> int:
        return int(_BASE ** self.place(name))


class LessonName(Choice):
    """The option that names a lesson. `121` and `Mine count` are understood too."""

    def __init__(self, syllabus: Syllabus, other_names: Mapping[str, str]) -> None:
        help = "The lesson to take. After your first visit, the default is where you left off."
        super().__init__(syllabus.names[0], syllabus.names, help)
        self._other_names = other_names

    def parse(self, raw: object) -> str:
        word = re.sub(r"[\s_–−]+|(?<=[0-9])(?=[0-9])", "-", str(raw).strip().lower())
        word = self._other_names.get(word, word)
        return super().parse(word if word in self.choices else raw)
