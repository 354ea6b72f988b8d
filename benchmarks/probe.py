"""A program on a pseudo-terminal, measured from outside."""

import fcntl
import os
import re
import select
import struct
import subprocess
import termios
import time
from contextlib import suppress
from pathlib import Path
from typing import Self

import pyte

SIZE = (80, 31)


class Probe:
    """Output is only stored while the clock runs. It is turned into a screen afterwards."""

    def __init__(
        self, command: list[str], env: dict[str, str] | None = None, size: tuple[int, int] = SIZE
    ) -> None:
        self.size = size
        self.master, slave = os.openpty()
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", *size[::-1], 0, 0))
        self.output = bytearray()
        self.began = time.perf_counter()
        self.process = subprocess.Popen(
            command,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=os.environ
            | {"TERM": "xterm-256color", "COLORTERM": "", "LC_ALL": "C.UTF-8"}
            | (env or {}),
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(slave)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self.master)

    def _read(self, seconds: float) -> bool:
        if ready := bool(select.select([self.master], [], [], seconds)[0]):
            self.output += os.read(self.master, 1 << 16)
        return ready

    def watch(self, seconds: float) -> None:
        end = time.perf_counter() + seconds
        while (left := end - time.perf_counter()) > 0:
            self._read(left)

    def send(self, key: str) -> None:
        os.write(self.master, key.encode())

    def wait_for(self, text: str, key: str = "") -> float:
        """Send a key, and give the time at which the text next arrives."""
        start, wanted = len(self.output), text.encode()
        self.send(key)
        while self.output.find(wanted, start) < 0:
            if not self._read(20):
                raise TimeoutError(f"never saw {text}:\n{self.screen()}")
        return time.perf_counter()

    def wait_for_rest(self) -> float:
        """Give the time at which the program stops using the processor, to a tenth of a second."""
        while True:
            began, cpu_ms = time.perf_counter(), self.cpu_ms()
            self.watch(0.1)
            if self.cpu_ms() - cpu_ms < 2:
                return began

    def wait_for_exit(self, key: str) -> float:
        """Send a key, and give the time at which the program has ended."""
        self.send(key)
        with suppress(OSError):  # The terminal closes.
            while self._read(60):
                pass
        assert self.process.wait(1) == 0, self.output[-2000:]
        return time.perf_counter()

    def arrow(self, final: str) -> str:
        """An arrow key as a terminal sends it, in the mode that the program has chosen."""
        return (
            "\x1bO" + final
            if self.output.rfind(b"[?1h") > self.output.rfind(b"[?1l")
            else "\x1b[" + final
        )

    def screen(self) -> str:
        while self._read(0.01):  # Up to a gap between frames.
            pass
        screen = pyte.Screen(*self.size)
        pyte.ByteStream(screen).feed(
            re.sub(rb"\x1b\[[<>=?][0-9;]*(u|\$p)", b"", bytes(self.output))
        )
        return "\n".join(screen.display)

    def _threads(self, name: str) -> list[str]:
        texts = []
        for thread in Path(f"/proc/{self.process.pid}/task").iterdir():
            with suppress(OSError):  # It may have just ended.
                texts.append((thread / name).read_text())
        return texts

    def cpu_ms(self) -> float:
        return sum(int(text.split()[0]) for text in self._threads("schedstat")) / 1e6

    def wake_ups(self) -> int:
        return sum(int(text.split()[2]) for text in self._threads("schedstat"))

    def peak_mb(self) -> float:
        return int(re.findall(r"VmHWM:\s*(\d+)", self._threads("status")[0])[0]) / 1024
