"""The commands that every game gets, made from its declaration."""

import sys
from pathlib import Path
from typing import Any

import click

from arcade_ecs.cli.launch import check_destination, launch, open_arcade, record_flag, screen_flags
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.flags import flag, given
from arcade_ecs.game import Game, Setup
from arcade_ecs.session import Plan


class GameCommand(click.Group):
    """Plays the game, unless one of its subcommands is named."""

    def __init__(self, name: str, game: Game) -> None:
        self._name, self._game = name, game
        self._options = [*game.options.settable(), *Setup.settable()]
        super().__init__(
            name,
            params=[*map(flag, self._options), record_flag(), *screen_flags()],
            callback=self._play,
            help=game.summary,
            invoke_without_command=True,
            subcommand_metavar="[COMMAND]",
        )

    def list_commands(self, ctx: click.Context) -> list[str]:
        """Subcommands are made only when asked for, so that play starts sooner."""
        if not self.commands:
            from arcade_ecs.cli.simulate import simulate_command

            for command in self._game.commands:
                self.add_command(command)
            if self._game.autopilot:
                self.add_command(simulate_command(self._name, self._game))
        return super().list_commands(ctx)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return self.commands[cmd_name] if cmd_name in self.list_commands(ctx) else None

    def _play(self, record: Path | None, **values: Any) -> None:
        if subcommand := click.get_current_context().invoked_subcommand:
            if record or any(value is not None for value in values.values()):
                raise BadInput(f"put the options last: arcade-ecs {self._name} {subcommand} --...")
            return
        from arcade_ecs.terminal.play import Play

        arcade = open_arcade(values)
        plan = Plan(self._name, self._game, given(self._options, values), record)
        check_destination(record)
        if not sys.stdout.isatty():  # Name a mistake in the options before the missing terminal.
            self._game.options(**arcade.options(plan))
        launch(arcade, lambda app: Play(app, arcade, arcade.start(plan)))
