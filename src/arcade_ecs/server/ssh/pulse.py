"""Asks a client whether it is still there."""

import asyncio

import asyncssh


class Pulse:
    """One keepalive is on its way at a time, and all who ask wait for the same answer."""

    def __init__(self, connection: asyncssh.SSHServerConnection) -> None:
        self._connection, self._loop = connection, asyncio.get_running_loop()
        self._answer: asyncio.Task[None] | None = None
        self._asked_at = 0.0
        self.round_trip_s = 0.0

    async def answers(self, within_s: float | None = None) -> bool:
        """The time counts from when the client was first asked."""
        if not self._answer or self._answer.done():
            self._asked_at, self._answer = self._loop.time(), self._loop.create_task(self._ask())
        left_s = within_s and max(self._asked_at + within_s - self._loop.time(), 0)
        done, _ = await asyncio.wait([self._answer], timeout=left_s)
        return bool(done)

    async def _ask(self) -> None:
        await self._connection._make_global_request(b"keepalive@openssh.com")
        self.round_trip_s = self._loop.time() - self._asked_at
