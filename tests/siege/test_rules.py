from itertools import pairwise

import pytest

from arcade_ecs import Action, Glide, Hold, Nudge, Outcome, Release
from arcade_ecs.authoring.simulation import simulate
from arcade_siege import GAME, events
from arcade_siege.components import (
    Base,
    Burst,
    City,
    Flight,
    Position,
    Ruined,
    Score,
    Shot,
    SmartBomb,
    Threat,
    Warhead,
    Wave,
    sight,
    standing_cities,
)
from arcade_siege.events import Aim, Fire, FireAt
from arcade_siege.field import BASES, TICK_MS
from sieges import burst_at, end_wave, fall_on, heard, hover, shots


def test_six_cities_stand_between_three_bases_and_all_is_in_whole_numbers(start):
    world = start("siege", autopilot=True, wave=8)
    kinds = sorted(
        (at.point, kind) for kind in (City, Base) for _, (_, at) in world.query(kind, Position)
    )
    assert [kind for _, kind in kinds] == [Base, *[City] * 3, Base, *[City] * 3, Base]
    for _ in range(100):
        world.run(100)
        assert all(type(n) is int for _, at in world.query(Position) for n in at.point)


def test_a_shot_bursts_where_the_sight_was_when_fired(calm):
    world = calm()
    world.act(FireAt(60, 40, 0))
    world.act(Aim(200, 100))
    world.run(1600)
    assert [at.point for _, (_, at) in world.query(Burst, Position)] == [(60, 40)]


def test_each_base_has_ten_shots_a_wave_and_warns_when_it_is_low(calm):
    world = calm()
    low, vain = heard(world, events.BaseRanLow), heard(world, events.FiredInVain)
    for _ in range(11):
        world.act(FireAt(100, 10, 2))
    assert (shots(world), len(world.query(Shot)), len(low), len(vain)) == ([10, 10, 0], 10, 1, 1)
    end_wave(world)
    assert shots(world) == [10, 10, 10]


def test_the_middle_bases_shots_are_over_twice_as_fast(calm):
    world = calm()
    for base in (0, 1):
        world.act(FireAt(BASES[base][0], 20, base))
    side, middle = (flight.lasts_ms for _, flight in world.query(Flight))
    assert side > 2 * middle


def test_space_fires_from_the_base_that_gets_there_first(calm):
    world = calm()
    for x, y in ((10, 120), (70, 20), (250, 120)):
        world.act(FireAt(x, y))
    assert shots(world) == [9, 9, 9]
    world.query(Base)[2][1].shots = 0
    world.act(Fire())
    assert shots(world) == [9, 8, 0]


def test_a_base_that_is_hit_is_silent_until_the_next_wave(calm):
    world = calm()
    fall_on(world, base := world.query(Base)[0][0], (0, 0), 100, Warhead())
    world.run(200)
    world.act(Fire(0))
    assert (world.has(base, Ruined), shots(world), world.query(Shot)) == (True, [0, 10, 10], [])
    end_wave(world)
    assert (world.has(base, Ruined), shots(world)) == (False, [10, 10, 10])


def test_a_burst_grows_to_its_radius_and_shrinks_again(calm):
    burst_at(world := calm(), (100, 50))
    radii = []
    while bursts := world.query(Burst):
        radii.append(bursts[0][1].radius)
        world.run(TICK_MS)
    top = radii.index(12)
    assert (max(radii), radii[:top], radii[top:]) == (
        12,
        sorted(radii[:top]),
        sorted(radii[top:])[::-1],
    )
    assert radii[0] == 0 < radii[-1] + 1 < 4


def test_a_burst_destroys_all_that_it_touches_and_bursts_chain(calm):
    world = calm()
    for x in (112, 124, 136, 149):
        hover(world, (x, 50))
    burst_at(world, (100, 50))
    world.run(4000)
    assert [at.point for _, (_, at) in world.query(Threat, Position)] == [(149, 50)]
    assert world.one(Score).points == 75


def test_all_that_flies_moves_at_least_thirty_times_a_second(calm):
    world, places = calm(), set()
    warhead = fall_on(world, world.query(City)[0][0], (46, 0), 2000, Warhead())
    for _ in range(250):
        world.run(4)
        places.add(world.get(warhead, Position).point)
    assert len(places) > 30


