"""A player's folder and a server's, both of version 2, open whole."""

import json
import os
import shutil
import time
from pathlib import Path

import pytest

from arcade_cards.blackjack.components import mistakes, worth
from arcade_cards.duel.events import Stand
from arcade_ecs import load_game
from arcade_ecs.session import opening
from arcade_ecs.session.request import Request
from arcade_ecs.storage.recording import checksum
from sessions import accuracy, arcade_in, begin, play
from support import command
from virtual_server import VirtualServer

RELEASED = Path(__file__).parents[1] / "released/version-2"
EXPECTED = json.loads((RELEASED / "expected.json").read_text("utf-8"))
PLAYER, SERVER = EXPECTED["player"], EXPECTED["server"]
ROOM = SERVER["room"]


def restore_times(folder, expected):
    for name, known in expected["recordings"].items():
        os.utime(folder / "recordings" / name, ns=(known["mtime_ns"],) * 2)


def facts(session):
    return checksum(session.game.facts_of(session.world))


def stored(arcade):
    """As `scores --json` lists them."""
    return [dict(zip(row._fields[:10], row, strict=False)) for row in arcade.scores.rows()]


def unfinished(how):
    return [n for n, known in PLAYER["recordings"].items() if known.get("released_resume") == how]


@pytest.fixture
def player(arcade):
    shutil.copytree(RELEASED / "player", folder := arcade.folders.data)
    restore_times(folder, PLAYER)
    return arcade_in(folder)


@pytest.fixture
def server(tmp_path, monkeypatch):
    """An hour after its room was left."""
    shutil.copytree(RELEASED / "server", folder := tmp_path / "server")
    for known in SERVER["players"].values():
        restore_times(folder / "players" / known["id"], known)
    restore_times(folder / "rooms" / ROOM["id"], ROOM)
    ahead, now = ROOM["left_at"] + 3600 - time.time(), time.time
    monkeypatch.setattr(time, "time", lambda: now() + ahead)
    with VirtualServer(folder) as host:
        yield host


def admit(server, name):
    return server.admit(name, SERVER["players"][name]["fingerprint"])


def test_every_result_and_standing_keeps_every_field(player):
    for _ in range(2):
        done = command("scores", "--json")
        found = json.loads(done.stdout)
        for row in (*found["results"], *filter(None, (s["best"] for s in found["standings"]))):
            assert (row.pop("daily"), row.pop("code")) == (None, None)
        assert found["results"] == PLAYER["scores"]["results"]
        assert (found["standings"], done.stderr) == (PLAYER["scores"]["standings"], "")


def test_every_recording_is_the_players_own_and_verifies(player):
    entries = {entry.path.name: entry for entry in player.library.entries() if entry.own}
    assert list(entries)[::-1] == PLAYER["oldest_first"]
    for name, known in PLAYER["recordings"].items():
        with player.playback(entries[name].path).finish() as world:
            assert world.result_count == known["results"], name
    assert {entry.path.name for entry in player.unfinished()} == {
        name for name, known in PLAYER["recordings"].items() if known["unfinished"]
    }


def test_unfinished_games_resume_to_the_same_facts_again_and_again(player):
    for name in unfinished("same position") * 2:
        known = PLAYER["recordings"][name]
        session = opening.resume(player, *(e for e in player.unfinished() if e.path.name == name))
        assert (facts(session), session.world.now) == (known["facts"], known["now"]), name
        assert ("seen" in session.counts().reasons) == known["seen"], name
        session.close()
        player.playback(player.library.folder / name).finish().close()
    assert (stored(player), player.notices.unread) == (PLAYER["scores"]["results"], [])


def test_an_older_table_goes_on_with_the_bankroll_of_the_last(player):
    for name in unfinished("new table"):
        session = opening.resume(player, *(e for e in player.unfinished() if e.path.name == name))
        assert worth(session.world) == PLAYER["bankroll_cents"], name
        session.close()
    assert stored(player) == PLAYER["scores"]["results"]


def test_the_open_round_the_bankroll_and_the_mistakes_are_waiting(player):
    assert player.scores.kept() == PLAYER["kept"]
    session = begin(player, "blackjack")
    assert facts(session) == PLAYER["recordings"][PLAYER["oldest_first"][-1]]["facts"]
    assert worth(session.world) == PLAYER["bankroll_cents"]
    assert mistakes(session.world) == PLAYER["mistakes"]
    session.close()


