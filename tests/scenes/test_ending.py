"""The end screen, the daily games' page and challenges, through the real application."""

import base64
import re

import pytest

from arcade_ecs import load_game
from arcade_ecs.assembly import ArcadeRoutes, new_policy
from arcade_ecs.storage.folders import Folders
from arcade_ecs.terminal.hosts.headless import HeadlessHost
from arcade_ecs.terminal.input.keys import Key
from arcade_ecs.testing import Pilot, play
from arcade_ecs.testing.pilot import hosted
from arcade_mines.components import Board, Mine, indexes_with
from arcade_mines.events import AskForTip, Open, Point
from arcade_missiles.events import Fire
from sessions import (
    arcade_in,
    begin,
    challenge,
    daily,
    finish_mines,
    lose_mines,
    play_out,
    rows,
    store_rows,
    win_mines,
)
from sessions import play as act
from support import Terminal, help_text

pytestmark = pytest.mark.usefixtures("calendar")


async def choose(pilot, text):
    await pilot.click(*pilot.find(text))
    await pilot.wait(200)


async def win(pilot, time_ms):
    await pilot.wait(time_ms)
    world = pilot.world
    board, mines = world.one(Board), indexes_with(world, Mine)
    for index in set(range(len(board.cells))).difference(mines):
        world.act(Point(*board.point(index)))
        world.act(Open())
    await pilot.wait(1200)


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("name", ["missiles", "siege"])
async def test_the_end_screen_gives_a_code_an_aim_and_the_keys_at_80x24(name, tmp_path):
    async with play(name, folder=tmp_path) as pilot:
        while not pilot.world.over:
            pilot.world.run(results=1, time_ms=600_000)
            await pilot.press("1")
        await pilot.wait(2000)
        await pilot.press("i")
        (row,) = rows(arcade_in(tmp_path))
        for text in ("GAME OVER", f"code {row.code}", "Next: "):
            assert text in pilot.text
        assert ("Your first score on normal" in pilot.text) == (row.score > 0)
        assert "r new game  w watch  c copy  g clip  esc menu  q quit" in pilot.text
        await pilot.press("w")
        await pilot.wait(500)
        assert not pilot.world.over
        await pilot.press("esc")
        assert f"code {row.code}" in pilot.text


@pytest.mark.exhaustive
async def test_it_says_where_a_result_stands_and_what_to_beat_next(tmp_path):
    for time_ms in (30_000, 50_000):
        win_mines(arcade_in(tmp_path), time_ms, level="intermediate")
    async with play("mines", folder=tmp_path, level="intermediate") as pilot:
        await pilot.press("space")
        await win(pilot, 40_000)
        await pilot.press("i")
        assert "Your 2nd best" in pilot.text
        assert "Next: beat 30.00 s for 1st place" in pilot.text


async def test_a_new_medal_is_announced_and_the_next_is_the_aim():
    async with play("mines", level="beginner") as pilot:
        await pilot.press("space")
        await win(pilot, 5000)
        assert "New medal: Quick hands (clear a beginner board in" in pilot.text
        await pilot.press("i")
        assert "clear 5 beginner boards in a row, for a medal" in pilot.text


async def test_a_key_that_was_meant_for_the_game_opens_no_replay():
    async with play("mines", board="*..\n...\n..*") as pilot:
        await pilot.press("w", "a", "space", "w")
        assert "GAME OVER" in pilot.text


async def test_a_key_of_the_end_screen_gives_way_to_a_players_own(tmp_path):
    (tmp_path / "config.toml").write_text('[keys]\nnew = "c"\n')
    async with play("mines", folder=tmp_path, board="*..\n...\n..*") as pilot:
        await pilot.press("up", "left", "space")
        await pilot.press("i")
        assert all(hint in pilot.text for hint in ("c new game", "w watch", "y copy"))


async def test_a_challenge_shows_the_result_to_beat_and_compares_the_two(tmp_path):
    win_mines(friend := arcade_in(tmp_path / "friend"), 9000, level="beginner")
    code = rows(friend)[0].code
    async with play() as pilot:
        await choose(pilot, "Challenge")
        await pilot.press(*code[:-1], "enter")
        assert "typing slip" in pilot.text
        await pilot.press(code[-1].lower(), "enter")
        assert "unranked · to beat 9.00 s" in pilot.text
        assert "unranked: a challenge · to beat 9.00 s" in await help_text(pilot)
        await win(pilot, 12_000)
        assert "Not beaten: 12.00 s against 9.00 s" in pilot.text
        await pilot.press("r")
        await win(pilot, 8000)
        assert "You beat it: 8.00 s against 9.00 s" in pilot.text


