from itertools import pairwise

import pytest
from msgspec.structs import replace

from arcade_ecs.view.look_and_sound import RICHEST
from arcade_missiles.components import Blast, Cannon, Missile, Position, Score, Sight
from arcade_missiles.events import Fire
from arcade_missiles.screen.blasts import STEPS, fireball
from arcade_missiles.screen.layout import Layout
from arcade_missiles.screen.pieces import BRACKET, OUTLINE
from arcade_missiles.screen.view import MissileView
from inside import play
from support import ASCII, MONOCHROME, PLAIN, frame_of, picture, places

SIZES = [(80, 18), (80, 24), (80, 31), (81, 32), (120, 36), (159, 70)]
SIZES += [(160, 18), (160, 31), (160, 46), (200, 56), (250, 70)]
LOOKS = [RICHEST, replace(RICHEST, depth=8), PLAIN, ASCII, MONOCHROME]
LIGHTNING = {"cannon_speed": 1, "sight_speed": 1, "bullet_speed": 1, "reload": 1}


@pytest.mark.sampled(every=10)
@pytest.mark.parametrize("lines", [18, 24, 27, 31, 40])
@pytest.mark.parametrize("missile_rows", [[], range(27)])
def test_every_step_of_the_sight_changes_the_screen(start, lines, missile_rows):
    world, screens = start("missiles"), set()
    for row in missile_rows:
        world.spawn(Missile(0), Position(row, 40))
    for world.one(Sight).cell in range(27):
        screens.add(picture("missiles", world, 80, lines))
    assert len(screens) == 27


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("lines", [24, 31])
def test_a_missile_under_the_sight_stays_visible(start, lines):
    for row in range(27):
        world = start("missiles")
        world.one(Sight).cell = row
        world.spawn(Missile(0), Position(row, 40))
        assert {"▀", "▄"} & set(picture("missiles", world, 80, lines))


@pytest.mark.parametrize(("rows", "head"), [([4], "V"), ([5], "v"), ([4, 5], "W"), ([20], "V")])
def test_in_ascii_a_missile_is_a_letter_in_either_half_of_a_line(start, rows, head):
    world = start("missiles")
    for row in rows:
        world.spawn(Missile(0), Position(row, 3))
    lines = picture("missiles", world, look=ASCII).splitlines()[1:-1]
    assert "".join(line[3:4] for line in lines).strip(" |") == head


def test_by_24_uses_every_line_and_folds_only_the_top_seven_pairs(start):
    assert Layout(80, 23).lines == [*sorted([*range(7)] * 2), *range(7, 23)]
    world = start("missiles")
    world.spawn(Missile(0), Position(0, 0))
    world.spawn(Missile(0), Position(1, 79))
    screen = picture("missiles", world)
    assert [places(screen, glyph) for glyph in "▀▄█"] == [[(1, 0)], [(1, 79)], [(23, 40)]]


def test_a_large_window_is_filled_and_the_arena_has_walls(start):
    frame = frame_of("missiles", start("missiles"), 120, 36)
    cells = frame.cells()
    assert all("on-" in cells[place][1] for place in range(120 * 36))
    assert places(frame.text(), "▕") == [(line, 19) for line in range(1, 31)]
    assert places(frame.text(), "▏") == [(line, 100) for line in range(1, 31)]


@pytest.mark.exhaustive
@pytest.mark.parametrize(("size", "look"), [((120, 36), RICHEST), ((100, 40), PLAIN)])
def test_in_play_the_blocks_stand_for_the_cannon_and_missiles_alone(start, size, look):
    world = start("missiles", autopilot=True)
    while not world.over:
        screen = picture("missiles", world, *size, look)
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
    assert places(picture("missiles", world, 80, 31, PLAIN), stroke) == expected


def test_the_cannon_shows_under_a_fresh_bullet(start):
    world = start("missiles")
    world.act(Fire())
    screen = picture("missiles", world)
    assert (places(screen, "o"), places(screen, "█")) == ([(22, 40)], [(23, 40)])


@pytest.mark.parametrize("size", [(80, 18), (80, 24), (120, 24), (159, 30)])
def test_a_folded_sky_has_no_half_blocks_or_letters_of_its_own(start, size):
    world = start("missiles")
    for world.one(Sight).cell in range(4):
        arena = picture("missiles", world, *size).split("\n", 1)[1]
        assert [arena.count(glyph) for glyph in "▀▄█xo"] == [0, 0, 1, 1, 0]


