"""Board and position files. docs/mines.md describes the formats."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from arcade_ecs import BadInput
from arcade_mines.solver.position import HIDDEN, Position

LONGEST_SIDE = 255
LARGEST_FILE = 1 << 20

Rows = tuple[str, ...]
"""A board: `.` for a safe cell, `*` for a mine, and at most one `S`."""


def read_board(name: str) -> Rows:
    data = _read(name)
    return _binary_board(data) if name.lower().endswith(".mbf") else parse_board(_text(data))


def read_position(name: str) -> Position:
    return parse_position(_text(_read(name)))


def _read(name: str) -> bytes:
    try:
        with sys.stdin.buffer if name == "-" else Path(name).expanduser().open("rb") as file:
            data: bytes = file.read(LARGEST_FILE + 1)
    except (OSError, ValueError, RuntimeError) as error:
        raise BadInput(f"cannot read {name}: {getattr(error, 'strerror', error)}") from None
    if len(data) > LARGEST_FILE:
        raise BadInput(f"{name} is larger than 1 MB, which is more than any board needs")
    return data


def _text(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise BadInput("the file is not UTF-8 text; save it as that") from None


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Lines that are not blank, numbered from 1, without spaces."""
    for number, line in enumerate(text.splitlines(), 1):
        if line := "".join(line.split()):
            yield number, line


def _row(number: int, line: str, width: int, allowed: str, legend: str) -> str:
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
    width, starts, rows = len(lines[0][1]), 0, []
    for number, line in lines:
        rows.append(_row(number, line, width, ".*S", "'.' safe, '*' mine and 'S' start"))
        if (starts := starts + rows[-1].count("S")) > 1:
            raise BadInput(f"line {number} has a second 'S'; a file holds one board with one start")
    _check_size(width, len(rows))
    if not any(row.strip("*") for row in rows):
        raise BadInput("the board has no safe cell")
    return tuple(rows)


def _binary_board(data: bytes) -> Rows:
    if len(data) < 4 or len(data) != 4 + 2 * int.from_bytes(data[2:4]):
        raise BadInput("the .mbf file's length does not match its mine count")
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


def parse_position(text: str) -> Position:
    (first, heading), *lines = list(_lines(text)) or [(1, "")]
    size = re.fullmatch(r"([0-9]{1,9})[x×]([0-9]{1,9})[x×]([0-9]{1,9})", heading.lower())
    if not size:
        raise BadInput(f"line {first} must be WIDTHxHEIGHTxMINES, such as 30x16x99")
    width, height, mines = map(int, size.groups())
    _check_size(width, height)
    legend = "the digits 0 to 8, 'H' hidden, 'F' flagged and '?'"
    rows = [_row(number, line, width, "0-8HF?", legend) for number, line in lines]
    if len(rows) != height:
        where = (
            f"line {lines[height][0]} is one too many" if rows[height:] else f"it has {len(rows)}"
        )
        raise BadInput(f"line {first} promises {height} rows, but {where}")
    return Position.from_faces(width, height, mines, re.sub("[F?]", HIDDEN, "".join(rows)))
