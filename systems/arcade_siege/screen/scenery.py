"""The sky of each pair of waves, the hills and the ground. None of it moves."""

from bisect import bisect_right
from functools import cache
from math import sin
from typing import NamedTuple

from arcade_ecs import NIGHT, Canvas, Stream, colour, gradient, mix
from arcade_siege.screen.scale import Scale


class Sky(NamedTuple):
    """The colours of one night, which lasts for two waves."""

    stops: str
    """In 24-bit colour, from the top to the horizon."""
    bands: tuple[int, ...]
    """The sky among the 256 colours: one number for each of `_BAND_TOPS`."""
    far_hills: int
    """The far hills' colour among the 256. It is none of the bands, or a hill looks like a hole."""


_BAND_TOPS = (0, 30, 56, 78, 96, 111, 124, 133)
"""The heights on the field at which the bands begin. The brightest lie among the hills."""
_SKIES = (
    # Midnight
    Sky("04051a 0a1038 18205c 3a2f7d 8a4580", (17, 17, 17, 17, 18, 54, 55, 97), 235),
    # Sea
    Sky("03101c 06243a 0a3c52 14606a 3f9a86", (23, 23, 23, 23, 24, 24, 30, 37), 234),
    # Plum
    Sky("0d0418 220a3a 451055 7a1c5c c2485a", (17, 17, 17, 53, 53, 89, 132, 168), 235),
    # Aurora
    Sky("020c0a 06201c 0b3a2c 1c5c38 6a8f3a", (234, 235, 236, 237, 23, 23, 29, 35), 233),
    # Dawn
    Sky("070a1e 141c48 34306e 84487a e08a58", (17, 17, 17, 18, 54, 90, 132, 173), 235),
    # Storm
    Sky("0a0c12 161c28 263244 3c4e66 6c86a0", (234, 235, 236, 237, 238, 239, 60, 103), 233),
    # Embers
    Sky("100408 2c0a14 54101c 86221e c85a24", (52, 52, 52, 52, 52, 88, 124, 166), 234),
    # Ice
    Sky("02061c 041a4a 083278 1456a0 4a9ad0", (17, 17, 17, 18, 18, 19, 20, 27), 235),
    # Dust
    Sky("0c0a04 241c0a 44300e 74501a b88a30", (234, 235, 236, 237, 238, 95, 130, 136), 233),
    # The last night
    Sky("08020c 24062c 4e0a3c 8c1238 e0402c", (53, 53, 53, 53, 89, 125, 161, 197), 234),
)
_FAR_HILLS = "#14122a"
_NEAR_HILLS = colour("#0a0916", 16)
_STARS = (colour("#5a6090", 60), colour("#8a90c0", 103), colour("#a4a8d8", 146))
_MOON = colour("#aab0cf", 146)
_MOON_SEAS = colour("#8c92b4", 103)
SAND = colour("#c98f42", 179, "dim")
EARTH = colour("#33241f", 234)
_SOIL = colour("#6e4a2a", 94)


def draw_scenery(canvas: Canvas, scale: Scale, wave: int) -> None:
    if canvas.scenery:
        _draw_night(canvas, scale, _night_of(wave))
    pixels = canvas.pixels()
    ground = scale.ground
    pixels.rectangle(0, ground, pixels.width, pixels.height, EARTH)
    pixels.rectangle(0, ground, pixels.width, 1, SAND)
    pixels.rectangle(0, ground + 1, pixels.width, 1, _SOIL)


def label_background(canvas: Canvas, scale: Scale, wave: int, line: int) -> str:
    """The colour behind a label that must be read over fire or a ship.

    Near-black melts into a 24-bit sky, but would be a dark box on a band of the 256 colours.
    """
    if canvas.true_colour or not canvas.scenery:
        return NIGHT
    return _band(_SKIES[_night_of(wave)], scale, line)


def _night_of(wave: int) -> int:
    """After the last night the skies come round again."""
    return (wave - 1) // 2 % len(_SKIES)


def _band(sky: Sky, scale: Scale, line: int) -> str:
    """The sky's colour on a line, among the 256. Over the field, the first band goes on."""
    _, height = scale.point(0, line)
    return _band_colour(sky.bands[bisect_right(_BAND_TOPS, max(height, 0)) - 1])


@cache
def _band_colour(number: int) -> str:
    """Only the number shows. The red, green and blue tell text that its background is dark."""
    return colour("#000000", number)


def _draw_night(canvas: Canvas, scale: Scale, night: int) -> None:
    """All that lies above the ground."""
    sky = _SKIES[night]
    lines = scale.ground // 2
    stops = [colour(f"#{rgb}") for rgb in sky.stops.split()]
    if canvas.true_colour:
        upper_lines = lines * 3 // 4
        overhead = gradient(stops[:3], upper_lines)
        horizon = gradient(stops[2:], lines - upper_lines + 1)
        canvas.fill(overhead + horizon[1:])
    else:
        canvas.fill([_band(sky, scale, line) for line in range(lines)])
    _draw_stars(canvas, lines * 2 // 3)
    _draw_moon(canvas, scale, night)
    far_shade = mix(colour(_FAR_HILLS, sky.far_hills), stops[3], 0.35)
    near_shade = mix(_NEAR_HILLS, stops[2], 0.3)
    _draw_hills(canvas, scale, far_shade, height=26, phase=1.0)
    _draw_hills(canvas, scale, near_shade, height=13, phase=4.2)


def _draw_stars(canvas: Canvas, lines: int) -> None:
    dots = canvas.dots()
    stream = Stream(0, "stars")
    for _ in range(canvas.width * lines // 70):
        brightness = stream.below(10) // 4
        dots.dot(stream.below(dots.width), stream.below(4 * lines), _STARS[brightness])


def _draw_moon(canvas: Canvas, scale: Scale, night: int) -> None:
    """The moon crosses the sky as the waves go by, above the headlines.

    A small window has no moon, since there it could pass for a burst.
    """
    if scale.unit > 0.4:
        pixels = canvas.pixels()
        radius = 6 * scale.unit
        x, _ = scale.pixel((222 - 20 * night, 0))
        y = pixels.height // 12
        pixels.disc(x, y, radius, _MOON)
        pixels.disc(x - radius / 3, y - radius / 4, radius / 3, _MOON_SEAS)
        pixels.disc(x + radius / 3, y + radius / 2.5, radius / 4, _MOON_SEAS)


def _draw_hills(canvas: Canvas, scale: Scale, shade: str, height: int, phase: float) -> None:
    pixels = canvas.pixels()
    for x in range(pixels.width):
        along = x / scale.across
        rise = 0.55 + 0.3 * sin(along / 19 + phase) + 0.15 * sin(along / 7.3 + 2 * phase)
        top = scale.ground - round(rise * height * scale.down)
        pixels.rectangle(x, top, 1, scale.ground - top, shade)
