"""Draws the chart, in the arrangement that suits its room."""

from typing import NamedTuple

from arcade_cards.blackjack.mistakes import Case
from arcade_cards.blackjack.solver.chart import LETTERS, ROWS, UPS, Chart, Row
from arcade_cards.cards import ACE, TEN
from arcade_ecs import NIGHT, Canvas, Text, colour, text_width, wrap

NAME_COLUMNS = 4
GAP = 3


class Shade(NamedTuple):
    """A play's colour: exact, among the 256, and as a word of the theme."""

    rgb: str
    number: int
    word: str


SHADES = {
    "H": Shade("#3a4468", 239, "dim"),
    "S": Shade("#d9b23a", 178, "yellow"),
    "D": Shade("#3fae7c", 72, "green"),
    "Ds": Shade("#9fd9a8", 151, "cyan"),
    "P": Shade("#4f9be8", 75, "blue"),
    "R": Shade("#e0608f", 168, "magenta"),
}
MEANINGS = {letter: str(play) for play, letter in LETTERS.items()}
MEANINGS |= {"D": "double, else hit", "Ds": "double, else stand"}
_LIGHT = colour("#e6eaff", 255)
_DARK = colour("#10121c", 16)


def value_name(value: int) -> str:
    return "A" if value == ACE else str(value)


def row_name(row: Row) -> str:
    """A row's label, such as `16`, `A,7` or `T,T`."""
    if row.kind == "pairs":
        return f"{value_letter(row.number)},{value_letter(row.number)}"
    return f"A,{row.number - 11}" if row.kind == "soft" else str(row.number)


def value_letter(value: int) -> str:
    """A card's value in one column, with T for a ten."""
    return "T" if value == TEN else value_name(value)


def style_of(canvas: Canvas, letter: str) -> str:
    shade = SHADES[letter]
    if not canvas.scenery:
        return shade.word
    ink = _LIGHT if letter == "H" else _DARK
    return f"{ink} on-{colour(shade.rgb, shade.number)}"


class Plan(NamedTuple):
    """An arrangement of the chart's three blocks: hard totals, soft totals and pairs."""

    stacks: tuple[tuple[str, ...], ...]
    """Side by side, the kinds of row that stand one over another."""
    cell: int
    """The width of one cell."""

    @property
    def block_width(self) -> int:
        return NAME_COLUMNS + self.cell * len(UPS)

    @property
    def width(self) -> int:
        return len(self.stacks) * (self.block_width + GAP) - GAP

    @property
    def blocks_height(self) -> int:
        return max(sum(len(ROWS[kind]) + 2 for kind in stack) for stack in self.stacks) - 1

    def fits(self, width: int, height: int) -> bool:
        """Whether there is room for the blocks, the title, the legend and a note on the hand."""
        lines_of_text = 6 if self.width < 60 else 5
        return self.width <= width and self.blocks_height + lines_of_text <= height


_TALL = (tuple(ROWS),)
_SQUARE = (("hard",), ("soft", "pairs"))
_WIDE = tuple((kind,) for kind in ROWS)
BESIDE = (Plan(_TALL, 3), Plan(_SQUARE, 3), Plan(_SQUARE, 2), Plan(_WIDE, 2))
"""The plans to try, in this order, beside the table."""
ALONE = tuple(Plan(stacks, cell) for cell in (3, 2) for stacks in (_WIDE, _SQUARE, _TALL))
"""The plans to try where the chart has the window to itself."""
PAGES = tuple(Plan(((kind,),), 3) for kind in ROWS)
"""A page for each block, for a window too small for the whole."""


class Marks(NamedTuple):
    """The cells that have an index, and the words that explain them."""

    cases: frozenset[Case]
    words: str


class PlayKeys(NamedTuple):
    """The keys of the two plays whose letters on a chart are other keys of the arcade."""

    split: str
    surrender: str


def draw_progress(canvas: Canvas, what: str, done: int) -> None:
    canvas.fill(NIGHT)
    middle = canvas.height // 2
    canvas.centre(middle - 1, f"Working out the {what}", "bold")
    canvas.centre(middle, [("━━" * done, "cyan"), ("──" * (len(UPS) - done), "faint")])


