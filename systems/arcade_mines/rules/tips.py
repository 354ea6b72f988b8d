"""The system that gives tips."""

from functools import partial

from arcade_ecs import Action, Event, Question, System, on
from arcade_mines.components import Board, Cursor, Tutor, flags, position
from arcade_mines.events import Advise, AskForTip, CellsOpened, Point, Tip, ToggleOdds
from arcade_mines.options import MineOptions
from arcade_mines.rules.dealing import safe_start
from arcade_mines.solver import tutor
from arcade_mines.solver.position import Position

LEAD_IN = 2
"""The steps before the cell: where to look, and why."""


def _tip(opened: int, seen: Position, near: tuple[int, int], flagged: tutor.Flags) -> list[Action]:
    cell = tutor.recommend(seen, near, flagged)
    reason = tutor.explain(seen, cell, flagged).reason
    numbers = tutor.numbers_of(reason) if reason else ()
    return [Tip(opened, cell, seen.grid.point(numbers[0]) if numbers else None)]


class GiveTips(System[MineOptions]):
    """A tip takes the cursor to a number, and later to its cell. It stands until a cell opens."""

    def start(self) -> None:
        self.world.spawn(Tutor())

    @on(AskForTip, ToggleOdds)
    def ask(self, action: Action) -> None:
        state = self.world.one(Tutor)
        cursor = self.world.one(Cursor)
        goes_on = state.answered and (state.page < 0 or state.cell == (cursor.x, cursor.y))
        if isinstance(action, AskForTip) and goes_on:
            state.page += 1
            if state.page == 0 and state.cell:
                self.world.emit(Point(*state.cell))
        elif isinstance(action, AskForTip):
            state.asked = True
        state.shows_odds ^= isinstance(action, ToggleOdds)
        if self.world.revision == 1:
            self.world.assisted = True
        elif state.shows_odds:
            self.count_as_help()

    def count_as_help(self) -> None:
        """While the rules make a cell safe, no odds show, and a tip only says where to start."""
        if not safe_start(self.options, self.world.one(Board), self.world.one(Cursor)):
            self.world.assisted = True

    def question(self) -> Question | None:
        if not self.world.one(Tutor).asked:
            return None
        board, cursor = self.world.one(Board), self.world.one(Cursor)
        if start := safe_start(self.options, board, cursor):
            return partial(list, [Tip(0, start)])
        near = cursor.x, cursor.y
        return partial(_tip, board.opened, position(self.world), near, flags(self.world))

    @on(Tip, Advise)
    def show(self, tip: Tip | Advise) -> None:
        state, board = self.world.one(Tutor), self.world.one(Board)
        state.asked = False
        if tip.opened == board.opened:
            state.look = tip.look if isinstance(tip, Tip) else None
            state.answered, state.cell, state.page = True, tip.cell, -LEAD_IN if state.look else 0
            self.count_as_help()
            if tip.cell:
                if not (0 <= tip.cell[0] < board.width and 0 <= tip.cell[1] < board.height):
                    raise ValueError("this cell is not on the board")
                self.world.emit(Point(*(state.look or tip.cell)))

    @on(CellsOpened)
    def forget(self, _: Event) -> None:
        state = self.world.one(Tutor)
        state.answered, state.cell, state.look = False, None, None
        if state.shows_odds:
            self.count_as_help()
