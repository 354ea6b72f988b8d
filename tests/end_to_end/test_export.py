"""`replay --export`."""

import json
import shutil
from pathlib import Path

import pytest

from arcade_mines.events import Open
from sessions import begin, finish_mines, play, rows, win_mines
from support import Emulator, command, refusal

STORED = Path(__file__).parents[1] / "recordings"


def exported(folder, *args):
    done = command("replay", *args, "--export", folder / "game.cast")
    assert done.returncode == 0, done.stderr
    header, *events = map(json.loads, (folder / "game.cast").read_text("utf-8").splitlines())
    return header, events


def test_an_export_plays_to_the_end_and_holds_it(tmp_path):
    header, events = exported(tmp_path, STORED / "mines.rec", "--size", "100x30")
    assert (header["version"], header["width"], header["height"]) == (2, 100, 30)
    times = [time_s for time_s, _, _ in events]
    assert times == sorted(set(times))
    assert times[-1] == header["duration"] >= times[-2] + 1.99
    screen = Emulator(100, 30)
    for _, kind, output in events:
        assert kind == "o"
        screen.feed(output.encode())
        assert "seek" not in screen.text
    assert "YOU WIN" in screen.text
    assert not any(mode in screen.output for mode in (b"?1049", b"?1003", b"?2004", b"[6n"))


def test_an_export_has_the_look_that_was_asked_for(tmp_path):
    def output(*flags):
        return "".join(event[2] for event in exported(tmp_path, STORED / "mines.rec", *flags)[1])

    assert "8;2;" in output()
    assert output("--ascii").isascii()
    assert "8;2;" not in output("--theme", "monochrome")


def test_ten_idle_hours_take_few_pictures(arcade, tmp_path):
    win_mines(arcade, 36_000_000, level="expert")
    header, events = exported(tmp_path, "mines")
    assert header["duration"] > 36_000
    assert len(events) < 500


def test_exporting_an_unfinished_board_unranks_it(arcade, tmp_path):
    session = play(begin(arcade, "mines", level="expert"), Open(), 1000, Open())
    exported(tmp_path, arcade.library.path_for(session.header))
    finish_mines(session).close()
    assert [row.ranked for row in rows(arcade)] == [False]


@pytest.mark.parametrize(
    ("name", "size", "reason"),
    [
        ("a.cast", "10x5", "too small"),
        ("a.cast", "9999x9999", "500x200"),
        ("a.cast", "0x24", "500x200"),
        ("a.cast", "big", "such as 80x24"),
        ("old.cast", "10x5", "too small"),
        ("new.rec", "80x24", "names a recording"),
        ("disguised.cast", "80x24", "names a recording"),
        ("notes.txt", "80x24", "an old asciicast"),
        ("nowhere/a.cast", "80x24", "no folder"),
    ],
)
def test_a_refused_export_changes_no_file(tmp_path, name, size, reason):
    (folder := tmp_path / "out").mkdir()
    shutil.copy(STORED / "mines.rec", folder / "disguised.cast")
    (folder / "notes.txt").write_text("precious")
    (folder / "old.cast").write_text('{"version": 2, "width": 80, "height": 24}\n')
    before = {path: path.read_bytes() for path in folder.iterdir()}
    args = ("--export", folder / name, "--size", size)
    assert reason in refusal("replay", STORED / "mines.rec", *args)
    assert before == {path: path.read_bytes() for path in folder.iterdir()}


def test_a_recording_that_disagrees_leaves_no_file(tmp_path):
    text = (STORED / "mines.rec").read_text("utf-8")
    (forged := tmp_path / "forged.rec").write_text(text.replace('"score":-1500', '"score":-1'))
    done = command("replay", forged, "--export", tmp_path / "a.cast")
    assert (done.returncode, "disagrees" in done.stderr) == (1, True)
    assert not (tmp_path / "a.cast").exists()
