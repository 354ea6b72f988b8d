"""What a player may give after the host, beyond the words that a link may have too."""

from typing import Any

import click

from arcade_ecs.command_words import CommandReader, FirstScene, parse, split
from arcade_ecs.contract.game import Game
from arcade_ecs.server.players.online import OnlinePlayer
from arcade_ecs.server.rooms.directory import room_word
from arcade_ecs.server.screens.seated import enter, meet, remind
from arcade_ecs.server.server import Server
from arcade_ecs.session.request import Request
from arcade_ecs.storage.library import Entry
from arcade_ecs.terminal.app import App

_USAGE = "ssh -t HOST"
_SUBJECT = "the words after the host"
_ABOUT_LINK = (
    "Makes this key yours too. Get the CODE under Settings, with your usual key. If this key has "
    "played, you are asked first, since its own player is then set aside."
)


def link_code(command: str) -> str | None:
    """The code of a `link` command, or None for any other command. Raises BadInput or Help."""
    words = split(command, _SUBJECT)
    if words[:2] == ["help", "link"]:
        words = ["link", "--help"]
    if words[:1] != ["link"]:
        return None
    code = click.Argument(["code"], nargs=-1, required=True)
    return "".join(parse(f"{_USAGE} link", _ABOUT_LINK, [code], words[1:])["code"])


def first_scene(server: Server, player: OnlinePlayer, command: str) -> FirstScene | None:
    """What the command opens, or None for the menu. Raises BadInput or Help."""
    return _ServerCommands(server, player).first_scene(split(command, _SUBJECT))


class _ServerCommands(CommandReader):
    """Adds rooms."""

    usage = _USAGE
    commands = (*CommandReader.commands, "link")
    about_more_commands = "link CODE joins this key to another of yours."
    about_daily = "Plays this server's GAME of today. With no GAME, it shows them all."

    def __init__(self, server: Server, player: OnlinePlayer) -> None:
        super().__init__(player.arcade)
        self._server = server
        self._player = player

    def more_flags(self, game: Game) -> list[click.Parameter]:
        if not game.seats:
            return []
        about = "Play whoever gives the same word. The first to come sets the options."
        return [click.Option(["--room"], metavar="WORD", help=about)]

    def scene_for_game(self, request: Request, values: dict[str, Any]) -> FirstScene:
        if not request.game.seats or values["room"] is None:
            return super().scene_for_game(request, values)
        word = room_word(values["room"])
        return lambda app: meet(app, self._server, self._player, request, word)

    def resume_latest(self, app: App, name: str, entries: list[Entry]) -> None:
        """The latest game may be in a room, or among the player's own."""
        server = self._server
        player = self._player
        rooms = [room for room in server.rooms.of(player) if name in ("", room.plan.game)]
        latest_room = max(rooms, key=lambda room: room.last_played(player), default=None)
        played_alone_at = entries[0].played_at if entries else 0
        if latest_room and latest_room.last_played(player) > played_alone_at:
            enter(app, server, player, latest_room)
        else:
            super().resume_latest(app, name, entries)
        remind(server, player)
