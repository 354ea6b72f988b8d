"""Reads what the pages of scores show, with what the game itself adds to them."""

import zlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from sqlite3 import Connection
from typing import Any, NamedTuple

import msgspec

from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.contract.game import Game
from arcade_ecs.contract.results import Medal, Played, Statistics
from arcade_ecs.engine.events import Outcome
from arcade_ecs.storage import results
from arcade_ecs.storage.recording import Header
from arcade_ecs.storage.results import Row, Standing

STORE_AFTER = 200
"""A sum is stored again once it is this many results behind."""
FAR_BEHIND = 1000
"""Adding more results than this would hold up the menu, and the game that is chosen there."""
UNSETTLED = 20
"""It leaves out the last so many, since a change to their details would void it."""
_MEDALS = "/medals"
"""Stands in place of a level, among the stored sums."""
_AWARDING_REVISION = 1
"""Raise it when the way of awarding medals changes, and all results are gone through again."""

Kinds = Mapping[str, type[Statistics]]
LevelForMedals = Callable[[Row, Game], str]


class Page(NamedTuple):
    """Of one level."""

    standing: Standing
    top: list[Row]
    recent: list[Row]
    figures: Mapping[str, str] = {}
    tables: Sequence[Sequence[Sequence[str]]] = ()
    columns: Sequence[Mapping[str, str]] = ()
    """For each row of the top ten."""
    lead: str = ""
    is_about_winning: bool = True
    by_level: bool = True
    """If not, `figures` and `tables` cover all of the game's levels."""


class Award(NamedTuple):
    medal: Medal
    earned_at: str = ""
    """Empty until it is earned."""


class Placing(NamedTuple):
    """Where the last result of a game stands."""

    top: Sequence[Row] = ()
    place: int | None = None
    """In that top ten, from 1."""
    row: Row | None = None
    """The result as it is stored."""
    standing: str = ""
    """What the game's statistics say of it."""
    new_medals: Sequence[Medal] = ()
    open_medals: Sequence[Medal] = ()
    """First those that a game like this one can earn."""

    @property
    def is_best(self) -> bool:
        """A first result is no feat, unless it is a win."""
        return self.place == 1 and (len(self.top) > 1 or self.top[0].outcome is Outcome.WON)


def kinds_in(catalogue: Catalogue, game: str = "") -> Kinds:
    games = catalogue.working(game).items()
    return {name: one.statistics for name, one in games if one.statistics}


def with_medals(catalogue: Catalogue, game: str = "") -> dict[str, Game]:
    """In the menu's order."""
    return {name: one for name, one in catalogue.working(game).items() if one.medals}


def read(database: Connection, kinds: Kinds, game: str = "", hurry: bool = False) -> list[Page]:
    """In a `hurry`, statistics whose stored sum is far behind are given no results at all.

    Nor are their tables made, which the menu does not show and which may take a solver.
    """
    standings = [one for one in results.standings(database) if game in ("", one.game)]
    return [_page(database, standing, kinds, hurry) for standing in standings]


def _page(database: Connection, standing: Standing, kinds: Kinds, hurry: bool) -> Page:
    game, level, *_ = standing
    page = Page(standing, results.top(database, game, level), results.recent(database, game, level))
    if game not in kinds:
        return page
    try:
        own = _summed(database, kinds[game], game, level, hurry)
        columns = [own.columns(row.played) for row in page.top]
        page = page._replace(lead=own.lead(), is_about_winning=own.is_about_winning)
        page = page._replace(by_level=own.by_level)
        tables = () if hurry else own.tables()
        return page._replace(figures=own.figures(), tables=tables, columns=columns)
    except Exception as error:  # A fault in one game must not hide the scores of all.
        if isinstance(error, database.Error):
            raise
        return page._replace(figures={"its own statistics failed:": type(error).__name__})


