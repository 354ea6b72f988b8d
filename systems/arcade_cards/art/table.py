"""The felt and its rail, and the rounded shapes and badges that lie on it."""

from math import sqrt

from arcade_cards.art.palette import GRAIN, PLATE, WOOD, Cloth
from arcade_ecs import Canvas, Pixels, gradient

LAMPLIGHT_SHADES = 12
HEADLINE_LINES = 3
"""The height of a word in large letters."""


def rail_lines(height: int) -> int:
    """The thickness of the wooden rail around a table of that height."""
    return 1 if height < 32 else 2


def button_lines(height: int) -> int:
    """The height of the buttons on a table of that height."""
    return 1 if height < 30 else 3


def lines_under_buttons(height: int) -> int:
    """The rail's lines, except on a low table, whose buttons lie on the rail."""
    return rail_lines(height) if height >= 20 else 0


def draw_felt(canvas: Canvas, cloth: Cloth) -> None:
    if not canvas.scenery:
        canvas.box(0, 0, canvas.width, canvas.height, "green")
        return
    pixels = canvas.pixels()
    rail = 2 * rail_lines(canvas.height)  # In pixels, which are two to a line.
    radius = min(canvas.height // 4, 12)
    rings = ((0, WOOD), (1, GRAIN), (max(rail - 2, 2), WOOD), (rail, cloth.edge))
    for inset, shade in rings:
        width = pixels.width - 2 * inset
        height = pixels.height - 2 * inset
        rounded(pixels, inset, inset, width, height, max(radius - inset, 1), shade)
    inside = canvas.region(rail, rail // 2, canvas.width - 2 * rail, canvas.height - rail)
    _draw_lamplight(inside, cloth)


def _draw_lamplight(canvas: Canvas, cloth: Cloth) -> None:
    """Light the middle of the cloth, with ever smaller and lighter ellipses."""
    pixels = canvas.pixels()
    for step, shade in enumerate(gradient((cloth.edge, cloth.lit), LAMPLIGHT_SHADES)):
        reach = 1.2 - step / LAMPLIGHT_SHADES
        for line in range(canvas.height):
            down = (2 * line + 1) / canvas.height - 1
            if abs(down) < reach:
                inset = round(canvas.width * (1 - sqrt(reach**2 - down**2)) / 2)
                pixels.rectangle(inset, 2 * line, canvas.width - 2 * inset, 2, shade)


def draw_arc(canvas: Canvas, gap: int, colour: str) -> None:
    """Print a curve from the top corners down to a gap in the middle of the last line."""
    dots = canvas.dots()
    half = dots.width / 2
    for x in range(dots.width):
        from_middle = abs(x + 0.5 - half)
        if from_middle > gap:
            rise = (from_middle**2 - gap**2) / (half**2 - gap**2)
            dots.dot(x, round((dots.height - 2) * (1 - rise)), colour)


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


def badge(words: str, colour: str) -> tuple[str, str]:
    """Words on a plate of their own, where a theme's red or green would not read on felt."""
    return f" {words} ", f"{colour} bold on-{PLATE}"
