"""`run`: plays the game in a file, with the flags and the subcommands of an installed one."""

import sys
from copy import copy
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from arcade_ecs.authoring.game_file import FileCatalogue, GameFile, load_once
from arcade_ecs.cli import daily, launch, parameters, replay, resume, scores
from arcade_ecs.cli.play import GameCommand
from arcade_ecs.contract.game import Game
from arcade_ecs.engine import watchdog
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.guard import Guard, standard_input_withheld
from arcade_ecs.engine.scheduler import WatchedScheduler
from arcade_ecs.session.request import Request

if TYPE_CHECKING:
    from arcade_ecs.terminal.app import App

_WATCH = "Reload the file at each save, and come back to the same moment. Esc inspects."


class _FileCommand(GameCommand):
    """The command of a game in a file, with the arcade's own commands as its subcommands."""

    def __init__(self, file: GameFile, name: str, game: Game) -> None:
        super().__init__(name, game)
        self.load = partial(load_once, file.path)
        self.params.insert(
            0, click.Option(["--watch"], is_flag=True, expose_value=False, help=_WATCH)
        )

    def list_commands(self, ctx: click.Context) -> list[str]:
        super().list_commands(ctx)
        self.commands.update(resume=resume.resume, replay=replay.replay, scores=scores.scores)
        for command in (copy(daily.challenge), daily.daily_of(self._name)):
            command.hidden = not self._game.sharing  # Typing it still says why it cannot work.
            self.add_command(command)
        return sorted(self.commands)

    def context(self, file: Path, words: list[str]) -> click.Context:
        """A click context in which the catalogue has this game, and subcommands default to it."""
        name = self._name
        own = {"resume": {"game": name}, "replay": {"source": name}, "scores": {"game": name}}
        outer = click.get_current_context()
        catalogue = FileCatalogue(name, self._game)
        return self.make_context(
            f"run {file}", list(words), outer.parent, obj=catalogue, default_map=own
        )


@click.command(context_settings={"allow_interspersed_args": False})
@click.option("--watch", is_flag=True, help=_WATCH)
@click.argument("path", metavar="FILE.py", type=parameters.FILE)
@click.argument("words", metavar="[OPTIONS] [COMMAND]", nargs=-1)
def run(watch: bool, path: Path, words: tuple[str, ...]) -> None:
    """Play the GAME in a Python file. `run FILE.py --help` lists its options and commands."""
    file = named_game_file(path, "run")
    rest = [word for word in words if word != "--watch"]
    asks_for_help = "-h" in words or "--help" in words
    if (watch or "--watch" in words) and not asks_for_help:
        _watch(file, path, rest)
    else:
        _run_once(file, path, rest)


def named_game_file(path: Path, taker: str) -> GameFile:
    """The file that was given to a command or an option, whose name is `taker`."""
    if path.suffix.lower() != ".py":
        raise BadInput(f"{taker} takes a Python file, such as game.py, and not {path}")
    if not path.is_file():
        raise BadInput(f"cannot read {path}: no such file")
    return GameFile(path)


def _run_once(file: GameFile, path: Path, rest: list[str]) -> None:
    """Run the game's command. An error in the author's code is reported with its place."""
    try:
        game = file.load()
    except Exception as error:
        raise BadInput(file.report(error)) from None
    command = _FileCommand(file, file.name_for(game), game)
    is_authors_command = any(own.name in rest[:1] for own in game.commands)  # Those may exit.
    try:
        with command.context(path, rest) as context:
            command.invoke(context)
    except SystemExit as error:
        if is_authors_command or not file.places(error):
            raise
        raise BadInput(file.report(error)) from None
    except Exception as error:
        if not file.places(error) or isinstance(error, click.ClickException):
            raise
        raise BadInput(file.report(error)) from None


def _watch(file: GameFile, path: Path, words: list[str]) -> None:
    """Play in a folder that is thrown away, since each save may change the rules."""
    from tempfile import TemporaryDirectory

    from arcade_ecs.authoring.watch.workshop import ScratchArcade, Workshop
    from arcade_ecs.contract.catalogue import Catalogue

    def parse(game: Game) -> tuple[_FileCommand, dict[str, Any]]:
        command = _FileCommand(file, file.name_for(game), game)
        flags = click.Command(None, params=command.params)  # It takes no subcommand.
        try:
            return command, flags.make_context(f"run {path}", list(words)).params
        except click.ClickException as error:
            raise BadInput(f"with --watch: {error.format_message()}") from None

    def ask(game: Game) -> Request:
        command, values = parse(game)
        try:
            return command.request(values)
        finally:
            if values["bot"]:
                file.watch_too(values["bot"])

    watchdog.guard_until_exit()
    with TemporaryDirectory(prefix="arcade-ecs-") as folder:
        game: Game | None = None
        try:
            with standard_input_withheld(), Guard():
                game = file.load()
        except Exception as error:  # The workshop will meet it again, and show it.
            if not sys.stdout.isatty():
                raise BadInput(file.report(error)) from None
        values = parse(game)[1] if game else _arcades_own(words)
        launch.check_record(values["record"], force=values["force"])
        usual = parameters.open_arcade(values)
        catalogue = FileCatalogue(file.name_for(game), game) if game else Catalogue()
        folders = usual.folders._replace(data=Path(folder), lasting_data=usual.folders.data)
        arcade = ScratchArcade(folders, WatchedScheduler, policy=usual.policy, catalogue=catalogue)
        arcade.resolver.look_flags = usual.resolver.look_flags

        def first(app: "App") -> None:
            Workshop(app, file, ask).open(game)

        launch.run(arcade, first)


def _arcades_own(words: list[str]) -> dict[str, Any]:
    """The flags that can be read while the file has an error."""
    flags = [*parameters.record_flags(), *parameters.screen_flags()]
    lenient = {"ignore_unknown_options": True, "allow_extra_args": True}
    return click.Command("run", lenient, params=flags).make_context("run", list(words)).params
