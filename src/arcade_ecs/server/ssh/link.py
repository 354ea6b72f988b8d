"""Stands between a socket and asyncssh, which would read all that comes and buffer all it sends."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

from asyncssh import SSHServerConnection

from arcade_ecs.server.ssh.asyncssh_internals import send_keepalive
from arcade_ecs.server.ssh.flow_control import FlowControl
from arcade_ecs.server.throttle.budget import CpuBudget

SLICE_BYTES = 1024
"""How much input asyncssh gets at a time."""
SOCKET_BYTES = 32 << 10


class Link(asyncio.Protocol):
    """The line to one client. It is the socket's protocol, and asyncssh's transport.

    Nothing is read while the client does not read, or has spent its budget. The link also knows
    whether the client keeps up with its output, and whether it is still there.
    """

    def __init__(self, connection: SSHServerConnection, budget: CpuBudget) -> None:
        self._connection = connection
        self._loop = asyncio.get_running_loop()
        self.budget = budget
        self.on_drained: Callable[[], None] = lambda: None
        """Called when a client that was blocked or behind can take a frame again."""
        self.is_blocked = False
        """Whether the socket's buffers are full."""
        self.flow = FlowControl(self._send_probe)
        self.unread = bytearray()
        self._read_timer: asyncio.TimerHandle | None = None
        self._batch: list[bytes] | None = None
        self._ping: asyncio.Future[Any] | None = None
        self._pinged_at = 0.0
        self.round_trip_s = 0.0
        """How long the last ping took."""

    # The protocol that the socket sees

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(SOCKET_BYTES)
        for buffer in (socket.SO_SNDBUF, socket.SO_RCVBUF):
            with suppress(OSError):
                client = transport.get_extra_info("socket")
                client.setsockopt(socket.SOL_SOCKET, buffer, SOCKET_BYTES)
        self._connection.connection_made(cast(asyncio.Transport, self))

    def data_received(self, data: bytes) -> None:
        self.unread += data
        if not self._read_timer:
            self._read_a_slice()

    def pause_writing(self) -> None:
        self.is_blocked = True

    def resume_writing(self) -> None:
        self.is_blocked = False
        self.on_drained()
        if not self._read_timer:
            self._read_a_slice()

    def eof_received(self) -> None:
        self._connection.eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        self.unread.clear()
        self._connection.connection_lost(exc)

    def _read_a_slice(self) -> None:
        self._read_timer = None
        if self.unread and not (self.is_blocked or self.budget.wait_s()):
            data = bytes(self.unread[:SLICE_BYTES])
            del self.unread[:SLICE_BYTES]
            self.budget.spend(self._connection.data_received, data)
        if not self.unread:
            self._transport.resume_reading()
        elif not self._transport.is_closing():
            self._transport.pause_reading()
            if not self.is_blocked:
                self._read_timer = self._loop.call_later(self.budget.wait_s(), self._read_a_slice)

    # The transport that asyncssh sees

    def write(self, packet: bytes) -> None:
        if self._batch is None:
            self._transport.write(packet)
        else:
            self._batch.append(packet)

    def get_extra_info(self, name: str, default: object = None) -> Any:
        """Under the name `link`, this is how a connection finds its link."""
        if name == "link":
            return self
        return self._transport.get_extra_info(name, default)

    def pause_reading(self) -> None:
        self._transport.pause_reading()

    def resume_reading(self) -> None:
        self._transport.resume_reading()

    def close(self) -> None:
        self._transport.close()

    def abort(self) -> None:
        self._transport.abort()

    # Output

    def send(self, write_to_channel: Callable[[bytes], None], data: bytes) -> None:
        """Send a frame in one system call. asyncssh would make up to four, one for each packet."""
        packets: list[bytes] = []
        self._batch = packets
        try:
            self.flow.send(write_to_channel, data)
        finally:
            self._batch = None
            if not self._transport.is_closing():
                self._transport.write(b"".join(packets))

    def _send_probe(self) -> None:
        send_keepalive(self._connection).add_done_callback(self._probe_answered)

    def _probe_answered(self, answer: object) -> None:
        if self._transport.is_closing():
            return
        was_behind = self.flow.is_behind
        self.flow.probe_answered()
        if was_behind and not self.flow.is_behind:
            self.on_drained()

    # Whether the client is still there

    async def answers_ping(self, within_s: float | None = None) -> bool:
        """Whether the client answers. All callers share one ping, from which `within_s` counts.

        A closed link counts as answering, since its sessions are ending anyway.
        """
        if self._transport.is_closing():
            return True
        if self._ping is None or self._ping.done():
            self._pinged_at = self._loop.time()
            self._ping = send_keepalive(self._connection)
            self._ping.add_done_callback(self._ping_answered)
        timeout_s = None
        if within_s is not None:
            timeout_s = max(self._pinged_at + within_s - self._loop.time(), 0)
        answered, _ = await asyncio.wait([self._ping], timeout=timeout_s)
        return bool(answered)

    def _ping_answered(self, answer: object) -> None:
        self.round_trip_s = self._loop.time() - self._pinged_at
