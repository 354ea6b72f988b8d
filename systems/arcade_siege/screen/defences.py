"""Cities and bases: standing, shielded and burning."""

from math import cos, pi, sin
from typing import NamedTuple

from arcade_ecs import Canvas, Pixels, Span, Stream, colour
from arcade_siege.components import LOW_SHOTS
from arcade_siege.field import BASES, CITIES, Point
from arcade_siege.screen.scale import Scale
from arcade_siege.screen.scenery import EARTH, SAND

CITY_UNITS = 21
CITY_HEIGHT = 15
MOUND_UNITS = 14
FLICKER_MS = 340
_TOWERS = (
    colour("#2c6fa8", 25, "blue"),
    colour("#49a6dc", 74, "cyan"),
    colour("#3688c4", 32, "blue"),
)
_WINDOW = colour("#ffe9a0", 229)
_RUBBLE = colour("#4a4048", 239, "faint")
_SMOKE = colour("#7c7488", 243)
_FLAMES = (
    colour("#d8401c", 160, "red"),
    colour("#ff8a24", 208, "orange"),
    colour("#ffd860", 221, "yellow"),
)
_SHADED_SAND = colour("#9c6c30", 94, "dim")
_STEEL = colour("#e8f0ff", 189, "cyan")
_SHIELD = colour("#8cffc8", 121, "green")
_SHOT = colour("#7fe6ff", 123, "cyan")
_SPENT = colour("#5a4a48", 239, "faint")


class BaseState(NamedTuple):
    """What shows of a base: a snapshot, as a cached layer needs."""

    shots: int
    capacity: int
    ruined: bool
    key: str


def draw_cities(canvas: Canvas, scale: Scale, ruined: tuple[bool, ...]) -> None:
    pixels = canvas.pixels()
    width = max(round(CITY_UNITS * scale.across), 3)
    for number, point in enumerate(CITIES):
        left = scale.pixel(point)[0] - width // 2
        stream = Stream(number, "city")
        if ruined[number]:
            for x in range(left, left + width):
                height = 1 + stream.below(max(round(3 * scale.down), 1))
                pixels.rectangle(x, scale.ground - height, 1, height, _RUBBLE)
        else:
            _draw_towers(canvas, scale, left, width, stream)


