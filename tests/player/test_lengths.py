"""A recording's limit opens no way round a rule, and memory does not grow with its length."""

import tracemalloc
from contextlib import closing

import pytest

from arcade_cards.blackjack.components import Table, worth
from arcade_cards.blackjack.events import ChangeBet, Choose
from arcade_ecs import BadInput
from arcade_ecs.session import opening
from arcade_mines.events import Move, Open
from sessions import (
    arcade_in,
    bankroll,
    begin,
    next_bankroll,
    open_a_hand,
    play,
    play_for_gain,
    restart,
    rows,
    win_mines,
)

LIMIT = 30_000


@pytest.fixture
def small(tmp_path):
    return arcade_in(tmp_path, recording_bytes=LIMIT)


def fill(session, done, *actions):
    for step in range(LIMIT):
        if done():
            return session
        play(session, actions[step % len(actions)])
    raise AssertionError("the recording never filled")


def test_a_spent_table_plays_its_hand_out_and_gives_way_to_one_with_its_bankroll(small):
    table = open_a_hand(begin(small, "blackjack"))
    fill(table, lambda: table.needs_replacing, ChangeBet(1))
    assert "nearly full" in small.notices.unread[0]
    entry = small.library.find(table.header.id)
    assert (table.world.one(Table).phase, entry.ended) == ("playing", False)
    with closing(small.playback(entry.path)) as playback, pytest.raises(BadInput):
        opening.fork(small, playback)
    left = bankroll(play(table, Choose("surrender"), 5000))
    with closing(restart(small, table, {})) as table:
        assert (bankroll(table), table.needs_replacing) == (left, False)
        left += play_for_gain(table)
    assert next_bankroll(small) == left


def test_a_hand_that_is_open_at_the_very_limit_loses_its_stake(small):
    table = open_a_hand(begin(small, "blackjack", bet=100))
    before = worth(table.world) / 100
    fill(table, lambda: table.world.over, ChangeBet(1)).close()
    assert "ended as a loss" in small.notices.unread[-1]
    assert (rows(small)[-1].outcome, next_bankroll(small)) == ("lost", before - 100)
    assert (path := small.library.path_for(table.header)).stat().st_size <= LIMIT
    with small.playback(path).finish() as world:
        assert world.over


@pytest.mark.exhaustive
def test_a_board_is_lost_at_the_very_limit_and_is_never_live_behind_an_ended_recording(small):
    def is_over():
        assert small.library.find(game.header.id).ended == game.world.over
        return game.world.over

    game = play(begin(small, "mines", level="expert"), Open())
    fill(game, is_over, Move(1, 0), Move(-1, 0)).close()
    assert [(row.outcome, row.ranked) for row in rows(small)] == [("lost", True)]
    with small.playback(small.library.path_for(game.header)).finish() as world:
        assert world.result.outcome == "lost"


def peak_bytes(work, *args):
    tracemalloc.start()
    try:
        work(*args)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.exhaustive
def test_63_mb_of_blank_lines_are_read_in_little_memory(arcade):
    def read():
        with arcade.playback(path).finish() as world:
            assert world.result.outcome == "won"
        assert len(rows(arcade)) == 1

    path = arcade.library.path_for(win_mines(arcade).header)
    header, rest = path.read_bytes().split(b"\n", 1)
    path.write_bytes(header + b"\n" * 63_000_000 + rest)
    try:
        assert peak_bytes(read) < 2 << 20
    finally:
        path.unlink()


@pytest.mark.exhaustive
def test_a_replay_of_many_rounds_takes_no_more_memory_than_one_of_few(arcade):
    def verify(path, rounds):
        with arcade.playback(path).finish() as world:
            assert world.result_count >= rounds

    peaks, bot = [], begin(arcade, "duel", autopilot=True)
    for rounds in (400, 1200):
        while bot.world.result_count < rounds:
            play(bot, 20_000)
        peaks.append(peak_bytes(verify, arcade.library.path_for(bot.header), rounds))
    bot.close()
    assert peaks[1] - peaks[0] < 30_000
