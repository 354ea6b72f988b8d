"""The field's measures, in whole units that are the same in every window. y grows downwards."""

from math import isqrt

Point = tuple[int, int]

WIDTH = 256
HEIGHT = 160
GROUND = 148
BASES: tuple[Point, ...] = ((16, 137), (128, 137), (240, 137))
CITIES: tuple[Point, ...] = tuple((x, 144) for x in (46, 72, 98, 158, 184, 210))
LOWEST_SIGHT = 128
PLANE_MARGIN = 10
"""A plane begins and ends this far outside."""
MIDDLE = 1
"""The number of the base whose shots are fast."""

TICK_MS = 32
"""Every steady timer is a multiple of this, so that their steps share a frame."""


def distance(first: Point, second: Point) -> int:
    return isqrt((first[0] - second[0]) ** 2 + (first[1] - second[1]) ** 2)
