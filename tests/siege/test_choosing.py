"""The arrows and Enter at the choice of an improvement."""

import re

import pytest

from arcade_ecs.testing import play

QUICK_WAVES = {"seed": 1, "missile_speed": 5}
WAVE_MS = 10_000


def marked(pilot):
    (title,) = re.findall(r"▸ (.+?) ◂", pilot.text)
    return title


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize(
    ("size", "on", "back"), [((80, 24), "right", "left"), ((40, 16), "down", "up")]
)
async def test_the_arrows_move_a_mark_that_stops_at_either_end(size, on, back):
    async with play("siege", size=size, **QUICK_WAVES) as pilot:
        await pilot.wait(WAVE_MS)
        titles = []
        for key in (back, on, on, on, back):
            await pilot.press(key)
            titles.append(marked(pilot))
        first, second, third = titles[:3]
        assert len({first, second, third}) == 3
        assert titles[3:] == [third, second]


@pytest.mark.exhaustive
@pytest.mark.parametrize("two", [False, True])
async def test_enter_takes_the_marked_improvement_whoever_chooses(two):
    async with play("siege", two=two, **QUICK_WAVES) as pilot:
        await pilot.wait(WAVE_MS)
        await pilot.press("right")
        taken = marked(pilot)
        await pilot.press("enter")
        assert "WAVE 2" in pilot.text
        await pilot.wait(WAVE_MS)
        assert f"Taken: {taken}" in pilot.text
        first = marked(pilot)
        await pilot.press("right")
        assert marked(pilot) != first


async def test_enter_ends_a_pause_at_the_choice_and_takes_nothing():
    async with play("siege", **QUICK_WAVES) as pilot:
        await pilot.wait(WAVE_MS)
        await pilot.press("p", "enter")
        assert "PAUSED" not in pilot.text
        assert "Choose an improvement" in pilot.text


@pytest.mark.exhaustive
async def test_enter_starts_another_game_after_the_end():
    async with play("siege", **QUICK_WAVES) as pilot:
        await pilot.wait(WAVE_MS)
        while "GAME OVER" not in pilot.text:
            await pilot.press("enter")
            await pilot.wait(WAVE_MS)
        await pilot.press("enter")
        assert "WAVE 1" in pilot.text


async def test_a_player_who_fires_with_enter_takes_nothing_by_it(tmp_path):
    (tmp_path / "config.toml").write_text('[siege.keys]\nfire = "enter"\n')
    async with play("siege", folder=tmp_path, **QUICK_WAVES) as pilot:
        await pilot.wait(WAVE_MS)
        await pilot.press("enter")
        assert "Choose an improvement" in pilot.text
