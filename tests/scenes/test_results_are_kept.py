"""No result is lost, none is unranked without a question, and what is said of one is true."""

import os
import shutil
import time
from dataclasses import replace
from datetime import date

import pytest

import sessions
from arcade_ecs import BadInput, Outcome, Speed, load_game
from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.sharing import codes
from arcade_ecs.testing import play
from arcade_mines.events import Move, Open
from scenes.test_playing_on import GAME as CLIMB
from sessions import arcade_in, begin, daily, finish_mines, rows

SATURDAY = date(2027, 3, 13)
TITLES = {"missiles": "Missile Defence", "siege": "Siege", "mines": "Minesweeper"}


@pytest.fixture
def folder(arcade):
    return arcade.folders.data


async def open_daily(pilot, name):
    await pilot.click(*pilot.find("Daily"))
    await pilot.click(*pilot.find(TITLES[name]))
    if "Ready" in pilot.text:
        await pilot.press("enter")


async def open_latest_replay(pilot):
    await pilot.click(*pilot.find("Replays"))
    await pilot.press("enter")


def earn_points(pilot, name):
    """A bot's moves are recorded like a player's."""
    world, game = pilot.world, load_game(name)
    world.add(game.autopilot)
    while not game.details(world)["destroyed"]:
        world.run(500)


@pytest.mark.sampled(every=4)
@pytest.mark.usefixtures("calendar")
@pytest.mark.parametrize("is_daily", [True, False])
@pytest.mark.parametrize("name", ["missiles", "siege"])
async def test_a_game_that_is_given_up_keeps_its_points(arcade, folder, name, is_daily):
    async with play(None if is_daily else name, folder=folder) as pilot:
        if is_daily:
            await open_daily(pilot, name)
        earn_points(pilot, name)
        await pilot.press("r")
        assert "counts as a loss" in pilot.text
        await pilot.press("y")
    (row,) = rows(arcade)
    assert (row.outcome, row.ranked, row.score > 0) == (Outcome.LOST, True, True)
    async with play(folder=folder) as pilot:
        await pilot.click(*pilot.find("Scores"))
        await pilot.press("enter", "enter", "end")
        assert "GAME OVER" in pilot.text
        assert f"{row.score:,} points" in pilot.text


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("name", ["missiles", "siege"])
def test_a_game_whose_recording_is_full_keeps_its_points(tmp_path, name):
    small = arcade_in(tmp_path, recording_bytes=6000)
    session = begin(small, name, autopilot=True, seed=1)
    while not session.world.over:
        sessions.play(session, 200)
    session.close()
    assert "recording is full" in small.notices.unread[-1]
    assert rows(small)[0].score > 0


async def test_a_fork_of_a_winners_game_and_the_game_itself_both_keep_their_scores(arcade, folder):
    async with play(CLIMB, folder=folder) as pilot:
        await pilot.press("space")
        await pilot.wait(200)
        await pilot.press("esc")
        await open_latest_replay(pilot)
        await pilot.press("end", "enter")
        assert "your unfinished game will not count" in pilot.text
        await pilot.press("y", "p", "space", "s")
        assert "30 points" in pilot.text
        await pilot.press("esc")
        await pilot.click(*pilot.find("Continue"))
        await pilot.press("p", "s")
        assert "20 points" in pilot.text
        assert "Your ranked score stays 10 points" in pilot.text
    expected = [(10, True, True), (20, False, True), (30, False, False)]
    assert sorted((row.score, row.ranked, bool(row.code)) for row in rows(arcade)) == expected
    arcade.folders.database.unlink()
    arcade.folders.backup.unlink()
    assert sorted((row.score, row.ranked, bool(row.code)) for row in rows(arcade)) == expected


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize(("answer", "is_ranked"), [("n", True), ("esc", True), ("y", False)])
async def test_the_replay_of_an_unfinished_board_asks_first(arcade, folder, answer, is_ranked):
    session = sessions.play(begin(arcade, "mines", level="expert"), Open(), 1000)
    async with play(folder=folder) as pilot:
        await open_latest_replay(pilot)
        assert "your unfinished game will not count" in pilot.text
        await pilot.press(answer)
        assert ("play on" in pilot.text) != is_ranked
    finish_mines(session).close()
    (row,) = rows(arcade)
    assert row.ranked == is_ranked
    assert codes.decode(row.code, arcade.catalogue).aided != is_ranked


