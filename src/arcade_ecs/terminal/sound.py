"""Short tunes through the system's player, or else the terminal's bell."""

import shutil
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from arcade_ecs.engine.events import Outcome

if TYPE_CHECKING:
    from subprocess import Popen

START = "C5:70 E5:70 G5:140"
ENDINGS = {
    Outcome.WON: "C5:90 E5:90 G5:90 C6:160 G5:90 C6:320",
    Outcome.LOST: "G3:160 E3:160 C3:160 A2:420",
    Outcome.DRAW: "E4:120 -:40 E4:200",
}
PLAYERS = ("afplay", "pw-play", "paplay", "aplay", "play")
VOICES = 3
"""At most this many effects sound at once. Further ones are dropped."""
_RATE_HZ = 22_050
_SEMITONES = {"C": -9, "D": -7, "E": -5, "F": -4, "G": -2, "A": 0, "B": 2}


def write_wave(tune: str, path: Path) -> None:
    """Render notes such as `C5:70 F#4:140 -:50` as a quiet square wave that fades on each note."""
    import wave

    samples = bytearray()
    for note in tune.split():
        name, _, length_ms = note.partition(":")
        count = _RATE_HZ * int(length_ms) // 1000
        if name == "-":
            samples += b"\x80" * count
            continue
        semitone = _SEMITONES[name[0]] + ("#" in name) + 12 * (int(name[-1]) - 4)
        flips = 2 * 440 * 2 ** (semitone / 12) / _RATE_HZ
        samples += bytes(
            128 + (14 - 14 * n // count) * (1 if int(n * flips) % 2 else -1) for n in range(count)
        )
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 1, _RATE_HZ, 0, "NONE", ""))
        file.writeframes(samples)


class Speaker:
    """Each tune is rendered and played on its own thread, so the game never waits for it.

    `ring` sounds the bell, and may be called from any thread.
    """

    def __init__(self, mode: str, ring: Callable[[], None]) -> None:
        self.mode, self.muted = mode, False
        self._ring = ring
        self._player = next(filter(None, map(shutil.which, PLAYERS)), None)
        self._lock = threading.Lock()
        self._playing: set[Popen[bytes]] = set()
        self._files: dict[str, Path] = {}
        self._folder: Path | None = None
        self._closed = False

    def play(self, tune: str, rings: bool = False) -> None:
        """Sound a tune. With no player, only one that `rings` is heard, as the bell."""
        if self.muted or self.mode == "off":
            return
        if self.mode == "bell" or self._player is None:
            if rings:
                self._ring()
        elif rings or len(self._playing) < VOICES:
            threading.Thread(
                target=self._run, args=(self._player, tune, rings), daemon=True
            ).start()

    def _run(self, player: str, tune: str, rings: bool) -> None:
        from subprocess import DEVNULL, Popen

        try:
            with self._lock:
                if self._closed or self.muted:
                    return
                command = [player, str(self._file(tune))]
                process = Popen(command, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL)
                self._playing.add(process)
            failed = process.wait() > 0
            self._playing.discard(process)
        except OSError:
            failed = True
        if failed:  # A player with no device, as over ssh.
            self._player = None
            if rings and not self._closed:
                self._ring()

    def _file(self, tune: str) -> Path:
        from tempfile import mkdtemp

        if tune not in self._files:
            self._folder = self._folder or Path(mkdtemp(prefix="arcade-ecs-"))
            path = self._folder / f"{len(self._files)}.wav"
            write_wave(tune, path)
            self._files[tune] = path
        return self._files[tune]

    def hush(self) -> None:
        with self._lock:
            for process in list(self._playing):
                process.kill()

    def close(self) -> None:
        self._closed = True
        self.hush()
        if self._folder:
            shutil.rmtree(self._folder, ignore_errors=True)
