"""The controls that the course has too, and the commands that replay or save a board."""

from collections.abc import Sequence
from typing import Any

from arcade_ecs import Afterwards, BadInput, Control, NewGame, Outcome, Reply, Save, View, World
from arcade_mines.components import Board
from arcade_mines.events import Move, TakeHelp
from arcade_mines.files import LONGEST_SIDE, board_rows, exported
from arcade_mines.screen.mouse import Buttons

ARROWS = (
    Control("left", "left h a", Move(-1, 0), "move"),
    Control("down", "down j s", Move(0, 1), "move"),
    Control("up", "up k w", Move(0, -1), "move"),
    Control("right", "right l d", Move(1, 0), "move"),
)
JUMPS = (
    Control("row-start", "home", Move(-LONGEST_SIDE, 0), "jump sideways", gives_way=True),
    Control("row-end", "end", Move(LONGEST_SIDE, 0), "jump sideways", gives_way=True),
)
FLAG_MODE = Control("flag-mode", "tab", None, "flag mode", gives_way=True)


def flag_mode_button(view: View[Any], buttons: Buttons, *, in_words: bool) -> tuple[str, str]:
    """The text and style of the button for flag mode.

    Both are empty where nobody could press it.
    """
    key = view.keys[FLAG_MODE.name] if view.has_mouse and not view.bot_plays else ""
    if not key:
        return "", ""
    if buttons.flag_mode:
        words = "flag mode on"
        style = "ink bold on-danger"
    else:
        words = "flag mode off"
        style = "dim underline"
    return words if in_words else " ► ", f"{style} @{key}"


def same_board(world: World) -> Sequence[Reply]:
    board = world.one(Board)
    if board.stage != "laid":
        raise BadInput("No board has been dealt yet")
    shape = {"width": board.width, "height": board.height, "mines": (board.mines, board.mines)}
    return [NewGame({**shape, "board": board_rows(world), "no_guess": False}, once=True)]


def take_back(world: World) -> Sequence[Reply]:
    if not (world.result and world.result.outcome is Outcome.LOST):
        raise BadInput("Only a losing move can be taken back")
    return [Afterwards.TAKE_BACK]


def review(world: World) -> Sequence[Reply]:
    if not world.over:
        raise BadInput("A game is reviewed once it is over")
    return [Afterwards.REVIEW]


def save(world: World) -> Sequence[Reply]:
    """Save the board. The files give the mines away, so in mid-game they count as help."""
    if world.one(Board).stage != "laid":
        raise BadInput("No board has been dealt yet")
    return [TakeHelp(), Save(exported(world))]


COMMANDS = {"again": same_board, "undo": take_back, "review": review, "save": save}
"""By the name of a control, what it asks of the arcade."""
