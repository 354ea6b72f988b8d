"""All that the server uses of asyncssh beyond its documented interface.

pyproject.toml holds asyncssh to the minor releases with which this file has been tested.
"""

import asyncio
from collections.abc import Callable
from typing import Any

import asyncssh
from asyncssh.saslprep import SASLPrepError, saslprep


def send_keepalive(connection: asyncssh.SSHServerConnection) -> asyncio.Future[Any]:
    """Send a keepalive now. The future is done when the client answers or the connection closes.

    asyncssh has no public call for this. Its private coroutine would send later, and so lose its
    place among the frames.
    """
    answer = asyncio.get_running_loop().create_future()
    connection._global_request_waiters.append(answer)
    connection._send_global_request(b"keepalive@openssh.com", want_reply=True)
    return answer


def accept_any_user_name() -> None:
    """asyncssh hangs up on a letter that Unicode did not have in 2002, such as an emoji."""

    def lenient_saslprep(name: str) -> str:
        try:
            return saslprep(name)
        except SASLPrepError:
            return name

    vars(asyncssh.connection)["saslprep"] = lenient_saslprep


class WrappingTunnel:
    """A `tunnel` for `asyncssh.listen` that puts a protocol of ours around each connection.

    asyncssh asks only that a tunnel has `create_server`, though its docs name no such class.
    """

    def __init__(
        self, wrap: Callable[[asyncssh.SSHServerConnection], asyncio.Protocol], backlog: int
    ) -> None:
        self._wrap = wrap
        self._backlog = backlog

    async def create_server(
        self, new_connection: Callable[..., Any], host: str, port: int
    ) -> asyncio.Server:
        def new_protocol() -> asyncio.Protocol:
            return self._wrap(new_connection(host, port))

        loop = asyncio.get_running_loop()
        return await loop.create_server(new_protocol, host, port, backlog=self._backlog)
