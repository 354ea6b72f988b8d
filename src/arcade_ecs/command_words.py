"""Reads a stranger's words, which name a game and its options, as a server and a link get them.

The words never reach a shell, and no flag here names a file.
"""

import shlex
from collections.abc import Callable
from functools import partial
from typing import Any

import click

from arcade_ecs.assembly import show_daily_page
from arcade_ecs.contract.flags import argument, flag, given
from arcade_ecs.contract.game import Game, StartOptions
from arcade_ecs.engine.errors import BadInput, quoted
from arcade_ecs.screens.menu.history import resume
from arcade_ecs.screens.opening import open_game
from arcade_ecs.session import opening
from arcade_ecs.session.arcade import Arcade
from arcade_ecs.session.request import Request
from arcade_ecs.sharing import days, ready
from arcade_ecs.sharing.policy import SharedRequest
from arcade_ecs.sharing.shared_games import SharedGames
from arcade_ecs.storage.library import Entry
from arcade_ecs.terminal.app import App
from arcade_ecs.view.look_and_sound import LookAndSound

FirstScene = Callable[[App], None]
"""Opens what the player asked for, once the application runs."""

LONGEST = 2000


class Help(Exception):
    """The player asked for help. As a string it is laid out for a terminal of 80 columns."""

    def __init__(self, context: click.Context) -> None:
        super().__init__(context.get_help())
        command = context.command
        self.usage = " ".join([context.command_path, *command.collect_usage_pieces(context)])
        self.about = command.help or ""
        records = [parameter.get_help_record(context) for parameter in command.params]
        self.flags = [record for record in records if record]
        """Each flag with its explanation, for a host that has a layout of its own."""


def split(command: str, subject: str) -> list[str]:
    """`subject` names the words in an error."""
    if len(command) > LONGEST:
        raise BadInput(f"{subject} are past the limit of {LONGEST} characters")
    try:
        return shlex.split(command)
    except ValueError as error:
        raise BadInput(str(error).lower()) from None


def parse(
    usage: str, about: str, parameters: list[click.Parameter], words: list[str]
) -> dict[str, Any]:
    """The parameters' values. Help is raised, since click would print it where no player sees."""
    command = click.Command(usage, params=parameters, help=about, add_help_option=False)
    if {"--help", "-h"} & set(words):
        raise Help(click.Context(command, info_name=usage, terminal_width=80))
    try:
        return command.make_context(usage, words).params
    except click.ClickException as error:
        raise BadInput(error.format_message()) from None


