"""What can be set."""

import re
from collections.abc import Mapping

from arcade_ecs import BadInput, Choice, File, Number, Option, Options, Switch, quoted
from arcade_mines.files import LONGEST_SIDE, Rows, parse_board, read_board

LEVELS = {
    "pocket": (8, 8, (8, 12)),
    "beginner": (9, 9, (10, 10)),
    "intermediate": (16, 16, (40, 40)),
    "expert": (30, 16, (99, 99)),
}
"""The columns, the rows, and the fewest and the most mines."""


class MineCount(Option[tuple[int, int]]):
    """A number of mines, or a range to draw it from. The value is the fewest and the most."""

    metavar = "N|LOW-HIGH"

    def parse(self, raw: object) -> tuple[int, int]:
        text = "-".join(map(str, raw)) if isinstance(raw, list | tuple) else str(raw)
        if match := re.fullmatch(r"\s*([0-9]{1,9})\s*(?:[-–]\s*([0-9]{1,9})\s*)?", text):
            fewest = int(match[1])
            most = int(match[2] or match[1])
            if fewest <= most:
                return fewest, most
        raise BadInput(f"{quoted(text)} is neither a number nor a range such as 8-12")

    def show(self, value: tuple[int, int]) -> str:
        fewest, most = value
        return str(fewest) if fewest == most else f"{fewest}-{most}"

    def step(self, value: tuple[int, int], direction: int) -> tuple[int, int]:
        """A step from a range gives the single number just beyond that end."""
        fewest, most = value
        end = most if direction > 0 else fewest
        count = max(end + direction, 0)
        return count, count


class BoardFile(File[Rows]):
    def load(self, path: str) -> Rows:
        return read_board(path)

    def parse(self, raw: object) -> Rows:
        text = "\n".join(map(str, raw)) if isinstance(raw, list | tuple) else str(raw)
        return parse_board(text) if text else ()

    def show(self, value: Rows) -> str:
        return f"{len(value[0])}x{len(value)}" if value else ""


MOST_CELLS_ON_A_SERVER = 4096
_SHAPE = ("width", "height", "mines", "board")


class MineOptions(Options):
    level = Choice(
        "pocket",
        tuple(LEVELS),
        "The size of the board, from pocket (8x8) to expert (30x16).",
        replaces=_SHAPE,
    )
    width = Number(0, 1, LONGEST_SIDE, "How many columns the board has.", ranked=True)
    height = Number(0, 1, LONGEST_SIDE, "How many rows the board has.", ranked=True)
    mines = MineCount((0, 0), "How many mines: a number, or a range such as 8-12.", ranked=True)
    first_click = Choice(
        "opening",
        ("opening", "safe", "any"),
        "Opening clears an area, safe is never a mine, and any may be one.",
    )
    no_guess = Switch(
        "Every board can be cleared without guessing.", ranked=True, caption="No-guess boards"
    )
    board = BoardFile(
        (),
        "Play the board in a text, .mbf or .mine file.",
        replaces=("no_guess",),
        caption="Board file",
    )

    first_cell = Number(-1, -1, LONGEST_SIDE**2)
    """The index of a cell that opens by itself, for a daily game or a challenge."""

    def preset(self) -> Mapping[str, object]:
        """The size and the mines that the given board has, or else the level."""
        if self.board:
            count = "".join(self.board).count("*")
            return {"width": len(self.board[0]), "height": len(self.board), "mines": (count, count)}
        width, height, mines = LEVELS[self.level]
        cells = (self.width or width) * (self.height or height)
        if cells != width * height:
            at_level_density = round(cells * sum(mines) / 2 / (width * height))
            count = min(at_level_density, cells - 1)
            mines = (count, count)
        return {"width": width, "height": height, "mines": mines}

    def check(self) -> None:
        if self.board and self.no_guess:
            raise BadInput("a given board is played unchanged; leave out --no-guess or --board")
        if self.board and any(getattr(self, key) != own for key, own in self.preset().items()):
            raise BadInput(
                "a given board has its own size; leave out --width, --height and --mines"
            )
        cells = self.width * self.height
        if self.first_cell >= cells:
            raise BadInput("the first cell is not on the board")
        _, most_mines = self.mines
        if most_mines >= cells:
            size = f"{self.width}x{self.height}"
            raise BadInput(f"{most_mines} mines do not fit {size}; the most is {cells - 1}")

    def start(self) -> tuple[int, int] | None:
        """The cell that is given to start from."""
        if self.first_cell >= 0 and not self.board:
            return self.first_cell % self.width, self.first_cell // self.width
        for y, row in enumerate(self.board):
            if "S" in row:
                return row.index("S"), y
        return None

    def size_name(self) -> str:
        """The level that has this size and these mines, or else a name such as `12x12/22`."""
        for name, shape in LEVELS.items():
            if shape == (self.width, self.height, self.mines):
                return name
        return f"{self.width}x{self.height}/{MineOptions.mines.show(self.mines)}"

    def category(self) -> str:
        if self.no_guess:
            return f"{self.size_name()} no-guess"
        if self.first_click != "opening":
            return f"{self.size_name()} {self.first_click}"
        return self.size_name()


def check_for_server(options: MineOptions) -> None:
    cells = options.width * options.height
    if cells > MOST_CELLS_ON_A_SERVER:
        raise BadInput(f"a server deals at most {MOST_CELLS_ON_A_SERVER} cells, not {cells}")
