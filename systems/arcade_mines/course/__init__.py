"""A course in Minesweeper. It is a game of its own, so it never touches the scores of real boards.

options     the lessons, the one to take, and which are passed
components  the state of the course
events      what the solver answers
rules       the systems
screen      the view and its words
"""

from arcade_course.rules import kept_lesson
from arcade_ecs import Game, Kept, SharedLists, World
from arcade_mines.course import components, rules
from arcade_mines.course.components import Course
from arcade_mines.course.options import CourseOptions
from arcade_mines.course.screen.view import CourseView
from arcade_mines.events import Chord, Flag, Open


def _passed(world: World) -> int:
    return world.one(Course).passed


GAME = Game(
    title="Learn Mines",
    summary="Minesweeper in short lessons, for beginners.",
    menu_place=6,
    options=CourseOptions,
    systems=(rules.SetExercises, rules.MoveOnExercise, rules.MarkAnswers, rules.LeadCourse),
    view=CourseView,
    timed=False,
    is_lesson=lambda options: True,
    facts=components.facts,
    is_move=lambda action: isinstance(action, Open | Chord | Flag),
    keeps=(kept_lesson(Course), Kept("passed", _passed, adds=True)),
    argument="lesson",
    shared_lists=SharedLists(),
)
