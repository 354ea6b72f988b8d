"""Reads the page of each level, with what the game itself adds to it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.games.catalogue import Catalogue
from arcade_ecs.games.statistics import Statistics
from arcade_ecs.storage import results
from arcade_ecs.storage.summaries import played, summed

if TYPE_CHECKING:
    from sqlite3 import Connection

Kinds = Mapping[str, type[Statistics]]


class Page(NamedTuple):
    history: results.History
    figures: Mapping[str, str] = {}
    tables: Sequence[Sequence[Sequence[str]]] = ()
    columns: Sequence[Mapping[str, str]] = ()
    """For each row of the top ten."""


def kinds_in(catalogue: Catalogue, game: str = "") -> Kinds:
    kinds = {}
    for name in catalogue.names():
        with suppress(BadInput):
            if game in ("", name) and (kind := catalogue.load(name).statistics):
                kinds[name] = kind
    return kinds


def read(database: "Connection", kinds: Kinds, game: str = "") -> list[Page]:
    return [_page(database, history, kinds) for history in results.histories(database, game)]


def _page(database: "Connection", history: results.History, kinds: Kinds) -> Page:
    game, level, *_ = history.standing
    if game not in kinds:
        return Page(history)
    try:
        own = summed(database, kinds[game], game, level)
        columns = [own.columns(played(row)) for row in history.top]
        return Page(history, own.figures(), own.tables(), columns)
    except Exception as error:  # A fault in one game must not hide the scores of all.
        return Page(history, {"its own statistics failed:": type(error).__name__})


def standing(
    database: "Connection", kind: type[Statistics], top: Sequence[results.Row], row: results.Row
) -> str:
    place = next((n for n, other in enumerate(top, 1) if other[:2] == row[:2]), None)
    with suppress(Exception):  # A fault in its statistics must not end the game.
        return summed(database, kind, row.game, row.level).standing(played(row), place)
    return ""
