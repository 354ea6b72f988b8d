"""Explosions and their debris."""

from functools import lru_cache
from math import atan2, cos, hypot, sin, tau

from arcade_ecs import Canvas, colour, draw_sparks
from arcade_missiles.components import COLUMNS, Blast, Position, in_square
from arcade_missiles.screen.layout import Layout, Square
from arcade_missiles.screen.pieces import FLANKS, SIGHT

WHITE_HOT = colour("#fff6d0", 230, "yellow")
GOLD = colour("#ffcf4d", 221, "yellow")
ORANGE = colour("#ff8a24", 208, "orange")
RED = colour("#d9481f", 166, "red")
EMBER = colour("#5e1424", 52, "red")
FIRE = (WHITE_HOT, GOLD, ORANGE, RED, EMBER)
STEPS = 6
"""How many pictures a fireball goes through as it cools."""
_TONGUES = 6
_QUARTERS = " ▘▝▃▖▌▞▛▗▚▐▜▃▙▟"
"""Glyphs by their lit quarters. A sliver stands in for a half block, which would be a missile."""
_TOP_HALF = 0b0011

COOLING_MS = 330
DEBRIS_MS = 1100
DEBRIS_STEPS = 24
"""Debris moves in steps, so that most frames find its layer already drawn."""
ASH = colour("#5c3550", 95, "faint")
HEAT = (*FIRE[:-1], ASH)
"""The colours of a spark as it cools."""
POW = colour("#7a1408", 88, "ink")


