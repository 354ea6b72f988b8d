"""A power cut and a lost or damaged database lose nothing, and the player is told."""

import os
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from functools import partial

import pytest

from arcade_cards.blackjack.components import Shoe
from arcade_cards.blackjack.events import Choose, Deal
from arcade_cards.cards import stack
from arcade_ecs import BadInput
from arcade_ecs.storage.results import Row
from arcade_mines.events import Open
from sessions import (
    bankroll,
    begin,
    cut_before,
    kill,
    lose_mines,
    new_arcade,
    next_bankroll,
    open_a_hand,
    play,
    play_for_gain,
    resume,
    rows,
    standings_of,
    store_rows,
    win_mines,
    zero_page,
)
from support import command


def test_a_stored_loss_cannot_be_played_again_though_its_recording_lost_the_end(arcade):
    kill(game := lose_mines(play(begin(arcade, "mines", level="expert"), Open(), 900)))
    cut_before(arcade.library.path_for(game.header), b'["Open"]')
    with pytest.raises(BadInput, match="recording is damaged"):
        resume(arcade := new_arcade())
    assert ([row.outcome for row in rows(arcade)], arcade.unfinished()) == (["lost"], [])


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize("way_back", [partial(begin, bet=200), resume])
@pytest.mark.parametrize("lost_from", [b'["Deal"]', b'["Choose"', b" result "])
def test_a_table_whose_recording_lost_a_round_has_the_stored_bankroll_and_goes_on_counting(
    arcade, way_back, lost_from
):
    table = play(open_a_hand(begin(arcade, "blackjack", bet=200)), Choose("surrender"), 5000)
    left, count = bankroll(table), table.world.result_count
    kill(table)
    cut_before(arcade.library.path_for(table.header), lost_from)
    with closing(way_back(arcade := new_arcade(), "blackjack")) as table:
        assert bankroll(table) == left
        assert any("recording is damaged" in told for told in arcade.notices.unread)
        left += play_for_gain(table)
    assert (next_bankroll(arcade), len(rows(arcade))) == (left, count + table.world.result_count)


@pytest.mark.skipif(sys.platform == "win32", reason="it knows a file by its inode")
def test_a_result_is_on_the_disk_before_the_database_has_it(arcade, monkeypatch):
    def note(descriptor):
        if os.path.samestat(os.fstat(descriptor), path.stat()) and b" result " in path.read_bytes():
            with closing(sqlite3.connect(arcade.folders.database)) as other:
                stored.append(other.execute("SELECT count(*) FROM results").fetchone()[0])

    win_mines(arcade)
    game, stored = play(begin(arcade, "mines", level="expert"), Open()), []
    path = arcade.library.path_for(game.header)
    monkeypatch.setattr(os, "fsync", note)
    lose_mines(game).close()
    assert (stored[:1], len(rows(arcade))) == ([1], 2)


def page_with(path, text):
    return path.read_bytes().index(text) // 4096


@pytest.mark.exhaustive
@pytest.mark.parametrize("has_backup", [True, False])
def test_a_zeroed_page_loses_at_most_its_own_results_and_none_with_a_backup(arcade, has_backup):
    path, details = arcade.folders.database, {"words": "x" * 100}
    made = [Row(f"r{n}", 0, "g", "l", "won", n, f"<{n}>", True, "", details) for n in range(600)]
    store_rows(path, made)
    assert rows(arcade) == made
    if not has_backup:
        arcade.folders.backup.unlink()
    page = page_with(path, b"<100>")
    on_page = {row.label for row in made if page_with(path, row.label.encode()) == page}
    zero_page(path, page)
    found = rows(arcade := new_arcade())
    assert found == [row for row in made if has_backup or row.label not in on_page]
    assert len(found) > 560
    assert standings_of(arcade)[0].played == len(found)
    (told,) = arcade.notices.unread
    assert ("rebuilt" in told, "may be gone" in told) == (True, not has_backup)


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("lost", ["scores.db", "scores.*"])
def test_a_database_that_is_deleted_after_play_at_two_tables_comes_back_the_same(arcade, lost):
    first, second = (begin(new_arcade(), "blackjack", bet=bet) for bet in (100, 7))
    left = 1000 + sum(play_for_gain(table) for table in (first, second, first, second))
    second.close()
    first.close()
    before = rows(arcade)
    for path in list(arcade.folders.data.glob(lost)):
        path.unlink()
    assert "was missing, and was rebuilt" in command("scores").stderr
    assert (rows(arcade), next_bankroll(arcade)) == (before, left)


