"""Bursts, and the points that they bring."""

from arcade_ecs import Canvas, World, colour, gradient
from arcade_siege.components import Burst, Position, Ship, Wave
from arcade_siege.field import Point
from arcade_siege.rules.bursts import burst_reach, full_radius
from arcade_siege.screen.scale import Scale
from arcade_siege.screen.scenery import label_background

_HOT = (
    colour("#c8381c", 160, "red"),
    colour("#ff8a24", 208, "orange"),
    colour("#ffd24c", 220, "yellow"),
    colour("#fffbe0", 230, "yellow"),
)
_WARM = (
    colour("#d44c24", 160, "red"),
    colour("#e8602c", 202, "orange"),
    colour("#e05838", 208, "orange"),
    colour("#c83c40", 214, "red"),
)
_COOL = (
    colour("#e0602c", 166, "red"),
    colour("#a8303c", 124, "red"),
    colour("#66204c", 88, "magenta"),
    colour("#2c1440", 52, "magenta"),
)
_RINGS = (1, 0.8, 0.58, 0.33)
"""Each ring's share of the radius, from the outside in, as in the three rows of colours."""
_SHADES = 5
_RING_SHADES = [gradient(stops, _SHADES) for stops in zip(_HOT, _WARM, _COOL, strict=True)]
"""Each ring cools by way of red. Straight from white to purple it would pass through grey."""

Bursts = tuple[tuple[Point, int, int], ...]
"""The place, radius and shade of each burst: a snapshot, as a cached layer needs."""


def bursts_of(world: World) -> Bursts:
    """A burst cools in the second half of its life, as it shrinks."""
    life_ms = world.options.burst_ms
    hangs_ms = burst_reach(world).hangs_ms
    bursts = []
    for _, (burst, position) in world.query(Burst, Position):
        age_ms = world.now - burst.began_ms
        if burst.seat is not None:
            age_ms -= hangs_ms
        shade = 2 * _SHADES * age_ms // life_ms - _SHADES + 1
        bursts.append((position.point, burst.radius, min(max(shade, 0), _SHADES - 1)))
    return tuple(bursts)


def draw_bursts(canvas: Canvas, scale: Scale, bursts: Bursts) -> None:
    """Ring by ring, so that bursts that touch melt into one."""
    pixels = canvas.pixels()
    unit = scale.unit
    placed = [(*scale.exact(point), radius, shade) for point, radius, shade in bursts]
    for ring, shades in zip(_RINGS, _RING_SHADES, strict=True):
        for x, y, radius, shade in placed:
            pixels.disc(x - 0.5, y - 0.5, ring * radius * unit, shades[shade])


def draw_points(canvas: Canvas, scale: Scale, world: World) -> None:
    """The points over each burst. Figures that would overlap are added up.

    On the top line, or with a ship in the sky, a figure may lie on fire or on a hull, so there it
    gets a background of its own.
    """
    sums: dict[Point, int] = {}
    bursts = world.query(Burst, Position)
    centres = [position.point for _, (_, position) in bursts]
    for _, (burst, position) in bursts:
        if burst.points:
            reach = full_radius(world, burst.links) + 4
            x, y = scale.cell(_above(position.point, centres, reach))
            y = max(y, 0)
            near = (place for place in sums if abs(place[0] - x) < 6 and abs(place[1] - y) < 2)
            place = next(near, (x, y))
            sums[place] = sums.get(place, 0) + burst.points
    for (x, y), points in sums.items():
        text = f"+{points:,}"
        style = "yellow bold"
        if y == 0 or world.query(Ship):
            style += f" on-{label_background(canvas, scale, world.one(Wave).number, y)}"
        canvas.put(min(max(x - 1, 0), canvas.width - len(text)), y, text, style)


def _above(point: Point, centres: list[Point], reach: int) -> Point:
    """The first place above the point that is clear of bursts, on which no figure can be read."""
    x, y = point
    for centre_x, centre_y in sorted(centres, key=lambda centre: -centre[1]):
        if abs(centre_x - x) < reach and abs(centre_y - y) < reach:
            y = centre_y - reach
    return x, y
