"""A game's own subcommands. click is loaded only for a game that has some."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from arcade_ecs.contract.game import StartOptions
from arcade_ecs.engine.options import Options
from arcade_ecs.engine.streams import fresh_seed

if TYPE_CHECKING:
    import click


def command(
    options: type[Options], *names: str, seed: bool = False
) -> Callable[[Callable[..., None]], click.Command]:
    """Like `click.command`, with flags for the named options, and `--seed` if asked for.

    The function takes the checked options first, then its own click parameters and the seed.
    """
    import click

    from arcade_ecs.contract.flags import flag, given

    shared = [options.declared[name] for name in names]

    def decorate(function: Callable[..., None]) -> click.Command:
        def run(**values: Any) -> None:
            own = {name: value for name, value in values.items() if name not in names}
            if seed and own["seed"] is None:
                own["seed"] = fresh_seed()
            function(options(**given(shared, values)), **own)

        made = click.command()(function)
        made.params += map(flag, shared)
        if seed:
            made.params.append(flag(StartOptions.seed))
        made.callback = run
        return made

    return decorate
