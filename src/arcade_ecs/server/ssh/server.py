"""Listens for SSH, and shuts down."""

import asyncio
import logging
import signal
import sys
from collections.abc import Callable, Coroutine
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import asyncssh
import click

from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.engine import watchdog
from arcade_ecs.engine.errors import BadInput, quoted
from arcade_ecs.engine.scheduler import NewScheduler
from arcade_ecs.server.admin import channel as admin_channel
from arcade_ecs.server.limits import Limits
from arcade_ecs.server.log import log_load, logging_to_stderr
from arcade_ecs.server.players.online import OnlinePlayer
from arcade_ecs.server.server import Server, clear_server_drafts
from arcade_ecs.server.solvers.pool import WORKERS, SolverPool
from arcade_ecs.server.solvers.worker import load_games
from arcade_ecs.server.ssh import keys
from arcade_ecs.server.ssh.asyncssh_internals import WrappingTunnel, accept_any_user_name
from arcade_ecs.server.ssh.connection import SshConnection
from arcade_ecs.server.ssh.link import Link
from arcade_ecs.server.ssh.presence import Presence
from arcade_ecs.server.throttle.budget import CpuBudget, SchedulerGroup
from arcade_ecs.server.throttle.frames import FrameQueue
from arcade_ecs.server.throttle.garbage import collect_garbage
from arcade_ecs.server.throttle.load import LoadMeter
from arcade_ecs.storage.folders import cause

log = logging.getLogger(__name__)

KEYS_S = 0.3
"""How often the file of keys is read."""
MOST_OFFERS = 100
"""How many keys a client may offer. An agent offers every key that it has."""
CLOSING_S = 2.5
"""How long terminals get to answer as they are given back."""
HANG_UP_S = 0.5
"""How long clients then get to hang up by themselves."""
LONGEST_CALLBACK_S = 1.0
"""The watchdog's limit on a callback's processor time. The longest that ends takes a tenth."""
OPEN_FILES = 8192
"""Each player has a socket, a recording and a lock."""
_CLOSING = "The arcade is closing."
_CIPHERS = ["aes128-gcm@openssh.com", "aes256-gcm@openssh.com", "aes128-ctr", "aes256-ctr"]
"""ChaCha20 is left out: clients prefer it, and it costs asyncssh the most for a small packet."""
_VARIABLES = ("COLORTERM", "NO_COLOR", "PROMPT_TOOLKIT_COLOR_DEPTH", "LANG", "LC_ALL", "LC_CTYPE")


