"""A player tries each way of cheating a top ten."""

import os
import shutil
import time

import pytest

from arcade_cards.blackjack.components import Table
from arcade_cards.blackjack.events import Choose, Deal
from arcade_cards.duel.events import Hit
from arcade_ecs.server.lists.fair_play import FairPlay, note_pause
from arcade_mines.components import Board, Cell, Mine
from arcade_mines.events import Open, Point
from arcade_missiles.components import Bullet
from arcade_siege.components import Offer
from arcade_siege.events import Fire
from friends import serving
from sessions import begin, finish_mines, play, resume
from support import DOWN, ENTER, ESC, until
from virtual_server import VirtualServer

BOARD = "mines --level intermediate"


def member(door, name):
    return next(one for one in reversed(door.server.online) if one.name == name)


async def lists(door, *names):
    """Each list's feats, once all that these players have done is stored."""
    for name in names:
        done = member(door, name).arcade.worker.submit(lambda: None)
        await until(done.done)
    levels = door.server.top_tens.levels().items()
    return {level: [(p.profile.name, p.feat) for p in places] for level, places in levels}


async def open_board(door, name, words=BOARD):
    friend = await door.join(name, words, "help")
    await friend.press(" ", lambda: member(door, name).session.world.one(Board).opened)
    return friend


async def win(door, friend, name):
    finish_mines(session := member(door, name).session).catch_up()
    await friend.see("YOU WIN")
    return -session.world.result.score / 1000


async def lose_missiles(door, friend, name):
    (session := member(door, name).session).world.run(results=1)
    session.catch_up()
    await friend.see("GAME OVER")


async def test_a_place_outlasts_the_server_and_anybody_can_watch_it(tmp_path):
    async with serving(tmp_path) as door:
        for name in ("ann", "bob", "ann"):
            await win(door, friend := await open_board(door, name), name)
            await friend.quit()
    async with serving(tmp_path) as door:
        eve = await door.join("eve")
        await eve.choose("Top tens", "top ten")
        await eve.press(ENTER, "2.")
        assert ("ann" in eve.text, "bob" in eve.text, "3.  " in eve.text) == (True, True, False)
        await eve.press(DOWN + ENTER, "seek")
        await eve.press("\x1b[F", "YOU WIN")
        await eve.press(ESC, "2.")


@pytest.mark.exhaustive
async def test_only_standard_levels_have_a_list_and_the_most_played_come_first(door):
    custom = await door.join("cy", "mines --width 7 --height 5 --mines 0")
    await custom.press(" ", "YOU WIN")
    for name, words in (("ann", BOARD), ("bob", BOARD), ("di", "mines --level expert")):
        await win(door, await open_board(door, name, words), name)
    found = await lists(door, "ann", "bob", "cy", "di")
    assert [*found] == [("mines", "intermediate"), ("mines", "expert")]
    assert [*door.server.top_tens.levels(1)] == [("mines", "intermediate")]


async def test_the_time_away_after_a_dropped_link_counts(door):
    ann = await open_board(door, "ann")
    library = member(door, "ann").arcade.library
    ann.drop()
    await until(lambda: not door.server.online)
    (entry,) = library.entries()
    os.utime(entry.path, (time.time() - 600,) * 2)
    ann = await door.join("ann", "resume", "the time counts")
    await ann.press("p", lambda: "PAUSED" not in ann.text)
    assert await win(door, ann, "ann") >= 600
    assert [*await lists(door, "ann")] == [("mines", "intermediate")]


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize(("away", "back"), [("p", "p"), ("?", " "), ("\x1b[O", "p")])
async def test_the_time_of_a_pause_counts_in_minesweeper(door, monkeypatch, away, back):
    ann = await open_board(door, "ann")
    clock = member(door, "ann").session.clock
    real = time.time
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: real() - 300)
        await ann.press(away, lambda: clock.paused)
    await ann.press(back, lambda: not clock.paused)
    assert await win(door, ann, "ann") >= 300


