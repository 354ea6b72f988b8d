"""Recording, resuming and ranking."""

import random
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

from arcade_cards.duel.events import Stand
from arcade_ecs import BadInput
from arcade_ecs.session import opening
from arcade_ecs.session.playback import Playback
from arcade_ecs.storage import snapshots
from arcade_ecs.storage.recording import Recording
from arcade_mines.components import Board, Cursor
from arcade_mines.events import AskForTip, Move, Open, Point
from sessions import begin, finish_mines, kill, new_arcade, play, restart, resume, rows, win_mines
from support import quick_and_exhaustive, sampled

GAMES = ["missiles", "siege", "mines", "duel", "blackjack"]


def verified(arcade, path):
    playback = arcade.playback(path)
    with playback.finish() as world:
        return world.components()


def test_resume_brings_back_the_board_and_the_cursor_with_no_board_file(arcade):
    session = play(begin(arcade, "mines", board="S.*\n...\n*.."), Open(), 1500, Move(1, 1))
    state = session.world.components()
    session.close()
    resumed = resume(arcade)
    assert (resumed.world.components(), resumed.world.one(Cursor)) == (state, Cursor(1, 1))
    assert arcade.unfinished() == [], "a game in play is not offered twice"
    resumed.close()


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("name", GAMES)
def test_a_game_survives_kills_and_torn_lines_and_stays_one_recording(arcade, name):
    session = begin(arcade, name, autopilot=True, seed=5, no_guess=True, level="expert")
    for _ in range(4):
        now_ms = play(session, *[130] * 10).world.now
        kill(session)
        (entry,) = arcade.unfinished()
        entry.path.write_bytes(entry.path.read_bytes() + b'9999 act ["Poi')
        session = opening.resume(arcade, entry)
        assert now_ms - 1000 <= session.world.now <= now_ms
    play(session, 600).close()
    (entry,) = arcade.library.entries()
    assert entry.length_ms > 3000
    assert verified(arcade, entry.path)


def test_a_board_that_was_still_being_dealt_is_dealt_on_resuming(arcade):
    kill(play(begin(arcade, "mines", no_guess=True), Open()))
    resumed = play(resume(arcade), 0)
    assert resumed.world.one(Board).opened
    resumed.close()


def test_finished_untouched_and_abandoned_games_are_not_resumed(arcade):
    win_mines(arcade)
    begin(arcade, "mines").close()
    restart(arcade, play(begin(arcade, "mines"), Move(1, 0)), {}).close()
    assert arcade.unfinished() == []
    assert len(list(arcade.library.entries())) == 2


@pytest.mark.parametrize("name", GAMES)
def test_an_unplayed_game_leaves_no_file(arcade, name):
    session = begin(arcade, name)
    for _ in range(5):
        session = restart(arcade, play(session, 700), {})
    session.close()
    assert arcade.library.files() == {}


def test_record_writes_a_copy_and_a_second_game_does_not_replace_it(arcade, tmp_path):
    first = play(begin(arcade, "mines", tmp_path / "game.rec"), Move(1, 0))
    restart(arcade, first, {"level": "expert"}).close()
    own = arcade.library.path_for(first.header)
    assert (tmp_path / "game.rec").read_bytes() == own.read_bytes()
    assert Recording(tmp_path / "game-2.rec").header.level == "expert"


def test_a_second_arcade_is_refused_a_record_file_that_is_being_written(arcade, tmp_path):
    first = play(begin(arcade, "mines", tmp_path / "game.rec"), Move(1, 0))
    with pytest.raises(BadInput, match="another arcade is recording"):
        begin(new_arcade(), "duel", tmp_path / "game.rec")
    play(first, Move(0, 1)).close()
    own = arcade.library.path_for(first.header)
    assert (tmp_path / "game.rec").read_bytes() == own.read_bytes()


def test_a_second_arcade_is_refused_a_game_that_the_first_has_continued(arcade):
    play(begin(arcade, "mines", level="expert"), Open()).close()
    (entry,), other = arcade.unfinished(), new_arcade()
    session = opening.resume(arcade, entry)
    with pytest.raises(BadInput, match="being played in another window"):
        opening.resume(other, entry)
    finish_mines(session).close()
    with pytest.raises(BadInput, match="finished in another window"):
        opening.resume(other, entry)


