"""One connection: who is there, and what they may ask for.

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
from arcade_ecs.server.ssh.link import Wire
from arcade_ecs.server.ssh.pulse import Pulse
from arcade_ecs.server.ssh.roles import Serving
from arcade_ecs.server.ssh.session import SshSession
from arcade_ecs.server.throttle.budget import Share

log = logging.getLogger(__name__)

PARTING_S = 1.0
_REVOKED = "Your key is no longer admitted here."


class SshConnection(asyncssh.SSHServer):
    def __init__(self, ssh: Serving, logins: list["SshConnection"]) -> None:
        """It is among `logins` while it is connected."""
        self._logins = logins
        self.ssh, self.share = ssh, Share(ssh.load)
        self.visits: list[SshSession] = []
        self.playing = 0
        self._offered: asyncssh.SSHKey | None = None
        self._key: asyncssh.SSHKey | None = None
        self._fingerprint = self._name = ""
        self._closing = False
        self._deadline: asyncio.TimerHandle | None = None

    @property
    def who(self) -> str:
        return f"{self._name!r} ({self._fingerprint or 'no key'}, from {self.address})"

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self.address: str = conn.get_extra_info("peername")[0]
        self.wire = Wire(conn, self.share, self._go_on)
        self._wait_for_a_visit()
        self.pulse = Pulse(conn)
        self._make_room()
        self._logins.append(self)

    def _make_room(self) -> None:
        """Idle connections neither shut the door, nor push out one who is reading a question.

        From the address with the most that wait, one that has said nothing goes, or the oldest.
        """
        most = self.ssh.limits.logins
        waiting = [one for one in self._logins if not (one.playing or one._closing)]
        if len(waiting) >= most:
            crowd = Counter(one.address for one in waiting)
            first = max(waiting, key=lambda one: (crowd[one.address], one._is_mute()))
            first.close(f"More than {most} are logging in. Try again.")

    def _is_mute(self) -> bool:
        return not self._connection.get_extra_info("client_version")

    def connection_lost(self, exc: Exception | None) -> None:
        self._logins.remove(self)
        if self._deadline:
            self._deadline.cancel()
        asyncio.get_running_loop().call_later(PARTING_S, self.wire.cut)

    def close(self, reason: str) -> None:
        self._closing = True
        self._connection.disconnect(asyncssh.DISC_BY_APPLICATION, reason)

    def is_revoked(self) -> bool:
        authorized = self.ssh.authorized
        return bool(authorized and self._key and not authorized.admits(self._key, self.address))

    def revoke(self) -> None:
        if not self._closing:
            self._closing = True
            log.info("%s is no longer authorized", self.who)
            for visit in list(self.visits):
                visit.end(_REVOKED)
            asyncio.get_running_loop().call_later(PARTING_S, self.close, _REVOKED)

    def _wait_for_a_visit(self) -> None:
        seconds = self.ssh.limits.login_s
        reason = f"The arcade was not opened within {seconds:g} seconds."
        self._deadline = asyncio.get_running_loop().call_later(seconds, self.close, reason)

    def _go_on(self) -> None:
        for visit in self.visits:
            visit.go_on()

    # Logging in. A key is offered before it is proved, so only the last offer counts.

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        self._offered = key
        if not (authorized := self.ssh.authorized):
            return True
        try:
            authorized.refresh()
        except BadInput as error:
            log.error("Nobody can log in: %s", error)
            return False
        if not (admitted := authorized.admits(key, self.address)):
            log.info("The key %s from %s is not authorized", key.get_fingerprint(), self.address)
        return admitted

    def kbdint_auth_supported(self) -> bool:
        return self.ssh.authorized is None

    password_auth_supported = kbdint_auth_supported

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        return self._admit_a_guest()

    def validate_password(self, username: str, password: str) -> bool:
        return self._admit_a_guest()

    def _admit_a_guest(self) -> bool:
        self._offered = None
        return self.ssh.authorized is None

    def auth_completed(self) -> None:
        self._key = self._offered
        self._fingerprint = self._key.get_fingerprint() if self._key else ""
        self._name = label(self._connection.get_extra_info("username"))

    # Visits

    def session_requested(self) -> SshSession:
        self.visits.append(visit := SshSession(self))
        return visit

    def admit(self, new_scheduler: NewScheduler) -> OnlinePlayer:
        """Raises BadInput past a limit."""
        self._check_key()
        self.ssh.check_room_for(self.address)
        player = self.ssh.server.admit(self._fingerprint, self._name, new_scheduler)
        player.address = self.address
        if player.name != self._name and (player.is_new or not player.identity):
            new = "This key is new here. " * player.is_new
            player.tell(f"{new}The name {self._name} is taken, so you are {player.name}")
        return player

    async def link(self, code: str, agrees: Callable[[str], Awaitable[bool]]) -> str:
        """`agrees` puts a question to the player. Gives the words for them. Raises BadInput."""
        self._check_key()
        server = self.ssh.server
        offer = server.offer_link(key_id(self._fingerprint), code)
        if offer.question and not await agrees(offer.question):
            raise BadInput("The answer was not y, so nothing has changed. The code is not used up.")
        self._check_key()
        return await server.link(offer)

    def _check_key(self) -> None:
        """A connection may open visits long after it logged in."""
        if self.ssh.authorized:
            with suppress(BadInput):
                self.ssh.authorized.refresh()
        if self.is_revoked():
            raise BadInput(_REVOKED)

    def visit_began(self) -> None:
        self.playing += 1
        if self._deadline:
            self._deadline.cancel()

    def visit_ended(self, visit: object, played: bool) -> None:
        self.visits = [other for other in self.visits if other is not visit]
        self.playing -= played
        if played and not self.playing and self in self._logins:
            self._wait_for_a_visit()
