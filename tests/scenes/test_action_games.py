"""What the arcade does for a game in which things happen while the player aims."""

import pytest

from arcade_ecs.view.controls import Mouse
from arcade_missiles.components import Cannon
from arcade_siege.components import sight
from inside import play

pytestmark = pytest.mark.parametrize("game", ["missiles", "siege"])


def aim(game, world):
    return world.one(Cannon).goal if game == "missiles" else sight(world)[0]


async def lose(pilot):
    while not pilot.world.over:
        await pilot.wait(100)
        await pilot.press("1")


def still_plays(pilot, world):
    return pilot.world is world and len(pilot.app.visible) == 1 and "PAUSED" not in pilot.text


@pytest.mark.exhaustive
async def test_no_click_on_the_top_line_quits_pauses_or_leaves(game):
    async with play(game, missile_speed="60s") as pilot:
        world = pilot.world
        for column in range(0, 80, 2):
            await pilot.click(column, 0)
            assert still_plays(pilot, world)
            await pilot.wait(1100)


@pytest.mark.sampled(every=8)
@pytest.mark.parametrize("hint", ["q quit", "p pause", "esc menu", "? help"])
async def test_a_shot_of_a_volley_that_strays_onto_a_hint_is_a_shot(game, hint):
    async with play(game, size=(120, 40)) as pilot:
        world = pilot.world
        await pilot.click(60, 20)
        await pilot.wait(300)
        await pilot.click(*pilot.find(hint))
        assert still_plays(pilot, world)


@pytest.mark.sampled(every=2)
async def test_a_hint_below_the_sky_still_takes_a_click_that_is_meant(game):
    async with play(game, size=(120, 40)) as pilot:
        await pilot.click(60, 20)
        await pilot.wait(1500)
        await pilot.click(*pilot.find("p pause"))
        assert "PAUSED" in pilot.text


async def test_a_brushed_trackpad_takes_the_aim_from_the_keys_only_after_a_click(game):
    async with play(game, missile_speed="60s") as pilot:
        await pilot.press("left")
        await pilot.wait(300)
        before = aim(game, pilot.world)
        await pilot.mouse(Mouse(3, 10, "move"))
        assert aim(game, pilot.world) == before
        await pilot.click(70, 10)
        await pilot.wait(3000)
        await pilot.mouse(Mouse(3, 10, "move"))
        assert aim(game, pilot.world) < 15


async def test_the_mouse_aims_without_a_click_until_the_keys_have_steered(game):
    async with play(game) as pilot:
        await pilot.press("space")
        await pilot.mouse(Mouse(3, 10, "move"))
        assert aim(game, pilot.world) < 15


async def test_losing_the_focus_pauses_until_the_player_goes_on(game):
    async with play(game) as pilot:
        await pilot.wait(1000)
        await pilot.blur()
        now = pilot.world.now
        await pilot.focus()
        await pilot.wait(5000)
        assert ("PAUSED" in pilot.text, pilot.world.now) == (True, now)
        await pilot.press("p")
        await pilot.wait(500)
        assert pilot.world.now > now


@pytest.mark.exhaustive
async def test_enter_at_the_end_starts_a_new_game_but_not_in_the_first_moment(game):
    async with play(game, missile_speed=5) as pilot:
        await lose(pilot)
        world = pilot.world
        await pilot.press("enter")
        assert pilot.world is world
        await pilot.wait(1100)
        await pilot.press("enter")
        assert (pilot.world is world, pilot.world.over) == (False, False)
