"""What one player's results bring to a server's lists, and how they are taken off them."""

from functools import partial
from sqlite3 import Connection
from typing import NamedTuple

import msgspec

from arcade_ecs.session.arcade import Arcade
from arcade_ecs.storage import importing
from arcade_ecs.storage.folders import replace_file
from arcade_ecs.storage.results import SCORED_AS_THE_LATEST, Row, select

_LEVEL = "WHERE game = ? AND level = ?"
_COUNTS = "ranked AND shared"
_MADE_AT = "coalesce(nullif(made_at, 0), strftime('%s', finished_at) + 0, 0)"
"""The same as `Row.when`."""


class Tally(NamedTuple):
    """Several results, added up."""

    results: int
    total: int
    last_made_at: float


def best(database: Connection, game: str, level: str) -> Row | None:
    """The first result that reached the highest score."""
    clauses = f"""{_LEVEL} AND {_COUNTS} AND score IS NOT NULL AND {SCORED_AS_THE_LATEST}
        ORDER BY score DESC, {_MADE_AT} LIMIT 1"""
    return next(select(database, clauses, game, level, game, level), None)


def scored(database: Connection, game: str, level: str) -> list[Row]:
    """Every result with a score, whether it counts or not."""
    return list(select(database, f"{_LEVEL} AND score IS NOT NULL", game, level))


def wins(database: Connection, game: str, level: str) -> Tally:
    query = f"""SELECT count(*), coalesce(max({_MADE_AT}), 0) FROM results
        {_LEVEL} AND {_COUNTS} AND outcome = 'won'"""
    count, last_made_at = database.execute(query, (game, level)).fetchone()
    return Tally(count, count, last_made_at)


def rounds(database: Connection, game: str, level: str, worst_score: int) -> Tally:
    """Every round that was begun for the lists, so that nothing done within it can drop it.

    A round that has ceased to count, as by a tip, keeps its loss and gains nothing. A round that
    the arcade had to end as a loss has no score, and is given the worst.
    """
    score = "coalesce(score, CASE WHEN outcome = 'lost' THEN ? ELSE 0 END)"
    counted = f"CASE WHEN {_COUNTS} THEN {score} ELSE min({score}, 0) END"
    query = f"""SELECT count(*), total({counted}), coalesce(max({_MADE_AT}), 0) FROM results
        {_LEVEL} AND ({_COUNTS} OR begun_shared)"""
    values = (worst_score, worst_score, game, level)
    count, total, last_made_at = database.execute(query, values).fetchone()
    return Tally(count, int(total), last_made_at)


def disqualify(arcade: Arcade, game: str = "") -> int:
    """Take a player's results so far off the lists, and give their number.

    Run this on the arcade's worker. Raises BadInput or OSError.
    """
    rows = [row for row in arcade.scores.rows(game) if row.may_show_on_lists]
    if rows:
        library = arcade.library
        last_rounds = {row.recording: row.round for row in sorted(rows, key=lambda row: row.round)}
        disqualified = importing.read_disqualified(library) | last_rounds
        replace_file(importing.disqualified_path(library), msgspec.json.encode(disqualified))
        arcade.scores.write(partial(importing.apply_disqualified, library=library))
    return len(rows)
