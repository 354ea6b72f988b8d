"""The state of the course. The board, its cells, its flags and the cursor are the game's own."""

from dataclasses import dataclass
from typing import Literal

from arcade_course.rules import Progress
from arcade_ecs import World
from arcade_mines.components import Cursor, Flagged, faces, indexes_with
from arcade_mines.course.events import Pose
from arcade_mines.course.options import SYLLABUS
from arcade_mines.solver.ideas import Idea

Stage = Literal["dealing", "example", "task", "right", "wrong"]
Note = Literal[
    "", "more", "aside", "given", "use chord", "no chord", "no cell", "opened", "flagged"
]
"""What there is to say of the last move.

more       it was right, and the answer has more cells
aside      it was right, but is no part of an answer
given      it was on a flag that the exercise gave
use chord  it opened a safe cell singly, in the lesson on chords
no chord   it was a chord that opens nothing
no cell    it was on a cell that is open already
opened     it wrongly opened a cell
flagged    it wrongly flagged a cell
"""


@dataclass(slots=True)
class Course(Progress):
    """Where the player is in the course, and in its present lesson."""

    syllabus = SYLLABUS
    stage: Stage = "dealing"
    wants_example: bool = True
    dealt: int = 0
    """How many positions have been asked for. Each has its own random stream."""

    @property
    def idea(self) -> Idea:
        return Idea(self.lesson)


@dataclass(slots=True)
class Attempt:
    """The player's work on the position that is on the board."""

    posed: Pose | None = None
    page: int = 0
    """The page of an example. In a task, how many steps of the tip have been asked for."""
    answer: int = 0
    """Which of the position's answers the player is nearest to."""
    note: Note = ""
    cell: int | None = None
    """The cell of the last move."""


@dataclass(slots=True)
class Cleared:
    """Marks a cell that the player has rightly opened. Its number would give the rest away."""


def done_cells(world: World) -> set[int]:
    return {*indexes_with(world, Flagged), *indexes_with(world, Cleared)}


def facts(world: World) -> object:
    course = world.one(Course)
    cursor = world.one(Cursor)
    return (
        course.lesson,
        course.passed,
        course.stage,
        course.streak,
        faces(world),
        sorted(done_cells(world)),
        cursor.x,
        cursor.y,
    )
