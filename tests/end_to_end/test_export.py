"""`replay --export`."""

import asyncio
import io
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import force_setattr
from PIL import Image, ImageSequence

from arcade_ecs.export import asciicast
from arcade_ecs.export.film import Film
from arcade_mines.events import Open
from sessions import begin, finish_mines, play, rows, win_mines
from support import Emulator, command, refusal

STORED = Path(__file__).parents[1] / "recordings"


def exported(folder, *args):
    done = command("replay", *args, "--export", folder / "game.cast", "--force")
    assert done.returncode == 0, done.stderr
    header, *events = map(json.loads, (folder / "game.cast").read_text("utf-8").splitlines())
    return header, events


@pytest.mark.exhaustive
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


@pytest.mark.exhaustive
def test_an_export_has_the_look_that_was_asked_for(tmp_path):
    def output(*flags):
        return "".join(event[2] for event in exported(tmp_path, STORED / "mines.rec", *flags)[1])

    assert "8;2;" in output()
    assert output("--ascii").isascii()
    assert "8;2;" not in output("--theme", "monochrome")


@pytest.mark.exhaustive
def test_ten_idle_hours_take_few_pictures(arcade, tmp_path):
    win_mines(arcade, 36_000_000, level="expert")
    header, events = exported(tmp_path, "mines")
    assert header["duration"] > 36_000
    assert len(events) < 500


@pytest.mark.sampled(every=10)
@pytest.mark.parametrize(
    ("name", "size", "reason"),
    [
        ("a.cast", "10x5", "too small"),
        ("a.cast", "9999x9999", "500x200"),
        ("a.cast", "0x24", "500x200"),
        ("a.cast", "big", "such as 80x24"),
        ("old.cast", "10x5", "too small"),
        ("new.rec", "80x24", "ends in .gif or .cast"),
        ("clip.gif", "10x5", "too small"),
        ("clip.png", "80x24", "ends in .gif or .cast"),
        ("clip", "80x24", "ends in .gif or .cast"),
        ("disguised.cast", "80x24", "holds a recording"),
        ("notes.txt", "80x24", "ends in .gif or .cast"),
        ("nowhere/a.cast", "80x24", "no folder"),
    ],
)
def test_a_refused_export_changes_no_file(tmp_path, name, size, reason):
    (folder := tmp_path / "out").mkdir()
    shutil.copy(STORED / "mines.rec", folder / "disguised.cast")
    (folder / "notes.txt").write_text("precious")
    (folder / "old.cast").write_text('{"version": 2, "width": 80, "height": 24}\n')
    before = {path: path.read_bytes() for path in folder.iterdir()}
    args = ("--export", folder / name, "--size", size, "--force")
    assert reason in refusal("replay", STORED / "mines.rec", *args)
    assert before == {path: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("name", ["a.cast", "a.gif"])
def test_a_recording_that_disagrees_leaves_no_file(tmp_path, name):
    text = (STORED / "mines.rec").read_text("utf-8")
    (forged := tmp_path / "forged.rec").write_text(text.replace('"score":-1500', '"score":-1'))
    done = command("replay", forged, "--export", tmp_path / name)
    assert (done.returncode, "disagrees" in done.stderr) == (1, True)
    assert not list(tmp_path.glob(f"*{name}*"))


@pytest.mark.exhaustive
@pytest.mark.parametrize("old", ["", "precious", '{"version": 2, "width": 80, "height": 24}\n'])
def test_a_file_is_replaced_only_with_force(tmp_path, old):
    (target := tmp_path / "notes.CAST").write_text(old)
    args = ("replay", STORED / "mines.rec", "--export", target)
    assert "--force" in refusal(*args)
    assert target.read_text() == old
    assert command(*args, "--force").returncode == 0
    assert json.loads(target.read_bytes().splitlines()[0])["title"].startswith("Minesweeper")


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("flag", ["--force", "--from=1", "--to=1"])
def test_the_flags_of_an_export_go_with_export(flag):
    assert "goes with --export" in refusal("replay", STORED / "mines.rec", "--verify", flag)


def test_two_times_cut_an_asciicast(tmp_path):
    header, events = exported(tmp_path, STORED / "missiles.rec", "--from", "0:02", "--to", "4.5")
    assert (events[0][0], header["duration"]) == (0, 2.5)


@pytest.mark.exhaustive
def test_two_times_cut_a_gif_that_lasts_as_long(tmp_path):
    args = ("--export", tmp_path / "a.GIF", "--from", "0:02", "--to", "0:04.5")
    assert command("replay", STORED / "missiles.rec", *args).returncode == 0
    with Image.open(tmp_path / "a.GIF") as gif:
        lengths = [picture.info["duration"] for picture in ImageSequence.Iterator(gif)]
        assert (gif.format, gif.size, gif.info["loop"]) == ("GIF", (640, 384), 0)
    assert len(lengths) > 5
    assert 2500 <= sum(lengths) <= 2520


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ("--from soon", "not a time"),
        ("--to -3", "not a time"),
        ("--from 1:00:00", "ends at 0:0"),
        ("--from 0:02 --to 1", "later than 0:02"),
        ("--to 0", "later than 0:00"),
    ],
)
def test_times_that_cut_nothing_are_refused(tmp_path, flags, reason):
    args = ("--export", tmp_path / "a.gif", *flags.split())
    assert reason in refusal("replay", STORED / "mines.rec", *args)
    assert not list(tmp_path.glob("*a.gif*"))


