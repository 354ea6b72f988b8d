"""A long history should make nothing slower, and take no more memory."""

import shutil
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from arcade_cards.blackjack.autopilot import Autopilot
from arcade_ecs.storage.folders import Folders
from arcade_mines.events import Open
from probe import Probe
from recordings import begin, open_arcade, record, step
from scenes.scene import CANNON
from screens import ARCADE
from table import Row, in_turns

RESULTS, RECORDINGS, ROUNDS, LEFT_OPEN_S = 1_000_000, 200, 50_000, 10 * 3600
ESC = "\x1b[27u"
"""As the kitty protocol sends it. A lone escape would add the same wait to both sides."""
NEW_GAME = "rp"
"""A new table looks like the old one, so the pause that follows shows when it has come."""
ANSWERS = "\x1b[?1;2c" * 2
"""The arcade asks for the terminal's attributes as it starts and quits, and waits for both."""
VERSION_1 = f"""
CREATE TABLE results (
    recording TEXT NOT NULL, round INTEGER NOT NULL, game TEXT NOT NULL, level TEXT NOT NULL,
    outcome TEXT NOT NULL, score INTEGER, label TEXT NOT NULL, ranked INTEGER NOT NULL,
    finished_at TEXT NOT NULL, UNIQUE (recording, round));
WITH RECURSIVE numbers(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers LIMIT {RESULTS})
INSERT INTO results SELECT
    printf('20200101-000000-%010d', n / 100), n % 100,
    iif(n / 100 % 4, 'blackjack', 'mines'), iif(n / 100 % 4, '6 decks', 'expert'),
    iif(n % 7 < 3, 'won', 'lost'), n * 7919 % 100003, 'a result', 1,
    strftime('%Y-%m-%dT%H:%M:%SZ', 1577836800 + n * 10, 'unixepoch')
FROM numbers;
PRAGMA user_version = 1;
"""

Step = tuple[str, str, str]
"""The name of a row, or none if it is not timed; the keys; and the text that they bring."""


def folders_in(home: Path) -> Folders:
    return Folders.within(home / "arcade-ecs")


@contextmanager
def launch(original: Folders, *words: str) -> Iterator[Probe]:
    """On a copy of the recordings, so that each run finds the same games."""
    with TemporaryDirectory() as home:
        copy = folders_in(Path(home))
        copy.data.mkdir()
        if original.recordings.exists():
            shutil.copytree(original.recordings, copy.recordings)
        for path in original.data.glob("*.owner"):
            shutil.copy(path, copy.data)
        for path in original.data.glob("scores.*"):
            (copy.data / path.name).symlink_to(path)
        with Probe([ARCADE, *words], {"XDG_DATA_HOME": home, "XDG_CONFIG_HOME": home}) as probe:
            probe.home = copy.data
            yield probe


@contextmanager
def same_bookmarks(folders: Folders) -> Iterator[None]:
    """The next run's recordings would look cut short, and that makes the arcade take a backup."""
    if not folders.database.exists():
        yield
        return
    with closing(sqlite3.connect(folders.database)) as database:
        before = database.execute("SELECT * FROM bookmarks").fetchall()
        yield
        with database:
            database.execute("DELETE FROM bookmarks")
            database.executemany("INSERT INTO bookmarks VALUES (?, ?)", before)


def walk(folders: Folders, words: Sequence[str], steps: Sequence[Step]) -> list[float]:
    """Each step's time in ms, and then the peak memory in MB."""
    figures = []
    with same_bookmarks(folders), launch(folders, *words) as probe:
        for _, keys, text in steps:
            began = time.perf_counter() if keys else probe.began
            figures.append((probe.wait_for(text, keys) - began) * 1000)
            probe.watch(0.1)
        return [*figures, probe.peak_mb()]


