"""Listens, and shuts down."""

import asyncio
import logging
import signal
import sys
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from ipaddress import ip_address
from pathlib import Path
from typing import Any

import asyncssh
import click
from asyncssh.saslprep import SASLPrepError, saslprep

from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.engine import watchdog
from arcade_ecs.engine.errors import BadInput, quoted
from arcade_ecs.engine.scheduler import NewScheduler
from arcade_ecs.server.admin import channel as admin_socket
from arcade_ecs.server.limits import Limits
from arcade_ecs.server.log import log_load, logging_to_stderr
from arcade_ecs.server.players.online import OnlinePlayer
from arcade_ecs.server.server import Server
from arcade_ecs.server.solvers.pool import Thinking
from arcade_ecs.server.solvers.worker import load_games
from arcade_ecs.server.ssh import keys
from arcade_ecs.server.ssh.connection import SshConnection
from arcade_ecs.server.ssh.presence import Presence
from arcade_ecs.server.throttle.budget import Share, Tenant
from arcade_ecs.server.throttle.garbage import collect_garbage
from arcade_ecs.server.throttle.load import Load
from arcade_ecs.storage.folders import cause

log = logging.getLogger(__name__)

KEYS_S = 0.3
"""How often the file of keys is read."""
MOST_OFFERS = 100
"""An agent offers every key that it has."""
CLOSING_S = 2.5
"""How long terminals get to answer as they are given back."""
LONGEST_CALLBACK_S = 1.0
"""Of processor time. Everybody waits for a callback, and the longest that ends takes a tenth."""
_CLOSING = "The arcade is closing."
_CIPHERS = ["aes128-gcm@openssh.com", "aes256-gcm@openssh.com", "aes128-ctr", "aes256-ctr"]
"""Not ChaCha20, which clients prefer, and which costs asyncssh the most for a small packet."""
_VARIABLES = ("COLORTERM", "NO_COLOR", "PROMPT_TOOLKIT_COLOR_DEPTH", "LANG", "LC_ALL", "LC_CTYPE")


def _any_user_name(name: str) -> str:
    """asyncssh hangs up on a letter that Unicode did not have in 2002, such as an emoji."""
    try:
        return saslprep(name)
    except SASLPrepError:
        return name


