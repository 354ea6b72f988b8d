"""A pseudo-terminal, and a real terminal's window joined to one. Keys have xdotool's names."""

import fcntl
import os
import re
import select
import shutil
import subprocess
import termios
import time
import tty
from collections import deque
from contextlib import ExitStack
from pathlib import Path

import pyte

from real.programs import skip

PATIENCE_S = 30
RETRY_S = 0.3
COLUMNS, LINES = 80, 40
"""The size of a window, in which the whole missile arena shows."""

EMULATORS = {
    "kitty": "kitty --config NONE -o remember_window_size=no -o tab_bar_style=hidden -o shell=cat"
    f" -o initial_window_width={COLUMNS}c -o initial_window_height={LINES}c",
    "xterm": f"xterm -geometry {COLUMNS}x{LINES} -b 0 -e",
    "urxvt": f"urxvt -geometry {COLUMNS}x{LINES} -b 0 +sb -e",
}
KEY_CODES = {"Up": "\x1b[A", "Down": "\x1b[B", "Right": "\x1b[C", "Left": "\x1b[D"}
KEY_CODES |= {"Return": "\r", "space": " "}
ANSWER = re.compile(rb"\x1b\[\?|\x1b\]11;")
UNKNOWN_TO_PYTE = re.compile(rb"\x1b\[[<>=?][0-9;]*u|\x1bP\$qm\x1b\\")  # It would print these.


