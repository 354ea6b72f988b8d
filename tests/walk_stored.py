"""What a player's folder holds, read by its documented formats, and which changes are fair."""

import json
import re
import sqlite3
from collections.abc import Callable
from contextlib import closing
from typing import NamedTuple

from arcade_ecs import load_game

KEPT_RECORDINGS = 200


class Result(NamedTuple):
    game: str
    outcome: str
    score: int | None
    ranked: bool


class Told(NamedTuple):
    """What the player could know about one step."""

    before: Callable[[], str]
    after: Callable[[], str]
    """Each gives the words of the screen."""
    was_asked: bool
    was_playing: bool


class Stored:
    def __init__(self, folder, earlier=None):
        self.files = {
            path.relative_to(folder).as_posix(): (path.stat().st_size, path.stat().st_mtime_ns)
            for pattern in ("*.*", "recordings/*", "exports/*")
            for path in folder.glob(pattern)
            if path.is_file()
        }
        self.contents = {
            name: earlier.contents[name] if self._is_as(earlier, name) else _read(folder / name)
            for name in self.files
            if name.endswith((".toml", ".rec"))
        }
        if self._is_as(earlier, "scores.db"):
            self.results = earlier.results
            self.bankroll = earlier.bankroll
        else:
            self.results, self.bankroll = _read_scores(folder / "scores.db")

    def _is_as(self, earlier, name):
        return bool(earlier) and earlier.files.get(name) == self.files.get(name)

    @property
    def settings(self):
        return self.contents.get("config.toml", b"").decode()

    def header(self, name):
        return json.loads(self.contents[name].partition(b"\n")[0])


def _read(path):
    return path.read_bytes()


def _read_scores(path):
    if not path.exists():
        return {}, None
    with closing(sqlite3.connect(path)) as database:
        columns = "recording, round, game, outcome, score, ranked"
        rows = database.execute(f"SELECT {columns} FROM results").fetchall()
        kept = database.execute("SELECT value FROM kept WHERE name = 'bankroll'").fetchall()
    results = {row[:2]: Result(*row[2:]) for row in rows}
    return results, json.loads(kept[0][0]) if kept else None


def differ(before, after):
    return before.files != after.files


def check_change(before, after, told):
    """Raises AssertionError for a change that no act of the player's announced."""
    _check_settings(before, after, told)
    _check_results(before, after, told)
    _check_bankroll(before, after, told)
    _check_files(before, after, told)


def _check_settings(before, after, told):
    if before.settings != after.settings:
        assert "Saved" in told.after(), "config.toml changed, and the screen does not say so"
        for line in before.settings.splitlines():
            if "by hand" in line:
                assert line in after.settings, f"saving dropped the line {line!r}"


def _check_results(before, after, told):
    for key, old in before.results.items():
        new = after.results.get(key)
        assert new, f"the result {key} is gone"
        assert new._replace(score=0) == old._replace(score=0), f"{old} became {new}"
        assert (new.score or 0) >= (old.score or 0), f"{old} became {new}"
    if after.results.keys() - before.results.keys():
        assert told.was_playing or told.was_asked, "a result came with no game in play"


def _check_bankroll(before, after, told):
    if before.bankroll is None or before.bankroll == after.bankroll:
        return
    won = sum(_won_in(name, after) - _won_in(name, before) for name in after.contents)
    if after.bankroll != before.bankroll + won:
        was_offered = told.was_asked or "new bankroll" in told.before().lower()
        assert was_offered, f"the bankroll went from {before.bankroll} to {after.bankroll}"


def _won_in(name, stored):
    """What the rounds of one recording have added to the bankroll."""
    lines = re.findall(rb" result (.*)", stored.contents.get(name, b""))
    changes = (json.loads(line)[4].get("bankroll") for line in lines)
    return sum(change[1] or 0 for change in changes if change)


def _has_moves_of_its_own(name, stored):
    """A fork begins with the moves of another recording."""

    def moves(recording):
        return b"".join(re.findall(rb".* act .*\n", stored.contents[recording]))

    own = moves(name)
    if "fork" not in stored.header(name)["unranked"]:
        return bool(own)
    return not any(moves(other).startswith(own) for other in stored.contents if other != name)


def _check_files(before, after, told):
    for name in before.files.keys() - after.files.keys():
        assert not name.startswith("exports/"), f"{name} is gone"
        if name.endswith(".rec") and _has_moves_of_its_own(name, before):
            is_pruned = len(before.contents) > KEPT_RECORDINGS
            assert told.was_asked or is_pruned, f"{name} was deleted unasked"
    for name, old in before.contents.items():
        if name.endswith(".rec") and name in after.contents:
            assert after.contents[name].startswith(old), f"{name} lost some of its lines"
    for name in after.files.keys() - before.files.keys():
        if name.endswith(".seen"):
            header = after.header(name.replace(".seen", ".rec"))
            was_ranked = not (header["unranked"] or header["autopilot"])
            if load_game(header["game"]).keeps:  # A new game takes over, with all that is kept.
                continue
            assert told.was_asked or not was_ranked, f"{name} unranked a game unasked"
