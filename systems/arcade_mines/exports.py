"""A game as the files that other programs read. docs/mines.md describes the formats."""

from arcade_ecs import World
from arcade_mines.components import Board, Flagged, Mine, faces, indexes_with
from arcade_mines.files import Rows, rows_of


def board_rows(world: World) -> Rows:
    """Of a board whose mines are laid."""
    board = world.one(Board)
    marks = ["."] * len(board.cells)
    if board.first is not None:
        marks[board.first] = "S"
    for index in indexes_with(world, Mine):
        marks[index] = "*"
    return world.options.board or rows_of("".join(marks), board.width)


def exported(world: World) -> dict[str, bytes]:
    """The content for each suffix."""
    board, seen = world.one(Board), list(faces(world))
    for index in indexes_with(world, Flagged):
        seen[index] = "F"
    position = (f"{board.width}x{board.height}x{board.mines}", *rows_of("".join(seen), board.width))
    places = b"".join(bytes(board.point(index)) for index in indexes_with(world, Mine))
    return {
        ".mbf": bytes((board.width, board.height)) + board.mines.to_bytes(2) + places,
        ".mine": "\n".join((*position, "")).encode(),
        ".txt": "\n".join((*board_rows(world), "")).encode(),
    }
