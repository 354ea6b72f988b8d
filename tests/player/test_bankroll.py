"""What a game keeps, as blackjack keeps its bankroll."""

import errno
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from arcade_cards.blackjack.components import Table
from arcade_cards.blackjack.events import Choose, Deal
from arcade_ecs import BadInput
from arcade_ecs.session import opening
from arcade_missiles.events import Fire
from sessions import (
    bankroll,
    begin,
    kill,
    new_arcade,
    next_bankroll,
    play,
    play_for_gain,
    restart,
    resume,
)


def stored(arcade):
    return arcade.worker.submit(arcade.scores.kept).result()["blackjack"]["bankroll"] / 100


def leave_in_mid_round(arcade, leave=kill):
    """Gives the bankroll that showed, and the state."""
    session = begin(arcade, "blackjack")
    while play(session, Deal(), 2000, Choose("decline"), 2000).world.one(Table).phase != "playing":
        pass
    shown = bankroll(session), session.game.facts(session.world)
    leave(session)
    return shown


def test_the_bankroll_carries_over_unless_a_new_one_is_given(arcade):
    left = 1000 + play_for_gain(session := begin(arcade, "blackjack", bet=5))
    assert stored(arcade) == left
    session.close()
    assert bankroll(session := begin(arcade, "blackjack", decks=2)) == left
    assert bankroll(session := restart(arcade, session, {})) == left
    session.close()
    kill(begin(arcade, "blackjack", bankroll=50))
    assert next_bankroll(new_arcade()) == 50


def test_a_new_game_does_not_bring_back_the_bankroll_that_was_given(arcade):
    left = 500 + play_for_gain(session := begin(arcade, "blackjack", bankroll=500))
    assert bankroll(session := restart(arcade, session, {})) == left == stored(arcade)
    session.close()


def test_tables_that_are_open_together_all_count_whichever_closes_last(arcade):
    first, second, idle = (begin(new_arcade(), "blackjack", bet=bet) for bet in (100, 7, 1))
    idle.close()
    gains = play_for_gain(first) + play_for_gain(second) + play_for_gain(first)
    first.close()
    second.close()
    assert next_bankroll(arcade) == 1000 + gains


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize(
    "flags", [{"shoe": "A,9,K,7"}, {"seed": 1}, {"autopilot": True}, {"seed": 1, "bankroll": 9999}]
)
def test_practice_leaves_the_bankroll_alone(arcade, flags):
    begin(arcade, "blackjack", bankroll=1200).close()
    play_for_gain(session := begin(arcade, "blackjack", bet=100, **flags))
    restart(arcade, session, {}).close()
    assert next_bankroll(arcade) == 1200


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("flags", [{}, {"decks": 1}])
@pytest.mark.parametrize("leave", [kill, lambda session: session.close()])
def test_a_round_that_was_left_open_is_waiting(arcade, flags, leave):
    shown = leave_in_mid_round(arcade, leave)
    begin(arcade, "blackjack", seed=1).close()
    session = begin(arcade, "blackjack", **flags)
    assert (bankroll(session), session.game.facts(session.world)) == shown
    left = bankroll(play(session, Choose("surrender"), 5000))
    session.close()
    assert next_bankroll(arcade) == left == shown[0] + 5


def test_a_round_that_is_decided_is_paid_though_the_player_left_before_its_end(arcade):
    before, _ = leave_in_mid_round(arcade)
    kill(play(begin(arcade, "blackjack"), Choose("surrender")))
    session = play(begin(arcade, "blackjack", decks=1), 5000)
    assert (session.needs_replacing, session.at_stake()) == (True, False)
    session = restart(arcade, session, {})
    assert (bankroll(session), session.world.options.decks) == (before + 5, 1)
    session.close()


def test_a_round_that_missed_the_database_is_paid_once(arcade, monkeypatch):
    session = begin(arcade, "blackjack")
    monkeypatch.setattr(arcade.scores, "import_new", lambda: None)
    left = 1000 + play_for_gain(session)
    kill(session)
    shutil.copy(path := arcade.library.path_for(session.header), path.with_name("copy.rec"))
    assert [stored(new_arcade()) for _ in range(2)] == [left, left]


def test_the_bankroll_outlasts_a_lost_database_and_lost_or_damaged_recordings(arcade):
    left = 1000 + play_for_gain(session := begin(arcade, "blackjack"))
    session.close()
    arcade.folders.database.unlink()
    assert next_bankroll(arcade) == left
    path = arcade.library.path_for(session.header)
    path.write_bytes(path.read_bytes().replace(b'["Deal"]', b'["Dxal"]'))
    assert next_bankroll(arcade) == left
    shutil.rmtree(arcade.library.folder)
    assert next_bankroll(arcade) == left


