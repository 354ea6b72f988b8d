"""A server's folder of version 3 opens whole, with its linked key and its strike."""

import json

import asyncssh
import pytest

from friends import new_key, serving
from released_3 import (
    EXPECTED,
    assert_results_are_kept,
    copy_of,
    go_back_to_the_last_day,
    has_row,
    with_keys_of,
)
from support import ENTER, ESC, command, sampled

SERVER = EXPECTED["server"]


@pytest.fixture
def folder(tmp_path, monkeypatch, calendar):
    go_back_to_the_last_day(monkeypatch, calendar)
    return copy_of("server", tmp_path / "server")


@pytest.fixture
async def door(folder, monkeypatch):
    """No private key is kept, so a new key stands in for each, under the old one's fingerprint."""
    keys = {name: new_key() for name in SERVER["fingerprints"]}
    released = {key.get_fingerprint(): SERVER["fingerprints"][name] for name, key in keys.items()}
    real = asyncssh.SSHKey.get_fingerprint
    monkeypatch.setattr(
        asyncssh.SSHKey, "get_fingerprint", lambda key: released.get(real(key), real(key))
    )
    async with serving(folder) as door:
        door.keys.update(keys)
        yield door


async def see_places(friend, places):
    for number, (name, feat) in enumerate(places, 1):
        await friend.see(lambda row=(f"{number}.", name, feat): has_row(friend.text, *row))


def test_the_operator_finds_every_player_and_the_linked_key(folder):
    found = json.loads(command("admin", "players", "--json", "--data", folder).stdout)["players"]
    wanted = SERVER["admin_players"]
    assert [with_keys_of(*pair) for pair in zip(wanted, found, strict=True)] == wanted


@pytest.mark.parametrize(
    "player", sampled(SERVER["admin_players"], 4, lambda player: player["name"])
)
def test_every_result_of_a_player_keeps_every_field(folder, home, player):
    (home / "data").mkdir()
    (folder / "players" / player["id"]).rename(home / "data/arcade-ecs")
    assert_results_are_kept(command("scores", "--json").stdout, SERVER["players"][player["name"]])


@pytest.mark.exhaustive
def test_every_recording_verifies(folder):
    recordings = list(folder.rglob("*.rec"))
    assert len(recordings) == 20
    for path in recordings:
        assert command("replay", path, "--verify").returncode == 0, path


async def test_the_top_tens_keep_the_merged_result_the_strike_and_the_pair(door):
    bob = await door.join("bob")
    await bob.choose("Top tens", "normal pair")
    await bob.see(lambda: has_row(bob.text, "normal pair", "bob", "cat", "645, wave 3"))
    await bob.choose("pocket", "4.")
    await see_places(bob, SERVER["top_tens"]["mines pocket"])
    await bob.press(ENTER, "seek")  # The leader's replay came from the linked key's folder.


async def test_the_daily_list_keeps_its_places(door):
    bob = await door.join("bob", "daily")
    await bob.choose("lists", "leader")
    await bob.see(lambda: has_row(bob.text, "missiles", "ann", "0 points"))
    await bob.choose("mines", "2.")
    await see_places(bob, SERVER["today"]["mines"])
    await bob.press(ESC, "leader")


@pytest.mark.parametrize("key", ["ann", "laptop"])
async def test_both_keys_play_as_one_player_with_the_merged_bankroll(door, key):
    await door.join(key, "blackjack", "Bankroll 1015.00")
    assert [member.name for member in door.server.online] == ["ann"]


async def test_an_unfinished_daily_try_goes_on(door):
    cat = await door.join("cat", "daily")
    await cat.see(lambda: has_row(cat.text, "Minesweeper", "unfinished"))
    await cat.choose("Minesweeper", "Going on with your first try")


async def test_the_secret_gives_the_same_daily_game(door, folder):
    eve = await door.join("eve", "daily missiles")
    await eve.see(lambda: "Ready" in eve.text or "0/50" in eve.text)
    await eve.press(ENTER, "0/50")
    seeds = {
        header["seed"]
        for path in folder.glob("players/*/recordings/*-missiles.rec")
        if (header := json.loads(path.read_bytes().split(b"\n")[0]))["daily"] == EXPECTED["today"]
    }
    assert len(list(folder.glob("players/*/recordings/*-missiles.rec"))) == 4
    assert len(seeds) == 1


async def test_the_room_goes_on_and_the_linked_key_takes_its_players_seat(door):
    ann = await door.join("laptop", "duel --room attic", "bob has left")
    bob = await door.join("bob", "duel --room attic", "bob's turn")
    await bob.see("Total 2")
    bob.send("s")
    await ann.see("ann's turn")
    await ann.press("s", "ANN WINS")
