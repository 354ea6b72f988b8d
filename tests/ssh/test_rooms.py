"""Two terminals, one game."""

import time
from dataclasses import replace

import pytest
from arcade_snake import GAME as SNAKE

from arcade_ecs import Seats
from friends import new_key, served_by_the_command, serving
from sessions import rows
from support import DOWN, ENTER, ESC, until

ROOM = "duel --room Attic --deck 13,2,12 --deal-speed 1"


async def pair(door, words=ROOM, **more):
    ann = await door.join("ann", words, "Waiting", **more)
    bob = await door.join("bob", "duel --room attic", "ann's turn", **more)
    await ann.see("ann's turn")
    return ann, bob


async def ann_busts(ann, bob):
    await ann.press("h", "bob's turn")
    await bob.press("h", "Total 2")
    await bob.see("ann's turn")
    await ann.press("h", "BOB WINS")
    await bob.see("BOB WINS")


async def outcomes(door, name):
    await door.join(name, see="Friends")
    return [row.outcome for row in rows(door.server.online[-1].arcade)]


@pytest.mark.exhaustive
async def test_each_can_act_only_for_their_own_seat(door):
    ann, bob = await pair(door)
    assert "h hit" in ann.text
    assert "h hit" not in bob.text
    await bob.press("hst?", "Standing is final")
    await bob.press(ESC, "ann's turn")
    await ann.press("t", "Tip:")
    await ann.press("h", "bob's turn")
    assert "Tip:" not in bob.text
    await ann.press("hsp", "does not pause")
    await bob.press("h", "Total 2")
    assert "Total 13" in bob.text
    assert "stands" not in bob.text


@pytest.mark.exhaustive
async def test_a_later_one_watches(door):
    ann, bob = await pair(door)
    eve = await door.join("eve", "duel --room attic", "Watching ann and bob")
    eve.send("s")
    await ann_busts(ann, bob)
    await eve.see("BOB WINS")


async def test_a_round_is_a_win_for_one_and_a_loss_for_the_other(door):
    await ann_busts(*await pair(door))
    assert (await outcomes(door, "ann"), await outcomes(door, "bob")) == (["lost"], ["won"])


async def test_a_dropped_player_gets_the_seat_back_and_the_other_is_told(door):
    ann, bob = await pair(door)
    await ann.press("h", "bob's turn")
    bob.drop()
    await ann.see("bob has left")
    await door.join("bob", "duel --room attic", "Watching", key=new_key())
    bob = await door.join("bobby", "duel --room attic", "h hit", key=door.key("bob"))
    await ann.see("bob is back")
    await bob.press("h", "Total 2")


async def test_a_player_takes_over_from_a_connection_that_hangs(door):
    ann, _ = await pair(door)
    again = await door.join("ann", "duel --room attic", "h hit")
    await ann.see("took your seat elsewhere")
    await again.press("h", "Total 13")


@pytest.mark.exhaustive
async def test_a_room_outlasts_both_players_and_the_server(tmp_path):
    async with serving(tmp_path) as first:
        ann, _ = await pair(first)
        await ann.press("h", "bob's turn")
    async with serving(tmp_path) as door:
        door.keys = first.keys
        await door.join("eve", "duel --room attic", "Waiting")
        bob = await door.join("bob")
        await bob.choose("Friends", "Others may watch")
        await bob.choose("Go on", "ann has left")
        await bob.press("h", "Total 2")
        await door.join("ann", "resume", "h hit")


async def test_two_meet_from_the_menu_for_a_match_of_five(door):
    ann, bob = await door.join("ann"), await door.join("bob")
    for friend in (ann, bob):
        await friend.choose("Friends", "Others may watch")
    await ann.choose("for anybody", "Waiting")
    await bob.choose("Join", "first to 5")
    await ann.see("ann 0 – 0 bob")


async def test_a_word_can_be_typed_in_the_menu_and_is_not_listed(door):
    await door.join("ann", ROOM, "Waiting")
    bob = await door.join("bob")
    await bob.choose("Friends", "Others may watch")
    assert "Join" not in bob.text
    await bob.choose("by a word", "by the word")
    await bob.press("ATTIC" + ENTER, "ann's turn")


