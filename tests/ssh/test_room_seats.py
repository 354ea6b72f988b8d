"""A seat is its player's, here or away, and no room holds up anybody else."""

import logging
import os
import threading

import pytest

from friends import serving
from support import ENTER, ESC, PATIENCE_S, until

ROOM = "duel --room attic --deal-speed 1"


async def pair(door):
    ann = await door.join("ann", ROOM, "Waiting")
    bob = await door.join("bob", ROOM, "ann's turn")
    await ann.see("h hit")
    return ann, bob


async def draw_until_bust(friend, winner):
    while winner not in friend.text:
        before = friend.text
        await friend.press("h", lambda before=before: friend.text != before)


async def stand_quit_and_win(door):
    ann, bob = await pair(door)
    await ann.press("s", "bob's turn")
    await ann.quit()
    await bob.see("ann has left")
    await draw_until_bust(bob, "ANN WINS")


@pytest.mark.exhaustive
async def test_a_win_counts_at_once_for_a_player_who_has_left(door, caplog):
    caplog.set_level(logging.INFO)
    await stand_quit_and_win(door)
    await until(door.server.top_tens.levels)
    ann = await door.join("ann")
    await ann.choose("Top tens", "1 win")
    assert "ann" in ann.text
    assert caplog.text.count("Result of 'ann' in duel") == 1


@pytest.mark.exhaustive
async def test_that_win_outlasts_a_restart_and_counts_once_when_the_room_ends(tmp_path):
    async with serving(tmp_path) as first:
        await stand_quit_and_win(first)
    async with serving(tmp_path) as door:
        door.keys = first.keys
        await (await door.join("eve")).choose("Top tens", "1 win")
        bob = await door.join("bob", ROOM, "ann has left")
        await bob.press("ry", "Waiting")
        await until(lambda: len([*tmp_path.glob("players/*/recordings/*.rec")]) == 2)
    async with serving(tmp_path) as door:
        await (await door.join("eve")).choose("Top tens", "1 win")


@pytest.mark.exhaustive
async def test_a_seat_moves_to_a_new_window_after_a_change_of_name(door):
    ann, _ = await pair(door)
    settings = await door.join("ann")
    await settings.choose("Settings", "Theme")
    await settings.choose("Your name", "cancel")
    await settings.press("\x15anna" + ENTER, "Theme")
    await door.join("ann", ROOM, "h hit")
    await ann.see("You took your seat elsewhere")


@pytest.mark.exhaustive
async def test_nobody_is_offered_the_free_seat_of_their_own_room(door):
    first = await door.join("ann")
    await first.choose("Friends", "Others may watch")
    await first.choose("for anybody", "Waiting")
    second = await door.join("ann")
    await second.choose("Friends", "Go on")
    assert "Join" not in second.text
    await second.choose("Go on", "Waiting for another player")
    await first.see("You took your seat elsewhere")


@pytest.mark.usefixtures("calendar")
async def test_a_watcher_who_is_shown_nothing_is_not_said_to_be_watching(door):
    ann = await door.join("ann", "daily mines")
    await ann.see(lambda: "Ready" in ann.text or "flag" in ann.text)
    if "Ready" in ann.text:
        await ann.press(ENTER, "flag")
    bob = await door.join("bob")
    await bob.choose("Friends", "Others may watch")
    await bob.choose("Watch ", "Finish your own try")
    await ann.press(ESC, "Top tens")
    assert b"watching" not in ann.output
    await ann.choose("Friends", "Here     bob")
    assert "bob  watching" not in ann.text


class SlowDisk:
    """While it is held, whoever syncs a file waits. The event loop must never be among them."""

    def __init__(self):
        self.is_free = threading.Event()
        self.is_free.set()
        self.syncs_on_the_loop = 0

    def sync(self, descriptor):
        if threading.current_thread() is threading.main_thread():
            self.syncs_on_the_loop += 1
        else:
            self.is_free.wait(PATIENCE_S)


@pytest.fixture
def disk(door, monkeypatch):
    disk = SlowDisk()
    monkeypatch.setattr(os, "fsync", disk.sync)
    yield disk
    disk.is_free.set()


@pytest.mark.exhaustive
async def test_no_room_and_no_setting_syncs_a_file_on_the_loop(door, disk):
    ann, bob = await pair(door)
    await ann.press("s", "bob's turn")
    await bob.quit()
    await ann.press(ESC, "Top tens")
    await ann.choose("Settings", "Theme")
    await ann.choose("Others may watch", "watch  off")
    await ann.choose("Your name", "cancel")
    await ann.press("\x15anna" + ENTER, "Theme")
    await ann.choose("Link another key", "ssh ... link")
    await draw_until_bust(await door.join("bob", ROOM, "h hit"), "ANN WINS")
    assert disk.syncs_on_the_loop == 0


@pytest.mark.exhaustive
async def test_others_play_on_while_a_room_opens_and_its_keys_wait_for_the_game(door, disk):
    ann = await door.join("ann", ROOM + " --deck 13", "Waiting")
    disk.is_free.clear()
    await door.join("bob", ROOM, "Opening...")
    await ann.see("Opening...")
    ann.send("h")
    await (await door.join("eve", key=None)).choose("Friends", "3 are here")
    disk.is_free.set()
    await ann.see("Total 13")


async def test_a_room_that_everybody_leaves_while_it_opens_keeps_its_game(door, disk):
    ann, bob = await pair(door)
    await ann.press("s", "bob's turn")
    await ann.quit()
    disk.is_free.clear()
    await bob.quit()
    await (await door.join("bob", ROOM, "Opening...")).quit()
    disk.is_free.set()
    (room,) = door.server.rooms.all
    await until(lambda: not room.opening)
    await door.join("bob", ROOM, "h hit")


async def test_a_room_whose_recording_is_gone_says_so(door, tmp_path):
    ann, bob = await pair(door)
    await ann.press("s", "bob's turn")
    await ann.quit()
    await bob.quit()
    for path in tmp_path.glob("server/rooms/*/recordings/*.rec"):
        path.unlink()
    await door.join("bob", ROOM, "could not be saved, and is gone")
