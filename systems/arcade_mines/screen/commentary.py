"""What to ask the solver, and what then goes on the board and under it."""

from collections.abc import Sequence
from typing import NamedTuple

from arcade_ecs import Text, View, wrap
from arcade_mines.components import Board, Cell, Cursor, Tutor, flags, position
from arcade_mines.options import MineOptions
from arcade_mines.rules.dealing import safe_start
from arcade_mines.screen import words
from arcade_mines.screen.ending import Ending, Verdict, misled_by_flag, missed_start, verdict
from arcade_mines.screen.hindsight import Hindsight
from arcade_mines.screen.layout import Layout
from arcade_mines.screen.teaching import Advice, Page, advice
from arcade_mines.screen.tiles import Notes
from arcade_mines.solver.grid import Place
from arcade_mines.solver.odds import Odds
from arcade_mines.solver.position import Position
from arcade_mines.solver.tutor import TANGLED, Flags, explain, odds_of

_START = "Safe: this is the cell to start from."


class Shown(NamedTuple):
    """The step of a tip that is on the screen."""

    page: Page
    lines: list[Text]
    focus: Place | None = None
    """Where the cursor shows, if the world's own cannot move there."""


class Commentary:
    reviews = False
    """Then the odds always show, and the tips of the time do not."""

    def __init__(self, view: View[MineOptions]) -> None:
        self._view, self.world, self.options = view, view.world, view.options
        self._ending, self._hindsight = Ending(view), Hindsight(view)
        self._position: tuple[int, Position] | None = None

    def notes(self, layout: Layout) -> Notes:
        tip, odds, judged = self.tip(layout), self._odds(), self._verdict()
        return Notes(
            (odds, self._seen()) if odds and not (tip and tip.focus) else None,
            tip.page.numbers if tip else (),
            judged.safe if judged else frozenset(),
            dict(tip.page.cells) if tip else {},
            tip.focus if tip else None,
        )

    def message(self, layout: Layout) -> Sequence[Text]:
        board, tutor = self.world.one(Board), self.world.one(Tutor)
        width, tip, odds = layout.message.width, self.tip(layout), self._odds()
        if tip:
            return [*tip.lines, words.risk(self._chance(odds))]
        if self.world.over:
            self.hindsight().study()  # So that the lesson is known when its key comes.
            return self._ending.lines(self._verdict(), width, layout.message.height)
        message: Text = ""
        if board.stage == "no board":
            message = [("Found no board that needs no guess. Try fewer mines.", "red bold")]
        elif board.stage == "dealing":
            message = [("Dealing a board that needs no guess...", "dim")]
        elif tutor.asked or tutor.answered:
            message = [("Thinking...", "cyan")]
        elif odds:
            return words.legend(self._chance(odds), odds, width, layout.size > 1)
        elif not board.opened:
            if width < words.NARROW:
                return ["Start! Avoid the mines.", *self._hints()]
            mines = "mine" if board.mines == 1 else f"{board.mines} mines"
            message = f"Start! Open every cell but the {mines}."
        elif self._thought == (None,):
            message = TANGLED
        elif width < words.NARROW:
            return self._hints()
        return wrap(message, width) if message else []

    def _hints(self) -> list[Text]:
        keys = self._view.keys
        return [
            [keys[left], (f" {left}  ", "dim"), keys[right], (f" {right}", "dim")]
            for left, right in (("open", "flag"), ("tip", "odds"))
        ]

    # Tips

    def tip(self, layout: Layout) -> Shown | None:
        if self.reviews or self.world.over:
            return self._tip_in_hindsight(layout)
        world, board, tutor = self.world, self.world.one(Board), self.world.one(Tutor)
        if not tutor.answered:
            return None
        found: Advice | None
        if tutor.cell and tutor.cell == safe_start(self.options, board, Cursor(*tutor.cell)):
            found = Advice([], [Page(_START, _START)])
        else:
            found = self._view.think(_advice_on, self._seen(), tutor.cell, flags(world))
        return found and self._step(self._fitted(found, layout), tutor.page, layout)

    def _tip_in_hindsight(self, layout: Layout) -> Shown | None:
        hindsight = self.hindsight()
        if not (hindsight.asked and (study := hindsight.study())):
            return None
        found = self._fitted(study.advice, layout)
        number = hindsight.showing(len(found.lead_in) + len(found.pages))
        shown = self._step(found, number - len(found.lead_in), layout)
        is_answer = number == len(found.lead_in) or not shown.page.numbers
        return shown._replace(focus=study.cell if is_answer else shown.page.numbers[0])

    def _fitted(self, found: Advice, layout: Layout) -> Advice:
        _, _, width, height = layout.message
        return found._replace(
            pages=words.in_parts(found.pages, self._view.keys["tip"], width, height)
        )

    def _step(self, found: Advice, number: int, layout: Layout) -> Shown:
        """Those that lead up to the answer have numbers below zero."""
        key, (_, _, width, height) = self._view.keys["tip"], layout.message
        if number < 0 and found.lead_in:
            page = found.lead_in[number]
            return Shown(page, words.lead(page, number, key, width, height))
        number = max(number, 0) % len(found.pages)
        return Shown(found.pages[number], words.tip(found.pages, number, key, width, height))

    def hindsight(self) -> Hindsight:
        cells = self._past_move()
        is_start = safe_start(self.options, self.world.one(Board), self.world.one(Cursor))
        move = (self._seen(), cells, flags(self.world)) if cells and not is_start else None
        self._hindsight.turn_to(move)
        return self._hindsight

    def _past_move(self) -> tuple[Place, ...]:
        board = self.world.one(Board)
        return () if board.exploded is None else (board.point(board.exploded),)

    # What the solver says

    def _seen(self) -> Position:
        board = self.world.one(Board)
        if self._position is None or self._position[0] != board.opened:
            self._position = board.opened, position(self.world)
        return self._position[1]

    def _odds(self) -> Odds | None:
        return thought[0] if (thought := self._thought) else None

    @property
    def _thought(self) -> tuple[Odds | None] | None:
        world = self.world
        if not (self.reviews or world.one(Tutor).shows_odds) or world.over:
            return None
        if safe_start(self.options, world.one(Board), world.one(Cursor)):
            return None
        return self._view.think(_thought_of, self._seen())

    def _chance(self, odds: Odds | None) -> float | None:
        """Of a mine under the cursor."""
        board, cursor = self.world.one(Board), self.world.one(Cursor)
        x, y = cursor.x, cursor.y
        if odds is None or self.world.get(board.cells[board.index(x, y)], Cell).open:
            return None
        return odds.chance(self._seen().grid.index(x, y))

    def _verdict(self) -> Verdict | None:
        board = self.world.one(Board)
        if board.exploded is None:
            return None
        if start := safe_start(self.options, board, self.world.one(Cursor)):
            return missed_start(start)
        fatal = board.point(board.exploded)
        return self._view.think(verdict, self._seen(), fatal, misled_by_flag(self.world))


def _advice_on(seen: Position, cell: Place | None, flagged: Flags) -> Advice:
    return advice(seen, explain(seen, cell, flagged), flagged)


def _thought_of(seen: Position) -> tuple[Odds | None]:
    """In a tuple, so that no odds can be told from odds that are not ready."""
    return (odds_of(seen),)