async def test_a_watcher_sees_no_board_that_its_player_has_paused(door):
    ann = await open_board(door, "ann")
    again = await door.join("ann")
    await again.choose("Friends", "Others may watch")
    await again.choose("Watch    ann", "Watching ann")
    await ann.press("p", "PAUSED")
    await again.see("PAUSED ann")
    assert not any(digit in line for line in again.text.split("\n")[3:-3] for digit in "1234")


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("way", ["pause", "help", "drop"])
async def test_an_action_game_that_stood_still_is_ranked_but_on_no_list(door, way):
    ann = await door.join("ann", "missiles", "0/50")
    await ann.press(" ", lambda: member(door, "ann").session.world.now > 0)
    if way == "drop":
        ann.drop()
        await until(lambda: not door.server.online)
        ann = await door.join("ann", "resume", "PAUSED")
    else:
        await ann.press("p" if way == "pause" else "?", "no top ten")
    await ann.press("p", lambda: not member(door, "ann").session.clock.paused)
    await lose_missiles(door, ann, "ann")
    assert await lists(door, "ann") == {}
    assert [row.ranked for row in member(door, "ann").arcade.scores.rows()] == [True]
    assert "no top ten: paused" in ann.text


def test_a_pause_is_not_forgotten_by_leaving_where_the_game_waits_anyway(arcade):
    note_pause(session := play(begin(arcade, "siege"), Fire(), 1000))
    while not session.world.query(Offer):
        play(session, 1000)
    play(session, 1000).close()
    FairPlay(again := resume(arcade), time.time)
    assert (again.counts().ranked, again.counts().why) == (True, "paused")


@pytest.mark.exhaustive
async def test_a_replay_in_a_second_window_keeps_a_board_off_the_list(door):
    ann = await open_board(door, "ann")
    first, again = member(door, "ann"), await door.join("ann")
    await again.choose("Replays", "unfinished")
    await again.press(ENTER, "your unfinished game will not count")
    await again.press("y", "play on")
    await again.quit()
    await until(lambda: door.server.online == [first])
    await win(door, ann, "ann")
    assert await lists(door, "ann") == {}


async def test_a_key_that_saves_nothing_here_costs_nothing(door):
    ann = await open_board(door, "ann")
    await ann.press("x", "saves no files")
    await win(door, ann, "ann")
    assert [*await lists(door, "ann")] == [("mines", "intermediate")]


async def first_wins(first, second):
    await first.see("h hit")
    await first.press("h", lambda: "Total 0" in first.text and first.text.count("Total 0") == 1)
    await second.see("h hit")
    await second.press("s", "stands")
    await first.see("h hit")
    await first.press("s", "WINS")


async def test_a_duel_at_one_keyboard_is_on_no_list(door):
    ann = await door.join("ann", "duel --deal-speed 1", "Player 1's turn")
    for key, then in (("h", "Player 2's turn"), ("s", "Player 1's turn"), ("s", "WINS")):
        await ann.press(key, then)
    assert await lists(door, "ann") == {}


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("rival", ["bob", "guest"])
async def test_a_duel_counts_only_between_two_players_with_keys(door, rival):
    ann = await door.join("ann", "duel --room a --deal-speed 1", "Waiting")
    other = await door.join(rival, "duel --room a", key=None if rival == "guest" else "own")
    await first_wins(ann, other)
    for one in door.server.online:
        await until(one.arcade.worker.submit(lambda: None).done)
    expected = {("duel", "two players"): [("ann", "1 win")]} if rival == "bob" else {}
    assert await lists(door) == expected


@pytest.mark.exhaustive
async def test_a_list_of_wins_plays_no_recording(door):
    ann = await door.join("ann", "duel --room a --deal-speed 1", "Waiting")
    await first_wins(ann, await door.join("bob", "duel --room a"))
    await until(door.server.top_tens.levels)
    eve = await door.join("eve")
    await eve.choose("Top tens", "top ten")
    await eve.press(ENTER, "1.  ann")
    await eve.press(ENTER, "no replays")


def stand_until(table, rounds):
    while table.world.result_count < rounds:
        play(table, Deal(), 2000, Choose("decline"), 2000, Choose("stand"), 5000)


