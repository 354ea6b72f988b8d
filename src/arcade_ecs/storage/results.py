"""Results in the database, and the standings that are counted from them as they come."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from sqlite3 import Connection
from typing import Any, NamedTuple

import msgspec

from arcade_ecs.contract.results import Played
from arcade_ecs.engine.events import Outcome
from arcade_ecs.storage.ranking import is_begun_shared, what_counts
from arcade_ecs.storage.recording import Header, ResultNote
from arcade_ecs.view.text import grouped

TOP, RECENT = 10, 60
_LARGEST_SCORE = 2**63 - 1
_BEST_FIRST = "score IS NOT NULL ORDER BY score DESC, rowid"


class Row(NamedTuple):
    """The columns of the table, in order."""

    recording: str
    round: int
    game: str
    level: str
    outcome: Outcome
    score: int | None
    label: str
    ranked: bool
    finished_at: str
    details: dict[str, Any]
    statistics: bool = True
    shared: bool = True
    """With `ranked`, whether it may enter a server's lists."""
    daily: str | None = None
    challenge: str | None = None
    code: str | None = None
    first_try: bool = False
    own_level: bool = False
    practice: bool = False
    begun_shared: bool = False
    """Whether it was for a server's lists as it began, and has not been struck."""
    seat: int = 0
    made_at: float = 0
    """When its score was reached, in seconds since 1970. An older database has 0."""

    @property
    def is_for_lists(self) -> bool:
        """Whether a server's list may show it, if only marked or as a loss."""
        return self.begun_shared or (self.ranked and self.shared)

    @property
    def when(self) -> float:
        """`made_at`, or as near to that as is known."""
        with suppress(ValueError):
            return self.made_at or datetime.fromisoformat(self.finished_at).timestamp()
        return 0

    @property
    def played(self) -> Played:
        figures = self.outcome, self.score, self.ranked, self.finished_at
        return Played(*figures, self.details, self.level, self.practice)

    @property
    def words(self) -> str:
        return grouped(self.label)

    @classmethod
    def of(cls, header: Header, note: ResultNote) -> "Row":
        result = note.result.of(header.seat)
        counts = what_counts(header, note.marks, result.assisted)
        score = result.score and max(min(result.score, _LARGEST_SCORE), -_LARGEST_SCORE)
        stamp = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(note.when))
        place = header.id, note.number, header.game, header.level
        figures = result.outcome, score, result.label, counts.bests, stamp, note.details
        code = None if "fork" in header.unranked else note.code  # It may be the original's note.
        uses = counts.statistics, counts.shared, header.daily, header.challenge, code
        kinds = header.first_try, header.own_level, not (counts.kept or header.first_try)
        for_lists = is_begun_shared(header, note.marks), header.seat, note.when
        return cls._make((*place, *figures, *uses, *kinds, *for_lists))

    @classmethod
    def read(cls, values: tuple[Any, ...]) -> "Row":
        """From a table of any version. Raises ValueError or TypeError for what no arcade wrote."""
        details = msgspec.json.decode(values[9]) if values[9:] else {}
        row: Row = msgspec.convert((*values[:9], details, *values[10:]), cls, strict=False)
        return row


class Standing(NamedTuple):
    """A trigger keeps these. All but `unranked` count ranked results, and a draw ends no streak."""

    game: str
    level: str
    played: int
    won: int
    streak: int
    best_streak: int
    unranked: int
    best: Row | None = None


