import pytest

from arcade_missiles.components import Missile, Position, Sight
from arcade_missiles.events import Fire
from arcade_missiles.folding import Folding
from support import ASCII, picture, places


@pytest.mark.parametrize("lines", [18, 24, 27, 31, 40])
@pytest.mark.parametrize("missile_rows", [[], range(27)])
def test_every_step_of_the_sight_changes_the_screen(start, lines, missile_rows):
    world, screens = start("missiles"), set()
    for row in missile_rows:
        world.spawn(Missile(0), Position(row, 40))
    for world.one(Sight).cell in range(27):
        screens.add(picture("missiles", world, 80, lines))
    assert len(screens) == 27


@pytest.mark.parametrize("lines", [24, 31])
def test_a_missile_under_the_sight_stays_visible(start, lines):
    for row in range(27):
        world = start("missiles")
        world.one(Sight).cell = row
        world.spawn(Missile(0), Position(row, 40))
        assert {"▀", "▄"} & set(picture("missiles", world, 80, lines))


def test_by_24_uses_every_line_and_folds_only_the_top_seven_pairs(start):
    assert [Folding(7).line(row) for row in range(30)] == [*sorted([*range(7)] * 2), *range(7, 23)]
    world = start("missiles")
    world.spawn(Missile(0), Position(0, 0))
    world.spawn(Missile(0), Position(1, 79))
    screen = picture("missiles", world)
    assert [places(screen, glyph) for glyph in "▀▄█"] == [[(1, 0)], [(1, 79)], [(23, 40)]]


def test_a_large_window_gets_a_centred_frame(start):
    screen = picture("missiles", start("missiles"), 100, 40)
    assert (places(screen, "╭"), places(screen, "╯")) == ([(4, 9)], [(35, 90)])


def test_in_play_the_blocks_stand_for_the_cannon_and_missiles_alone(start):
    world = start("missiles", autopilot=True)
    while not world.over:
        screen = picture("missiles", world, 100, 40)
        missiles = {(at.row, at.column) for _, (_, at) in world.query(Missile, Position)}
        assert (screen.count("█"), screen.count("▀")) == (1, len(missiles))
        assert picture("missiles", world, look=ASCII).isascii()
        world.run(777)
    assert picture("missiles", world, look=ASCII).isascii()


@pytest.mark.parametrize(("heading", "stroke"), [(-1, "╱"), (1, "╲")])
def test_a_trail_shows_the_heading(start, heading, stroke):
    world = start("missiles")
    world.spawn(Missile(heading), Position(10, 20))
    expected = [(11 - back, 20 - heading * back) for back in (4, 3, 2, 1)]
    assert places(picture("missiles", world, 80, 31), stroke) == expected


def test_the_cannon_shows_under_a_fresh_bullet(start):
    world = start("missiles")
    world.act(Fire())
    screen = picture("missiles", world)
    assert (places(screen, "o"), places(screen, "█")) == ([(22, 40)], [(23, 40)])