@pytest.mark.exhaustive
async def test_after_a_match_each_has_the_recording_and_r_plays_again(door):
    ann, bob = await pair(door, ROOM + " --first-to 1")
    await bob.press("r", "Finish this game first")
    await ann_busts(ann, bob)
    assert "BOB WINS THE MATCH" in ann.text
    bob.send("r")
    await ann.see("ann 0 – 0 bob")
    libraries = [member.arcade.library for member in door.server.online]
    await until(lambda: all(list(library.entries()) for library in libraries))
    await bob.press(ESC, "Replays")
    await bob.choose("Replays", "won")
    await bob.press(ENTER, "BOB WINS THE MATCH")
    assert await outcomes(door, "bob") == ["won"]


@pytest.mark.exhaustive
async def test_whoever_is_left_can_give_up_and_wait_for_another(door):
    ann, bob = await pair(door)
    await ann.press("h", "bob's turn")
    await bob.quit()
    await ann.see("bob has left")
    await ann.press("r", "Give up this game")
    await ann.press("y", "Waiting")
    await door.join("eve", "duel --room attic", "ann 0 – 0 eve")


async def test_a_second_window_takes_over_the_seat_and_leaves_the_friends_free(door):
    first = await door.join("ann", ROOM, "Waiting")
    second = await door.join("ann", ROOM, "Waiting")
    await first.see("You took your seat elsewhere")
    await door.join("bob", ROOM, "ann 0 – 0 bob")
    await second.see("h hit")


async def test_guests_can_play_and_their_room_is_not_kept(door, tmp_path):
    ann, bob = await pair(door, key=None)
    await ann.press("h", "bob's turn")
    bob.drop()
    await ann.see("bob has left")
    await door.join("bob", "duel --room attic", "h hit", key=None)
    door.close()
    await until(
        lambda: not door.server.rooms.all and not any((tmp_path / "server/rooms").iterdir())
    )


@pytest.mark.exhaustive
async def test_a_room_is_private_if_one_of_its_players_is(door):
    await pair(door)
    door.server.set_private(door.server.online[0], private=True)
    assert "turned watching off" in await door.refusal("eve", "duel --room attic")


async def test_an_old_room_ends(door):
    ann, bob = await pair(door)
    await ann.press("h", "bob's turn")
    await ann.quit()
    await bob.quit()
    (room,) = door.server.rooms.all
    room.plan.left_at = time.time() - 8 * 24 * 3600
    await door.join("eve", "duel --room cellar", "Waiting")
    assert room.gone


@pytest.mark.exhaustive
async def test_any_game_can_have_seats_and_one_against_the_clock_waits(tmp_path):
    seats = Seats(3, lambda names: {}, lambda world, seat, action: seat == 0)
    async with serving(tmp_path, games={"snake": replace(SNAKE, seats=seats)}) as door:
        friends = [
            await door.join(name, "snake --room a --snake-speed 60s", "Waiting") for name in "ab"
        ]
        await door.join("c", "snake --room a", "You play as c")
        (room,) = door.server.rooms.all
        await friends[0].see("Ready in")
        await until(lambda: not room.session.clock.paused)
        friends[1].drop()
        await friends[0].see("b has left")
        assert room.session.clock.paused


@pytest.mark.exhaustive
async def test_a_room_with_a_guest_is_kept_for_the_player_with_a_key(tmp_path):
    async with serving(tmp_path) as first:
        ann = await first.join("ann", ROOM, "Waiting")
        await first.join("bob", ROOM, "ann's turn", key=None)
        await ann.see("h hit")
        await ann.press("h", "bob's turn")
    async with serving(tmp_path) as door:
        await door.join("ann", "resume", "Total 13", key=first.key("ann"))
        await door.join("bob", ROOM, "h hit", key=None)


@pytest.mark.exhaustive
async def test_a_key_keeps_few_rooms_whoever_opened_them(tmp_path):
    async with serving(tmp_path, rooms_for_a_key=1) as door:
        for word in "abc":
            guest = await door.join(word, f"duel --room {word} --deal-speed 1", "Waiting", key=None)
            ann = await door.join("ann", f"duel --room {word}", "turn")
            await guest.see("h hit")
            await guest.press("h", "ann's turn")
            await guest.quit()
            await ann.quit()
        await door.join("eve", "duel --room d", "Waiting")
        assert [room.plan.word for room in door.server.rooms.all] == ["c", "d"]