class SshServer:
    """With no `authorized` keys it admits anybody. Make it inside the running event loop."""

    def __init__(
        self,
        data: Path,
        authorized: keys.AuthorizedKeys | None,
        limits: Limits | None = None,
        catalogue: Catalogue | None = None,
    ) -> None:
        """With no `limits`, it has those of its folder."""
        if limits is None:
            (limits := Limits()).read(data)
        self._data, self.authorized, self.limits = data, authorized, limits
        self.presences: dict[OnlinePlayer, Presence] = {}
        self.thinking = Thinking(limits.solver_s)
        self.load = Load(lambda: self.thinking.jobs)
        self.logins: list[SshConnection] = []
        self._tasks: set[asyncio.Task[None]] = set()
        self._closing = False
        self.server = Server(data, self._room_schedulers, limits, catalogue or Catalogue())
        self.host_key = keys.host_key(data / "host_key")

    def _room_schedulers(self) -> NewScheduler:
        return Tenant(Share(self.load), self.thinking).scheduler

    async def listen(self, host: str, port: int) -> int:
        """Gives the port."""
        vars(asyncssh.connection)["saslprep"] = _any_user_name
        try:
            self._listener = await asyncssh.listen(
                host,
                port,
                server_factory=lambda: SshConnection(self, self.logins),
                server_host_keys=[self.host_key],
                config=None,
                backlog=self.limits.logins,
                login_timeout=0,  # `SshConnection` has its own, which lasts until the arcade opens.
                max_startups=None,
                max_auth_tries=MOST_OFFERS,
                max_sessions=self.limits.for_a_key,
                keepalive_interval=self.limits.keepalive_s,
                keepalive_count_max=3,
                encoding=None,
                line_editor=False,
                compression_algs=["none"],
                encryption_algs=_CIPHERS,
                accept_env=_VARIABLES,
                agent_forwarding=False,
                gss_host=None,
                x509_trusted_certs=None,
            )
        except (OSError, UnicodeError) as error:
            reason = cause(error).rpartition("): ")[2]
            raise BadInput(f"cannot listen on {quoted(host)}, port {port}: {reason}") from None
        self._admin = await admin_socket.listen(self._data, self.server)
        chores = self._watch_keys(), log_load(self.server, self.load)
        self._chores = [asyncio.create_task(chore) for chore in chores]
        return self._listener.get_port()

    async def _watch_keys(self) -> None:
        """A key must be missing twice, since the file may have been read as it was being saved."""
        missing: set[SshConnection] = set()
        while self.authorized:
            with suppress(BadInput):  # Those who are here stay, and each login logs the cause.
                self.authorized.refresh()
            before, missing = missing, {login for login in self.logins if login.is_revoked()}
            for login in before & missing:
                login.revoke()
            await asyncio.sleep(KEYS_S)

    def read_again(self) -> None:
        """The limits and the keys."""
        try:
            self.limits.read(self._data)
            log.info("Read the limits again")
        except BadInput as error:
            log.error("The limits stay as they were: %s", error)
        try:
            if self.authorized:
                self.authorized.refresh()
        except BadInput as error:
            log.error("Nobody can log in: %s", error)

    def check_room_for(self, address: str) -> None:
        if self._closing:
            raise BadInput(_CLOSING)
        here = sum(other.playing for other in self.logins if other.address == address)
        if here >= self.limits.for_an_address and not ip_address(address).is_loopback:
            raise BadInput(f"{here} players from your address are here, which is the limit.")

    def start(self, visit: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        self._tasks.add(task := asyncio.create_task(visit))
        task.add_done_callback(self._tasks.discard)
        return task

    async def close(self) -> None:
        """Save every game, and give every terminal back."""
        self._closing = True
        self._listener.close()
        if self._admin:
            self._admin.close()
        for chore in self._chores:
            chore.cancel()
        for at_once in (False, True):
            for visit in [visit for login in self.logins for visit in login.visits]:
                visit.end(_CLOSING, at_once)
            if self._tasks:
                await asyncio.wait(self._tasks, timeout=CLOSING_S)
        for _ in range(50):  # Most clients hang up once they have the last words.
            await asyncio.sleep(0.01 * bool(self.logins))
        for login in list(self.logins):
            login.close(_CLOSING)
        await asyncio.sleep(0)
        self.server.close()
        self.thinking.close()
        self.load.close()


def _prepare_the_process(catalogue: Catalogue) -> None:
    """No player should wait for an import or for a thread."""
    from arcade_ecs.screens.menu import home  # noqa: F401
    from arcade_ecs.screens.replay import reviewing  # noqa: F401

    load_games(catalogue)
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # Each player has a socket, a recording and a lock.
            soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard % 2**63, 8192)), hard))
    sys.setswitchinterval(0.001)  # Saved games are restored on threads.


def _soon(loop: asyncio.AbstractEventLoop, act: Callable[[], None], *_: object) -> None:
    loop.call_soon_threadsafe(act)


async def serve(host: str, port: int, data: Path, authorized_keys: Path | None) -> None:
    """Until a signal asks it to stop."""
    ssh = SshServer(data, keys.AuthorizedKeys(authorized_keys) if authorized_keys else None)
    _prepare_the_process(ssh.server.catalogue)
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for name, act in (("SIGINT", stop.set), ("SIGTERM", stop.set), ("SIGHUP", ssh.read_again)):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), partial(_soon, loop, act))
    with logging_to_stderr(), watchdog.on_guard(LONGEST_CALLBACK_S):
        port = await ssh.listen(host, port)
        click.echo(f"Host key: {ssh.host_key.get_fingerprint()}")
        click.echo(f"Listening on {f'[{host}]' if ':' in host else host}:{port}")
        log.info("The server's folder is %s", data.absolute())
        ssh.thinking.submit(ssh, load_games)  # The first to need a worker finds one ready.
        collecting = asyncio.create_task(collect_garbage(lambda: len(ssh.server.online)))
        await stop.wait()
        collecting.cancel()
        await ssh.close()
