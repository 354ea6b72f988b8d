"""Starts the arcade's command as a fork of a process that has already imported the arcade.

Imports are most of the time of a short command. Each command still has a process of its own, with
the test's environment and working folder, and ends as the installed command does.
"""

import atexit
import gc
import json
import os
import select
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

PACKAGES = ("arcade_ecs", "arcade_cards", "arcade_mines", "arcade_missiles", "arcade_siege")
NOT_PRELOADED = {"__main__", "gym", "ssh", "testing", "windows"}
LONGEST_REQUEST = 1 << 20


def _start_up_settings(environment):
    """Python reads these variables as it starts, so a fork cannot change them."""
    names = [name for name in environment if name.startswith(("PYTHON", "LC_"))]
    return {name: environment[name] for name in names}


class _Server:
    """The test's end of the server, which ends when this end is closed."""

    def __init__(self):
        self.settings = _start_up_settings(os.environ)
        self.requests, far_end = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with far_end:
            self.process = subprocess.Popen([sys.executable, __file__], stdin=far_end)
        atexit.register(self._close)

    def _close(self):
        self.requests.close()
        self.process.wait()


_server = cache(_Server)


def can_fork(environment):
    return sys.platform == "linux" and _server().settings == _start_up_settings(environment)


class ForkedCommand:
    """A running command, with the parts of `subprocess.Popen` that the tests use.

    `streams` are the descriptors of its input, output and errors. A terminal among them becomes
    its controlling terminal.
    """

    def __init__(self, words, environment, streams):
        self.args = words
        self.returncode = None
        request = {"words": words, "environment": environment, "folder": str(Path.cwd())}
        self._reports, far_end = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with far_end:
            message = json.dumps(request).encode()
            socket.send_fds(_server().requests, [message], [far_end.fileno(), *streams])
        self.pid = int(self._reports.recv(32))

    def poll(self):
        with suppress(subprocess.TimeoutExpired):
            self.wait(0)
        return self.returncode

    def wait(self, timeout=None):
        if self.returncode is None:
            if not select.select([self._reports], [], [], timeout)[0]:
                raise subprocess.TimeoutExpired(self.args, timeout)
            with self._reports:
                self.returncode = int(self._reports.recv(32))
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _preload():
    for package in PACKAGES:
        folder = Path(find_spec(package).origin).parent
        for path in sorted(folder.rglob("*.py")):
            parts = path.relative_to(folder.parent).with_suffix("").parts
            if NOT_PRELOADED.isdisjoint(parts):
                with suppress(ModuleNotFoundError):  # The server's extra may not be installed.
                    import_module(".".join(parts).removesuffix(".__init__"))
    gc.freeze()


def _serve():
    """Returns only in the process of a command, with its request and its streams."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # Then the system clears away each reporter.
    with socket.socket(fileno=os.dup(0)) as requests:
        while True:
            message, descriptors, *_ = socket.recv_fds(requests, LONGEST_REQUEST, 4)
            if not message:
                sys.exit()
            if os.fork() == 0:
                break
            for descriptor in descriptors:
                os.close(descriptor)
    reports, *streams = descriptors
    _fork_and_report(reports, streams)
    return json.loads(message), streams


def _fork_and_report(reports, streams):
    """Only a parent learns an exit status, so one stays behind to tell it to the test."""
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    child = os.fork()
    if child == 0:
        os.close(reports)
        return
    for stream in streams:
        os.close(stream)
    with suppress(OSError):
        os.write(reports, b"%d" % child)
        _, status = os.waitpid(child, 0)
        os.write(reports, b"%d" % os.waitstatus_to_exitcode(status))
    os._exit(0)


def _become_the_command(request, streams):
    import fcntl
    import termios

    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    if os.isatty(0):
        os.setsid()
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    sys.stdin = sys.__stdin__ = open(0, closefd=False, errors=sys.stdin.errors)  # noqa: SIM115
    sys.stdout = sys.__stdout__ = open(1, "w", closefd=False, errors=sys.stdout.errors)  # noqa: SIM115
    sys.stderr = sys.__stderr__ = open(2, "w", 1, closefd=False, errors=sys.stderr.errors)  # noqa: SIM115
    os.chdir(request["folder"])
    os.environ.clear()
    os.environ.update(request["environment"])
    sys.argv = request["words"]
    sys.path[0] = str(Path(sys.argv[0]).parent)
    import_module("arcade_start").main()


if __name__ == "__main__":
    _preload()
    _become_the_command(*_serve())
