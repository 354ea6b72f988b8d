import pytest
from msgspec.structs import replace

from arcade_ecs import NIGHT, Nudge
from arcade_ecs.testing import play
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.frame import Frame
from arcade_ecs.view.styles import appearance_of
from arcade_siege import GAME, events
from arcade_siege.components import (
    Armour,
    Arsenal,
    Attack,
    Base,
    Bonus,
    Burst,
    City,
    Cloaked,
    Flight,
    Offer,
    Position,
    Ruined,
    Score,
    Shield,
    Shot,
    Threat,
    Warhead,
    Wave,
    defenders,
    facts,
    sight,
)
from arcade_siege.events import Aim, Choose, Fire, FireAt, Retire
from arcade_siege.field import BASES, CITIES
from arcade_siege.rules.attack import launch
from arcade_siege.screen.icons import ICONS
from arcade_siege.screen.offer import taken_lines
from arcade_siege.screen.scale import Scale
from arcade_siege.tables import EASED, IMPROVEMENTS, SHIPS, THREATS
from sieges import burst_at, clear_wave
from support import ASCII, MONOCHROME, PLAIN, RICHEST, frame_of, picture, places

SIZES = [(40, 16), (80, 24), (81, 60), (120, 36), (200, 56), (250, 20), (45, 30)]


async def tap(pilot, keys):
    """Slowly, since quick presses of one key are a held key."""
    for key in keys:
        await pilot.press(key)
        await pilot.wait(750)


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("size", SIZES)
async def test_a_click_fires_at_once_at_the_cell_under_the_pointer(size):
    async with play("siege", size=size) as pilot:
        x, y = size[0] // 2 + 9, size[1] * 2 // 3
        await pilot.click(x, y)
        ((_, (_, flight)),) = pilot.world.query(Shot, Flight)
        assert (flight.goal, pilot.find("[+]")) == (sight(pilot.world), (x - 1, y))


@pytest.mark.exhaustive
async def test_the_rules_are_the_same_at_every_size():
    states = []
    for size in SIZES[1::3]:
        async with play("siege", size=size, seed=2, wave=7) as pilot:
            for key in ("left", "a", "up", "s", "shift-right", "d", "space"):
                await pilot.press(key)
                await pilot.wait(400)
            states.append(facts(pilot.world))
    assert states[0] == states[1]
    assert states[0][4] == [9, 8, 9]


async def test_the_first_wave_teaches_the_keys_as_the_player_has_bound_them(tmp_path):
    (tmp_path / "config.toml").write_text('[siege.keys]\nfire = "z"\nleft-base = "j"\n')
    async with play("siege", folder=tmp_path) as pilot:
        assert "WAVE 1" in pilot.text
        assert "A click or z fires" in pilot.text
        await tap(pilot, "z" * 5)
        assert "j s d fire from the left, middle" in pilot.text


def shoot(world, *actions, seat=0):
    for action in actions:
        world.act(action, seat)
        world.run(750)


def test_the_lead_is_taught_only_once_the_arrows_have_picked_a_threat(start):
    shoot(by_mouse := start("siege"), FireAt(9, 9), FireAt(9, 9))
    assert "fire from the left, middle" in picture("siege", by_mouse)
    shoot(by_keys := start("siege"), Fire(), Fire(), Fire())
    assert "pick a warhead" in picture("siege", by_keys)
    shoot(by_keys, Nudge("right"))
    assert "further ahead" in picture("siege", by_keys)


def test_a_partners_shots_do_not_end_the_lesson(start):
    shoot(world := start("siege", two=True), *[FireAt(9, 9)] * 8, seat=1)
    assert world.one(Score).fired == 8
    assert "pick a warhead" in picture("siege", world)


@pytest.mark.exhaustive
async def test_a_base_says_when_it_is_low_and_when_it_is_out():
    async with play("siege") as pilot:
        await tap(pilot, "a" * 7)
        assert "a 3 LOW" in pilot.text
        await tap(pilot, "a" * 3)
        assert "a OUT" in pilot.text


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("options", "word"),
    [({"missile_speed": 5}, "GAME OVER"), ({"wave": 20, "autopilot": True}, "CHAMPION")],
)
async def test_an_ending_is_named_and_then_the_screen_rests(options, word):
    async with play("siege", seed=1, **options) as pilot:
        for _ in range(120):
            await pilot.wait(1000)
            await pilot.press("1")
            if pilot.world.over:
                break
        await pilot.wait(10_000)
        assert (word in pilot.text, pilot.idle) == (True, True)


