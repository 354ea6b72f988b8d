"""Terminals for the random user: the real application on virtual time, at home or on a server.

This is the only part of the walk that knows the arcade's own classes.
"""

import asyncio
import io
import re
from contextlib import suppress
from functools import partial
from importlib import import_module
from itertools import groupby
from pkgutil import walk_packages

from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output.vt100 import Vt100_Output

import arcade_ecs
from arcade_ecs.assembly import ArcadeRoutes, new_arcade
from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.virtual_time import VirtualTime
from arcade_ecs.server.limits import Limits
from arcade_ecs.server.screens.routes import ServerRoutes
from arcade_ecs.server.server import Server
from arcade_ecs.server.ssh.command_line import first_scene
from arcade_ecs.storage.folders import Folders
from arcade_ecs.terminal.abilities import Abilities
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.host import Host, Pace, Speaker
from arcade_ecs.terminal.scene import Scene

LOCAL_PACKAGES = ("screens", "sharing", "export")
SERVED_PACKAGES = ("server.screens",)
NO_PAGES = ("_FilmScene", "_Exit")
"""A film is drawn into a file, and takes no keys. Only an arcade with no menu has the exit."""


def scene_classes(packages):
    """The name of every kind of scene that those parts of the arcade define."""
    prefixes = tuple(f"arcade_ecs.{package}." for package in packages)
    found = set()
    for module in walk_packages(arcade_ecs.__path__, "arcade_ecs."):
        if module.name.startswith(prefixes):
            for kind in vars(import_module(module.name)).values():
                is_a_scene = isinstance(kind, type) and issubclass(kind, Scene)
                if is_a_scene and kind.__module__ == module.name:
                    found.add(kind.__name__)
    return found.difference(NO_PAGES)


def _name_of(scene):
    if session := getattr(scene, "session", None):
        return type(scene).__name__, session.header.game, session.world.over
    if playback := getattr(scene, "_playback", None):
        return type(scene).__name__, playback.header.game
    return type(scene).__name__, re.split(" [◂·]", getattr(scene, "title", ""))[0]


class KeyFramesOnly(Pace):
    """Draws a frame for each key. Drawing every frame of a long wait would take most of a walk."""

    def paint(self, paint, urgent):
        if urgent:
            paint()


class WatchedApp(App):
    def _open(self, scene):
        self.scenes_seen.update(kind.__name__ for kind in type(scene).__mro__)
        super()._open(scene)

    def attach(self, overlay):
        self.scenes_seen.update(kind.__name__ for kind in type(overlay).__mro__)
        super().attach(overlay)


class Window:
    """One terminal. When its arcade has quit, `open` starts another."""

    def __init__(self, time):
        self.time = time
        self.size = (80, 24)
        self.scenes_seen = set()
        self._task = None
        self._written = io.StringIO()

    @property
    def is_open(self):
        return bool(self._task)

    async def _run(self, arcade, routes, first=None):
        self.arcade = arcade
        output = Vt100_Output(self._written, lambda: Size(*self.size[::-1]), enable_cpr=False)
        abilities = Abilities(24, "all", modern=False)
        host = Host(output, abilities, Speaker(output.bell), pace=KeyFramesOnly())
        with create_app_session(DummyInput(), output):
            self._app = WatchedApp(host, arcade, routes)
            self._app.scenes_seen = self.scenes_seen
            self._task = asyncio.create_task(self._app.run(first))
        await self.settle()

    async def settle(self):
        """Wait until the screen shows all that has happened. Raises what the arcade raised."""
        while self._task and not self._task.done():
            self.time.advance(0)
            if not (self._app.stopping or self._app.loading or self._app.display.pending):
                self._written.seek(self._written.truncate(0))
                return
            await asyncio.sleep(0)
        if task := self._task:
            self._task = None
            self._closed()
            task.result()

    def _closed(self):
        pass

    async def send(self, text):
        self._app.receive(text)
        if text.endswith("\x1b"):  # A lone Esc counts once nothing has followed it.
            self.time.advance(0.05)
        await self.settle()

    async def redraw(self):
        if self.is_open:
            self._app.scheduler.guard(self._app.dispatch, [])
            await self.settle()

    async def resize(self, columns, lines):
        self.size = (columns, lines)
        self._app.repaint()
        await self.settle()

    @property
    def text(self):
        return self.snapshot()()

    def snapshot(self):
        """A function that gives the text as it is now. Most are never called, which saves time."""
        return self._app.display.frame.text if self.is_open else str

    @property
    def page(self):
        """What tells the page on show from the others."""
        return tuple(part for scene in self._app.visible[::-1] for part in _name_of(scene))

    @property
    def shows_a_game(self):
        return self.is_open and any(hasattr(scene, "session") for scene in self._app.stack)

    @property
    def takes_text(self):
        return self._app.scene.takes_every_key()

    @property
    def is_asking(self):
        return self.is_open and "Question" in type(self._app.scene).__name__

    def buttons(self):
        """Each stretch of a line that can be clicked: its words, key, column and line."""
        frame = self._app.display.frame
        cells = frame.cells(
            {place for layer in frame.layers for place, cell in layer.items() if "@" in cell[1]}
        )

        def line_and_key(place):
            style = cells[place][1]
            keys = [word for word in style.split() if word.startswith("@")] if "@" in style else []
            return place // frame.columns, keys[:1]

        for (line, keys), places in groupby(sorted(cells), line_and_key):
            if keys:
                places = list(places)
                words = "".join(cells[place][0] for place in places)
                yield words, keys[0][1:], places[0] % frame.columns, line


class HomeWindow(Window):
    def __init__(self, folder):
        super().__init__(VirtualTime())
        self.folder = folder

    async def open(self, luck):
        arcade = new_arcade(Folders.within(self.folder), self.time.scheduler, threaded=False)
        with suppress(BadInput):  # A broken config.toml is named, and nothing opens.
            await self._run(arcade, ArcadeRoutes)


class WalkedServer:
    def __init__(self, folder):
        self.time = VirtualTime()
        self.server = Server(folder, lambda: self.time.scheduler, Limits(), Catalogue())

    def close(self):
        self.server.close()


class ServedWindow(Window):
    COMMANDS = ("", "", "", "resume", "daily", "duel --room attic", "siege --room attic", "mines")

    def __init__(self, server, name):
        super().__init__(server.time)
        self._server = server.server
        self.name = name
        self._key = f"SHA256:{name}"
        self.folder = None

    async def open(self, luck):
        server = self._server
        if luck.random() < 0.25:  # A new key, or soon all would be linked into one player.
            self._key = f"SHA256:{luck.random()}"
        self._member = server.admit(self._key, self.name, self.time.scheduler)
        self._member.send_away = lambda reason: self._app.quit()
        self.folder = self._member.arcade.folders.data
        try:
            first = first_scene(server, self._member, luck.choice(self.COMMANDS))
            routes = partial(ServerRoutes, server, self._member, lambda: False)
            await self._run(self._member.arcade, routes, first)
        except BadInput:  # Such as `resume` with no unfinished game.
            self._closed()

    def _closed(self):
        if self._member in self._server.online:
            self._server.leave(self._member)
