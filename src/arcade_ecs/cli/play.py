"""The commands that every game gets, made from its declaration."""

from collections.abc import Callable
from typing import Any

import click
from msgspec.structs import replace

from arcade_ecs.cli import launch, parameters
from arcade_ecs.contract.catalogue import load_game
from arcade_ecs.contract.flags import argument, flag, given
from arcade_ecs.contract.game import Game, StartOptions
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.session.request import Request
from arcade_ecs.view.glyphs import printable


class GameCommand(click.Group):
    """Plays the game, unless one of its subcommands is named."""

    load: Callable[[str], Game] = staticmethod(load_game)
    """How another process gets the game, by its name."""

    def __init__(self, name: str, game: Game) -> None:
        self._name = name
        self._game = game
        self._options = [*game.options.settable(), *StartOptions.settable()]
        own = [*argument(game), *map(flag, self._options)]
        super().__init__(
            name,
            params=[
                *own,
                parameters.bot_flag(game),
                *parameters.record_flags(),
                *parameters.screen_flags(),
            ],
            context_settings={"allow_interspersed_args": bool(game.argument)},
            callback=self._play,
            help=game.summary,
            invoke_without_command=True,
            subcommand_metavar=" " if game.argument else "[COMMAND]",
        )
        for parameter in self.params:
            if isinstance(parameter, click.Option) and parameter.name == "autopilot":
                parameter.hidden = game.autopilot is None

    def list_commands(self, ctx: click.Context) -> list[str]:
        """Subcommands are made only when asked for, so that play starts sooner."""
        if not self.commands:
            from arcade_ecs.cli.simulate import simulate_command

            for command in self._game.commands:
                self.add_command(command)
            for word, name in self._game.subgames.items():
                self.add_command(GameCommand(name, load_game(name)), word)
            if self._game.autopilot or self._game.bots:
                self.add_command(simulate_command(self._name, self._game, self.load))
        return super().list_commands(ctx)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return self.commands[cmd_name] if cmd_name in self.list_commands(ctx) else None

    def request(self, values: dict[str, Any]) -> Request:
        """The game that these values of the flags ask for."""
        request = Request(self._name, self._game, given(self._options, values), values["record"])
        path = values["bot"]
        if not path:
            return request
        if values["autopilot"]:
            raise BadInput("give --bot or --autopilot, and not both")
        from arcade_ecs.authoring.bot_file import BotFile, options_for_a_bot

        chosen = options_for_a_bot(self._game, request.chosen) | {"autopilot": True}
        game = BotFile(path).playing(self._game)
        return replace(request, game=game, chosen=chosen, bot=printable(path.name)[:100])

    def _play(self, **values: Any) -> None:
        context = click.get_current_context()
        subcommand = context.invoked_subcommand
        if subcommand:
            if any(value is not None for value in values.values()):
                raise BadInput(f"put the options last: {context.command_path} {subcommand} --...")
            return
        arcade = parameters.open_arcade(values)
        request = self.request(values)
        launch.check_record(request.record, force=values["force"])
        launch.play_new(arcade, request)
