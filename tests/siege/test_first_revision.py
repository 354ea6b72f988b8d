"""The rules that stored games keep."""

from collections import Counter
from itertools import pairwise

import pytest

from arcade_ecs import Nudge, Outcome
from arcade_siege import GAME
from arcade_siege.components import (
    Bonus,
    City,
    Flight,
    Plane,
    Score,
    SmartBomb,
    Splits,
    Target,
    Threat,
    Warhead,
    Wave,
    sight,
    standing_cities,
)
from arcade_siege.events import Fire
from arcade_siege.field import BASES, CITIES, TICK_MS
from sieges import burst_at, end_wave, fall_on, hover, shots


@pytest.fixture
def first(made):
    return lambda seed=1, **options: made(GAME.systems, seed, 1, options)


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


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("number", range(1, 21))
def test_each_wave_brings_its_numbers_on_cities_and_bases_and_at_most_eight_at_once(first, number):
    warheads = (12, 15, 18, 12, 16, 14, 17, 10, 13, 16, 19, 12, 14, 16, 18, 14, 17, 19, 22, 22)
    bombs = (*[0] * 5, 1, 1, 2, 3, 4, 4, 5, 5, 6, 6, *[7] * 5)
    world = first(number, wave=number)
    seen, most = watch_a_wave(world)
    counts = Counter(kind for kind, _ in seen)
    assert (counts[Warhead], counts[SmartBomb]) == (warheads[number - 1], bombs[number - 1])
    assert bool(counts[Plane]) == (number >= 2)
    assert {flight.goal for kind, flight in seen if kind is not Plane} <= {*CITIES, *BASES}
    assert most <= 8
    assert len(standing_cities(world)) >= 3, "at most three cities fall in one wave"


@pytest.mark.exhaustive
def test_at_most_three_cities_fall_in_one_wave(first):
    worlds = [first(seed, wave=20) for seed in range(20)]
    for world in worlds:
        watch_a_wave(world)
    assert min(len(standing_cities(world)) for world in worlds) == 3


def test_the_parts_of_a_split_count_toward_the_waves_number(calm):
    world = calm(revision=1)
    fall_on(world, world.query(City)[0][0], (46, 0), 1440, Warhead(), Splits(50, 2))
    world.run(600)
    starts = [flight.start for _, flight in world.query(Flight)]
    assert (len(starts), world.one(Wave).warheads) == (3, 10)
    assert all(x == 46 and 50 <= y < 62 for x, y in starts[1:])


def test_planes_cross_the_sky_and_drop_warheads(first):
    seen = [pair for seed in range(3) for pair in watch_a_wave(first(seed, wave=3))[0]]
    planes = [flight for kind, flight in seen if kind is Plane]
    assert all(abs(f.goal[0] - f.start[0]) > 256 and f.goal[1] == f.start[1] for f in planes)
    heights = {flight.start[1] for flight in planes}
    assert any(kind is Warhead and flight.start[1] in heights for kind, flight in seen)


def test_a_fall_takes_about_20_s_in_wave_1_and_6_s_in_wave_5_and_then_shortens_slowly():
    falls = [GAME.options().fall_ms(number, 148, 1) / 1000 for number in range(1, 21)]
    assert (falls[0], falls[4]) == pytest.approx((20, 6), rel=0.07)
    assert all(0.95 * before <= after <= before for before, after in pairwise(falls[4:]))


def test_a_warhead_scores_25_a_plane_100_and_a_smart_bomb_125(first):
    world, worth = first(wave=16), set()
    for _ in range(50):
        world.run(100)
        kinds = (Warhead, Plane, SmartBomb)
        worth |= {(kind, t.points) for kind in kinds for _, (_, t) in world.query(kind, Threat)}
    assert worth == {(Warhead, 25), (Plane, 100), (SmartBomb, 125)}


def test_every_10000_points_earn_a_city_which_is_rebuilt_between_waves(calm):
    world = calm(revision=1)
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


def test_with_no_city_left_the_game_is_lost(first):
    (world := first()).run()
    assert (world.result.outcome, standing_cities(world)) == (Outcome.LOST, [])
    assert world.one(Wave).number >= 2


def test_whoever_outlasts_wave_20_is_champion(calm):
    end_wave(world := calm(revision=1, wave=20))
    assert world.result.outcome is Outcome.WON


def test_an_arrow_only_moves_the_sight_and_every_press_fires(calm):
    hover(world := calm(revision=1), (30, 30))
    for action in (Nudge("left"), Fire(), Fire()):
        world.act(action)
    assert (sight(world), sum(shots(world))) == ((120, 64), 28)
