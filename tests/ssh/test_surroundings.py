"""A server does not depend on the folder that it was started in, and names a missing package."""

import subprocess
import sys

import pytest

from friends import served_by_the_command
from support import COMMAND


@pytest.fixture
def deleted_working_folder(tmp_path, monkeypatch):
    folder = tmp_path / "gone"
    folder.mkdir()
    with monkeypatch.context() as elsewhere:
        elsewhere.chdir(folder)
        folder.rmdir()
        yield


@pytest.mark.exhaustive
async def test_solvers_start_though_the_working_folder_is_deleted(tmp_path, deleted_working_folder):
    async with served_by_the_command(tmp_path / "server") as door:
        ann = await door.join("ann", "mines --seed 1 --level expert", "help")
        await ann.press(" t", "t: why")
        door.process.terminate()
        assert b"Traceback" not in (await door.process.communicate())[1]


def test_a_path_within_a_deleted_working_folder_is_refused(deleted_working_folder):
    words = [COMMAND, "serve", "--open", "--port", "0", "--data", "server"]
    done = subprocess.run(words, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2
    assert "working folder" in done.stderr


@pytest.mark.exhaustive
async def test_a_server_clears_the_drafts_that_a_kill_left(tmp_path):
    draft = tmp_path / "rooms/.room.json.999999999.1"
    draft.parent.mkdir()
    draft.touch()
    operators_own = tmp_path / ".notes.999999999.1"
    operators_own.touch()
    async with served_by_the_command(tmp_path):
        assert not draft.exists()
        assert operators_own.exists()


def test_without_pebble_the_command_says_how_to_get_it():
    code = "import sys; sys.modules['pebble'] = None; from arcade_ecs.cli import main; main()"
    words = [sys.executable, "-c", code, "serve", "--open", "--port", "0"]
    done = subprocess.run(words, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2
    assert "arcade-ecs[ssh]" in done.stderr
