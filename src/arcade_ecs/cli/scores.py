"""`scores`: prints results and standings."""

import json
from collections.abc import Iterator
from functools import partial

import click
import msgspec

from arcade_ecs.cli import launch
from arcade_ecs.engine.errors import BadInput, unknown
from arcade_ecs.player import score_pages, score_table
from arcade_ecs.player.arcade import Arcade
from arcade_ecs.storage import results
from arcade_ecs.view.glyphs import printable

_BARS = "▁▂▃▄▅▆▇█"


@click.command()
@click.argument("game", default="")
@launch.json_flag
def scores(game: str, as_json: bool) -> None:
    """Print best results, win rates and streaks, or top tens and trends of one GAME."""
    arcade = Arcade(launch.user_folders(), threaded=False)
    read = arcade.bookkeeper.read
    try:
        kinds = score_pages.kinds_in(arcade.catalogue, game)
        pages = read(partial(score_pages.read, kinds=kinds, game=game)).result()
        rows = read(partial(results.everything, game=game)).result() if as_json else []
    except BadInput as error:
        raise BadInput(f"{error}; it is left as it is, in {arcade.folders.data}") from None
    launch.print_news(arcade)
    found = [page.history.standing for page in pages]
    if game and not found and game not in arcade.catalogue.names():
        raise unknown("game", game, arcade.catalogue.names())
    if as_json:
        levels = [
            {"game": name, "level": level, **msgspec.structs.asdict(counts)}
            | {"best": best and best._asdict()}
            for name, level, counts, best in found
        ]
        statistics = [
            {"game": name, "level": level, "figures": page.figures, "tables": page.tables}
            for (name, level, *_), page in zip(found, pages, strict=True)
        ]
        listed = [row._asdict() for row in rows]
        click.echo(json.dumps({"results": listed, "standings": levels, "statistics": statistics}))
    elif not found:
        click.echo(f"No finished game of {game} yet." if game else "No finished game yet.")
    elif game:
        click.echo(printable("\n\n".join("\n".join(_in_depth(one)) for one in _once(pages, kinds))))
    else:
        click.echo(printable("\n".join(score_table.table(found))))
        firsts = {page.history.standing.game: page.tables[0] for page in pages if page.tables}
        for name, table in firsts.items():
            click.echo(printable("\n  ".join([f"\n{name}", *score_table.own_table(table)])))


def _once(pages: list[score_pages.Page], kinds: score_pages.Kinds) -> list[score_pages.Page]:
    """Statistics that cover all of a game's levels stand under the first alone."""
    if all(kind.by_level for kind in kinds.values()):
        return pages
    return [pages[0], *(page._replace(figures={}, tables=()) for page in pages[1:])]


def _in_depth(page: score_pages.Page) -> Iterator[str]:
    history = page.history
    figures = [f"{caption} {value}" for caption, value in score_table.figures(page)]
    yield f"{history.standing.game}, {history.standing.level}"
    yield from ("  " + ", ".join(part) for part in (figures[:5], figures[5:9], figures[9:]) if part)
    for rows in page.tables:
        yield from ("", *(f"  {line}" for line in score_table.own_table(rows)))
    if history.top:
        yield from ("", *(f"  {line}" for line in score_table.top_table(page)))
    if len(history.recent) > 1:
        trend = score_table.trend(history.recent)
        bars = (" " if h is None else _BARS[round(h * (len(_BARS) - 1))] for h in trend.heights)
        yield from ("", f"  {trend.caption} (from {trend.low} to {trend.high})")
        yield from ("  " + "".join(bars).rstrip(), f"  {trend.letters}")
