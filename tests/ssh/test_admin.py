"""The operator's commands, the file of limits, and the log."""

import asyncio
import errno
import json
import logging
import os
import shutil
import signal
import tarfile
from pathlib import Path

import pytest

from arcade_ecs import BadInput
from arcade_ecs.cli import admin as commands
from arcade_ecs.server import log
from arcade_ecs.server.admin import backup
from arcade_ecs.server.admin.commands import obey
from arcade_ecs.server.limits import Limits
from arcade_ecs.terminal import app
from friends import served_by_the_command, serving
from support import command, refusal, until
from virtual_server import VirtualServer

RELEASED = Path(__file__).parents[1] / "released/version-2/server"
EASY_WIN = "mines --width 6 --height 6 --mines 0"


async def admin(folder, *words):
    done = await asyncio.to_thread(command, "admin", *words, "--data", folder, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(RELEASED, tmp_path / "old")


def leaders(server):
    return {
        (level, place.profile.name, place.feat)
        for level, places in server.top_tens.levels().items()
        for place in places
    }


async def test_the_operator_sees_tells_kicks_and_bans(tmp_path):
    folder = tmp_path / ("long" * 40)
    async with serving(folder) as door:
        assert (folder / "admin").stat().st_mode & 0o077 == 0
        ann = await door.join("ann", "duel", "turn")
        (row,) = (await admin(folder, "who"))["players"]
        assert (row["name"], row["game"]) == ("ann", "duel")
        await admin(folder, "say", "Closing \x1b]0;x\a soon")
        await ann.see("Operator: Closing ?]0;x? soon")
        await admin(folder, "kick", "ANN")
        await ann.see("sent you away")
        ann, master = await door.join("ann", "duel", "turn"), await door.connect("ann")
        await admin(folder, "ban", "ann")
        await ann.see("banned you")
        assert "banned you" in (await master.run("mines", term_type="xterm")).stdout
        key = door.key("ann")
    assert (await admin(folder, "players"))["players"][0]["banned"]
    await admin(folder, "unban", "ann")
    async with serving(folder) as door:
        await door.join("ann", see="Friends", key=key)


@pytest.mark.exhaustive
def test_a_command_that_cannot_be_done_says_why(old, tmp_path):
    assert "no server is running" in refusal("admin", "kick", "ann", "--data", old)
    assert "did you mean 'cleo'" in refusal("admin", "ban", "cloe", "--data", old)
    assert "unknown game" in refusal("admin", "strike", "ann", "chess", "--data", old)
    assert "no server has used" in refusal("admin", "who", "--data", tmp_path / "none")
    assert not (tmp_path / "none").exists()


def test_only_the_folders_owner_may_give_commands(old, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: old.stat().st_uid + 1)
    with pytest.raises(BadInput, match="another user's"):
        commands.admin(["who", "--data", str(old)], standalone_mode=False)


async def test_a_strike_holds_at_once_and_outlasts_the_database(old):
    async with serving(old) as door:
        before = leaders(door.server)
        assert (await admin(old, "strike", "ann"))["struck"] > 0
        rest = {place for place in before if place[1] != "ann"}
        assert leaders(door.server) == rest != before
    for path in old.glob("players/*/scores.*"):
        path.unlink()
    with VirtualServer(old) as host:
        assert {place[1] for place in leaders(host.server)} == {place[1] for place in rest}


@pytest.mark.exhaustive
async def test_a_backup_of_a_running_server_restores(old, tmp_path):
    file, restored = tmp_path / "backup.tar.gz", tmp_path / "restored"
    async with serving(old) as door:
        dora = await door.join("dora", "duel --deck 7 --players Ann Bob", "Ann's turn")
        await dora.press("h", "Total 7")
        await admin(old, "backup", file)
        before, key, host_key = leaders(door.server), door.key("dora"), door.ssh.host_key
        players = [row["name"] for row in (await admin(old, "players"))["players"]]
    packed = file.read_bytes()
    assert file.stat().st_mode & 0o077 == 0
    assert "file exists" in refusal("admin", "backup", file, "--data", old)
    assert file.read_bytes() == packed
    with tarfile.open(file) as archive:
        archive.extraction_filter = lambda member, path: member
        archive.extractall(restored)
    async with serving(restored) as door:
        assert (leaders(door.server), door.ssh.host_key) == (before, host_key)
        assert [row["name"] for row in (await admin(restored, "players"))["players"]] == players
        assert len(door.server.rooms.all) == 1
        await door.join("dora", "resume", "Total 7", key=key)


def test_limits_are_read_like_settings_and_a_bad_file_changes_none(tmp_path):
    (path := tmp_path / "limits.toml").write_bytes(b"\xef\xbb\xbfPlayers = 5\r\nidle_s = '60'\r\n")
    (limits := Limits()).read(tmp_path)
    assert limits == Limits(players=5, idle_s=60)
    for text, cause in (("player = 1", "did you mean 'players'"), ("players = 0", "from 1 to")):
        path.write_text(text)
        with pytest.raises(BadInput, match=cause):
            limits.read(tmp_path)
    assert limits.players == 5


@pytest.mark.exhaustive
async def test_sighup_reads_the_limits_again(tmp_path):
    async with served_by_the_command(tmp_path / "data") as door:
        await door.join("ann", see="Friends")
        (tmp_path / "data/limits.toml").write_text("players = 1")
        door.process.send_signal(signal.SIGHUP)
        said = await door.process.stderr.readuntil(b"Read the limits again")
        assert f"folder is {tmp_path / 'data'}" in said.decode()
        assert "full, with 1" in await door.refusal("bob")


async def test_the_log_gives_results_and_load(tmp_path, caplog, monkeypatch):
    caplog.set_level(logging.INFO, "arcade_ecs")
    monkeypatch.setattr(log, "LOAD_S", 0.05)
    async with serving(tmp_path) as door:
        await (await door.join("ann", EASY_WIN)).press(" ", "YOU WIN")
        await until(lambda: "Load: 1 here, 1 game," in caplog.text)
    assert caplog.text.count("Result of 'ann' in mines") == 1


async def test_a_game_that_could_not_be_saved_is_not_called_saved(door, caplog):
    ann = await door.join("ann", "duel --deck 7", "turn")
    (member,) = door.server.online
    member.arcade.folders.data.mkdir(exist_ok=True)
    member.arcade.folders.recordings.touch()
    await ann.press("h", "Total 7")
    member.send_away("Goodbye.")
    await ann.see("trouble saving")
    assert "is saved" not in ann.text
    assert "A save failed for 'ann'" in caplog.text


@pytest.mark.parametrize("line", ["folder-bytes = 50", "recording-bytes = 4", "columns = 8"])
def test_a_limit_that_no_game_could_keep_to_is_refused(tmp_path, line):
    (tmp_path / "limits.toml").write_text(line)
    with pytest.raises(BadInput, match=f"{line.split()[0]}: .* is not a whole number from"):
        Limits().read(tmp_path)


def test_a_backups_name_does_not_lie_about_its_format(old, tmp_path):
    assert ".tar.gz" in refusal("admin", "backup", tmp_path / "backup.zip", "--data", old)
    assert not (tmp_path / "backup.zip").exists()


def test_a_backup_that_fails_half_way_names_the_cause_and_leaves_no_file(old, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tarfile.TarFile, "addfile", full)
    with pytest.raises(BadInput, match=r"backup\.tar\.gz: no space left"):
        backup.back_up(old, old.parent / "backup.tar.gz")
    assert not (old.parent / "backup.tar.gz").exists()


async def test_every_word_of_a_long_message_shows_in_a_game(door, monkeypatch):
    monkeypatch.setattr(app, "NOTICE_S", 0.5)
    ann, words = await door.join("ann", "duel", "turn"), [f"word{n:02}" for n in range(28)]
    await obey(door.server, "say", [" ".join(words)])
    for word in words:
        await ann.see(word)


@pytest.mark.exhaustive
async def test_a_message_reaches_those_who_wait_for_a_friend(door):
    ann = await door.join("ann", "duel --room a", "Waiting")
    bob = await door.join("bob", "duel --room a", "turn")
    await bob.quit()
    await ann.see("bob has left")
    dora, eve = await door.join("dora", "mines", "help"), await door.join("eve")
    await eve.choose("Friends", "Others may watch")
    await eve.choose("Watch    dora", "Watching dora")
    await dora.quit()
    await eve.see("dora left")
    await obey(door.server, "say", ["Closing soon"])
    for friend in (ann, eve):
        await friend.see("Operator: Closing soon")


async def test_the_log_knows_a_player_by_their_name_whatever_they_log_in_as(door, caplog):
    caplog.set_level(logging.INFO, "arcade_ecs")
    await (await door.join("ann", EASY_WIN)).press(" ", "YOU WIN")
    await (await door.join("root", see="Friends", key=door.key("ann"))).quit()
    assert "'ann' left" in caplog.text
