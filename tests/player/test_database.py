import random
import sqlite3
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from multiprocessing import get_context

import pytest

from arcade_cards.duel.events import Stand
from arcade_ecs import BadInput
from arcade_ecs.storage.results import Row
from sessions import (
    begin,
    kill,
    new_arcade,
    next_bankroll,
    play,
    play_for_gain,
    restart,
    rows,
    standings_of,
    store_rows,
    win_mines,
)


def test_best_results_win_rates_and_streaks(arcade):
    games = [("won", 5), ("won", 9), ("draw", None), ("won", 7), ("lost", None), ("won", 1)]
    found = [Row("r", n, "g", "l", *game, "", True, "", {}) for n, game in enumerate(games)]
    for row in [*found, found[0], Row("r", 9, "g", "l", "won", 99, "", False, "", {})]:
        store_rows(arcade.folders.database, [row])
    (standing,) = standings_of(arcade)
    assert standing == ("g", "l", 6, 4, 1, 3, 1, found[1])


def test_a_result_holds_the_games_own_figures(arcade):
    win_mines(arcade, 2000, board="S..*.\n...*.\n...*.")
    play(begin(arcade, "duel", players="Ann Bob"), Stand(), 400, Stand(), 400).close()
    mines, duel = (row.details for row in rows(arcade))
    assert [mines[key] for key in ("3bv", "3bv_per_second", "clicks", "efficiency")] == [4, 2, 4, 1]
    assert duel == {
        "players": ["Ann", "Bob"],
        "winner": None,
        "ends_match": False,
        "vs_computer": False,
        "rival": "none",
    }


def test_a_result_that_missed_the_database_is_found_in_its_recording(arcade, monkeypatch):
    monkeypatch.setattr(arcade.scores, "import_new", lambda: True)
    kill(play(begin(arcade, "missiles", missile_speed=5), 1000))
    assert [[row.outcome for row in rows(new_arcade())] for _ in range(2)] == [["lost"]] * 2


def test_a_lost_database_is_rebuilt_from_the_recordings(arcade):
    win_mines(arcade)
    play(begin(arcade, "duel", autopilot=True), 60_000).close()
    before = [row._replace(finished_at="") for row in rows(arcade)]
    arcade.folders.database.unlink()
    assert [row._replace(finished_at="") for row in rows(arcade)] == before
    assert len(before) > 5


def win_several(count):
    arcade = new_arcade()
    for _ in range(count):
        win_mines(arcade)
    return arcade.notices.unread


@pytest.mark.exhaustive
@pytest.mark.posix
def test_several_arcades_at_once_lose_nothing(arcade):
    with ProcessPoolExecutor(4, get_context("fork")) as pool:
        assert list(pool.map(win_several, [10] * 4)) == [[]] * 4
    assert len(rows(arcade)) == len(list(arcade.library.entries())) == 40


def test_a_locked_database_holds_up_nothing_and_loses_nothing(arcade):
    left = 1000 + play_for_gain(session := begin(arcade, "blackjack"))
    session.close()
    before, live = len(rows(arcade)), new_arcade(threaded=True)
    with closing(sqlite3.connect(arcade.folders.database)) as other:
        other.execute("BEGIN EXCLUSIVE")
        session = restart(live, begin(live, "blackjack"), {})
        left += play_for_gain(session)
        session.close()
        assert next_bankroll(live) == left
    assert len(rows(live)) == before + session.world.result_count
    assert (next_bankroll(live), live.notices.unread) == (left, [])


@pytest.mark.parametrize(
    ("script", "cause"), [("PRAGMA user_version = 5", "newer"), ("CREATE TABLE t (x)", "other")]
)
def test_a_database_that_is_not_ours_is_named_once_and_left_alone(arcade, script, cause):
    (path := arcade.folders.database).parent.mkdir(parents=True)
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)
    before = path.read_bytes()
    win_mines(arcade)
    win_mines(arcade)
    (told,) = arcade.notices.unread
    assert "scores.db" in told
    assert cause in told
    with pytest.raises(BadInput, match=cause):
        rows(arcade)
    assert path.read_bytes() == before


@pytest.mark.exhaustive
def test_a_damaged_database_is_set_aside_and_says_so(arcade):
    win_mines(arcade)
    arcade.folders.database.write_bytes(junk := b"precious " * 50)
    win_mines(arcade)
    assert len(rows(arcade)) == 2
    assert arcade.notices.unread == [
        "scores.db was damaged. It is now scores.damaged, and was rebuilt"
    ]
    assert (arcade.folders.data / "scores.damaged").read_bytes() == junk


def test_what_can_be_read_of_a_damaged_database_is_rescued(arcade):
    left = 1000 + play_for_gain(session := begin(arcade, "blackjack"))
    session.close()
    before = rows(arcade)
    arcade.library.path_for(session.header).unlink()
    with closing(sqlite3.connect(arcade.folders.database)) as database:
        database.executescript("UPDATE standings SET won = 'many'")
    assert standings_of(arcade)[0].played == len(before)
    assert (rows(arcade), next_bankroll(arcade)) == (before, left)


@pytest.mark.exhaustive
@pytest.mark.parametrize("flips", [150])
def test_no_flipped_bit_gives_anything_but_scores_or_a_message(arcade, flips):
    win_mines(arcade)
    begin(arcade, "blackjack").close()
    sound, chance = arcade.folders.database.read_bytes(), random.Random(1)
    for at in chance.sample([at for at, byte in enumerate(sound) if byte or at < 100], flips):
        data = bytearray(sound)
        data[at] ^= 1 << chance.randrange(8)
        arcade.folders.database.write_bytes(data)
        for query in (lambda: standings_of(arcade), arcade.scores.rows):
            error = arcade.worker.submit(query).exception()
            assert error is None or isinstance(error, BadInput)
        assert next_bankroll(arcade) >= 0