@pytest.mark.exhaustive
def test_a_persons_game_with_a_stake_comes_first_and_all_can_be_reached(arcade):
    play(expert := begin(arcade, "mines", level="expert"), Open()).close()
    play(pocket := begin(arcade, "mines"), Move(1, 0)).close()
    play(bot := begin(arcade, "mines", autopilot=True, level="expert"), 200).close()
    play(untouched := begin(arcade, "missiles"), 1000).close()
    found = [entry.header.id for entry in arcade.unfinished()]
    assert found == [session.header.id for session in (expert, untouched, pocket, bot)]


def test_only_unaided_games_with_the_usual_numbers_are_ranked_and_each_other_says_why(arcade):
    sessions = [
        win_mines(arcade, level="beginner", no_guess=False),
        win_mines(arcade, 0, AskForTip(), level="beginner"),
        win_mines(arcade, seed=1),
        win_mines(arcade, board="S*."),
    ]
    for name, flags in [
        ("missiles", {"missile_speed": 5}),
        ("missiles", {"autopilot": True}),
        ("duel", {"deck": "3", "autopilot": False}),
        ("blackjack", {"coach": True, "autopilot": True}),
        ("duel", {"deal_speed": 100}),
    ]:
        session = play(begin(arcade, name, **flags), *[Stand(), 400] * 2 * (name == "duel"))
        session.world.run(results=1)
        session.close()
        sessions.append(session)
    assert [row.ranked for row in rows(arcade)] == [True, *[False] * 3, True, *[False] * 3, True]
    assert [" ".join(session.counts().reasons) for session in sessions] == [
        *("", "help", "seed", "board", ""),
        *("autopilot", "deck", "autopilot coach", ""),
    ]


def test_a_kill_takes_no_time_off_the_clock(arcade):
    session = play(begin(arcade, "mines", level="expert"), Open())
    for _ in range(5):
        session.world.run(400)
        kill(session)
        session = resume(arcade)
    assert session.world.now >= 2000
    session.close()


def test_a_first_win_and_each_faster_one_is_a_best(arcade):
    games = (win_mines(arcade, ms, level="expert") for ms in (900, 950, 800))
    bests = [
        arcade.scores.placing(game.header, 0, game.game, is_over=True).is_best for game in games
    ]
    assert bests == [True, False, True]


def test_pruning_goes_by_game_and_spares_the_best_the_unfinished_and_the_unreadable(
    arcade, monkeypatch
):
    monkeypatch.setattr("arcade_ecs.storage.score_store.MOST_RECORDINGS", 3)
    best = win_mines(arcade, 100, level="beginner")
    play(unfinished := begin(arcade, "mines", level="expert"), Open()).close()
    play(other := begin(arcade, "missiles", missile_speed=1), 1000).close()
    (newer := arcade.library.folder / "newer.rec").write_text(
        '{"format":"arcade-ecs recording","version":9}\n'
    )
    arcade.folders.database.unlink()
    latest = [win_mines(arcade, 5000, seed=1) for _ in range(5)][-3:]
    kept = {entry.header.id for entry in arcade.library.entries()}
    assert kept == {session.header.id for session in (best, unfinished, other, *latest)}
    assert newer.exists()
    assert len(rows(arcade)) == 7


def test_a_folder_that_cannot_be_written_never_stops_play(arcade, home):
    (home / "data").write_text("a file where the folder should be")
    assert [win_mines(arcade).world.result.outcome for _ in range(2)] == ["won", "won"]
    assert [told.partition(":")[0] for told in arcade.notices.unread] == [
        "Cannot save the recording",
        "Scores are not saved",
    ]


def play_on_a_full_disk(room, freed):
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    arcade = new_arcade()
    session = play(begin(arcade, "mines", level="expert"), Open(), *[Move(1, 0), Move(-1, 0)] * 40)
    if freed:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    finish_mines(session).close()
    return session.world.result.outcome, arcade.notices.unread[0].partition(":")[0]


def on_a_full_disk(room, freed):
    with ProcessPoolExecutor(1, get_context("fork")) as pool:
        done = pool.submit(play_on_a_full_disk, room, freed).result()
    assert done == ("won", "Cannot save the recording")


@pytest.mark.posix
def test_a_full_disk_never_stops_play_and_what_fitted_can_be_resumed(arcade):
    on_a_full_disk(900, freed=False)
    assert (resumed := resume(arcade)).world.one(Board).opened
    resumed.close()


