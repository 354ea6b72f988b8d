"""The tables of scores.db: results, the standings that are counted from them, and kept values."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from sqlite3 import Connection
from typing import Any, NamedTuple

import msgspec

from arcade_ecs.contract.results import Played
from arcade_ecs.engine.events import Outcome, is_better, merit_of
from arcade_ecs.storage.ranking import is_begun_listed, what_counts
from arcade_ecs.storage.recording import Header, ResultNote
from arcade_ecs.view.text import grouped

TOP = 10
RECENT = 60
_LARGEST_SCORE = 2**63 - 1

KeptValues = dict[str, dict[str, Any]]
"""The values that last from game to game: by game, and then by name."""
SCORED_AS_THE_LATEST = """lower_is_better = (SELECT lower_is_better FROM results
    WHERE game = ? AND level = ? AND ranked ORDER BY rowid DESC LIMIT 1)"""
"""A condition on results. If a game changes `lower_is_better`, older ones cannot compete."""


class Row(NamedTuple):
    """One stored result. The fields are the table's columns in order, three under other names."""

    recording: str
    round: int
    """The result's `number` in its recording."""
    game: str
    level: str
    outcome: Outcome
    score: int | None
    """Higher is always better here, so that one order serves all. See `games_score`."""
    label: str
    ranked: bool
    finished_at: str
    """When the result first came. A better score changes only `made_at`."""
    details: dict[str, Any]
    statistics: bool = True
    listed: bool = True
    """The column `shared`."""
    daily: str | None = None
    challenge: str | None = None
    code: str | None = None
    first_try: bool = False
    own_level: bool = False
    """Whether changed speeds have made the level."""
    luck_was_known: bool = False
    """See `Counts.luck_was_known`. It is set for a bot, a fork, a given seed or stacked cards, a
    challenge, and a daily game that is not a first try or was seen in a replay.

    Its column is named `practice`, and has nothing to do with the reason of that name.
    """
    begun_listed: bool = False
    """The column `begun_shared`: `ranking.is_begun_listed`, unless it has been disqualified."""
    seat: int = 0
    made_at: float = 0
    """When the score was reached, in seconds since 1970. An older database has 0."""
    lower_is_better: bool = False
    """Whether `score` is the negative of the game's own."""

    @classmethod
    def of(cls, header: Header, note: ResultNote) -> "Row":
        """The row for a recording's `result` line."""
        result = note.result.of(header.seat)
        counts = what_counts(header, note.marks, took_help=result.assisted)
        return cls(
            recording=header.id,
            round=note.number,
            game=header.filed_under,
            level=header.level,
            outcome=result.outcome,
            score=_within_sqlites_range(result.merit),
            label=result.label,
            ranked=counts.ranked,
            finished_at=time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(note.when)),
            details=note.details,
            statistics=counts.statistics,
            listed=counts.listed,
            daily=header.daily,
            challenge=header.challenge,
            # A fork's note may have been copied from the original, with the original's code.
            code=None if "fork" in header.unranked else note.code,
            first_try=header.first_try,
            own_level=header.own_level,
            luck_was_known=counts.luck_was_known,
            begun_listed=is_begun_listed(header, note.marks),
            seat=header.seat,
            made_at=note.when,
            lower_is_better=result.lower_is_better,
        )

    @classmethod
    def read(cls, columns: tuple[Any, ...]) -> "Row":
        """From a table of any version. Raises ValueError or TypeError for what no arcade wrote."""
        values = list(columns)
        if len(values) > _DETAILS_COLUMN:
            values[_DETAILS_COLUMN] = msgspec.json.decode(values[_DETAILS_COLUMN])
        else:  # Version 1 ends before that column.
            values.append({})
        row: Row = msgspec.convert(values, cls, strict=False)
        return row

    @property
    def games_score(self) -> int | None:
        """The score as the game gave it, which is the one to show."""
        return merit_of(self.score, lower_is_better=self.lower_is_better)

    @property
    def took_help(self) -> bool:
        """Valid only for the player's own game, since it is also True for a bot's or a fork's."""
        return not self.statistics

    @property
    def is_later_score(self) -> bool:
        """Whether this is a second row for one result. See `row_for_repeated_result`."""
        return self.recording.endswith(_LATER_SCORE)

    @property
    def counts_on_lists(self) -> bool:
        return self.ranked and self.listed

    def counts_as_much_as(self, other: "Row") -> bool:
        """Whether this row is no less ranked or listed. `_COUNTS_AS_MUCH` says the same in SQL."""
        return self.ranked >= other.ranked and self.listed >= other.listed

    @property
    def may_show_on_lists(self) -> bool:
        """Whether a server's list may show the result, if only marked or as a loss."""
        return self.begun_listed or self.counts_on_lists

    @property
    def when(self) -> float:
        """`made_at`, or as near to that as is known."""
        with suppress(ValueError):
            return self.made_at or datetime.fromisoformat(self.finished_at).timestamp()
        return 0

    @property
    def played(self) -> Played:
        """The result as a game's statistics and medals see it."""
        return Played(
            self.outcome,
            self.games_score,
            self.ranked,
            self.finished_at,
            self.details,
            self.level,
            self.luck_was_known,
        )

    @property
    def words(self) -> str:
        """The label, as it is shown."""
        return grouped(self.label)


