"""Reads what the pages of scores show, with a game's own statistics and medals.

Statistics and medals are summaries of all results so far. The table `summaries` caches them, so
that only the latest results are gone through each time.
"""

import zlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from sqlite3 import Connection
from typing import Any, NamedTuple

import msgspec

from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.contract.game import Game, levels_of_choices
from arcade_ecs.contract.results import Medal, Played, Statistics
from arcade_ecs.engine.events import Outcome
from arcade_ecs.storage import results
from arcade_ecs.storage.recording import Header
from arcade_ecs.storage.results import Row, Standing

STORE_AFTER = 200
"""A summary is cached again once it is this many results behind."""
FAR_BEHIND = 1000
"""Adding more results than this would hold up the menu, and the game that is chosen there."""
UNSETTLED = 20
"""The cache leaves out the last so many results, since a change to their details would void it."""
_MEDALS = "/medals"
"""Stands in place of a level, among the cached summaries."""
_AWARDING_REVISION = 1
"""Raise it when the way of awarding medals changes, and all results are gone through again."""
_ERRORS_OF_MISSING_DATA = (LookupError, TypeError, ValueError)

Kinds = Mapping[str, type[Statistics]]
"""Each game's class of statistics, by the game's name."""
LevelForMedals = Callable[[Row, Game], str]
"""Returns a level whose medals a result may earn, besides those of the level that it is on."""
_Summary = dict[str, Any]


class Page(NamedTuple):
    """The scores of one level."""

    standing: Standing
    top: list[Row]
    recent: list[Row]
    figures: Mapping[str, str] = {}
    tables: Sequence[Sequence[Sequence[str]]] = ()
    columns: Sequence[Mapping[str, str]] = ()
    """The game's own columns, for each row of the top ten."""
    lead: str = ""
    is_about_winning: bool = True
    by_level: bool = True
    """If not, `figures` and `tables` cover all of the game's levels."""
    title: str = ""
    """The game's title. `for_players` sets this, `counts_rounds` and `is_folded`."""
    counts_rounds: bool = False
    """Whether each result is one round of a game, and not a whole game."""
    is_folded: bool = False
    """Whether the level is listed only among the other levels, after the standard ones."""


class Award(NamedTuple):
    medal: Medal
    earned_at: str = ""
    """Empty until the medal is earned."""


class Placing(msgspec.Struct, frozen=True):
    """Where the last result of a game stands."""

    top: Sequence[Row] = ()
    place: int | None = None
    """The result's place in that top ten, from 1."""
    row: Row | None = None
    """The result as it is stored."""
    standing_words: str = ""
    """What the game's statistics say of the result."""
    new_medals: Sequence[Medal] = ()
    open_medals: Sequence[Medal] = ()
    """The medals still to earn, and first those that a game like this one can earn."""

    @property
    def is_best(self) -> bool:
        """A first result is no feat, unless it is a win."""
        return self.place == 1 and (len(self.top) > 1 or self.top[0].outcome is Outcome.WON)


def kinds_in(catalogue: Catalogue, game: str = "") -> Kinds:
    games = catalogue.working(game)
    return {name: found.statistics for name, found in games.items() if found.statistics}


def with_medals(catalogue: Catalogue, game: str = "") -> dict[str, Game]:
    """The games that have medals, in the menu's order."""
    return {name: found for name, found in catalogue.working(game).items() if found.medals}


# Pages


def read(database: Connection, kinds: Kinds, game: str = "", *, hurry: bool = False) -> list[Page]:
    """A page for each level that has a result.

    In a `hurry`, statistics whose cache is far behind are given no results at all. Nor are their
    tables made, which the menu does not show and which may take a solver.
    """
    standings = [found for found in results.standings(database) if game in ("", found.game)]
    return [_page(database, standing, kinds, hurry=hurry) for standing in standings]


def _page(database: Connection, standing: Standing, kinds: Kinds, *, hurry: bool) -> Page:
    game = standing.game
    level = standing.level
    page = Page(standing, _top_ten(database, game, level), results.recent(database, game, level))
    if game not in kinds:
        return page
    try:
        statistics = _statistics(database, kinds[game], game, level, hurry=hurry)
        page = page._replace(
            lead=statistics.lead(),
            is_about_winning=statistics.is_about_winning,
            by_level=statistics.by_level,
        )
        return page._replace(
            columns=[dict(statistics.columns(row.played)) for row in page.top],
            tables=() if hurry else msgspec.convert(statistics.tables(), list[list[list[str]]]),
            figures=dict(statistics.figures()),
        )
    except database.Error:
        raise
    except Exception as error:  # A fault in one game must not hide the scores of all.
        return page._replace(figures={"its own statistics failed:": type(error).__name__})


