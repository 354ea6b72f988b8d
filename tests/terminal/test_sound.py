import os
import sys
import threading
import wave

import pytest

from arcade_ecs.terminal.hosts import sound
from arcade_ecs.view.look_and_sound import ENDING_TUNES, START_TUNE
from support import until


@pytest.fixture
def player(tmp_path, monkeypatch):
    """Puts a shell script in the place of the system's player."""

    def install(script, name="aplay"):
        path = tmp_path / name
        path.write_text(f"#!/bin/sh\nPATH={os.defpath}\n{script}\n")
        path.chmod(0o755)

    monkeypatch.setenv("PATH", str(tmp_path))
    return install


def test_a_tune_has_its_pitch_and_length(tmp_path):
    sound.write_wave("A4:500 -:500", tmp_path / "a.wav")
    with wave.open(str(tmp_path / "a.wav")) as file:
        samples = file.readframes(file.getnframes())
        assert file.getnframes() == file.getframerate()
    rises = sum(a < 128 < b for a, b in zip(samples, samples[1:], strict=False))  # noqa: RUF007
    assert rises == 220


def test_start_win_and_loss_sound_different():
    assert len({START_TUNE, *ENDING_TUNES.values()}) == 4


@pytest.mark.posix
async def test_a_tune_does_not_block_and_does_not_outlive_the_game(player, tmp_path):
    note = tmp_path / "note"
    player(f'echo $$ "$1" > {note}.new; mv {note}.new {note}; exec sleep 600')
    speaker = sound.SystemSpeaker(lambda: None)
    speaker.play(START_TUNE)
    await until(note.exists)
    pid, tune = note.read_text().split()
    speaker.close()

    def ended():
        try:
            os.kill(int(pid), 0)
        except ProcessLookupError:
            return True

    await until(ended)
    assert not os.path.exists(tune)  # noqa: PTH110


@pytest.mark.posix
async def test_a_player_that_fails_gives_way_to_the_bell(player):
    player("exit 1")
    rings = []
    speaker = sound.SystemSpeaker(lambda: rings.append(1))
    speaker.play(START_TUNE, rings=True)
    await until(lambda: rings)
    speaker.play("C4:10")
    speaker.play(START_TUNE, rings=True)
    speaker.close()
    assert len(rings) == 2


@pytest.mark.posix
@pytest.mark.parametrize("fault", ["exit 1", "kill -9 $$", "exec sleep 600"])
async def test_a_player_that_fails_or_hangs_gives_way_to_the_next(
    player, tmp_path, monkeypatch, fault
):
    monkeypatch.setattr(sound, "GRACE_S", 0.5)
    player(fault, "pw-play")
    player(f"touch {tmp_path}/heard", "paplay")
    speaker = sound.SystemSpeaker(lambda: None)
    speaker.play(START_TUNE, rings=True)
    await until((tmp_path / "heard").exists)
    speaker.close()


@pytest.mark.posix
async def test_a_last_player_that_hangs_gives_way_to_the_bell(player, monkeypatch):
    monkeypatch.setattr(sound, "GRACE_S", 0)
    player("exec sleep 600")
    rings = []
    speaker = sound.SystemSpeaker(lambda: rings.append(1))
    speaker.play("C4:10", rings=True)
    await until(lambda: rings)
    speaker.close()


@pytest.mark.posix
async def test_a_player_that_was_hushed_is_used_again(player, tmp_path, monkeypatch):
    monkeypatch.setattr(sound, "GRACE_S", 600)
    note = tmp_path / "note"
    player(f"touch {note}; exec sleep 600")
    rings, before = [], set(threading.enumerate())
    speaker = sound.SystemSpeaker(lambda: rings.append(1))
    for _ in range(2):
        speaker.play(START_TUNE, rings=True)
        await until(note.exists)
        speaker.hush()
        await until(lambda: set(threading.enumerate()) <= before)
        note.unlink()
    speaker.close()
    assert not rings


@pytest.mark.posix
@pytest.mark.parametrize("path", [".", ":/nowhere", ""])
def test_a_program_in_the_current_folder_is_no_player(player, tmp_path, monkeypatch, path):
    player("exec sleep 600", "play")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", path)
    rings = []
    sound.SystemSpeaker(lambda: rings.append(1)).play(START_TUNE, rings=True)
    assert rings


@pytest.mark.skipif(sys.platform != "win32", reason="needs winsound")
async def test_windows_plays_through_winsound(monkeypatch):
    played = []
    monkeypatch.setattr("winsound.PlaySound", lambda file, flags: played.append(file))
    speaker = sound.SystemSpeaker(lambda: None)
    speaker.play(START_TUNE)
    await until(lambda: played)
    speaker.close()
    assert (played[0][-4:], played[1:]) == (".wav", [None])


@pytest.mark.parametrize(
    ("mode", "muted", "count"), [("bell", False, 1), ("bell", True, 0), ("off", False, 0)]
)
def test_modes(mode, muted, count):
    rings = []
    speaker = sound.SystemSpeaker(lambda: rings.append(1))
    speaker.mode, speaker.muted = mode, muted
    speaker.play(START_TUNE, rings=True)
    assert len(rings) == count