def _draw_towers(canvas: Canvas, scale: Scale, left: int, width: int, stream: Stream) -> None:
    """The tallest stand in the middle. Without scenery they stand apart, unlike a base's mound."""
    pixels = canvas.pixels()
    pitch = _tower_pitch(width)
    for number, x in enumerate(range(left, left + width - pitch + 1, pitch)):
        centrality = 1 - abs(2 * (x + pitch / 2 - left) / width - 1)
        share = 0.3 + 0.45 * centrality + 0.35 * stream.random()
        top = scale.ground - max(round(share * CITY_HEIGHT * scale.down), 2)
        if canvas.scenery:
            thickness = pitch
        elif pitch > 1:
            thickness = pitch - 1
        else:
            thickness = number % 2  # Every other tower is left out, to make the gaps.
        pixels.rectangle(x, top, thickness, scale.ground - top, _TOWERS[number % 3])
        has_windows = pitch > 1 or number % 2 == 1
        windows_end = scale.ground - 1 if pitch > 1 else scale.ground
        for y in range(top + 1, windows_end, 2):
            is_lit = stream.below(3) > 0
            if is_lit and has_windows:
                pixels.rectangle(x + pitch // 2, y, 1, 1, _WINDOW)


def _tower_pitch(city_width: int) -> int:
    """The pixels from one tower to the next."""
    if city_width >= 12:
        return 3
    return 2 if city_width >= 9 else 1


def draw_bases(canvas: Canvas, scale: Scale, ruined: tuple[bool, ...]) -> None:
    for point, is_ruined in zip(BASES, ruined, strict=True):
        _draw_mound(canvas.pixels(), scale, point, ruined=is_ruined)


def draw_shields(canvas: Canvas, scale: Scale, sites: tuple[Point, ...]) -> None:
    """A dome of dots over each shielded site."""
    dots = canvas.dots()
    steps = round(90 * scale.unit)
    for x, _ in sites:
        middle, _ = scale.dot((x, 0))
        for step in range(steps + 1):
            angle = pi * step / steps
            across = 26 * scale.across * cos(angle)
            up = 44 * scale.down * sin(angle)
            dots.dot(round(middle + across), round(2 * scale.ground - 1 - up), _SHIELD)


def draw_shots(canvas: Canvas, scale: Scale, states: tuple[BaseState, ...], warns: bool) -> None:
    for point, state in zip(BASES, states, strict=True):
        _draw_store(canvas, scale, point, state, warns=warns)


def _draw_mound(pixels: Pixels, scale: Scale, point: Point, *, ruined: bool) -> None:
    x, top = scale.pixel(point)
    rows = scale.ground - top
    first_row = rows // 2 if ruined else 0
    for row in range(first_row, rows):
        reach = round(MOUND_UNITS * scale.across * (row + 0.6) / rows)
        pixels.rectangle(x - reach, top + row, 2 * reach + 1, 1, _RUBBLE if ruined else SAND)
        if not ruined:
            pixels.rectangle(x + 1 + reach // 3, top + row, reach - reach // 3, 1, _SHADED_SAND)
    if not ruined:
        barrel = max(round(4 * scale.down), 1)
        pixels.rectangle(x, top - barrel, 1, barrel + 1, _STEEL)
        if scale.across > 0.6:
            pixels.rectangle(x - 1, top, 3, 1, _STEEL)


def _draw_store(
    canvas: Canvas, scale: Scale, point: Point, state: BaseState, *, warns: bool
) -> None:
    """Under the base: its key, and what it has left."""
    text = [(f"{state.key} ", "dim"), *_shots_text(canvas, scale, state, warns=warns)]
    width = sum(len(part) for part, _ in text)
    middle, _ = scale.cell(point)
    left = min(max(middle - width // 2, 0), canvas.width - width)
    lines_under_ground = 2 if scale.down > 0.6 else 1
    line = min(scale.ground // 2 + lines_under_ground, canvas.height - 1)
    canvas.put(left, line, [(part, f"{style} on-{EARTH}") for part, style in text])


def _shots_text(canvas: Canvas, scale: Scale, state: BaseState, *, warns: bool) -> list[Span]:
    """A warning, or a mark for each shot where the marks fit under the mound, or else a number."""
    shots = state.shots
    if warns and not shots:
        return [("HIT" if state.ruined else "OUT", "red bold")]
    if warns and shots <= LOW_SHOTS:
        return [(f"{shots} LOW", "yellow bold")]
    if MOUND_UNITS * scale.across > max(state.capacity, shots) / 2 + 1:
        spent_mark = "▮" if canvas.scenery else "·"
        return [("▮" * shots, _SHOT), (spent_mark * (state.capacity - shots), _SPENT)]
    return [(str(shots), f"{_SHOT} bold")]


def draw_fires(
    canvas: Canvas, scale: Scale, fires: tuple[tuple[Point, bool], ...], flicker: int
) -> None:
    """A fire is a ruin's place, and whether it fell in this wave. Older ruins only glow."""
    dots = canvas.dots()
    reach = round(7 * scale.across)
    floor = scale.ground - 1
    for point, is_fresh in fires:
        stream = Stream(flicker, f"fire {point}")
        middle, _ = scale.pixel(point)
        flame_units = 13 if is_fresh else 3.5
        shades = _FLAMES if is_fresh else _FLAMES[:2]
        for x in range(middle - reach, middle + reach + 1):
            tallest = flame_units * scale.down * (1.2 - abs(x - middle) / (reach + 1))
            height = round(tallest * (0.3 + 0.7 * stream.random()))
            _draw_flame(canvas, x, floor, height, shades)
        ruin_x, ruin_y = point
        smoke = 24 if is_fresh else 6
        for _ in range(round(smoke * scale.unit)):
            rise = 10 + stream.below(22)
            drift = rise // 4 + stream.below(9) - 4
            dots.dot(*scale.dot((ruin_x + drift, ruin_y - rise)), _SMOKE)


def _draw_flame(canvas: Canvas, x: int, floor: int, height: int, shades: tuple[str, ...]) -> None:
    """Without scenery a flame is not solid, or a burning city could pass for a standing one."""
    for shade, share in zip(shades, (1, 0.66, 0.33), strict=False):
        part = round(height * share)
        if canvas.scenery:
            canvas.pixels().rectangle(x, floor - part, 1, part, shade)
        else:
            for line in range((floor - part) // 2, floor // 2):
                canvas.put(x, line, "^", shade)
