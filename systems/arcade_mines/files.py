"""Reads and writes board and position files. docs/mines.md describes the formats."""

import re
import sys
from codecs import BOM_UTF8
from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn

from arcade_ecs import BadInput, World
from arcade_mines.components import Board, Flagged, Mine, faces, indexes_with
from arcade_mines.solver.position import HIDDEN, Position

LONGEST_SIDE = 255
LARGEST_FILE = 1 << 20

Rows = tuple[str, ...]
"""A board: `.` for a safe cell, `*` for a mine, and at most one `S`."""


_POSITION_HEADING = re.compile(
    r"([0-9]{1,9})[x×]([0-9]{1,9})[x×]([0-9]{1,9})(?![0-9x×])", re.IGNORECASE
)
_HEX = re.compile(r"(?:[0-9a-f]{2}){4,}", re.IGNORECASE)
_HEX_TEXT = re.compile(rb"[0-9a-fx,\s]{8,}", re.IGNORECASE)
_NOT_TEXT = re.compile(r"[\x00-\x08\ufffd]")
_TATHAM = re.compile(r"\s*[0-9]+x[0-9]+(?:n[0-9]+)?[a-z]?[:#]", re.IGNORECASE)
_RAW_VIDEO = re.compile(rb"\s*RawVF_Version", re.IGNORECASE)
_REPLAYS = (".avf", ".rmv", ".mvf", ".evf")
_BINARY_BOARDS = (".mbf", ".abf")
_WHAT_TO_DO = "save the board as .mbf, or the position as .mine"


def rows_of(cells: str, width: int) -> Rows:
    return tuple(cells[start : start + width] for start in range(0, len(cells), width))


def read_board(name: str) -> Rows:
    """A board from a binary .mbf, an .mbf in hex, a position that marks every mine, or text."""
    data = _read(name)
    is_text = not data or _HEX_TEXT.fullmatch(data.removeprefix(BOM_UTF8))
    if name.lower().endswith(_BINARY_BOARDS) and not is_text:
        return _binary_board(data)
    text = _text(data)
    _, first_line = next(_lines(text), (0, ""))
    if _POSITION_HEADING.match(first_line):
        return _board_of_position(text)
    digits = re.sub(r"0x|[\s,]", "", text, flags=re.IGNORECASE)
    if _HEX.fullmatch(digits):
        return _binary_board(bytes.fromhex(digits))
    return parse_board(text)


def read_position(name: str) -> Position:
    data = _read(name)
    if name.lower().endswith(_BINARY_BOARDS):
        raise BadInput(
            f"an {name[-4:].lower()} file is a board, not a position; play it with --board"
        )
    return parse_position(_text(data))


def _read(name: str) -> bytes:
    if _TATHAM.match(name):
        _refuse_tatham()
    if name.lower().endswith(_REPLAYS):
        _refuse_replay(name[-4:].lower())
    try:
        with sys.stdin.buffer if name == "-" else Path(name).expanduser().open("rb") as file:
            data: bytes = file.read(LARGEST_FILE + 1)
    except (OSError, ValueError, RuntimeError) as error:
        raise BadInput(f"cannot read {name}: {getattr(error, 'strerror', error)}") from None
    if _RAW_VIDEO.match(data.removeprefix(BOM_UTF8)):
        _refuse_replay("a RawVF file")
    if len(data) > LARGEST_FILE:
        raise BadInput(f"{name} is larger than 1 MB, which is more than any board needs")
    return data


def _refuse_replay(kind: str) -> NoReturn:
    raise BadInput(f"{kind} is another program's replay, which cannot be read; {_WHAT_TO_DO}")


def _refuse_tatham() -> NoReturn:
    raise BadInput(f"a game id from Simon Tatham's Mines cannot be read; {_WHAT_TO_DO}")


