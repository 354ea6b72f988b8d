"""A daily game waits until the player is ready."""

import shutil
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from arcade_ecs.sharing import days
from arcade_ecs.sharing.policy import mark_daily_seen
from arcade_ecs.testing import play
from friends import serving
from listed_games import GAMES, roll
from sessions import arcade_in, daily, play_out, rows
from support import ENTER, ESC, help_text

HARD = "Today's game is a hard one."


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """A Thursday evening."""
    clock = SimpleNamespace(now=datetime(2027, 3, 11, 21, 0, tzinfo=UTC))
    monkeypatch.setattr(days, "now", lambda: clock.now)
    return clock


async def get_ready(pilot, title="Missile Defence"):
    await pilot.click(*pilot.find("Daily"))
    await pilot.click(*pilot.find(title))


async def paste_a_friends_code(pilot, folder):
    friend = arcade_in(folder)
    play_out(daily(friend, "missiles"))
    await pilot.click(*pilot.find("Challenge"))
    await pilot.press(*rows(friend)[0].code.lower(), "enter")


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("key", ["enter", "space"])
async def test_the_page_names_the_game_and_waits_for_a_key(key):
    async with play() as pilot:
        await get_ready(pilot)
        await pilot.wait(60_000)
        await pilot.press("x", "o", "left")
        for words in ("Ready", "Missile Defence · normal", "The day ends in 3 hours"):
            assert words in pilot.text
        assert "ordinary" not in pilot.text
        await pilot.press(key)
        assert "0/50" in pilot.text
        assert "unranked" not in pilot.text


async def test_leaving_the_page_uses_no_try(tmp_path):
    async with play(folder=tmp_path) as pilot:
        await get_ready(pilot)
        await pilot.press("esc")
        assert pilot.text.count("to play") == 3
        assert "ends in 3 hours" in pilot.text
    assert not list(tmp_path.rglob("*.rec"))


@pytest.mark.sampled(every=5)
@pytest.mark.parametrize("days_later", range(7))
@pytest.mark.parametrize("title", ["Missile Defence", "Minesweeper", "Siege"])
async def test_friday_to_sunday_are_hard_except_in_siege(clock, title, days_later):
    clock.now += timedelta(days_later)
    async with play() as pilot:
        await get_ready(pilot, title)
        assert (HARD in pilot.text) == (days_later in (1, 2, 3) and title != "Siege")


async def test_a_hard_day_offers_an_ordinary_game_and_then_comes_back(clock):
    clock.now += timedelta(1)
    async with play() as pilot:
        await get_ready(pilot)
        await pilot.press("o")
        assert pilot.world.options.difficulty == "normal"
        await pilot.press("space", "esc")
        assert "Only your first try counts" in pilot.text
        await pilot.press("enter")
        assert pilot.world.options.difficulty == "hard"
        assert "unranked" not in pilot.text


async def test_a_try_under_way_and_practice_do_not_wait(tmp_path):
    arcade = arcade_in(tmp_path)
    daily(arcade, "missiles").close()
    daily(arcade, "siege").close(abandoned=True)
    for title, words in (("Missile Defence", "PAUSED"), ("Siege", "unranked")):
        async with play(folder=tmp_path) as pilot:
            await get_ready(pilot, title)
            assert words in pilot.text
            assert "Ready" not in pilot.text
            assert ("practice" in await help_text(pilot)) == (title == "Siege")


@pytest.mark.parametrize("has_slept", [False, True])
async def test_at_midnight_the_page_shows_the_new_days_game_before_it_starts(clock, has_slept):
    async with play() as pilot:
        await get_ready(pilot)
        clock.now += timedelta(hours=4)
        if has_slept:
            await pilot.press("enter")
        else:
            await pilot.wait(6000)
        for words in ("Missile Defence · hard", HARD, "ends in 23 hours"):
            assert words in pilot.text
        await pilot.press("enter")
        assert pilot.world.options.difficulty == "hard"
        assert "unranked" not in pilot.text


async def test_a_daily_games_code_waits_too_and_is_practice_after_midnight(tmp_path, clock):
    async with play() as pilot:
        await paste_a_friends_code(pilot, tmp_path)
        assert "Only your first try counts" in pilot.text
        clock.now += timedelta(hours=4)
        await pilot.wait(6000)
        assert "2027-03-11, is over. This is practice" in pilot.text
        await pilot.press("enter")
        assert "unranked" in pilot.text


async def test_the_page_says_what_another_window_has_done(tmp_path):
    async with play(folder=tmp_path) as pilot:
        await get_ready(pilot)
        other = daily(arcade_in(tmp_path), "missiles")
        await pilot.wait(6000)
        assert "has begun in another window" in pilot.text
        await pilot.press("enter")
        assert "is open in another window" in pilot.text
        other.close(abandoned=True)
        await pilot.press("enter")
        assert "so this is practice" in pilot.text
        await pilot.press("enter")
        assert "unranked" in pilot.text
        assert "unranked: practice" in await help_text(pilot)


async def test_a_new_game_after_a_fork_of_a_friends_replay_uses_no_try(tmp_path):
    friend = arcade_in(tmp_path / "friend")
    recording = friend.library.path_for(play_out(daily(friend, "missiles")).header)
    (tmp_path / "recordings").mkdir()
    shutil.copy(recording, tmp_path / "recordings")
    async with play(folder=tmp_path) as pilot:
        await pilot.click(*pilot.find("Replays"))
        await pilot.press("enter", "y", "enter", "r", "y")
        assert "waits under Daily" in pilot.text
        await get_ready(pilot)
        assert "your try is unranked" in pilot.text


async def test_the_help_says_why_a_try_that_began_with_a_code_is_unranked(tmp_path):
    friend = arcade_in(tmp_path / "friend")
    seed = play_out(daily(friend, "missiles")).header.seed
    mark_daily_seen(arcade_in(tmp_path).library, "missiles", seed)
    async with play(folder=tmp_path) as pilot:
        await pilot.click(*pilot.find("Challenge"))
        await pilot.press(*rows(friend)[0].code.lower(), "enter", "enter")
        assert "unranked · to beat" in pilot.text
        assert "unranked: seen in a replay" in await help_text(pilot)


async def test_the_page_fits_a_very_small_window(clock):
    clock.now += timedelta(1)
    async with play() as pilot:
        await get_ready(pilot, "Minesweeper")
        await pilot.resize(24, 12)
        for words in ("Ready", "Minesweeper", "hard", "day ends in 3", "Start"):
            assert words in pilot.text


@pytest.mark.exhaustive
async def test_a_server_waits_too_and_shows_yesterdays_lists(tmp_path, clock):
    async with serving(tmp_path, games=GAMES) as door:
        ann = await door.join("ann", "daily dice", "Ready")
        await ann.press(ESC, "Top tens")
        await roll(door, "ann", 3, words="daily dice")
        clock.now += timedelta(1)
        bob = await door.join("bob", "daily")
        await bob.choose("Yesterday's lists", "The lists of 2027-03-11")
        await bob.press(ENTER, "1.  ann")
