"""Rounded rectangles in pixels."""

from math import sqrt

from arcade_ecs import Pixels


def rounded(
    pixels: Pixels, x: int, y: int, width: int, height: int, radius: int, colour: str
) -> None:
    """Fill a rectangle with rounded corners."""
    pixels.rectangle(x, y + radius, width, height - 2 * radius, colour)
    for row in range(radius):
        inset = round(radius - sqrt(radius**2 - (radius - row - 0.5) ** 2))
        if row == 0:  # Even the smallest radius takes off the corner's pixel.
            inset = max(inset, 1)
        for line in (y + row, y + height - 1 - row):
            pixels.rectangle(x + inset, line, width - 2 * inset, 1, colour)
