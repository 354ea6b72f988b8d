"""Every sky of both action games, measured on the screen of a terminal with 256 colours."""

from functools import cache, partial
from itertools import groupby, pairwise
from math import dist

import pytest
from msgspec.structs import replace

from arcade_ecs import Outcome, load_game
from arcade_ecs.view.colours import palette_rgb
from arcade_ecs.view.styles import appearance_of
from arcade_missiles import components as missiles
from arcade_missiles.events import Fire
from arcade_siege.components import Arsenal, Burst, Flight, Position, Wave
from arcade_siege.events import FireAt
from arcade_siege.field import BASES, CITIES
from arcade_siege.rules.attack import launch
from sieges import clear_wave
from support import RICHEST, frame_of

IN_256_COLOURS = replace(RICHEST, depth=8)
SIZES = [(80, 24), (160, 46)]
WAVES = range(1, 21, 2)
"""The first wave under each of Siege's skies."""
HOURS = ["nightfall", "inferno", "dawn"]
"""The skies of Missile Defence: in play, after a loss and after a win."""
SKIES = [*WAVES, *HOURS]

# Distances in CIELAB, where 2 can just be seen, and black and white are 100 apart.
LEAST_FROM_SKY_TO_LAND = 20
LEAST_FROM_INK_TO_SKY = 25
MOST_FROM_BAND_TO_BAND = 55


@cache
def lab(shade):
    """The lightness and two hue axes of a number among the 256, or of red, green and blue."""
    rgb = palette_rgb(shade) if isinstance(shade, int) else shade
    red, green, blue = ((part / 255) ** 2.2 for part in rgb)
    x = (0.434 * red + 0.376 * green + 0.190 * blue) ** (1 / 3)
    y = (0.213 * red + 0.715 * green + 0.072 * blue) ** (1 / 3)
    z = (0.018 * red + 0.109 * green + 0.873 * blue) ** (1 / 3)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def distance(first, second):
    return dist(lab(first), lab(second))


def lightness(shade):
    return lab(shade)[0]


class Screen:
    """The glyph, the ink and the background of each cell, by column and line."""

    def __init__(self, game, world, size=(80, 24), look=IN_256_COLOURS):
        self.frame = frame_of(game, world, *size, look)
        self.glyphs = {}
        self.inks = {}
        self.backgrounds = {}
        for place, (glyph, style) in self.frame.cells().items():
            line, column = divmod(place, self.frame.columns)
            appearance = appearance_of(style, look)
            self.glyphs[column, line] = glyph
            self.inks[column, line] = appearance.text
            self.backgrounds[column, line] = appearance.background


def empty_siege(wave):
    """Past the banner, with nothing more to come."""
    world = load_game("siege").start(seed=1, wave=wave)
    attack = world.one(Wave)
    attack.began_ms = -10_000
    attack.warheads = 0
    attack.smart_bombs = 0
    return world


@cache
def world_under(sky):
    if sky in WAVES:
        return "siege", empty_siege(sky)
    world = load_game("missiles").start(seed=1)
    if sky == "dawn":
        world.one(missiles.Score).destroyed = missiles.KILLS_TO_WIN - 1
        world.spawn(missiles.Missile(0), missiles.Position(world.one(missiles.Sight).cell, 40))
        world.act(Fire())
    if sky == "inferno":  # In the middle, its cloud leaves the sky to either side in view.
        world.spawn(missiles.Missile(0), missiles.Position(missiles.GROUND - 1, 40))
    if sky != "nightfall":
        world.run(60_000)
        assert world.result.outcome is (Outcome.WON if sky == "dawn" else Outcome.LOST)
    return "missiles", world


@cache
def skyline(sky, size):
    """For each column with a clear view: the sky's colours from the top, and the land's under them.

    The 24-bit picture tells which is which, since there a line of sky is one colour, a little
    lighter than the line above. Hills, cities and bases are all land.
    """
    game, world = world_under(sky)
    exact = Screen(game, world, size, RICHEST).backgrounds
    shown = Screen(game, world, size).backgrounds
    columns, lines = size
    clear_columns = set(range(columns))
    sky_colour = exact[0, 1]
    views = []
    for line in range(1, lines):
        is_low = line > lines * 3 // 4
        if is_low and len(clear_columns) < columns // 10:
            break  # In the last gaps, a roof could pass for the sky.
        colours = {exact[column, line] for column in clear_columns}
        sky_colours = [colour for colour in colours if is_next_shade(sky_colour, colour)]
        sky_colour = min(sky_colours, key=partial(distance, sky_colour), default=None)
        blocked = {column for column in clear_columns if exact[column, line] != sky_colour}
        clear_columns -= blocked
        if line > lines // 2:  # Higher up, it is the moon or a headline that blocks the view.
            for column in blocked:
                bands = [shown[column, y] for y in range(1, line)]
                views.append((bands, shown[column, line]))
    assert len(views) >= 5
    return views


