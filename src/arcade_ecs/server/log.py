"""The log, on standard error. A thread writes it, so a full pipe never holds the loop up."""

import asyncio
import logging
import os
import queue
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from arcade_ecs.server.broadcast import Broadcaster
from arcade_ecs.server.players.online import OnlinePlayer
from arcade_ecs.server.throttle.load import LoadMeter
from arcade_ecs.session.session import Session
from arcade_ecs.view.glyphs import printable

log = logging.getLogger(__name__)

MOST_WAITING_LINES = 1000
LOAD_S = 60
"""How often the load is logged."""
_STDERR = 2


class _QueuedHandler(logging.Handler):
    """Queues lines for the writing thread, and drops those for which there is no room."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: queue.Queue[str | None] = queue.Queue(MOST_WAITING_LINES)
        """None ends the writing thread."""
        self.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(queue.Full):
            self.lines.put_nowait(printable(self.format(record)) + "\n")

    def write_lines(self) -> None:
        while line := self.lines.get():
            with suppress(OSError):
                os.write(_STDERR, line.encode())


@contextmanager
def logging_to_stderr() -> Iterator[None]:
    handler = _QueuedHandler()
    logging.getLogger().addHandler(handler)
    logging.getLogger("arcade_ecs").setLevel(logging.INFO)
    writer = threading.Thread(target=handler.write_lines, daemon=True)
    writer.start()
    try:
        yield
    finally:
        logging.getLogger().removeHandler(handler)
        with suppress(queue.Full):
            handler.lines.put_nowait(None)
        writer.join(timeout=1)


class ResultLog:
    """Logs each result of a player or a room. `names` gives the name for each seat."""

    def __init__(self, table: Broadcaster, names: Callable[[], Sequence[str]]) -> None:
        self._table = table
        self._names = names
        self._session: Session | None = None
        self._progress = (0, False)
        """The count of results, and whether the game is over, since a winner may play on."""

    def check(self) -> None:
        session = self._table.session
        is_same_session = session is self._session
        self._session = session
        if session is None:
            return
        progress = (session.world.result_count, session.world.over)
        if is_same_session and progress > self._progress and session.world.result:
            game = f"{session.header.game}, {session.header.level}"
            for seat, name in enumerate(self._names()):
                result = session.world.result.of(seat)
                words = f"{result.outcome} {result.label}".strip()
                log.info("Result of %r in %s: %s", name, game, words)
        self._progress = progress


async def log_load(
    online: Sequence[OnlinePlayer], load: LoadMeter, count_jobs: Callable[[], int]
) -> None:
    """Log the load now and then while anybody is here, until this is cancelled."""
    while True:
        await asyncio.sleep(LOAD_S)
        if not online:
            continue
        game_count = len({player.table for player in online if player.table.session})
        games = "1 game" if game_count == 1 else f"{game_count} games"
        line = f"Load: {len(online)} here, {games}, {load.reading}, {count_jobs()} solver jobs"
        if load.is_full():
            line += ". Action games are refused"
        log.info("%s", line)