def test_two_tables_that_lose_the_same_money_leave_no_debt_behind_a_new_bankroll(arcade):
    tables = [begin(new_arcade(), "blackjack", bet=1000) for _ in range(2)]
    for table in tables:
        stack(table.world, table.world.one(Shoe).cards, (10, 10, 6, 10))
        play(table, Deal(), 2000, Choose("stand"), 2000)
    for table in tables:
        table.close()
    with closing(begin(arcade, "blackjack")) as table:
        assert bankroll(table) == 0
        assert bankroll(play(table, Deal())) == 1000
    assert next_bankroll(arcade) == 1000
    arcade.folders.database.unlink()
    assert next_bankroll(arcade) == 1000


def test_the_results_of_pruned_recordings_outlast_the_database(arcade):
    for decks in (1, 2, 3):
        with closing(begin(arcade, "blackjack", decks=decks, coach=decks == 1)) as table:
            play_for_gain(table)
        win_mines(arcade, seed=decks)
        arcade.prune(1)
    before = rows(arcade), standings_of(arcade), arcade.scores.kept()
    assert len(arcade.library.files()) <= 4
    arcade.folders.database.unlink()
    assert (rows(arcade), standings_of(arcade), arcade.scores.kept()) == before
    assert arcade.notices.unread == ["scores.db was missing, and was rebuilt"]


def test_a_first_game_that_is_left_before_its_import_is_no_sign_of_a_lost_database(home):
    arcade = new_arcade(threaded=True)
    session = begin(arcade, "mines", level="expert")
    game_is_closed = threading.Event()
    arcade.worker.submit(game_is_closed.wait)
    lose_mines(play(session, Open(), 900)).close()
    game_is_closed.set()
    assert [row.outcome for row in rows(arcade)] == ["lost"]
    assert arcade.notices.unread == []


def test_a_recording_that_is_rewritten_while_the_database_is_locked_loses_no_round(arcade):
    left = 1000 + play_for_gain(table := begin(arcade, "blackjack"))
    table.close()
    with arcade.library.path_for(table.header).open("ab") as file:
        file.write(b"damage\n" * 150)
    arcade.scores.import_new()  # The bookmark now lies far past the end of the mended file.
    with closing(sqlite3.connect(arcade.folders.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        with closing(resume(arcade)) as table:
            left += sum(play_for_gain(table) for _ in range(6))
    assert len(rows(arcade)) == table.world.result_count
    assert arcade.scores.kept()["blackjack"]["bankroll"] == 100 * left


WATCHED = """
import sys
import threading
from sessions import *

opened = []
sys.addaudithook(lambda event, args: event == "open" and opened.append(str(args[0])))
win_mines(arcade := new_arcade(), seed=1)
win_mines(arcade, seed=2)
next_bankroll(arcade)
arcade.prune(1)
print(len(rows(arcade)), {name.rpartition(".")[2] for name in opened} & {"db", "rec"})
"""


@pytest.mark.exhaustive
def test_only_sqlite_opens_the_database(request):
    """Closing any other descriptor of the file would drop the locks that SQLite holds."""
    words, tests = [sys.executable, "-c", WATCHED], request.path.parents[1]
    done = subprocess.run(words, cwd=tests, capture_output=True, text=True, check=True)
    assert done.stdout == "2 {'rec'}\n"
