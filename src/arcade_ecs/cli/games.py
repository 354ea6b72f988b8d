"""The commands that every game gets, made from its declaration."""

from typing import Any

import click

from arcade_ecs.cli.launch import launch
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.flags import SEED, flag, given
from arcade_ecs.game import Game
from arcade_ecs.session import Plan, Session
from arcade_ecs.view.preferences import Preferences


class GameCommand(click.Group):
    """Plays the game, unless one of its subcommands is named."""

    def __init__(self, name: str, game: Game) -> None:
        autopilot = click.Option(["--autopilot"], is_flag=True, help="Watch a bot play.")
        params: list[click.Parameter] = [
            *map(flag, game.options.settable()),
            flag(SEED),
            autopilot,
            *map(flag, Preferences.settable()),
        ]
        super().__init__(
            name,
            params=params,
            callback=self._play,
            help=game.summary,
            invoke_without_command=True,
            subcommand_metavar="[COMMAND]",
        )
        self._name, self._game = name, game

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

    def _play(self, seed: int | None, autopilot: bool, **values: Any) -> None:
        if subcommand := click.get_current_context().invoked_subcommand:
            if autopilot or any(value is not None for value in (seed, *values.values())):
                raise BadInput(f"put the options last: arcade-ecs {self._name} {subcommand} --...")
            return
        from arcade_ecs.terminal.play import Play

        options = given(self._game.options.settable(), values)
        self._game.options(**options)
        plan = Plan(self._name, self._game, options, seed, autopilot)
        preferences = Preferences(**given(Preferences.settable(), values))
        launch(preferences, lambda app: Play(app, Session(plan)))
