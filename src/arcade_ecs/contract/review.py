"""How a game judges the moves of a recording."""

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple

from arcade_ecs.engine.events import Action
from arcade_ecs.engine.system import OptionsT
from arcade_ecs.view.view import View


class Remark(NamedTuple):
    text: str
    marks: tuple[str, ...] = ()
    """What is wrong with the move, each in a few words. The player can jump between such moves."""


class Review(View[OptionsT]):
    """The view for a review. It shows the world just before a move, and `remark` on that move."""

    commands: ClassVar[Sequence[str]] = ()
    """The controls whose keys call `command` in a review. Of its replies, `NewGame` is obeyed."""
    remark = Remark("")
    move: Action | None = None
    """The move that `remark` is about, once that is known."""

    def judge(self, move: Action, pause_ms: int) -> Callable[[], Remark]:
        """Work for another thread or process, so it must hold plain data and not the world."""
        raise NotImplementedError
