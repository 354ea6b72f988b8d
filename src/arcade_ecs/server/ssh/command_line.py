"""What a player may give after the host: a game and its options. None of it reaches a shell."""

import shlex
from collections.abc import Callable
from functools import partial
from typing import Any

import click

from arcade_ecs.assembly import show_daily_page
from arcade_ecs.contract.flags import argument, flag, given
from arcade_ecs.contract.game import StartOptions
from arcade_ecs.engine.errors import BadInput, quoted
from arcade_ecs.screens.menu.history import resume
from arcade_ecs.screens.opening import open_game
from arcade_ecs.server.players.online import OnlinePlayer
from arcade_ecs.server.rooms.directory import room_word
from arcade_ecs.server.screens.seated import enter, meet, remind
from arcade_ecs.server.server import Server
from arcade_ecs.session import opening
from arcade_ecs.session.request import Request
from arcade_ecs.sharing import days, ready
from arcade_ecs.sharing.shared_games import SharedGames
from arcade_ecs.storage.library import Entry
from arcade_ecs.terminal.app import App
from arcade_ecs.view.look_and_sound import LookAndSound

FirstScene = Callable[[App], None]
"""Opens what the player asked for, once the application runs."""

LONGEST = 2000
_OWN_COMMANDS = ("daily", "challenge", "resume", "link", "help")
_ABOUT_LINK = (
    "Makes this key yours too. Get the CODE under Settings, with your usual key. If this key has "
    "played, you are asked first, since its own player is then set aside."
)


class Help(Exception):
    """The player asked for help, and this is the text."""


def link_code(command: str) -> str | None:
    """The code of a `link` command, or None for any other command. Raises BadInput or Help."""
    words = _split(command)
    if words[:1] != ["link"]:
        return None
    code = click.Argument(["code"], nargs=-1, required=True)
    return "".join(_parse("link", _ABOUT_LINK, [code], words[1:])["code"])


def first_scene(server: Server, player: OnlinePlayer, command: str) -> FirstScene | None:
    """What the command opens, or None for the menu. Raises BadInput or Help."""
    words = _split(command)
    if not words or words[0].startswith("-"):
        _parse_menu_flags(player, words)
        return None
    name, *arguments = words
    catalogue = player.arcade.catalogue
    if name in catalogue.names():
        return _game(server, player, name, arguments)
    match name:
        case "daily":
            return _daily(player, arguments)
        case "challenge":
            return _challenge(player, arguments)
        case "resume":
            return _resume(server, player, arguments)
        case "help":
            if arguments[:1] == ["link"]:
                link_code("link --help")  # Raises Help.
            return first_scene(server, player, shlex.join([*arguments[:2], "--help"]))
    by_title = catalogue.name_for(name)
    if by_title in catalogue.names():
        return _game(server, player, by_title, arguments)
    mistake = catalogue.unknown("command", name, [*catalogue.names(), *_OWN_COMMANDS])
    raise BadInput(f"{mistake} This arcade has {_commands(player)}")


# The commands


def _commands(player: OnlinePlayer) -> str:
    return f"{', '.join(player.arcade.catalogue.names())}, daily, challenge or resume"


def _parse_menu_flags(player: OnlinePlayer, words: list[str]) -> None:
    about = (
        f"Opens the menu. To start at once, give {_commands(player)}. "
        "GAME --help lists its options. link CODE joins this key to another of yours."
    )
    _take_look(player, _parse("", about, _look_flags(), words))


def _game(server: Server, player: OnlinePlayer, name: str, words: list[str]) -> FirstScene:
    arcade = player.arcade
    game = arcade.catalogue.load(name)
    if words and words[0] in game.subgames:
        return _game(server, player, game.subgames[words[0]], words[1:])
    options = [*game.options.settable(), *StartOptions.settable()]
    parameters: list[click.Parameter] = [*argument(game), *map(flag, options), *_look_flags()]
    if game.seats:
        about = "Play whoever gives the same word. The first to come sets the options."
        parameters.append(click.Option(["--room"], metavar="WORD", help=about))
    see_also = "".join(f" See also: {name} {word}." for word in game.subgames)
    values = _parse(name, game.summary + see_also, parameters, words)
    _take_look(player, values)
    request = Request(name, game, given(options, values))
    if not game.seats or values["room"] is None:
        return lambda app: open_game(app, game, partial(opening.new, arcade, request))
    word = room_word(values["room"])
    return lambda app: meet(app, server, player, request, word)


