"""Looks after a game whose player's link has gone silent."""

import asyncio
import logging
from functools import partial

from arcade_ecs.server.players.online import OnlinePlayer
from arcade_ecs.server.rooms.room import Room
from arcade_ecs.server.screens.seated import enter
from arcade_ecs.server.server import Server
from arcade_ecs.server.ssh.link import Link
from arcade_ecs.terminal.app import App

log = logging.getLogger(__name__)

TAKEOVER_S = 1.0
"""How long a new window waits for an older one to answer, unless that one's link is slow."""


class Presence:
    """Pauses one window's game, or gives its seat up, while the client does not answer."""

    def __init__(self, app: App, server: Server, player: OnlinePlayer, link: Link) -> None:
        self._app = app
        self._server = server
        self._player = player
        self._link = link
        self._times_heard = 0
        self._room_left: Room | None = None

    async def monitor(self) -> None:
        """Ping a client that has a game and sends no keys, until this is cancelled."""
        while True:
            silent_s = self._server.limits.silent_s
            times_heard = self._times_heard
            await asyncio.sleep(silent_s / 3)
            if self._times_heard != times_heard or not self._player.table.session:
                continue
            if await self._is_silent_for(silent_s):
                log.info("The link of %r is silent", self._player.name)
                self._app.scheduler.guard(self._step_away)
                await self._link.answers_ping()
                self.heard()

    def heard(self) -> None:
        """Call this before keys are handed on, so that they find the player back in their seat."""
        self._times_heard += 1
        room = self._room_left
        self._room_left = None
        if room and not self._app.stopping:
            self._app.scheduler.guard(self._come_back, room)

    async def give_way(self) -> None:
        """The player has come again. If this link does not answer, the game is saved and freed."""
        if not (self._player.session or self._player.room):
            return
        usual_s = max(TAKEOVER_S, 3 * self._link.round_trip_s)
        patience_s = min(usual_s, self._server.limits.silent_s)
        if await self._is_silent_for(patience_s) and not self._app.stopping:
            self._app.scheduler.guard(self._go_home, "Your game was freed for your new visit")

    async def _is_silent_for(self, seconds: float) -> bool:
        times_heard = self._times_heard
        answered = await self._link.answers_ping(seconds)
        return not answered and self._times_heard == times_heard

    def _step_away(self) -> None:
        if self._app.stopping:
            return
        room = self._player.room
        if isinstance(room, Room):
            self._go_home("Your link was silent, so you left your seat")
            self._room_left = room
        else:
            self._app.pause()
            self._app.refresh()

    def _go_home(self, notice: str) -> None:
        self._app.go_home()
        self._app.tell(notice)
        self._app.refresh()

    def _come_back(self, room: Room) -> None:
        seat = room.seat_of(self._player)
        if seat is not None and seat not in room.present:
            self._app.attempt(partial(enter, self._app, self._server, self._player, room))
            self._app.refresh()
