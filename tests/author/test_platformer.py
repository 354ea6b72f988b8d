"""The example platformer, and with it a key that is held, in terminals of both kinds."""

import runpy
from pathlib import Path

import pytest

from arcade_ecs import Action
from arcade_ecs.engine.virtual_time import VirtualTime
from arcade_ecs.terminal.input.down_and_up import DownAndUpKeys
from arcade_ecs.testing import check, play

EXAMPLE = runpy.run_path(str(Path(__file__).parents[2] / "examples/platformer.py"))
GAME, Hero, Body = EXAMPLE["GAME"], EXAMPLE["Hero"], EXAMPLE["Body"]
SMALL = (40, 12)
JUMPS_AT = (18, 66, 92, 114, 176, 192, 222, 272, 296)
"""Where a player who runs to the right must jump."""


def hero_x(pilot):
    _, body = pilot.world.one(Hero, Body)
    return body.x


def way(pilot):
    return pilot.world.one(Hero).way


async def repeat(pilot, key, delay_ms, count):
    """Hold a key in a terminal that reports no releases. Gives the way before each repeat."""
    await pilot.press(key)
    ways = []
    for wait_ms in [delay_ms] + [33] * count:
        await pilot.wait(wait_ms)
        ways.append(way(pilot))
        await pilot.press(key)
    return ways


@pytest.mark.exhaustive
@pytest.mark.parametrize("reports_releases", [False, True])
async def test_the_level_can_be_won_by_keys(reports_releases):
    async with play(GAME, size=SMALL) as pilot:
        jumps = list(JUMPS_AT)
        for _ in range(500):
            if pilot.world.over:
                break
            if not way(pilot):
                await (pilot.hold if reports_releases else pilot.press)("right")
            if jumps and hero_x(pilot) >= jumps[0]:
                await pilot.press("space")
                if pilot.world.one(Hero).fall_speed < 0:
                    del jumps[0]
            await pilot.wait(40)
        assert "YOU WIN" in pilot.text


@pytest.mark.exhaustive
async def test_random_play_finds_no_fault():
    await check(GAME, size=SMALL, steps=60)


@pytest.mark.parametrize("delay_ms", [250, 500])
async def test_a_repeating_key_is_held_without_a_break_and_ends_soon_after_its_last_repeat(
    delay_ms,
):
    async with play(GAME, size=SMALL) as pilot:
        assert set(await repeat(pilot, "left", delay_ms, 5)) == {-1}
        await pilot.wait(170)
        assert way(pilot) == 0


async def test_a_tap_lasts_as_long_as_this_keyboard_waits_to_repeat():
    async with play(GAME, size=SMALL) as pilot:
        for _ in range(2):
            await repeat(pilot, "left", 250, 1)
            await pilot.wait(170)
        await pilot.press("left")
        await pilot.wait(280)
        assert way(pilot) == -1
        await pilot.wait(40)
        assert way(pilot) == 0


@pytest.mark.parametrize(("first_ms", "delay_ms"), [(660, 660), (300, 500)])
async def test_neither_a_slow_keyboard_nor_one_late_key_breaks_the_next_run(first_ms, delay_ms):
    async with play(GAME, size=SMALL) as pilot:
        await repeat(pilot, "left", first_ms, 2)
        await pilot.wait(200)
        assert set(await repeat(pilot, "left", delay_ms, 2)) == {-1}


async def test_a_run_lasts_through_a_jump_that_stops_its_repeats():
    async with play(GAME, size=SMALL) as pilot:
        await repeat(pilot, "right", 250, 2)
        await pilot.press("space")
        await pilot.wait(850)
        assert way(pilot) == 1
        await pilot.wait(100)
        assert way(pilot) == 0


async def test_a_rival_key_takes_over_at_once_and_is_not_ended_by_the_first():
    async with play(GAME, size=SMALL) as pilot:
        await pilot.press("right")
        await pilot.wait(300)
        await pilot.press("left")
        await pilot.wait(400)
        assert way(pilot) == -1
        await pilot.press("down")
        assert way(pilot) == 0


async def test_a_reported_release_is_exact_and_gives_way_to_a_key_that_is_still_down():
    async with play(GAME, size=SMALL) as pilot:
        await pilot.hold("left")
        await pilot.press("space")
        await pilot.wait(1000)
        await pilot.hold("right")
        ways = [way(pilot)]
        for key in ("right", "left"):
            await pilot.release(key)
            ways.append(way(pilot))
        assert ways == [1, -1, 0]


@pytest.mark.parametrize("reports_releases", [False, True])
@pytest.mark.parametrize("cause", ["p", "?", "blur"])
async def test_a_pause_lets_go_of_a_key(cause, reports_releases):
    async with play(GAME, size=SMALL) as pilot:
        await (pilot.hold if reports_releases else pilot.press)("right")
        await (pilot.blur() if cause == "blur" else pilot.press(cause))
        assert way(pilot) == 0


async def test_a_game_that_was_left_at_a_run_goes_on_at_a_stand(tmp_path):
    async with play(GAME, size=SMALL, folder=tmp_path) as pilot:
        await pilot.hold("right")
        await pilot.wait(200)
        left_at = hero_x(pilot)
    async with play(GAME, size=SMALL, folder=tmp_path) as pilot:
        await pilot.press("esc")
        await pilot.click(*pilot.find("Continue"))
        await pilot.press("p")
        await pilot.wait(200)
        assert hero_x(pilot) == left_at


async def test_a_replay_shows_the_run_and_a_fork_in_its_middle_lets_go():
    async with play(GAME, size=(60, 16)) as pilot:
        await pilot.press("right")
        await pilot.wait(600)
        await pilot.press("esc")
        await pilot.click(*pilot.find("Replays"))
        await pilot.press("enter")
        await pilot.wait(200)
        assert way(pilot) == 1
        await pilot.press("enter", "y")
        forked_at = hero_x(pilot)
        await pilot.press("p")
        await pilot.wait(200)
        assert "PAUSED" not in pilot.text
        assert (way(pilot), hero_x(pilot)) == (0, forked_at)


def test_a_release_that_ends_the_game_ends_every_hold_once():
    class Run(Action):
        way: int

    class Duck(Action):
        is_down: bool

    def act(action):
        acted.append(action)
        if action == Run(0):
            keys.release_all()  # As `Play` does at the end of a game.

    acted = []
    keys = DownAndUpKeys(VirtualTime().scheduler(pytest.fail), act)
    keys.press("left", Run(-1), Run(0), has_release=False)
    keys.press("down", Duck(True), Duck(False), has_release=False)
    keys.note_other_press("right", Run(1))
    assert acted == [Run(-1), Duck(True), Run(0), Duck(False)]
