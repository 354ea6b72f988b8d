"""`resume`: goes on with an unfinished game."""

from pathlib import Path
from typing import Any

import click

from arcade_ecs.cli import launch, parameters
from arcade_ecs.contract.catalogue import FILE_SUFFIX
from arcade_ecs.session import opening


@click.command(params=[*parameters.screen_flags(), *parameters.record_flags()])
@click.argument("game", default="")
def resume(game: str, record: Path | None, **values: Any) -> None:
    """Go on with an unfinished game. It is the latest, or the latest of one GAME."""
    arcade = parameters.open_arcade(values)
    if game:
        arcade.catalogue.load(game)  # This raises for a mistyped name.
    launch.check_record(record, force=values["force"])
    entries = arcade.unfinished(game)
    if not entries:
        for entry in arcade.library.unfinished(game):
            if entry.header.game.endswith(FILE_SUFFIX):
                arcade.catalogue.load(entry.header.game)  # This raises, and tells of `run`.
        raise launch.nothing_found(arcade, "unfinished game")
    launch.play(arcade, lambda: opening.resume(arcade, entries[0], record))
