"""The cloth and its rail."""

from math import sqrt

from arcade_cards.art.palette import GRAIN, WOOD, Cloth
from arcade_cards.art.shapes import rounded
from arcade_ecs import Canvas, gradient

LAMPLIGHT_SHADES = 12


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
