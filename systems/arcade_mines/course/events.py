"""What a player can do beside the game's own moves, what the solver answers, and what happens."""

from arcade_ecs import Action, Event

Indexes = tuple[int, ...]


class TurnLesson(Action, frozen=True):
    """Go that many lessons on, or back. With 0, see an example of this one again."""

    by: int


class Pose(Action, frozen=True):
    """The solver's answer: a position with its solutions. Cells are in reading order."""

    dealt: int
    """`Course.dealt` when the position was asked for, by which a stale answer is known."""
    mines: Indexes
    opened: Indexes
    flags: Indexes
    certain: Indexes
    """The hidden cells that the position settles, by any reasoning."""
    answers: tuple[Indexes, ...]
    """Each answer is the cells that one use of the idea settles, or a best guess."""
    steps: int
    """How many steps the first answer takes."""


class WentOn(Event, frozen=True):
    """The player has read what is on the screen."""


class Solved(Event, frozen=True):
    pass


class Missed(Event, frozen=True):
    pass


class LessonPassed(Event, frozen=True):
    pass
