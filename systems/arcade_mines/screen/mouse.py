"""What the mouse does to a board: its buttons open and flag, and the cursor follows it."""

from collections.abc import Sequence

from arcade_ecs import Action, World
from arcade_mines.components import Board, Cell, Cursor, Flagged
from arcade_mines.events import Chord, Flag, Open, Point
from arcade_mines.solver.grid import Place


class Buttons:
    """The classic use of the buttons: a cell opens as the left one comes up, and both chord.

    A click that is under way is held here. The world learns of it once it is complete.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        self._down: set[str] = set()
        self._on_release: Action | None = None
        self._at: Place | None = None
        self.flag_mode = False
        """Whether the left button flags a hidden cell, for a one-button mouse or a finger."""

    @property
    def any_down(self) -> bool:
        return bool(self._down)

    def press(self, button: str, at: Place) -> Sequence[Action]:
        if button in self._down:  # The button's release was lost.
            self._down.clear()
        self._down.add(button)
        self._at = at
        if button == "middle" or len(self._down) > 1:
            self._on_release = Chord()
        elif button == "left" and not self.flag_mode:
            self._on_release = Open()
        elif button == "left" and self._is_open(at):
            self._on_release = Chord()
        elif self._is_open(at):
            self._on_release = Flag()  # This may be half of a chord, so it is no click yet.
        else:
            self._on_release = None
            return [Point(*at), Flag()]
        return ()

    def move(self, at: Place | None) -> None:
        self._at = at

    def release(self, button: str, at: Place | None) -> Sequence[Action]:
        """Of two buttons, the first to come up acts. Off the board, none does."""
        action = self._on_release
        self._on_release = None
        self._down.discard(button)
        if action is None or at is None:
            return ()
        if isinstance(action, Flag) and not self._is_open(at):
            return ()  # A flag goes on only as the button goes down.
        return [Point(*at), action]

    def pressed(self) -> list[Place]:
        """The cells that look pushed in."""
        if self._at is None or not isinstance(self._on_release, Open | Chord):
            return []
        board = self._world.one(Board)
        places = [self._at]
        if isinstance(self._on_release, Chord) or self._is_open(self._at):
            places += map(board.point, board.neighbours(board.index(*self._at)))
        return [at for at in places if not (self._is_open(at) or self._is_flagged(at))]

    def _is_open(self, at: Place) -> bool:
        return self._world.get(self._world.one(Board).entity_at(*at), Cell).open

    def _is_flagged(self, at: Place) -> bool:
        return self._world.has(self._world.one(Board).entity_at(*at), Flagged)


class Pointer:
    """Takes the cursor along with the mouse, and passes clicks on to its `Buttons`.

    Once keys have moved the cursor, motion takes it again only after a click. So a hand that
    brushes the trackpad never sends the next Space to another cell.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        self.buttons = Buttons(world)
        self.last: Place | None = None
        """The cell where the mouse last put the cursor."""
        self._cursor_at_start = self._cursor

    @property
    def _cursor(self) -> Place:
        cursor = self._world.one(Cursor)
        return cursor.x, cursor.y

    def move(self, at: Place | None, given: Sequence[Place | None] = ()) -> Sequence[Action]:
        """`given` are cells where the game, and no key, may have put the cursor."""
        self.buttons.move(at)
        keys_moved_cursor = self._cursor not in (self.last or self._cursor_at_start, *given)
        if keys_moved_cursor or self.buttons.any_down:
            return ()
        if at is None or at in (self._cursor, self.last):
            return ()
        self.last = at
        return [Point(*at)]

    def press(self, button: str, at: Place) -> Sequence[Action]:
        self.last = at
        return self.buttons.press(button, at)

    def release(self, button: str, at: Place | None) -> Sequence[Action]:
        self.last = at or self.last
        return self.buttons.release(button, at)
