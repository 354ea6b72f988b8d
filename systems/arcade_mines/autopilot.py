"""A bot that sees only the open numbers and the mine count."""

from functools import partial

from arcade_ecs import Action, Question, System, on
from arcade_mines.components import Board, Cell, Cursor, position
from arcade_mines.events import Open, Plan, Point
from arcade_mines.options import MineOptions
from arcade_mines.rules.dealing import safe_start
from arcade_mines.solver.endgame import winning_guess
from arcade_mines.solver.grid import members
from arcade_mines.solver.guess import best_guess
from arcade_mines.solver.position import Position
from arcade_mines.solver.tutor import odds_of

CLICK_MS = 60
TOLERANCE = 0.1
"""The bot takes a cell that is this much less safe than the safest, if that promises more."""


def next_cells(position: Position) -> list[int]:
    """All the cells that are safe, or else one guess."""
    mines, safe = position.obvious()
    if safe:
        return members(safe)
    odds = odds_of(position)
    if odds is None:
        return members(position.hidden & ~mines)[:1]
    if odds.safe:
        return members(odds.safe)
    return [winning_guess(position, odds) or best_guess(position, odds, TOLERANCE)]


def _plan(seen: Position) -> list[Action]:
    places = tuple(map(seen.grid.point, next_cells(seen)))
    return [Plan(places)]


class Autopilot(System[MineOptions]):
    """Opens one planned cell a step, and thinks when it has none left."""

    def start(self) -> None:
        self.plan: list[tuple[int, int]] = []
        self.stuck = False
        self.wake()

    def period(self) -> int:
        return CLICK_MS

    def process(self) -> None:
        world = self.world
        board = world.one(Board)
        if board.stage == "no board":
            self.park()
            return
        if board.stage == "dealing":
            return
        if start := self.first_cell(board):
            self.plan = [start]
        while self.plan:
            x, y = self.plan.pop()
            if not world.get(board.entity_at(x, y), Cell).open:
                world.act(Point(x, y))
                world.act(Open())
                return
        self.stuck = True

    def first_cell(self, board: Board) -> tuple[int, int] | None:
        """Where to start, if nothing is open and the rules make the first cell safe.

        A corner is likeliest to be an opening. If an opening is promised, it is larger further in.
        """
        if board.opened:
            return None
        options = self.options
        opening_is_promised = options.first_click == "opening" or options.no_guess
        inset = 3 if opening_is_promised else 0
        cursor = Cursor(min(inset, board.width // 2), min(inset, board.height // 2))
        return safe_start(options, board, cursor)

    def question(self) -> Question | None:
        needs_a_plan = self.stuck and not self.plan
        self.stuck = False
        return partial(_plan, position(self.world)) if needs_a_plan else None

    @on(Plan)
    def take_plan(self, answer: Plan) -> None:
        self.plan = list(reversed(answer.cells))
