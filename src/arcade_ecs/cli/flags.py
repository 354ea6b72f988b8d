"""Makes click options from declared ones."""

from collections.abc import Iterable, Mapping
from typing import Any

import click

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.options import Choice, Number, Option, Switch

SEED = Number(0, -(2**63), 2**64 - 1, "The same seed gives the same game.")
SEED.__set_name__(Number, "seed")


def flag(option: Option[Any], show_default: bool = True) -> click.Option:
    """A flag whose value is None unless it is given, so that settings can stand in for it."""
    if isinstance(option, Switch):
        name = option.flag
        opposite = name.removeprefix("no-") if name.startswith("no-") else f"no-{name}"
        return click.Option([f"--{name}/--{opposite}", option.name], default=None, help=option.help)

    def read(context: click.Context, parameter: click.Parameter, raw: object) -> object:
        try:
            return None if raw is None or context.resilient_parsing else option.read(raw)
        except BadInput as error:
            raise BadInput(f"--{option.flag}: {error}") from None

    def complete(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
        choices = option.choices if isinstance(option, Choice) else ()
        return [choice for choice in choices if choice.startswith(typed)]

    default = option.show(option.default) if show_default and option.default else ""
    is_file = option.metavar == "FILE"
    return click.Option(
        [f"--{option.flag}", option.name],
        type=click.Path(readable=False) if is_file else str,
        nargs=option.words,
        metavar=option.metavar,
        callback=read,
        shell_complete=None if is_file else complete,
        help=option.help + (f"  [default: {default}]" if default else ""),
    )


def given(options: Iterable[Option[Any]], values: Mapping[str, object]) -> dict[str, object]:
    """The values of those options whose flags were on the command line."""
    return {o.name: values[o.name] for o in options if values.get(o.name) is not None}