def test_the_result_of_the_killed_game_is_found(player):
    ((recording, number),) = PLAYER["not_in_database"]
    (row,) = [row for row in player.scores.rows() if row[:2] == (recording, number)]
    assert (row.outcome, row.ranked) == ("won", True)


def test_statistics_leave_out_bots_forks_and_tips(player):
    left_out = {
        name.rpartition("-")[0]
        for name, known in PLAYER["recordings"].items()
        if known["played_by"] == "bot"
        or any(
            words in known["mode"] for words in ("fork,", "fork after", "from a tip", "after a tip")
        )
    }
    (tipped,) = (n for n, known in PLAYER["recordings"].items() if "with a tip" in known["mode"])
    for row in player.scores.rows():
        is_out = row.recording in left_out or row[:2] == (tipped.rpartition("-")[0], 1)
        if row.game != "blackjack" or "decisions" in row.details:
            assert row.statistics != is_out, row
    own = [row for row in PLAYER["scores"]["results"] if row["recording"] not in left_out]
    rights = [decision[4] for row in own for decision in row["details"].get("decisions", ())]
    assert accuracy(player) == (sum(rights), len(rights)) == (14, 26)
    assert accuracy(player, "count accuracy") == (3, 4)


def test_the_bankroll_and_the_results_come_back_from_the_recordings_alone(player):
    player.folders.database.unlink()
    assert {row[:8] for row in player.scores.rows()} == {
        tuple(row.values())[:8] for row in PLAYER["scores"]["results"]
    }
    assert player.scores.kept()["blackjack"]["bankroll"] == PLAYER["bankroll_cents"]
    assert "rebuilt" in player.notices.unread[0]


@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_text("junk" * 99)])
def test_the_bankroll_and_the_results_outlast_the_database_once_it_has_been_opened(player, harm):
    player.scores.rows()
    harm(player.folders.database)
    assert stored(player) == PLAYER["scores"]["results"]
    assert player.scores.kept() == PLAYER["kept"]


def test_the_top_tens_of_a_server_are_as_they_were_but_for_single_rounds_of_blackjack(server):
    def feat(place):
        return place["label"] or f"{place['won']} win{'s' * (place['won'] != 1)}"

    expected = {
        (game, level): [(place["name"], feat(place)) for place in places]
        for game, levels in SERVER["top_tens"].items()
        for level, places in levels.items()
        if game != "blackjack"
    }
    levels = server.server.top_tens.levels().items()
    found = {level: [(p.profile.name, p.feat) for p in places] for level, places in levels}
    # That release had ties in no order. These are the orders in which the results were made.
    for tied, names in (("duel", "two players"), "ann cleo bob"), (("missiles", "hard"), "ann bob"):
        expected[tied].sort(key=lambda place, names=names: names.index(place[0]))
    assert found == expected


@pytest.mark.parametrize("name", SERVER["players"])
def test_a_key_finds_its_results_recordings_and_privacy(server, name):
    known, member = SERVER["players"][name], admit(server, name)
    assert (member.identity, member.private) == (known["id"], known["private"])
    assert stored(member.arcade) == known["scores"]["results"]
    assert member.arcade.scores.kept() == known["kept"]
    entries = [entry for entry in member.arcade.library.entries() if entry.own]
    assert [entry.path.name for entry in entries][::-1] == known["oldest_first"]
    for entry in entries:
        with member.arcade.playback(entry.path).finish() as world:
            assert world.result_count == known["recordings"][entry.path.name]["results"]


def test_a_room_goes_on_and_each_seat_gets_its_own_result_once(server):
    members, (known,) = (
        [admit(server, name) for name in ("ann", "bob")],
        ROOM["recordings"].values(),
    )
    for member in members:
        room = server.server.rooms.find(member, Request("duel", load_game("duel")), ROOM["word"])
        room.sit(member)
    server.opened(room)
    assert (room.folder.name, facts(session := room.session)) == (ROOM["id"], known["facts"])
    for member in members[::-1] * 2:
        room.act(member, Stand())
        play(session, 1000)
    assert session.world.result_count == known["results"] + 1
    outcomes = [session.world.result.of(seat).outcome for seat in range(2)]
    assert sorted(outcomes) in (["lost", "won"], ["draw", "draw"])
    room.end()
    server.wait_for_recordings(room)
    for member, outcome in zip(members, outcomes, strict=True):
        *before, last = stored(server.settled(member))
        assert before == SERVER["players"][member.name]["scores"]["results"]
        assert (last["round"], last["outcome"], last["ranked"]) == (3, outcome, True)
        copy = member.arcade.library.find(session.header.id)
        member.arcade.playback(copy.path).finish().close()
