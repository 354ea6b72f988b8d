from collections import Counter
from itertools import pairwise

import pytest

from arcade_ecs import Action, Glide, Hold, Nudge, Outcome, Release, World
from arcade_ecs.games.simulation import simulate
from arcade_siege import GAME, events
from arcade_siege.components import (
    Base,
    Bonus,
    Burst,
    City,
    Deadly,
    Flight,
    Plane,
    Position,
    Ruined,
    Score,
    Shot,
    SmartBomb,
    Splits,
    Target,
    Threat,
    Warhead,
    Wave,
    sight,
    standing_cities,
)
from arcade_siege.events import Aim, Fire, FireAt
from arcade_siege.field import BASES, CITIES, TICK_MS
from arcade_siege.rules import attack

CALM = [s for s in GAME.systems if s not in (attack.LaunchWarheads, attack.FlyPlanes)]


@pytest.fixture
def calm():
    """Makes worlds in which nothing attacks unless the test adds it."""
    worlds = []

    def make(**options):
        worlds.append(World(CALM, GAME.options(**options), 1))
        return worlds[-1]

    yield make
    for world in worlds:
        world.close()


def hover(world, point, *kind, points=25):
    """A threat that hangs in the air."""
    flight = Flight(point, point, 0, 10**9)
    return world.spawn(Position(point), flight, Threat(points, 0), *kind)


def fall_on(world, target, start, lasts_ms, *kind, size=0):
    flight = Flight(start, world.get(target, Position).point, world.now, lasts_ms)
    return world.spawn(Position(start), flight, Threat(125, size), Target(target), *kind)


def burst_at(world, point):
    world.spawn(Position(point), Burst(world.now), Deadly())


def shots(world):
    return [base.shots for _, base in world.query(Base)]


def heard(world, kind):
    times = []
    world.listen(kind, lambda _: times.append(world.now))
    return times


def end_wave(world):
    wave = world.one(Wave)
    wave.warheads = wave.smart_bombs = 0
    while world.one(Wave) is wave and not world.over:
        world.run(TICK_MS)


def watch_a_wave(world):
    """With no shot fired. Gives each attacker's kinds and flight, and the most at once."""
    seen, most, number = {}, 0, world.one(Wave).number
    while not world.query(Bonus):
        world.run(TICK_MS)
        most = max(most, len(world.query(Target)))
        for kind in (Warhead, SmartBomb, Plane):
            for entity, (_, flight) in world.query(kind, Flight):
                seen.setdefault(entity, (kind, flight))
    assert world.one(Wave).number == number
    return list(seen.values()), most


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
        world.act(Fire(2))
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


@pytest.mark.parametrize("number", range(1, 21))
def test_each_wave_brings_its_numbers_on_cities_and_bases_and_at_most_eight_at_once(start, number):
    warheads = (12, 15, 18, 12, 16, 14, 17, 10, 13, 16, 19, 12, 14, 16, 18, 14, 17, 19, 22, 22)
    bombs = (*[0] * 5, 1, 1, 2, 3, 4, 4, 5, 5, 6, 6, *[7] * 5)
    world = start("siege", number, wave=number)
    seen, most = watch_a_wave(world)
    counts = Counter(kind for kind, _ in seen)
    assert (counts[Warhead], counts[SmartBomb]) == (warheads[number - 1], bombs[number - 1])
    assert bool(counts[Plane]) == (number >= 2)
    assert {flight.goal for kind, flight in seen if kind is not Plane} <= {*CITIES, *BASES}
    assert most <= 8
    assert len(standing_cities(world)) >= 3, "at most three cities fall in one wave"


def test_at_most_three_cities_fall_in_one_wave(start):
    worlds = [start("siege", seed, wave=20) for seed in range(20)]
    for world in worlds:
        watch_a_wave(world)
    assert min(len(standing_cities(world)) for world in worlds) == 3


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


def test_the_parts_of_a_split_count_toward_the_waves_number(calm):
    world = calm()
    fall_on(world, world.query(City)[0][0], (46, 0), 1440, Warhead(), Splits(50, 2))
    world.run(600)
    starts = [flight.start for _, flight in world.query(Flight)]
    assert (len(starts), world.one(Wave).warheads) == (3, 10)
    assert all(x == 46 and 50 <= y < 62 for x, y in starts[1:])


def test_planes_cross_the_sky_and_drop_warheads(start):
    seen = [pair for seed in range(3) for pair in watch_a_wave(start("siege", seed, wave=3))[0]]
    planes = [flight for kind, flight in seen if kind is Plane]
    assert all(abs(f.goal[0] - f.start[0]) > 256 and f.goal[1] == f.start[1] for f in planes)
    heights = {flight.start[1] for flight in planes}
    assert any(kind is Warhead and flight.start[1] in heights for kind, flight in seen)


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


def test_a_fall_takes_about_20_s_in_wave_1_and_6_s_in_wave_5_and_then_shortens_slowly():
    falls = [GAME.options().fall_ms(number, 148) / 1000 for number in range(1, 21)]
    assert (falls[0], falls[4]) == pytest.approx((20, 6), rel=0.07)
    assert all(0.95 * before <= after <= before for before, after in pairwise(falls[4:]))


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


def test_a_warhead_scores_25_a_plane_100_and_a_smart_bomb_125(start):
    world, worth = start("siege", wave=16), set()
    for _ in range(50):
        world.run(100)
        kinds = (Warhead, Plane, SmartBomb)
        worth |= {(kind, t.points) for kind in kinds for _, (_, t) in world.query(kind, Threat)}
    assert worth == {(Warhead, 25), (Plane, 100), (SmartBomb, 125)}


def test_every_10000_points_earn_a_city_which_is_rebuilt_between_waves(calm):
    world = calm()
    world.one(Score).points = 9990
    hover(world, (50, 50))
    burst_at(world, (50, 50))
    world.run(200)
    end_wave(world)
    assert world.one(Score).spare_cities == 1, "it waits until a city has fallen"
    for city, _ in world.query(City)[:2]:
        fall_on(world, city, (0, 0), 100, Warhead())
    world.run(200)
    assert len(standing_cities(world)) == 4
    end_wave(world)
    assert (len(standing_cities(world)), world.one(Score).spare_cities) == (5, 0)


def test_with_no_city_left_the_game_is_lost(start):
    (world := start("siege")).run()
    assert (world.result.outcome, standing_cities(world)) == (Outcome.LOST, [])
    assert world.one(Wave).number >= 2


def test_whoever_outlasts_wave_20_is_champion(calm):
    end_wave(world := calm(wave=20))
    assert world.result.outcome is Outcome.WON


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


def test_the_autopilot_wins_and_fires_at_most_five_times_a_second(start):
    world = start("siege", autopilot=True)
    fired = heard(world, Action)
    world.run()
    assert world.result.outcome is Outcome.WON
    assert min(after - before for before, after in pairwise(fired)) >= 200
    assert simulate("siege", {"wave": 17}, 1, 6).outcomes == {"won": 6}
