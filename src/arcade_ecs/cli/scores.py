"""`scores`: prints results and standings."""

import json
from collections.abc import Iterator, Sequence

import click

from arcade_ecs.assembly import new_arcade
from arcade_ecs.cli import launch
from arcade_ecs.engine.errors import BadInput, unknown
from arcade_ecs.screens.menu import score_table
from arcade_ecs.storage import score_pages
from arcade_ecs.storage.results import Row
from arcade_ecs.view.glyphs import printable

_BARS = "▁▂▃▄▅▆▇█"


@click.command()
@click.argument("game", default="")
@launch.json_flag
def scores(game: str, as_json: bool) -> None:
    """Print your best results. With a GAME, also its top tens, trends and medals."""
    arcade = new_arcade(launch.user_folders(), threaded=False, catalogue=launch.catalogue())
    try:
        kinds = score_pages.kinds_in(arcade.catalogue, game)
        pages = arcade.scores.pages(kinds, game)
        medals = arcade.scores.medals(score_pages.with_medals(arcade.catalogue, game))
        rows = arcade.scores.rows(game) if as_json else []
    except BadInput as error:
        raise BadInput(f"{error}; it is left as it is, in {arcade.folders.data}") from None
    launch.print_news(arcade)
    found = [page.standing for page in pages]
    if game and not found and game not in arcade.catalogue.names():
        raise unknown("game", game, arcade.catalogue.names())
    if as_json:
        levels = [one._asdict() | {"best": one.best and _as_json(one.best)} for one in found]
        statistics = [
            {"game": name, "level": level, "figures": page.figures, "tables": page.tables}
            for (name, level, *_), page in zip(found, pages, strict=True)
        ]
        awards = [
            {"game": name, "name": medal.name, "feat": medal.feat, "earned_at": at or None}
            for name, own in medals.items()
            for medal, at in own
        ]
        listed = {"results": [_as_json(row) for row in rows], "standings": levels}
        click.echo(json.dumps(listed | {"statistics": statistics, "medals": awards}))
    elif not found:
        click.echo(
            printable(f"No finished game of {game} yet." if game else "No finished game yet.")
        )
        if not all(entry.own for entry in arcade.library.entries()):
            click.echo(f"{launch.STRANGERS}.")
    elif game:
        _print([line for section in _sections(pages) for line in ("", *section)][1:])
        for awards_of_game in medals.values():
            _print(["", "medals", *(f"  {row}" for row in score_table.medal_rows(awards_of_game))])
    else:
        _print(["".join(cells).rstrip() for cells in score_table.table(pages)])
        earned = {name: [a.medal.name for a in own if a.earned_at] for name, own in medals.items()}
        if any(earned.values()):
            _print(["", "medals", *(f"  {k}: {', '.join(v)}" for k, v in earned.items() if v)])
        for name, table in {p.standing.game: p.tables[0] for p in pages if p.tables}.items():
            _print(["", name, *(f"  {line}" for line in score_table.own_table(table))])


def _as_json(row: Row) -> dict[str, object]:
    return {name: getattr(row, name) for name in (*Row._fields[:10], "daily", "code")}


def _print(lines: list[str]) -> None:
    """A name from a file may hold a line break, and so pass for a row."""
    click.echo("\n".join(printable(line).replace("\n", "?") for line in lines))


def _sections(pages: list[score_pages.Page]) -> Iterator[Iterator[str]]:
    """Statistics that cover all of a game's levels stand once, under a heading of their own."""
    first = pages[0]
    if not first.by_level and (first.figures or first.tables):
        figures = [*[("", first.lead)] * bool(first.lead), *first.figures.items()]
        yield _headed(f"{first.standing.game}, all levels", figures, first.tables)
    for page in pages:
        yield _in_depth(page if page.by_level else page._replace(figures={}, tables=(), lead=""))


def _headed(
    heading: str, figures: list[tuple[str, str]], tables: Sequence[Sequence[Sequence[str]]]
) -> Iterator[str]:
    words = [f"{caption} {value}".strip() for caption, value in figures]
    yield heading
    yield from (f"  {' · '.join(words[n : n + 4])}" for n in range(0, len(words), 4))
    for rows in tables:
        yield from ("", *(f"  {line}" for line in score_table.own_table(rows)))


def _in_depth(page: score_pages.Page) -> Iterator[str]:
    game, level, *_ = page.standing
    yield from _headed(f"{game}, {level}", score_table.figures(page), page.tables)
    if page.top:
        yield from ("", *(f"  {line}" for line in score_table.top_table(page)))
    if len(page.recent) > 1:
        trend = score_table.trend(page.recent, page.is_about_winning)
        bars = (" " if h is None else _BARS[round(h * (len(_BARS) - 1))] for h in trend.heights)
        scale = f" (shortest {trend.low}, tallest {trend.high})" * (trend.low != trend.high)
        yield from ("", f"  {trend.caption}{scale}")
        yield from ("  " + "".join(bars).rstrip(), f"  {trend.letters}".rstrip())
