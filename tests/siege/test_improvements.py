import pytest

from arcade_ecs.engine.system import PARKED
from arcade_ecs.testing import play
from arcade_siege.components import (
    Armour,
    Arsenal,
    Base,
    Burst,
    City,
    Cloaked,
    Flight,
    Offer,
    Ruined,
    Score,
    SmartBomb,
    Threat,
    Warhead,
    Wave,
    standing_cities,
)
from arcade_siege.events import Choose, FireAt
from arcade_siege.field import BASES, CITIES, MIDDLE
from arcade_siege.rules.attack import launch
from arcade_siege.rules.offers import offered
from arcade_siege.tables import IMPROVEMENTS
from sieges import burst_at, clear_wave, end_wave, fall_on, hover, shots


@pytest.fixture
def having(calm):
    def make(*names, **options):
        world = calm(**options)
        for name in names:
            end_wave(world, name)
        return world

    return make


def strike(world, kind, number=0):
    fall_on(world, site := world.query(kind)[number][0], (0, 0), 1000, Warhead())
    world.run(1100)
    return world.has(site, Ruined)


def test_after_each_wave_the_game_waits_for_a_choice_of_one_in_three(calm):
    clear_wave(world := calm())
    world.run(3_600_000)
    names = world.one(Offer).names
    assert (len({*names}), world.one(Wave).number, {*world.deadlines}) == (3, 1, {PARKED})
    world.act(Choose(2))
    world.act(Choose(0))
    assert (world.one(Arsenal).taken, world.one(Wave).number) == ([names[2]], 2)


def test_the_seed_makes_the_offers_of_what_can_still_be_taken(start):
    first, again, other = (start("siege", seed) for seed in (1, 1, 2))
    offers = [[offered(world, n) for n in range(1, 40)] for world in (first, again, other)]
    assert offers[0] == offers[1] != offers[2]
    assert {name for offer in offers[0] for name in offer} == IMPROVEMENTS.keys()
    assert len(IMPROVEMENTS) >= 10
    first.one(Arsenal).taken += [*IMPROVEMENTS] * 3
    assert {*offered(first, 30)} == {"shots", "shields", "city"}


def test_no_choice_is_taken_while_the_mouse_is_still_firing(calm):
    world = calm()
    world.one(Wave).warheads = 0
    for _ in range(30):
        world.act(FireAt(100, 50))
        world.run(300)
        world.act(Choose(0))
    assert not world.one(Offer).open
    world.run(400)
    world.act(Choose(0))
    assert world.one(Wave).number == 2


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("by_click", [False, True])
async def test_a_key_or_a_click_chooses(by_click):
    async with play("siege", seed=1, missile_speed=5) as pilot:
        await pilot.wait(10_000)
        name = pilot.world.one(Offer).names[1]
        await (pilot.click(*pilot.find(IMPROVEMENTS[name].title)) if by_click else pilot.press("2"))
        assert (pilot.world.one(Arsenal).taken, "WAVE 2" in pilot.text) == ([name], True)


async def test_a_player_whose_bases_are_on_1_2_and_3_can_still_choose(tmp_path):
    keys = 'left-base = "1"\nmiddle-base = "2"\nright-base = "3"\n'
    (tmp_path / "config.toml").write_text(f"[siege.keys]\n{keys}")
    async with play("siege", seed=1, missile_speed=5, folder=tmp_path) as pilot:
        await pilot.wait(10_000)
        await pilot.press("7")
        assert "WAVE 2" in pilot.text


def life_of_a_burst(world):
    burst_at(world, (100, 50))
    radii = []
    while bursts := world.query(Burst):
        radii.append(bursts[0][1].radius)
        world.run(10)
    return max(radii), round(len(radii), -1) * 10


def test_wide_bursts_reach_further_and_long_ones_hang(having):
    lives = [life_of_a_burst(having(*names)) for names in ([], ["wide"] * 2, ["long"])]
    assert lives == [(12, 1100), (18, 1100), (12, 1500)]


def test_fast_shots_quicken_the_side_bases_only(having):
    def flights(world):
        for base in (0, MIDDLE):
            world.act(FireAt(BASES[base][0], 37, base))
        return [flight.lasts_ms for _, flight in world.query(Flight)]

    assert (flights(having()), flights(having("fast"))) == ([1400, 560], [910, 560])


def test_more_shots_fill_each_base(having):
    assert shots(having("shots", "shots")) == [18, 18, 18]


def test_salvage_gives_the_emptiest_base_a_shot_for_five_kills(having):
    world = having("salvage")
    for _ in range(5):
        hover(world, (240, 120))
    world.act(FireAt(240, 120))
    world.run(1000)
    assert (world.one(Score).fired, shots(world)) == (1, [10, 10, 10])


@pytest.mark.parametrize(("name", "points"), [("jammer", 25), ("chain", 25 + 50)])
def test_chain_bonus_widens_what_bursts_and_doubles_its_points(having, name, points):
    world = having(name)
    before = world.one(Score).points
    for x in (110, 126):
        hover(world, (x, 50))
    burst_at(world, (100, 50))
    world.run(2000)
    assert world.one(Score).points - before == points


def test_a_shield_stops_one_hit_and_a_bunker_one_in_each_wave(having):
    world = having("shields", "bunkers")
    assert [strike(world, kind) for kind in (City, City, Base, Base)] == [False, True] * 2
    end_wave(world)
    assert not strike(world, Base)


def test_flak_saves_a_city_once_in_each_wave(having):
    world = having("flak")
    assert [strike(world, kind) for kind in (Base, City, City)] == [True, False, True]
    end_wave(world)
    assert not strike(world, City, 1)


def test_with_the_jammer_nothing_dodges_or_hides(having):
    world = having("jammer", wave=6)
    fall_on(world, world.query(City)[2][0], (98, 40), 4000, SmartBomb(), size=2)
    burst_at(world, (98, 62))
    world.run(1500)
    assert world.query(Threat) == []
    assert not world.has(launch(world, "phantom", (46, 0), CITIES[0], []), Cloaked)


def test_piercing_hits_armour_twice(having):
    world = having("pierce")
    launch(world, "mothership", (128, 0), BASES[MIDDLE], [])
    burst_at(world, (128, 0))
    world.run(1200)
    assert world.one(Armour).left == 3


def test_builders_rebuild_at_once_and_what_is_over_is_spare(calm):
    strike(world := calm(), City)
    end_wave(world, "city")
    assert (len(standing_cities(world)), world.one(Score).spare_cities) == (6, 1)
