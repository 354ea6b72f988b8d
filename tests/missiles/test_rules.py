from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade_ecs import Glide, Hold, Nudge, Outcome, Release, World
from arcade_ecs.authoring.simulation import simulate
from arcade_missiles import GAME
from arcade_missiles.components import (
    Blast,
    Bullet,
    Cannon,
    Impact,
    Missile,
    Position,
    Score,
    Sight,
)
from arcade_missiles.events import (
    Aim,
    BulletExploded,
    Fire,
    MissileLaunched,
    MissilesFell,
)
from arcade_missiles.rules.attack import LaunchMissiles
from arcade_missiles.screen.blasts import FIRE
from support import PLAIN, frame_of, picture, places, quick_and_exhaustive

QUIET = [system for system in GAME.systems if system is not LaunchMissiles]


@pytest.fixture
def arena():
    """Makes worlds in which no missile comes unless the test adds it."""
    worlds = []

    def make(**options):
        worlds.append(World(QUIET, GAME.options(**{"missile_speed": "60s"} | options), 1))
        worlds[-1].run(500)
        return worlds[-1]

    yield make
    for world in worlds:
        world.close()


def aim(world, row, column):
    cannon, sight = world.one(Cannon), world.one(Sight)
    cannon.cell = cannon.goal = column
    sight.cell = sight.goal = row


def add_missile(world, row, column, heading=0):
    world.spawn(Missile(heading), position := Position(row, column))
    return position


def shoot(world, row, column):
    """Fire at a cell, and run to the moment of the explosion."""
    aim(world, row, column)
    world.act(Fire())
    world.run((28 - row) * world.options.bullet_speed)


def cells(world, kind):
    return [(at.row, at.column) for _, (_, at) in world.query(kind, Position)]


def seen(world, glyph):
    """Arena cells at which something shows at full size, below the status line."""
    return [(y - 1, x) for y, x in places(picture("missiles", world, 80, 31), glyph) if y]


def test_the_arena_has_30_rows_and_80_columns(arena):
    world = arena()
    add_missile(world, 0, 0)
    aim(world, 5, 79)
    assert (seen(world, "▀"), seen(world, "█")) == ([(0, 0)], [(29, 79)])


@pytest.mark.exhaustive
def test_the_cannon_moves_one_column_a_press_and_never_leaves(arena):
    world = arena()
    for direction, columns in (("left", [*range(39, -1, -1), 0]), ("right", [*range(1, 80), 79])):
        for column in columns:
            world.act(Nudge(direction))
            world.run(100)
            assert seen(world, "█") == [(29, column)]


def test_the_sight_stays_in_the_cannons_column_between_rows_0_and_26(arena):
    world = arena()
    world.act(Nudge("left"))
    for direction, rows in (("up", [*range(14, -1, -1), 0]), ("down", [*range(1, 27), 26])):
        for row in rows:
            world.act(Nudge(direction))
            world.run(100)
            assert seen(world, "x") == [(row, 39)]


def step_times(world, kind, script):
    """When a slider moves, looking every millisecond while (wait, action) pairs are played."""
    slider, times = world.one(kind), []
    cell = slider.cell
    for wait_ms, action in script:
        world.act(action)
        for elapsed in range(wait_ms + 1):
            world.run(min(elapsed, 1))
            if slider.cell != cell:
                assert abs(slider.cell - cell) == 1
                cell = slider.cell
                times.append(world.now)
    return times


moves = st.builds(Aim, st.integers(-5, 40), st.integers(-5, 90), st.booleans()) | st.one_of(
    st.builds(kind, st.sampled_from(["left", "right", "up", "down"]))
    for kind in (Nudge, Glide, Hold, Release)
)


