"""What the screens say and do stays true as the day turns."""

from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from arcade_ecs.sharing import days
from arcade_ecs.testing import play
from sessions import daily, play_out, rows


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=datetime(2027, 3, 10, 23, 59, 30, tzinfo=UTC))
    monkeypatch.setattr(days, "now", lambda: clock.now)
    return clock


@pytest.fixture
async def pilot(arcade, clock):
    """At the menu, with the day's Siege and Minesweeper given up."""
    for name in ("siege", "mines"):
        daily(arcade, name).close(abandoned=True)
    async with play(folder=arcade.folders.data) as pilot:
        await pilot.press("end")  # On a game's line, its preview would play all the while.
        yield pilot


async def wait_half_a_minute(pilot, clock):
    clock.now += timedelta(seconds=31)
    await pilot.wait(31_000)


async def open_missiles(pilot):
    await pilot.click(*pilot.find("Daily"))
    await pilot.click(*pilot.find("Missile Defence"))
    await pilot.press("enter")


async def lose(pilot):
    pilot.world.run()
    await pilot.wait(200)


async def test_the_menu_counts_the_new_days_games(pilot, clock):
    assert "Daily  1 to play" in pilot.text
    await wait_half_a_minute(pilot, clock)
    assert "Daily  3 to play" in pilot.text


async def test_the_daily_page_goes_on_to_the_new_day(pilot, clock):
    await pilot.click(*pilot.find("Daily"))
    assert ("Today, 2027-03-10" in pilot.text, pilot.text.count("to play")) == (True, 1)
    await wait_half_a_minute(pilot, clock)
    assert ("Today, 2027-03-11" in pilot.text, pilot.text.count("to play")) == (True, 3)
    await pilot.press("left")
    assert "2027-03-10, for practice" in pilot.text
    assert "24 hours" not in pilot.text


async def test_a_game_that_is_offered_to_play_is_never_practice(arcade, pilot, clock):
    await pilot.click(*pilot.find("Daily"))
    clock.now += timedelta(hours=8)  # The machine has slept, so no timer has run.
    await pilot.press("enter", "enter")
    await lose(pilot)
    (row,) = [row for row in rows(arcade) if row.game == "missiles"]
    assert (row.daily, row.ranked) == ("2027-03-11", True)


@pytest.mark.exhaustive
async def test_an_end_screen_that_is_left_open_names_the_new_games(pilot, clock):
    await open_missiles(pilot)
    await lose(pilot)
    await pilot.press("i")
    assert "tomorrow's games, in 1 minute" in pilot.text
    await wait_half_a_minute(pilot, clock)
    assert "Next: today's new games" in pilot.text


async def test_a_try_that_ends_after_midnight_is_named_by_its_own_day(pilot, clock):
    await open_missiles(pilot)
    clock.now += timedelta(minutes=1)
    await pilot.press("r")
    assert "Give up your try of 2027-03-10?" in pilot.text
    await pilot.press("n")
    await lose(pilot)
    assert "Daily 2027-03-10: 1 day in a row" in pilot.text
    await pilot.press("i")
    assert "Next: today's new games" in pilot.text


async def test_the_time_that_is_left_counts_down(arcade, clock):
    clock.now -= timedelta(minutes=2)
    play_out(daily(arcade, "missiles"))
    async with play(folder=arcade.folders.data) as pilot:
        await pilot.click(*pilot.find("Daily"))
        assert "in 3 minutes" in pilot.text
        await wait_half_a_minute(pilot, clock)
        assert "in 2 minutes" in pilot.text
