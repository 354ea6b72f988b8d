import errno
import subprocess
import sys

import pytest

from arcade_ecs.cli.launch import user_folders
from arcade_ecs.storage.locks import Locks

HOLD = """
import pathlib, sys
from arcade_ecs.cli.launch import user_folders
from arcade_ecs.storage.locks import Locks
held = Locks(user_folders().locks).claim(pathlib.Path(sys.argv[1]))
print(bool(held), flush=True)
sys.stdin.read()
"""


def claim(path):
    return Locks(user_folders().locks).claim(path)


def is_claimed(path):
    return Locks(user_folders().locks).is_claimed(path)


@pytest.fixture
def path(tmp_path):
    (tmp_path / "games").mkdir()
    (path := tmp_path / "games/a.rec").write_text("so far")
    return path


def test_a_file_has_one_holder_however_it_is_named_and_can_still_be_read(path):
    first = claim(path)
    assert claim(path.parent / "../games/a.rec") is None
    assert is_claimed(path)
    assert path.read_text() == "so far"
    first.release()
    second = claim(path)
    first.release()
    assert is_claimed(path)
    second.release()
    assert not is_claimed(path)


def test_a_claim_leaves_no_file_behind(path):
    claim(path).release()
    assert [*path.parent.iterdir(), *user_folders().locks.iterdir()] == [path]


def test_a_killed_process_holds_nothing(path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HOLD, path], **pipes) as holder:
        assert holder.stdout.readline().strip() == b"True"
        assert claim(path) is None
        holder.kill()
    assert not is_claimed(path)
    assert not list(user_folders().locks.iterdir())


def test_a_claim_is_granted_where_no_lock_can_be_made(path):
    user_folders().locks.parent.mkdir(parents=True)
    user_folders().locks.write_text("a file where the folder should be")
    granted = claim(path)
    assert granted is not None
    granted.release()
    assert not is_claimed(path)
    assert user_folders().locks.read_text() == "a file where the folder should be"


@pytest.mark.posix
@pytest.mark.parametrize("code", [errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP])
def test_a_claim_is_granted_on_a_file_system_with_no_locks(path, monkeypatch, code):
    def refuse(*args):
        raise OSError(code, "no locks")

    monkeypatch.setattr("fcntl.flock", refuse)
    claim(path).release()
    assert not is_claimed(path)
