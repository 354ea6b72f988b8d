"""The screen of a review: the odds before each move, and a sentence on it."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial

from arcade_ecs import Action, Remark, Review, Text, percent, wrap
from arcade_mines.components import Board, position
from arcade_mines.options import MineOptions
from arcade_mines.rules.judging import (
    LONG_PAUSE_MS,
    Judgement,
    Kind,
    at_a_glance,
    by_the_odds,
    cells_of_move,
)
from arcade_mines.screen import words
from arcade_mines.screen.commentary import Commentary
from arcade_mines.screen.layout import Layout
from arcade_mines.screen.view import MineView
from arcade_mines.solver.grid import Place
from arcade_mines.solver.ideas import Idea
from arcade_mines.solver.position import Position
from arcade_mines.solver.tutor import TANGLED

_SENTENCES = {
    Kind.FLAG: "A flag.",
    Kind.WRONG_FLAG: "A wrong flag: this cell has no mine.",
    Kind.UNFLAG: "The flag comes off.",
    Kind.NOTHING: "This click does nothing.",
    Kind.START: "The first cell, which is safe.",
    Kind.MISSED_START: "A needless guess: the board gave a safe cell to start from.",
    Kind.SAFE: "Certainly safe.",
    Kind.BEST_GUESS: "A forced guess, and none was safer: {risk} risk.",
    Kind.WORSE_GUESS: "A poor guess: {risk} risk, and the safest had {least}.",
    Kind.NEEDLESS_GUESS: "A needless guess: {risk} risk, and ✓ was safe.",
    Kind.CERTAIN_MINE: "This opens a certain mine: the numbers gave it away.",
    Kind.TANGLED: TANGLED,
}
_TOPICS = {Idea.SAFE: "safe cells", Idea.COUNT: "the mine count", Idea.GUESS: "guessing"}
_MARKS = {
    Kind.WRONG_FLAG: "wrong flag",
    Kind.WORSE_GUESS: "poor guess",
    Kind.NEEDLESS_GUESS: "needless guess",
    Kind.MISSED_START: "needless guess",
    Kind.CERTAIN_MINE: "needless guess",
}


def _remark(judgement: Judgement, pause_ms: int) -> Remark:
    kind = judgement.kind
    text = _SENTENCES[kind].format(
        risk=percent(judgement.risk), least=percent(judgement.least_risk)
    )
    marks = [_MARKS[kind]] if kind in _MARKS else []
    if pause_ms >= LONG_PAUSE_MS:
        text += f" It took {pause_ms / 1000:.1f} s."
        marks.append("long pause")
    return Remark(text, tuple(marks))


def _remark_by_the_odds(seen: Position, cells: tuple[Place, ...], pause_ms: int) -> Remark:
    return _remark(by_the_odds(seen, cells), pause_ms)


class _ReviewCommentary(Commentary):
    """Shows the remark on the coming move, in place of the game's own messages."""

    is_review = True

    def __init__(self, view: "MineReview") -> None:
        super().__init__(view)
        self._review = view

    def _cells_of_past_move(self) -> tuple[Place, ...]:
        move = self._review.move
        return cells_of_move(self.world, move) if move else ()

    def message(self, layout: Layout) -> Sequence[Text]:
        if tip := self.tip(layout):
            return tip.lines
        remark = self._review.remark
        width = layout.message.width
        style = "yellow bold" if remark.marks else "cyan"
        lines: list[Text] = list(wrap([(remark.text, style)], width))
        study = self.hindsight().study()  # Every move is studied, so its lesson is known in time.
        if remark.marks and study:
            lines.append(self._buttons(study.idea, width))
        if width >= words.WIDE:
            lines += words.legend(None, self._odds(), width, tiles_show_figures=layout.size > 1)
        return lines

    def _buttons(self, idea: Idea | None, width: int) -> Text:
        keys = self._view.keys
        captions = {keys["tip"]: "why"}
        if idea:
            topic = _TOPICS.get(idea, idea)
            captions[keys["lesson"]] = (
                "lesson" if width < words.NARROW else f"the lesson on {topic}"
            )
        return words.buttons(captions)


class MineReview(MineView, Review[MineOptions]):
    commands = ("tip", "lesson")

    @cached_property
    def _commentary(self) -> Commentary:
        return _ReviewCommentary(self)

    def status(self, width: int) -> Text:
        """A narrow window has no other room to say that this is not the game."""
        if width >= words.NARROW:
            return super().status(width)
        return [("Review", "cyan bold"), "  ←→", (" step", "dim")]

    def judge(self, move: Action, pause_ms: int) -> Callable[[], Remark]:
        if not self.world.one(Board).opened:
            pause_ms = 0  # The clock has not started.
        if judgement := at_a_glance(self.world, move):
            return partial(_remark, judgement, pause_ms)
        cells = cells_of_move(self.world, move)
        return partial(_remark_by_the_odds, position(self.world), cells, pause_ms)
