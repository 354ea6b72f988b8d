"""The file of keys, and logins that take their time."""

import asyncio
import sqlite3
from dataclasses import replace

import asyncssh
import pytest

from arcade_ecs import BadInput, File, Number, Option, Options
from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.server.limits import ServedCatalogue
from arcade_ecs.server.ssh.keys import AuthorizedKeys
from friends import LOOPBACK, new_key, serving
from support import until


def public(key):
    return key.export_public_key().decode().strip()


async def test_a_bad_line_costs_only_that_line(tmp_path, caplog):
    ann, path = new_key(), tmp_path / "keys"
    path.write_text(f"{public(new_key())[:50]}\n{public(ann)}\n")
    async with serving(tmp_path / "data", AuthorizedKeys(path)) as door:
        await door.join("ann", see="Friends", key=ann)
    assert caplog.text.count("line 1 of") == 1


@pytest.mark.parametrize(
    "option",
    ["cert-authority", "verify-required", 'command="a b,c"', "restrict", "no-pty", "colour"],
)
def test_an_option_that_cannot_be_honoured_is_refused_by_name(tmp_path, option):
    (path := tmp_path / "keys").write_text(f"{option} {public(new_key())}")
    with pytest.raises(BadInput, match=f"line 1 .*'{option.partition('=')[0]}'"):
        AuthorizedKeys(path)


@pytest.mark.parametrize(
    ("options", "admitted"),
    [
        ('expiry-time="20010101"', False),
        ('expiry-time="29990101",restrict,pty', True),
        ('from="10.0.0.0/8,192.0.2.1"', False),
        ('From="127.0.0.0/8",no-X11-forwarding', True),
    ],
)
def test_options_hold_as_under_sshd(tmp_path, options, admitted):
    (path := tmp_path / "keys").write_text(f'{options} {public(key := new_key())} a "b')
    assert AuthorizedKeys(path).admits(key.convert_to_public(), LOOPBACK) == admitted


async def test_a_revoked_key_is_out_at_once_and_opens_no_more_visits(tmp_path):
    key, path = new_key(), tmp_path / "keys"
    path.write_text(public(key))
    async with serving(tmp_path / "data", AuthorizedKeys(path)) as door:
        ann = await door.join("ann", "duel", "turn", key=key)
        path.write_text("")
        assert "no longer admitted" in (await ann.connection.run("help")).stderr
        await ann.see("no longer admitted")
        await until(lambda: not door.ssh.connections)


async def test_the_twentieth_key_gets_in_under_a_name_with_an_emoji(tmp_path):
    keys, path = [new_key() for _ in range(20)], tmp_path / "keys"
    path.write_text(public(keys[-1]))
    alone = {"known_hosts": None, "config": None, "agent_path": None}
    async with (
        serving(tmp_path / "data", AuthorizedKeys(path)) as door,
        asyncssh.connect(LOOPBACK, door.port, username="ann🎲", client_keys=keys, **alone) as link,
    ):
        await link.create_process(term_type="xterm")
        await until(lambda: [member.name for member in door.server.online] == ["ann🎲"])


async def test_mute_connections_go_before_one_that_is_at_the_fingerprint_question(tmp_path):
    async with serving(tmp_path, logins=3) as door:
        _, asking = await asyncio.open_connection(LOOPBACK, door.port)
        asking.write(b"SSH-2.0-OpenSSH_9.2\r\n")
        await until(lambda: door.ssh.connections and not door.ssh.connections[0]._is_mute())
        (login,) = door.ssh.connections
        idle = [await asyncio.open_connection(LOOPBACK, door.port) for _ in range(6)]
        await door.join("ann", see="Friends")
        assert login in door.ssh.connections
        for writer in (asking, *(writer for _, writer in idle)):
            writer.close()


def test_a_server_offers_no_option_that_may_open_a_file():
    class Maze(File):
        metavar = "MAZE"

    class Path(Option):
        metavar = "FILE"

    class Counted(Number):
        def read(self, raw):
            raise AssertionError

    class Mixed(Options):
        maze, path = Maze("", "A maze."), Path("", "A path.")
        counted, plain = Counted(1, 1, 9, "From a file."), Number(1, 1, 9, "A number.")

    game = replace(Catalogue().load("missiles"), options=Mixed, remembers=(), demo_options={})
    served = ServedCatalogue(Catalogue({"mixed": game})).load("mixed")
    assert [option.name for option in served.options.settable()] == ["plain"]


async def test_a_newcomer_who_only_looks_at_a_game_has_no_database_made(door, monkeypatch):
    def refuse(*_, **__):
        opened.append(True)
        raise sqlite3.OperationalError

    opened = []
    monkeypatch.setattr(sqlite3, "connect", refuse)
    ann = await door.join("ann", "duel", see="help")
    [player] = door.server.online
    await asyncio.wrap_future(player.arcade.worker.submit(lambda: None))
    assert not opened
    await ann.quit()


async def test_a_visit_that_is_cut_off_before_its_first_frame_leaves_nobody_behind(
    door, monkeypatch
):
    queue, turns, is_cut_off = door.ssh.frame_queue, [], asyncio.Event()
    wait = queue.wait_as_newcomer

    async def wait_longer():
        turns.append(await wait())
        if len(turns) == 2:
            await is_cut_off.wait()

    monkeypatch.setattr(queue, "wait_as_newcomer", wait_longer)
    ann = await door.join("ann", "mines")
    await until(lambda: len(turns) == 2)
    [player] = door.server.online
    player.send_away("Goodbye")
    is_cut_off.set()
    assert await ann.exit_status() == 0
    assert "Goodbye" in ann.text
    assert not door.server.online
