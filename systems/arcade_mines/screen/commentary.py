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


class _Counted(NamedTuple):
    """The solver's answer. `View.think` returns None while it works, so None needs a wrapper."""

    odds: Odds | None
    """None if the position is too tangled to count."""


class Shown(NamedTuple):
    """The page of a tip that is on the screen."""

    page: Page
    lines: list[Text]
    focus: Place | None = None
    """Where the cursor shows, if the world's own cannot move there."""


class Commentary:
    """Supplies the view with the tip, the odds and the verdict, as marks and as words."""

    is_review = False
    """In a review the odds always show, and the tips that were given in the game do not."""

    def __init__(self, view: View[MineOptions]) -> None:
        self._view = view
        self.world = view.world
        self.options = view.options
        self._ending = Ending(view)
        self._hindsight = Hindsight(view)
        self._cached_position: Position | None = None
        self._opened_when_cached = 0

    def notes(self, layout: Layout) -> Notes:
        """What goes on the board."""
        tip = self.tip(layout)
        odds = self._odds()
        judged = self._verdict()
        shows_past_move = tip and tip.focus
        return Notes(
            odds=(odds, self._position()) if odds and not shows_past_move else None,
            marked=tip.page.numbers if tip else (),
            missed=judged.safe if judged else frozenset(),
            marks=dict(tip.page.cells) if tip else {},
            focus=tip.focus if tip else None,
        )

    def message(self, layout: Layout) -> Sequence[Text]:
        """The lines under the board."""
        board = self.world.one(Board)
        tutor = self.world.one(Tutor)
        width = layout.message.width
        tip = self.tip(layout)
        odds = self._odds()
        if tip:
            return [*tip.lines, words.risk(self._risk_under_cursor(odds))]
        if self.world.over:
            self.hindsight().study()  # Start on it, so that the lesson is known when its key comes.
            return self._ending.lines(self._verdict(), width, layout.message.height)
        if board.stage == "no board":
            failure = "Found no board that needs no guess. Try fewer mines."
            return wrap([(failure, "red bold")], width)
        if board.stage == "dealing":
            return wrap([("Dealing a board that needs no guess...", "dim")], width)
        if tutor.asked or tutor.answered:
            return wrap([("Thinking...", "cyan")], width)
        if odds:
            risk = self._risk_under_cursor(odds)
            return words.legend(risk, odds, width, tiles_show_figures=layout.size > 1)
        if not board.opened:
            return self._start_message(board, width)
        if self._is_too_tangled():
            return wrap(TANGLED, width)
        return self._hints() if width < words.NARROW else []

    def _start_message(self, board: Board, width: int) -> Sequence[Text]:
        if width < words.NARROW:
            return ["Start! Avoid the mines.", *self._hints()]
        mines = "mine" if board.mines == 1 else f"{board.mines} mines"
        return wrap(f"Start! Open every cell but the {mines}.", width)

    def _hints(self) -> list[Text]:
        """The main keys, for a window that is too narrow for the arcade's own hints."""
        keys = self._view.keys
        return [
            [keys[left], (f" {left}  ", "dim"), keys[right], (f" {right}", "dim")]
            for left, right in (("open", "flag"), ("tip", "odds"))
        ]

    # Tips

    def tip(self, layout: Layout) -> Shown | None:
        """The page that shows, or None if no tip was asked for or it is not ready."""
        if self.is_review or self.world.over:
            return self._tip_in_hindsight(layout)
        tutor = self.world.one(Tutor)
        if not tutor.answered:
            return None
        found = self._advice_for(tutor.cell)
        if found is None:
            return None
        return self._shown(self._fitted(found, layout), tutor.page, layout)

    def _advice_for(self, cell: Place | None) -> Advice | None:
        if cell and cell == safe_start(self.options, self.world.one(Board), Cursor(*cell)):
            return Advice(lead_in=[], pages=[Page(_START, _START)])
        return self._view.think(_advice_on, self._position(), cell, flags(self.world))

    def _tip_in_hindsight(self, layout: Layout) -> Shown | None:
        hindsight = self.hindsight()
        study = hindsight.study() if hindsight.asked else None
        if study is None:
            return None
        found = self._fitted(study.advice, layout)
        page_count = len(found.lead_in) + len(found.pages)
        number = hindsight.page_showing(page_count) - len(found.lead_in)
        shown = self._shown(found, number, layout)
        if number == 0 or not shown.page.numbers:
            return shown._replace(focus=study.cell)
        return shown._replace(focus=shown.page.numbers[0])

    def _fitted(self, found: Advice, layout: Layout) -> Advice:
        area = layout.message
        pages = words.in_parts(found.pages, self._view.keys["tip"], area.width, area.height)
        return found._replace(pages=pages)

    def _shown(self, found: Advice, number: int, layout: Layout) -> Shown:
        """A page by its number. The answer is page 0, and the lead-in has negative numbers."""
        key = self._view.keys["tip"]
        area = layout.message
        if number < 0 and found.lead_in:
            page = found.lead_in[number]
            return Shown(page, words.lead_in(page, number, key, area.width, area.height))
        number = max(number, 0) % len(found.pages)
        lines = words.tip(found.pages, number, key, area.width, area.height)
        return Shown(found.pages[number], lines)

    def hindsight(self) -> Hindsight:
        """The tip for a past move, turned to the move that the screen is at."""
        cells = self._cells_of_past_move()
        if cells and not self._safe_start():
            self._hindsight.turn_to((self._position(), cells, flags(self.world)))
        else:
            self._hindsight.turn_to(None)
        return self._hindsight

    def _cells_of_past_move(self) -> tuple[Place, ...]:
        board = self.world.one(Board)
        return () if board.exploded is None else (board.point(board.exploded),)

    # What the solver says

    def _safe_start(self) -> Place | None:
        return safe_start(self.options, self.world.one(Board), self.world.one(Cursor))

    def _position(self) -> Position:
        opened = self.world.one(Board).opened
        if self._cached_position is None or self._opened_when_cached != opened:
            self._cached_position = position(self.world)
            self._opened_when_cached = opened
        return self._cached_position

    def _counted(self) -> _Counted | None:
        """The solver's answer, or None if the odds are not wanted or not ready."""
        is_wanted = self.is_review or self.world.one(Tutor).shows_odds
        if not is_wanted or self.world.over or self._safe_start():
            return None
        return self._view.think(_count, self._position())

    def _odds(self) -> Odds | None:
        counted = self._counted()
        return counted.odds if counted else None

    def _is_too_tangled(self) -> bool:
        counted = self._counted()
        return counted is not None and counted.odds is None

    def _risk_under_cursor(self, odds: Odds | None) -> float | None:
        cursor = self.world.one(Cursor)
        entity = self.world.one(Board).entity_at(cursor.x, cursor.y)
        if odds is None or self.world.get(entity, Cell).open:
            return None
        return odds.chance(self._position().grid.index(cursor.x, cursor.y))

    def _verdict(self) -> Verdict | None:
        board = self.world.one(Board)
        if board.exploded is None:
            return None
        if start := self._safe_start():
            return missed_start(start)
        fatal = board.point(board.exploded)
        return self._view.think(verdict, self._position(), fatal, misled_by_flag(self.world))


def _advice_on(seen: Position, cell: Place | None, flagged: Flags) -> Advice:
    return advice(seen, explain(seen, cell, flagged), flagged)


def _count(seen: Position) -> _Counted:
    return _Counted(odds_of(seen))
