"""The tip and the lesson for a move that is past: the losing one, or one in a review."""

from typing import Any, NamedTuple

from arcade_ecs import BadInput, NewGame, View
from arcade_mines.screen.teaching import Advice, advice
from arcade_mines.solver.grid import Place
from arcade_mines.solver.ideas import Idea, idea_behind
from arcade_mines.solver.position import Position
from arcade_mines.solver.tutor import Flags, look_back

COURSE = "mines-learn"

PastMove = tuple[Position, tuple[Place, ...], Flags]
"""What the player saw, the cells that they chose, and their flags."""


class Study(NamedTuple):
    """What the solver makes of a past move: the cell to point at, the tip, and the lesson."""

    cell: Place
    advice: Advice
    idea: Idea | None


class Hindsight:
    """Pages through the tip for a past move.

    The world takes no more actions, so the page that shows is kept here and not in `Tutor`.
    """

    def __init__(self, view: View[Any]) -> None:
        self._view = view
        self._move: PastMove | None = None
        self._presses = 0
        self._is_at_last_page = False

    def turn_to(self, move: PastMove | None) -> None:
        if move != self._move:
            self._move = move
            self._presses = 0
            self._is_at_last_page = False

    def study(self) -> Study | None:
        """The move's study, or None while it is being worked out or if there is no move."""
        return self._view.think(_study, *self._move) if self._move else None

    def ask(self) -> None:
        """Turn a page. After the last page comes none, and then the first again."""
        if not self._move:
            raise BadInput("There is nothing to explain here")
        self._presses = 0 if self._is_at_last_page else self._presses + 1
        self._is_at_last_page = False

    def page_showing(self, page_count: int) -> int:
        """The page that shows, from 0. The count depends on the window, so the caller gives it."""
        self._is_at_last_page = self._presses >= page_count
        return min(self._presses, page_count) - 1

    @property
    def has_a_move(self) -> bool:
        return self._move is not None

    @property
    def asked(self) -> bool:
        return self._presses > 0

    def lesson(self) -> NewGame:
        study = self.study()
        if self._move and not study:
            raise BadInput("This move is still being worked out. Try again in a moment")
        if not (study and study.idea):
            raise BadInput("No lesson goes with this move")
        return NewGame({"lesson": study.idea.value}, game=COURSE)


def _study(seen: Position, cells: tuple[Place, ...], flags: Flags) -> Study:
    cell, finding = look_back(seen, cells, flags)
    return Study(cell, advice(seen, finding, flags), idea_behind(finding))
