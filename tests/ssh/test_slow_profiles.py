"""A newcomer's folder is made in the background, and nothing of theirs is lost meanwhile."""

import threading

from arcade_cards.duel.events import Hit
from arcade_ecs.server.lists.top_tens import TopTens
from arcade_ecs.server.players.registry import PlayerRegistry, Profile
from arcade_ecs.server.rooms.room import Room
from support import PATIENCE_S
from virtual_server import VirtualServer


def test_a_room_that_ends_before_its_newcomers_are_saved_gives_them_the_game(tmp_path, monkeypatch):
    disk_is_free = threading.Event()
    write = Profile.write
    wait_until_saved = PlayerRegistry.wait_until_saved
    hand_out = Room._hand_out

    def slow_write(profile, folder):
        disk_is_free.wait(PATIENCE_S)
        write(profile, folder)

    def free_the_disk_and_wait(registry):
        disk_is_free.set()
        wait_until_saved(registry)

    def hand_out_and_free_the_disk(room, ended_only):
        hand_out(room, ended_only=ended_only)
        disk_is_free.set()

    monkeypatch.setattr(TopTens, "update", lambda *_: None)  # Reading scores makes the folder too.
    monkeypatch.setattr(Profile, "write", slow_write)
    monkeypatch.setattr(PlayerRegistry, "wait_until_saved", free_the_disk_and_wait)
    monkeypatch.setattr(Room, "_hand_out", hand_out_and_free_the_disk)
    with VirtualServer(tmp_path) as host:
        room, players = host.meet("duel", ["ann", "bob"])
        room.act(players[0], Hit())
        room.end()
        host.wait_for_recordings(room)
        assert [len([*player.arcade.library.entries()]) for player in players] == [1, 1]
