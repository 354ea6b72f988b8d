"""Ready-made scenery: a sky, sparks and fireworks. The same moment gives the same picture."""

from collections.abc import Sequence
from math import cos, sin, tau

from arcade_ecs.engine.streams import Stream
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.cells import nearest
from arcade_ecs.view.colours import colour, mix, palette_rgb

_ROCKET_LIFE = 0.22
"""The share of a display that one rocket lasts."""
_CLIMB = 0.25
"""The share of its life that a rocket climbs for."""
_GOLDEN_TURN = 0.382
"""Sparks this share of a turn apart never line up."""
_STREAK_AGE = 0.07
"""A streak runs from where its spark was this much earlier."""
_FLASH = colour("#fff6d0", 230, "yellow")
_TAIL = colour("#ffcf4d", 221, "yellow")
_ASH = colour("#5c3550", 95, "faint")
_ROCKET_COLOURS = (
    colour("#ff6f91", 204, "red"),
    colour("#ffd75f", 221, "yellow"),
    colour("#6fe3ff", 81, "cyan"),
    colour("#e58fff", 177, "magenta"),
    colour("#8dffa8", 121, "green"),
)


def draw_sky(canvas: Canvas, colours: Sequence[str], ramp: Sequence[int]) -> None:
    """`colours` has one for each line. In 256 colours the sky is bands of the numbers of `ramp`.

    The bands are solid: a shade glyph could blend two, but any text or dot would leave a hole in
    it. They are wide overhead, and narrow at the horizon.
    """
    if canvas.true_colour:
        canvas.fill(colours)
        return
    bands = [colour(f"#{bytes(palette_rgb(number)).hex()}", number) for number in ramp]
    line_colours = []
    for line in range(len(colours)):
        depth = line / max(len(colours) - 1, 1)
        share_of_ramp = 0.42 * depth + 0.58 * depth**5
        line_colours.append(bands[round(share_of_ramp * (len(bands) - 1))])
    canvas.fill(line_colours)


def draw_sparks(
    canvas: Canvas, centre: tuple[float, float], reach: float, count: int, age: float, colour: str
) -> None:
    """Streaks that fly out from a dot, slow down and fall. `age` runs from 0 to 1."""
    x, y = nearest(centre[0]), nearest(centre[1])
    tail_radius, tail_y = _ring_of_sparks(y, reach, max(age - _STREAK_AGE, 0))
    head_radius, head_y = _ring_of_sparks(y, reach, age)
    streaks = []
    for spark in range(count):
        angle = tau * _GOLDEN_TURN * spark + x  # With `x`, each burst is turned its own way.
        speed = 1 - 0.2 * (spark % 3)
        across, down = speed * cos(angle), speed * sin(angle)
        tail = round(x + tail_radius * across), round(tail_y + tail_radius * down)
        head = round(x + head_radius * across), round(head_y + head_radius * down)
        streaks.append((*tail, *head))
    canvas.dots().lines(streaks, colour)


def _ring_of_sparks(y: int, reach: float, age: float) -> tuple[float, float]:
    """How far the fastest sparks have flown, and the y to which their middle has fallen."""
    return reach * (1 - (1 - age) ** 3), y + reach * 0.4 * age * age


def draw_fireworks(canvas: Canvas, progress: float, rockets: int = 24, sparks: int = 55) -> None:
    """A whole display as `progress` runs from 0 to 1. At either end the sky is empty."""
    for rocket in range(rockets):
        launch = (1 - _ROCKET_LIFE) * rocket / rockets
        life = (progress - launch) / _ROCKET_LIFE
        if 0 < life < 1:
            _draw_rocket(canvas, rocket, life, sparks)


def _draw_rocket(canvas: Canvas, rocket: int, life: float, sparks: int) -> None:
    """Rockets go up to left and right in turn, since a panel would hide one in the middle."""
    stream = Stream(rocket, "rocket")
    dots = canvas.dots()
    x = dots.width // 16 + int(stream.random() * dots.width / 4)
    if rocket % 2:
        x = dots.width - x
    y = dots.height // 6 + int(stream.random() * dots.height / 2)
    if life < _CLIMB:
        head_y = round(y + (dots.height - y) * (1 - life / _CLIMB) ** 2)
        dots.line(x, head_y, x, head_y + 5, _TAIL)
        return
    age = (life - _CLIMB) / (1 - _CLIMB)
    reach = canvas.height * (6 + stream.below(4)) / 10
    fading = max(round(age * 8) - 4, 0) / 5  # In a few steps, so that there are few colours.
    spark_colour = mix(_ROCKET_COLOURS[rocket % len(_ROCKET_COLOURS)], _ASH, fading)
    draw_sparks(canvas, (x, y), reach, sparks, age, spark_colour)
    if age < 0.5:
        draw_sparks(canvas, (x, y), reach * 0.35, 12, 2 * age, _FLASH)
