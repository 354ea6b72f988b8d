"""The sky of each pair of waves, the hills and the ground. None of it moves."""

from math import sin

from arcade_ecs import Canvas, Stream, colour, gradient, mix
from arcade_siege.screen.scale import Scale

_SKIES = (  # From the top to the horizon, each with its number among the 256 colours.
    "04051a/17 0a1038/17 18205c/17 3a2f7d/18 8a4580/54",  # midnight
    "03101c/233 06243a/234 0a3c52/235 14606a/23 3f9a86/30",  # sea
    "0d0418/233 220a3a/234 451055/235 7a1c5c/53 c2485a/89",  # plum
    "020c0a/233 06201c/234 0b3a2c/235 1c5c38/22 6a8f3a/28",  # aurora
    "070a1e/17 141c48/17 34306e/17 84487a/60 e08a58/131",  # dawn
    "0a0c12/234 161c28/235 263244/236 3c4e66/238 6c86a0/60",  # storm
    "100408/233 2c0a14/234 54101c/235 86221e/52 c85a24/88",  # embers
    "02061c/17 041a4a/17 083278/18 1456a0/19 4a9ad0/25",  # ice
    "0c0a04/233 241c0a/234 44300e/235 74501a/58 b88a30/94",  # dust
    "08020c/233 24062c/234 4e0a3c/235 8c1238/52 e0402c/124",  # the last night
)
"""The 256 have no step between black and a hue. So a sky there is all blue, or else greys down to
a glow behind the hills."""
_FAR_HILLS, _NEAR_HILLS = colour("#14122a", 233), colour("#0a0916", 16)
_STARS = (colour("#5a6090", 60), colour("#8a90c0", 103), colour("#a4a8d8", 146))
_MOON, _MOON_SEAS = colour("#aab0cf", 146), colour("#8c92b4", 103)
SAND, EARTH = colour("#c98f42", 136, "dim"), colour("#33241f", 235)


def _sky(wave: int) -> list[str]:
    stops = (stop.split("/") for stop in _SKIES[(wave - 1) // 2].split())
    return [colour(f"#{rgb}", int(number)) for rgb, number in stops]


def draw_scenery(canvas: Canvas, scale: Scale, wave: int) -> None:
    pixels, ground, sky = canvas.pixels(), scale.ground, _sky(wave)
    if canvas.scenery:
        lines = ground // 2
        upper = lines * 3 // 4
        canvas.fill(gradient(sky[:3], upper) + gradient(sky[2:], lines - upper + 1)[1:])
        _draw_stars(canvas, lines * 2 // 3)
        _draw_moon(canvas, scale, wave)
        _draw_hills(canvas, scale, mix(_FAR_HILLS, sky[3], 0.35), height=26, phase=1.0)
        _draw_hills(canvas, scale, mix(_NEAR_HILLS, sky[2], 0.3), height=13, phase=4.2)
    pixels.rectangle(0, ground, pixels.width, pixels.height, EARTH)
    pixels.rectangle(0, ground, pixels.width, 1, SAND)


def _draw_stars(canvas: Canvas, lines: int) -> None:
    dots, stream = canvas.dots(), Stream(0, "stars")
    for _ in range(canvas.width * lines // 70):
        brightness = stream.below(10) // 4
        dots.dot(stream.below(dots.width), stream.below(4 * lines), _STARS[brightness])


def _draw_moon(canvas: Canvas, scale: Scale, wave: int) -> None:
    """It crosses the sky as the waves go by, above the headlines.

    In a small window it could pass for a burst.
    """
    if scale.unit > 0.4:
        pixels, radius = canvas.pixels(), 6 * scale.unit
        x, y = scale.pixel((222 - 20 * ((wave - 1) // 2), 0))[0], pixels.height // 12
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
