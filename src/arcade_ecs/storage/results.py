"""Results in the database, and the standings that are counted from them as they come."""

import time
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from arcade_ecs.engine.events import Outcome
from arcade_ecs.storage.recording import Header, ResultNote

if TYPE_CHECKING:
    from sqlite3 import Connection

TOP, RECENT = 10, 60
_LARGEST_SCORE = 2**63 - 1
COLUMNS = "recording, round, game, level, outcome, score, label, ranked, finished_at, details"


class Row(NamedTuple):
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

    @classmethod
    def of(cls, header: Header, note: ResultNote, when: float) -> "Row":
        result = header.own(note.result)
        score = result.score and max(min(result.score, _LARGEST_SCORE), -_LARGEST_SCORE)
        ranked = header.ranked and note.ranked and not result.assisted
        stamp = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(when))
        place = (header.id, note.number, header.game, header.level)
        return cls(*place, result.outcome, score, result.label, ranked, stamp, note.details)

    @classmethod
    def read(cls, values: tuple[Any, ...]) -> "Row":
        """Raises ValueError if the database has been damaged."""
        details = msgspec.json.decode(values[-1])
        row: Row = msgspec.convert((*values[:-1], details), cls, strict=False)
        return row


class Counts(msgspec.Struct, array_like=True):
    """All but `unranked` counts ranked results alone."""

    played: int = 0
    won: int = 0
    streak: int = 0
    best_streak: int = 0
    unranked: int = 0

    def add(self, outcome: str, ranked: bool) -> None:
        """A draw leaves a streak standing."""
        if not ranked:
            self.unranked += 1
            return
        self.played += 1
        self.won += outcome == "won"
        self.streak = 0 if outcome == "lost" else self.streak + (outcome == "won")
        self.best_streak = max(self.best_streak, self.streak)


class Standing(NamedTuple):
    game: str
    level: str
    counts: Counts
    best: Row | None


class History(NamedTuple):
    """All that the page of one level shows."""

    standing: Standing
    top: list[Row]
    recent: list[Row]


def add(database: "Connection", rows: Iterable[Row]) -> None:
    """Add those that are not there yet."""
    (last,) = database.execute("SELECT max(rowid) FROM results").fetchone()
    database.executemany(
        f"INSERT OR IGNORE INTO results ({COLUMNS}) VALUES (?,?,?,?,?,?,?,?,?,?)",
        ((*row[:-1], msgspec.json.encode(row.details).decode()) for row in rows),
    )
    count_after(database, last or 0)


def next_round(database: "Connection", recording: str) -> int:
    query = "SELECT coalesce(max(round) + 1, 0) FROM results WHERE recording = ?"
    return int(database.execute(query, [recording]).fetchone()[0])


def count_after(database: "Connection", rowid: int) -> None:
    """Bring the results that came after this one into the standings."""
    counts, changed = _counts(database), set()
    query = "SELECT game, level, outcome, ranked FROM results WHERE rowid > ?"
    for game, level, *result in database.execute(query + " ORDER BY finished_at, rowid", [rowid]):
        if (key := (game, level)) not in changed:
            changed.add(key)
            counts.setdefault(key, Counts())
        counts[key].add(*result)
    database.executemany(
        "REPLACE INTO standings VALUES (?,?,?,?,?,?,?)",
        [(*key, *msgspec.structs.astuple(counts[key])) for key in changed],
    )


def _counts(database: "Connection") -> dict[tuple[str, str], Counts]:
    rows = database.execute("SELECT * FROM standings ORDER BY game, level")
    return dict(msgspec.convert((row[:2], row[2:]), tuple[tuple[str, str], Counts]) for row in rows)


def standings(database: "Connection") -> list[Standing]:
    return [
        Standing(*key, counts, next(iter(top(database, *key, 1)), None))
        for key, counts in _counts(database).items()
    ]


def histories(database: "Connection", game: str = "") -> list[History]:
    """Of one game's levels, or of all. Indexes keep it as quick with many results as with few."""
    return [
        History(
            one, top(database, one.game, one.level), recent(database, one.game, one.level, RECENT)
        )
        for one in standings(database)
        if game in ("", one.game)
    ]


def top(database: "Connection", game: str, level: str, count: int = TOP) -> list[Row]:
    """The best ranked results. Of equal ones, the earlier comes first."""
    where = "game = ? AND level = ? AND ranked AND score IS NOT NULL"
    return _rows(database, f"WHERE {where} ORDER BY score DESC, rowid LIMIT ?", game, level, count)


def recent(database: "Connection", game: str, level: str, count: int) -> list[Row]:
    """The last ranked results, the oldest first."""
    where = "game = ? AND level = ? AND ranked"
    return _rows(database, f"WHERE {where} ORDER BY rowid DESC LIMIT ?", game, level, count)[::-1]


def everything(database: "Connection", game: str = "") -> list[Row]:
    return _rows(database, "WHERE ? IN ('', game) ORDER BY finished_at, rowid", game)


def _rows(database: "Connection", clauses: str, *values: object) -> list[Row]:
    return list(map(Row.read, database.execute(f"SELECT {COLUMNS} FROM results {clauses}", values)))