@given(
    st.lists(st.tuples(st.integers(0, 120), moves), max_size=40), st.sampled_from([Cannon, Sight])
)
def test_no_input_makes_two_steps_closer_than_the_set_speed(script, kind):
    with World(QUIET, GAME.options(cannon_speed=50, sight_speed=50), 1) as world:
        assert all(b - a >= 50 for a, b in pairwise(step_times(world, kind, script)))
        assert 0 <= world.one(kind).cell <= world.one(kind).last


@pytest.mark.parametrize(("speed", "step_ms"), [("100ms", 100), ("200ms", 200), ("1s", 1000)])
def test_each_of_the_four_speeds_is_the_time_for_one_cell(arena, speed, step_ms):
    world = arena(cannon_speed=speed, sight_speed=speed, bullet_speed=speed, missile_speed=speed)
    missile = add_missile(world, 0, 5)
    for action in (Fire(), Glide("left"), Hold("up")):
        world.act(action)
    world.act(Hold("left"))
    world.run(5 * step_ms)
    assert (world.one(Cannon).cell, world.one(Sight).cell) == (40 - 7 + 1, 15 - 6)
    assert (cells(world, Bullet), missile.row) == ([(23, 40)], 5)


def test_a_press_moves_at_once_and_only_one_early_press_waits(arena):
    world = arena(cannon_speed=100)
    assert step_times(world, Cannon, [(5, Nudge("left"))] * 9 + [(900, Nudge("left"))]) == [
        500,
        600,
    ]


def test_fast_presses_give_the_full_speed(arena):
    times = step_times(arena(cannon_speed=100), Cannon, [(70, Nudge("right"))] * 20)
    assert times == list(range(500, 1901, 100))


def test_a_bullet_explodes_where_the_sight_was_when_fired(arena):
    world = arena()
    aim(world, 10, 20)
    world.act(Fire())
    world.act(Aim(25, 60))
    world.run(100)
    assert seen(world, "o") == [(24, 20)]
    world.run(350)
    assert (cells(world, Bullet), cells(world, Blast)) == ([], [(10, 20)])


def test_everything_moves_at_once_each_at_its_own_pace(arena):
    world = arena(cannon_speed=30, sight_speed=70, bullet_speed=40, missile_speed=100)
    missile = add_missile(world, 0, 5)
    world.act(Fire())
    world.act(Aim(0, 79))
    world.run(210)
    assert (world.one(Cannon).cell, world.one(Sight).cell) == (48, 11)
    assert (cells(world, Bullet), missile.row) == ([(23, 40)], 2)


def test_bullets_fly_a_reload_apart_each_on_its_own_beat(arena):
    world = arena(bullet_speed=100)
    for wait_ms in (249, 1, 99):
        world.act(Fire())
        world.run(wait_ms)
    assert cells(world, Bullet) == [(25, 40), (28, 40)]


def test_an_explosion_shows_pow_and_removes_missiles_and_bullets(arena):
    world = arena()
    add_missile(world, 11, 21)
    world.spawn(Bullet(0, 10**6), Position(12, 22))
    world.spawn(Bullet(0, 10**6), Position(13, 22))
    shoot(world, 10, 20)
    assert (cells(world, Missile), cells(world, Bullet)) == ([], [(13, 22)])
    assert seen(world, "pow") == [(10, 19)]


def test_the_square_is_four_by_four_and_marked(arena):
    world = arena()
    around = {(row, column) for row in range(7, 15) for column in range(17, 25)}
    square = {(row, column) for row in range(9, 13) for column in range(19, 23)}
    for cell in around:
        add_missile(world, *cell)
    shoot(world, 10, 20)
    assert set(cells(world, Missile)) == around - square
    marked = places(picture("missiles", world, 80, 31, PLAIN), "▒")
    assert {(y - 1, x) for y, x in marked} == square - {(10, 19), (10, 20), (10, 21)}
    world.one(Sight).cell = 0  # Under the fire, its own cell is lit in another colour.
    painted = frame_of("missiles", world, 80, 31).cells()
    grounds = {(r, c): painted[80 * (r + 1) + c][1].partition("on-")[2] for r, c in around}
    assert {cell for cell, ground in grounds.items() if ground in FIRE} == square


