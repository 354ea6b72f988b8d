"""Stands between a socket and asyncssh, which would read all that comes and buffer all it sends."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from asyncssh import SSHServerConnection

from arcade_ecs.server.ssh.receipts import Receipts
from arcade_ecs.server.throttle.budget import Share

SLICE_BYTES = 1024
SOCKET_BYTES = 32 << 10


class Wire(asyncio.Protocol):
    """It stops reading while the client does not read, or has spent its share."""

    def __init__(
        self, connection: SSHServerConnection, share: Share, on_free: Callable[[], None]
    ) -> None:
        self._connection, self._share, self._on_free = connection, share, on_free
        self._transport = cast(asyncio.Transport, connection._transport)
        self._unread = bytearray()
        self._timer: asyncio.TimerHandle | None = None
        self.blocked = False
        self.receipts = Receipts(self._ask)
        self._transport.set_protocol(self)
        self._transport.set_write_buffer_limits(SOCKET_BYTES)
        for buffer in (socket.SO_SNDBUF, socket.SO_RCVBUF):
            with suppress(OSError):
                connection.get_extra_info("socket").setsockopt(
                    socket.SOL_SOCKET, buffer, SOCKET_BYTES
                )

    def data_received(self, data: bytes) -> None:
        self._unread += data
        if not self._timer:
            self._read()

    def _read(self) -> None:
        self._timer = None
        if self._unread and not (self.blocked or self._share.wait_s()):
            data = bytes(self._unread[:SLICE_BYTES])
            del self._unread[:SLICE_BYTES]
            self._share.spend(self._connection.data_received, data)
        if not self._unread:
            self._transport.resume_reading()
        elif not self._transport.is_closing():
            self._transport.pause_reading()
            if not self.blocked:
                wait_s = self._share.wait_s()
                self._timer = asyncio.get_running_loop().call_later(wait_s, self._read)

    def send(self, write: Callable[[bytes], None], data: bytes) -> None:
        """asyncssh would give the socket up to four packets for a frame, one by one."""
        packets: list[bytes] = []
        vars(self._connection)["_send"] = packets.append
        try:
            self.receipts.send(write, data)
        finally:
            del vars(self._connection)["_send"]
            if not self._transport.is_closing():
                self._transport.write(b"".join(packets))

    def _ask(self) -> None:
        """asyncssh's own call for this is a coroutine, which would lose its place in the output."""
        answer = asyncio.get_running_loop().create_future()
        answer.add_done_callback(self._answered)
        self._connection._global_request_waiters.append(answer)
        self._connection._send_global_request(b"keepalive@openssh.com", want_reply=True)

    def _answered(self, _: object) -> None:
        if not self._transport.is_closing():
            was_behind = self.receipts.behind
            self.receipts.answered()
            if was_behind and not self.receipts.behind:
                self._on_free()

    def pause_writing(self) -> None:
        self.blocked = True

    def resume_writing(self) -> None:
        self.blocked = False
        self._on_free()
        self.data_received(b"")

    def eof_received(self) -> None:
        self._connection.eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        self._unread.clear()
        self._connection.connection_lost(exc)

    def cut(self) -> None:
        """Close it, whatever is still to be sent."""
        self._transport.abort()