_DETAILS_COLUMN = Row._fields.index("details")


def _within_sqlites_range(score: int | None) -> int | None:
    if score is None:
        return None
    return max(min(score, _LARGEST_SCORE), -_LARGEST_SCORE)


class Standing(NamedTuple):
    """The counts for one level, which a trigger keeps up to date.

    All but `unranked` count ranked results only. A draw ends no streak.
    """

    game: str
    level: str
    played: int
    won: int
    streak: int
    best_streak: int
    unranked: int
    best: Row | None = None


# Writing results


_HAS_NEW_DETAILS = "(details, statistics) != (excluded.details, excluded.statistics)"
_FILLS_OLD_COLUMNS = """(code IS NULL AND excluded.code IS NOT NULL)
    OR excluded.begun_shared > begun_shared"""
_COUNTS_AS_MUCH = "excluded.ranked >= ranked AND excluded.shared >= shared"
"""Where this is false, `row_for_repeated_result` gives a better score a row of its own."""
_LATER_SCORE = "+"
"""Added to a recording's id, to give a later score a key of its own. No real id ends so."""


def add(database: Connection, rows: Iterable[Row]) -> None:
    """Insert results, or bring up to date those that are stored already.

    A row with the outcome of its stored result updates that result in two cases:
    - The score is the same, and the row has new details, or columns that an older database lacked.
    - The score is better, and the row is no less ranked or listed than the stored result.

    An update never changes whether a result is ranked or listed. A ranked result also keeps its
    code and stays in the statistics, even if the player has taken help since. In the SQL, `listed`
    is named `shared`.
    """
    database.executemany(
        f"""INSERT INTO results VALUES ({",".join("?" * len(Row._fields))})
        ON CONFLICT (recording, round) DO UPDATE
        SET details = excluded.details, statistics = excluded.statistics OR ranked,
            score = excluded.score, label = excluded.label,
            code = CASE WHEN {_COUNTS_AS_MUCH} THEN coalesce(excluded.code, code)
                ELSE coalesce(code, excluded.code) END,
            begun_shared = max(begun_shared, excluded.begun_shared), seat = excluded.seat,
            made_at = CASE WHEN score IS excluded.score THEN made_at ELSE excluded.made_at END
        WHERE outcome = excluded.outcome AND CASE WHEN score IS excluded.score
            THEN {_HAS_NEW_DETAILS} OR {_FILLS_OLD_COLUMNS}
            ELSE (score IS NULL OR excluded.score > score) AND {_COUNTS_AS_MUCH}
        END""",
        map(_columns, rows),
    )


def _columns(row: Row) -> list[object]:
    columns: list[object] = list(row)
    columns[_DETAILS_COLUMN] = msgspec.json.encode(row.details).decode()
    return columns