def for_players(pages: Sequence[Page], catalogue: Catalogue) -> list[Page]:
    """The pages as people are shown them: in the menu's order, with only the figures that tell."""
    games = catalogue.working()
    by_game: dict[str, list[Page]] = {name: [] for name in games}
    for page in pages:
        by_game.setdefault(page.standing.game, []).append(page)
    shown = []
    for name, own_pages in by_game.items():
        if own_pages:
            shown += _pages_of_game(own_pages, games.get(name))
    return shown


def _pages_of_game(pages: list[Page], game: Game | None) -> list[Page]:
    """The standard levels lead. Where none has been played, the most played level does."""
    if game is None:
        return [page._replace(title=page.standing.game) for page in pages]
    by_level = {page.standing.level: page for page in pages}
    leading = [by_level[level] for level in _standard_levels(game) if level in by_level]
    leading += [page for page in pages if page not in leading and _is_daily(page)]
    most_played = max(pages, key=lambda page: page.standing.played)
    if not leading and most_played.standing.played:
        leading = [most_played]
    folded = [page._replace(is_folded=True) for page in pages if page not in leading]
    return [_worth_showing(page, game) for page in [*leading, *folded]]


def _standard_levels(game: Game) -> list[str]:
    """The levels that a server lists for one player, or else those that the choices make."""
    with suppress(Exception):  # A fault in one game must not hide the scores of all.
        lists = game.lists
        alone = lists.levels or levels_of_choices(game.options)
        return list(dict.fromkeys([*alone, *lists.room_levels]))
    return []


def _is_daily(page: Page) -> bool:
    return any(row.first_try for row in page.recent)


def _worth_showing(page: Page, game: Game) -> Page:
    page = page._replace(title=game.title, counts_rounds=game.rounds)
    if page.is_folded and not (page.by_level or page.standing.played):
        page = page._replace(lead="")  # The figure of the whole game was not made by practice.
    if game.shared_lists and game.shared_lists.total:  # Only the sum of its rounds means anything.
        page = page._replace(top=[], recent=[], columns=())
    best = page.top[0] if page.top else None
    return page._replace(standing=page.standing._replace(best=best))


def _top_ten(database: Connection, game: str, level: str) -> list[Row]:
    """A loss with no points is nobody's best."""
    rows = results.top(database, game, level)
    return [row for row in rows if row.score or row.outcome is not Outcome.LOST]


def placing(
    database: Connection,
    header: Header,
    number: int,
    game: Game,
    level_for_medals: LevelForMedals,
    *,
    is_over: bool,
) -> Placing:
    """Where a recording's result of that number stands."""
    top = _top_ten(database, header.filed_under, header.level)
    row = results.find(database, header.id, number)
    if row is None:
        return Placing(top)
    place = _place_of(row, top)
    standing_words = ""
    if is_over and row.ranked and game.statistics:
        with suppress(Exception):  # A fault in its statistics must not end the game.
            statistics = _statistics(database, game.statistics, row.game, row.level)
            standing_words = statistics.standing(row.played, place)

    earned = _earned(database, header.game, game, level_for_medals)
    earned_by_row = {name for name, earning in earned.items() if earning.is_by(row)}
    new_medals = [medal for medal in game.medals if medal.name in earned_by_row]
    open_medals = [medal for medal in game.medals if medal.name not in earned]
    open_medals.sort(key=lambda medal: _verdict(medal, row.played) is None)
    return Placing(top, place, row, standing_words, new_medals, open_medals)


def _place_of(row: Row, top: Sequence[Row]) -> int | None:
    for place, other in enumerate(top, start=1):
        if other.recording == row.recording and other.round == row.round:
            return place
    return None


# Medals


class _Earning(NamedTuple):
    """The result that earned a medal. The cache holds it as a list."""

    finished_at: str
    recording: str
    round: int

    def is_by(self, row: Row) -> bool:
        return self.recording == row.recording and self.round == row.round


def awards(
    database: Connection, name: str, game: Game, level_for_medals: LevelForMedals
) -> list[Award]:
    """Every medal of a game, earned or not."""
    earned = _earned(database, name, game, level_for_medals)
    times = {medal_name: earning.finished_at for medal_name, earning in earned.items()}
    return [Award(medal, times.get(medal.name, "")) for medal in game.medals]


def _earned(
    database: Connection, name: str, game: Game, level_for_medals: LevelForMedals
) -> dict[str, _Earning]:
    """The medals that have been earned, by name."""
    if not game.medals:
        return {}

    def add(summary: _Summary, row: Row) -> None:
        if not (row.own_level or row.luck_was_known):
            _award_medals(summary, row, game.medals, level_for_medals(row, game))

    feats = [(medal.name, medal.feat, medal.in_a_row) for medal in game.medals]
    revision = zlib.crc32(repr(feats).encode(), _AWARDING_REVISION)
    summary = _summary(database, _CacheKey(name, _MEDALS, revision), add)
    earned = summary.get("earned", {})
    return {medal_name: _Earning(*earning) for medal_name, earning in earned.items()}


