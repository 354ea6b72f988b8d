"""Only a player's own unaided play counts, and their folder is theirs wherever it goes."""

import os
import shutil
import sys
from contextlib import closing
from pathlib import Path

import pytest

from arcade_cards.blackjack.events import AskForTip, Choose
from arcade_ecs import testing
from arcade_ecs.session import opening
from arcade_mines.events import Open
from sessions import (
    accuracy,
    arcade_in,
    begin,
    lose_mines,
    new_arcade,
    next_bankroll,
    open_a_hand,
    play,
    play_for_gain,
    rows,
    win_mines,
)
from support import command, refusal


def a_history(arcade):
    """A win, some rounds and an unfinished game. Gives what `state` must go on giving."""
    win_mines(arcade)
    with closing(begin(arcade, "blackjack", bankroll=990)) as table:
        play_for_gain(table)
    play(begin(arcade, "mines", level="expert"), Open()).close()
    return state(arcade)


def state(arcade):
    return rows(arcade), arcade.scores.kept(), {entry.header.id for entry in arcade.unfinished()}


def test_a_bots_play_and_a_fork_change_no_accuracy_and_no_kept_value(arcade):
    table = open_a_hand(begin(arcade, "blackjack", coach=True, decks=1))
    play(table, Choose("stand"), 5000).close()
    before = accuracy(arcade), arcade.scores.kept()
    bot = play(begin(arcade, "blackjack", coach=True, decks=1, autopilot=True), *[1000] * 20)
    bot.close()
    fork = opening.fork(arcade, arcade.playback(arcade.library.path_for(table.header)))
    play(open_a_hand(fork), Choose("stand"), 5000).close()
    assert len({row.recording for row in rows(arcade) if "decisions" in row.details}) == 3
    assert (accuracy(arcade), arcade.scores.kept()) == before
    assert before[0][1] > 0


def test_an_answer_after_a_tip_is_no_part_of_the_accuracy(arcade):
    drill = begin(arcade, "blackjack", drill="hard", decks=1)
    for tips in (1, 0, 1, 1):
        play(open_a_hand(play(drill, 2000)), *[AskForTip(), 100] * tips, Choose("stand"), 2000)
    drill.close()
    assert (len(rows(arcade)), accuracy(arcade)[1]) == (4, 1)


@pytest.mark.exhaustive
async def test_a_bots_score_is_never_shown_as_the_best():
    async with testing.play("siege", autopilot=True, size=(120, 30)) as pilot:
        await pilot.wait(15_000)
        assert "unranked" in pilot.text
        assert "best" not in pilot.text.lower()


@pytest.mark.exhaustive
@pytest.mark.parametrize("has_played", [True, False])
def test_somebody_elses_file_can_be_watched_and_changes_nothing(arcade, tmp_path, has_played):
    before = a_history(arcade) if has_played else ([], {}, set())
    win_mines(friend := arcade_in(tmp_path / "friend"), 10)
    with closing(begin(friend, "blackjack", bankroll=50)) as table:
        play_for_gain(table)
        open_a_hand(table)
    shutil.copytree(friend.library.folder, arcade.library.folder, dirs_exist_ok=True)
    assert state(arcade := new_arcade()) == before
    assert next_bankroll(arcade) * 100 == before[1].get("blackjack", {}).get("bankroll", 100_000)
    for name in friend.library.files():
        assert command("replay", arcade.library.folder / name, "--verify").returncode == 0
    arcade.prune(0)
    assert friend.library.files().keys() <= arcade.library.files().keys()


def test_somebody_elses_files_from_an_older_release_change_nothing(arcade, request):
    before = a_history(arcade)
    for path in (request.path.parents[1] / "released/version-2/player/recordings").glob("*.rec"):
        shutil.copy(path, arcade.library.folder)
    assert state(new_arcade()) == before


def test_a_recording_that_was_saved_as_utf_16_is_refused_by_that_name(arcade, tmp_path):
    text = arcade.library.path_for(win_mines(arcade).header).read_text("utf-8")
    (path := tmp_path / "mailed.rec").write_text(text, "utf-16")
    assert "UTF-16" in refusal("replay", path, "--verify")


