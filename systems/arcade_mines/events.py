"""What a player can do, what slow work answers, and what happens."""

from arcade_ecs import Action, Event


class Move(Action, frozen=True):
    dx: int
    dy: int


class Point(Action, frozen=True):
    """Put the cursor on a cell."""

    x: int
    y: int


class Open(Action, frozen=True):
    """Open the cell under the cursor, or chord if it is open."""


class Chord(Action, frozen=True):
    """Open the other neighbours of the number under the cursor, if its flags are complete."""


class Flag(Action, frozen=True):
    """Put a flag on the cell under the cursor, or take its flag off."""


class AskForTip(Action, frozen=True):
    pass


class ToggleOdds(Action, frozen=True):
    pass


class TakeHelp(Action, frozen=True):
    """The player has been given the mines, outside the game."""


class GiveUp(Action, frozen=True):
    """The player leaves an opened board for a new one."""


class Deal(Action, frozen=True):
    """The no-guess generator's answer: the mines in reading order, or None if it found none."""

    mines: tuple[int, ...] | None


class Tip(Action, frozen=True):
    """The tutor's answer, for the board as it was with that many cells open."""

    opened: int
    cell: tuple[int, int] | None
    look: tuple[int, int] | None = None
    """A number to look at first. With none, the tip goes straight to its cell."""


class Advise(Action, frozen=True):
    """A tip as recordings of version 1 hold it. Its words and marks are not used."""

    opened: int
    sentence: str
    cell: tuple[int, int] | None = None
    marked: tuple[tuple[int, int], ...] = ()


class Plan(Action, frozen=True):
    """The solver's answer to the autopilot: the cells to open next. The rules ignore it."""

    cells: tuple[tuple[int, int], ...]


class FirstCellChosen(Event, frozen=True):
    """The player has chosen a cell to open before the mines are laid."""

    index: int


class CellsChosen(Event, frozen=True):
    """The player has chosen cells to open together, on a board whose mines are laid."""

    indexes: tuple[int, ...]


class CellsOpened(Event, frozen=True):
    """Cells have opened, and the game goes on."""
