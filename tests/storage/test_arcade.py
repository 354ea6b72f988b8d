"""Sessions, with their recordings and scores, on virtual time."""

import sqlite3
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from multiprocessing import get_context

import pytest

from arcade_cards.blackjack.components import Table
from arcade_cards.blackjack.events import Choose, Deal
from arcade_cards.duel.events import Stand
from arcade_ecs import BadInput, load_game
from arcade_ecs.arcade import Arcade
from arcade_ecs.session import Plan
from arcade_ecs.storage import library, recording
from arcade_ecs.storage.scores import Row, standings
from arcade_mines.components import Board, Cursor
from arcade_mines.events import AskForTip, Move, Open, Point


@pytest.fixture
def arcade():
    return Arcade()


def begin(arcade, name, record=None, **chosen):
    game = load_game(name)
    parsed = {k: game.options.declared[k].parse(v) for k, v in game.options.pick(chosen).items()}
    return arcade.start(Plan(name, game, chosen | parsed, record))


def play(session, *steps):
    for step in steps:
        session.world.run(step) if isinstance(step, int) else session.world.act(step)
        session.save()
    return session


def kill(session):
    """Leave the files as a killed process would."""
    session._recorder._stop()
    session.world.close()


def win_mines(arcade, time_ms=1000, *before, **chosen):
    session = play(begin(arcade, "mines", **chosen), Open(), *before, time_ms)
    board = session.world.one(Board)
    for index, cell in enumerate(board.cells):
        if not cell.mine and not cell.open:
            play(session, Point(index % board.width, index // board.width), Open())
    arcade.close(session)
    return session


def bankroll(session):
    return session.world.one(Table).bankroll / 100


def test_resume_brings_back_the_board_and_the_cursor_with_no_board_file(arcade):
    session = play(begin(arcade, "mines", board="S.*\n...\n*.."), Open(), 1500, Move(1, 1))
    state = session.world.components()
    kill(session)
    resumed = arcade.resume(arcade.latest_unfinished())
    assert (resumed.world.components(), resumed.world.one(Cursor)) == (state, Cursor(1, 1))
    assert arcade.latest_unfinished() is None, "a game in play is not offered twice"
    arcade.close(resumed)


@pytest.mark.parametrize("name", ["missiles", "mines", "duel", "blackjack"])
def test_a_game_survives_kills_and_torn_lines_and_stays_one_recording(arcade, name):
    session = begin(arcade, name, autopilot=True, seed=5, no_guess=True, level="expert")
    for _ in range(4):
        now_ms = play(session, *[130] * 10).world.now
        kill(session)
        entry = arcade.latest_unfinished()
        entry.path.write_bytes(entry.path.read_bytes() + b'9999 act ["Poi')
        session = arcade.resume(entry)
        assert now_ms - 1000 <= session.world.now <= now_ms
    arcade.close(play(session, 600))
    (entry,) = arcade.library.entries()
    assert recording.read(entry.path).length_ms > 3000


def test_a_board_that_was_still_being_dealt_is_dealt_on_resuming(arcade):
    kill(play(begin(arcade, "mines", no_guess=True), Open()))
    resumed = play(arcade.resume(arcade.latest_unfinished()), 0)
    assert resumed.world.one(Board).opened
    arcade.close(resumed)


def test_finished_untouched_and_abandoned_games_are_not_resumed(arcade):
    win_mines(arcade)
    arcade.close(begin(arcade, "mines"))
    arcade.close(arcade.restart(play(begin(arcade, "mines"), Move(1, 0)), {}))
    assert arcade.latest_unfinished() is None
    assert len(list(arcade.library.entries())) == 2


def test_record_writes_a_copy_and_a_second_game_does_not_replace_it(arcade, tmp_path):
    first = play(begin(arcade, "mines", tmp_path / "game.rec"), Move(1, 0))
    arcade.close(arcade.restart(first, {"level": "expert"}))
    assert (tmp_path / "game.rec").read_bytes() == arcade.library.path_for(
        first.header
    ).read_bytes()
    assert recording.read(tmp_path / "game-2.rec").header.level == "expert"


def test_a_record_file_that_another_arcade_is_writing_is_left_alone(arcade, tmp_path):
    first = play(begin(arcade, "mines", tmp_path / "game.rec"), Move(1, 0))
    other = Arcade()
    other.close(play(begin(other, "duel", tmp_path / "game.rec"), Stand()))
    arcade.close(play(first, Move(0, 1)))
    assert other.news == ["Cannot save the recording: another arcade is writing that file"]
    own = arcade.library.path_for(first.header)
    assert (tmp_path / "game.rec").read_bytes() == own.read_bytes()


def test_the_bankroll_carries_over_unless_a_new_one_is_given(arcade):
    arcade.close(play(begin(arcade, "blackjack", shoe="A,9,K,7", bet=5), Deal(), 9000))
    arcade.close(play(begin(arcade, "blackjack", autopilot=True), 60_000))
    session = begin(arcade, "blackjack", decks=2)
    assert bankroll(session) == 1007.5
    session = arcade.restart(session, {})
    assert bankroll(session) == 1007.5
    arcade.close(session)
    kill(begin(arcade, "blackjack", bankroll=50))
    session = begin(arcade, "blackjack")
    assert bankroll(session) == 50
    arcade.close(session)


@pytest.mark.parametrize(
    ("keys", "flags", "left", "phase"),
    [
        ([], {}, 990, "playing"),
        ([], {"decks": 1}, 990, "playing"),
        ([Choose("hit")], {}, 990, "betting"),
        ([Choose("stand")], {"decks": 1}, 1010, "betting"),
    ],
)
def test_quitting_neither_undoes_a_losing_hand_nor_forfeits_a_won_one(
    arcade, keys, flags, left, phase
):
    kill(play(begin(arcade, "blackjack", shoe="10,10,6,6,K"), Deal(), 9000, *keys))
    session = play(begin(arcade, "blackjack", **flags), 9000)
    assert (bankroll(session), session.world.one(Table).phase) == (left, phase)
    arcade.close(session)
    assert arcade.latest_unfinished().header.id == session.header.id


def test_only_unaided_games_with_the_usual_numbers_are_ranked(arcade):
    win_mines(arcade, level="beginner", no_guess=False)
    win_mines(arcade, 0, AskForTip(), level="beginner")
    win_mines(arcade, seed=1)
    win_mines(arcade, board="S*.")
    for name, flags in [
        ("missiles", {"missile_speed": 5}),
        ("missiles", {"autopilot": True}),
        ("duel", {"deck": "3", "autopilot": False}),
        ("blackjack", {"coach": True, "autopilot": True}),
    ]:
        session = play(begin(arcade, name, **flags), *[Stand(), 400] * 2 * (name == "duel"))
        session.world.run(results=1)
        arcade.close(session)
    assert [row.ranked for row in arcade.results()] == [True] + [False] * 7


def test_best_results_win_rates_and_streaks():
    results = [("won", 5), ("won", 9), ("draw", None), ("won", 7), ("lost", None), ("won", 1)]
    rows = [Row("r", n, "g", "l", *result, "", True, "") for n, result in enumerate(results)]
    (found,) = standings([*rows, Row("r", 9, "g", "l", "won", 99, "", False, "")])
    assert found[2:] == (6, 4, 1, 3, rows[1], 1)


def test_a_faster_win_is_a_new_best(arcade):
    assert [win_mines(arcade, ms, level="expert").new_best for ms in (900, 950, 800)] == [
        False,
        False,
        True,
    ]


def test_a_result_that_missed_the_database_is_found_in_its_recording(arcade):
    session = begin(arcade, "missiles", missile_speed=5)
    session.world.run()
    session._recorder.save()
    kill(session)
    assert (
        [row.outcome for row in arcade.results()]
        == [row.outcome for row in arcade.results()]
        == ["lost"]
    )


def test_pruning_spares_the_best_the_unfinished_and_what_it_cannot_read(arcade, monkeypatch):
    monkeypatch.setattr(library, "KEPT", 3)
    best = win_mines(arcade, 100, level="beginner")
    arcade.close(unfinished := play(begin(arcade, "duel"), Stand()))
    (stranger := arcade.library.folder / "newer.rec").write_text(
        '{"format":"arcade-ecs recording","version":9}\n'
    )
    latest = [win_mines(arcade, 5000, seed=1) for _ in range(5)][-3:]
    kept = {entry.header.id for entry in arcade.library.entries()}
    assert kept == {session.header.id for session in (best, unfinished, *latest)}
    assert stranger.exists()


def win_several(count):
    arcade = Arcade()
    for _ in range(count):
        win_mines(arcade)
    return arcade.news


@pytest.mark.posix
def test_several_arcades_at_once_lose_nothing(arcade):
    with ProcessPoolExecutor(4, get_context("fork")) as pool:
        assert list(pool.map(win_several, [10] * 4)) == [[]] * 4
    assert len(arcade.scores.rows()) == len(list(arcade.library.entries())) == 40


def test_a_locked_database_holds_up_no_round_and_loses_none(arcade):
    win_mines(arcade)
    with closing(sqlite3.connect(arcade.scores.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        session = play(begin(arcade, "duel"), Stand(), 400, Stand(), 400)
    arcade.close(session)
    assert (len(arcade.scores.rows()), arcade.news) == (2, [])


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (None, "not a database"),
        ("PRAGMA user_version = 2", "newer"),
        ("CREATE TABLE t (x)", "other"),
    ],
)
def test_a_database_that_cannot_be_used_is_named_once_and_left_alone(arcade, script, cause):
    path = arcade.scores.path
    path.parent.mkdir(parents=True)
    if script:
        with closing(sqlite3.connect(path)) as database:
            database.executescript(script)
    else:
        path.write_bytes(b"precious " * 50)
    before = path.read_bytes()
    win_mines(arcade)
    win_mines(arcade)
    (told,) = arcade.news
    assert "scores.db" in told
    assert cause in told
    with pytest.raises(BadInput, match=cause):
        arcade.results()
    assert path.read_bytes() == before


def test_a_folder_that_cannot_be_written_never_stops_play(arcade, home):
    (home / "data").write_text("a file where the folder should be")
    assert [win_mines(arcade).world.result.outcome for _ in range(2)] == ["won", "won"]
    assert [told.partition(":")[0] for told in arcade.news] == [
        "Cannot save the recording",
        "Scores are not saved",
    ]


def play_on_a_full_disk():
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (900, 900))
    arcade = Arcade()
    return win_mines(arcade, level="expert").world.result.outcome, len(arcade.news)


@pytest.mark.posix
def test_a_full_disk_never_stops_play_and_what_fitted_can_be_resumed(arcade):
    with ProcessPoolExecutor(1, get_context("fork")) as pool:
        assert pool.submit(play_on_a_full_disk).result() == ("won", 2)
    resumed = arcade.resume(arcade.latest_unfinished())
    assert resumed.world.one(Board).opened
    arcade.close(resumed)


def test_of_two_open_tables_the_later_one_carries_over_whichever_closes_last(arcade):
    idle = begin(arcade, "blackjack")
    arcade.close(play(begin(arcade, "blackjack", shoe="10,10,6,A", bet=500), Deal(), 9000))
    arcade.close(play(idle, 3000))
    assert arcade.carried(idle.plan) == {"bankroll": 500}


def test_a_table_between_rounds_does_not_hide_an_unfinished_game(arcade):
    arcade.close(play(begin(arcade, "missiles"), 2000))
    arcade.close(begin(arcade, "blackjack"))
    assert arcade.latest_unfinished().header.game == "missiles"
    assert arcade.latest_unfinished("blackjack").header.game == "blackjack"
    assert [entry.header.game for entry in arcade.library.played()] == ["missiles"]


def test_a_damaged_recording_resumes_from_before_the_damage_and_a_copy_is_kept(arcade):
    arcade.close(play(begin(arcade, "mines"), Point(1, 2)))
    entry = arcade.latest_unfinished()
    entry.path.write_bytes(damaged := entry.path.read_bytes() + b"\0\0\n9 time\n")
    arcade.close(play(resumed := arcade.resume(entry), Move(1, 0)))
    assert entry.path.with_suffix(".damaged").read_bytes() == damaged
    assert "is damaged" in arcade.news[0]
    assert [line.data for line in recording.read(entry.path).lines if line.kind == "act"] == [
        '["Point",1,2]',
        '["Move",1,0]',
    ]
    assert resumed.resumed


def test_a_table_from_a_newer_version_is_named_and_left_alone(arcade):
    arcade.close(session := begin(arcade, "blackjack", bankroll=5))
    path = arcade.library.path_for(session.header)
    path.write_bytes(newer := path.read_bytes().replace(b'"version":1', b'"version":2'))
    arcade.close(begin(arcade, "blackjack"))
    assert "format version 2" in arcade.news[0]
    assert path.read_bytes() == newer


def test_every_round_that_missed_a_damaged_database_is_found_later(arcade):
    arcade.scores.path.parent.mkdir(parents=True)
    arcade.scores.path.write_bytes(b"junk " * 50)
    session = begin(arcade, "duel", autopilot=True)
    session.world.run(results=5)
    arcade.close(session)
    arcade.scores.path.unlink()
    assert len(arcade.results()) == 5
