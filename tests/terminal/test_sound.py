import os
import wave

import pytest

from arcade_ecs.terminal import sound
from support import until


@pytest.fixture
def player(tmp_path, monkeypatch):
    """Puts a shell script in the place of the system's player."""

    def install(script):
        path = tmp_path / "aplay"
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
    assert len({sound.START, *sound.ENDINGS.values()}) == 4


async def test_a_tune_does_not_block_and_does_not_outlive_the_game(player, tmp_path):
    note = tmp_path / "note"
    player(f'echo $$ "$1" > {note}.new; mv {note}.new {note}; exec sleep 600')
    speaker = sound.Speaker("auto", lambda: None)
    speaker.play(sound.START)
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


async def test_a_player_that_fails_gives_way_to_the_bell(player):
    player("exit 1")
    rings = []
    speaker = sound.Speaker("auto", lambda: rings.append(1))
    speaker.play(sound.START, rings=True)
    await until(lambda: rings)
    speaker.play("C4:10")
    speaker.play(sound.START, rings=True)
    speaker.close()
    assert len(rings) == 2


@pytest.mark.parametrize(
    ("mode", "muted", "count"), [("bell", False, 1), ("bell", True, 0), ("off", False, 0)]
)
def test_modes(mode, muted, count):
    rings = []
    speaker = sound.Speaker(mode, lambda: rings.append(1))
    speaker.muted = muted
    speaker.play(sound.START, rings=True)
    assert len(rings) == count
