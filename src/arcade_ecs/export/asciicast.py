"""Films a recording as an asciicast, version 2: a header, and then a line for each picture."""

import asyncio
import json
import re
from collections.abc import Callable
from typing import BinaryIO

from arcade_ecs.export.film import Film
from arcade_ecs.screens.routes import CoreRoutes
from arcade_ecs.session.arcade import Arcade
from arcade_ecs.session.request import Request
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.hosts.headless import HeadlessHost
from arcade_ecs.terminal.scene import Scene
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.frame import FRAME_S
from arcade_ecs.view.glyphs import printable

FRAME_MS = round(FRAME_S * 1000)
IDLE_LIMIT_S = 3.0
"""Players cut longer stillness down to this."""
_MODES = re.compile(r"\x1b\[\?[0-9;]*[hl]")
"""Such as the mouse's and the alternate screen, which a player would leave on in its terminal."""
_OPENING = "\x1b[0m\x1b[H\x1b[2J\x1b[?25l\x1b[?7l"
_LONGEST_S = 999_999_999.999
_LIGHT = {
    "fg": "#121212",
    "bg": "#ffffff",
    "palette": "#121212:#d70000:#008700:#875f00:#005fff:#af00af:#005f87:#e4e4e4",
}


class _FilmScene(Scene):
    """Has an application paint a film, so that the cast holds what a terminal would get."""

    def __init__(self, app: App, film: Film) -> None:
        super().__init__(app)
        self._film = film

    def draw(self, canvas: Canvas) -> None:
        self._film.draw(canvas)


async def write(
    arcade: Arcade,
    film: Film,
    size: tuple[int, int],
    file: BinaryIO,
    on_progress: Callable[[float], None],
) -> None:
    """Write each picture as it is made. Raises BadInput if the size is too small, and Disagreement.

    `on_progress` gets the share that is done, first before any of the game is in the file.
    """
    game, header = film.playback.game, film.playback.header
    look = arcade.resolver.look_and_sound(Request(header.game, game))
    host = HeadlessHost(
        arcade.folders, size, arcade.catalogue, policy=arcade.policy, routes=CoreRoutes
    )

    def first(app: App) -> None:
        app.prefer(look)
        app.show(_FilmScene(app, film))

    def add(time_s: float, output: str) -> None:
        if output:
            file.write(_json([time_s, "o", output]) + b"\n")

    first_line = {
        "version": 2,
        "width": size[0],
        "height": size[1],
        "duration": _LONGEST_S,  # It keeps room for the real one, which is known last.
        "idle_time_limit": IDLE_LIMIT_S,
        "title": printable(f"{game.title}, {header.level}".replace("\n", " ")),
        "env": {"TERM": "xterm-256color"},
    } | ({"theme": _LIGHT} if look.theme == "light" else {})
    room = file.write(_json(first_line))
    file.write(b"\n")
    for _ in film.wind():
        await asyncio.sleep(0)
    async with host.running(first) as app:
        on_progress(0)
        add(0.0, _OPENING + _MODES.sub("", host.take_output()))
        while film.advance(FRAME_MS):
            app.refresh()
            await host.advance(0)
            add(film.time_ms / 1000, _MODES.sub("", host.take_output()))
            on_progress(film.progress)
            await asyncio.sleep(0)  # Ctrl-C takes effect only when the loop has a turn.
    duration = film.length_ms / 1000
    add(duration, f"\x1b[0m\x1b[{size[1]};1H\x1b[?7h\x1b[?25h")
    file.seek(0)
    file.write(_json(first_line | {"duration": duration}).ljust(room))


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False).encode()
