"""What the mouse does to a board: its buttons open and flag, and the cursor follows it."""

from collections.abc import Sequence

from arcade_ecs import Action, World
from arcade_mines.components import Board, Cell, Cursor, Flagged
from arcade_mines.events import Chord, Flag, Open, Point

Place = tuple[int, int]


class Hand:
    """It holds only a click that is under way. The world learns of it once it is complete."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._down: set[str] = set()
        self._intent: Action | None = None
        self._at: Place | None = None
        self.flags = False
        """Flag mode, for one button or a finger: the left button flags a hidden cell."""

    @property
    def busy(self) -> bool:
        return bool(self._down)

    def press(self, button: str, at: Place) -> Sequence[Action]:
        if button in self._down:  # Its release was lost.
            self._down.clear()
        self._down.add(button)
        self._at = at
        if button == "middle" or len(self._down) > 1:
            self._intent = Chord()
        elif button == "left" and not self.flags:
            self._intent = Open()
        elif button == "left" and self._is_open(self._index(at)):
            self._intent = Chord()
        elif self._is_open(self._index(at)):
            self._intent = Flag()  # It may be half of a chord, so it is no click yet.
        else:
            self._intent = None
            return [Point(*at), Flag()]
        return ()

    def move(self, at: Place | None) -> None:
        self._at = at

    def release(self, button: str, at: Place | None) -> Sequence[Action]:
        """Of two buttons, the first to come up acts. Off the board, none does."""
        intent, self._intent = self._intent, None
        self._down.discard(button)
        if at and isinstance(intent, Flag) and not self._is_open(self._index(at)):
            return ()  # A flag goes on only as the button goes down.
        return [Point(*at), intent] if intent and at else ()

    def pressed(self) -> list[Place]:
        """The cells that look pushed in."""
        if self._at is None or not isinstance(self._intent, Open | Chord):
            return []
        world, board = self._world, self._world.one(Board)
        indexes = [self._index(self._at)]
        if isinstance(self._intent, Chord) or self._is_open(indexes[0]):
            indexes += board.neighbours(indexes[0])
        return [
            board.point(index)
            for index in indexes
            if not (self._is_open(index) or world.has(board.cells[index], Flagged))
        ]

    def _index(self, at: Place) -> int:
        return self._world.one(Board).index(*at)

    def _is_open(self, index: int) -> bool:
        return self._world.get(self._world.one(Board).cells[index], Cell).open


class Pointer:
    """Once keys have moved the cursor, motion takes it only after a click.

    So a hand that brushes the trackpad never sends the next Space to another cell.
    """

    def __init__(self, world: World) -> None:
        self._world, self.hand = world, Hand(world)
        self.last: Place | None = None
        """The cell where the mouse last put the cursor."""
        self._given = self._cursor

    @property
    def _cursor(self) -> Place:
        cursor = self._world.one(Cursor)
        return cursor.x, cursor.y

    def move(self, at: Place | None, given: Sequence[Place | None] = ()) -> Sequence[Action]:
        """`given` are cells where the game, and no key, may have put the cursor."""
        self.hand.move(at)
        has_it = self._cursor in (self.last or self._given, *given)
        if at is None or at in (self._cursor, self.last) or self.hand.busy or not has_it:
            return ()
        self.last = at
        return [Point(*at)]

    def press(self, button: str, at: Place) -> Sequence[Action]:
        self.last = at
        return self.hand.press(button, at)

    def release(self, button: str, at: Place | None) -> Sequence[Action]:
        self.last = at or self.last
        return self.hand.release(button, at)
