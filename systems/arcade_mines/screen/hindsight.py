"""The tip and the lesson for a move that is past: the losing one, or one in a review."""

from typing import Any, NamedTuple

from arcade_ecs import BadInput, NewGame, View
from arcade_mines.screen.teaching import Advice, advice
from arcade_mines.solver.grid import Place
from arcade_mines.solver.ideas import Idea, idea_behind
from arcade_mines.solver.position import Position
from arcade_mines.solver.tutor import Flags, look_back

COURSE = "mines-learn"

Move = tuple[Position, tuple[Place, ...], Flags]
"""What the player saw, the cells that they chose, and their flags."""


class Study(NamedTuple):
    cell: Place
    advice: Advice
    idea: Idea | None


class Hindsight:
    """The world takes no more actions, so the step that shows is kept here."""

    def __init__(self, view: View[Any]) -> None:
        self._view = view
        self._move: Move | None = None
        self._presses = 0
        self._is_at_the_last = False

    def turn_to(self, move: Move | None) -> None:
        if move != self._move:
            self._move, self._presses, self._is_at_the_last = move, 0, False

    def study(self) -> Study | None:
        """None while it is being worked out, or if there is nothing to explain."""
        return self._view.think(_study, *self._move) if self._move else None

    def ask(self) -> None:
        if not self._move:
            raise BadInput("There is nothing to explain here")
        self._presses = 0 if self._is_at_the_last else self._presses + 1
        self._is_at_the_last = False

    def showing(self, count: int) -> int:
        """Which of so many steps shows. After the last comes none, and then the first again."""
        self._is_at_the_last = self._presses >= count
        return min(self._presses, count) - 1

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
