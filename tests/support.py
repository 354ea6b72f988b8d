"""Ways to look at the arcade: a view as text, a command's output, and a pseudo-terminal."""

import asyncio
import contextlib
import os
import re
import select
import struct
import subprocess
import sys
import sysconfig
import time
from pathlib import Path
from tempfile import TemporaryFile

import pyte
import pytest
from msgspec.structs import replace
from wcwidth import wcwidth

from arcade_ecs import load_game
from arcade_ecs.terminal.stage import Stage
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.frame import Frame
from arcade_ecs.view.look_and_sound import RICHEST, Look
from fork_server import ForkedCommand, can_fork

if sys.platform != "win32":
    import fcntl
    import termios
    import tty

COMMAND = str(Path(sysconfig.get_path("scripts"), "arcade-ecs"))
PATIENCE_S = 30
COMMAND_TIMEOUT_S = 300
PLAIN = Look(scenery=False, motion=False)
ASCII = replace(PLAIN, glyphs="ascii")
MONOCHROME = replace(PLAIN, theme="monochrome", depth=1)
UP, DOWN, RIGHT, LEFT, ESC, ENTER = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b", "\r"
SWITCHES = [(b"?1049h", b"?1049l"), (b"?25l", b"?25h"), (b"?1003h", b"?1003l")]
SWITCHES += [(b"?7l", b"?7h"), (b"[>31u", b"[<u"), (b"?1004h", b"?1004l")]
UNKNOWN_TO_PYTE = re.compile(rb"\x1b\[[<>?][0-9]*u|\x1bP\$qm\x1b\\")  # It would print these.


def frame_of(name, world, columns=80, lines=24, look=RICHEST):
    game = load_game(name)
    frame, stage = (
        Frame(columns, lines, look),
        Stage(game.title, game.view(world)),
    )
    stage.draw(Canvas.over(frame), [("?", "help")])
    assert stage.size_to_ask_for is None, f"needs {stage.size_to_ask_for}"
    return frame


def picture(*args, **kwargs):
    """The screen of a world, as text."""
    return frame_of(*args, **kwargs).text()


def places(text, wanted):
    """Every (line, column) at which something stands in a screen's text."""
    return [
        (y, found.start())
        for y, line in enumerate(text.split("\n"))
        for found in re.finditer(re.escape(wanted), line)
    ]


def quick_and_exhaustive(name, quick, exhaustive):
    """Runs a test with one value in `make test`, and with another in `make test-exhaustive`."""
    long_run = pytest.param(exhaustive, marks=pytest.mark.exhaustive, id="exhaustive")
    return pytest.mark.parametrize(name, [pytest.param(quick, id="quick"), long_run])


def sampled(cases, every, name=None):
    """Cases for `parametrize`: one in `every` for `make test`, and the rest exhaustive.

    A plain tuple holds several arguments, as in `parametrize` itself.
    """
    return [
        pytest.param(
            *(case if type(case) is tuple else [case]),
            id=name and name(case),
            marks=[pytest.mark.exhaustive] if number % every else [],
        )
        for number, case in enumerate(cases)
    ]


def command(*args, stdin="", env=None):
    words = [COMMAND, *map(str, args)]
    environment = os.environ | (env or {})
    if can_fork(environment):
        return _run_forked(words, stdin, environment)
    return subprocess.run(
        words,
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env=environment,
        timeout=COMMAND_TIMEOUT_S,
    )


def _run_forked(words, stdin, environment):
    with contextlib.ExitStack() as stack:
        streams = [stack.enter_context(TemporaryFile("a+", encoding="utf-8")) for _ in range(3)]
        given, printed, errors = streams
        given.write(stdin)
        given.seek(0)
        process = ForkedCommand(words, environment, [stream.fileno() for stream in streams])
        stack.callback(process.kill)
        status = process.wait(COMMAND_TIMEOUT_S)
        printed.seek(0)
        errors.seek(0)
        return subprocess.CompletedProcess(words, status, printed.read(), errors.read())


def refusal(*args, **kwargs):
    """The message of a command that must be refused as bad input."""
    done = command(*args, **kwargs)
    assert done.returncode == 2, done
    assert "Traceback" not in done.stderr
    assert "\x1b" not in done.stderr
    return done.stderr


async def go_to(pilot, row):
    """Move down a form to that row, opening More on the way."""
    for _ in range(40):
        if f"▸ {row}" in pilot.text:
            return
        await pilot.press("enter" if "▸ More…" in pilot.text else "down")
    raise AssertionError(f"no {row}:\n{pilot.text}")