class SshServer:
    """Connects clients to a `Server`, and owns what they share: the loop's time and the solvers.

    With no `authorized` keys it admits anybody, and with no `limits` it has those of its folder.
    Make it inside the running event loop.
    """

    def __init__(
        self,
        data: Path,
        authorized: keys.AuthorizedKeys | None,
        limits: Limits | None = None,
        catalogue: Catalogue | None = None,
        solver_workers: int = WORKERS,
    ) -> None:
        if limits is None:
            limits = Limits()
            limits.read(data)
        self._data = data
        self.authorized = authorized
        self.limits = limits
        self.load = LoadMeter()
        self.frame_queue = FrameQueue(self.load)
        self.solvers = SolverPool(limits.solver_s, solver_workers)
        self._budgets: WeakValueDictionary[str, CpuBudget] = WeakValueDictionary()
        self.connections: list[SshConnection] = []
        self.presences: dict[OnlinePlayer, Presence] = {}
        self._session_tasks: set[asyncio.Task[None]] = set()
        self._is_closing = False
        self.server = Server(data, self._schedulers_for_a_room, limits, catalogue or Catalogue())
        self.host_key = keys.host_key(data / "host_key")

    def budget_of(self, identity: str) -> CpuBudget:
        """The one budget for all of a player's connections."""
        return self._budgets.setdefault(identity, CpuBudget(self.load))

    def _schedulers_for_a_room(self) -> NewScheduler:
        return SchedulerGroup(CpuBudget(self.load), self.solvers).new_scheduler

    # Listening

    async def listen(self, host: str, port: int) -> int:
        """Begin to take connections, and give the port. Raises BadInput."""
        try:
            self._listener = await self._open_listener(host, port)
        except (OSError, UnicodeError) as error:
            reason = cause(error).rpartition("): ")[2]  # asyncio puts the address before it.
            raise BadInput(f"cannot listen on {quoted(host)}, port {port}: {reason}") from None
        self._admin_listener = await admin_channel.listen(self._data, self.server)
        logging_load = log_load(self.server.online, self.load, lambda: self.solvers.job_count)
        self._background_tasks = [
            asyncio.create_task(self._enforce_authorized_keys()),
            asyncio.create_task(logging_load),
        ]
        return self._listener.get_port()

    async def _open_listener(self, host: str, port: int) -> asyncssh.SSHAcceptor:
        def new_link(connection: asyncssh.SSHServerConnection) -> Link:
            return Link(connection, CpuBudget(self.load))

        accept_any_user_name()
        tunnel: Any = WrappingTunnel(new_link, backlog=self.limits.logins)
        return await asyncssh.listen(
            host,
            port,
            tunnel=tunnel,
            server_factory=lambda: SshConnection(self, self.connections),
            server_host_keys=[self.host_key],
            config=None,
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

    async def _enforce_authorized_keys(self) -> None:
        """A key must be missing twice, since the file may have been read as it was being saved."""
        missing_before: set[SshConnection] = set()
        while self.authorized:
            with suppress(BadInput):  # Those who are here stay, and each login logs the cause.
                self.authorized.refresh()
            missing = {connection for connection in self.connections if connection.is_revoked()}
            for connection in missing_before & missing:
                connection.revoke()
            missing_before = missing
            await asyncio.sleep(KEYS_S)

    def reload_limits_and_keys(self) -> None:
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

    # Sessions

    def check_room_for(self, address: str) -> None:
        """Raise BadInput if nobody more may come from that address."""
        if self._is_closing:
            raise BadInput(_CLOSING)
        here = sum(other.playing for other in self.connections if other.address == address)
        if here >= self.limits.for_an_address and not ip_address(address).is_loopback:
            raise BadInput(f"{here} players from your address are here, which is the limit.")

    def start(self, session: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run a session as a task, for which `close` waits."""
        task = asyncio.create_task(session)
        self._session_tasks.add(task)
        task.add_done_callback(self._session_tasks.discard)
        return task

    # Shutting down

    async def close(self) -> None:
        """Save every game, and give every terminal back."""
        self._is_closing = True
        self._listener.close()
        if self._admin_listener:
            self._admin_listener.close()
        for task in self._background_tasks:
            task.cancel()
        await self._end_sessions(at_once=False)
        await self._end_sessions(at_once=True)
        await self._close_connections()
        self.server.close()
        self.solvers.close()
        self.load.close()

    async def _end_sessions(self, *, at_once: bool) -> None:
        for connection in list(self.connections):
            for session in list(connection.sessions):
                session.end(_CLOSING, at_once=at_once)
        if self._session_tasks:
            await asyncio.wait(self._session_tasks, timeout=CLOSING_S)

    async def _close_connections(self) -> None:
        """Most clients hang up by themselves, once they have read the last words."""
        loop = asyncio.get_running_loop()
        deadline = loop.time() + HANG_UP_S
        while self.connections and loop.time() < deadline:
            await asyncio.sleep(0.01)
        for connection in list(self.connections):
            connection.close(_CLOSING)
        await asyncio.sleep(0)


async def serve(host: str, port: int, data: Path, authorized_keys: Path | None) -> None:
    """Run a server in this process, until a signal asks it to stop."""
    clear_server_drafts(data)
    authorized = keys.AuthorizedKeys(authorized_keys) if authorized_keys else None
    ssh = SshServer(data, authorized)
    _prepare_the_process(ssh.server.catalogue)
    stop = asyncio.Event()
    _on_signal(signal.SIGINT, stop.set)
    _on_signal(signal.SIGTERM, stop.set)
    if sys.platform != "win32":
        _on_signal(signal.SIGHUP, ssh.reload_limits_and_keys)
    watchdog.guard_until_exit(LONGEST_CALLBACK_S)
    with logging_to_stderr():
        port = await ssh.listen(host, port)
        shown_host = f"[{host}]" if ":" in host else host
        click.echo(f"Host key: {ssh.host_key.get_fingerprint()}")
        click.echo(f"Listening on {shown_host}:{port}")
        log.info("The server's folder is %s", data.absolute())
        ssh.solvers.submit(ssh, load_games)  # Starts the workers before anybody needs one.
        collecting = asyncio.create_task(collect_garbage(lambda: len(ssh.server.online)))
        await stop.wait()
        collecting.cancel()
        await ssh.close()


def _prepare_the_process(catalogue: Catalogue) -> None:
    """See that no player waits for an import or for a thread, and that there are files enough."""
    from arcade_ecs.screens.menu import home  # noqa: F401
    from arcade_ecs.screens.replay import reviewing  # noqa: F401

    load_games(catalogue)
    sys.setswitchinterval(0.001)  # Saved games are restored on threads.
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
            wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _on_signal(number: signal.Signals, callback: Callable[[], None]) -> None:
    """Windows has no `add_signal_handler`."""
    loop = asyncio.get_running_loop()
    signal.signal(number, lambda *_: loop.call_soon_threadsafe(callback))