async def test_a_game_resumes_paused_where_it_was_left():
    async with play("siege", wave=5) as pilot:
        await pilot.press("a")
        await pilot.wait(3000)
        before = facts(pilot.world)
        await pilot.press("esc", "home", "enter")
        assert ("PAUSED" in pilot.text, facts(pilot.world)) == (True, before)


def test_the_sky_changes_every_two_waves(start):
    skies = [
        frame_of("siege", start("siege", wave=n)).cells([12 * 80])[12 * 80] for n in range(1, 21)
    ]
    backgrounds = [style.split()[-1] for _, style in skies]
    assert backgrounds[::2] == backgrounds[1::2]
    assert len(set(backgrounds)) == 10


@pytest.mark.sampled(every=5)
@pytest.mark.parametrize("look", [RICHEST, replace(RICHEST, depth=8), PLAIN, ASCII, MONOCHROME])
def test_every_size_and_look_shows_the_wave_and_each_bases_key(start, look):
    world = start("siege", autopilot=True, wave=9)
    for size in SIZES * 2:
        world.run(1100)
        screen = picture("siege", world, *size, look)
        assert f"WAVE {world.one(Wave).number}" in screen
        assert sum(f"{key} " in "".join(screen.splitlines()[-6:]) for key in "asd") == len(
            world.query(Base)
        )
        assert screen.isascii() or look is not ASCII


def test_bursts_stay_nearly_round_in_any_window():
    for size in SIZES:
        scale = Scale.of(*size)
        assert 0.8 < scale.across / scale.down < 1.25


def count_the_bonus(world):
    wave = world.one(Wave)
    wave.warheads = wave.smart_bombs = 0
    while not any(bonus.done for _, bonus in world.query(Bonus)):
        world.run(32)


def test_neither_the_sight_nor_a_stray_shot_covers_the_bonus(start):
    world = start("siege", shot_speed=1000)
    world.act(FireAt(128, 64))
    count_the_bonus(world)
    for y in range(0, 128, 4):
        world.act(Aim(90, y))
        screen = picture("siege", world)
        assert f"shots    145  {'▮' * 29}" in screen
        assert "cities   600" in screen


@pytest.mark.parametrize(("spare", "news"), [(1, "A city is"), (3, "2 cities are")])
def test_the_bonus_says_how_many_cities_are_rebuilt(start, spare, news):
    world = start("siege")
    world.one(Score).spare_cities = spare
    for city, _ in world.query(City)[:2]:
        world.attach(city, Ruined(1))
    count_the_bonus(world)
    assert f"{news} rebuilt" in picture("siege", world)


def test_the_ending_counts_one_shot_in_the_singular(start):
    world = start("siege", wave=10)
    world.act(Fire())
    world.run()
    assert "with 1 shot " in picture("siege", world)


async def test_the_lesson_is_whole_in_the_smallest_window():
    async with play("siege", size=SIZES[0]) as pilot:
        for last_word in ("fires", " far", "fastest"):
            assert last_word in pilot.text
            await pilot.wait(2000)
            await pilot.press("right", *"asd")


async def test_the_autopilot_is_not_taught_the_keys():
    async with play("siege", autopilot=True) as pilot:
        assert "pick a warhead" not in pilot.text


def test_a_low_shot_passes_behind_the_cities(start):
    world = start("siege")
    before = picture("siege", world, look=ASCII).splitlines()[18:21]
    world.act(FireAt(250, 128, 0))
    world.run(3000)
    after = picture("siege", world, look=ASCII).splitlines()[18:21]
    assert after != before
    assert "".join(after).count("#") == "".join(before).count("#")


