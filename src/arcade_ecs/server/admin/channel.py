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
    """A socket's path may have only some 100 bytes, so it is reached through a link."""
    with TemporaryDirectory() as scratch:
        (link := Path(scratch, "a")).symlink_to(folder.absolute() / "admin")
        yield str(link / "socket")


async def listen(folder: Path, server: Server) -> asyncio.Server | None:
    """Where that cannot be done, the log says why, and the games are served all the same."""
    if sys.platform == "win32":
        return None
    try:
        (private := folder / "admin").mkdir(mode=0o700, exist_ok=True)
        private.chmod(0o700)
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
            answer = await obey(server, *json.loads(await reader.readline()))
        except (ValueError, OSError) as error:
            answer = {"error": cause(error)}
        writer.write(json.dumps(answer).encode())
        await writer.drain()


def ask(folder: Path, command: str, words: list[str]) -> Answer | None:
    """None if no server is listening. Raises BadInput."""
    if sys.platform == "win32":
        return None
    with _address(folder) as address, socket.socket(socket.AF_UNIX) as link:
        link.settimeout(PATIENCE_S)
        try:
            link.connect(address)
            link.sendall(json.dumps([command, words]).encode() + b"\n")
            with link.makefile("rb") as file:
                answer: Answer = json.load(file)
        except (FileNotFoundError, ConnectionRefusedError):
            return None
        except (OSError, ValueError) as error:
            raise BadInput(f"the server did not answer: {cause(error)}") from None
    if "error" in answer:
        raise BadInput(answer["error"])
    return answer
