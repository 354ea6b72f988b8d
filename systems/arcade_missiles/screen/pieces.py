"""The cannon, the sight, bullets and missiles."""

from functools import lru_cache

from arcade_ecs import Canvas, Dots, colour
from arcade_missiles.components import COLUMNS, LOWEST_SIGHT, MUZZLE, Position
from arcade_missiles.screen.layout import Layout

Missiles = list[tuple[int, int, int]]
"""The row, column and heading of each missile: a snapshot, as a cached layer needs."""

LOW_ROW = 20
"""From this row down, a missile is drawn red."""
TRAIL_ROWS = 10
PLAIN_TRAIL_LINES = 4
STREAK = colour("#21498c", 25)
BRACKET = colour("#8ff0ff", 123, "cyan")
OUTLINE = colour("#3f9fd8", 38, "faint")
STEEL = colour("#3f8fc4", 32, "blue")
LOADED_GUN = colour("#9beaff", 123, "blue")
EMPTY_GUN = colour("#5a7c99", 67, "dim")
SIGHT = colour("#ffffff", 231, "blue") + " bold"
HIGH_MISSILE = colour("#fff2cc", 230, "orange")
LOW_MISSILE = colour("#ff6a5c", 203, "red")
EXHAUST = colour("#fff6dc", 230, "yellow")
SMOKE = (
    (1.0, colour("#4d2c52", 96)),
    (0.75, colour("#80394f", 132)),
    (0.5, colour("#c2553f", 167)),
    (0.25, colour("#ff9440", 208)),
)
"""How much of a trail has each colour. The later, shorter ones cover the earlier."""
FLAME = colour("#ffc23c", 220)
_ROCKETS: dict[int, tuple[str, ...]] = {
    0: ("..ff..", ".wffw.", ".wbbw.", "..bb..", "..bb.."),
    1: ("f.....", "ffww..", "wbb...", "wbbb..", "..bb.."),
}
"""In a large arena, the body that is drawn behind a missile's own cell, straight and slanting."""
_HULL = {"b": colour("#9aa4c8", 146), "w": colour("#5c6494", 60), "f": FLAME}
_STROKES = {-1: "╱", 0: "│", 1: "╲"}
_DOT_BITS = ((1, 2, 4, 64), (8, 16, 32, 128))
"""The bit of each dot in a braille character, by the dot's column and row."""
FLANKS = {"upper": "¯", "lower": "_"}
"""The mark on either side of the sight, by its half of a folded line."""
_HEADS = {"whole": "▀", "upper": "▀", "lower": "▄", "both": "▓"}
_ASCII_HEADS = {"whole": "V", "upper": "V", "lower": "v", "both": "W"}
"""A missile by its half of a line. The usual stand-in for `▄` is a comma, which looks like dust."""


def draw_aiming_square(strip: Canvas, layout: Layout, row: int) -> None:
    """An outline just inside what a shot would clear, on a canvas that is as wide as that."""
    if strip.scenery and not strip.ascii:
        top, height = layout.square_rows[row]
        first_line, top_in_line = divmod(top, 2)
        for x, y, text, style in _braille_outline(strip.width, top_in_line, height):
            strip.put(x, first_line + y, text, style)
        return
    right = strip.width - 1
    first_line = layout.lines[max(row - 1, 0)]
    last_line = layout.lines[row + 2]
    strip.put(0, first_line, "┌", OUTLINE)
    strip.put(right, first_line, "┐", OUTLINE)
    strip.put(0, last_line, "└", OUTLINE)
    strip.put(right, last_line, "┘", OUTLINE)


@lru_cache(64)
def _braille_outline(width: int, top: int, height: int) -> list[tuple[int, int, str, str]]:
    """A rectangle with bright corners, from measures in pixels, as (x, y, text, style)."""
    left_dot = 0
    right_dot = 2 * width - 1
    top_dot = 2 * top
    bottom_dot = 2 * (top + height) - 1
    dots = {(x, y) for x in range(right_dot + 1) for y in (top_dot, bottom_dot)}
    dots |= {(x, y) for x in (left_dot, right_dot) for y in range(top_dot, bottom_dot)}
    bits: dict[tuple[int, int], int] = {}
    for x, y in dots:
        cell = x // 2, y // 4
        bits[cell] = bits.get(cell, 0) | _DOT_BITS[x % 2][y % 4]

    runs = []
    last_line = bottom_dot // 4
    for line in range(last_line + 1):
        is_top_or_bottom = line in (0, last_line)
        side_style = f"{BRACKET} bold" if is_top_or_bottom else OUTLINE
        text = "".join(chr(0x2800 + bits.get((x, line), 0)) for x in range(width))
        runs.append((0, line, text[0], side_style))
        if is_top_or_bottom:
            runs.append((1, line, text[1:-1], OUTLINE))
        runs.append((width - 1, line, text[-1], side_style))
    return [(x, y, text, style) for x, y, text, style in runs if text]


def strip_around(canvas: Canvas, layout: Layout, column: int) -> Canvas:
    """A canvas for a column and its two neighbours, on which to draw the cannon and the sight."""
    return canvas.region(layout.x(column - 1), 0, 3 * layout.scale, canvas.height)


def draw_cannon(strip: Canvas, layout: Layout, loaded: bool) -> None:
    x = layout.scale
    y = layout.ground
    shade = LOADED_GUN if loaded else EMPTY_GUN
    if layout.scale == 2:
        strip.put(x, y - 1, "▐▌", shade)
    if strip.scenery:
        carriage = "▃▆  ▆▃" if layout.scale == 2 else "▃ ▃"
        strip.put(0, y, carriage, STEEL)
    strip.put(x, y, "█" * layout.scale, shade)


