"""Writes each result of a player or a room to the log."""

import logging
from collections.abc import Callable, Sequence

from arcade_ecs.server.broadcast import Broadcaster
from arcade_ecs.session.session import Session

log = logging.getLogger(__name__)


class ResultLog:
    """`names` gives the name of each seat's player."""

    def __init__(self, table: Broadcaster, names: Callable[[], Sequence[str]]) -> None:
        self._table = table
        self._names = names
        self._session: Session | None = None
        self._stage = 0, False
        """The results so far, and whether it is over: a winner may play on for a higher score."""

    def check(self) -> None:
        session = self._table.session
        stage = (session.world.result_count, session.world.over) if session else (0, False)
        if session and session is self._session and stage > self._stage and session.world.result:
            game = f"{session.header.game}, {session.header.level}"
            for seat, name in enumerate(self._names()):
                result = session.world.result.of(seat)
                words = f"{result.outcome} {result.label}".strip()
                log.info("Result of %r in %s: %s", name, game, words)
        self._session = session
        self._stage = stage