def draw_fire(canvas: Canvas, layout: Layout, blast: Blast, target: Position) -> None:
    """The whole square burns for as long as it is deadly."""
    square = layout.square(target.row, target.column)
    if canvas.scenery:
        age = canvas.progress(("blast", blast.until_ms, target.row, target.column), COOLING_MS)
        canvas.cached(_draw_fireball, layout, square, int(age * (STEPS - 1)))
        return
    x, top, width, height = square
    glyph = "▒" if blast.kills else "░"
    for line in range(top // 2, (top + height + 1) // 2):
        canvas.put(x, line, glyph * width, "orange")


def _draw_fireball(canvas: Canvas, layout: Layout, square: Square, step: int) -> None:
    """Where the square ends in half a line, a sliver is drawn: a half block would be a missile."""
    x, top, width, height = square
    first_line = (top + 1) // 2
    end_line = (top + height) // 2
    if step < STEPS - 1:
        _draw_shock_wave(canvas.region(0, 0, canvas.width, layout.ground), square, step)
    for line, cells in enumerate(fireball(width, end_line - first_line, step), first_line):
        canvas.put(x, line, cells)
    if top % 2:
        canvas.put(x, first_line - 1, "▃" * width, EMBER)
    if (top + height) % 2:
        canvas.put(x, end_line, "▅" * width, f"{EMBER} reverse")


@lru_cache(256)
def fireball(columns: int, lines: int, step: int) -> tuple[tuple[tuple[str, str], ...], ...]:
    """Lines of glyphs with their styles. Tongues of flame reach across a scorched square."""
    return tuple(
        tuple(_fire_cell(column, line, columns, lines, step) for column in range(columns))
        for line in range(lines)
    )


def _fire_cell(column: int, line: int, columns: int, lines: int, step: int) -> tuple[str, str]:
    """A cell has two colours, so each quarter takes the nearer of the hottest and the coolest."""
    levels = [
        _coolness((2 * column + x) / columns - 1, (2 * line + y) / lines - 1, step)
        for y in (0.5, 1.5)
        for x in (0.5, 1.5)
    ]
    hot = min(levels)
    cool = max(levels)
    bits = sum(1 << quarter for quarter, level in enumerate(levels) if 2 * level < hot + cool)
    if bits == _TOP_HALF:  # Its sliver lies at the bottom, so the colours change places.
        return _QUARTERS[bits], f"{FIRE[cool]} on-{FIRE[hot]}"
    return _QUARTERS[bits], f"{FIRE[hot]} on-{FIRE[cool]}"


def _coolness(x: float, y: float, step: int) -> int:
    """An index into `FIRE`, for x and y from -1 to 1. The fire swells, flickers and cools."""
    age = step / (STEPS - 1)
    reach = (0.8 + 0.15 * age) * (1 + 0.3 * cos(_TONGUES * atan2(y, x) + 2.4 * step))
    core = 1.2 * age - 1.2
    level = int(core + (4 - core) * hypot(x, y) / reach)
    return min(max(level, 0), len(FIRE) - 1)


def _draw_shock_wave(canvas: Canvas, square: Square, step: int) -> None:
    x, top, width, height = square
    dots = canvas.dots()
    radius = max(width, height) * (1 + 0.16 * step)
    count = int(3 * radius)
    for number in range(count):
        angle = tau * number / count
        across = round(radius * cos(angle) - 0.5)
        down = round(radius * sin(angle) - 0.5)
        dots.dot(2 * x + width + across, 2 * top + height + down, HEAT[step])


def draw_words(
    canvas: Canvas, layout: Layout, blast: Blast, target: Position, sight: Position
) -> None:
    """The word `pow` and the blast's points."""
    pow_x = layout.x(target.column) + layout.scale - 2
    pow_x = min(max(pow_x, layout.left), layout.left + layout.width - 3)
    line = layout.lines[target.row]
    background = GOLD if canvas.scenery else "flame"
    canvas.put(pow_x, line, "pow", f"{POW} bold on-{background}")
    _draw_sight_in_fire(canvas, layout, target, sight, pow_x)
    if blast.points:
        label = f"+{blast.points}"
        near_wall = target.column >= COLUMNS - 12
        x = layout.x(target.column - 3) - len(label) if near_wall else layout.x(target.column + 5)
        canvas.put(x, line, label, "yellow bold")


def _draw_sight_in_fire(
    canvas: Canvas, layout: Layout, target: Position, sight: Position, pow_x: int
) -> None:
    """The sight as a lit cell, wherever the fire or the word `pow` would hide it."""
    x = layout.x(sight.column)
    y = layout.lines[sight.row]
    is_in_line = y == layout.lines[target.row]
    if is_in_line and pow_x <= x < pow_x + 3:
        canvas.put(x, y, "pow"[x - pow_x], "ink on-focus bold underline")
    elif in_square(sight.row, sight.column, target.row, target.column):
        canvas.put(x, y, "x", "ink on-focus bold")
    half = layout.halves[sight.row]
    if is_in_line and abs(sight.column - target.column) <= 2 and half != "whole":
        canvas.put(pow_x - 2, y, FLANKS[half], SIGHT)
        canvas.put(pow_x + 4, y, FLANKS[half], SIGHT)


class Debris:
    """Sparks from destroyed missiles. They outlast their blast, so the view must remember them."""

    def __init__(self) -> None:
        self.flying: dict[tuple[int, int, int], int] = {}
        """The kills of each blast that still has sparks, by its end time, row and column."""

    def draw(
        self, canvas: Canvas, layout: Layout, burning: list[tuple[int, tuple[Blast, Position]]]
    ) -> None:
        for _, (blast, target) in burning:
            if blast.kills:
                self.flying[blast.until_ms, target.row, target.column] = blast.kills
        for key, kills in list(self.flying.items()):
            age = canvas.progress(("debris", key), DEBRIS_MS)
            if age == 1:
                del self.flying[key]
            else:
                _, row, column = key
                stepped_age = int(age * DEBRIS_STEPS) / DEBRIS_STEPS
                canvas.cached(_draw_debris, layout, row, column, kills, stepped_age)


def _draw_debris(
    canvas: Canvas, layout: Layout, row: int, column: int, kills: int, age: float
) -> None:
    x, top, width, height = layout.square(row, column)
    centre = 2 * x + width, 2 * top + height
    reach = 10 + 10 * layout.scale
    sky = canvas.region(0, 0, canvas.width, layout.ground)
    draw_sparks(sky, centre, reach, 10 + 4 * kills, age, HEAT[int(age * len(HEAT))])
