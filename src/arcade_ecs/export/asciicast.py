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
"""An asciicast player cuts longer stillness down to this."""
_MODES = re.compile(r"\x1b\[\?[0-9;]*[hl]")
"""Switches for the mouse, the alternate screen and so on, which a player would leave on."""
_OPENING = "\x1b[0m\x1b[H\x1b[2J\x1b[?25l\x1b[?7l"
"""Reset the style, clear the screen, hide the cursor, and do not wrap lines."""
_CLOSING = "\x1b[0m\x1b[{last_line};1H\x1b[?7h\x1b[?25h"
"""Reset the style, go to the last line, wrap lines, and show the cursor."""
_LONGEST_S = 999_999_999.999
"""Keeps room in the header for the real duration, which is known last."""
_LIGHT_THEME = {
    "fg": "#121212",
    "bg": "#ffffff",
    "palette": "#121212:#d70000:#008700:#875f00:#005fff:#af00af:#005f87:#e4e4e4",
}


class _FilmScene(Scene):
    """Shows a film in an application, so that the cast holds what a terminal would get."""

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
    columns, lines = size
    playback = film.playback
    look = arcade.resolver.look_and_sound(Request(playback.header.game, playback.game))
    host = HeadlessHost(
        arcade.folders, size, arcade.catalogue, policy=arcade.policy, routes=CoreRoutes
    )

    def show_film(app: App) -> None:
        app.prefer(look)
        app.show(_FilmScene(app, film))

    def take_picture() -> str:
        return _MODES.sub("", host.take_output())

    def write_output(time_s: float, output: str) -> None:
        if output:
            file.write(_json([time_s, "o", output]) + b"\n")

    header = _header(film, columns, lines, look.theme)
    header_bytes = file.write(_json(header))
    file.write(b"\n")

    for _ in film.wind():
        await asyncio.sleep(0)
    async with host.running(show_film) as app:
        on_progress(0)
        write_output(0.0, _OPENING + take_picture())
        while film.advance(FRAME_MS):
            app.refresh()
            await host.advance(0)
            write_output(film.time_ms / 1000, take_picture())
            on_progress(film.progress)
            await asyncio.sleep(0)  # Ctrl-C takes effect only when the loop has a turn.

    duration_s = film.length_ms / 1000
    write_output(duration_s, _CLOSING.format(last_line=lines))
    header["duration"] = duration_s
    file.seek(0)
    file.write(_json(header).ljust(header_bytes))


def _header(film: Film, columns: int, lines: int, theme: str) -> dict[str, object]:
    title = f"{film.playback.game.title}, {film.playback.header.level}"
    header: dict[str, object] = {
        "version": 2,
        "width": columns,
        "height": lines,
        "duration": _LONGEST_S,
        "idle_time_limit": IDLE_LIMIT_S,
        "title": printable(title.replace("\n", " ")),
        "env": {"TERM": "xterm-256color"},
    }
    if theme == "light":
        header["theme"] = _LIGHT_THEME
    return header


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False).encode()