def test_a_trail_is_straight_across_the_fold(start):
    world = start("missiles")
    world.spawn(Missile(1), Position(15, 20))
    assert places(picture("missiles", world, look=PLAIN), "╲") == [
        (5, 16),
        (6, 17),
        (7, 18),
        (8, 19),
    ]


def framed(frame):
    cells = frame.cells().items()
    edge = [place for place, (_, style) in cells if style.startswith((BRACKET, OUTLINE))]
    return {divmod(place, frame.columns) for place in edge}


def test_the_aiming_square_is_a_frame_round_what_a_blast_would_clear(start):
    world = start("missiles")
    frame = frame_of("missiles", world, 80, 31)
    square = {(row + 1, column) for row in range(14, 18) for column in range(39, 43)}
    assert framed(frame) == square - {(16, 40), (16, 41), (17, 40), (17, 41)}
    world.one(Sight).cell = 0
    sky, cells = frame_of("missiles", world, 80, 31).cells(), frame.cells()
    for place in (80 * line + column for line, column in square):
        assert cells[place][1].split()[-1] == sky[place][1].split()[-1]


@pytest.mark.parametrize("size", [(4, 2), (4, 4), (2, 3), (8, 6)])
def test_a_fireball_flickers_and_has_no_glyph_of_a_missile_or_the_cannon(size):
    steps = [fireball(*size, step) for step in range(STEPS)]
    assert all(one != following for one, following in pairwise(steps))
    assert not {glyph for step in steps for line in step for glyph, _ in line} & set("▀▄█")


def test_a_large_missiles_hull_does_not_hide_the_sight(start):
    world = start("missiles")
    world.spawn(Missile(0), Position(16, 40))
    assert len(places(picture("missiles", world, 200, 56), "x")) == 1


def test_the_sight_shows_through_a_blast(start):
    world = start("missiles")
    world.spawn(Blast(400), Position(15, 40))
    frame = frame_of("missiles", world, 80, 31)
    assert frame.find("pow") == (39, 16)
    assert "on-focus" in frame.cells()[16 * 80 + 40][1]
    world.one(Sight).cell = 16
    assert places(picture("missiles", world, 80, 31), "x") == [(17, 40)]


@pytest.mark.sampled(every=6)
@pytest.mark.parametrize("size", SIZES)
async def test_a_click_is_marked_and_explodes_under_the_mouse(size):
    async with play("missiles", size=size, missile_speed="60s") as pilot:
        x, y = size[0] // 2 - 20, size[1] // 2
        await pilot.click(x, y)
        mark_x, mark_y = pilot.find("(+)")
        assert abs(mark_x + 1 - x) <= (size[0] >= 160) >= abs(mark_y - y)
        while "pow" not in pilot.text:
            await pilot.wait(200)
        assert pilot.find("pow") == (mark_x + (size[0] >= 160), mark_y)
        assert "(+)" not in pilot.text


def test_every_cell_is_found_again_at_every_size():
    for columns in (80, 121, 160, 250):
        for lines in range(17, 70):
            layout = Layout(columns, lines)
            assert layout.lines[0] >= 0
            assert layout.ground < lines
            for row in range(30):
                upper = row - (layout.halves[row] == "lower")
                assert layout.cell_at(layout.x(row + 50), layout.lines[row]) == (upper, row + 50)


def test_from_160_columns_the_arena_is_twice_as_wide_and_taller():
    sizes = [(layout.width, layout.height) for layout in (Layout(159, 54), Layout(160, 54))]
    assert sizes == [(80, 30), (160, 48)]


@pytest.mark.sampled(every=6)
@pytest.mark.parametrize("size", SIZES)
def test_play_and_both_endings_show_what_matters_in_every_look(start, size):
    playing, lost = start("missiles"), start("missiles")
    playing.one(Cannon).cell, playing.one(Sight).cell = 79, 26
    playing.spawn(Blast(400, 1, 100), Position(0, 0))
    lost.spawn(Missile(0), Position(28, 38))
    lost.run()
    won = start("missiles", autopilot=True)
    won.one(Score).destroyed = 49
    won.run()
    for look in LOOKS:
        cannon, spot = "#*" if look is ASCII else "█✶"
        wanted = [("pow", "+100", "x", cannon), ("GAME OVER", spot), ("CHAMPION", "accuracy")]
        for world, words in zip((playing, lost, won), wanted, strict=True):
            screen = picture("missiles", world, *size, look)
            assert [word for word in words if word not in screen] == []


