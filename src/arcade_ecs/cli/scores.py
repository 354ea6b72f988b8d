"""`scores`: prints results and standings."""

import json

import click
import msgspec

from arcade_ecs.cli import launch
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.player import score_table
from arcade_ecs.player.arcade import Arcade
from arcade_ecs.storage import results
from arcade_ecs.view.glyphs import printable


@click.command()
@launch.json_flag
def scores(as_json: bool) -> None:
    """Print best results, win rates and streaks."""
    arcade = Arcade(launch.user_folders(), threaded=False)
    try:
        found = arcade.bookkeeper.read(results.standings).result()
        rows = arcade.bookkeeper.read(results.everything).result() if as_json else []
    except BadInput as error:
        raise BadInput(f"{error}; it is left as it is, in {arcade.folders.data}") from None
    launch.print_news(arcade)
    if as_json:
        levels = [
            {"game": game, "level": level, **msgspec.structs.asdict(counts)}
            | {"best": best and best._asdict()}
            for game, level, counts, best in found
        ]
        click.echo(json.dumps({"results": [row._asdict() for row in rows], "standings": levels}))
    else:
        table = "\n".join(score_table.table(found))
        click.echo(printable(table) if found else "No finished game yet.")
