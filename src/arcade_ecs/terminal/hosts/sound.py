"""Short tunes through the system's player, or else the terminal's bell."""

import shutil
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, TYPE_CHECKING

from arcade_ecs.terminal.host import Speaker
from arcade_ecs.terminal.hosts.programs import find_program

if TYPE_CHECKING:
    from subprocess import Popen

PLAYERS = ("afplay", "pw-play", "paplay", "aplay", "play")
"""Programs that play a wave file, in the order that they are tried. Windows has `winsound`."""
GRACE_S = 3.0
"""A player that is still running this long after its tune should have ended has hung.

An idle PulseAudio sink can take two seconds to start.
"""
VOICES = 3
"""At most this many effects sound at once. Further ones are dropped."""
_RATE_HZ = 22_050
_SEMITONES = {"C": -9, "D": -7, "E": -5, "F": -4, "G": -2, "A": 0, "B": 2}
"""How far each note is from the A of its octave."""
_SILENCE = 128
_LOUDNESS = 14


def write_wave(tune: str, target: Path | IO[bytes]) -> None:
    """Render notes such as `C5:70 F#4:140 -:50` as a quiet square wave that fades on each note."""
    import wave

    samples = bytearray()
    for note in tune.split():
        name, _, length_ms = note.partition(":")
        count = _RATE_HZ * int(length_ms) // 1000
        if name == "-":
            samples += bytes([_SILENCE]) * count
        else:
            samples += _square_wave(_frequency_hz(name), count)
    with wave.open(str(target) if isinstance(target, Path) else target, "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(1)
        file.setframerate(_RATE_HZ)
        file.writeframes(samples)


def _frequency_hz(name: str) -> float:
    """The pitch of a note such as `F#4`. A4 is 440 Hz."""
    octave = int(name[-1])
    semitones = _SEMITONES[name[0]] + 12 * (octave - 4)
    if "#" in name:
        semitones += 1
    return 440 * 2 ** (semitones / 12)


def _square_wave(frequency_hz: float, count: int) -> bytearray:
    flips_a_sample = 2 * frequency_hz / _RATE_HZ
    samples = bytearray()
    for index in range(count):
        height = _LOUDNESS - _LOUDNESS * index // count
        is_high = int(index * flips_a_sample) % 2
        samples.append(_SILENCE + height if is_high else _SILENCE - height)
    return samples


def _length_s(tune: str) -> float:
    lengths_ms = [int(note.partition(":")[2]) for note in tune.split()]
    return sum(lengths_ms) / 1000


def _find_players() -> list[str]:
    if sys.platform == "win32":
        return ["winsound"]
    return [path for path in map(find_program, PLAYERS) if path]


class SystemSpeaker(Speaker):
    """Each tune is rendered and played on its own thread, so the game never waits for it.

    A player that fails or hangs is dropped for good, and the next one takes over its tune.
    `ring` sounds the bell, and may be called from any thread.
    """

    def __init__(self, ring: Callable[[], None]) -> None:
        super().__init__(ring)
        self._players = _find_players()
        self._lock = threading.Lock()
        self._playing: set[Popen[bytes]] = set()
        self._files: dict[str, Path] = {}
        self._folder: Path | None = None
        self._closed = False

    def play(self, tune: str, rings: bool = False) -> None:
        """Sound a tune. With no player, only a tune that `rings` is heard, as the bell."""
        if self.muted or self.mode != "auto" or not self._players:
            super().play(tune, rings=rings)
        elif rings or len(self._playing) < VOICES:
            threading.Thread(target=self._try_each_player, args=(tune, rings), daemon=True).start()

    def _try_each_player(self, tune: str, rings: bool) -> None:
        for player in list(self._players):
            if player not in self._players:  # Another tune has found it faulty meanwhile.
                continue
            with suppress(OSError, RuntimeError):  # winsound fails with a RuntimeError.
                if self._sound(player, tune):
                    return
            with suppress(ValueError):  # Another tune may have found the fault first.
                self._players.remove(player)
        if rings and not self._closed and not self.muted:
            self._ring()

    if sys.platform == "win32":

        def _sound(self, player: str, tune: str) -> bool:
            """Windows has one voice, so a tune cuts off the one before it."""
            import winsound

            with self._lock:
                if not self._closed and not self.muted:
                    flags = winsound.SND_FILENAME | winsound.SND_ASYNC | winsound.SND_NODEFAULT
                    winsound.PlaySound(str(self._file(tune)), flags)
            return True

        def hush(self) -> None:
            import winsound

            with self._lock, suppress(RuntimeError):
                if self._files:
                    winsound.PlaySound(None, 0)

    else:

        def _sound(self, player: str, tune: str) -> bool:
            """Play a tune to its end. Returns False if the player failed or hung."""
            from subprocess import DEVNULL, Popen, TimeoutExpired

            with self._lock:
                if self._closed or self.muted:
                    return True
                command = [player, str(self._file(tune))]
                process = Popen(command, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL)
                self._playing.add(process)
            try:
                process.wait(_length_s(tune) + GRACE_S)
            except TimeoutExpired:
                process.kill()
                process.wait()
            with self._lock:
                was_hushed = process not in self._playing
                self._playing.discard(process)
            return was_hushed or process.returncode == 0

        def hush(self) -> None:
            with self._lock:
                while self._playing:
                    self._playing.pop().kill()

    def _file(self, tune: str) -> Path:
        """The tune's wave file, which is rendered when it is first played."""
        from tempfile import mkdtemp

        if tune not in self._files:
            self._folder = self._folder or Path(mkdtemp(prefix="arcade-ecs-"))
            path = self._folder / f"{len(self._files)}.wav"
            write_wave(tune, path)
            self._files[tune] = path
        return self._files[tune]

    def close(self) -> None:
        self._closed = True
        self.hush()
        if self._folder:
            shutil.rmtree(self._folder, ignore_errors=True)
