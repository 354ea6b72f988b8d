"""An SSH connection: who is there, and what they may ask for.

asyncssh refuses whatever has no method here: forwarding of every kind, and subsystems like SFTP.
"""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress

import asyncssh

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.scheduler import NewScheduler
from arcade_ecs.server.players.names import label
from arcade_ecs.server.players.online import OnlinePlayer
from arcade_ecs.server.players.registry import key_id
from arcade_ecs.server.ssh.link import Link
from arcade_ecs.server.ssh.roles import SshServerRole
from arcade_ecs.server.ssh.session import SshSession

log = logging.getLogger(__name__)

PARTING_S = 1.0
"""How long a client gets to read the last words."""
_REVOKED = "Your key is no longer admitted here."


class SshConnection(asyncssh.SSHServer):
    """Logs one client in, and opens its sessions. It is in `connections` while it is connected."""

    def __init__(self, ssh: SshServerRole, connections: list["SshConnection"]) -> None:
        self.ssh = ssh
        self._connections = connections
        self.sessions: list[SshSession] = []
        self.playing = 0
        """How many of the sessions have been admitted to the arcade."""
        self._offered_key: asyncssh.SSHKey | None = None
        self._key: asyncssh.SSHKey | None = None
        self._fingerprint = ""
        self._user_name = ""
        self._is_closing = False
        self._deadline: asyncio.TimerHandle | None = None

    @property
    def who(self) -> str:
        """The client, for the log."""
        return f"{self._user_name!r} ({self._fingerprint or 'no key'}, from {self.address})"

    # Opening and closing

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self.address: str = conn.get_extra_info("peername")[0]
        self.link: Link = conn.get_extra_info("link")
        self.link.on_drained = self._resume_frames
        self._close_unless_play_begins()
        self._make_room()
        self._connections.append(self)

    def _make_room(self) -> None:
        """Close a waiting connection if there are too many, so that idle ones keep nobody out.

        From the address with the most that wait, one that has said nothing goes, or else the
        oldest. That spares a player who is reading their client's question.
        """
        limit = self.ssh.limits.logins
        waiting = [other for other in self._connections if not (other.playing or other._is_closing)]
        if len(waiting) >= limit:
            count_by_address = Counter(other.address for other in waiting)
            evicted = max(
                waiting, key=lambda other: (count_by_address[other.address], other._is_mute())
            )
            evicted.close(f"More than {limit} are logging in. Try again.")

    def _is_mute(self) -> bool:
        return not self._connection.get_extra_info("client_version")

    def _close_unless_play_begins(self) -> None:
        seconds = self.ssh.limits.login_s
        reason = f"The arcade was not opened within {seconds:g} seconds."
        self._deadline = asyncio.get_running_loop().call_later(seconds, self.close, reason)

    def connection_lost(self, exc: Exception | None) -> None:
        self._connections.remove(self)
        if self._deadline:
            self._deadline.cancel()
        asyncio.get_running_loop().call_later(PARTING_S, self.link.abort)

    def close(self, reason: str) -> None:
        self._is_closing = True
        self._connection.disconnect(asyncssh.DISC_BY_APPLICATION, reason)

    def is_revoked(self) -> bool:
        """Whether the key that logged in has left the file of authorized keys."""
        authorized = self.ssh.authorized
        if authorized is None or self._key is None:
            return False
        return not authorized.admits(self._key, self.address)

    def revoke(self) -> None:
        if self._is_closing:
            return
        self._is_closing = True
        log.info("%s is no longer authorized", self.who)
        for session in list(self.sessions):
            session.end(_REVOKED)
        asyncio.get_running_loop().call_later(PARTING_S, self.close, _REVOKED)

    # Logging in. A key is offered before it is proved, so only the last offer counts.

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        self._offered_key = key
        authorized = self.ssh.authorized
        if authorized is None:
            return True
        try:
            authorized.refresh()
        except BadInput as error:
            log.error("Nobody can log in: %s", error)
            return False
        if authorized.admits(key, self.address):
            return True
        log.info("The key %s from %s is not authorized", key.get_fingerprint(), self.address)
        return False

    def kbdint_auth_supported(self) -> bool:
        return self.ssh.authorized is None

    def password_auth_supported(self) -> bool:
        return self.ssh.authorized is None

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        return self._admit_a_guest()

    def validate_password(self, username: str, password: str) -> bool:
        return self._admit_a_guest()

    def _admit_a_guest(self) -> bool:
        self._offered_key = None
        return self.ssh.authorized is None

    def auth_completed(self) -> None:
        self._key = self._offered_key
        self._fingerprint = self._key.get_fingerprint() if self._key else ""
        self._user_name = label(self._connection.get_extra_info("username"))

    # Sessions

    def session_requested(self) -> SshSession:
        """From its first session on, a connection with a key draws on its player's budget."""
        identity = self.ssh.server.players.identity_of(key_id(self._fingerprint))
        if identity:
            self.link.budget = self.ssh.budget_of(identity)
        session = SshSession(self)
        self.sessions.append(session)
        return session

    def admit(self, new_scheduler: NewScheduler) -> OnlinePlayer:
        """Let this connection's player into the arcade. Raises BadInput past a limit."""
        self._check_key()
        self.ssh.check_room_for(self.address)
        player = self.ssh.server.admit(self._fingerprint, self._user_name, new_scheduler)
        player.address = self.address
        if player.name != self._user_name:
            taken = f"The name {self._user_name} is taken, so you are {player.name}"
            if player.is_new:
                player.tell(f"This key is new here. {taken}")
            elif not player.identity:
                player.tell(taken)
        return player

    async def link_key(self, code: str, agrees: Callable[[str], Awaitable[bool]]) -> str:
        """Link this key to the player whose code it is, and give the words to show.

        `agrees` puts a question to the player. Raises BadInput.
        """
        self._check_key()
        server = self.ssh.server
        offer = server.offer_link(key_id(self._fingerprint), code)
        if offer.question and not await agrees(offer.question):
            raise BadInput("The answer was not y, so nothing has changed. The code is not used up.")
        self._check_key()
        return await server.link(offer)

    def _check_key(self) -> None:
        """Check the key again, since a connection may open sessions long after it logged in."""
        if self.ssh.authorized:
            with suppress(BadInput):
                self.ssh.authorized.refresh()
        if self.is_revoked():
            raise BadInput(_REVOKED)

    def play_began(self) -> None:
        self.playing += 1
        if self._deadline:
            self._deadline.cancel()

    def session_ended(self, session: object, *, played: bool) -> None:
        self.sessions = [other for other in self.sessions if other is not session]
        if played:
            self.playing -= 1
            if not self.playing and self in self._connections:
                self._close_unless_play_begins()

    def _resume_frames(self) -> None:
        for session in self.sessions:
            session.resume_frames()