@pytest.mark.skipif(os.name == "nt", reason="needs pipes and links")
def test_force_replaces_no_pipe_and_no_link(tmp_path):
    os.mkfifo(tmp_path / "pipe.cast")
    (tmp_path / "link.cast").symlink_to(tmp_path / "new.rec")
    for name in ("pipe.cast", "link.cast"):
        args = ("--export", tmp_path / name, "--force")
        assert "ordinary file" in refusal("replay", STORED / "mines.rec", *args)


@pytest.mark.exhaustive
@pytest.mark.skipif(os.name == "nt", reason="needs signals")
@pytest.mark.parametrize(
    ("name", "file"),
    [("SIGINT", "a.cast"), ("SIGINT", "a.gif"), ("SIGTERM", "a.gif"), ("SIGHUP", "a.cast")],
)
def test_an_export_that_is_stopped_leaves_the_old_file_and_no_draft(arcade, tmp_path, name, file):
    play(begin(arcade, "duel", autopilot=True, seed=1), *[60_000] * 120).close()
    (folder := tmp_path / "out").mkdir()
    (target := folder / file).write_text("old")
    args = [sys.executable, "-m", "arcade_ecs", "replay", "--export", target, "--force"]
    number = getattr(signal, name)
    process = subprocess.Popen(args, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL))
    try:
        while not any(draft.stat().st_size for draft in folder.glob(".*")):
            assert process.poll() is None
            time.sleep(0.01)
        process.send_signal(number)
        assert process.wait(30) != 0
    finally:
        process.kill()
    assert [path.read_text() for path in folder.iterdir()] == ["old"]


@pytest.mark.exhaustive
def test_a_refused_export_leaves_an_unfinished_board_ranked(arcade, tmp_path):
    session = play(begin(arcade, "mines", level="expert"), Open(), 1000, Open())
    args = ("replay", arcade.library.path_for(session.header), "--export", tmp_path / "a.cast")
    assert "too small" in refusal(*args, "--size", "10x5")
    (tmp_path / "a.cast").touch()
    assert "already exists" in refusal(*args)
    finish_mines(session).close()
    assert [row.ranked for row in rows(arcade)] == [True]


def test_a_strangers_level_is_plain_text_in_the_title(tmp_path):
    first, rest = (STORED / "mines.rec").read_text("utf-8").split("\n", 1)
    first = json.dumps(json.loads(first) | {"level": "Zoë\x1b]0;a\x07\x9b2J\r\nb\u2028\u202e"})
    (theirs := tmp_path / "theirs.rec").write_text(f"{first}\n{rest}", "utf-8")
    assert exported(tmp_path, theirs)[0]["title"] == "Minesweeper, Zoë?]0;a??2J? b??"


def filmed(arcade, playback, file, on_progress=lambda share: None):
    with closing(playback):
        asyncio.run(asciicast.write(arcade, Film(playback), (80, 24), file, on_progress))


def test_a_lone_surrogate_is_plain_text_in_the_title(arcade):
    playback, file = arcade.playback(STORED / "mines.rec"), io.BytesIO()
    force_setattr(playback.recording.header, "level", "caf\udce9")
    filmed(arcade, playback, file)
    assert json.loads(file.getvalue().splitlines()[0])["title"] == "Minesweeper, caf?"


def test_pictures_are_written_as_they_are_made_and_none_before_the_start(arcade, monkeypatch):
    file, counts, advance = io.BytesIO(), [], Film.advance

    def count(share=None):
        counts.append(file.getvalue().count(b"\n"))

    monkeypatch.setattr(Film, "advance", lambda *args: count() or advance(*args))
    filmed(arcade, arcade.playback(STORED / "mines.rec"), file, count)
    assert sorted(set(counts)) == list(range(1, file.getvalue().count(b"\n")))
