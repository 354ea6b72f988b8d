"""The guide's first game, and that of the last release, which the other tests here break."""

import runpy
from pathlib import Path

from arcade_ecs.testing import play

CATCH = Path(__file__).parents[2] / "examples/catch.py"
RELEASED_CATCH = Path(__file__).with_name("released_catch.py")


async def test_two_stars_fall_at_once_and_the_first_that_is_missed_ends_the_game():
    async with play(runpy.run_path(str(CATCH))["GAME"], seed=1) as pilot:
        await pilot.wait(1800)
        assert pilot.text.count("★") == 2
        await pilot.wait(400)
        await pilot.press(*["left"] * 10)
        await pilot.wait(1600)
        assert "GAME OVER" in pilot.text
        assert pilot.world.result.score == 1


async def test_the_first_game_of_the_released_guide_still_plays():
    async with play(runpy.run_path(str(RELEASED_CATCH))["GAME"], seed=1) as pilot:
        await pilot.press("left")
        await pilot.wait(2200)
        assert "GAME OVER" in pilot.text