def draw_chart(
    canvas: Canvas,
    chart: Chart,
    plan: Plan,
    here: Case | None,
    note: str,
    marks: Marks | None,
    keys: PlayKeys,
) -> None:
    """Draw the blocks of a plan. `here` is the present hand's cell, and `note` gives its play."""
    canvas.fill(NIGHT)
    head, foot = _head_and_foot(canvas, chart, plan, note, marks, keys)
    room = canvas.height - len(head) - len(foot)
    height = min(plan.blocks_height, room)
    spare = room - height
    if spare > 0:
        foot = ["", *foot]
    head_top = max(spare - 1, 0) // 2
    top = head_top + len(head)
    bottom = top + height
    for y, line in enumerate(head, head_top):
        canvas.centre(y, line)
    for y, line in enumerate(foot, bottom):
        canvas.centre(y, line)
    underlined = marks.cases if marks else frozenset()
    for number, stack in enumerate(plan.stacks):
        x = (canvas.width - plan.width) // 2 + number * (plan.block_width + GAP)
        y = top
        for kind in stack:
            block = canvas.region(x, y, plan.block_width, bottom - y)
            _draw_block(block, chart, kind, plan.cell, here, underlined)
            y += len(ROWS[kind]) + 2


def _how_to_read(width: int) -> list[Text]:
    words = "Find your hand on the left, and the dealer's card on top. T is any ten."
    return [words if len(words) <= width else ""]


def _fitted(letter: str, cell: int) -> str:
    """A play's letters for a cell. In a narrow cell, `Ds` becomes `d` to keep its distance."""
    return letter if len(letter) < cell else letter[0].lower()


def _head_and_foot(
    canvas: Canvas, chart: Chart, plan: Plan, note: str, marks: Marks | None, keys: PlayKeys
) -> tuple[list[Text], list[Text]]:
    """The lines over and under the blocks. Short of room, the note takes the title's place."""
    title: Text = [
        ("Basic strategy", "bold cursor"),
        (f", house edge {chart.edge_percent:.2f}%", ""),
    ]
    note_lines: list[Text] = [*wrap([(note, "cyan bold")], canvas.width)]
    legend = _legend(canvas, plan.cell, keys)
    if marks:
        legend += wrap([(marks.words, "dim")], canvas.width)
    if not plan.fits(canvas.width, canvas.height):
        head = note_lines if note else [title]
        return head, legend
    advice = note_lines if note else _how_to_read(canvas.width)
    foot = advice + legend
    head = [title, ""]
    if len(head) + plan.blocks_height + len(foot) > canvas.height:
        head = [title]
    return head, foot


def _legend(canvas: Canvas, cell: int, keys: PlayKeys) -> list[Text]:
    """What each letter means, on as many lines as it takes."""
    meanings = MEANINGS | {
        "P": f"split (press {keys.split})",
        "R": f"surrender (press {keys.surrender})",
    }
    lines: list[Text] = []
    line: list[tuple[str, str]] = []
    for letter in SHADES:
        shown = _fitted(letter, cell).rjust(2)
        entry = [(shown, style_of(canvas, letter)), (f" {meanings[letter]}", "dim")]
        if not line:
            line = entry
        elif text_width(line) + 1 + text_width(entry) > canvas.width:
            lines.append(line)
            line = entry
        else:
            line += [(" ", ""), *entry]
    return [*lines, line]


def _draw_block(
    canvas: Canvas,
    chart: Chart,
    kind: str,
    cell: int,
    here: Case | None,
    underlined: frozenset[Case],
) -> None:
    """Draw the rows of one kind. Short of room the first are left out, unless the hand is there."""
    here_row, here_up = here or (None, None)
    rows = [Row(kind, number) for number in ROWS[kind]]
    room = max(canvas.height - 1, 1)
    rows = rows[:room] if here_row in rows[:-room] else rows[-room:]
    canvas.put(0, 0, kind.removesuffix("s"), "bold")
    for column, up in enumerate(UPS):
        is_here = here_row in rows and here_up == up
        x = NAME_COLUMNS + cell * column + 1
        canvas.put(x, 0, value_letter(up), "cyan bold" if is_here else "dim")
    for y, row in enumerate(rows, 1):
        canvas.put(0, y, row_name(row).rjust(3), "cyan bold" if row == here_row else "")
        for column, up in enumerate(UPS):
            x = NAME_COLUMNS + cell * column
            symbol = chart.symbol(row, up)
            letter = _fitted(symbol, cell)
            if (row, up) == here:
                text = f"▸{letter}◂"
                style = "bold reverse cursor"
            else:
                text = f" {letter} "
                style = style_of(canvas, symbol)
            canvas.put(x, y, text[:cell], style)
            if (row, up) in underlined:
                canvas.put(x + 1, y, letter, f"{style} bold underline")
