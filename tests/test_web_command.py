"""What `arcade-ecs web` refuses. Scripts stand in for Node, so these need none and no network."""

import os

import pytest

from support import refusal

pytestmark = pytest.mark.posix


@pytest.fixture(autouse=True)
def programs(tmp_path, monkeypatch):
    folder = tmp_path / "bin"
    folder.mkdir()
    for name in ("node", "npm"):
        (folder / name).write_text("#!/bin/sh\necho 'npm error code ENOTFOUND' >&2\nexit 1\n")
        (folder / name).chmod(0o755)
    monkeypatch.setenv("PATH", os.fspath(folder))
    return folder


def test_a_missing_npm_is_named_and_no_folder_is_made(tmp_path, programs):
    (programs / "npm").unlink()
    assert "needs npm" in refusal("web", tmp_path / "site")
    assert not (tmp_path / "site").exists()


def test_a_failed_download_is_told_in_npms_words_and_no_folder_is_made(tmp_path):
    message = refusal("web", tmp_path / "site")
    assert "Check the network" in message
    assert "ENOTFOUND" in message
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize("name", ["index.html", ".git", ".arcade-ecs-site"])
def test_somebody_elses_folder_is_left_alone(tmp_path, name):
    file = tmp_path / "site" / name
    file.parent.mkdir()
    file.write_text("mine")
    assert "holds other files" in refusal("web", file.parent)
    assert list(file.parent.iterdir()) == [file]
    assert file.read_text() == "mine"


def test_the_folder_cannot_be_a_file_or_nothing(programs):
    assert "is a file" in refusal("web", programs / "npm")
    assert "is a file" in refusal("web", programs / "npm" / "site")
    assert "FOLDER is empty" in refusal("web", "")


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        ("game.py", None, "no such file"),
        ("game.txt", "", "--game takes a Python file"),
        ("game.py", "x = 1", "GAME = Game(...)"),
        ("game.py", "\n1 / 0", "game.py, line 2"),
        ("game.py", "def", "SyntaxError"),
        ("game\x1b[2J.py", "", "rename it"),
    ],
)
def test_a_bad_game_file_is_refused_by_its_cause(tmp_path, name, source, cause):
    if source is not None:
        (tmp_path / name).write_text(source)
    message = refusal("web", tmp_path / "site", "--game", tmp_path / name)
    assert cause in message
    assert "\x1b" not in message
