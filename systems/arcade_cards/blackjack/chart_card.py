"""Draws the chart: over the table, or beside it where there is room."""

from arcade_cards.blackjack.chart import LETTERS, ROWS, UPS, Chart, Row
from arcade_cards.blackjack.mistakes import Case
from arcade_cards.cards import ACE
from arcade_ecs import NIGHT, Canvas, colour

BLOCK_COLUMNS = 25
STACKED_LINES = sum(len(rows) + 1 for rows in ROWS.values()) + 5
SHADES = {
    "H": ("#3a4468", 239, "dim"),
    "S": ("#d9b23a", 178, "yellow"),
    "D": ("#3fae7c", 72, "green"),
    "P": ("#4f9be8", 75, "blue"),
    "R": ("#e0608f", 168, "magenta"),
}
_LIGHT, _DARK = colour("#e6eaff", 255), colour("#10121c", 16)


def value_name(value: int) -> str:
    return "A" if value == ACE else str(value)


def row_name(row: Row) -> str:
    if row.kind == "pairs":
        return f"{value_name(row.number)},{value_name(row.number)}".replace("10", "T")
    return f"A,{row.number - 11}" if row.kind == "soft" else str(row.number)


def _style(canvas: Canvas, letter: str) -> str:
    if not canvas.scenery:
        return SHADES[letter][2]
    return f"{_LIGHT if letter == 'H' else _DARK} on-{colour(*SHADES[letter][:2])}"


def shows_all(canvas: Canvas) -> bool:
    return canvas.width >= 3 * BLOCK_COLUMNS or canvas.height >= STACKED_LINES


def draw_chart(canvas: Canvas, chart: Chart, here: Case | None, page: int) -> None:
    """All three blocks if they fit. If not, that of the present hand, or else that page."""
    canvas.fill(NIGHT)
    if not chart.complete:
        done = len(chart.columns)
        canvas.centre(canvas.height // 2 - 1, "Working out the chart", "bold")
        canvas.centre(
            canvas.height // 2, [("━━" * done, "cyan"), ("──" * (len(UPS) - done), "faint")]
        )
        return
    kinds, wide = list(ROWS), canvas.width >= 3 * BLOCK_COLUMNS
    if not shows_all(canvas):
        kinds = [here[0].kind if here else kinds[page % len(kinds)]]
    heights = [len(ROWS[kind]) + 1 for kind in kinds]
    legend = _legend(canvas)
    needed = (max(heights) if wide else sum(heights)) + len(legend) + 2
    x = (canvas.width - BLOCK_COLUMNS * (len(kinds) if wide else 1) + 1) // 2
    y = max(canvas.height - needed, 0) // 2
    bottom = min(y + needed, canvas.height) - len(legend)
    canvas.centre(y, f"House edge {chart.edge_percent:.2f}%", "bold")
    for kind, height in zip(kinds, heights, strict=True):
        _draw_block(canvas.region(x, y + 1, BLOCK_COLUMNS, bottom - y - 1), chart, kind, here)
        x, y = (x + BLOCK_COLUMNS, y) if wide else (x, y + height)
    for y, line in enumerate(legend, bottom):
        canvas.centre(y, line)


def _legend(canvas: Canvas) -> list[list[tuple[str, str]]]:
    keys = [[(f"{v} ", _style(canvas, v)), (f" {play} ", "dim")] for play, v in LETTERS.items()]
    lines = [keys] if canvas.width >= 50 else [keys[:2], keys[2:4], keys[4:]]
    return [[span for key in line for span in key] for line in lines]


def _draw_block(canvas: Canvas, chart: Chart, kind: str, here: Case | None) -> None:
    rows = [Row(kind, number) for number in ROWS[kind]]
    room = max(canvas.height - 1, 1)
    last = rows.index(here[0]) + 1 if here and here[0] in rows else 0
    rows = rows[-room:] if last > len(rows) - room or not last else rows[last - 1 :][:room]
    canvas.put(0, 0, kind.removesuffix("s"), "dim")
    for x, up in enumerate(UPS):
        lit = here and here[0] in rows and here[1] == up
        canvas.put(
            4 + 2 * x, 0, f" {value_name(up).replace('10', 'T')}", "cyan bold" if lit else "dim"
        )
    for y, row in enumerate(rows, 1):
        canvas.put(0, y, row_name(row).rjust(3), "cyan bold" if here and here[0] == row else "")
        for x, up in enumerate(UPS):
            letter = chart.letter(row, up)
            if (row, up) == here:
                canvas.put(4 + 2 * x, y, f"▸{letter}", "bold reverse")
            else:
                canvas.put(4 + 2 * x, y, f" {letter}", _style(canvas, letter))