class Terminal(ExitStack):
    """Runs a program on a pseudo-terminal, and keeps the text of its screen."""

    def __init__(self, columns=80, lines=24):
        super().__init__()
        self.environment = os.environ | {"TERM": "xterm-256color"}
        self.text, self.output = "", b""
        self._screen = pyte.Screen(columns, lines)
        self._stream = pyte.ByteStream(self._screen)
        self._master, self._slave = os.openpty()
        self.callback(os.close, self._master)
        self.callback(os.close, self._slave)
        termios.tcsetwinsize(self._slave, (lines, columns))

    def start(self, *command):
        """Start the arcade, and wait for its first frame."""
        self._program = self.spawn(
            command,
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        self.wait(lambda: self.text.strip())

    def spawn(self, command, **options):
        process = subprocess.Popen(command, env=self.environment, **options)
        self.callback(stop, process)
        return process

    def press(self, *keys):
        os.write(self._master, "".join(KEY_CODES.get(key, key) for key in keys).encode())

    def press_until(self, key, wanted):
        """A game may pause itself, when it loses focus or the machine stalls. This goes on."""
        self.repeat(lambda: self.press("p" if "PAUSED" in self.text else key), wanted)

    def repeat(self, step, wanted):
        """Do something again and again, until some text shows."""
        for _ in range(int(PATIENCE_S / RETRY_S)):
            step()
            if self._comes(wanted, RETRY_S):
                return
        raise AssertionError(f"never saw {wanted}:\n{self.text}")

    def wait(self, wanted):
        """Wait for some text to show, or for a condition to hold."""
        assert self._comes(wanted, PATIENCE_S), f"never saw {wanted}:\n{self.text}"

    def wait_until_gone(self, text):
        self.wait(lambda: text not in self.text)

    def wait_for_exit(self):
        self.wait(lambda: self._program.poll() is not None)
        assert self._program.returncode == 0, self.text

    def read_line(self):
        """What a shell would get next from the keyboard."""
        line = b""
        while not line.endswith(b"\n"):
            self.wait(lambda: readable(self._slave))
            line += os.read(self._slave, 1 << 16)
        return line

    def _comes(self, wanted, seconds):
        holds = wanted if callable(wanted) else lambda: wanted in self.text
        deadline = time.monotonic() + seconds
        while not holds():
            if time.monotonic() > deadline:
                return False
            self._pass_on()
        return True

    def _pass_on(self):
        if readable(self._master, 0.01):
            self.show(os.read(self._master, 1 << 16))

    def show(self, output):
        self.output += output
        self._stream.feed(UNKNOWN_TO_PYTE.sub(b"", output))
        self.text = "\n".join(self._screen.display)


class Window(Terminal):
    """A real terminal on an X server of its own.

    Bytes pass unchanged between the terminal and the program, as they do over ssh. So keys, the
    mouse and answers to queries are the real terminal's, and the screen is read on the way.
    """

    def __init__(self):
        super().__init__(COLUMNS, LINES)
        self.delay_s = 0
        """How long input takes to reach the program."""
        self.inputs = []
        """All that the terminal has sent, read by read."""
        self._on_its_way = deque()
        self._line = None

    def open(self, emulator, layout):
        needed = (emulator, "Xvfb", "openbox", "xdotool", "setxkbmap")
        if missing := [program for program in needed if not shutil.which(program)]:
            skip(f"{emulator} was not tried: {', '.join(missing)} not on the PATH")
        server = "Xvfb -displayfd 1 -screen 0 1280x1024x24 -nolisten tcp -noreset"
        (display,) = self._launch("display", ["sh", "-c", f"exec {server} > display"])
        self.environment |= {"DISPLAY": f":{display}", "LIBGL_ALWAYS_SOFTWARE": "1"}
        self._launch("managed", ["openbox", "--sm-disable", "--startup", "sh -c 'echo > managed'"])
        self._run("setxkbmap", layout)
        idle = 'echo "$(tty) $TERM $WINDOWID" > window; exec sleep 600'
        command = [*EMULATORS[emulator].split(), "sh", "-c", idle]
        device, self.environment["TERM"], self._id = self._launch("window", command)
        self._line = os.open(device, os.O_RDWR | os.O_NOCTTY)
        self.callback(os.close, self._line)
        tty.setraw(self._line)
        self.wait(lambda: termios.tcgetwinsize(self._line) == (LINES, COLUMNS))
        self.xdotool("windowactivate", "--sync", self._id)
        self.wait(lambda: self.xdotool("getwindowfocus", "-f").strip() == self._id)

    def start(self, *command):
        """Also wait for the terminal to answer the arcade's queries: its modes are then set."""
        super().start(*command)
        self.wait(lambda: any(ANSWER.search(sent) for sent in self.inputs))

    def press(self, *keys):
        if keys:
            self.xdotool("key", *keys)

    def pointing_at(self, *cells):
        """The xdotool commands that move the mouse over these (column, line) cells in turn."""
        geometry = self.xdotool("getwindowgeometry", self._id)
        width, height = map(int, re.search(r"Geometry: (\d+)x(\d+)", geometry).groups())
        commands = []
        for column, line in cells:
            x, y = int((column + 0.5) * width / COLUMNS), int((line + 0.5) * height / LINES)
            commands += ["mousemove", "--window", self._id, str(x), str(y), "sleep", "0.01"]
        return commands

    def xdotool(self, *commands):
        return self._run("xdotool", *commands)

    def _run(self, *command):
        """Run a command to its end. Bytes go on passing meanwhile."""
        process = self.spawn(command, stdout=subprocess.PIPE, text=True)
        self.wait(lambda: process.poll() is not None)
        assert process.returncode == 0, command
        return process.communicate()[0]

    def _launch(self, file, command):
        """Start a program that writes a line to a file when it is ready, and return its words."""
        process, path = self.spawn(command), Path(file)
        path.touch()
        self.wait(lambda: path.read_text().endswith("\n") or process.poll() is not None)
        assert process.poll() is None, f"{command} did not start"
        return path.read_text().split()

    def _pass_on(self):
        super()._pass_on()
        if self._line is not None and readable(self._line):
            self.inputs.append(os.read(self._line, 1 << 16))
            self._on_its_way.append((time.monotonic() + self.delay_s, self.inputs[-1]))
        while self._on_its_way and self._on_its_way[0][0] <= time.monotonic():
            os.write(self._master, self._on_its_way.popleft()[1])

    def show(self, output):
        super().show(output)
        os.write(self._line, output)


def readable(descriptor, seconds=0):
    return bool(select.select([descriptor], [], [], seconds)[0])


def stop(process):
    """Ask first, so that an X server removes its socket."""
    process.terminate()
    try:
        process.wait(5)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
