"""The cloth and its rail."""

from math import sqrt

from arcade_cards.art.palette import GRAIN, WOOD, Cloth
from arcade_cards.art.shapes import rounded
from arcade_ecs import Canvas, gradient

SHADES = 12


def rail_lines(height: int) -> int:
    return 1 if height < 32 else 2


def draw_felt(canvas: Canvas, cloth: Cloth) -> None:
    if not canvas.scenery:
        canvas.box(0, 0, canvas.width, canvas.height, "green")
        return
    pixels, rail = canvas.pixels(), 2 * rail_lines(canvas.height)
    radius = min(canvas.height // 4, 12)
    for inset, shade in ((0, WOOD), (1, GRAIN), (max(rail - 2, 2), WOOD), (rail, cloth.edge)):
        width, height = pixels.width - 2 * inset, pixels.height - 2 * inset
        rounded(pixels, inset, inset, width, height, max(radius - inset, 1), shade)
    _draw_lamplight(
        canvas.region(rail, rail // 2, canvas.width - 2 * rail, canvas.height - rail), cloth
    )


def _draw_lamplight(canvas: Canvas, cloth: Cloth) -> None:
    """Ever smaller and lighter ellipses."""
    pixels = canvas.pixels()
    for step, shade in enumerate(gradient((cloth.edge, cloth.lit), SHADES)):
        reach = 1.2 - step / SHADES
        for line in range(canvas.height):
            down = (2 * line + 1) / canvas.height - 1
            if abs(down) < reach:
                inset = round(canvas.width * (1 - sqrt(reach**2 - down**2)) / 2)
                pixels.rectangle(inset, 2 * line, canvas.width - 2 * inset, 2, shade)


def draw_arc(canvas: Canvas, gap: int, colour: str) -> None:
    """A printed curve from the top corners down to a gap in the middle of the last line."""
    dots = canvas.dots()
    half = dots.width / 2
    for x in range(dots.width):
        if (out := abs(x + 0.5 - half)) > gap:
            rise = (out**2 - gap**2) / (half**2 - gap**2)
            dots.dot(x, round((dots.height - 2) * (1 - rise)), colour)
