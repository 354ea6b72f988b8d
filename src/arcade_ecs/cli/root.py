"""The top command."""

import gc
import io
import sys
from importlib import import_module
from typing import Any, NoReturn

import click

from arcade_ecs.cli import launch, parameters
from arcade_ecs.cli.commands import COMMANDS
from arcade_ecs.cli.play import GameCommand
from arcade_ecs.contract.catalogue import Catalogue, load_game
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.view.glyphs import printable


class Root(click.Group):
    """The arcade's own commands, and one for each game. Only the one that is named is imported."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(dict.fromkeys([*Catalogue().names(), *COMMANDS]))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if module := COMMANDS.get(cmd_name):
            command: click.Command = getattr(import_module(f"arcade_ecs.cli.{module}"), cmd_name)
            return command
        if cmd_name.startswith("-"):
            return None
        catalogue = Catalogue()
        name = catalogue.name_for(cmd_name)
        if name in catalogue.names():
            try:
                return GameCommand(name, load_game(name))
            except Exception as error:  # A broken plug-in fails alone, and only when it is run.
                return _broken(name, error)
        if ctx.resilient_parsing:
            return None
        raise catalogue.unknown("command", cmd_name, self.list_commands(ctx))


def _broken(name: str, error: Exception) -> click.Command:
    """Stands in for the command of a game that failed to load."""

    def fail() -> None:
        raise BadInput(str(error))

    anything = {"ignore_unknown_options": True, "allow_extra_args": True}
    return click.Command(name, anything, callback=fail, help="This game failed to load.")


@click.group(
    cls=Root,
    params=parameters.screen_flags(),
    invoke_without_command=True,
    subcommand_metavar="[COMMAND]",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="arcade-ecs")
@click.pass_context
def arcade(context: click.Context, /, **values: Any) -> None:
    """An arcade for the terminal. With no command, it opens the menu."""
    gc.freeze()  # What has been imported lasts for good, so collections need not go through it.
    gc.enable()
    if context.invoked_subcommand is None:
        launch.run(parameters.open_arcade(values))
    elif any(value is not None for value in values.values()):
        raise BadInput(f"put the options last: arcade-ecs {context.invoked_subcommand} --...")


class _PrintableHelp(click.HelpFormatter):
    """Help shows a file's name and an author's text, and either may hold control codes."""

    def getvalue(self) -> str:
        return printable(super().getvalue())


def run_command() -> NoReturn:
    """Parse the command line, and do what it asks."""
    click.Context.formatter_class = _PrintableHelp  # Also for the commands that a game brings.
    try:
        sys.exit(arcade(prog_name="arcade-ecs", standalone_mode=False))
    except click.ClickException as error:
        message = io.StringIO()
        error.show(message)  # The message may repeat what was typed, control codes and all.
        launch.fail(message.getvalue().rstrip(), error.exit_code)
    except click.Abort:
        raise KeyboardInterrupt from None