def test_a_folder_that_is_moved_stays_the_players_own(arcade, tmp_path):
    before = a_history(arcade)
    shutil.copytree(arcade.folders.data, tmp_path / "new", copy_function=shutil.copy)
    shutil.rmtree(arcade.folders.data)
    assert state(moved := arcade_in(tmp_path / "new")) == before
    assert moved.notices.unread == []


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("lost", [["*.owner"], ["*.owner", "scores.db"]])
@pytest.mark.parametrize("asks_first", ["scores", "unfinished games"])
def test_a_folder_that_loses_its_owner_file_stays_the_players_own(arcade, lost, asks_first):
    before = a_history(arcade)
    for path in [path for pattern in lost for path in arcade.folders.data.glob(pattern)]:
        path.unlink()
    if asks_first == "unfinished games":
        assert {entry.header.id for entry in new_arcade().unfinished()} == before[2]
    assert state(new_arcade()) == before


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_file_name_that_is_not_utf_8_harms_no_database(arcade):
    path = arcade.library.path_for(win_mines(arcade).header)
    before = rows(arcade)
    path.rename(path.with_name(os.fsdecode(b"caf\xe9.rec")))
    for _ in range(2):
        done = command("scores")
        assert (done.returncode, done.stderr) == (0, "")
    assert (rows(new_arcade()), [*arcade.folders.data.glob("*.damaged*")]) == (before, [])


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
async def test_a_file_name_that_is_not_utf_8_can_be_listed_and_watched(tmp_path):
    path = (arcade := arcade_in(tmp_path)).library.path_for(win_mines(arcade).header)
    path.rename(path.with_name(os.fsdecode(b"caf\xe9.rec")))
    async with testing.play(folder=tmp_path) as pilot:
        await pilot.click(*pilot.find("Replays"))
        await pilot.press("?")
        assert b"caf" in pilot.text.encode()
        await pilot.press("esc", "enter", "end")
        assert pilot.world.result.outcome == "won"


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("whose", ["a fork", "the player's file"])
def test_a_level_in_a_file_cannot_print_a_row_of_its_own(arcade, tmp_path, whose):
    friend = arcade_in(tmp_path / "friend") if whose == "a fork" else arcade
    play(game := begin(friend, "mines", level="expert"), Open(), 500).close()
    path, forged = friend.library.path_for(game.header), rb'"level":"x\nforged 1 s\r\u001b[2J"'
    path.write_bytes(path.read_bytes().replace(b'"level":"expert"', forged, 1))
    if whose == "a fork":
        (playback := arcade.playback(path)).seek(100)
    session = (
        opening.fork(arcade, playback)
        if whose == "a fork"
        else opening.resume(arcade, *arcade.unfinished())
    )
    lose_mines(session).close()
    for words in ([], ["mines"]):
        printed = command("scores", *words).stdout
        assert "mines" in printed
        assert "\x1b" not in printed
        assert not any(line.lstrip().startswith("forged") for line in printed.splitlines())


def test_a_lost_owner_file_does_not_make_a_friends_old_recordings_yours(arcade):
    left = 1000 + play_for_gain(table := begin(arcade, "blackjack"))
    table.close()
    before = rows(arcade)
    released = Path(__file__).parents[1] / "released/version-2/player/recordings"
    for path in released.glob("*blackjack.rec"):
        shutil.copy(path, arcade.library.folder)
    for path in arcade.folders.data.glob("*.owner"):
        path.unlink()
    for _ in range(2):
        assert (next_bankroll(again := new_arcade()), rows(again)) == (left, before)


def test_results_outlast_the_loss_of_both_the_recordings_and_the_database(arcade):
    for _ in range(3):
        win_mines(arcade)
    before = rows(arcade)
    shutil.rmtree(arcade.library.folder)
    arcade.folders.database.unlink()
    assert rows(new_arcade()) == before