@pytest.mark.exhaustive
@pytest.mark.parametrize("options", [{}, {"autopilot": True, **LIGHTNING}])
async def test_an_ending_moves_and_then_rests(options):
    async with play("missiles", seed=1, missile_speed=30, **options) as pilot:
        while not pilot.world.over:
            await pilot.wait(250)
        screens = []
        for _ in range(22):
            await pilot.wait(500)
            screens.append(pilot.text)
        assert screens[0] != screens[1]
        assert screens[-2] == screens[-1]


async def test_debris_outlasts_its_blast_and_then_is_gone():
    async with play("missiles", size=(80, 31), missile_speed="60s") as pilot:

        def around_the_sight():
            return [line[25:55] for line in pilot.text.split("\n")[13:20]]

        await pilot.wait(900)
        before = around_the_sight()
        pilot.world.spawn(Missile(0), Position(15, 40))
        await pilot.press("space")
        for _ in range(10):
            await pilot.wait(100)
        assert not pilot.world.query(Blast)
        assert around_the_sight() != before
        await pilot.wait(900)
        assert around_the_sight() == before


def test_the_status_line_gives_the_best_score(start):
    view = MissileView(start("missiles"))
    view.best_so_far = (8940, "")
    assert "best 8,940" in "".join(text for text, _ in view.status(80))


@pytest.mark.parametrize("autopilot", [False, True])
async def test_the_opening_tip_is_only_for_a_player(autopilot):
    async with play("missiles", autopilot=autopilot) as pilot:
        assert ("is faster, and" in pilot.text) is not autopilot


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("columns", range(80, 87))
async def test_the_hints_keep_help_and_quit(columns):
    async with play("missiles", size=(columns, 24)) as pilot:
        assert "? help" in pilot.text
        assert "q quit" in pilot.text


@pytest.mark.exhaustive
async def test_debris_leaves_the_aiming_square_whole():
    async with play("missiles", autopilot=True, seed=1, size=(120, 36)) as pilot:
        while pilot.world.one(Score).destroyed < 3:
            await pilot.wait(50)
        for _ in range(20):
            await pilot.wait(50)
            if not pilot.world.query(Blast):
                assert len(framed(pilot.app.display.frame)) >= 10


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("endless", [False, True])
@pytest.mark.parametrize("seed", [None, 1])
async def test_the_main_key_shows_beside_a_best_score_in_80_by_24(endless, seed):
    async with play("missiles", endless=endless, seed=seed) as pilot:
        await pilot.wait(200)
        view, score = pilot.app.scene._view, pilot.world.one(Score)
        for score.destroyed, score.points in ((0, 0), (49, 10_240), (49, 123_450)):
            view.best_so_far = (12_340, "")
            await pilot.press("left")
            assert "space fire" in pilot.text
            assert "best" in pilot.text or seed


@pytest.mark.parametrize(("autopilot", "word"), [(False, "GAME OVER"), (True, "CHAMPION")])
@pytest.mark.parametrize("size", [(80, 24), (100, 36), (200, 56)])
def test_the_verdict_is_text_once_and_the_ending_keeps_to_the_top(start, size, autopilot, word):
    world = start("missiles", autopilot=autopilot)
    world.one(Score).destroyed = 49
    world.run()
    screen = picture("missiles", world, *size)
    assert [line for line, _ in places(screen, word)] == [0]
    assert places(screen, "╰")[0][0] < size[1] * 2 / 3


def test_an_endless_game_shows_no_goal(start):
    world = start("missiles", endless=True)
    world.one(Score).destroyed = 57
    assert "57 down ━━━──────  speed 7" in picture("missiles", world, 80, 40)
    world.run()
    assert "You destroyed 57." in picture("missiles", world)


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize("speeds", [{}, {"missile_speed": 30}])
@pytest.mark.parametrize("size", [(80, 24), (80, 31)])
async def test_the_verdict_stands_in_the_corner_and_an_endless_game_has_its_own_aim(size, speeds):
    async with play("missiles", endless=True, size=size, **speeds) as pilot:
        while not pilot.world.over:
            await pilot.wait(2000)
        assert pilot.find("GAME OVER")[0] <= 1
        await pilot.press("i")
        assert "Next: down 2 missiles" in pilot.text