def row_for_repeated_result(database: Connection, row: Row) -> Row:
    """The row to store for a result that comes again, as when a winner has played on.

    Mostly that is `row`, and `add` updates the stored win with it. But a higher score may be
    unranked or unlisted, as after help, where the win was not. Then it gets an unranked row of its
    own, so that neither score is lost. A second ranked row would count the win twice.
    `score_pages._add_result` keeps this row out of the game's statistics, for the same reason.
    """
    win = find(database, row.recording, row.round)
    if not (win and win.ranked and is_better(row.score, than=win.score)):
        return row
    if row.counts_as_much_as(win):  # Then `add` will take the score.
        return row
    return row._replace(
        recording=row.recording + _LATER_SCORE, ranked=False, first_try=False, begun_listed=False
    )


def count_again(database: Connection) -> None:
    """Put all results in the order of their times, and the standings and sums with them."""
    database.execute("CREATE TEMP TABLE t AS SELECT * FROM results ORDER BY finished_at, rowid")
    for table in ("results", "standings", "summaries"):
        database.execute(f"DELETE FROM {table}")
    database.execute("INSERT INTO results SELECT * FROM t")
    database.execute("DROP TABLE t")


# Reading results


def select(database: Connection, clauses: str, *values: object) -> Iterator[Row]:
    """The results that these SQL clauses pick. A row that no arcade wrote is passed over."""
    for columns in database.execute(f"SELECT * FROM results {clauses}", values):
        try:
            row = Row.read(columns)
        except (ValueError, TypeError):
            continue
        yield row


def find(database: Connection, recording: str, number: int) -> Row | None:
    return next(select(database, "WHERE recording = ? AND round = ?", recording, number), None)


def next_round(database: Connection, recording: str) -> int:
    """The number of a recording's first result that is not stored yet."""
    query = "SELECT coalesce(max(round) + 1, 0) FROM results WHERE recording = ?"
    (number,) = database.execute(query, [recording]).fetchone()
    return int(number)


def top(database: Connection, game: str, level: str, count: int = TOP) -> list[Row]:
    """The best results. A loss that cost points, or a draw that gained none, is nobody's best."""
    no_feat = "outcome = 'lost' AND score < 0 OR outcome = 'draw' AND score = 0"
    clauses = f"""WHERE game = ? AND level = ? AND ranked AND NOT ({no_feat}) AND score IS NOT NULL
        AND {SCORED_AS_THE_LATEST} ORDER BY score DESC, rowid LIMIT ?"""
    return list(select(database, clauses, game, level, game, level, count))


def latest_details(database: Connection, game: str) -> dict[str, Any]:
    """The details of the game's last result, which show what the game writes today."""
    clauses = "NOT INDEXED WHERE statistics AND game = ? ORDER BY rowid DESC LIMIT 1"
    rows = list(select(database, clauses, game))
    return rows[0].details if rows else {}


def recent(database: Connection, game: str, level: str) -> list[Row]:
    """The last ranked results, the oldest first."""
    clauses = "WHERE game = ? AND level = ? AND ranked ORDER BY rowid DESC LIMIT ?"
    rows = list(select(database, clauses, game, level, RECENT))
    rows.reverse()
    return rows


def standings(database: Connection) -> list[Standing]:
    found = []
    for columns in database.execute("SELECT * FROM standings ORDER BY game, level").fetchall():
        standing = Standing(*columns)
        best = top(database, standing.game, standing.level, count=1)
        found.append(standing._replace(best=best[0] if best else None))
    return found


def are_standings_sound(database: Connection) -> bool:
    """False if some other program has written to the standings what no arcade would."""
    types = {tuple(map(type, row)) for row in database.execute("SELECT * FROM standings")}
    return types <= {(str, str, int, int, int, int, int)}


# Kept values


def kept_values(database: Connection) -> KeptValues:
    """A value that cannot be read is passed over."""
    found: KeptValues = {}
    for game, name, text in database.execute("SELECT * FROM kept"):
        with suppress(ValueError, TypeError):
            value = msgspec.json.decode(text)
            found.setdefault(game, {})[name] = value
    return found


def keep(
    database: Connection, game: str, name: str, value: object, *, replace: bool = True
) -> None:
    verb = "REPLACE" if replace else "INSERT OR IGNORE"
    text = msgspec.json.encode(value).decode()
    database.execute(f"{verb} INTO kept VALUES (?,?,?)", (game, name, text))
