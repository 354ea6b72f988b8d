"""Daily games: one first try a day, the same for everybody."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

import pytest

from arcade_ecs import BadInput, Outcome, load_game
from arcade_ecs.session import opening
from arcade_ecs.sharing import codes, days
from arcade_ecs.sharing.shared_games import SharedGames
from arcade_ecs.storage.recording import checksum
from arcade_mines.components import Board, position
from arcade_mines.events import AskForTip
from arcade_mines.solver.tutor import odds_of
from sessions import (
    arcade_in,
    challenge,
    daily,
    finish_mines,
    kill,
    new_arcade,
    play,
    play_out,
    rows,
)
from support import command, quick_and_exhaustive, refusal

pytestmark = pytest.mark.usefixtures("calendar")
MANUAL = Path(__file__).parents[2] / "docs/sharing.md"


def today(arcade):
    return SharedGames(arcade).day()


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize(
    ("name", "day", "seed", "after_20_s"),
    [
        ("mines", "2026-12-31", 2056537356224223505, "a12535e3"),
        ("mines", "2027-01-02", 5137091667603095022, "d1578f8c"),
        ("mines", "2027-03-08", 15604762708085057942, "e8a54989"),
        ("missiles", "2026-12-31", 230153038697443553, "a3fb7f90"),
        ("missiles", "2027-01-02", 1203835486882887642, "81896bf4"),
        ("missiles", "2027-03-08", 9188572002654829954, "ab07cf15"),
        ("siege", "2026-12-31", 10521077946804355502, "526fe970"),
        ("siege", "2027-01-02", 11871212341981462140, "e8e02e0f"),
        ("siege", "2027-03-08", 7842085867962637593, "f0cf5a69"),
    ],
)
def test_a_date_always_gives_the_same_game(arcade, name, day, seed, after_20_s):
    session = play(daily(arcade, name, date.fromisoformat(day)), 20_000)
    assert session.header.seed == seed
    assert checksum(session.game.facts(session.world)) == after_20_s


def test_no_setting_changes_a_daily_game(arcade, tmp_path):
    arcade.folders.settings.parent.mkdir(parents=True)
    text = '[missiles]\nmissile_speed = "2s"\ndifficulty = "easy"\nseed = 4\nautopilot = true\n'
    arcade.folders.settings.write_text(text)
    own, other = daily(arcade, "missiles"), daily(arcade_in(tmp_path / "other"), "missiles")
    assert (own.header.options, own.header.seed) == (other.header.options, other.header.seed)
    assert own.counts().ranked
    assert not own.header.autopilot


def test_the_daily_boards_vary_through_the_week_need_no_guess_and_open_by_themselves(
    arcade, calendar
):
    shapes = set()
    for back in range(7):
        session = play(daily(arcade, "mines", calendar.today - timedelta(back)), 0)
        world, board = session.world, session.world.one(Board)
        assert board.opened > 1
        shapes.add((board.width, board.height, board.mines))
        assert world.options.no_guess
        assert odds_of(position(world)).safe
        session.close()
    assert len(shapes) == 7


@quick_and_exhaustive("day_count", 28, 3 * 366)
def test_every_day_of_three_years_has_a_board_to_play(day_count):
    game = load_game("mines")
    for day in (date(2026, 12, 1) + timedelta(n) for n in range(day_count)):
        with game.start(seed=days.seed_of("mines", day), **game.sharing.daily(day.weekday())) as w:
            w.run(0)
            assert (day, w.one(Board).opened > 1, w.over) == (day, True, False)


def test_only_the_first_try_counts(arcade):
    for _ in range(2):
        play_out(daily(arcade, "missiles"))
    assert [(r.daily, r.level, r.ranked) for r in rows(arcade)] == [
        ("2027-03-10", "daily", True),
        ("2027-03-10", "daily", False),
    ]
    assert today(arcade).tries["missiles"].result == rows(arcade)[0]


def test_an_earlier_day_is_practice_and_a_later_one_is_refused(arcade, calendar):
    session = play_out(daily(arcade, "missiles", calendar.today - timedelta(1)))
    assert session.counts().why == "practice"
    assert today(arcade).streak == 0
    with pytest.raises(BadInput, match="2027-03-11 has not come yet"):
        daily(arcade, "missiles", calendar.today + timedelta(1))


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("leave", [kill, lambda session: session.close()])
@pytest.mark.parametrize("name", ["mines", "missiles", "siege"])
def test_a_look_at_the_first_frame_is_the_first_try_and_it_goes_on_later(name, leave):
    leave(first := daily(new_arcade(), name))
    again = daily(new_arcade(), name)
    assert again.header.id == first.header.id
    assert again.resumed
    assert again.counts().ranked


def test_a_second_window_gets_neither_a_try_nor_a_look(arcade):
    session = daily(arcade, "missiles")
    with pytest.raises(BadInput, match="open in another window"):
        daily(new_arcade(), "missiles")
    assert session.counts().ranked


def test_giving_up_is_a_loss_that_keeps_the_streak(arcade):
    daily(arcade, "mines").close(abandoned=True)
    assert [(row.outcome, row.first_try) for row in rows(arcade)] == [(Outcome.LOST, True)]
    assert today(arcade).streak == 1
    assert not daily(arcade, "mines").header.first_try


def test_a_try_stays_used_without_its_recording_and_without_the_database(arcade):
    play_out(daily(arcade, "missiles"))
    arcade.folders.database.unlink()
    arcade.folders.backup.unlink()
    assert today(arcade).streak == 1
    arcade.delete(next(arcade.library.entries()))
    assert today(arcade).streak == 1
    assert not daily(arcade, "missiles").header.first_try


def test_an_unfinished_try_is_neither_pruned_nor_deleted(arcade):
    daily(arcade, "mines").close()
    arcade.prune(0)
    with pytest.raises(BadInput, match="Finish that game first"):
        arcade.delete(next(arcade.library.entries()))
    assert today(arcade).tries["mines"].unfinished


def test_a_streak_is_the_days_in_a_row_with_a_game_finished_won_or_lost(arcade, calendar):
    streaks = []
    for plays in (True, True, False, False, True):
        calendar.today += timedelta(1)
        if plays:
            play_out(daily(arcade, "missiles"))
        streaks.append(today(arcade).streak)
    assert streaks == [1, 2, 2, 0, 1]  # A day that is still open breaks nothing.


def test_a_try_that_is_finished_after_midnight_counts_for_its_own_day(arcade, calendar):
    daily(arcade, "missiles").close()
    day, calendar.today = calendar.today, calendar.today + timedelta(1)
    assert play_out(daily(arcade, "missiles", day)).counts().ranked
    play_out(daily(arcade, "missiles"))
    assert today(arcade).streak == 2


def test_a_wrong_clock_gives_no_second_try_and_breaks_no_streak(arcade, calendar):
    true = calendar.today
    for calendar.today in (true, true + timedelta(400), true + timedelta(1)):
        assert play_out(daily(arcade, "missiles")).header.first_try
    assert today(arcade).streak == 2
    for calendar.today in (true, true + timedelta(400)):
        assert not play_out(daily(arcade, "missiles")).header.first_try


def test_a_try_with_a_tip_is_unranked_and_still_keeps_the_streak(arcade):
    finish_mines(play(daily(arcade, "mines"), 0, AskForTip(), 0)).close()
    assert (rows(arcade)[0].ranked, today(arcade).streak) == (False, 1)
    assert "with help" in today(arcade).share("mines")


def test_a_friends_recording_uses_no_try_until_it_is_watched(arcade, tmp_path):
    friend = arcade_in(tmp_path / "friend")
    for name in ("missiles", "siege"):
        play_out(daily(friend, name))
    shutil.copytree(friend.folders.recordings, arcade.folders.recordings)
    assert not today(arcade).tries
    arcade.mark_watched(arcade.playback(next(arcade.library.entries("siege")).path))
    assert daily(arcade, "missiles").counts().ranked
    assert play_out(daily(arcade, "siege")).counts().why == "seen in a replay"


def test_a_friends_replay_in_the_midst_of_a_try_unranks_it(arcade, tmp_path):
    play_out(daily(friend := arcade_in(tmp_path / "friend"), "missiles"))
    play(daily(arcade, "missiles"), 1000).close()
    arcade.mark_watched(arcade.playback(next(friend.library.entries()).path))
    assert play_out(daily(arcade, "missiles")).counts().why == "seen in a replay"


def test_a_fork_of_a_daily_game_is_still_known_as_that_days(arcade):
    session = play(daily(arcade, "missiles"), 3000)
    session.close()
    fork = opening.fork(arcade, arcade.playback(arcade.library.path_for(session.header)))
    assert (fork.header.daily, fork.header.first_try) == (session.header.daily, False)


def test_the_command_gives_the_day_as_json(arcade, calendar, monkeypatch):
    monkeypatch.setattr(calendar, "today", days.datetime.now(days.UTC).date())
    play_out(daily(arcade, "missiles"))
    found = json.loads(command("daily", "--json", "--date", calendar.today).stdout)
    share = found["games"]["missiles"]["share"]
    assert share.startswith(f"arcade-ecs · Missile Defence · daily {calendar.today}\n0 points")
    assert found == {
        "date": str(calendar.today),
        "streak": 1,
        "games": {
            "missiles": {"played": True, "share": share},
            "siege": {"played": False, "share": None},
            "mines": {"played": False, "share": None},
        },
    }
    (result,) = json.loads(command("scores", "--json").stdout)["results"]
    assert (result["daily"], result["code"]) == (str(calendar.today), share.split()[-1])


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("mines --date 2999-01-01", "has not come yet"),
        ("--date 2026-02-30", "is not a date"),
        ("mines --date 0001-01-01", "begin on 2020-01-01"),
        ("duel", "has no daily game"),
        ("mnies", "did you mean 'mines'"),
    ],
)
def test_the_command_names_what_is_wrong(words, message):
    assert message in refusal("daily", *words.split())


def test_every_game_that_is_shared_has_sound_options_for_each_day():
    for game in map(load_game, ("mines", "missiles", "siege")):
        assert all(game.options(**game.sharing.daily(weekday)) for weekday in range(7))


def test_the_manual_shows_the_text_that_is_copied(arcade, calendar):
    for day in (27, 28, 29):
        calendar.today = date(2026, 12, day)
        finish_mines(play(daily(arcade, "mines"), 41_200)).close()
    assert f"```\n{today(arcade).share('mines')}\n```" in MANUAL.read_text("utf-8")


def test_the_manual_shows_a_code_that_plays(arcade):
    code = re.search(r"a code, such as `(.*?)`", MANUAL.read_text("utf-8"))[1]
    assert codes.decode(code, arcade.catalogue)[:3] == ("mines", Outcome.WON, -31_400)
    assert challenge(arcade, code).header.level == "beginner"


def test_while_the_scores_cannot_be_read_a_won_try_and_its_streak_still_show(arcade):
    finish_mines(play(daily(arcade, "mines"), 1000)).close()
    with closing(sqlite3.connect(arcade.folders.database)) as database:
        database.execute("PRAGMA user_version = 99")
    day = today(arcade)
    assert (day.tries["mines"].result.outcome, day.streak) == (Outcome.WON, 1)