async def help_text(pilot):
    """The help panel, which gives the reason why a game is unranked. This closes it again."""
    await pilot.press("?")
    text = pilot.text
    await pilot.press("esc")
    return text


async def until(condition, every_s=0.002):
    async with asyncio.timeout(PATIENCE_S):
        while not condition():
            await asyncio.sleep(every_s)


def click(line, column, button=0):
    return f"\x1b[<{button};{column + 1};{line + 1}M\x1b[<{button};{column + 1};{line + 1}m"


class _Screen(pyte.Screen):
    """Renders only the lines that have changed, since a test that waits reads the text often."""

    _lines = ()

    @property
    def display(self):
        if len(self._lines) != self.lines:
            self._lines = [""] * self.lines
            self.dirty.update(range(self.lines))
        for y in self.dirty.intersection(range(self.lines)):
            cells = self.buffer[y]
            self._lines[y] = _text_of([cells[x].data for x in range(self.columns)])
        self.dirty.clear()
        return list(self._lines)


def _text_of(cells):
    """A wide character hides the cell after it."""
    shown = []
    is_hidden = False
    for text in cells:
        if not is_hidden:
            shown.append(text)
        is_hidden = not is_hidden and text > "\u10ff" and wcwidth(text[0]) == 2
    return "".join(shown)


class Emulator:
    """A screen that takes what a program writes."""

    def __init__(self, columns, lines):
        self.screen = _Screen(columns, lines)
        self.output = b""
        self._stream = pyte.ByteStream(self.screen)

    def feed(self, data):
        self.output += data
        self._stream.feed(UNKNOWN_TO_PYTE.sub(b"", data))

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def find(self, wanted):
        return places(self.text, wanted)


class Terminal(Emulator):
    """The installed command, or another program, on a pseudo-terminal."""

    def __init__(self, *args, size=(80, 24), env=None, program=COMMAND):
        super().__init__(*size)
        self.answers = True
        """Whether it says what it is when asked, as real terminals do."""
        self.master, self._slave = os.openpty()
        self._modes = termios.tcgetattr(self._slave)
        self.resize(*size)
        self.process = self._start([program, *map(str, args)], os.environ | (env or {}))

    def _start(self, words, environment):
        if words[0] == COMMAND and can_fork(environment):
            return ForkedCommand(words, environment, [self._slave] * 3)
        return subprocess.Popen(
            words,
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            env=environment,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        for descriptor in (self.master, self._slave):
            with contextlib.suppress(OSError):
                os.close(descriptor)

    def resize(self, columns, lines):
        self.screen.resize(lines, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", lines, columns, 0, 0))

    def cook(self):
        """Put the line modes back, as a shell does when its job stops."""
        termios.tcsetattr(self._slave, termios.TCSANOW, self._modes)

    def read(self, seconds=0.01):
        ready = select.select([self.master], [], [], seconds)[0]
        if ready:
            self.feed(data := os.read(self.master, 1 << 16))
            if self.answers:
                os.write(self.master, b"\x1b[?62c" * data.count(b"\x1b[c"))
        return bool(ready)

    def wait(self, wanted):
        """Wait for some text to show, or for a condition to hold."""
        holds = wanted if callable(wanted) else lambda: wanted in self.text
        deadline = time.monotonic() + PATIENCE_S
        while not holds():
            assert time.monotonic() < deadline, f"never saw {wanted}:\n{self.text}"
            self.read()
        for _ in range(20):  # The rest of that frame.
            if not self.read(0.002):
                break

    def wait_gone(self, text):
        self.wait(lambda: text not in self.text)

    def unread(self):
        """What a shell would find waiting at its prompt."""
        tty.setcbreak(self._slave, termios.TCSANOW)
        return os.read(self._slave, 4096) if select.select([self._slave], [], [], 0)[0] else b""

    def send(self, keys, then=None):
        os.write(self.master, keys.encode())
        if then:
            self.wait(then)

    def exit_status(self):
        self.wait(lambda: self.process.poll() is not None)
        while self.read(0):
            pass
        return self.process.returncode

    @property
    def restored(self):
        last = self.output.rfind
        undone = all(last(off) >= last(on) for on, off in SWITCHES)
        return undone and termios.tcgetattr(self._slave)[3] == self._modes[3]
