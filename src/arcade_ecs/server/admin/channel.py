"""Carries an operator's commands to a running server, through a socket in its folder."""

import asyncio
import json
import logging
import socket
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.server.admin.commands import Answer, obey
from arcade_ecs.server.server import Server
from arcade_ecs.storage.folders import cause

log = logging.getLogger(__name__)

PATIENCE_S = 60


@contextmanager
def _address(folder: Path) -> Iterator[str]:
    """A socket's path may have only some 100 bytes, so it is reached through a symlink."""
    with TemporaryDirectory() as scratch:
        link = Path(scratch, "a")
        link.symlink_to(folder.absolute() / "admin")
        yield str(link / "socket")


async def listen(folder: Path, server: Server) -> asyncio.Server | None:
    """Open the socket. If that fails, the log says why, and the games are served all the same."""
    if sys.platform == "win32":
        return None
    try:
        private_folder = folder / "admin"
        private_folder.mkdir(mode=0o700, exist_ok=True)
        private_folder.chmod(0o700)
        with _address(folder) as address:
            return await asyncio.start_unix_server(partial(_answer, server), address)
    except OSError as error:
        log.error("The admin commands cannot reach this server: %s", cause(error))
        return None


async def _answer(
    server: Server, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
) -> None:
    with closing(writer), suppress(OSError):
        try:
            command, words = json.loads(await reader.readline())
            answer = await obey(server, command, words)
        except (ValueError, OSError) as error:
            answer = {"error": cause(error)}
        writer.write(json.dumps(answer).encode())
        await writer.drain()


def ask(folder: Path, command: str, words: list[str]) -> Answer | None:
    """Send a command, and give its answer, or None if no server listens. Raises BadInput."""
    if sys.platform == "win32":
        return None
    with _address(folder) as address, socket.socket(socket.AF_UNIX) as client:
        client.settimeout(PATIENCE_S)
        try:
            client.connect(address)
            client.sendall(json.dumps([command, words]).encode() + b"\n")
            with client.makefile("rb") as file:
                answer: Answer = json.load(file)
        except (FileNotFoundError, ConnectionRefusedError):
            return None
        except (OSError, ValueError) as error:
            raise BadInput(f"the server did not answer: {cause(error)}") from None
    if "error" in answer:
        raise BadInput(answer["error"])
    return answer