def is_next_shade(above, below):
    return lightness(below) > lightness(above) - 1 and distance(above, below) < 30


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("sky", SKIES)
def test_land_stands_out_from_the_sky_behind_it_and_has_none_of_its_colours(sky, size):
    views = skyline(sky, size)
    sky_colours = {band for bands, _ in views for band in bands}
    for bands, land in views:
        assert distance(bands[-1], land) >= LEAST_FROM_SKY_TO_LAND, (bands[-1], land)
        assert land not in sky_colours


@pytest.mark.parametrize("hour", HOURS)
def test_the_hills_beside_the_arena_stand_out_from_the_dimmer_sky_there(hour):
    backgrounds = Screen(*world_under(hour), (120, 36)).backgrounds
    down_to_the_quay = [backgrounds[0, line] for line in range(1, 30)]
    *bands, hills = (shade for shade, _ in groupby(down_to_the_quay))
    assert min(distance(band, hills) for band in bands) >= LEAST_FROM_SKY_TO_LAND


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("sky", SKIES)
def test_a_sky_grows_lighter_towards_the_horizon_in_bands_of_near_colours(sky, size):
    views = skyline(sky, size)
    assert max(len(set(bands)) for bands, _ in views) >= 3
    for bands, _ in views:
        for upper, lower in pairwise(bands):
            assert lightness(lower) >= lightness(upper), (upper, lower)
            assert distance(upper, lower) <= MOST_FROM_BAND_TO_BAND, (upper, lower)


@pytest.mark.parametrize("sky", SKIES)
def test_no_sky_is_dithered_since_text_and_trails_would_leave_holes_in_it(sky):
    assert not set("░▒▓") & set(Screen(*world_under(sky)).glyphs.values())


def assert_readable(screen, empty):
    """Each glyph that the empty screen lacks stands out, and keeps the background it found."""
    drawn = [
        cell
        for cell, glyph in screen.glyphs.items()
        if glyph not in (" ", "▄") and empty.glyphs[cell] == " "
    ]
    assert len(drawn) >= 10
    for cell in drawn:
        ink = screen.inks[cell]
        background = screen.backgrounds[cell]
        assert background == empty.backgrounds[cell], (cell, screen.glyphs[cell])
        assert distance(ink, background) >= LEAST_FROM_INK_TO_SKY, (ink, background)


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize("wave", WAVES)
def test_every_threat_and_trail_of_siege_reads_all_the_way_down(wave):
    world = empty_siege(wave)
    empty = Screen("siege", world)
    world.act(FireAt(200, 30, 0))
    world.run(300)
    kinds = ("warhead", "dart", "armoured", "phantom", "cluster")
    flights = []
    for kind, city in zip(kinds, CITIES, strict=False):
        flights.append(world.get(launch(world, kind, (city[0], 0), city, []), Flight))
    for tenths in range(1, 10):
        for flight in flights:
            flight.began_ms = world.now - flight.lasts_ms * tenths // 10
        assert_readable(Screen("siege", world), empty)


def test_every_missile_and_its_trail_reads_all_the_way_down(start):
    world = start("missiles")
    empty = Screen("missiles", world)
    for row in range(missiles.GROUND):
        world.spawn(missiles.Missile(0), missiles.Position(row, 2 + 5 * row // 2))
    assert_readable(Screen("missiles", world), empty)


def assert_on_the_sky(screen, text):
    """The text has the background of the sky at the edge of its line."""
    column, line = screen.frame.find(text)
    backgrounds = {screen.backgrounds[x, line] for x in range(column, column + len(text))}
    assert backgrounds == {screen.backgrounds[0, line]}


@pytest.mark.parametrize("wave", WAVES)
def test_points_and_a_ships_health_have_no_dark_box(wave):
    world = empty_siege(wave)
    launch(world, "mothership", (180, 60), BASES[1], [])
    world.spawn(Position((60, 110)), Burst(world.now, radius=12, points=50))
    screen = Screen("siege", world)
    assert_on_the_sky(screen, "+50")
    assert_on_the_sky(screen, "■■■")


@pytest.mark.parametrize("wave", range(9, 21, 2))
def test_the_lesson_of_a_threat_has_no_dark_box(wave):
    world = empty_siege(wave)
    launch(world, "dart", (60, 0), CITIES[0], [])
    assert_on_the_sky(Screen("siege", world), "Dart: ")


@pytest.mark.parametrize("wave", WAVES)
def test_the_list_of_improvements_has_no_dark_box(wave):
    world = empty_siege(wave)
    world.one(Arsenal).taken += ("jammer",)
    clear_wave(world)
    assert_on_the_sky(Screen("siege", world), "Taken: Jammer")