def _daily(player: OnlinePlayer, words: list[str]) -> FirstScene:
    about = "Plays this server's GAME of today. With no GAME, it shows them all."
    parameters = [
        *_look_flags(),
        click.Argument(["game"], default=""),
        click.Option(["--date"], metavar="YYYY-MM-DD", help="An earlier day."),
    ]
    values = _parse("daily", about, parameters, words)
    _take_look(player, values)
    day = days.today() if values["date"] is None else days.read_day(values["date"])
    days.check_day(day)
    if not values["game"]:
        return partial(show_daily_page, day=day)
    name = player.arcade.catalogue.name_for(values["game"])
    request = SharedGames(player.arcade).daily(name, day)
    return partial(ready.start, request=request)


def _challenge(player: OnlinePlayer, words: list[str]) -> FirstScene:
    about = "Plays the game that a friend's CODE came from, with their result to beat."
    parameters = [*_look_flags(), click.Argument(["code"], nargs=-1, required=True)]
    values = _parse("challenge", about, parameters, words)
    _take_look(player, values)
    request = SharedGames(player.arcade).challenge(" ".join(values["code"]))
    return partial(ready.start, request=request)


def _resume(server: Server, player: OnlinePlayer, words: list[str]) -> FirstScene:
    about = "Goes on with your last unfinished game, or your last of one GAME."
    parameters = [*_look_flags(), click.Argument(["game"], default="")]
    values = _parse("resume", about, parameters, words)
    _take_look(player, values)
    name = player.arcade.catalogue.name_for(values["game"]) if values["game"] else ""
    names = player.arcade.catalogue.names()
    if name and name not in names:
        raise BadInput(f"unknown game {quoted(name)}; this arcade has {', '.join(names)}")

    def open_the_latest(app: App, entries: list[Entry]) -> None:
        """The latest game may be in a room, or among the player's own."""
        rooms = [room for room in server.rooms.of(player) if name in ("", room.plan.game)]
        latest_room = max(rooms, key=lambda room: room.last_played(player), default=None)
        played_alone_at = entries[0].played_at if entries else 0
        if latest_room and latest_room.last_played(player) > played_alone_at:
            enter(app, server, player, latest_room)
        elif entries:
            resume(app, entries[0])
        else:
            raise BadInput("there is no unfinished game")
        remind(server, player)

    def find_unfinished_games(app: App) -> None:
        app.scene.jobs.load(partial(player.arcade.unfinished, name), partial(open_the_latest, app))

    return find_unfinished_games


# Parsing


def _split(command: str) -> list[str]:
    if len(command) > LONGEST:
        raise BadInput(f"the words after the host are past the limit of {LONGEST} characters")
    try:
        return shlex.split(command)
    except ValueError as error:
        raise BadInput(str(error).lower()) from None


def _look_flags() -> list[click.Parameter]:
    return [flag(option) for option in LookAndSound.settable()]


def _take_look(player: OnlinePlayer, values: dict[str, Any]) -> None:
    """The flags for look and sound hold for all games in this window."""
    player.arcade.resolver.look_flags = given(LookAndSound.settable(), values)


def _parse(
    name: str, about: str, parameters: list[click.Parameter], words: list[str]
) -> dict[str, Any]:
    """The parameters' values. Help is raised, since click would print it on the server."""
    command = click.Command(name, params=parameters, help=about, add_help_option=False)
    usage = f"ssh -t HOST {name}".strip()
    if {"--help", "-h"} & set(words):
        raise Help(click.Context(command, info_name=usage, terminal_width=80).get_help())
    try:
        return command.make_context(usage, words).params
    except click.ClickException as error:
        raise BadInput(error.format_message()) from None
