"""The line of dots behind a flight."""

from functools import lru_cache

from arcade_ecs import Dots
from arcade_siege.components import Flight
from arcade_siege.field import Point
from arcade_siege.screen.scale import Scale

Shades = tuple[str, ...]
"""Three colours, from a trail's beginning to its tip. A part with no colour is left out."""


def draw_trail(dots: Dots, scale: Scale, flight: Flight, now_ms: int, shades: Shades) -> None:
    x, y, goal_x, goal_y = _ends(scale, flight.start, flight.goal)
    flown = _flown(flight, now_ms)
    part_begins = 0.0
    for shade, part_ends in zip(shades, (flown - 0.35, flown - 0.12, flown), strict=True):
        if part_ends > 0:
            dots.line(x, y, goal_x, goal_y, shade, part_ends, part_begins)
            part_begins = part_ends


def draw_approach(dots: Dots, scale: Scale, flight: Flight, shade: str) -> None:
    """A tall window has sky above the field. The trail runs on through that to the top."""
    x, y, goal_x, goal_y = _ends(scale, flight.start, flight.goal)
    dots.line(x - (goal_x - x) * y // (goal_y - y), 0, x, y, shade)


def tip(scale: Scale, flight: Flight, now_ms: int) -> Point:
    """The cell in which a trail ends. A trail is finer than the field's whole units."""
    x, y, goal_x, goal_y = _ends(scale, flight.start, flight.goal)
    flown = _flown(flight, now_ms)
    return int(x + (goal_x - x) * flown + 0.5) // 2, int(y + (goal_y - y) * flown + 0.5) // 4


@lru_cache(1024)
def _ends(scale: Scale, start: Point, goal: Point) -> tuple[int, int, int, int]:
    """The x and y of a trail's start, and of its goal, in dots."""
    return *scale.dot(start), *scale.dot(goal)


def _flown(flight: Flight, now_ms: int) -> float:
    """The share of the flight that is done, from 0 to 1."""
    return min((now_ms - flight.began_ms) / flight.lasts_ms, 1)