@pytest.mark.sampled(every=2)
@pytest.mark.posix
@pytest.mark.parametrize("room", [0, 50, 900])
def test_the_recording_catches_up_when_space_returns(arcade, room):
    on_a_full_disk(room, freed=True)
    (entry,) = arcade.library.entries()
    assert verified(arcade, entry.path)
    assert (entry.ended, [row.outcome for row in rows(arcade)]) == (True, ["won"])


@pytest.mark.posix
@pytest.mark.parametrize("room", [0, 50])
def test_a_full_disk_leaves_no_useless_recording(arcade, room):
    on_a_full_disk(room, freed=False)
    assert arcade.library.files() == {}


def test_a_damaged_recording_resumes_from_before_the_damage_and_a_copy_is_kept(arcade):
    play(begin(arcade, "mines"), Point(1, 2)).close()
    (entry,) = arcade.unfinished()
    entry.path.write_bytes(damaged := entry.path.read_bytes() + b"\0\0\n9 time\n")
    play(opening.resume(arcade, entry), Move(1, 0)).close()
    assert entry.path.with_suffix(".damaged").read_bytes() == damaged
    assert "is damaged" in arcade.notices.unread[0]
    actions = [line.data for line in Recording(entry.path).lines() if line.kind == "act"]
    assert actions == [b'["Point",1,2]', b'["Move",1,0]']


@pytest.mark.sampled(every=3)
@quick_and_exhaustive("trials", 6, 60)
@pytest.mark.parametrize("name", ["missiles", "mines", "duel"])
def test_any_damage_past_the_header_resumes_into_a_sound_recording(arcade, name, trials):
    session = begin(arcade, name, autopilot=True, seed=2, level="expert", no_guess=True)
    play(session, *[250] * (8 if name == "mines" else 40)).close()
    (entry,), chance = arcade.unfinished(), random.Random(1)
    sound = entry.path.read_bytes()
    for trial in range(trials):
        data, at = bytearray(sound), chance.randrange(sound.index(b"\n") + 1, len(sound))
        if trial % 3:
            data[at] ^= 1 << chance.randrange(8)
        else:
            data[at : at + 64] = bytes(64)
        entry.path.write_bytes(data)
        play(resumed := resume(arcade), 1000).close()
        assert verified(arcade, path := arcade.library.path_for(resumed.header))
        if path != entry.path:  # The damage came before rounds that have been counted.
            assert name == "duel"
            path.unlink()


@pytest.mark.sampled(every=5)
@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("leave", sampled([kill, lambda session: session.close()], every=2))
def test_a_long_game_resumes_from_its_snapshot_to_the_same_world(arcade, monkeypatch, name, leave):
    monkeypatch.setattr("arcade_ecs.session.recorder.SNAPSHOT_STEPS", 50)
    flags = {"level": "expert"} if name == "mines" else {"autopilot": True, "decks": 1}
    session = play(begin(arcade, name, seed=3, **flags), *[Open()] * (name == "mines"))
    leave(play(session, *[10_000 if name == "mines" else 1000] * 70))
    (entry,), played = arcade.unfinished(), []
    expected, lines = verified(arcade, entry.path), len([*entry.recording.lines()])
    apply = Playback._apply
    monkeypatch.setattr(Playback, "_apply", lambda *args: played.append(1) or apply(*args))
    resumed = opening.resume(arcade, entry)
    assert len(played) < lines * 0.9
    if name != "mines" or leave is not kill:
        assert resumed.world.components() == expected
    assert resumed.world.results == session.world.results
    play(resumed, *[1000] * 5).close()
    assert verified(arcade, entry.path)


def test_a_snapshot_is_passed_over_once_the_code_has_changed_and_may_name_no_function(arcade):
    play(session := begin(arcade, "duel", autopilot=True), *[1000] * 200).close()
    (entry,) = arcade.unfinished()
    snapshots.load(entry.recording, session.game)[0].close()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(snapshots, "_code_of", lambda game: 0)
        assert snapshots.load(entry.recording, session.game) is None
    forged = b"cos\nmkdir\n(V%b\ntR." % str(marker := entry.path.with_name("ran")).encode()
    assert snapshots.snapshot.thaw(forged, session.game.systems, None, list) is None
    assert not marker.exists()
