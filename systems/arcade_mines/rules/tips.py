"""The system that gives tips and turns the odds on and off."""

from functools import partial

from arcade_ecs import Action, Event, Question, System, on
from arcade_mines.components import Board, Cursor, Tutor, flags, position
from arcade_mines.events import Advise, AskForTip, CellsOpened, Point, Tip, ToggleOdds
from arcade_mines.options import MineOptions
from arcade_mines.rules.dealing import safe_start
from arcade_mines.solver import tutor
from arcade_mines.solver.grid import Place
from arcade_mines.solver.position import Position

LEAD_IN = 2
"""The pages before the one that names the cell: where to look, and why."""


def _tip(opened: int, seen: Position, near: Place, flagged: tutor.Flags) -> list[Action]:
    cell = tutor.recommend(seen, near, flagged)
    reason = tutor.explain(seen, cell, flagged).reason
    numbers = tutor.numbers_of(reason) if reason else ()
    look = seen.grid.point(numbers[0]) if numbers else None
    return [Tip(opened, cell, look)]


def _tip_for_the_start(start: Place) -> list[Action]:
    return [Tip(opened=0, cell=start)]


class GiveTips(System[MineOptions]):
    """A tip takes the cursor to a number, and later to its cell. It stands until a cell opens."""

    def start(self) -> None:
        self.world.spawn(Tutor())

    @on(AskForTip, ToggleOdds)
    def ask(self, action: Action) -> None:
        state = self.world.one(Tutor)
        if isinstance(action, ToggleOdds):
            state.shows_odds = not state.shows_odds
        elif self.follows_the_tip(state):
            self.turn_page(state)
        else:
            state.asked = True
        if self.world.revision == 1:
            self.world.assisted = True
        elif state.shows_odds:
            self.count_as_help()

    def follows_the_tip(self, state: Tutor) -> bool:
        """Whether the player is still at the last tip. Leaving its cell asks for a new tip."""
        cursor = self.world.one(Cursor)
        return state.answered and (state.page < 0 or state.cell == (cursor.x, cursor.y))

    def turn_page(self, state: Tutor) -> None:
        state.page += 1
        if state.page == 0 and state.cell:
            self.world.emit(Point(*state.cell))

    def count_as_help(self) -> None:
        """Unrank the game, except at a safe start, where no odds show and a tip tells nothing."""
        if not safe_start(self.options, self.world.one(Board), self.world.one(Cursor)):
            self.world.assisted = True

    def question(self) -> Question | None:
        if not self.world.one(Tutor).asked:
            return None
        board = self.world.one(Board)
        cursor = self.world.one(Cursor)
        if start := safe_start(self.options, board, cursor):
            return partial(_tip_for_the_start, start)
        near = (cursor.x, cursor.y)
        return partial(_tip, board.opened, position(self.world), near, flags(self.world))

    @on(Tip, Advise)
    def show(self, tip: Tip | Advise) -> None:
        state = self.world.one(Tutor)
        board = self.world.one(Board)
        state.asked = False
        if tip.opened != board.opened:  # More cells have opened since the tip was asked for.
            return
        state.answered = True
        state.cell = tip.cell
        state.look = tip.look if isinstance(tip, Tip) else None
        state.page = -LEAD_IN if state.look else 0
        self.count_as_help()
        if tip.cell:
            x, y = tip.cell
            if not (0 <= x < board.width and 0 <= y < board.height):
                raise ValueError("this cell is not on the board")
            self.world.emit(Point(*(state.look or tip.cell)))

    @on(CellsOpened)
    def forget(self, _: Event) -> None:
        state = self.world.one(Tutor)
        state.answered = False
        state.cell = None
        state.look = None
        if state.shows_odds:
            self.count_as_help()
