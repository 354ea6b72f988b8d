"""`scores`: prints results and standings."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence

import click

from arcade_ecs.assembly import new_arcade
from arcade_ecs.cli import launch, parameters
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.screens.menu import score_table
from arcade_ecs.storage import score_pages
from arcade_ecs.storage.results import Row
from arcade_ecs.view.glyphs import printable

_BARS = "▁▂▃▄▅▆▇█"
_JSON_FIELDS = (
    "recording",
    "round",
    "game",
    "level",
    "outcome",
    "score",
    "label",
    "ranked",
    "finished_at",
    "details",
    "daily",
    "code",
)
_Medals = Mapping[str, Sequence[score_pages.Award]]


@click.command()
@click.argument("game", default="")
@parameters.json_flag
def scores(game: str, as_json: bool) -> None:
    """Print your best results. With a GAME, also its top tens, trends and medals."""
    arcade = new_arcade(launch.user_folders(), threaded=False, catalogue=parameters.catalogue())
    try:
        kinds = score_pages.kinds_in(arcade.catalogue, game)
        pages = arcade.scores.pages(kinds, game)
        medals = arcade.scores.medals(score_pages.with_medals(arcade.catalogue, game))
        rows = arcade.scores.rows(game) if as_json else []
    except BadInput as error:
        raise BadInput(f"{error}; it is left as it is, in {arcade.folders.data}") from None
    launch.print_news(arcade)
    if game and not pages and game not in arcade.catalogue.names():
        raise arcade.catalogue.unknown("game", game, arcade.catalogue.names())
    if as_json:
        _print_json(rows, pages, medals)
    elif not pages:
        of_game = f" of {game}" if game else ""
        click.echo(printable(f"No finished game{of_game} yet."))
        if not all(entry.own for entry in arcade.library.entries()):
            click.echo(f"{launch.STRANGERS}.")
    elif game:
        _print_one_game(score_pages.for_players(pages, arcade.catalogue), medals)
    else:
        _print_all_games(score_pages.for_players(pages, arcade.catalogue), medals)


def _print_json(rows: Sequence[Row], pages: list[score_pages.Page], medals: _Medals) -> None:
    standings = []
    statistics = []
    for page in pages:
        standing = page.standing
        best = _as_json(standing.best) if standing.best else None
        standings.append(standing._asdict() | {"best": best})
        place = {"game": standing.game, "level": standing.level}
        statistics.append({**place, "figures": page.figures, "tables": page.tables})
    awards = [
        {"game": name, "name": medal.name, "feat": medal.feat, "earned_at": earned_at or None}
        for name, own in medals.items()
        for medal, earned_at in own
    ]
    listed = {"results": [_as_json(row) for row in rows], "standings": standings}
    click.echo(json.dumps({**listed, "statistics": statistics, "medals": awards}))


def _print_one_game(pages: list[score_pages.Page], medals: _Medals) -> None:
    for number, section in enumerate(_sections(pages)):
        gap = [""] if number else []
        _print([*gap, *section])
    for awards in medals.values():
        _print(["", "medals", *_indented(score_table.medal_rows(awards))])


def _print_all_games(pages: list[score_pages.Page], medals: _Medals) -> None:
    leading = [page for page in pages if not page.is_folded]
    folded = [page for page in pages if page.is_folded]
    _print(score_table.table(leading or folded))
    if leading and folded:  # In a table of their own, long levels do not widen the first.
        _print(["", "other levels", *_indented(score_table.table(folded))])
    medal_lines = []
    for name, awards in medals.items():
        earned = [award.medal.name for award in awards if award.earned_at]
        if earned:
            medal_lines.append(f"{name}: {', '.join(earned)}")
    if medal_lines:
        _print(["", "medals", *_indented(medal_lines)])
    first_tables = {page.standing.game: page.tables[0] for page in pages if page.tables}
    for name, table in first_tables.items():
        _print(["", name, *_indented(score_table.own_table(table))])


def _indented(lines: Iterable[str]) -> list[str]:
    return [f"  {line}" for line in lines]


def _as_json(row: Row) -> dict[str, object]:
    stored = {name: getattr(row, name) for name in _JSON_FIELDS}
    return stored | {"score": row.games_score}


def _print(lines: list[str]) -> None:
    """Print each as one line, since a name from a file may hold a break and pass for a row."""
    click.echo("\n".join(printable(line).replace("\n", "?") for line in lines))


def _sections(pages: list[score_pages.Page]) -> Iterator[Iterator[str]]:
    """Statistics that cover all of a game's levels stand once, under a heading of their own."""
    first = pages[0]
    if not first.by_level and (first.figures or first.tables):
        figures = list(first.figures.items())
        if first.lead:
            figures.insert(0, ("", first.lead))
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
        yield from ("", *_indented(score_table.own_table(rows)))


def _in_depth(page: score_pages.Page) -> Iterator[str]:
    heading = f"{page.standing.game}, {page.standing.level}"
    yield from _headed(heading, score_table.figures(page), page.tables)
    if page.top:
        yield from ("", *_indented(score_table.top_table(page)))
    if len(page.recent) > 1:
        trend = score_table.trend(page.recent, is_about_winning=page.is_about_winning)
        bars = (" " if h is None else _BARS[round(h * (len(_BARS) - 1))] for h in trend.heights)
        scale = "" if trend.low == trend.high else f" (shortest {trend.low}, tallest {trend.high})"
        yield from ("", f"  {trend.caption}{scale}")
        yield from ("  " + "".join(bars).rstrip(), f"  {trend.letters}".rstrip())
