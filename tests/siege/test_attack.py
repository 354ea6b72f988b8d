from collections import Counter
from itertools import pairwise
from zlib import crc32

import pytest

from arcade_ecs import Outcome
from arcade_siege import GAME
from arcade_siege.attack_plan import plan_attack, threat_counts
from arcade_siege.components import (
    Armour,
    Base,
    Bonus,
    Cloaked,
    Flight,
    Offer,
    Part,
    Position,
    Score,
    Threat,
    Wave,
    standing_cities,
)
from arcade_siege.events import Choose, FireAt
from arcade_siege.field import BASES, CITIES, MIDDLE
from arcade_siege.rules.attack import CLOAKED_UNTIL_Y, launch
from arcade_siege.tables import SHIPS, THREATS
from sieges import burst_at, clear_wave


def sky(world):
    return Counter(threat.kind for _, threat in world.query(Threat))


def watch(world):
    """The kind, the time and the course of all that comes in this wave."""
    seen, began_ms = {}, world.one(Wave).began_ms
    while not world.query(Bonus):
        for _, base in world.query(Base):
            base.shots = 10  # With none, the wave would hurry.
        world.run(32)
        for entity, (threat, flight) in world.query(Threat, Flight):
            course = flight.start, flight.goal, flight.lasts_ms
            seen.setdefault(entity, (threat.kind, flight.began_ms - began_ms, course))
    return list(seen.values())


def test_a_waves_attack_depends_on_the_seed_and_its_number_alone(start):
    defended, ruined = start("siege", 3, wave=4), start("siege", 3, wave=4)
    for x in range(10, 250, 10):
        defended.run(600)
        defended.act(FireAt(x, 60))
    for place, world in enumerate((defended, ruined)):
        world.run()
        world.run(777 * place)
        world.act(Choose(place))
    assert defended.one(Score).destroyed > ruined.one(Score).destroyed
    for world in (defended, ruined):
        world.one(Score).spare_cities = 9
    direct = start("siege", 3, wave=5)
    direct.one(Score).spare_cities = 9
    attacks = [watch(world) for world in (direct, defended, ruined)]
    assert attacks[0] == attacks[1] == attacks[2] != watch(start("siege", 4, wave=5))


def test_the_attack_is_in_whole_numbers_and_is_the_same_on_every_python():
    plans = repr([plan_attack(7, wave, GAME.options()) for wave in range(1, 31)])
    assert "." not in plans
    assert crc32(plans.encode()) == 2074616203


@pytest.mark.parametrize("wave", [1, 5, 10, 19, 20, 30])
def test_each_wave_brings_its_numbers_and_the_parts_of_a_split_count_toward_them(wave):
    launches = plan_attack(wave, wave, GAME.options())
    counts = Counter(one.kind for one in launches)
    counts["warhead"] += sum(len(one.parts) for one in launches if one.kind == "warhead")
    assert counts == threat_counts(wave)
    assert {one.goal for one in launches if one.kind != "plane"} <= {*CITIES, *BASES}


def test_a_new_kind_comes_every_three_or_four_waves_and_a_ship_in_waves_10_and_20():
    firsts = {name: next(w for w in range(1, 21) if name in threat_counts(w)) for name in THREATS}
    assert firsts == {name: kind.first_wave for name, kind in THREATS.items()}
    small = sorted(wave for name, wave in firsts.items() if name not in SHIPS)
    assert (max(b - a for a, b in pairwise([*small, 20])), len(small)) == (3, 7)
    assert [firsts[name] for name in SHIPS] == [10, 20]


def test_a_fall_takes_about_20_s_in_wave_1_and_never_longer_than_in_the_wave_before():
    for difficulty in ("easy", "normal", "hard"):
        falls = [GAME.options(difficulty=difficulty).fall_ms(n, 148) for n in range(1, 60)]
        assert falls == sorted(falls, reverse=True)
    assert GAME.options().fall_ms(1, 148) == pytest.approx(20_000, rel=0.05)


def test_the_waves_after_20_grow_ever_harder():
    falls = [GAME.options().fall_ms(wave, 148) for wave in range(20, 50)]
    counts = [sum(threat_counts(wave).values()) for wave in range(20, 50)]
    assert (falls, counts) == (sorted({*falls})[::-1], sorted({*counts}))


@pytest.mark.parametrize(
    ("name", "parts", "after"),
    [
        ("warhead", 2, {"warhead": 3}),
        ("plane", 2, {"plane": 1, "warhead": 2}),
        ("cluster", 5, {"warhead": 5}),
    ],
)
def test_a_carrier_lets_its_load_go_on_the_way(calm, name, parts, after):
    world = calm(wave=5)
    goal = (266, 40) if name == "plane" else CITIES[0]
    carrier = launch(world, name, (0, 40), goal, [Part(50, CITIES[3])] * parts)
    half_ms = world.get(carrier, Flight).lasts_ms // 2
    world.run(half_ms - 1)
    assert sky(world) == {name: 1}
    world.run(100)
    assert sky(world) == after


def test_a_dart_outruns_a_warhead(calm):
    world = calm()
    dart, warhead = (launch(world, name, (46, 0), CITIES[0], []) for name in ("dart", "warhead"))
    assert world.get(dart, Flight).lasts_ms < 0.75 * world.get(warhead, Flight).lasts_ms


@pytest.mark.parametrize(("name", "hits"), [("armoured", 2), ("mothership", 5), ("flagship", 9)])
def test_each_burst_hits_armour_once(calm, name, hits):
    world = calm()
    threat = launch(world, name, (128, 0), BASES[MIDDLE], [])
    for left in range(hits, 0, -1):
        assert world.get(threat, Armour).left == left
        burst_at(world, world.get(threat, Position).point)
        world.run(1200)
    score = world.one(Score)
    assert (sky(world), score.points, score.ships) == ({}, THREATS[name].points, name in SHIPS)
    assert name == "armoured" or f"{hits} times" in THREATS[name].lesson


def test_nothing_hurts_a_phantom_until_it_is_low(calm):
    world = calm(wave=5)
    phantom = launch(world, "phantom", (46, 0), CITIES[0], [])
    burst_at(world, (46, 5))
    while world.has(phantom, Cloaked):
        world.run(32)
    assert world.get(phantom, Position).point[1] == pytest.approx(CLOAKED_UNTIL_Y, abs=3)
    burst_at(world, world.get(phantom, Position).point)
    world.run(200)
    assert sky(world) == {}


def test_a_ship_that_lands_ends_the_game_whatever_was_in_reserve(calm):
    world = calm(wave=20)
    world.one(Score).spare_cities, world.one(Score).points = 4, 9999
    launch(world, "flagship", (128, 0), BASES[MIDDLE], [])
    clear_wave(world)
    assert (world.result.outcome, standing_cities(world)) == (Outcome.LOST, [])


@pytest.mark.parametrize("seed", range(5))
def test_wave_20_with_no_key_makes_no_champion(start, seed):
    (world := start("siege", seed, wave=20)).run()
    assert (world.result.outcome, world.query(Offer)) == (Outcome.LOST, [])
