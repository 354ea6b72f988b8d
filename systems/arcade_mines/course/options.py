"""The lessons, the one to take, and which are passed."""

from arcade_course.syllabus import Lesson, LessonName, Syllabus
from arcade_ecs import Number, Options
from arcade_mines.solver.ideas import IDEAS, Idea

_TITLES = {
    Idea.NUMBERS: "What a number means",
    Idea.SAFE: "Safe cells",
    Idea.CHORD: "Chording",
    Idea.ONE_ONE: "The 1-1 pattern",
    Idea.ONE_TWO: "The 1-2 pattern",
    Idea.ONE_TWO_ONE: "The 1-2-1 pattern",
    Idea.ONE_TWO_TWO_ONE: "The 1-2-2-1 pattern",
    Idea.SUBTRACTION: "Subtraction",
    Idea.WHAT_IF: "What if",
    Idea.COUNT: "The mine count",
    Idea.GUESS: "The best guess",
}
SYLLABUS = Syllabus(*(Lesson(idea.value, _TITLES[idea], to_pass=3) for idea in IDEAS))
_OTHER_NAMES = {
    "number": Idea.NUMBERS,
    "safe-cells": Idea.SAFE,
    "chord": Idea.CHORD,
    "mine-count": Idea.COUNT,
    "best-guess": Idea.GUESS,
}


class CourseOptions(Options):
    lesson = LessonName(SYLLABUS, _OTHER_NAMES)
    passed = Number(0, 0, SYLLABUS.most_passed, ranked=True)

    def category(self) -> str:
        return "course"