@pytest.mark.exhaustive
@pytest.mark.parametrize("match_is_over", [False, True])
async def test_after_a_kill_a_room_with_no_game_to_go_on_is_gone(tmp_path, match_is_over):
    async with served_by_the_command(tmp_path) as first:
        players = await pair(first, ROOM + " --first-to 1")
        if match_is_over:
            await ann_busts(*players)
        first.process.kill()
        await first.process.wait()
    async with serving(tmp_path) as door:
        door.keys = first.keys
        await door.join("ann", ROOM, "Waiting")
        await until(lambda: len([*tmp_path.glob("players/*/*/*.rec")]) == 2 * match_is_over)


async def test_a_player_is_told_that_the_other_chose_the_cards(door):
    _, bob = await pair(door)
    assert "Not ranked, because of the deck" in bob.text


async def test_options_that_come_too_late_are_mentioned_and_hold_for_the_next_room(door):
    ann = await door.join("ann", "duel --room attic", "Waiting")
    bob = await door.join("bob", "duel --room attic --first-to 3", "this room already had")
    await ann.quit()
    await bob.see("ann has left")
    await bob.press("ry", "Waiting")
    await door.join("eve", "duel --room attic", "first to 3")


@pytest.mark.exhaustive
async def test_a_watcher_follows_a_player_into_a_room_and_out(door):
    ann = await door.join("ann", "siege", "WAVE 1")
    eve = await door.join("eve")
    await eve.choose("Friends", "Others may watch")
    await eve.choose("Watch    ann", "Watching ann")
    bob = await door.join("bob", ROOM, "Waiting")
    await ann.press(ESC, "Friends")
    await ann.choose("Friends", "Others may watch")
    await ann.choose("by a word", "by the word")
    ann.send("attic" + ENTER)
    await eve.see("Watching bob and ann")
    await bob.press("h", "ann's turn")
    await eve.see("Total 13")
    await eve.press("?", "nothing that you press")
    await eve.press(ESC, lambda: "nothing that you press" not in eve.text)
    await bob.quit()
    await eve.see("bob has left")
    ann.send(ESC)
    await eve.see("Waiting for ann")


async def test_the_cursor_stays_on_a_word_while_rooms_open_above_it(door):
    bob = await door.join("bob")
    await bob.choose("Friends", "Others may watch")
    await bob.choose("by a word", "by the word")
    ann = await door.join("ann")
    await ann.choose("Friends", "Others may watch")
    await ann.choose("for anybody", "Waiting")
    await bob.press("a", "Join")
    assert "▸ Meet" in bob.text


@pytest.mark.exhaustive
async def test_a_bug_in_a_room_ends_that_game_and_no_visit(tmp_path, caplog):
    seats = Seats(2, lambda names: {}, lambda world, seat, action: 1 / 0)
    async with serving(tmp_path, games={"snake": replace(SNAKE, seats=seats)}) as door:
        ann = await door.join("ann", "snake --room a --snake-speed 60s", "Waiting")
        bob = await door.join("bob", "snake --room a", "Ready in")
        await bob.see(lambda: "Ready in" not in bob.text)
        await bob.press(DOWN, "That game has ended")
        await ann.see("That game has ended")
        assert "ZeroDivisionError" in caplog.text
        await ann.quit()
        await bob.quit()


@pytest.mark.exhaustive
async def test_a_player_who_comes_back_to_the_menu_is_told_who_waits_for_them(door):
    _, bob = await pair(door)
    await bob.quit()
    bob = await door.join("bob", see="ann waits for you in Twenty-One Duel")
    await bob.choose("Friends", "room attic  waiting")
    await bob.choose("Go on", "ann's turn")


async def test_friends_counts_a_player_with_two_windows_once(door):
    await door.join("ann", see="Friends")
    await door.join("ann", see="Friends")
    await (await door.join("bob")).choose("Friends", "You are bob. 2 are here.")


@pytest.mark.exhaustive
async def test_turning_watching_off_also_hides_a_room_that_the_player_is_away_from(door):
    ann, _ = await pair(door)
    await ann.press(ESC, "Top tens")
    await ann.choose("Settings", "Theme")
    await ann.choose("Others may watch", "watch  off")
    assert "turned watching off" in await door.refusal("eve", "duel --room attic")
    await ann.choose("Others may watch", "watch  on")
    await door.join("eve", "duel --room attic", "Watching ann and bob")


async def test_esc_from_a_room_leaves_the_menu_on_the_way_back_to_it(door):
    ann, _ = await pair(door)
    await ann.press("h", "bob's turn")
    await ann.press(ESC, "Your game: ann and bob")
    await ann.press(ENTER, "Go on")
    await ann.press(ENTER, "bob's turn")