def test_an_old_table_is_continued_with_todays_bankroll(arcade):
    play_for_gain(old := begin(arcade, "blackjack", decks=2))
    old.close()
    begin(arcade, "blackjack", bankroll=77).close()
    session = opening.resume(arcade, arcade.library.find(old.header.id))
    assert (bankroll(session), session.world.options.decks) == (77, 2)
    session.close()
    arcade.folders.database.unlink()
    assert next_bankroll(arcade) == 77


def test_a_recording_that_cannot_be_deleted_does_not_set_its_bankroll_again(arcade, monkeypatch):
    def refuse(path, missing_ok=False):
        raise PermissionError(errno.EACCES, "Permission denied")

    begin(arcade, "blackjack", bankroll=500).close()
    [entry] = arcade.library.entries()
    left = 500 + play_for_gain(session := begin(arcade, "blackjack", decks=2))
    session.close()
    with monkeypatch.context() as patch:
        patch.setattr(Path, "unlink", refuse)
        with pytest.raises(BadInput, match="Cannot delete the recording"):
            arcade.delete(entry)
    assert stored(arcade) == left


def test_a_round_is_paid_once_though_every_bookmark_is_lost(arcade):
    left = 500 + play_for_gain(session := begin(arcade, "blackjack", bankroll=500))
    session.close()
    with closing(sqlite3.connect(arcade.folders.database)) as database:
        database.executescript("DELETE FROM bookmarks")
    assert stored(arcade) == left


def test_a_round_is_paid_once_though_the_database_was_locked_as_it_was_resumed(arcade):
    left = 1000 + play_for_gain(session := begin(arcade, "blackjack"))
    session.close()
    with closing(sqlite3.connect(arcade.folders.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        left += play_for_gain(session := resume(live := new_arcade(threaded=True)))
        session.close()
    assert stored(live) == left


def test_a_round_whose_end_missed_the_recording_is_not_paid_again(arcade):
    before, _ = leave_in_mid_round(arcade)
    (entry,) = arcade.unfinished()
    open_round = entry.path.read_bytes()
    for _ in range(2):
        entry.path.write_bytes(open_round)
        play(begin(arcade, "blackjack"), Choose("surrender"), 5000).close()
    assert stored(arcade) == before + 5


def test_a_new_game_takes_up_what_another_table_has_won(arcade):
    idle = begin(arcade, "blackjack")
    left = 1000 + play_for_gain(other := begin(new_arcade(), "blackjack"))
    other.close()
    assert bankroll(session := restart(arcade, idle, {})) == left
    session.close()


def test_a_new_bankroll_for_a_player_who_is_broke_leaves_no_debt(arcade):
    arcade.scores.keep("blackjack", "bankroll", -100_000)
    play(begin(arcade, "blackjack"), Deal()).close()
    assert stored(arcade) == 1000


def test_no_fork_shows_the_cards_of_a_table_that_still_pays(arcade):
    play_for_gain(table := begin(arcade, "blackjack"))
    table.close()
    opening.fork(arcade, arcade.playback(arcade.library.path_for(table.header))).close()
    assert (session := resume(arcade)).header.seed != table.header.seed
    session.close()
    leave_in_mid_round(arcade)
    with closing(arcade.playback(arcade.unfinished()[0].path)) as playback:  # noqa: SIM117
        with pytest.raises(BadInput, match="open round first"):
            opening.fork(arcade, playback)


def test_a_table_that_is_damaged_before_a_paid_round_gives_way_to_a_new_one(arcade):
    left = 1000 + play_for_gain(table := begin(arcade, "blackjack"))
    table.close()
    path = arcade.library.path_for(table.header)
    path.write_bytes(path.read_bytes().replace(b" act ", b" abt ", 1))
    assert bankroll(session := resume(arcade)) == left
    session.close()
    assert ("damaged" in arcade.notices.unread[0], arcade.unfinished()) == (True, [])


def test_a_kept_value_that_the_options_refuse_does_not_lock_the_game(arcade):
    arcade.scores.keep("blackjack", "bankroll", "plenty")
    assert next_bankroll(arcade) == 1000


def test_a_bankroll_may_grow_past_the_largest_that_can_be_given(arcade):
    arcade.scores.keep("blackjack", "bankroll", 10**15 + 50)
    assert next_bankroll(arcade) == 10**13 + 0.5


def test_a_table_between_rounds_does_not_hide_an_unfinished_game(arcade):
    play(begin(arcade, "missiles"), Fire(), 2000).close()
    play_for_gain(table := begin(arcade, "blackjack"))
    table.close()
    assert [entry.header.game for entry in arcade.unfinished()] == ["missiles", "blackjack"]
