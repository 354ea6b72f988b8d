"""The log, on standard error. A thread writes it, so a full pipe never holds the loop up."""

import asyncio
import logging
import os
import queue
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from arcade_ecs.server.server import Server
from arcade_ecs.server.throttle.load import Load
from arcade_ecs.view.glyphs import printable

MOST_WAITING = 1000
LOAD_S = 60


class _Handler(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.lines: queue.Queue[str | None] = queue.Queue(MOST_WAITING)
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(queue.Full):
            self.lines.put_nowait(printable(self.format(record)) + "\n")

    def write_lines(self) -> None:
        while line := self.lines.get():
            with suppress(OSError):
                os.write(2, line.encode())


async def log_load(server: Server, load: Load) -> None:
    """A line now and then, while anybody is here."""
    while True:
        await asyncio.sleep(LOAD_S)
        if server.online:
            games = len({player.table for player in server.online if player.table.session})
            line = "Load: %d here, %s, %s" + ". Action games are refused" * load.is_full()
            playing = f"{games} game{'s' * (games != 1)}"
            logging.getLogger(__name__).info(line, len(server.online), playing, load.reading)


@contextmanager
def logging_to_stderr() -> Iterator[None]:
    handler = _Handler()
    logging.getLogger().addHandler(handler)
    logging.getLogger("arcade_ecs").setLevel(logging.INFO)
    (writer := threading.Thread(target=handler.write_lines, daemon=True)).start()
    try:
        yield
    finally:
        logging.getLogger().removeHandler(handler)
        with suppress(queue.Full):
            handler.lines.put_nowait(None)
        writer.join(1)
