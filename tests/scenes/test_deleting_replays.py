"""The page of replays asks only about a deletion that it can carry out."""

import pytest

from arcade_ecs.testing import play


async def go_to(pilot, row):
    for _ in range(20):
        if f"▸ {row}" in pilot.text:
            return
        await pilot.press("down")
    raise AssertionError(f"no {row}:\n{pilot.text}")


async def press_delete(pilot):
    await go_to(pilot, "Replays")
    await pilot.press("enter", "d")


async def test_an_open_round_is_refused_with_no_question(tmp_path):
    async with play("blackjack", folder=tmp_path) as pilot:
        while "s stand" not in pilot.text:
            await pilot.press("n" if "n no" in pilot.text else "enter")
            await pilot.wait(4000)
        await pilot.press("esc")
        await press_delete(pilot)
        assert "Finish that game first" in pilot.text
        assert "for good?" not in pilot.text


@pytest.mark.exhaustive
async def test_an_unfinished_daily_game_is_refused_with_no_question(tmp_path):
    async with play(folder=tmp_path) as pilot:
        await go_to(pilot, "Daily")
        await pilot.press("enter")
        await go_to(pilot, "Missile Defence")
        await pilot.press("enter", "enter", "space")
        await pilot.wait(1000)
    async with play(folder=tmp_path) as pilot:
        await press_delete(pilot)
        assert "Finish that game first" in pilot.text
        assert "for good?" not in pilot.text


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize(("answer", "left"), [("y", 0), ("n", 1)])
async def test_any_other_replay_is_deleted_only_after_a_yes(tmp_path, answer, left):
    async with play("missiles", folder=tmp_path) as pilot:
        await pilot.press("space")
        await pilot.wait(1000)
        await pilot.press("esc")
        await press_delete(pilot)
        assert "Delete this replay for good?" in pilot.text
        await pilot.press(answer)
    assert len(list(tmp_path.glob("recordings/*.rec"))) == left
