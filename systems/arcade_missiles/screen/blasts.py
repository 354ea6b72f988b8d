"""Explosions and their debris."""

from functools import lru_cache
from math import atan2, cos, hypot, sin, tau

from arcade_ecs import Canvas, colour, draw_sparks
from arcade_missiles.components import COLUMNS, Blast, Position, in_square
from arcade_missiles.screen.layout import Layout
from arcade_missiles.screen.pieces import SIGHT

WHITE_HOT = colour("#fff6d0", 230, "yellow")
GOLD = colour("#ffcf4d", 221, "yellow")
ORANGE = colour("#ff8a24", 208, "orange")
RED = colour("#d9481f", 166, "red")
EMBER = colour("#5e1424", 52, "red")
FIRE = (WHITE_HOT, GOLD, ORANGE, RED, EMBER)
STEPS = 6
_TONGUES = 6
_QUARTERS = " ▘▝▃▖▌▞▛▗▚▐▜▃▙▟"
"""By their bits, from the top left. Half blocks are missiles, so a sliver stands in for them."""
_TOP_HALF = 0b0011


@lru_cache(256)
def fireball(columns: int, lines: int, step: int) -> tuple[tuple[tuple[str, str], ...], ...]:
    """Lines of glyphs with their styles. Tongues of flame reach across a scorched square."""
    return tuple(
        tuple(_cell(column, line, columns, lines, step) for column in range(columns))
        for line in range(lines)
    )


def _cell(column: int, line: int, columns: int, lines: int, step: int) -> tuple[str, str]:
    levels = [
        _coolness((2 * column + x) / columns - 1, (2 * line + y) / lines - 1, step)
        for y in (0.5, 1.5)
        for x in (0.5, 1.5)
    ]
    hot, cool = min(levels), max(levels)
    bits = sum(1 << quarter for quarter, level in enumerate(levels) if 2 * level < hot + cool)
    ink, paper = (cool, hot) if bits == _TOP_HALF else (hot, cool)
    return _QUARTERS[bits], f"{FIRE[ink]} on-{FIRE[paper]}"


def _coolness(x: float, y: float, step: int) -> int:
    """A place in `FIRE`, for a point from -1 to 1 each way. It swells, flickers and cools."""
    age = step / (STEPS - 1)
    reach = (0.8 + 0.15 * age) * (1 + 0.3 * cos(_TONGUES * atan2(y, x) + 2.4 * step))
    core = 1.2 * age - 1.2
    return min(max(int(core + (4 - core) * hypot(x, y) / reach), 0), len(FIRE) - 1)


COOLING_MS, DEBRIS_MS = 330, 1100
ASH = colour("#5c3550", 95, "faint")
HEAT = (*FIRE[:-1], ASH)
POW = colour("#7a1408", 88, "ink")


def draw_fire(canvas: Canvas, layout: Layout, blast: Blast, target: Position) -> None:
    """The whole square burns for as long as it is deadly."""
    square = x, top, width, height = layout.square(target.row, target.column)
    if canvas.scenery:
        age = canvas.progress(("blast", blast.until_ms, target.row, target.column), COOLING_MS)
        canvas.cached(_draw_fireball, layout, square, int(age * (STEPS - 1)))
    else:
        for line in range(top // 2, (top + height + 1) // 2):
            canvas.put(x, line, ("▒" if blast.kills else "░") * width, "orange")


def _draw_fireball(canvas: Canvas, layout: Layout, square: tuple[int, ...], step: int) -> None:
    """Where the square ends in half a line, it avoids the half blocks, which are missiles."""
    x, top, width, height = square
    first, last = (top + 1) // 2, (top + height) // 2
    if step < STEPS - 1:
        _draw_shock_wave(canvas.region(0, 0, canvas.width, layout.ground), square, step)
    for line, cells in enumerate(fireball(width, last - first, step), first):
        canvas.put(x, line, cells)
    if top % 2:
        canvas.put(x, first - 1, "▃" * width, EMBER)
    if (top + height) % 2:
        canvas.put(x, last, "▅" * width, f"{EMBER} reverse")


def _draw_shock_wave(canvas: Canvas, square: tuple[int, ...], step: int) -> None:
    x, top, width, height = square
    dots, radius = canvas.dots(), max(width, height) * (1 + 0.16 * step)
    count = int(3 * radius)
    for angle in (tau * number / count for number in range(count)):
        across, down = round(radius * cos(angle) - 0.5), round(radius * sin(angle) - 0.5)
        dots.dot(2 * x + width + across, 2 * top + height + down, HEAT[step])


def draw_words(
    canvas: Canvas, layout: Layout, blast: Blast, target: Position, sight: Position
) -> None:
    """`pow`, the points, and the sight as a lit cell wherever the fire would hide it."""
    left = layout.x(target.column) + layout.scale - 2
    left = min(max(left, layout.left), layout.left + layout.width - 3)
    line = layout.lines[target.row]
    canvas.put(left, line, "pow", f"{POW} bold on-{GOLD if canvas.scenery else 'flame'}")
    x, y = layout.x(sight.column), layout.lines[sight.row]
    if y == line and left <= x < left + 3:
        canvas.put(x, y, "pow"[x - left], "ink on-focus bold underline")
    elif in_square(sight.row, sight.column, target.row, target.column):
        canvas.put(x, y, "x", "ink on-focus bold")
    if y == line and abs(sight.column - target.column) <= 2 and layout.half(sight.row) != "whole":
        for side in (left - 2, left + 4):
            canvas.put(side, y, "¯" if layout.half(sight.row) == "upper" else "_", SIGHT)
    if blast.points:
        label = f"+{blast.points}"
        near_wall = target.column >= COLUMNS - 12
        x = layout.x(target.column - 3) - len(label) if near_wall else layout.x(target.column + 5)
        canvas.put(x, line, label, "yellow bold")


class Debris:
    """What is left of missiles. It outlasts their blast, so the screen has to remember it."""

    def __init__(self) -> None:
        self._flying: dict[tuple[int, int, int], int] = {}

    def draw(self, canvas: Canvas, layout: Layout, burning: list[tuple[Blast, Position]]) -> None:
        for blast, target in burning:
            if blast.kills:
                self._flying[blast.until_ms, target.row, target.column] = blast.kills
        for key, kills in list(self._flying.items()):
            age = canvas.progress(("debris", key), DEBRIS_MS)
            if age == 1:
                del self._flying[key]
            else:
                # In steps, so that most keys find the layer already drawn.
                canvas.cached(_draw_debris, layout, *key[1:], kills, int(age * 24) / 24)


def _draw_debris(
    canvas: Canvas, layout: Layout, row: int, column: int, kills: int, age: float
) -> None:
    x, top, width, height = layout.square(row, column)
    centre, reach = (2 * x + width, 2 * top + height), 10 + 10 * layout.scale
    sky = canvas.region(0, 0, canvas.width, layout.ground)
    draw_sparks(sky, centre, reach, 10 + 4 * kills, age, HEAT[int(age * len(HEAT))])
