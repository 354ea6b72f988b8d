"""Ready-made scenery: a sky, sparks and fireworks."""

from collections.abc import Sequence
from math import cos, sin, tau

from arcade_ecs.engine.streams import Stream
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.colours import colour, mix, palette_rgb

_SHADE_GLYPHS = " ░▒░"


def draw_sky(canvas: Canvas, colours: Sequence[str], ramp: Sequence[int]) -> None:
    """`colours` has one for each line. With 256 colours it runs through the numbers of `ramp`.

    Those have no step between black and a hue, so shade glyphs make three. A line's background
    is the nearer of its two colours, since that shows behind text and dots.
    """
    if canvas.true_colour:
        canvas.fill(colours)
        return
    shades = [colour(f"#{bytes(palette_rgb(number)).hex()}", number) for number in ramp]
    for line in range(len(colours)):
        depth = line / max(len(colours) - 1, 1)
        quarters = round(4 * (len(ramp) - 1) * (0.42 * depth + 0.58 * depth**5))
        step, share = divmod(quarters, 4)
        near, far = shades[step], shades[min(step + 1, len(ramp) - 1)]
        if share == 3:
            near, far = far, near
        glyph = " " if canvas.ascii else _SHADE_GLYPHS[share]
        canvas.put(0, line, glyph * canvas.width, f"{far} on-{near}")


_LIFE, _CLIMB = 0.22, 0.25
"""A rocket lasts that share of the display, and climbs for that share of its life."""
_GOLDEN_TURN = 0.382
"""Sparks this share of a turn apart never line up."""
_FLASH = colour("#fff6d0", 230, "yellow")
_TAIL = colour("#ffcf4d", 221, "yellow")
_ASH = colour("#5c3550", 95, "faint")
_COLOURS = (
    colour("#ff6f91", 204, "red"),
    colour("#ffd75f", 221, "yellow"),
    colour("#6fe3ff", 81, "cyan"),
    colour("#e58fff", 177, "magenta"),
    colour("#8dffa8", 121, "green"),
)


def draw_sparks(
    canvas: Canvas, centre: tuple[int, int], reach: float, count: int, age: float, colour: str
) -> None:
    """Streaks that fly out from a dot, slow down and fall. `age` runs from 0 to 1."""
    (near, y1), (far, y2) = (
        (reach * (1 - (1 - t) ** 3), centre[1] + reach * 0.4 * t * t)
        for t in (max(age - 0.07, 0), age)
    )
    x, streaks = centre[0], []
    for spark in range(count):
        angle, speed = tau * _GOLDEN_TURN * spark + x, 1 - 0.2 * (spark % 3)
        across, down = speed * cos(angle), speed * sin(angle)
        tail = round(x + near * across), round(y1 + near * down)
        streaks.append((*tail, round(x + far * across), round(y2 + far * down)))
    canvas.dots().lines(streaks, colour)


def draw_fireworks(canvas: Canvas, progress: float, rockets: int = 24, sparks: int = 55) -> None:
    """A whole display as `progress` runs from 0 to 1. At either end the sky is empty."""
    for rocket in range(rockets):
        life = (progress - (1 - _LIFE) * rocket / rockets) / _LIFE
        if 0 < life < 1:
            _draw_rocket(canvas, rocket, life, sparks)


def _draw_rocket(canvas: Canvas, rocket: int, life: float, sparks: int) -> None:
    """They go up to left and right in turn, since a panel would hide one in the middle."""
    stream, dots = Stream(rocket, "rocket"), canvas.dots()
    x = dots.width // 16 + int(stream.random() * dots.width / 4)
    x = dots.width - x if rocket % 2 else x
    y = dots.height // 6 + int(stream.random() * dots.height / 2)
    if life < _CLIMB:
        head = round(y + (dots.height - y) * (1 - life / _CLIMB) ** 2)
        dots.line(x, head, x, head + 5, _TAIL)
        return
    age, shade = (life - _CLIMB) / (1 - _CLIMB), _COLOURS[rocket % len(_COLOURS)]
    reach = canvas.height * (6 + stream.below(4)) / 10
    faded = mix(shade, _ASH, max(round(age * 8) - 4, 0) / 5)
    draw_sparks(canvas, (x, y), reach, sparks, age, faded)
    if age < 0.5:
        draw_sparks(canvas, (x, y), reach * 0.35, 12, 2 * age, _FLASH)
