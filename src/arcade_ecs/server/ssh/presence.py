"""Looks after a game whose player's link has gone silent."""

import asyncio
import logging

from arcade_ecs.server.players.online import OnlinePlayer
from arcade_ecs.server.rooms.room import Room
from arcade_ecs.server.screens.seated import enter
from arcade_ecs.server.server import Server
from arcade_ecs.server.ssh.pulse import Pulse
from arcade_ecs.terminal.app import App

log = logging.getLogger(__name__)

TAKEOVER_S = 1.0
"""How long a new visit waits for an older one to answer, unless that one's link is slow."""


class Presence:
    def __init__(self, app: App, server: Server, player: OnlinePlayer, pulse: Pulse) -> None:
        self._app, self._server, self._player, self._pulse = app, server, player, pulse
        self._keys = 0
        self._left: Room | None = None

    async def watch(self) -> None:
        """Only a client with a game is asked, and only while it sends no keys."""
        while True:
            silent_s, keys = self._server.limits.silent_s, self._keys
            await asyncio.sleep(silent_s / 3)
            if self._keys != keys or not self._player.table.session:
                continue
            if not await self._pulse.answers(silent_s) and self._keys == keys:
                log.info("The link of %r is silent", self._player.name)
                self._app.scheduler.guard(self._step_away)
                await self._pulse.answers()
                self.heard()

    def heard(self) -> None:
        """Call it before keys are handed on, so that they find the player back in their seat."""
        self._keys += 1
        room, self._left = self._left, None
        if room and not self._app.stopping:
            self._app.scheduler.guard(self._come_back, room)

    async def give_way(self) -> None:
        """The player has come again. If this link does not answer, the game is saved and freed."""
        if self._player.session or self._player.room:
            keys, usual_s = self._keys, max(TAKEOVER_S, 3 * self._pulse.round_trip_s)
            answered = await self._pulse.answers(min(usual_s, self._server.limits.silent_s))
            if not (answered or self._keys != keys or self._app.stopping):
                self._app.scheduler.guard(self._go_home, "Your game was freed for your new visit")

    def _step_away(self) -> None:
        if self._app.stopping:
            return
        if isinstance(room := self._player.room, Room):
            self._go_home("Your link was silent, so you left your seat")
            self._left = room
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
            self._app.attempt(lambda: enter(self._app, self._server, self._player, room))
            self._app.refresh()
