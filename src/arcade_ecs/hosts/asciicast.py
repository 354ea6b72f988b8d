"""Films a recording as an asciicast, version 2: a header, and then a line for each picture."""

import json
import re

from arcade_ecs.hosts.headless import HeadlessHost
from arcade_ecs.player.arcade import Arcade
from arcade_ecs.player.request import Request
from arcade_ecs.storage.playback import Playback
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.scenes.film import Film

HOLD_S = 2.0
"""How long the last picture stays."""
IDLE_LIMIT_S = 3.0
"""Players cut longer stillness down to this."""
_MODES = re.compile(r"\x1b\[\?[0-9;]*[hl]")
"""Such as the mouse's and the alternate screen, which a player would leave on in its terminal."""
_OPENING = "\x1b[0m\x1b[H\x1b[2J\x1b[?25l\x1b[?7l"
_LIGHT = {
    "fg": "#121212",
    "bg": "#ffffff",
    "palette": "#121212:#d70000:#008700:#875f00:#005fff:#af00af:#005f87:#e4e4e4",
}


async def asciicast(arcade: Arcade, playback: Playback, size: tuple[int, int]) -> str:
    """Raises BadInput if the size is too small, and Disagreement."""
    game, header = playback.game, playback.recording.header
    look = arcade.choices.look_and_sound(Request(header.game, game))
    host = HeadlessHost(arcade.folders, size, arcade.catalogue)

    def first(app: App) -> Film:
        app.prefer(look)
        return Film(app, playback)

    async with host.running(first) as app:
        film = app.scene
        assert isinstance(film, Film)
        events = [(0.0, _OPENING + _MODES.sub("", host.take_output()))]
        while film.advance():
            app.refresh()
            await host.advance(0)
            if output := _MODES.sub("", host.take_output()):
                events.append((film.time_ms / 1000, output))
    duration = round(film.time_ms / 1000 + HOLD_S, 3)
    events.append((duration, f"\x1b[0m\x1b[{size[1]};1H\x1b[?7h\x1b[?25h"))
    first_line = {
        "version": 2,
        "width": size[0],
        "height": size[1],
        "duration": duration,
        "idle_time_limit": IDLE_LIMIT_S,
        "title": f"{game.title}, {header.level}",
        "env": {"TERM": "xterm-256color"},
    } | ({"theme": _LIGHT} if look.theme == "light" else {})
    lines = [first_line, *([time_s, "o", output] for time_s, output in events)]
    return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)