def _award_medals(summary: _Summary, row: Row, medals: Sequence[Medal], other_level: str) -> None:
    """Add one result to the summary, which holds what is `earned` and each medal's current run."""
    earned = summary.setdefault("earned", {})
    runs = summary.setdefault("runs", {})
    played = row.played
    for medal in medals:
        if medal.name in earned or not (row.ranked or medal.practice):
            continue
        passes = _verdict(medal, played)
        if not passes and other_level != row.level:
            passes = _verdict(medal, played._replace(level=other_level)) or passes
        if passes is not None:
            runs[medal.name] = runs.get(medal.name, 0) + 1 if passes else 0
        if runs.get(medal.name) == medal.in_a_row:
            earned[medal.name] = [row.finished_at, row.recording, row.round]


def _verdict(medal: Medal, played: Played) -> bool | None:
    """Whether a result meets the medal's feat, or None if the medal does not apply to it."""
    with suppress(Exception):  # Details that the game never wrote, or its own fault.
        return medal.earned(played)
    return None


# Summaries


class _CacheKey(NamedTuple):
    game: str
    level: str
    """A level, `_MEDALS`, or nothing for statistics that cover all levels."""
    revision: int


def _statistics(
    database: Connection, kind: type[Statistics], game: str, level: str, *, hurry: bool = False
) -> Statistics:
    """Raises the game's own error, since a figure that leaves results out would be false."""
    latest_details = cache(partial(results.latest_details, database, game))

    def add(summary: _Summary, row: Row) -> None:
        try:
            _add_result(kind, summary, row)
        except _ERRORS_OF_MISSING_DATA:
            is_older_than_a_detail = latest_details().keys() - row.details.keys()
            if not is_older_than_a_detail:
                raise

    key = _CacheKey(game, level if kind.by_level else "", kind.revision)
    statistics = kind(_summary(database, key, add, hurry=hurry))
    statistics.kept = results.kept_values(database).get(game, {})
    return statistics


def summary_of(database: Connection, kind: type[Statistics], game: str) -> _Summary:
    """The summary of a game's results at all levels. One odd result must not stop a new game."""

    def add(summary: _Summary, row: Row) -> None:
        with suppress(*_ERRORS_OF_MISSING_DATA):
            _add_result(kind, summary, row)

    return _summary(database, _CacheKey(game, "", kind.revision), add)


def _add_result(kind: type[Statistics], summary: _Summary, row: Row) -> None:
    if row.is_later_score:  # Its game has been counted, with the win.
        return
    statistics = kind(summary)
    statistics.add(row.played)
    if statistics.summary is not summary:
        summary.clear()
        summary.update(statistics.summary)


def _summary(
    database: Connection,
    key: _CacheKey,
    add: Callable[[_Summary, Row], None],
    *,
    hurry: bool = False,
) -> _Summary:
    """The cached summary, after `add` has been given each result that the cache lacks."""
    summary, summed_until = _read_cache(database, key)
    (last_rowid,) = database.execute("SELECT coalesce(max(rowid), 0) FROM results").fetchone()
    if hurry and last_rowid - summed_until > FAR_BEHIND:
        return {}

    def add_results(after: int, until: int) -> None:
        level = "" if key.level == _MEDALS else key.level
        clauses = """NOT INDEXED
            WHERE rowid > ? AND rowid <= ? AND statistics AND game = ? AND ? IN ('', level)"""
        for row in results.select(database, clauses, after, until, key.game, level):
            add(summary, row)

    if last_rowid - summed_until >= STORE_AFTER:
        settled_until = last_rowid - UNSETTLED
        add_results(summed_until, settled_until)
        summed_until = settled_until
        _write_cache(database, key, summary, summed_until)
    add_results(summed_until, last_rowid)
    return summary


def _read_cache(database: Connection, key: _CacheKey) -> tuple[_Summary, int]:
    """A summary, and the rowid of the last result in it."""
    query = "SELECT last, summary FROM summaries WHERE (game, level, revision) = (?, ?, ?)"
    if cached := database.execute(query, key).fetchone():
        last_rowid, text = cached
        with suppress(ValueError, TypeError):
            return msgspec.json.decode(text, type=_Summary), int(last_rowid)
    return {}, 0


def _write_cache(database: Connection, key: _CacheKey, summary: _Summary, last_rowid: int) -> None:
    text = msgspec.json.encode(summary).decode()
    with suppress(database.OperationalError):  # The file is locked, or not ours to write.
        database.execute("REPLACE INTO summaries VALUES (?,?,?,?,?)", (*key, last_rowid, text))