@pytest.mark.parametrize(("column", "left"), [(0, 0), (79, 77)])
def test_pow_shifts_at_a_side_wall(arena, column, left):
    world = arena()
    shoot(world, 0, column)
    assert seen(world, "pow") == [(0, left)]


def test_the_blast_lingers_for_missiles_but_not_for_bullets(arena):
    world = arena(missile_speed=100)
    shoot(world, 20, 20)
    add_missile(world, 17, 20)
    add_missile(world, 13, 20)
    world.run(50)
    explosions = []
    world.listen(BulletExploded, explosions.append)
    shoot(world, 20, 20)
    assert (len(explosions), len(cells(world, Blast)), len(cells(world, Missile))) == (1, 2, 1)
    world.run(149)
    assert len(cells(world, Blast)) == 2
    world.run(1)
    assert len(cells(world, Blast)) == 1


def launches(world):
    """Plays a game out, and gives (column, heading, how many fly) at each launch."""
    found = []
    world.listen(
        MissileLaunched,
        lambda launch: found.append((launch.column, launch.heading, len(world.query(Missile)))),
    )
    world.run(results=1)
    return found


@pytest.mark.exhaustive
def test_missiles_start_anywhere_on_row_0_and_can_only_land_inside(start):
    found = [one for seed in range(20) for one in launches(start("missiles", seed, autopilot=True))]
    assert {column for column, _, _ in found} == set(range(80))
    assert {heading for _, heading, _ in found} == {-1, 0, 1}
    assert all(0 <= column + 29 * heading < 80 for column, heading, _ in found)
    (world := start("missiles")).run(500)
    assert [row for row, _ in seen(world, "▀")] == [0]


def test_a_slanting_missile_moves_one_column_a_row(arena):
    world = arena(missile_speed=100)
    for heading in (-1, 0, 1):
        add_missile(world, 0, 40, heading)
    world.run(300)
    assert seen(world, "▀") == [(3, 37), (3, 40), (3, 43)]


def test_numbers_grow_gradually_to_nine_and_no_further(start):
    world = start("missiles")

    def destroy_the_lowest(_):
        for entity, (_, at) in world.query(Missile, Position):
            if at.row == 28:
                world.despawn(entity)
        if world.now > 400_000:
            world.finish(Outcome.DRAW)

    world.listen(MissilesFell, destroy_the_lowest)
    crowds = [flying for *_, flying in launches(world)]
    assert max(crowds[:4]) == 2
    assert max(crowds) == 9


@pytest.mark.parametrize("step_ms", [20, 1000, 5000])
def test_the_first_missile_comes_within_two_steps_and_gaps_count_in_steps(start, step_ms):
    world = start("missiles", missile_speed=step_ms)
    world.run(2 * step_ms)
    assert len(cells(world, Missile)) == 1
    world.run(4 * step_ms)
    (first, _), (second, _) = cells(world, Missile)
    assert first - second == 4


@pytest.mark.parametrize(("before", "kills", "step_ms"), [(7, 1, 1000), (8, 1, 900), (16, 3, 810)])
def test_every_nine_destroyed_speed_all_missiles_up(arena, before, kills, step_ms):
    world = arena(missile_speed=1000)
    world.one(Score).destroyed = before
    for column in range(kills):
        add_missile(world, 20, 20 + column)
    shoot(world, 20, 20)
    falls = []
    world.listen(MissilesFell, lambda _: falls.append(world.now))
    world.run(3000)
    assert falls[1] - falls[0] == step_ms