@pytest.mark.parametrize("tips", [[], [AskForTip(), 0]])
async def test_a_challenge_from_a_lost_board_has_no_score_to_beat(tmp_path, tips):
    friend = arcade_in(tmp_path)
    lose_mines(act(begin(friend, "mines", level="expert"), Open(), *tips)).close()
    async with play() as pilot:
        await choose(pilot, "Challenge")
        await pilot.press(*rows(friend)[0].code, "enter")
        assert "unranked · they lost" in pilot.text
        world = pilot.world
        world.act(Point(*world.one(Board).point(indexes_with(world, Mine)[0])))
        await pilot.press("space")
        assert "A tie: you both lost" in pilot.text
        assert ("(theirs was aided)" in pilot.text) == bool(tips)
        await pilot.press("i")
        assert "Next: win it" in pilot.text


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize(
    ("options", "keys", "remark"),
    [
        ({"autopilot": True}, "", "played by a bot"),
        ({}, " ttt", "with help"),
        ({}, " ", "unranked"),
    ],
)
async def test_the_copied_text_owns_up_to_a_bot_and_to_help(options, keys, remark):
    async with hosted("mines", (80, 24), None, {"level": "beginner", "seed": 5, **options}) as host:
        await (pilot := Pilot(host)).press(*("space" if key == " " else key for key in keys))
        await (win(pilot, 1000) if keys else pilot.wait(120_000))
        await pilot.press("c")
        (text,) = host.app.routes.features.copier().to_print.values()
    assert text.startswith(f"arcade-ecs · Minesweeper · beginner · {remark}\n")


async def test_a_whole_result_can_be_pasted_into_the_menu(tmp_path):
    source = play_out(begin(friend := arcade_in(tmp_path / "friend"), "missiles"))
    host = HeadlessHost(
        Folders.within(tmp_path / "own"), (80, 24), policy=new_policy(), routes=ArcadeRoutes
    )
    async with host.running(None) as app:
        text = f"arcade-ecs · Siege\r\n0 points\r\narcade-ecs challenge {rows(friend)[0].code}\r\n"
        app.receive(f"\x1b[200~{text}\x1b[201~")
        app.dispatch([Key("enter")])
        assert Pilot(host).world.seed == source.header.seed


async def test_the_menu_shows_what_is_still_to_play_the_streak_and_a_calendar():
    async with play() as pilot:
        assert "Daily  3 to play" in pilot.text
        await choose(pilot, "Daily")
        await choose(pilot, "Minesweeper")
        await pilot.press("enter")
        assert "daily" in pilot.text
        await win(pilot, 61_000)
        assert "Daily 2027-03-10: 1 day in a row" in pilot.text
        assert "c copy" in pilot.text
        await pilot.press("i")
        assert "Next: today's Missile Defence and Siege" in pilot.text
        await pilot.press("esc")
        for text in ("Daily  2 to play", "March 2027", "10*", "Streak 1 day"):
            assert text in pilot.text
        assert re.search(r"Minesweeper +61\.\d\d s", pilot.text)
        await pilot.press("enter", "left", "enter")
        assert "unranked" in pilot.text
        assert "unranked: practice" in await help_text(pilot)


async def test_continue_tells_a_practice_game_from_the_days_try(tmp_path):
    arcade = arcade_in(tmp_path)
    play_out(daily(arcade, "missiles"))
    act(daily(arcade, "missiles"), Fire(), 2000).close()
    async with play(folder=tmp_path) as pilot:
        assert "Missile Defence, daily (practice)," in pilot.text


@pytest.mark.exhaustive
async def test_a_new_game_asks_before_it_gives_up_todays_try(tmp_path):
    async with play(folder=tmp_path) as pilot:
        await choose(pilot, "Daily")
        await choose(pilot, "Minesweeper")
        await pilot.press("enter", "r")
        assert "Give up today's try?" in pilot.text
        await pilot.press("y")
        assert "unranked" in pilot.text
        assert "unranked: practice" in await help_text(pilot)
        await pilot.press("2", "y")
        assert pilot.world.options.values() == load_game("mines").options(level="beginner").values()


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("size", [(24, 12), (50, 18), (60, 20), (200, 56)])
async def test_a_small_window_keeps_the_whole_board_and_the_keys_still_work(size):
    async with play("mines", size=size, board="*...\n....\n...*") as pilot:
        await pilot.press("up", "left", "left", "space")
        await pilot.wait(2000)
        assert "GAME OVER" in pilot.text
        await pilot.press("c")
        assert "Copied" in pilot.text