@pytest.mark.parametrize(("answer", "is_ranked"), [("n", True), ("y", False)])
async def test_a_fork_of_an_unfinished_game_asks_first(arcade, folder, answer, is_ranked):
    sessions.play(begin(arcade, "missiles"), 2000).close()
    async with play(folder=folder) as pilot:
        await open_latest_replay(pilot)
        await pilot.press("enter")
        assert "your unfinished game will not count" in pilot.text
        await pilot.press(answer)
        assert ("unranked" in pilot.text) != is_ranked
        await pilot.press("?")
        assert ("begun in a replay" in pilot.text) != is_ranked
    sessions.play_out(sessions.resume(arcade))
    assert [row.ranked for row in rows(arcade)] == [is_ranked]


@pytest.mark.sampled(every=4)
@pytest.mark.usefixtures("calendar")
@pytest.mark.parametrize("is_begun", [False, True])
@pytest.mark.parametrize(("answer", "is_ranked"), [("n", True), ("y", False)])
async def test_a_friends_recording_of_todays_game_asks_first(
    arcade, folder, tmp_path, is_begun, answer, is_ranked
):
    if is_begun:
        daily(arcade, "missiles").close()
    sessions.play_out(daily(friend := arcade_in(tmp_path / "friend"), "missiles"))
    shutil.copytree(friend.folders.recordings, arcade.folders.recordings, dirs_exist_ok=True)
    async with play(folder=folder) as pilot:
        await pilot.click(*pilot.find("Replays"))
        await pilot.click(*pilot.find("not counted"))
        assert "today's try will not count for bests or rankings" in pilot.text
        assert "Your daily streak stays" in pilot.text
        await pilot.press(answer)
    sessions.play_out(daily(arcade, "missiles"))
    assert [row.ranked for row in rows(arcade)] == [is_ranked]


@pytest.mark.sampled(every=3)
@pytest.mark.usefixtures("calendar")
@pytest.mark.parametrize("key", ["t", "o", "x"])
async def test_a_help_key_in_a_daily_try_asks_first_and_only_once(folder, key):
    async with play(folder=folder) as pilot:
        await open_daily(pilot, "mines")
        await pilot.press(key)
        assert "today's try will not count for bests or rankings" in pilot.text
        assert "Your daily streak stays" in pilot.text
        await pilot.press("n")
        assert "unranked" not in pilot.text
        await pilot.press(key, "y", "left")
        assert "unranked" in pilot.text
        await pilot.press(key)
        assert "will not count" not in pilot.text


async def test_a_daily_board_earns_the_medals_of_its_level(arcade, folder, calendar):
    calendar.today = SATURDAY
    async with play(folder=folder) as pilot:
        await open_daily(pilot, "mines")
        await pilot.press("q")
    finish_mines(daily(arcade, "mines")).close()
    awards = arcade.scores.medals({"mines": load_game("mines")})["mines"]
    earned = [award.medal.name for award in awards if award.earned_at]
    assert earned == ["Bare hands", "Expert", "Master"]


@pytest.mark.usefixtures("calendar")
async def test_a_try_that_was_resumed_after_damage_is_not_shared_as_helped(arcade, folder):
    sessions.play(daily(arcade, "mines"), 1000, Move(1, 0), 1000).close()
    (path,) = arcade.folders.recordings.glob("*.rec")
    before, _, after = path.read_bytes().rpartition(b"check ")
    path.write_bytes(before + b"check 00000000" + after[8:])
    finish_mines(daily(arcade, "mines")).close()
    heading = sessions.SharedGames(arcade).day().share("mines").splitlines()[0]
    assert heading.endswith("daily 2027-03-10 · unranked")


def test_no_changed_default_in_hundreds_lets_a_code_play_another_game():
    game = load_game("missiles")
    code = codes.encode(codes.Challenge("missiles", Outcome.WON, 9850, aided=False), game)
    for time_ms in range(500, 800):
        retuned = type("Retuned", (game.options,), {"blast_ms": Speed(time_ms)})
        with pytest.raises(BadInput, match=r"other rules of Missile Defence\. You"):
            codes.decode(code, Catalogue({"missiles": replace(game, options=retuned)}))


def test_a_code_with_a_short_fingerprint_plays(arcade):
    session = sessions.challenge(arcade, "tssa w0qj 6zk0 z7w1 6z58")
    assert session.header.level == "beginner"
    assert session.header.challenge == "TSSA-W0QJ-6ZK0-Z7W1-6Z58"


@pytest.mark.parametrize("is_named_ahead", [False, True])
async def test_a_recording_with_a_future_time_is_not_the_latest(arcade, folder, is_named_ahead):
    for name in ("siege", "missiles"):
        sessions.play(begin(arcade, name), 2000).close()
    (path,) = arcade.folders.recordings.glob("*siege.rec")
    if is_named_ahead:
        path = path.rename(path.with_name(f"2999{path.name[4:]}"))
    os.utime(path, (time.time() + 10**6,) * 2)
    async with play(folder=folder) as pilot:
        assert "Missile Defence, normal, 0:02 so far" in pilot.text