@pytest.mark.parametrize(("column", "victim"), [(40, "cannon"), (7, "ground")])
def test_a_missile_that_lands_ends_the_game_and_the_spot_is_marked(arena, column, victim):
    world = arena(missile_speed=100)
    add_missile(world, 27, column)
    world.run(100)
    assert not world.over
    world.run(100)
    assert world.result.outcome is Outcome.LOST
    assert cells(world, Impact) == seen(world, "✶") == [(29, column)]
    assert "GAME OVER" in picture("missiles", world)
    assert f"hit the {victim}" in picture("missiles", world)


def test_the_fiftieth_missile_makes_a_champion(arena):
    world = arena()
    world.one(Score).destroyed = 48
    add_missile(world, 20, 20)
    shoot(world, 20, 20)
    assert not world.over
    add_missile(world, 10, 60)
    add_missile(world, 10, 61)
    world.run(250)
    shoot(world, 10, 60)
    assert (world.result.outcome, world.one(Score).destroyed) == (Outcome.WON, 50)
    world.run()
    assert "CHAMPION" in picture("missiles", world)


def test_a_glide_goes_on_until_the_next_arrow(arena):
    world = arena(cannon_speed=10)
    world.act(Glide("right"))
    world.run(95)
    world.act(Nudge("up"))
    world.run(500)
    assert (world.one(Cannon).cell, world.one(Sight).cell) == (50, 14)


def test_a_held_key_outlasts_other_keys_and_stops_on_release(arena):
    world = arena(cannon_speed=10)
    for action in (Hold("right"), Nudge("up"), Release("left")):
        world.act(action)
    world.run(95)
    world.act(Release("right"))
    world.run(500)
    assert world.one(Cannon).cell == 50


def test_clicks_fire_in_turn_as_the_sight_arrives_and_then_it_follows_the_mouse(arena):
    world = arena(blast_ms="10s")
    for action in (Aim(5, 60, fire=True), Aim(1, 1), Aim(9, 50, fire=True), Aim(20, 10)):
        world.act(action)
    world.run(4000)
    assert cells(world, Blast) == [(5, 60), (9, 50)]
    assert seen(world, "x") == [(20, 10)]


def test_the_score_rewards_accuracy_and_several_kills_in_one_blast(arena):
    def points(*kills_by_shot):
        world = arena()
        for kills in kills_by_shot:
            for column in range(kills):
                add_missile(world, 20, 20 + column)
            shoot(world, 20, 20)
            world.run(500)
        return world.one(Score).points

    assert (points(1, 0, 1), points(1, 1), points(2)) == (200, 210, 300)


@quick_and_exhaustive("games", 3, 20)
def test_the_autopilot_wins_and_the_number_of_jobs_changes_nothing(games):
    alone = simulate("missiles", {}, 1, games)
    assert alone.outcomes == {Outcome.WON: games}
    assert simulate("missiles", {}, 1, games, jobs=2) == alone


def test_an_endless_game_goes_past_50_with_nine_at_most_ever_faster_until_one_lands(start):
    world, falls, flying = start("missiles", autopilot=True, endless=True), [], []

    def note(_):
        falls.append(world.now)
        flying.append(len(world.query(Missile)))

    world.listen(MissilesFell, note)
    world.run()
    steps = [later - earlier for earlier, later in pairwise(falls)]
    assert world.one(Score).destroyed > 60
    assert max(flying) <= 9
    assert steps == sorted(steps, reverse=True)
    assert steps[-1] < 1000 * 0.9**6
    assert (world.result.outcome, len(world.query(Impact))) == (Outcome.LOST, 1)


def test_in_an_endless_game_a_blast_counts_all_that_it_takes_at_the_50th(arena):
    world = arena(endless=True)
    world.one(Score).destroyed = 49
    for column in (20, 21, 22):
        add_missile(world, 10, column)
    shoot(world, 10, 20)
    assert not world.over
    counts = {"destroyed": 52, "shots": 1, "hits": 1, "best_blast": 3}
    assert GAME.details(world) == counts | {"difficulty": "normal"}
