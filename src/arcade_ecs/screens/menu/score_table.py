"""Scores in words and figures, for the command line and the menu alike."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from itertools import accumulate
from math import inf
from typing import NamedTuple

from arcade_ecs.storage.results import Row
from arcade_ecs.storage.score_pages import Award, Page
from arcade_ecs.terminal.columns import aligned
from arcade_ecs.view.text import text_width

_HEADINGS = ("game", "level", "best", "played", "won", "streak", "longest", "unranked")
_STEPS = {"won": 1, "lost": -1, "draw": 0}


class Trend(NamedTuple):
    caption: str
    heights: list[float | None]
    """From 0 to 1 for each result, the oldest first. None for one that has no score."""
    letters: str
    """W, L or D for each. A space where a loss is how a good run ends."""
    low: str
    high: str


def table(pages: Sequence[Page], room: float = inf) -> list[list[str]]:
    """The cells of a line of headings, and of a line for each level."""
    rows = [_HEADINGS, *((*page.standing[:2], lead(page), *_counted(page)) for page in pages)]
    rows = [(f"{game} ", f"{level} ", *rest) for game, level, *rest in rows]
    return aligned(rows, range(2, 8), room, (6, 5, 7, 4, 3, 2))


def lead(page: Page) -> str:
    """The figure that the game's players care about."""
    totals = page.standing
    wins = f"won {totals.won:,}" if totals.won else "-"
    return page.lead or (totals.best.words if totals.best else wins)


def poster(pages: Sequence[Page], room: int, most: int) -> list[list[str]]:
    """The game, the level and the lead of the most played levels that fit side by side."""
    rows: list[tuple[str, str, str]] = []
    for page in sorted(pages, key=lambda page: -page.standing.played):
        game, level, played, *_ = page.standing
        row = game, "" if page.lead and not page.by_level else level, lead(page)
        if played and len(rows) < most and row not in rows:
            fits = text_width("".join(aligned([*rows, row])[0])) <= room
            rows += [row] * fits
    return aligned(rows, (2,))


def record(page: Page) -> list[str]:
    """A few words on a level, for the menu's first page."""
    totals = page.standing
    best = page.lead or (totals.best and f"best {totals.best.words}")
    wins = f"won {totals.won:,} of {totals.played:,}" * page.is_about_winning
    return [*filter(None, (best, wins))] if totals.played else []


def _counted(page: Page) -> tuple[str, ...]:
    totals = page.standing
    wins = ("", "", "")
    if totals.played and page.is_about_winning:
        wins = f"{totals.won / totals.played:.0%}", f"{totals.streak:,}", f"{totals.best_streak:,}"
    return f"{totals.played:,}", *wins, f"{totals.unranked:,}"


def figures(page: Page) -> list[tuple[str, str]]:
    """(caption, value) for all that heads a level's page."""
    best = [("best", page.standing.best.words)] if page.standing.best and not page.lead else []
    counted = list(zip(_HEADINGS[3:], _counted(page), strict=True))
    counted = [pair for pair in counted if pair[1]] if page.standing.played else counted[-1:]
    own = [(name + ":" * name[-1:].isdigit(), value) for name, value in page.figures.items()]
    return [*([("", page.lead)] if page.lead else best), *counted, *own]


def medal_rows(awards: Sequence[Award], room: float = inf) -> list[str]:
    rows = [("★" if at else "·", medal.name, medal.feat, at[:10]) for medal, at in awards]
    return ["".join(row).rstrip() for row in aligned(rows, (), room, (3, 2))]


def top_table(page: Page, room: float = inf) -> list[str]:
    """A line of headings, and a line for each result."""
    own = list(page.columns[0]) if page.columns else []
    cells = [("", "best", "result", "date", "", *own)]
    for place, row in enumerate(page.top):
        more = (page.columns[place].get(name, "") for name in own)
        cells.append((f"{place + 1}.", row.words, row.outcome.value, *local_time(row), *more))
    extra = range(5, 5 + len(own))
    lines = aligned(cells, (0, 1, *extra), room, (4, 2, 3, *extra[::-1]))
    if not page.is_about_winning:
        lines = [line[:2] + line[3:] for line in lines]
    return ["".join(line).rstrip() for line in lines]


def own_table(rows: Sequence[Sequence[str]], room: float = inf) -> list[str]:
    """One of a game's own. Columns of numbers are set to the right."""
    columns = range(len(rows[0]))
    right = [n for n in columns if all(re.match(r"[-+]?[0-9.,%/]*$", row[n]) for row in rows[1:])]
    return ["".join(line).rstrip() for line in aligned(rows, right, room, columns[:1:-1])]


def local_time(row: Row) -> tuple[str, str]:
    with suppress(ValueError, OverflowError, OSError):
        when = datetime.fromisoformat(row.finished_at).astimezone()
        return f"{when:%Y-%m-%d}", f"{when:%H:%M}"
    return "-", "-"


def trend(rows: Sequence[Row], is_about_winning: bool = True) -> Trend:
    """Of the scores of one or more results, or where none has a score, of the lead in wins."""
    marks: Sequence[tuple[int, str] | None]
    if any(row.score is not None for row in rows):
        caption = "taller is better"
        marks = [None if row.score is None else (row.score, row.words) for row in rows]
    else:
        caption = "wins ahead of losses"
        leads = accumulate(_STEPS[row.outcome] for row in rows)
        marks = [(lead, f"{lead:+}" if lead else "0") for lead in leads]
    (low, low_label), (high, high_label) = min(filter(None, marks)), max(filter(None, marks))
    heights = [
        None if mark is None else (mark[0] - low) / (high - low) if high > low else 1.0
        for mark in marks
    ]
    letters = "".join(row.outcome.value[0].upper() for row in rows)
    if not is_about_winning:
        letters = re.sub("[LD]", " ", letters)
    return Trend(
        f"Trend of the last {len(rows)}: {caption}", heights, letters, low_label, high_label
    )
