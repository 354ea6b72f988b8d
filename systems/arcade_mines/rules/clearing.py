"""Clearing a board: the cursor, the buttons, opening cells and the clock."""

from arcade_ecs import Action, Event, Outcome, System, World, on
from arcade_mines.components import (
    Board,
    Cell,
    Clicks,
    Cursor,
    Flagged,
    Mine,
    Stopwatch,
    cell_at,
    indexes_with,
)
from arcade_mines.events import (
    CellsChosen,
    CellsOpened,
    Chord,
    FirstCellChosen,
    Flag,
    GiveUp,
    Move,
    Open,
    Point,
)
from arcade_mines.options import MineOptions


def _within(place: int, length: int) -> int:
    if place < 0:
        return 0
    return place if place < length else length - 1


class MoveCursor(System[MineOptions]):
    def start(self) -> None:
        options = self.options
        x, y = options.start() or (options.width // 2, options.height // 2)
        self.world.spawn(Cursor(x, y))

    @on(Move)
    def move(self, move: Move) -> None:
        cursor = self.world.one(Cursor)
        self.point(Point(cursor.x + move.dx, cursor.y + move.dy))

    @on(Point)
    def point(self, point: Point) -> None:
        board = self.world.one(Board)
        cursor = self.world.one(Cursor)
        cursor.x = _within(point.x, board.width)
        cursor.y = _within(point.y, board.height)


class PressCells(System[MineOptions]):
    """Decides what a button means for the cell under the cursor."""

    def start(self) -> None:
        self.world.spawn(Clicks())
        if self.options.first_cell >= 0:
            self.wake(0)

    def process(self) -> None:
        """Open the first cell, which a daily game or a challenge gives."""
        self.park()
        self.press(Open())

    @on(Open, Chord, Flag)
    def press(self, action: Action) -> None:
        world = self.world
        board = world.one(Board)
        cursor = world.one(Cursor)
        clicks = world.one(Clicks)
        index = board.index(cursor.x, cursor.y)
        entity = board.cells[index]
        is_open = cell_at(world, index).open
        if isinstance(action, Flag):
            clicks.right += 1
            if world.has(entity, Flagged):
                world.remove(entity, Flagged)
            elif not is_open:
                world.attach(entity, Flagged())
                clicks.flags_placed += 1
            board.changes += 1
        elif is_open or isinstance(action, Chord):
            clicks.chord += 1
        else:
            clicks.left += 1
        if cells := chosen_cells(world, index, action):
            if board.stage == "laid":
                world.emit(CellsChosen(cells))
            else:
                world.emit(FirstCellChosen(index))


def chosen_cells(world: World, index: int, action: Action) -> tuple[int, ...]:
    """The hidden cells that the action would open, with the cursor on the cell at `index`."""
    if isinstance(action, Flag):
        return ()
    board = world.one(Board)
    entities = board.cells
    cell = cell_at(world, index)
    if not cell.open:
        opens = isinstance(action, Open) and not world.has(entities[index], Flagged)
        return (index,) if opens else ()
    neighbours = board.neighbours(index)
    unflagged = [other for other in neighbours if not world.has(entities[other], Flagged)]
    flag_count = len(neighbours) - len(unflagged)
    if flag_count != cell.number:
        return ()
    return tuple(other for other in unflagged if not cell_at(world, other).open)


class OpenCells(System[MineOptions]):
    """Opens the chosen cells, and ends the game at a mine or at the last safe cell."""

    @on(CellsChosen)
    def open(self, event: CellsChosen) -> None:
        world = self.world
        board = world.one(Board)
        flags = set(indexes_with(world, Flagged))
        chosen = [
            index
            for index in event.indexes
            if index not in flags and not cell_at(world, index).open
        ]
        if not chosen or world.over:
            return
        board.changes += 1
        for index in chosen:
            if world.has(board.cells[index], Mine):
                board.exploded = index
                world.finish(Outcome.LOST)
                return
        board.opened += self.flood(board, chosen, flags)
        if board.opened + board.mines < len(board.cells):
            world.emit(CellsOpened())
        else:
            time_ms = world.one(Stopwatch).elapsed_ms(world.now)
            # The time is negated here, without `lower_is_better`. Stored results have that flag
            # off, and compete only with their like, so turning it on would hide old best times.
            world.finish(Outcome.WON, -time_ms, f"{time_ms / 1000:.2f} s")

    def flood(self, board: Board, chosen: list[int], flags: set[int]) -> int:
        """Open the chosen cells and spread from each 0. Return how many cells opened."""
        cells = self.world.query(Cell)  # Pairs of entity and cell, in the order of the indexes.
        for index in chosen:
            _, cell = cells[index]
            cell.open = True
        opened = list(chosen)
        for index in opened:  # The list grows as the loop goes.
            _, cell = cells[index]
            if cell.number == 0:
                for other in board.neighbours(index):
                    _, neighbour = cells[other]
                    if not neighbour.open and other not in flags:
                        neighbour.open = True
                        opened.append(other)
        return len(opened)

    @on(GiveUp)
    def give_up(self, _: Action) -> None:
        self.world.finish(Outcome.LOST, label="given up")


class KeepTime(System[MineOptions]):
    """Runs the clock from the first opening."""

    only_keeps_time = True

    def start(self) -> None:
        self.world.spawn(Stopwatch())

    def period(self) -> int:
        return 1000

    @on(CellsOpened)
    def start_clock(self, _: Event) -> None:
        watch = self.world.one(Stopwatch)
        if watch.started_ms is None and not self.world.over:
            watch.started_ms = self.world.now
            self.wake()

    def process(self) -> None:
        self.world.one(Stopwatch).seconds += 1