def test_blackjack_goes_by_the_sum_of_at_least_a_hundred_rounds(tmp_path):
    with VirtualServer(tmp_path) as host:
        ann = host.admit("ann")
        table = begin(ann.arcade, "blackjack", bet=1)
        for rounds, places in ((99, 0), (100, 1)):
            stand_until(table, rounds)
            ann.on_result()
            total = sum(row.score for row in host.rows(ann))
            assert len(host.server.top_tens.levels()) == places
        (place,) = host.server.top_tens.levels()["blackjack", "6 decks"]
        assert (place.feat, host.server.top_tens.has_replay(place)) == (
            f"{total / 100:+.1f} bets in 100",
            False,
        )
        table.close()


def test_a_new_bankroll_does_not_cancel_a_bad_hand_on_a_server(tmp_path):
    with VirtualServer(tmp_path) as host:
        table = begin(arcade := host.admit("ann").arcade, "blackjack")
        while (
            play(table, Deal(), 2000, Choose("decline"), 2000).world.one(Table).phase != "playing"
        ):
            pass
        table.close()
        again = begin(arcade, "blackjack", bankroll=50)
        assert (again.header.id, again.needs_replacing) == (table.header.id, True)
        assert arcade.next_request(again, {}).chosen["bankroll"] == 50
        again.close()


@pytest.mark.exhaustive
async def test_friends_lists_everybody_and_a_player_sees_who_watches(door):
    ann = await door.join("ann", "siege", "WAVE 1")
    await door.join("cy", see="Friends")
    bob = await door.join("bob")
    await bob.choose("Friends", "Here     cy")
    await bob.choose("Watch    ann", "Watching ann")
    await ann.see("bob is watching")
    assert member(door, "ann").audience == ["bob"]
    await bob.press(ESC, "Here     cy")
    assert member(door, "ann").audience == []


async def test_a_small_window_in_a_room_does_not_claim_a_pause(door):
    ann = await door.join("ann", "duel --room a", "Waiting")
    await door.join("bob", "duel --room a", "ann's turn")
    ann.screen.resize(8, 30)
    ann.channel.change_terminal_size(30, 8)
    await ann.see("The game goes on")
    assert "PAUSED" not in ann.text


def test_a_removed_players_folder_does_not_come_back_as_their_room_ends(tmp_path):
    with VirtualServer(tmp_path) as host:
        room, (ann, bob) = host.meet("duel", ["ann", "bob"])
        room.act(ann, Hit())
        host.server.leave(bob)
        shutil.rmtree(folder := host.settled(bob).folders.data, ignore_errors=True)
        room.end()
        host.wait_for_recordings(room)
        assert (folder.exists(), len([*ann.arcade.library.entries()])) == (False, 1)


async def test_endless_missiles_have_a_list_of_their_own(tmp_path):
    async with serving(tmp_path) as door:
        for name, words in (("ann", "missiles --endless"), ("bob", "missiles")):
            friend = await door.join(name, words, "help")
            await friend.press(
                " ", lambda name=name: member(door, name).session.world.query(Bullet)
            )
            await lose_missiles(door, friend, name)
        found = await lists(door, "ann", "bob")
        assert {level: [name for name, _ in places] for level, places in found.items()} == {
            ("missiles", "normal endless"): ["ann"],
            ("missiles", "normal"): ["bob"],
        }


@pytest.mark.exhaustive
async def test_a_watcher_follows_a_player_into_a_lesson_and_back(door):
    ann = await open_board(door, "ann", "mines --level intermediate --seed 1")
    bob = await door.join("bob")
    await bob.choose("Friends", "Others may watch")
    await bob.choose("Watch    ann", "Watching ann")
    session = member(door, "ann").session
    board, cells = session.world.one(Board), enumerate(session.world.query(Cell))
    mine = next(index for index, (cell, _) in cells if session.world.has(cell, Mine))
    play(session, Point(*board.point(mine)), Open()).catch_up()
    await ann.see("i details")
    await ann.press("i", "e lesson")
    await ann.press("t", "Look at")
    await ann.press("e", "Lesson")
    await bob.see("Lesson")
    await ann.press(ESC, "GAME OVER")
    await bob.see("GAME OVER")