def draw_sight(strip: Canvas, layout: Layout, row: int, is_covered: bool) -> None:
    """An `x`, with marks beside it where that alone would not show the sight's place.

    In a folded line the marks tell which half the sight is in. Elsewhere they are brackets,
    which show while a missile covers the `x`.
    """
    x = layout.scale
    y = layout.lines[row]
    flanks = ""
    if layout.halves[row] != "whole":
        flanks = 2 * FLANKS[layout.halves[row]]
    elif is_covered:
        flanks = "[]"
    if flanks:
        strip.put(x - 1, y, flanks[0], SIGHT)
        strip.put(x + layout.scale, y, flanks[1], SIGHT)
    strip.put(x, y, "x", SIGHT)


def draw_waiting_click(canvas: Canvas, layout: Layout, row: int, column: int) -> None:
    """Marks the reachable cell that is nearest to a click whose shot is not yet fired."""
    row = min(max(row, 0), LOWEST_SIGHT)
    column = min(max(column, 0), COLUMNS - 1)
    canvas.put(layout.x(column) - 1, layout.lines[row], "(+)", "cyan bold")


def draw_course(canvas: Canvas, layout: Layout, bullet: Position, target_row: int) -> None:
    """Where a bullet will explode, and the streak behind it."""
    x = layout.x(bullet.column)
    y = layout.lines[bullet.row]
    canvas.put(x, layout.lines[target_row], "+", "cyan")
    if canvas.scenery:
        streak = range(y + 1, layout.lines[MUZZLE] + 1)
        for line, shade in zip(streak, (LOADED_GUN, STEEL, STREAK), strict=False):
            canvas.put(x, line, "│", shade)


def draw_bullet(canvas: Canvas, layout: Layout, bullet: Position) -> None:
    canvas.put(layout.x(bullet.column), layout.lines[bullet.row], "o", f"{EXHAUST} bold")


def draw_trails(canvas: Canvas, layout: Layout, missiles: Missiles) -> None:
    """A trail is one straight line, even where it crosses the edge of the folded rows."""
    dots = canvas.dots()
    for row, column, heading in missiles:
        if not canvas.scenery:
            _draw_plain_trail(canvas, layout, row, column, heading)
            continue
        rows_back = min(TRAIL_ROWS, row)
        head = layout.centre_dot(row, column)
        tail = layout.centre_dot(row - rows_back, column - heading * rows_back)
        _draw_exhaust(dots, head, tail, rows_back / TRAIL_ROWS)
        if layout.has_sprites:
            x = layout.x(column) - 2
            y = head[1] // 2 - 6
            canvas.pixels().sprite(x, y, _ROCKETS[abs(heading)], _HULL, flip=heading < 0)


def _draw_exhaust(dots: Dots, head: tuple[int, int], tail: tuple[int, int], length: float) -> None:
    """A thick flame, and behind it smoke that frays. `length` is the share of a full trail."""
    x, y = head
    tail_x, tail_y = tail
    for number, (share, shade) in enumerate(SMOKE):
        dots.line(x, y, tail_x, tail_y, shade, share)
        puffs = round(3 * length) if share > 0.25 else 0
        for puff in range(puffs):
            along = share - 0.08 * puff
            aside = (3 - number) * (-1) ** (puff + number)
            puff_x = round(x + (tail_x - x) * along) + aside
            puff_y = round(y + (tail_y - y) * along)
            dots.dot(puff_x, puff_y, shade)
    if length:
        right_side = 0 if tail_x == x else 1
        for side, share in ((-1, 0.17), (0, 0.22), (right_side, 0.12)):
            dots.line(x + side, y, tail_x + side, tail_y, FLAME, min(share / length, 1))


def _draw_plain_trail(canvas: Canvas, layout: Layout, row: int, column: int, heading: int) -> None:
    """A few strokes, for a screen without scenery."""
    x = layout.x(column)
    y = layout.lines[row]
    columns_a_line = layout.scale * heading
    if layout.halves[row] != "whole":
        columns_a_line *= 2
    elif not layout.folded_rows:
        columns_a_line = round(columns_a_line * len(layout.lines) / layout.height)
    for lines_back in range(1, min(PLAIN_TRAIL_LINES, y - layout.top) + 1):
        stroke_x = x - columns_a_line * lines_back
        if layout.left <= stroke_x < layout.left + layout.width:
            canvas.put(stroke_x, y - lines_back, _STROKES[heading], "faint")


def draw_missiles(canvas: Canvas, layout: Layout, missiles: Missiles) -> None:
    """The heads. Two missiles in the two halves of a folded line share one glyph."""
    taken_halves: dict[tuple[int, int], str] = {}
    heads = _ASCII_HEADS if canvas.ascii else _HEADS
    for row, column, _ in missiles:
        x = layout.x(column)
        y = layout.lines[row]
        is_low = row >= LOW_ROW
        shade = LOW_MISSILE if is_low else HIGH_MISSILE
        if layout.has_sprites:
            _, centre_y = layout.centre_dot(row, column)
            canvas.pixels().rectangle(x, centre_y // 2 - 1, 2, 2, shade)
            continue
        half: str = layout.halves[row]
        if taken_halves.get((x, y), half) != half:
            half = "both"
        taken_halves[x, y] = half
        style = f"{shade} bold" if is_low or canvas.ascii else shade
        canvas.put(x, y, heads[half] * layout.scale, style)
