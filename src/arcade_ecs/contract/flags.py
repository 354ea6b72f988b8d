"""Makes click options from declared options."""

from collections.abc import Iterable, Mapping
from typing import Any

import click

from arcade_ecs.contract.game import Game
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.options import Choice, Option, Switch

_BARE = "_as_argument"
"""Ends the name of the parameter that takes an option's value as a bare word."""


def flag(option: Option[Any]) -> click.Option:
    """A flag whose value is None unless it is given, so that settings can stand in for it."""
    if isinstance(option, Switch):
        name = option.flag
        opposite = name.removeprefix("no-") if name.startswith("no-") else f"no-{name}"
        return click.Option([f"--{name}/--{opposite}", option.name], default=None, help=option.help)

    def read(context: click.Context, parameter: click.Parameter, raw: object) -> object:
        try:
            return _read(option, context, raw)
        except BadInput as error:
            raise BadInput(f"--{option.flag}: {error}") from None

    def complete(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
        choices = option.choices if isinstance(option, Choice) else ()
        return [choice for choice in choices if choice.startswith(typed)]

    default = option.default if isinstance(option, Choice) else option.show(option.default)
    default_note = "" if default in ("", "0") else f"  [default: {default}]"
    is_file = option.names_a_file
    return click.Option(
        [f"--{option.flag}", option.name],
        type=click.Path(readable=False) if is_file else str,
        nargs=option.words,
        metavar=option.metavar,
        callback=read,
        shell_complete=None if is_file else complete,
        help=option.help + default_note,
    )


def _read(option: Option[Any], context: click.Context, raw: object) -> object:
    """A typed value, checked. Shell completion reads none, since that might open a file."""
    if raw is None or context.resilient_parsing:
        return None
    return option.read(raw)


def argument(game: Game) -> list[click.Parameter]:
    """The bare word that a game may take. `given` reads it as its option's value."""
    if not game.argument:
        return []
    option = game.options.declared[game.argument]

    def read(context: click.Context, parameter: click.Parameter, raw: object) -> object:
        return _read(option, context, raw)

    name = f"{option.name}{_BARE}"
    metavar = f"[{option.flag.upper()}]"
    return [click.Argument([name], required=False, metavar=metavar, callback=read)]


def given(options: Iterable[Option[Any]], values: Mapping[str, object]) -> dict[str, object]:
    """The values of those options whose flags were on the command line."""
    found = {}
    for option in options:
        for parameter in (option.name, option.name + _BARE):
            if values.get(parameter) is not None:
                found[option.name] = values[parameter]
    return found