def add(database: Connection, rows: Iterable[Row]) -> None:
    """One that is there already takes the new details, and whether it is for statistics.

    It also takes a higher score, unless that counts for less than the one that it has. One
    from an older database takes what that did not store.
    """
    database.executemany(
        f"""INSERT INTO results VALUES ({",".join("?" * len(Row._fields))})
        ON CONFLICT (recording, round) DO UPDATE
        SET details = excluded.details, statistics = excluded.statistics,
            score = excluded.score, label = excluded.label, code = coalesce(excluded.code, code),
            begun_shared = max(begun_shared, excluded.begun_shared), seat = excluded.seat,
            made_at = CASE WHEN score IS excluded.score THEN made_at ELSE excluded.made_at END
        WHERE outcome = excluded.outcome AND CASE WHEN score IS excluded.score
            THEN (details, statistics) != (excluded.details, excluded.statistics)
                OR code IS NULL AND excluded.code IS NOT NULL
                OR excluded.begun_shared > begun_shared
            ELSE excluded.score > score AND excluded.ranked >= ranked AND excluded.shared >= shared
        END""",
        ((*row[:9], msgspec.json.encode(row.details).decode(), *row[10:]) for row in rows),
    )


def beside_a_ranked_win(database: Connection, row: Row) -> Row:
    """A winner's later score gets a row of its own once it is unranked, so that both are kept."""
    stored = next(select(database, "WHERE recording = ? AND round = ?", *row[:2]), None)
    if stored and stored.ranked and not row.ranked and (row.score or 0) > (stored.score or 0):
        return row._replace(recording=f"{row.recording}+", first_try=False)
    return row


def count_again(database: Connection) -> None:
    """Put all results in the order of their times, and the standings and sums with them."""
    database.execute("CREATE TEMP TABLE t AS SELECT * FROM results ORDER BY finished_at, rowid")
    for table in ("results", "standings", "summaries"):
        database.execute(f"DELETE FROM {table}")
    database.execute("INSERT INTO results SELECT * FROM t")
    database.execute("DROP TABLE t")


def are_counted(database: Connection) -> bool:
    kinds = {tuple(map(type, row)) for row in database.execute("SELECT * FROM standings")}
    return kinds <= {(str, str, int, int, int, int, int)}


def next_round(database: Connection, recording: str) -> int:
    query = "SELECT coalesce(max(round) + 1, 0) FROM results WHERE recording = ?"
    return int(database.execute(query, [recording]).fetchone()[0])


def standings(database: Connection) -> list[Standing]:
    rows = database.execute("SELECT * FROM standings ORDER BY game, level").fetchall()
    return [
        Standing._make((*row, next(iter(top(database, row[0], row[1], 1)), None))) for row in rows
    ]


def top(database: Connection, game: str, level: str, count: int = TOP) -> list[Row]:
    """A loss that cost points, or a draw that gained none, is nobody's best."""
    no_feat = "outcome = 'lost' AND score < 0 OR outcome = 'draw' AND score = 0"
    where = f"WHERE game = ? AND level = ? AND ranked AND NOT ({no_feat}) AND {_BEST_FIRST}"
    return [*select(database, f"{where} LIMIT ?", game, level, count)]


def recent(database: Connection, game: str, level: str, count: int = RECENT) -> list[Row]:
    """The last ranked results, the oldest first."""
    where = "WHERE game = ? AND level = ? AND ranked"
    return [*select(database, f"{where} ORDER BY rowid DESC LIMIT ?", game, level, count)][::-1]


def select(database: Connection, clauses: str, *values: object) -> Iterator[Row]:
    """A row that no arcade wrote is passed over."""
    for found in database.execute(f"SELECT * FROM results {clauses}", values):
        try:
            row = Row.read(found)
        except (ValueError, TypeError):
            continue
        yield row


KeptValues = dict[str, dict[str, Any]]
"""By game, and then by name."""


def kept_values(database: Connection) -> KeptValues:
    found: KeptValues = {}
    for game, name, value in database.execute("SELECT * FROM kept"):
        with suppress(ValueError, TypeError):
            found.setdefault(game, {})[name] = msgspec.json.decode(value)
    return found


def keep(database: Connection, game: str, name: str, value: object, replace: bool = True) -> None:
    verb, text = "REPLACE" if replace else "INSERT OR IGNORE", msgspec.json.encode(value).decode()
    database.execute(f"{verb} INTO kept VALUES (?,?,?)", (game, name, text))
