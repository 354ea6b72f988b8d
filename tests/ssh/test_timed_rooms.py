"""A room with a game against the clock counts down, and pauses when a player asks."""

from dataclasses import replace

import pytest
from arcade_snake import GAME as SNAKE

from arcade_ecs import BadInput, Seats
from friends import serving
from virtual_server import VirtualServer

GAMES = {"snake": replace(SNAKE, seats=Seats(2, lambda names: {}, lambda *_: True))}


def banners(host, room):
    """Each one that shows until the game runs."""
    seen = []
    while room.session.clock.paused:
        seen.append(room.banner)
        host.time.advance(1)
    return seen


def test_it_starts_after_a_countdown_and_still_counts_for_the_lists(tmp_path):
    with VirtualServer(tmp_path, GAMES) as host:
        room, _ = host.meet("snake", ["ann", "bob"])
        assert banners(host, room) == ["Ready in 3", "Ready in 2", "Ready in 1"]
        assert (room.session.world.now, room.banner, room.session.counts().listed) == (0, "", True)


def test_either_player_pauses_and_either_goes_on_after_a_countdown(tmp_path):
    with VirtualServer(tmp_path, GAMES) as host:
        room, (ann, bob) = host.meet("snake", ["ann", "bob"])
        host.time.advance(3.5)
        room.toggle_shared_pause(bob)
        host.time.advance(60)
        assert (room.banner, room.session.world.now) == ("PAUSED by bob", 500)
        room.toggle_shared_pause(ann)
        assert (len(banners(host, room)), room.session.world.now) == (3, 500)
        assert (room.session.counts().ranked, room.session.counts().listed) == (True, False)


def test_a_player_who_leaves_in_the_countdown_stops_it_until_they_are_back(tmp_path):
    with VirtualServer(tmp_path, GAMES) as host:
        room, (_, bob) = host.meet("snake", ["ann", "bob"])
        host.time.advance(2)
        room.stand(bob)
        host.time.advance(60)
        assert (room.banner, room.session.world.now) == ("Waiting for bob", 0)
        room.sit(bob)
        assert len(banners(host, room)) == 3


def test_a_game_of_turns_has_neither(tmp_path):
    with VirtualServer(tmp_path) as host:
        room, (ann, _) = host.meet("duel", ["ann", "bob"])
        assert banners(host, room) == []
        with pytest.raises(BadInput, match="does not pause"):
            room.toggle_shared_pause(ann)


@pytest.mark.exhaustive
async def test_both_players_and_a_watcher_see_who_paused(tmp_path):
    async with serving(tmp_path, games=GAMES) as door:
        ann = await door.join("ann", "snake --room a --snake-speed 60s", "Waiting")
        bob = await door.join("bob", "snake --room a", "You play as bob")
        eve = await door.join("eve", "snake --room a", "Watching")
        bob.send("p")
        for friend in (ann, bob, eve):
            await friend.see("PAUSED by bob")
        ann.send("p")
        await bob.see(lambda: "PAUSED" not in bob.text)
