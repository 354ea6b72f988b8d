"""The top command."""

import sys

import click

from arcade_ecs.catalogue import game_names, load_game
from arcade_ecs.cli.games import GameCommand
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.view.glyphs import printable


class Root(click.Group):
    """Has a command for each installed game, and imports only the one that is named."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return game_names()

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return GameCommand(cmd_name, load_game(cmd_name))


@click.group(cls=Root, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="arcade-ecs")
def arcade() -> None:
    """An arcade for the terminal."""


def main() -> None:
    try:
        arcade(sys.argv[1:] or game_names()[:1], prog_name="arcade-ecs")
    except BadInput as error:
        click.echo(f"Error: {printable(str(error))}", err=True)
        sys.exit(2)
