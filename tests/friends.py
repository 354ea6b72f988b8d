"""A server on the loopback address, and players who come to it with asyncssh's client."""

import asyncio
import multiprocessing
import re
from contextlib import asynccontextmanager, contextmanager
from importlib.metadata import entry_points
from types import SimpleNamespace
from unittest.mock import patch

import asyncssh

from arcade_ecs.authoring.process_pool import end_with_the_parent
from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.server.limits import Limits
from arcade_ecs.server.solvers import pool, worker
from arcade_ecs.server.ssh.server import SshServer
from support import COMMAND, PATIENCE_S, SWITCHES, Emulator, click, until

LOOPBACK = "127.0.0.1"
GAME_ENTRIES = entry_points(group="arcade_ecs.games")


def new_key():
    return asyncssh.generate_private_key("ssh-ed25519")


def connect(port, name, key, **more):
    keys = {"client_keys": [key]} if key else {"client_keys": None, "password": ""}
    alone = {"known_hosts": None, "config": None, "agent_path": None}
    return asyncssh.connect(LOOPBACK, port, username=name, **keys, **alone, **more)


class Friend(Emulator, asyncssh.SSHClientSession):
    def connection_made(self, chan):
        self.channel, self.closed = chan, False

    def connection_lost(self, exc):
        self.closed = True

    def data_received(self, data, datatype):
        self.feed(data)
        if b"\x1b[c" in data:
            self.send("\x1b[?62c" * data.count(b"\x1b[c"))

    def send(self, keys):
        self.channel.write(keys.encode())

    async def see(self, wanted):
        """Wait for some text to show, or for a condition to hold."""
        try:
            await until(wanted if callable(wanted) else lambda: wanted in self.text)
        except TimeoutError:
            raise AssertionError(f"never saw {wanted}:\n{self.text}") from None

    async def press(self, keys, then):
        self.send(keys)
        await self.see(then)

    async def choose(self, row, then):
        await self.see(row)
        await self.press(click(*self.find(row)[0]), then)

    async def exit_status(self):
        await self.see(lambda: self.closed)
        return self.channel.get_exit_status()

    async def quit(self):
        self.send("\x03")
        assert await self.exit_status() == 0

    def drop(self):
        self.connection.abort()

    @property
    def restored(self):
        last = self.output.rfind
        return all(last(off) > last(on) >= 0 for on, off in SWITCHES)


class Door:
    """Each name has a key of its own, unless it is given another."""

    def __init__(self, port):
        self.port, self.keys, self._connections = port, {}, []

    def key(self, name):
        return self.keys.setdefault(name, new_key())

    async def connect(self, name, key="own"):
        key = self.key(name) if key == "own" else key
        self._connections.append(connection := await connect(self.port, name, key))
        return connection

    async def join(self, name, words=None, see=None, key="own", size=(80, 24), **terminal):
        connection = await self.connect(name, key)
        terminal = {"term_type": "xterm-256color", "term_size": size, **terminal}
        _, friend = await connection.create_session(
            lambda: Friend(*size), words, encoding=None, **terminal
        )
        friend.connection = connection
        if see:
            await friend.see(see)
        return friend

    async def refusal(self, name, words=None, **more):
        friend = await self.join(name, words, size=(200, 24), **more)
        assert await friend.exit_status() == 2
        return friend.text

    def close(self):
        for connection in self._connections:
            connection.abort()


@contextmanager
def quick_solvers():
    """Solvers come from a process that has imported the games, which saves each half a second.

    That process keeps the environment of the first test that needed a solver. The solvers keep
    their priority too, or on a busy machine they would hardly run.
    """
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([worker.__name__, *(game.module for game in GAME_ENTRIES)])
    with (
        patch.object(pool, "multiprocessing", SimpleNamespace(get_context=lambda _: context)),
        patch.object(worker, "initialize", end_with_the_parent),
    ):
        yield


@asynccontextmanager
async def serving(folder, authorized=None, games=(), **limits):
    limits.setdefault("silent_s", PATIENCE_S)  # On a busy machine, a live client answers late.
    ssh = SshServer(folder, authorized, Limits(**limits), Catalogue(dict(games)), solver_workers=1)
    door = Door(await ssh.listen(LOOPBACK, 0))
    door.ssh = ssh
    door.server = ssh.server
    try:
        with quick_solvers():
            yield door
    finally:
        door.close()
        await ssh.close()


@asynccontextmanager
async def served_by_the_command(folder, *words):
    process = await asyncio.create_subprocess_exec(
        *(COMMAND, "serve", "--port", "0", "--data", folder, *(words or ["--open"])),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    door = Door(0)
    try:
        printed = b"".join([await process.stdout.readline() for _ in range(2)]).decode()
        found = re.fullmatch(r"Host key: (SHA256:\S+)\nListening on 127.0.0.1:(\d+)\n", printed)
        door.fingerprint, door.port, door.process = found[1], int(found[2]), process
        yield door
    finally:
        door.close()
        if process.returncode is None:
            process.kill()
        await process.wait()
