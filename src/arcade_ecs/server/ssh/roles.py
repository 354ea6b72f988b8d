"""What a connection needs of its listener, and a session of its connection.

These protocols keep the three modules from importing each other in a circle.
"""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Protocol

from arcade_ecs.engine.scheduler import NewScheduler
from arcade_ecs.server.limits import Limits
from arcade_ecs.server.players.online import OnlinePlayer
from arcade_ecs.server.server import Server
from arcade_ecs.server.solvers.pool import SolverPool
from arcade_ecs.server.ssh.keys import AuthorizedKeys
from arcade_ecs.server.ssh.link import Link
from arcade_ecs.server.ssh.presence import Presence
from arcade_ecs.server.throttle.budget import CpuBudget
from arcade_ecs.server.throttle.frames import FrameQueue
from arcade_ecs.server.throttle.load import LoadMeter


class SshServerRole(Protocol):
    authorized: AuthorizedKeys | None
    limits: Limits
    server: Server
    load: LoadMeter
    frame_queue: FrameQueue
    solvers: SolverPool
    presences: dict[OnlinePlayer, Presence]

    def budget_of(self, identity: str) -> CpuBudget: ...
    def check_room_for(self, address: str) -> None: ...
    def start(self, session: Coroutine[Any, Any, None]) -> asyncio.Task[None]: ...


class SshConnectionRole(Protocol):
    ssh: SshServerRole
    link: Link

    @property
    def who(self) -> str: ...
    def admit(self, new_scheduler: NewScheduler) -> OnlinePlayer: ...
    async def link_key(self, code: str, agrees: Callable[[str], Awaitable[bool]]) -> str: ...
    def play_began(self) -> None: ...
    def session_ended(self, session: object, *, played: bool) -> None: ...