def placing(
    database: Connection,
    header: Header,
    number: int,
    game: Game,
    over: bool,
    level_for_medals: LevelForMedals,
) -> Placing:
    top, latest = results.top(database, header.game, header.level), (header.id, number)
    row = next(results.select(database, "WHERE recording = ? AND round = ?", *latest), None)
    if row is None:
        return Placing(top)
    place, standing = next((n for n, one in enumerate(top, 1) if one[:2] == latest), None), ""
    with suppress(Exception):  # A fault in its statistics must not end the game.
        if over and row.ranked and game.statistics:
            summed = _summed(database, game.statistics, row.game, row.level)
            standing = summed.standing(row.played, place)
    earned = _earned(database, header.game, game, level_for_medals)
    new = [medal for medal in game.medals if earned.get(medal.name, [])[1:] == [*latest]]
    left = (medal for medal in game.medals if medal.name not in earned)
    nearest_first = sorted(left, key=lambda medal: _verdict(medal, row.played) is None)
    return Placing(top, place, row, standing, new, nearest_first)


def _verdict(medal: Medal, played: Played) -> bool | None:
    with suppress(Exception):  # Details that the game never wrote, or its own fault.
        return medal.earned(played)
    return None


def awards(
    database: Connection, name: str, game: Game, level_for_medals: LevelForMedals
) -> list[Award]:
    earned = _earned(database, name, game, level_for_medals)
    return [Award(medal, earned.get(medal.name, [""])[0]) for medal in game.medals]


def _earned(
    database: Connection, name: str, game: Game, level_for_medals: LevelForMedals
) -> dict[str, list[Any]]:
    """For each medal, the time, the recording and the round of the result that earned it."""

    def add(summary: dict[str, Any], row: Row) -> None:
        earned, runs = summary.setdefault("earned", {}), summary.setdefault("runs", {})
        if row.own_level or row.practice:
            return
        level = level_for_medals(row, game)
        ordinary = row.played._replace(level=level) if level != row.level else None
        for medal in game.medals:
            if medal.name not in earned and (row.ranked or medal.practice):
                passes = (ordinary and _verdict(medal, ordinary)) or _verdict(medal, row.played)
                if passes is not None:
                    runs[medal.name] = runs.get(medal.name, 0) + 1 if passes else 0
                if runs.get(medal.name) == medal.in_a_row:
                    earned[medal.name] = [row.finished_at, row.recording, row.round]

    if not game.medals:
        return {}
    feats = [(medal.name, medal.feat, medal.in_a_row) for medal in game.medals]
    revision = zlib.crc32(repr(feats).encode(), _AWARDING_REVISION)
    return dict(_folded(database, (name, _MEDALS, revision), "", add).get("earned", {}))


def _summed(
    database: Connection, kind: type[Statistics], game: str, level: str, hurry: bool = False
) -> Statistics:
    def add(summary: dict[str, Any], row: Row) -> None:
        with suppress(LookupError, TypeError, ValueError):  # Details that the game never wrote.
            (statistics := kind(summary)).add(row.played)
            if statistics.summary is not summary:
                summary.clear()
                summary.update(statistics.summary)

    level = level if kind.by_level else ""
    summed = kind(_folded(database, (game, level, kind.revision), level, add, hurry))
    summed.kept = results.kept_values(database).get(game, {})
    return summed


def _folded(
    database: Connection,
    key: tuple[str, str, int],
    level: str,
    add: Callable[[dict[str, Any], Row], None],
    hurry: bool = False,
) -> dict[str, Any]:
    """Sums up the results of a level, or with none of a game. The stored sums are only a cache."""

    def add_all(after: int, last: int) -> None:
        where = "rowid > ? AND rowid <= ? AND statistics AND game = ? AND ? IN ('', level)"
        for row in results.select(database, f"NOT INDEXED WHERE {where}", after, last, game, level):
            add(summary, row)

    game, done, summary = key[0], 0, dict[str, Any]()
    query = "SELECT last, summary FROM summaries WHERE (game, level, revision) = (?, ?, ?)"
    for last, text in database.execute(query, key):
        with suppress(ValueError, TypeError):
            done, summary = int(last), msgspec.json.decode(text, type=dict[str, Any])
    (last,) = database.execute("SELECT coalesce(max(rowid), 0) FROM results").fetchone()
    if hurry and last - done > FAR_BEHIND:
        return {}
    if last - done >= STORE_AFTER:
        add_all(done, done := last - UNSETTLED)
        with suppress(database.OperationalError):  # Locked, or not ours to write.
            text = msgspec.json.encode(summary).decode()
            database.execute("REPLACE INTO summaries VALUES (?,?,?,?,?)", (*key, done, text))
    add_all(done, last)
    return summary
