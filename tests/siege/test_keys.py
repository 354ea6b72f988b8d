import pytest

from arcade_ecs import Glide, Hold, Nudge, Release
from arcade_siege.components import Position, Score, followed, sight
from arcade_siege.events import Aim, Fire
from arcade_siege.field import BASES, CITIES, MIDDLE
from arcade_siege.rules.attack import launch
from sieges import hover


def press(world, *directions):
    for direction in directions:
        world.act(Nudge(direction))


def hold_space(world, delay_ms=500, gap_ms=33):
    """As a terminal with no releases sends it, for three seconds."""
    for wait_ms in (delay_ms, *[gap_ms] * (3000 // gap_ms)):
        world.act(Fire())
        world.run(wait_ms)


def test_left_and_right_go_from_threat_to_threat_and_round_again(calm):
    world, visited = calm(), []
    for x in (200, 20, 140):
        hover(world, (x, 30))
    for direction in ("right", "right", "right", "left", "left"):
        press(world, direction)
        world.run(100)
        visited.append(sight(world))
    assert visited == [(x, 30) for x in (140, 200, 20, 200, 140)]


def test_the_sight_follows_its_threat_by_the_lead_that_down_and_up_set(calm):
    world = calm()
    launch(world, "warhead", (46, 0), CITIES[0], [])
    press(world, "left", "down", "down", "down", "up")
    assert sight(world) == (46, 24)
    world.run(10 * 130 + 32)
    assert sight(world) == (46, 34)
    press(world, *["up"] * 9)
    assert sight(world) == (46, 10)


@pytest.mark.parametrize("pressed_ms", [5, 96, 127])
def test_the_sight_never_lags_behind_its_threat_whenever_it_was_picked(calm, pressed_ms):
    world = calm(wave=20)
    threat = launch(world, "warhead", (46, 0), CITIES[0], [])
    world.run(pressed_ms)
    press(world, "left", "up")
    for _ in range(200):
        world.run(1)
        assert sight(world) == world.get(threat, Position).point


@pytest.mark.parametrize(("downs", "destroyed"), [(0, 0), (3, 1), (7, 0)])
def test_a_fast_warhead_is_hit_only_with_a_fair_lead(calm, downs, destroyed):
    world = calm(wave=9)
    launch(world, "warhead", (46, 0), CITIES[0], [])
    press(world, "left", "up", *["down"] * (downs + bool(downs)))
    world.act(Fire())
    world.run(4000)
    assert world.one(Score).destroyed == destroyed


@pytest.mark.parametrize(
    ("action", "stays"), [(Aim(9, 9), False), (Glide("up"), False), (Hold("right"), True)]
)
def test_the_mouse_or_a_glide_frees_the_sight_but_a_slow_tap_does_not(calm, action, stays):
    threat = hover(world := calm(), (60, 30))
    press(world, "right")
    world.act(action)
    world.run(100)
    world.act(Release("right"))
    assert (followed(world) == threat, sight(world) == (60, 30)) == (stays, stays)


@pytest.mark.parametrize(("delay_ms", "gap_ms"), [(250, 30), (500, 90), (660, 40)])
@pytest.mark.parametrize("follows", [False, True])
def test_a_held_space_wastes_nothing(calm, delay_ms, gap_ms, follows):
    launch(world := calm(), "warhead", (128, 100), BASES[MIDDLE], [])
    press(world, *["left"] * follows)
    hold_space(world, delay_ms, gap_ms)
    assert world.one(Score).fired == 1


def test_quick_taps_all_fire_at_a_new_aim_or_at_armour(calm):
    world = calm()
    for x in (20, 40):
        hover(world, (x, 30))
    launch(world, "mothership", (60, 0), BASES[MIDDLE], [])
    for directions in (["right"], ["right"], ["right"], [], []):
        press(world, *directions)
        world.act(Fire())
        world.run(130)
    assert world.one(Score).fired == 5