class CommandReader:
    """A host's subclass may add commands and flags, and choose how a game is opened."""

    usage = ""
    """What stands before the words in a help text."""
    commands: tuple[str, ...] = ("daily", "challenge", "resume", "help")
    lists_look_and_sound = True
    """Whether a help text has the flags for the look and the sound."""
    about_more_commands = ""
    about_daily = "Plays the GAME of today. With no GAME, it shows them all."

    def __init__(self, arcade: Arcade) -> None:
        self.arcade = arcade

    def first_scene(self, words: list[str]) -> FirstScene | None:
        """What the words open, or None for the menu. Raises BadInput or Help."""
        if not words or words[0].startswith("-"):
            about = (
                f"Opens the menu. To start at once, give {self._choices()}. "
                f"GAME --help lists its options. {self.about_more_commands}"
            )
            self._parse("", about.strip(), self._look_flags(), words)
            return None
        name, *arguments = words
        catalogue = self.arcade.catalogue
        if name in catalogue.names():
            return self._game(name, arguments)
        match name.lower():
            case "daily":
                return self._daily(arguments)
            case "challenge":
                return self._challenge(arguments)
            case "resume":
                return self._resume(arguments)
            case "help":
                return self.first_scene([*arguments[:2], "--help"])
        by_title = catalogue.name_for(name)
        if by_title in catalogue.names():
            return self._game(by_title, arguments)
        return self.scene_for_other_words(words)

    # For subclasses to change

    def scene_for_other_words(self, words: list[str]) -> FirstScene | None:
        """The first of the words is no game and no command."""
        catalogue = self.arcade.catalogue
        mistake = catalogue.unknown("command", words[0], [*catalogue.names(), *self.commands])
        raise BadInput(f"{mistake} This arcade has {self._choices()}")

    def take_look_and_sound(self, chosen: dict[str, Any]) -> None:
        """The flags for look and sound hold for all games in this window, and are not stored."""
        self.arcade.resolver.look_flags = chosen

    def more_flags(self, game: Game) -> list[click.Parameter]:
        return []

    def scene_for_game(self, request: Request, values: dict[str, Any]) -> FirstScene:
        """`values` has those of `more_flags`."""
        return partial(open_game, game=request.game, job=partial(opening.new, self.arcade, request))

    def scene_for_shared_game(self, request: SharedRequest) -> FirstScene:
        return partial(ready.start, request=request)

    def resume_latest(self, app: App, name: str, entries: list[Entry]) -> None:
        """`entries` are the unfinished games of that name, or with no name all of them."""
        if not entries:
            raise BadInput("there is no unfinished game")
        resume(app, entries[0])

    # The commands

    def _choices(self) -> str:
        return f"{', '.join(self.arcade.catalogue.names())}, daily, challenge or resume"

    def _game(self, name: str, words: list[str]) -> FirstScene:
        game = self.arcade.catalogue.load(name)
        if words and words[0].lower() in game.subgames:
            return self._game(game.subgames[words[0].lower()], words[1:])
        options = [*game.options.settable(), *StartOptions.settable()]
        parameters = [
            *argument(game),
            *map(flag, options),
            *self._look_flags(),
            *self.more_flags(game),
        ]
        see_also = "".join(f" See also: {name} {word}." for word in game.subgames)
        values = self._parse(name, game.summary + see_also, parameters, words)
        return self.scene_for_game(Request(name, game, given(options, values)), values)

    def _daily(self, words: list[str]) -> FirstScene:
        parameters = [
            *self._look_flags(),
            click.Argument(["game"], default=""),
            click.Option(["--date"], metavar="YYYY-MM-DD", help="An earlier day."),
        ]
        values = self._parse("daily", self.about_daily, parameters, words)
        day = days.today() if values["date"] is None else days.read_day(values["date"])
        days.check_day(day)
        if not values["game"]:
            return partial(show_daily_page, day=day)
        name = self.arcade.catalogue.name_for(values["game"])
        return self.scene_for_shared_game(SharedGames(self.arcade).daily(name, day))

    def _challenge(self, words: list[str]) -> FirstScene:
        about = "Plays the game that a friend's CODE came from, with their result to beat."
        parameters = [*self._look_flags(), click.Argument(["code"], nargs=-1, required=True)]
        values = self._parse("challenge", about, parameters, words)
        request = SharedGames(self.arcade).challenge(" ".join(values["code"]))
        return self.scene_for_shared_game(request)

    def _resume(self, words: list[str]) -> FirstScene:
        about = "Goes on with your last unfinished game, or your last of one GAME."
        parameters = [*self._look_flags(), click.Argument(["game"], default="")]
        values = self._parse("resume", about, parameters, words)
        catalogue = self.arcade.catalogue
        name = catalogue.name_for(values["game"]) if values["game"] else ""
        if name and name not in catalogue.names():
            names = ", ".join(catalogue.names())
            raise BadInput(f"unknown game {quoted(name)}; this arcade has {names}")

        def find_unfinished_games(app: App) -> None:
            find = partial(self.arcade.unfinished, name)
            app.scene.jobs.load(find, partial(self.resume_latest, app, name))

        return find_unfinished_games

    def _parse(
        self, name: str, about: str, parameters: list[click.Parameter], words: list[str]
    ) -> dict[str, Any]:
        values = parse(f"{self.usage} {name}".strip(), about, parameters, words)
        self.take_look_and_sound(given(LookAndSound.settable(), values))
        return values

    def _look_flags(self) -> list[click.Parameter]:
        flags = [flag(option) for option in LookAndSound.settable()]
        for look_flag in flags:
            look_flag.hidden = not self.lists_look_and_sound
        return [*flags]
