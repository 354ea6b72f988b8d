"""A killed export or backup leaves nothing for good, and files reach the disk itself."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from arcade_ecs.storage import database
from arcade_ecs.storage.folders import replace_file
from sessions import begin, play
from support import COMMAND, Terminal, command

NO_PROCESS = 999_999_999


@contextmanager
def writing_into(folder, *words):
    """The command's process, once its draft has begun."""

    def heed_quit():
        signal.signal(signal.SIGQUIT, signal.SIG_DFL)

    with subprocess.Popen([COMMAND, *words], preexec_fn=heed_quit) as process:
        try:
            while not any(draft.stat().st_size for draft in folder.glob(".*")):
                assert process.poll() is None
                time.sleep(0.002)
            yield process
        finally:
            process.kill()


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


@pytest.mark.exhaustive
def test_ctrl_backslash_in_an_export_leaves_no_draft(arcade, out):
    play(begin(arcade, "duel", autopilot=True, seed=1), *[60_000] * 20).close()
    with writing_into(out, "replay", "--export", out / "a.cast") as process:
        process.send_signal(signal.SIGQUIT)
        assert process.wait() == 128 + signal.SIGQUIT
    assert list(out.iterdir()) == []


def test_a_killed_backup_has_no_final_name_and_the_next_clears_its_draft(tmp_path, out):
    server = tmp_path / "server"
    (server / "players").mkdir(parents=True)
    (server / "host_key").touch()
    (server / "large").write_bytes(os.urandom(1 << 20) * 60)
    with writing_into(out, "admin", "backup", out / "a.tgz", "--data", server):
        pass
    assert not (out / "a.tgz").exists()
    (server / "large").unlink()
    assert command("admin", "backup", out / "b.tgz", "--data", server).returncode == 0
    assert [path.name for path in out.iterdir()] == ["b.tgz"]


def test_a_live_draft_and_a_users_own_hidden_file_stay(out):
    kept = {out / f".a.gif.{os.getpid()}.1.arcade-draft", out / f".notes.{NO_PROCESS}.1"}
    for path in kept:
        path.touch()
    replace_file(out / "new", b"")
    assert set(out.glob(".*")) == kept


def test_playing_clears_the_drafts_in_the_data_folder(arcade):
    folders = arcade.folders
    folders.exports.mkdir(parents=True)
    drafts = [
        folders.data / f".scores.backup.{NO_PROCESS}.1",
        folders.data / f".scores.backup.{NO_PROCESS}.1-journal",
        folders.exports / f".clip.gif.{NO_PROCESS}.1.arcade-draft",
    ]
    for draft in drafts:
        draft.touch()
    with Terminal() as terminal:
        terminal.wait("Minesweeper")
        terminal.send("q")
        assert terminal.exit_status() == 0
    assert not any(draft.exists() for draft in drafts)


def test_macos_is_asked_to_empty_the_drives_own_cache(out, monkeypatch):
    import fcntl

    asked = []
    with monkeypatch.context() as mac:
        mac.setattr(sys, "platform", "darwin")
        mac.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
        mac.setattr(fcntl, "fcntl", lambda descriptor, request: asked.append(request))
        replace_file(out / "a", b"a")
    assert set(asked) == {51}
    with database.connect(out / "scores.db") as connection:
        assert connection.execute("PRAGMA fullfsync").fetchone() == (1,)