@pytest.mark.exhaustive
def test_the_result_goes_to_the_clipboard_and_is_printed_on_leaving():
    with Terminal("missiles", "--missile-speed", "5") as terminal:
        terminal.wait("i details")
        terminal.send("i", then="c copy")
        terminal.send("c", then="Copied")
        terminal.send("q")
        assert terminal.exit_status() == 0
    text = base64.b64decode(re.search(rb"\x1b]52;c;(.*?)\x07", terminal.output)[1]).decode()
    heading, result, bar, invitation = text.split("\n")
    assert heading == "arcade-ecs · Missile Defence · normal, missile 5ms"
    assert (result, bar) == ("0 points · 0 shot down", "⬛" * 10)
    assert re.fullmatch(r"arcade-ecs challenge [-0-9A-Z]+", invitation)
    assert text.replace("\n", "\r\n").encode() in terminal.output.rpartition(b"?1049l")[2]


async def test_a_run_that_ends_in_a_loss_leads_with_its_score(tmp_path):
    elsewhere = arcade_in(tmp_path / "elsewhere")
    play_out(begin(elsewhere, "missiles"))
    row = rows(elsewhere)[0]._replace(score=30, label="30 points")
    store_rows(Folders.within(tmp_path).database, [row])
    async with play(folder=tmp_path) as pilot:
        await choose(pilot, "Scores")
        assert "30 points" in pilot.text
        assert "0%" not in pilot.text
        await pilot.press("m")
        assert re.search(r"Missile Defence ▸ +0 of 6", pilot.text)


async def test_replays_can_be_filtered_kept_and_deleted_and_short_ones_stand_apart(tmp_path):
    arcade = arcade_in(tmp_path)
    play_out(begin(arcade, "missiles"))
    finish_mines(act(begin(arcade, "mines"), Open(), 3000)).close()
    for _ in range(3):
        play_out(begin(arcade, "missiles", missile_speed="5"))
    async with play(folder=tmp_path) as pilot:
        await choose(pilot, "Replays")
        assert 'all (2) ▸ and 3 under "short"' in pilot.text
        await pilot.press("down", "s", "right")
        assert "kept (1)" in pilot.text
        assert "normal ★" in pilot.text
        await pilot.press("left", "left", "d", "y")
        assert "short (2)" in pilot.text
    arcade.prune(0)
    assert len(rows(arcade)) == 5
    arcade.scores.prune(lambda entry: entry.is_starred, 0)
    assert [e.is_starred for e in arcade.library.entries("missiles") if e.header.level == "normal"]


async def test_replays_tell_a_first_try_from_practice_and_from_a_challenge(tmp_path):
    arcade = arcade_in(tmp_path)
    for _ in range(2):
        play_out(daily(arcade, "missiles"))
    play_out(challenge(arcade, rows(arcade)[0].code))
    async with play(folder=tmp_path) as pilot:
        await choose(pilot, "Replays")
        kinds = re.findall(
            r"Missile Defence +daily (\(\w+\))? +\d\d:\d\d +\d:\d\d +0 points", pilot.text
        )
    assert sorted(kinds) == ["", "(challenge)", "(practice)"]


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("level", ["pocket", "beginner", "expert"])
async def test_the_board_keeps_its_size_as_the_end_screen_comes(level):
    async with play("mines", level=level, seed=5) as pilot:
        await pilot.press("space")
        has_large_tiles, world = "SECONDS" in pilot.text, pilot.world
        world.act(Point(*world.one(Board).point(indexes_with(world, Mine)[0])))
        await pilot.press("space")
        await pilot.wait(2000)
        assert ("SECONDS" in pilot.text) == has_large_tiles
        await pilot.press("i")
        assert ("SECONDS" in pilot.text) == has_large_tiles == (level != "expert")
        assert all(text in pilot.text for text in ("code ", "c copy", "v review", "q quit"))
