"""`resume`: goes on with an unfinished game."""

from pathlib import Path
from typing import Any

import click

from arcade_ecs.cli import launch
from arcade_ecs.contract.catalogue import FILE_SUFFIX
from arcade_ecs.session import opening


@click.command(params=[*launch.screen_flags(), *launch.record_flags()])
@click.argument("game", default="")
def resume(game: str, record: Path | None, **values: Any) -> None:
    """Go on with an unfinished game. It is the latest, or the latest of one GAME."""
    arcade = launch.open_arcade(values)
    if game:
        arcade.catalogue.load(game)
    launch.check_record(record, values["force"])
    if not (entries := arcade.unfinished(game)):
        for entry in arcade.library.unfinished(game):
            if entry.header.game.endswith(FILE_SUFFIX):
                arcade.catalogue.load(entry.header.game)  # It raises, and names the way.
        raise launch.nothing_found(arcade, "unfinished game")
    launch.play(arcade, lambda: opening.resume(arcade, entries[0], record))