def compare(
    full: Folders, small: Folders, peer: str, words: Sequence[str], *steps: Step
) -> Iterator[Row]:
    sides = {"full": full, peer: small}
    runs = in_turns({name: partial(walk, side, words, steps) for name, side in sides.items()})
    ours, theirs = ([*map(median, zip(*found, strict=True))] for found in runs.values())
    rows = [
        Row(name, "ms", mine, peer, other, "<= 1.5", slack=50)
        for (name, _, _), mine, other in zip(steps, ours, theirs, strict=False)
        if name
    ]
    yield from rows
    yield Row(rows[0].work, "peak MB", ours[-1], peer, theirs[-1], "<= 1.15")


def migrate(folders: Folders) -> Iterator[Row]:
    """The menu opens on a version 1 database. It leaves one of today's version."""
    folders.data.mkdir(parents=True)
    with closing(sqlite3.connect(folders.database)) as database:
        database.executescript(VERSION_1)
    work = "migrating a million results once"
    with launch(folders) as probe:
        yield Row(work, "ms to the menu", (probe.wait_for("Settings") - probe.began) * 1000)
        while not (probe.home / "scores.backup").exists():
            assert time.perf_counter() - probe.began < 60, probe.screen()
            probe.watch(0.02)
        yield Row(work, "ms in all", (time.perf_counter() - probe.began) * 1000)
        yield Row(work, "peak MB", probe.peak_mb())


def sit(folders: Folders, rounds: int) -> Path:
    """A person's table of blackjack, which the bot plays for them."""
    path = record("blackjack", rounds, Autopilot, folders, bankroll=1e9)
    open_arcade(folders).scores.import_new()
    return path


def leave_mines_open(folders: Folders, seconds: int) -> None:
    session = begin(open_arcade(folders), "mines", level="expert")
    session.world.act(Open())
    while session.world.now < seconds * 1000:
        step(session)
    session.close()


def replay(folders: Folders, path: Path) -> tuple[float, float, float, float]:
    """In ms: to open it, to reach its end, and for ten Lefts and Ctrl-C. Then the peak in MB."""
    with launch(folders, "replay", str(path)) as probe:
        opened = probe.wait_for("Bankroll")
        probe.wait_for("", probe.arrow("F"))  # End.
        seek_s, peak_mb = probe.wait_for_rest() - opened, probe.peak_mb()
        pressed = time.perf_counter()
        left_s = probe.wait_for_exit(probe.arrow("D") * 10 + "\x03" + ANSWERS) - pressed
        return (opened - probe.began) * 1000, seek_s * 1000, left_s * 1000, peak_mb


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as home:
        full, short, empty = (folders_in(Path(home, name)) for name in ("full", "short", "empty"))
        yield from migrate(full)
        for _ in range(RECORDINGS):
            sit(full, 3)
        long_table, short_table = sit(full, ROUNDS), sit(short, 10)

        with_empty = partial(compare, full, empty, "an empty folder")
        yield from with_empty(["missiles"], ("starting missiles with a history", "", CANNON))
        yield from with_empty(
            ["blackjack"],
            ("starting blackjack with a history", "", "Bankroll"),
            ("r with a history", NEW_GAME, "PAUSED"),
            ("Esc with a history", ESC, "Settings"),
        )
        yield from with_empty([], ("the menu with a history", "", "Settings"))

        with_short = partial(compare, full, short, "one short game", [], ("", "", "Continue"))
        yield from with_short(
            ("Continue into 50,000 rounds", "\r", "Bankroll"),
            ("Esc from 50,000 rounds", ESC, "Settings"),
            ("", "\r", "Bankroll"),
            ("r after 50,000 rounds", NEW_GAME, "PAUSED"),
        )
        leave_mines_open(full, LEFT_OPEN_S)
        leave_mines_open(short, 10)
        yield from with_short(("Continue into 10 hours of Minesweeper", "\r", "PAUSED"))

        units = ("ms to open", "ms to seek its end", "ms for ten Lefts and Ctrl-C", "peak MB")
        figures = zip(units, replay(full, long_table), replay(short, short_table), strict=True)
        for unit, ours, theirs in figures:
            yield Row("a replay of 50,000 rounds", unit, ours, "one short game", theirs or None)
