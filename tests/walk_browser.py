"""The random user in a browser, whose host runs here in plain Python on virtual time."""

import asyncio
from contextlib import suppress
from unittest.mock import patch

from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.engine.virtual_time import VirtualTime
from arcade_ecs.web import host
from walk_terminals import WatchedApp, Window
from walk_user import RandomUser

LINKS = ["", "", "", "mines", "daily", "daily+mines", "resume", "blackjack", "duel", "siege"]
LINKS += ["blackjack+--decks+1", "blackjack+--bankroll+5", "blackjack+--seed+1+--bet+500"]
LINKS += ["mines+learn+3", "missiles+--autopilot", "mines+--help", "%1b[2J", "challenge+x"]


class BrowserWindow(Window):
    """One tab. After `close`, `open` loads the page again."""

    def __init__(self, folder):
        super().__init__(VirtualTime())
        self.folder = folder
        self.offered_buttons = []

    async def open(self, luck):
        def new_app(*arguments):
            self._app = WatchedApp(*arguments)
            self._app.scenes_seen = self.scenes_seen
            return self._app

        self._ending = ""
        self._host = host.BrowserHost(self._take, self.folder, Catalogue(), self.time.scheduler)
        columns, rows = self.size
        start = {"columns": columns, "rows": rows, "address": "https://example.org/"}
        self._host.receive({"type": "start", "link": luck.choice(LINKS), **start})
        with patch.object(host, "App", new_app), patch.object(host, "_PagePace", _KeyFramesOnly):
            self._task = asyncio.create_task(self._host.run())
            await asyncio.sleep(0)
        await self.settle()

    def _take(self, message):
        if message["type"] == "buttons":
            self.offered_buttons = message["buttons"]
        elif message["type"] == "ended":
            self._ending = message["text"]

    def _closed(self):
        assert "config.toml" in self._ending, self._ending  # Only the user's editor breaks that.

    async def close(self):
        if task := self._task:
            self._task = None
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task

    async def tell(self, kind, **fields):
        self._host.receive({"type": kind, **fields})
        await self.redraw()

    async def resize(self, columns, lines):
        self.size = (columns, lines)
        await self.tell("resize", columns=columns, rows=lines)


class _KeyFramesOnly(host._PagePace):
    def paint(self, paint, urgent):
        if urgent:
            super().paint(paint, urgent)


class BrowsingUser(RandomUser):
    WEIGHTS = RandomUser.WEIGHTS | {"tap_a_button": 12, "follow_a_link": 3, "hide": 1, "reload": 2}

    async def tap_a_button(self):
        if buttons := self._window.offered_buttons:
            button = self._luck.choice(buttons)
            await self._send(button["text"] + button["release"])

    async def follow_a_link(self):
        link = self._luck.choice(LINKS)
        await self._act(f"#{link}", self._window.tell("link", link=link))

    async def hide(self):
        await self._act("hide", self._window.tell("hidden"))

    async def reload(self):
        await self.leave()
        await self._open()

    async def leave(self):
        await self._act("close", self._window.close())
