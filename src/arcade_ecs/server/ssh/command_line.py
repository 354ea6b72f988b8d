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
from arcade_ecs.screens.play.controller import open_game
from arcade_ecs.server.players.online import OnlinePlayer
from arcade_ecs.server.rooms.directory import room_word
from arcade_ecs.server.screens.seated import enter, meet, remind
from arcade_ecs.server.server import Server
from arcade_ecs.session import opening
from arcade_ecs.session.request import Request
from arcade_ecs.sharing import days
from arcade_ecs.sharing import pages as daily
from arcade_ecs.sharing.shared_games import SharedGames
from arcade_ecs.storage.library import Entry
from arcade_ecs.terminal.app import App
from arcade_ecs.view.look_and_sound import LookAndSound

LONGEST = 2000
_LINK = (
    "Makes this key yours too. Get the CODE under Settings, with your usual key. If this key has "
    "played, you are asked first, since its own player is then set aside."
)


class Help(Exception):
    """The player asked for it, and this is the text."""


def _words(command: str) -> list[str]:
    if len(command) > LONGEST:
        raise BadInput(f"the words after the host are past the limit of {LONGEST} characters")
    try:
        return shlex.split(command)
    except ValueError as error:
        raise BadInput(str(error).lower()) from None


def link_code(command: str) -> str | None:
    """None unless the command is `link`. Raises BadInput or Help."""
    if (words := _words(command))[:1] != ["link"]:
        return None
    code = click.Argument(["code"], nargs=-1, required=True)
    return "".join(_parse("link", _LINK, [code], words[1:])["code"])


def first_scene(server: Server, player: OnlinePlayer, command: str) -> Callable[[App], None] | None:
    """None is the menu. Raises BadInput or Help."""
    words = _words(command)
    names = player.arcade.catalogue.names()
    if words and words[0] in names:
        return _game(server, player, words[0], words[1:])
    if words[:1] in (["daily"], ["challenge"]):
        return _shared_game(player, words[0], words[1:])
    choices = f"{', '.join(names)}, daily, challenge or resume"
    if words and words[0] not in ("resume", "help") and not words[0].startswith("-"):
        raise BadInput(f"unknown command {quoted(words[0])}; this arcade has {choices}")
    if words[:2] == ["help", "link"]:
        link_code("link --help")
    if words[:1] == ["help"]:
        return first_scene(server, player, shlex.join([*words[1:3], "--help"]))
    resumes = words[:1] == ["resume"]
    parameters: list[click.Parameter] = [*map(flag, LookAndSound.settable())]
    about = f"Opens the menu. To start at once, give {choices}. GAME --help lists its options."
    about += " link CODE joins this key to another of yours."
    if resumes:
        parameters.append(click.Argument(["game"], default=""))
        about = "Goes on with your last unfinished game, or your last of one GAME."
    values = _parse("resume" * resumes, about, parameters, words[resumes:])
    player.arcade.resolver.look_flags = given(LookAndSound.settable(), values)
    if resumes and values["game"] not in ("", *names):
        raise BadInput(f"unknown game {quoted(values['game'])}; this arcade has {', '.join(names)}")
    return _resume(server, player, values["game"]) if resumes else None


def _game(
    server: Server, player: OnlinePlayer, name: str, words: list[str]
) -> Callable[[App], None]:
    arcade = player.arcade
    game = arcade.catalogue.load(name)
    if words and words[0] in game.subgames:
        return _game(server, player, game.subgames[words[0]], words[1:])
    own, looks = [*game.options.settable(), *StartOptions.settable()], LookAndSound.settable()
    parameters: list[click.Parameter] = [*argument(game), *map(flag, [*own, *looks])]
    if game.seats:
        about = "Play whoever gives the same word. The first to come sets the options."
        parameters.append(click.Option(["--room"], metavar="WORD", help=about))
    more = "".join(f" See also: {name} {word}." for word in game.subgames)
    values = _parse(name, game.summary + more, parameters, words)
    arcade.resolver.look_flags = given(looks, values)
    request = Request(name, game, given(own, values))
    if not game.seats or values["room"] is None:
        return lambda app: open_game(app, game, partial(opening.new, arcade, request))
    word = room_word(values["room"])
    return lambda app: meet(app, server, player, request, word)


def _shared_game(player: OnlinePlayer, command: str, words: list[str]) -> Callable[[App], None]:
    shared, looks = SharedGames(player.arcade), LookAndSound.settable()
    parameters: list[click.Parameter] = [*map(flag, looks)]
    if command == "challenge":
        about = "Plays the game that a friend's CODE came from, with their result to beat."
        parameters.append(click.Argument(["code"], nargs=-1, required=True))
    else:
        about = "Plays this server's GAME of today. With no GAME, it shows them all."
        parameters.append(click.Argument(["game"], default=""))
        parameters.append(click.Option(["--date"], metavar="YYYY-MM-DD", help="An earlier day."))
    values = _parse(command, about, parameters, words)
    player.arcade.resolver.look_flags = given(looks, values)
    if command == "challenge":
        return partial(daily.start, request=shared.challenge(" ".join(values["code"])))
    days.check_day(day := days.today() if values["date"] is None else days.read_day(values["date"]))
    if values["game"]:
        return partial(daily.start, request=shared.daily(values["game"].lower(), day))
    return partial(show_daily_page, day=day)


def _resume(server: Server, player: OnlinePlayer, name: str) -> Callable[[App], None]:
    """The game that they played last, in a room or alone."""

    def go_on(app: App, entries: list[Entry]) -> None:
        rooms = [room for room in server.rooms.of(player) if name in ("", room.plan.game)]
        latest = max(rooms, key=lambda room: room.last_played(player), default=None)
        played_at = entries[0].played_at if entries else 0
        if latest and latest.last_played(player) > played_at:
            enter(app, server, player, latest)
        elif entries:
            resume(app, entries[0])
        else:
            raise BadInput("there is no unfinished game")
        remind(server, player)

    return lambda app: app.scene.jobs.load(
        partial(player.arcade.unfinished, name), partial(go_on, app)
    )


def _parse(
    name: str, about: str, parameters: list[click.Parameter], words: list[str]
) -> dict[str, Any]:
    """click's own help would be printed on the server."""
    command = click.Command(name, params=parameters, help=about, add_help_option=False)
    usage = f"ssh -t HOST {name}".strip()
    if {"--help", "-h"} & set(words):
        raise Help(click.Context(command, info_name=usage, terminal_width=80).get_help())
    try:
        return command.make_context(usage, words).params
    except click.ClickException as error:
        raise BadInput(error.format_message()) from None