def test_a_warhead_falls_in_a_straight_line(calm):
    world = calm()
    warhead = fall_on(world, world.query(City)[0][0], (190, 0), 3000, Warhead())
    for _ in range(20):
        world.run(128)
        x, y = world.get(warhead, Position).point
        assert abs(x - (190 - y)) <= 1


@pytest.mark.parametrize(
    ("kind", "burst", "survives"),
    [(SmartBomb, (98, 62), True), (Warhead, (98, 62), False), (SmartBomb, (99, 43), False)],
)
def test_a_smart_bomb_steers_around_a_burst_unless_it_is_right_on_it(calm, kind, burst, survives):
    world = calm(wave=6)
    fall_on(world, city := world.query(City)[2][0], (98, 40), 4000, kind(), size=2)
    burst_at(world, burst)
    world.run(8000)
    assert world.has(city, Ruined) == survives


def test_a_wave_that_can_no_longer_change_is_finished_quickly(start):
    world = start("siege")
    ended = heard(world, events.WaveEnded)
    for _ in range(30):
        world.act(FireAt(128, 128))
    world.run(10_000)
    assert ended
    assert ended[0] < 9000 < world.options.fall_ms(1, 148)


@pytest.mark.parametrize(("number", "times"), [(1, 1), (2, 1), (3, 2), (4, 2), (11, 6), (19, 6)])
def test_all_points_are_multiplied_and_the_bonus_is_counted_out(calm, number, times):
    world = calm(wave=number)
    hover(world, (128, 100), points=100)
    world.act(FireAt(128, 100))
    world.run(600)
    assert world.one(Score).points == 100 * times
    counted = heard(world, events.ShotCounted), heard(world, events.CityCounted)
    end_wave(world)
    assert world.one(Score).points == (100 + 29 * 5 + 6 * 100) * times
    assert [len(set(moments)) for moments in counted] == [29, 6]


def test_taps_glides_and_held_keys_steer_the_sight_and_it_stays_above_the_cities(calm):
    world = calm()
    world.act(Nudge("left"))
    assert sight(world) == (120, 64)
    world.act(Glide("down"))
    world.run(2000)
    world.act(Hold("right"))
    world.run(200)
    world.act(Release("right"))
    world.run(2000)
    assert sight(world) == (160, 128)
    world.act(Aim(-50, 999))
    assert sight(world) == (0, 128)


@pytest.mark.exhaustive
def test_the_autopilot_wins_and_fires_at_most_five_times_a_second(start):
    world = start("siege", autopilot=True)
    fired = heard(world, Action)
    world.run()
    assert world.result.outcome is Outcome.WON
    assert min(after - before for before, after in pairwise(fired)) >= 200
    assert simulate("siege", {}, 1, 2).outcomes == {"won": 2}


def test_at_most_three_cities_fall_in_one_wave(calm):
    world = calm()
    for city, _ in world.query(City):
        fall_on(world, city, (0, 0), 100, Warhead())
    world.run(200)
    assert len(standing_cities(world)) == 3


def test_points_earn_cities_at_a_rising_price_which_are_rebuilt_between_waves(calm):
    world, earned = calm(), []
    world.listen(events.CityEarned, lambda _: earned.append(world.one(Score).points))
    fall_on(world, world.query(City)[0][0], (0, 0), 100, Warhead())
    for _ in range(14):
        hover(world, (50, 50), points=5000)
        burst_at(world, (50, 50))
        world.run(TICK_MS)
    assert (earned, len(standing_cities(world))) == ([10_000, 30_000, 60_000], 5)
    end_wave(world)
    assert (len(standing_cities(world)), world.one(Score).spare_cities) == (6, 2)


def test_with_no_city_left_the_game_is_lost(start):
    world = start("siege")
    while not world.over:
        world.run()
        world.act(events.Choose(0))
    assert (world.result.outcome, standing_cities(world)) == (Outcome.LOST, [])
    assert world.result.label.endswith(f"wave {world.one(Wave).number}")


def test_the_details_count_what_was_done(calm):
    world = calm()
    for x in (128, 138, 148):
        hover(world, (x, 100))
    fall_on(world, world.query(City)[0][0], (0, 0), 100, Warhead())
    world.act(FireAt(118, 100))
    end_wave(world)
    figures = {"wave": 2, "cities": 5, "shots": 1, "destroyed": 3, "best_chain": 3, "ships": 0}
    assert GAME.details(world) == figures | {"cities_lost": 1, "improvements": ["jammer"]}