def _text(data: bytes) -> str:
    text = data.decode("utf-8-sig", "replace")
    if _NOT_TEXT.search(text):
        raise BadInput(
            "the file is not UTF-8 text. Save text as UTF-8, not UTF-16 or ANSI, "
            "and name a binary board .mbf"
        )
    if _TATHAM.match(text):
        _refuse_tatham()
    return text


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Lines that are not blank, numbered from 1, without spaces."""
    for number, line in enumerate(text.splitlines(), 1):
        without_spaces = "".join(line.split())
        if without_spaces:
            yield number, without_spaces


def _checked_row(number: int, line: str, width: int, allowed: str, legend: str) -> str:
    """A line in capitals. `allowed` is a regex character class, and `legend` says it in words."""
    if stray := re.search(f"[^{allowed}]", line, re.IGNORECASE | re.ASCII):
        raise BadInput(f"line {number} has {stray[0]!r}; a row is made of {legend}")
    if len(line) != width:
        raise BadInput(f"line {number} has {len(line)} cells, but the board is {width} wide")
    return line.upper()


def _check_size(width: int, height: int) -> None:
    if not (0 < width <= LONGEST_SIDE and 0 < height <= LONGEST_SIDE):
        limit = f"{LONGEST_SIDE}x{LONGEST_SIDE}"
        raise BadInput(f"the board is {width}x{height}; it must be from 1x1 to {limit}")


def parse_board(text: str) -> Rows:
    lines = list(_lines(text))
    if not lines:
        raise BadInput("the board is empty")
    _, first_line = lines[0]
    width = len(first_line)
    starts = 0
    rows = []
    for number, line in lines:
        row = _checked_row(number, line, width, ".*S", "'.' safe, '*' mine and 'S' start")
        starts += row.count("S")
        if starts > 1:
            raise BadInput(f"line {number} has a second 'S'; a file holds one board with one start")
        rows.append(row)
    _check_size(width, len(rows))
    if not any(row.strip("*") for row in rows):
        raise BadInput("the board has no safe cell")
    return tuple(rows)


def _binary_board(data: bytes) -> Rows:
    """An .mbf: the width, the height, two bytes of mine count, and an x and a y for each mine."""
    if len(data) < 4 or len(data) != 4 + 2 * int.from_bytes(data[2:4]):
        raise BadInput(
            "the .mbf file's length does not match its mine count; if it is text, save it as UTF-8"
        )
    width, height = data[:2]
    _check_size(width, height)
    cells = [["."] * width for _ in range(height)]
    for x, y in zip(data[4::2], data[5::2], strict=True):
        if x >= width or y >= height:
            raise BadInput(
                f"the .mbf file has a mine at {x},{y}, outside its {width}x{height} board"
            )
        if cells[y][x] == "*":
            raise BadInput(f"the .mbf file has two mines at {x},{y}")
        cells[y][x] = "*"
    return parse_board("\n".join(map("".join, cells)))


def _position_marks(text: str) -> tuple[int, int, int, str]:
    """The width, the height, the mine count and a mark for each cell."""
    if not text.strip():
        raise BadInput("the position is empty; it begins with WIDTHxHEIGHTxMINES, such as 30x16x99")
    (first, heading), *lines = _lines(text)
    size = _POSITION_HEADING.match(heading)
    if not size:
        raise BadInput(f"line {first} must be WIDTHxHEIGHTxMINES, such as 30x16x99")
    width, height, mines = map(int, size.groups())
    _check_size(width, height)
    legend = "the digits 0 to 8, and 'H' or another mark for a hidden cell"
    allowed = "!-8:-~"  # Every printable ASCII character but 9.
    rows = [_checked_row(number, line, width, allowed, legend) for number, line in lines[:height]]
    if len(rows) < height:
        raise BadInput(f"line {first} promises {height} rows, but it has {len(rows)}")
    if len(lines) > height:  # What follows the rows is a remark, unless it looks like a row.
        number, line = lines[height]
        if re.fullmatch(f"[0-8HFM?]{{{width}}}", line.upper()):
            raise BadInput(
                f"line {first} promises {height} rows, but line {number} is one too many"
            )
    return width, height, mines, "".join(rows)


def parse_position(text: str) -> Position:
    width, height, mines, marks = _position_marks(text)
    return Position.from_faces(width, height, mines, re.sub("[^0-8]", HIDDEN, marks))


def _board_of_position(text: str) -> Rows:
    """The board of a position that marks every mine. Its start is an open cell, a 0 if possible."""
    width, _, mines, marks = _position_marks(text)
    cells = ["*" if mark in "FM?" else "." for mark in marks]
    found = cells.count("*")
    if found != mines:
        raise BadInput(
            f"this position marks {found} of its {mines} mines (F, M or ?); to play it, mark each"
        )
    if start := re.search("0", marks) or re.search("[1-8]", marks):
        cells[start.start()] = "S"
    return parse_board("\n".join(rows_of("".join(cells), width)))


def board_rows(world: World) -> Rows:
    """A game's board, whose mines must be laid."""
    board = world.one(Board)
    marks = ["."] * len(board.cells)
    if board.first is not None:
        marks[board.first] = "S"
    for index in indexes_with(world, Mine):
        marks[index] = "*"
    return world.options.board or rows_of("".join(marks), board.width)


def exported(world: World) -> dict[str, bytes]:
    """A game as the files that other programs read: the content for each suffix."""
    return {
        ".mbf": _as_binary_board(world),
        ".mine": _as_text_file(_position_lines(world)),
        ".txt": _as_text_file(board_rows(world)),
    }


def _as_binary_board(world: World) -> bytes:
    board = world.one(Board)
    heading = bytes((board.width, board.height)) + board.mines.to_bytes(2)
    return heading + b"".join(bytes(board.point(index)) for index in indexes_with(world, Mine))


def _position_lines(world: World) -> tuple[str, ...]:
    board = world.one(Board)
    marks = list(faces(world))
    for index in indexes_with(world, Flagged):
        marks[index] = "F"
    heading = f"{board.width}x{board.height}x{board.mines}"
    return heading, *rows_of("".join(marks), board.width)


def _as_text_file(lines: tuple[str, ...]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()
