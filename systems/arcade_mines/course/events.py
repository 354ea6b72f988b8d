"""What the solver answers. The moves are the game's own, and those of every course."""

from arcade_ecs import Action

Indexes = tuple[int, ...]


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
