"""What a connection needs of its server, and a visit of its connection."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Protocol

from arcade_ecs.engine.scheduler import NewScheduler
from arcade_ecs.server.limits import Limits
from arcade_ecs.server.players.online import OnlinePlayer
from arcade_ecs.server.server import Server
from arcade_ecs.server.solvers.pool import Thinking
from arcade_ecs.server.ssh.keys import AuthorizedKeys
from arcade_ecs.server.ssh.link import Wire
from arcade_ecs.server.ssh.presence import Presence
from arcade_ecs.server.ssh.pulse import Pulse
from arcade_ecs.server.throttle.budget import Share
from arcade_ecs.server.throttle.load import Load


class Serving(Protocol):
    authorized: AuthorizedKeys | None
    limits: Limits
    server: Server
    load: Load
    thinking: Thinking
    presences: dict[OnlinePlayer, Presence]

    def check_room_for(self, address: str) -> None: ...
    def start(self, visit: Coroutine[Any, Any, None]) -> asyncio.Task[None]: ...


class Connection(Protocol):
    ssh: Serving
    share: Share
    wire: Wire
    pulse: Pulse

    @property
    def who(self) -> str: ...
    def admit(self, new_scheduler: NewScheduler) -> OnlinePlayer: ...
    async def link(self, code: str, agrees: Callable[[str], Awaitable[bool]]) -> str: ...
    def visit_began(self) -> None: ...
    def visit_ended(self, visit: object, played: bool) -> None: ...
