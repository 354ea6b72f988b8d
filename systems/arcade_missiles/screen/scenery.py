"""The sky, the city and the harbour.

Solid half blocks mean missiles, so the city is made of backgrounds, slivers and braille dots.
"""

from collections.abc import Sequence
from math import sin
from typing import NamedTuple

from arcade_ecs import Canvas, Stream, colour, draw_sky, gradient, mix
from arcade_missiles.screen.layout import Layout


class Hour(NamedTuple):
    """The colours of the scenery at one time of the night."""

    sky: str
    """In 24-bit colour, from overhead down to the horizon."""
    ramp: tuple[int, ...]
    """The sky's bands among the 256 colours. A number that is repeated makes a wider band."""
    margin_ramp: tuple[int, ...]
    """The same for the dimmer sky outside the arena."""
    hills: str
    """Among the 256 colours it is none of the bands, or the hills would look like holes."""
    lamps: tuple[str, ...]

    @property
    def stops(self) -> list[str]:
        return [colour(f"#{rgb}", self.ramp[-2]) for rgb in self.sky.split()]


def _colours(*pairs: tuple[str, int]) -> tuple[str, ...]:
    return tuple(colour(*pair) for pair in pairs)


NIGHTFALL = Hour(
    "05061a 090c2a 0f133c 17184c 271d5c 472468 6e2f6c a04668",
    (17, 17, 17, 18, 54, 54, 90, 90, 126, 132),
    (17, 17, 17, 17, 17, 53, 53, 53, 89, 89),
    colour("#2a1a4a", 236),
    _colours(("#d9b36a", 179), ("#a8844f", 137), ("#6fa3c7", 67)),
)
INFERNO = Hour(
    "0d0306 180509 28070c 3d0a0e 590f0f 80190f b03210 e06016",
    (52, 52, 52, 88, 88, 124, 124, 160, 166, 202),
    (52, 52, 52, 52, 52, 88, 88, 88, 124, 124),
    colour("#38100e", 236),
    _colours(("#3a1a16", 236)),
)
DAWN = Hour(
    "0a1238 121d52 1d2a6c 343680 61448e ab588c f08a70 ffcf80",
    (17, 17, 18, 54, 91, 133, 168, 210, 216, 222),
    (17, 17, 17, 53, 54, 96, 132, 174, 180, 180),
    colour("#56387a", 238),
    _colours(("#ffe9a0", 229), ("#ffd070", 221), ("#bfeaff", 153)),
)
SHALLOW = colour("#17184c", 17)
QUAY = colour("#1d2036", 234)
DEEP = colour("#060a1e", 232)
WALL = colour("#4f7fc0", 67, "faint")
MOON = colour("#e6e4d2", 253)
CRATER = colour("#bfbfb8", 250)
STARS = _colours(("#454c80", 60), ("#454c80", 60), ("#6f78b0", 103), ("#b4bce8", 146))
BLOCKS = _colours(("#0b0b1c", 16), ("#121229", 233), ("#191733", 233))
_SLIVERS = " ▁▂▃▃▅▆▇"
"""The top of a hill or a roof, by its eighths of a line. The half block is left out."""
_WINDOWS = "⠅⠨ ⠡⠌⠄ ⠭⠁⠠⠅ ⠈⠥⠨⠄ ⠉⠡ ⠬⠅⠁ ⠤⠨⠍ ⠄⠩" * 2


def draw_scenery(
    canvas: Canvas,
    layout: Layout,
    hour: Hour = NIGHTFALL,
    share: float = 1.0,
    ruined_x: int | None = None,
) -> None:
    """`share` is how far night has turned into that hour. Buildings near `ruined_x` are down."""
    if not canvas.scenery:
        _draw_outline(canvas, layout)
        return
    stops = [mix(old, new, share) for old, new in zip(NIGHTFALL.stops, hour.stops, strict=True)]
    sky = gradient(stops, layout.ground)
    nearer_hour = NIGHTFALL if share < 0.5 else hour
    draw_sky(canvas, sky, nearer_hour.ramp)
    _dim_sky_outside_arena(canvas, layout, sky, nearer_hour.margin_ramp)
    _draw_stars(canvas, layout)
    _draw_moon(canvas, layout)
    _draw_hills(canvas, layout, mix(NIGHTFALL.hills, hour.hills, share))
    _draw_harbour(canvas, layout, sky[-1], hour.lamps)
    _draw_city(canvas, layout, hour.lamps, ruined_x)
    _draw_walls(canvas, layout)


def _dim_sky_outside_arena(
    canvas: Canvas, layout: Layout, sky: Sequence[str], ramp: tuple[int, ...]
) -> None:
    for x in (layout.left - canvas.width, layout.left + layout.width):
        margin = canvas.region(x, 0, canvas.width, layout.ground)
        if margin.visible.width:
            draw_sky(margin, [mix(shade, DEEP, 0.5) for shade in sky], ramp)


