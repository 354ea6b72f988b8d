"""A page for the browser's host in this Python: it takes the messages, and shows the output."""

import asyncio
from contextlib import suppress

from arcade_ecs.engine.virtual_time import VirtualTime
from arcade_ecs.web.games import catalogue_of_site
from arcade_ecs.web.host import BrowserHost
from support import Emulator

ADDRESS = "https://example.org/games/"
_MOST_TURNS = 1000


class FakePage:
    """One tab on virtual time. `close` is as abrupt as a closed tab: the arcade is told nothing."""

    def __init__(self, folder, game_file=None, size=(80, 24)):
        self.folder = folder
        self.messages = []
        self._game_file = game_file
        self._size = size
        self._task = None

    async def open(self, link="", *, is_hidden=False):
        await self.close()
        self.messages.clear()
        self._screen = Emulator(*self._size)
        self._time = VirtualTime()
        catalogue = catalogue_of_site(self._game_file)
        self._host = BrowserHost(self._take, self.folder, catalogue, self._time.scheduler)
        columns, rows = self._size
        start = {"columns": columns, "rows": rows, "address": f"{ADDRESS}?from=a-friend"}
        self._host.receive({"type": "start", "link": link, **start})
        if is_hidden:
            self._host.receive({"type": "hidden"})
        self._task = asyncio.create_task(self._host.run())
        await self.wait(0.2)
        return self

    async def close(self):
        """The files are put back as they were before the arcade could tidy up."""
        if self._task:
            before = self.files()
            self._task.cancel()
            with suppress(asyncio.CancelledError):
                await self._task
            self._task = None
            for path, content in self.files().items():
                if path not in before:
                    path.unlink()
                elif content != before[path]:
                    path.write_bytes(before[path])

    def files(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def _take(self, message):
        if message["type"] == "output":
            self._screen.feed(message["text"].encode())
        else:
            self.messages.append(message)

    async def send(self, kind, **fields):
        self._host.receive({"type": kind, **fields})
        await self.wait(0.06)  # A lone Esc counts once nothing has followed it.

    async def press(self, *keys):
        for key in keys:
            await self.send("input", text=key)

    async def tap(self, label):
        [button] = [button for button in self.buttons if button["label"] == label]
        await self.press(button["text"] + button["release"])

    async def wait(self, seconds):
        await self._settle()
        self._time.advance(seconds)
        await self._settle()

    async def _settle(self):
        for _ in range(_MOST_TURNS):
            self._time.advance(0)
            app = self._host.app
            if self._task.done() or (app and not (app.stopping or app.display.pending)):
                return
            await asyncio.sleep(0)
        raise AssertionError("the arcade has not come to rest")

    @property
    def text(self):
        return self._screen.text

    @property
    def words(self):
        """The text with no borders, so that a sentence is found where it has been wrapped."""
        return " ".join(self.text.replace("│", " ").split())

    @property
    def buttons(self):
        return self.sent("buttons")[-1]["buttons"]

    @property
    def labels(self):
        return [button["label"] for button in self.buttons]

    def sent(self, kind):
        return [message for message in self.messages if message["type"] == kind]

    def recordings(self):
        return sorted(self.folder.glob("recordings/*.rec"))