def test_in_a_tall_window_trails_come_from_the_top(start):
    world = start("siege", 1)
    world.run(3000)
    assert "." in picture("siege", world, 80, 60, ASCII).splitlines()[19]
    assert "." in picture("siege", world, 80, 60, ASCII).splitlines()[2]


def test_in_ascii_the_banner_can_be_read_and_a_smart_bomb_is_no_letter(start):
    world = start("siege", 1, wave=6)
    assert "W A V E   6" in picture("siege", world, look=ASCII)
    assert "<*> Smart bomb" in picture("siege", world, look=ASCII)
    launch(world, "bomb", (30, 30), CITIES[0], [])
    assert picture("siege", world, look=ASCII).count("<*>") == 2


@pytest.mark.parametrize("size", [(80, 24), (120, 36), (200, 56)])
def test_without_colour_a_city_a_base_and_a_fire_differ_in_shape(start, size):
    world, scale = start("siege"), Scale.of(size[0], size[1] - 2)
    world.attach(world.query(City)[1][0], Ruined(1))
    lines = picture("siege", world, *size, MONOCHROME).splitlines()
    line = lines[scale.ground // 2 - 1]
    columns = (scale.cell(point)[0] for point in (BASES[0], *CITIES[:2]))
    base, city, fire = (line[x - 3 : x + 4] for x in columns)
    assert len(city.split()) > 1
    assert len(base.split()) == 1
    assert ("^" in fire, "█" in fire) == (True, False)


def is_dots(character):
    return "\u2800" < character <= "\u28ff"


@pytest.mark.sampled(every=6)
@pytest.mark.parametrize("size", [(80, 24), (120, 36), (200, 56)])
@pytest.mark.parametrize("goal", [(20, 144), (250, 144)])
def test_a_warhead_is_at_the_very_end_of_its_trail(start, size, goal):
    world = start("siege", wave=3)
    world.one(Wave).began_ms = -10_000
    world.one(Wave).warheads = 0
    flight = Flight((128, 0), goal, 0, 9000)
    world.spawn(Position(flight.start), flight, Threat(25, 0), Warhead())
    for _ in range(40):
        world.run(170)
        lines = picture("siege", world, *size, PLAIN).splitlines()
        ((line, _),) = places("\n".join(lines), "●")
        assert not any(map(is_dots, "".join(lines[line + 1 :])))


def backgrounds_of(frame, line):
    cells, first = frame.cells(), line * frame.columns
    styles = (cells[place][1] for place in range(first, first + frame.columns))
    return {appearance_of(style, frame.look).background for style in styles}


def test_a_burst_cools_through_red_and_never_turns_grey(start):
    world = start("siege", wave=3)
    world.one(Wave).began_ms = -10_000
    sky = backgrounds_of(frame_of("siege", world, 200, 56), 34)
    world.spawn(Position((60, 100)), Burst(world.now))
    for _ in range(10):
        world.run(100)
        fire = backgrounds_of(frame_of("siege", world, 200, 56), 34) - sky
        assert fire
        assert [rgb for rgb in fire if max(rgb) - min(rgb) <= 30] == []


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize("size", [(120, 36), (200, 56), (120, 70), (250, 40)])
def test_the_moon_stays_above_the_headlines(start, size):
    frame, moon = frame_of("siege", start("siege", wave=9), *size), (0xAA, 0xB0, 0xCF)
    lines = [line for line in range(1, size[1] - 1) if moon in backgrounds_of(frame, line)]
    assert 1 <= min(lines) < max(lines) <= (size[1] - 2) // 6


def test_points_stand_clear_of_a_chain_of_bursts(start):
    world = start("siege", wave=3)
    world.one(Wave).began_ms = -10_000
    for y in (60, 74):
        world.spawn(Position((60, y)), Burst(world.now, points=50))
    world.run(400)
    lines = picture("siege", world, 120, 36, MONOCHROME).splitlines()
    ((line, _),) = places("\n".join(lines), "+100")
    assert lines[line].strip() == "+100"


def test_points_stand_clear_of_an_improved_burst(start):
    world = quiet(start("siege", wave=2))
    world.one(Arsenal).taken += ["wide"] * 3 + ["chain"] * 2
    world.spawn(Position((60, 74)), Burst(world.now, points=50, seat=0, links=1))
    world.run(400)
    assert "+50" in map(str.strip, picture("siege", world, 120, 36, MONOCHROME).splitlines())


@pytest.mark.parametrize(
    ("y", "ship", "dark"), [(4, False, True), (70, True, True), (70, False, False)]
)
def test_points_that_may_lie_on_fire_or_a_ship_have_a_dark_ground(start, y, ship, dark):
    world = quiet(start("siege", wave=2))
    if ship:
        launch(world, "mothership", (60, 50), BASES[1], [])
    world.spawn(Position((60, y)), Burst(world.now, radius=12, points=50))
    frame = frame_of("siege", world)
    x, y = frame.find("+50")
    assert frame.cells()[80 * y + x][1].endswith(f"on-{NIGHT}") == dark


def test_no_burst_hangs_in_the_sky_after_the_end(start):
    world = offered(start("siege", wave=20))
    world.spawn(Position((20, 90)), Burst(world.now, radius=12))
    world.act(Retire())
    assert world.query(Burst)
    assert "#" not in "".join(picture("siege", world, look=ASCII).splitlines()[:17])


def test_the_status_line_counts_what_is_to_come_as_the_autopilot_does(start):
    world = start("siege", wave=20)
    assert f"{len(world.one(Attack).launches)} to come" in picture("siege", world)
    world.one(Score).points, world.one(Score).spare_cities = 123_450, 10
    for width in (50, 80):
        status = picture("siege", world, width).splitlines()[0]
        assert status.index(" 123,450") + 1 == (width - 7) // 2
    assert "to come" in status
    assert "+10 spare cities" in status
    world.one(Score).spare_cities = 1
    assert "+1 spare city" in picture("siege", world)
    assert "+1 city" in picture("siege", world, 40).replace("spare ", "")


def test_each_thing_that_happens_has_a_sound_of_its_own():
    tunes = GAME.view.tunes
    assert set(tunes) >= {
        *(events.ShotFired, events.ShotBurst, events.ThreatDestroyed, events.CityFell),
        *(events.WaveBegan, events.ShotCounted, events.CityCounted, events.BaseRanLow),
    }
    assert len(set(tunes.values())) == len(tunes)


def offered(world):
    clear_wave(world)
    world.run(1000)
    return world


def quiet(world):
    """Past the banner, with nothing more to come."""
    wave = world.one(Wave)
    wave.began_ms, wave.warheads, wave.smart_bombs = -10_000, 0, 0
    return world


@pytest.mark.parametrize("look", [MONOCHROME, ASCII])
def test_without_colour_no_two_threats_look_alike(start, look):
    skies = []
    for kind in THREATS:
        world = quiet(start("siege", wave=2))
        threat = launch(world, kind, (60, 40), CITIES[0], [])
        skies.append(picture("siege", world, look=look))
        if world.has(threat, Armour):
            world.get(threat, Armour).left -= 1
            skies.append(picture("siege", world, look=look))
        if world.has(threat, Cloaked):
            world.remove(threat, Cloaked)
            skies.append(picture("siege", world, look=look))
    assert len({"".join(sky.splitlines()[2:9]) for sky in skies}) == len(skies) == len(THREATS) + 4


@pytest.mark.parametrize("kind", [*THREATS.values()][1:], ids=lambda kind: kind.name)
def test_a_threat_is_taught_as_its_wave_begins_and_while_it_flies_but_not_later(start, kind):
    lesson = f"{kind.title}: {kind.lesson}"
    world = start("siege", wave=kind.first_wave)
    assert lesson in picture("siege", world)
    assert lesson not in picture("siege", quiet(world))
    launch(world, kind.name, (60, 40), CITIES[0], [])
    assert lesson in picture("siege", world)
    world.one(Wave).number += 1
    assert lesson not in picture("siege", world)


@pytest.mark.parametrize("name", EASED)
def test_a_lesson_allows_for_the_improvements_taken(start, name):
    world = start("siege", wave=THREATS[name].first_wave)
    world.one(Arsenal).taken.append(EASED[name][0])
    assert f"{THREATS[name].title}: {EASED[name][1]}" in picture("siege", world)


@pytest.mark.parametrize("kind", SHIPS)
@pytest.mark.parametrize("taken", [[], ["pierce"]])
def test_a_ships_lesson_gives_the_bursts_that_it_takes(calm, kind, taken):
    world, bursts = calm(wave=THREATS[kind].first_wave), 0
    world.one(Arsenal).taken += taken
    ship, screen = launch(world, kind, (60, 40), BASES[1], []), picture("siege", world)
    while world.has(ship, Armour):
        burst_at(world, world.get(ship, Position).point)
        world.run(64)
        bursts += 1
    assert f"Hit it {bursts} times" in screen


def test_a_phantoms_line_has_no_gaps(start):
    launch(world := quiet(start("siege", wave=15)), "phantom", (60, 4), CITIES[0], [])
    lines = picture("siege", world, look=replace(RICHEST, depth=8)).splitlines()
    assert any(all("⠁" <= glyph <= "⣿" for glyph in line[:30]) for line in lines)


@pytest.mark.parametrize("width", range(30, 80, 7))
def test_the_list_of_improvements_breaks_only_between_two(width):
    lines = ["".join(part for part, _ in line) for line in taken_lines([*IMPROVEMENTS] * 2, width)]
    assert max(map(len, lines)) <= width
    for one in IMPROVEMENTS.values():
        assert any(f"{one.title} ×2" in line for line in lines)


def test_a_stored_game_is_taught_only_its_own_threats(calm):
    assert "Plane: " in picture("siege", calm(revision=1, wave=2))
    assert "Dart" not in picture("siege", calm(revision=1, wave=9))


@pytest.mark.sampled(every=6)
@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("kind", SHIPS)
@pytest.mark.parametrize("y", [0, 50])
def test_a_ship_shows_the_hits_that_it_has_left(start, size, kind, y):
    world = quiet(start("siege", wave=2))
    hull = world.get(launch(world, kind, (64, y), BASES[1], []), Armour)
    for left in (hull.whole, 2):
        hull.left = left
        assert picture("siege", world, *size).count("■") == left


def test_a_shield_shows_over_its_city(start):
    world = quiet(start("siege", wave=2))
    bare = picture("siege", world, look=PLAIN)
    world.attach(world.query(City)[0][0], Shield())
    changed = enumerate(zip(bare, picture("siege", world, look=PLAIN), strict=True))
    columns = {place % 81 for place, (old, new) in changed if old != new}
    assert columns >= {11, 14, 17}
    assert max(columns) < 20


def test_the_sight_stays_in_view_on_a_wide_threat(start):
    world = quiet(start("siege", wave=2))
    launch(world, "bomb", sight(world), CITIES[0], [])
    assert "[♦]" in picture("siege", world)


def test_a_sight_is_tied_to_the_threat_that_it_follows(start):
    world = quiet(start("siege", wave=2))
    launch(world, "bomb", (46, 20), CITIES[0], [])
    for direction in ("left", "down", "down", "down"):
        world.act(Nudge(direction))
    lines = picture("siege", world, look=PLAIN).splitlines()
    ((top, x),), ((bottom, _),) = (places("\n".join(lines), glyph) for glyph in "♦+")
    assert bottom > top + 2
    assert all(is_dots(line[x]) for line in lines[top + 1 : bottom])


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("look", [RICHEST, ASCII])
@pytest.mark.parametrize("size", [*SIZES, (69, 22)])
def test_every_card_can_be_read_whole_with_a_champions_way_out(start, size, look):
    world, names = offered(start("siege", wave=20)), [*IMPROVEMENTS]
    assert ICONS.keys() == IMPROVEMENTS.keys()
    for first in range(0, len(names), 3):
        world.one(Offer).names = cards = tuple((names * 2)[first : first + 3])
        screen = picture("siege", world, *size, look)
        words = [word for name in cards for word in IMPROVEMENTS[name].description.split()]
        words += [*(IMPROVEMENTS[name].title for name in cards), "play on", "e end as champion"]
        assert [word for word in words if word not in screen] == []


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize("size", [(45, 30), (80, 24), (200, 56)])
@pytest.mark.parametrize("two", [False, True])
async def test_a_click_on_a_card_takes_it_and_the_next_offer_lists_it(size, two):
    async with play("siege", size=size, two=two, seed=1) as pilot:
        for turn, place in enumerate((2, 0, 1)):
            name = offered(pilot.world).one(Offer).names[place]
            await pilot.wait(100)
            assert not two or f"{('Keyboard', 'Mouse')[turn % 2]} chooses" in pilot.text
            assert ("Taken: " in pilot.text) == (turn > 0)
            x, y = pilot.find(IMPROVEMENTS[name].title)
            await pilot.click(x - 1, y + 1)
            assert pilot.world.one(Arsenal).taken[turn:] == [name]


async def test_a_volley_that_runs_on_into_the_cards_chooses_nothing():
    async with play("siege", seed=1) as pilot:
        quiet(pilot.world)
        for _ in range(50):
            await pilot.click(40, 9)
            await pilot.wait(300)
        assert "Choose an improvement" in pilot.text
        assert pilot.world.one(Arsenal).taken == []


async def test_a_click_ends_the_game_for_a_champion():
    async with play("siege", wave=20) as pilot:
        offered(pilot.world)
        await pilot.wait(1500)
        await pilot.click(*pilot.find("end as champion"))
        assert "You outlasted wave 20." in pilot.text


def test_in_a_room_the_offer_says_whose_turn_it_is(start):
    world = offered(start("siege", two=True, names=("ann", "bob")))
    for seat, words in ((0, "Your turn"), (1, "ann chooses"), (-1, "ann chooses")):
        view, frame = GAME.view(world), Frame(80, 22)
        view.seat = seat
        view.draw(Canvas.over(frame))
        assert words in frame.text()
        assert any("@1" in style for _, style in frame.cells().values()) == (seat == 0)


def test_two_sights_differ_in_shape_and_colour_and_are_named_at_first(start):
    frame = frame_of("siege", start("siege", two=True))
    (x1, y1), (x2, y2) = frame.find("[+]"), frame.find("(+)")
    sights = [
        appearance_of(frame.cells()[80 * y + x][1], frame.look) for x, y in ((x1, y1), (x2, y2))
    ]
    assert sights[0].text != sights[1].text
    assert (frame.find("Keyboard"), frame.find("Mouse")) == ((x1 - 3, y1 + 1), (x2 - 1, y2 + 1))


@pytest.mark.parametrize("size", [(45, 30), (80, 24), (200, 56)])
def test_a_pairs_ending_gives_what_each_did_and_keeps_to_the_top(start, size):
    world = offered(start("siege", wave=20, two=True, names=("ann", "bartholomew the 3rd")))
    world.one(Arsenal).taken += [*IMPROVEMENTS]
    for seat, one in enumerate(defenders(world)):
        one.fired, one.destroyed, one.points = 300 + seat, 200 + seat, 123_450 + seat
    world.act(Retire())
    screen = picture("siege", world, *size)
    rows = [line.split("│")[1].split() for line in screen.splitlines() if "123,45" in line]
    assert rows == [
        ["[+]", "ann", "300", "200", "123,450"],
        ["(+)", "bartholomew", "301", "201", "123,451"],
    ]
    assert [line for line, _ in places(screen, "CHAMPION")] == [0]
    assert places(screen, "╰")[0][0] <= size[1] * 2 / 3


def test_a_champion_who_plays_on_sees_the_fight_and_stays_champion(start):
    world = offered(start("siege", wave=20))
    world.act(Choose(0))
    screen = picture("siege", world)
    assert ("WAVE 21" in screen, "[+]" in screen, "CHAMPION" in screen) == (True, True, True)
    for _ in range(10):
        world.run()
        world.act(Choose(0))
    assert world.over
    assert "GAME OVER" not in picture("siege", world)


async def test_it_plays_in_45_by_30():
    async with play("siege", size=(45, 30)) as pilot:
        await pilot.wait(1000)
        assert (pilot.world.now, "WAVE 1" in pilot.text) == (1000, True)
