"""Lays the mines that a set of options asks for, in a game and for `generate`."""

from collections.abc import Iterable
from functools import partial

from arcade_ecs import Action, Question, Stream, System, on
from arcade_mines.components import Board, Cell, Cursor, Mine
from arcade_mines.events import CellsChosen, Deal, FirstCellChosen, TakeHelp
from arcade_mines.options import MineOptions
from arcade_mines.solver.generator import no_guess_mines, protected, random_mines
from arcade_mines.solver.grid import grid_of


def mine_count(options: MineOptions, stream: Stream) -> int:
    low, high = options.mines
    return low + stream.below(high - low + 1)


def deal(options: MineOptions, count: int, first: int, stream: Stream) -> tuple[int, ...] | None:
    """The indexes of the mines for a first cell, or None if no no-guess board was found."""
    grid = grid_of(options.width, options.height)
    start = grid.index(first % grid.width, first // grid.width)
    if options.no_guess:
        mines = no_guess_mines(grid, count, start, stream)
    elif options.first_click == "any":
        mines = random_mines(grid, count, clear=0, stream=stream)
    else:
        clear = protected(grid, count, start, opening=options.first_click == "opening")
        mines = random_mines(grid, count, clear, stream)
    return None if mines is None else grid.in_reading_order(mines)


def safe_start(options: MineOptions, board: Board, cursor: Cursor) -> tuple[int, int] | None:
    """A cell that the rules, not the numbers, make safe before anything is open."""
    if board.opened:
        return None
    if options.board:
        return options.start()
    if options.no_guess or options.first_click != "any":
        return cursor.x, cursor.y
    return None


def _search(options: MineOptions, count: int, first: int, stream: Stream) -> list[Action]:
    return [Deal(deal(options, count, first, stream))]


class LayMines(System[MineOptions]):
    """Lays the mines only when the first cell is chosen, so that this cell can be protected."""

    def start(self) -> None:
        world = self.world
        options = self.options
        cells = world.spawn_each([Cell() for _ in range(options.width * options.height)])
        count = mine_count(options, world.stream("count"))
        world.spawn(Board(options.width, options.height, count, cells))
        if options.board:
            self.lay(index for index, mark in enumerate("".join(options.board)) if mark == "*")

    @on(FirstCellChosen)
    def begin_dealing(self, event: FirstCellChosen) -> None:
        """Deal an ordinary board at once. A no-guess board is slow, so `question` asks for it."""
        board = self.world.one(Board)
        board.waiting.append(event.index)
        board.stage = "dealing"
        if not self.options.no_guess:
            mines = deal(self.options, board.mines, event.index, self.world.stream("mines"))
            self.finish_dealing(Deal(mines))

    def question(self) -> Question | None:
        board = self.world.one(Board)
        if board.stage != "dealing":
            return None
        first = board.waiting[0]
        stream = Stream(self.world.seed, f"no-guess {first}")
        return partial(_search, self.options, board.mines, first, stream)

    @on(Deal)
    def finish_dealing(self, answer: Deal) -> None:
        board = self.world.one(Board)
        if board.stage != "dealing":
            return
        waiting = board.waiting
        board.waiting = []
        board.stage = "no board"  # Until `lay` says otherwise.
        if answer.mines is None:
            return
        on_board = set(answer.mines).intersection(range(len(board.cells)))
        if not len(on_board) == len(answer.mines) == board.mines:
            raise ValueError("these mines do not fit the board")
        self.lay(answer.mines)
        board.first = waiting[0]
        for index in waiting:
            self.world.emit(CellsChosen((index,)))

    @on(TakeHelp)
    def count_as_help(self, _: Action) -> None:
        self.world.assisted = True

    def lay(self, mines: Iterable[int]) -> None:
        world = self.world
        board = world.one(Board)
        board.stage = "laid"
        cells = world.query(Cell)
        for index in mines:
            world.attach(board.cells[index], Mine())
            for other in board.neighbours(index):
                _, neighbour = cells[other]
                neighbour.number += 1