def _draw_outline(canvas: Canvas, layout: Layout) -> None:
    """A skyline and the walls, for a screen without scenery."""
    stream = Stream(0, "skyline")
    roofs = "".join(stream.choice("▁▁▁▂▂▃") * (1 + stream.below(2)) for _ in range(layout.width))
    canvas.put(layout.left, layout.ground, roofs[: layout.width], "cyan")
    canvas.put(0, layout.ground + 1, "─" * canvas.width, "faint")
    _draw_walls(canvas, layout)


def _draw_walls(canvas: Canvas, layout: Layout) -> None:
    for x, glyph in ((layout.left - 1, "▕"), (layout.left + layout.width, "▏")):
        for y in range(layout.ground + 1):
            canvas.put(x, y, glyph, WALL)


def _draw_stars(canvas: Canvas, layout: Layout) -> None:
    stream = Stream(0, "stars")
    lines = layout.ground * 3 // 4
    for _ in range(canvas.width * lines // 32):
        y = min(stream.below(lines), stream.below(lines + lines // 2))
        canvas.put(stream.below(canvas.width), y, stream.choice("⠁⠂⠄⠈⠐⠠"), stream.choice(STARS))


def _draw_moon(canvas: Canvas, layout: Layout) -> None:
    """A solid moon would hide missiles, so inside the arena it is a thin crescent."""
    if layout.left < 14 or layout.folded_rows:
        for y, dots in enumerate((" ⠈⢳⡄", "⢀⣀⣼⠇", " ⠉⠁"), 1):
            canvas.put(layout.x(70), y, dots, STARS[-1])
        return
    pixels = canvas.pixels()
    x = canvas.width - layout.left // 2
    y = 13
    pixels.disc(x, y, 4.7, MOON)
    for across, down, radius in ((-2, -1, 1), (1.5, 1.5, 0.8), (1, -3, 0), (-1, 3, 0)):
        pixels.disc(x + across, y + down, radius, CRATER)


def _draw_hills(canvas: Canvas, layout: Layout, shade: str) -> None:
    """The hills rise to either side of the city."""
    for x in range(canvas.width):
        place = (x - canvas.width / 2) / layout.width
        ridge = 0.25 * sin(17 * place + 1) + 0.1 * sin(43 * place)
        rise = min(0.5 + 3 * place * place, 2) + ridge
        lines, eighths = divmod(int(rise * layout.height), 8)
        canvas.region(x, layout.ground - lines, 1, lines).fill(shade)
        canvas.put(x, layout.ground - lines - 1, _SLIVERS[eighths], shade)


def _draw_city(
    canvas: Canvas, layout: Layout, lamps: tuple[str, ...], ruined_x: int | None
) -> None:
    """Buildings from left to right, the tallest in the middle."""
    stream = Stream(3, "city")
    x = layout.left
    right = layout.left + layout.width
    while x < right:
        width = min(2 + layout.scale + stream.below(2 + layout.scale), right - x)
        centrality = 1 - abs(2 * (x - layout.left) / layout.width - 1)
        eighths = 6 + layout.height * stream.below(int(50 + 130 * centrality)) // 100
        # A ruin makes these draws too, so that the buildings after it stay as they were.
        shade = stream.choice(BLOCKS)
        lamp = lamps[stream.below(6) % len(lamps)]
        pattern = stream.below(29)
        if ruined_x is not None and abs(x + width // 2 - ruined_x) < 9 * layout.scale:
            canvas.put(x, layout.ground - 1, "▂▅▁▃▆▂▃▁"[:width], shade)
        else:
            lines, roof_eighths = divmod(eighths, 8)
            top = layout.ground - lines
            canvas.region(x, top, width, lines).fill(shade)
            canvas.put(x, top - 1, _SLIVERS[roof_eighths] * width, shade)
            for y in range(top, layout.ground):
                start = (pattern + 7 * y) % 29
                canvas.put(x, y, _WINDOWS[start : start + width - 1], lamp)
        gap = 1 if stream.below(4) == 3 else 0
        x += width + gap


def _draw_harbour(canvas: Canvas, layout: Layout, horizon: str, lamps: tuple[str, ...]) -> None:
    """The quay that the cannon runs on, and water in any lines below it."""
    canvas.region(0, layout.ground, canvas.width, 1).fill(QUAY)
    water = canvas.region(0, layout.ground + 1, canvas.width, canvas.height - layout.ground - 1)
    shades = gradient((mix(horizon, SHALLOW, 0.75), DEEP), water.height)
    water.fill(shades if canvas.true_colour else SHALLOW)
    stream = Stream(0, "ripples")
    for y, shade in enumerate(shades):
        for _ in range(layout.width // (5 + 3 * y)):
            glint = mix(stream.choice(lamps), shade, min(0.4 + 0.07 * y, 0.8))
            ripple = stream.choice(("⠒", "⠤⠤", "⠒⠒⠒", "⠉⠉"))
            water.put(layout.left + stream.below(layout.width - 2), y, ripple, glint)
