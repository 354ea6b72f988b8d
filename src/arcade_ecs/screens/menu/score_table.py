"""Scores in words and figures, for the command line and the menu alike."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from itertools import accumulate
from math import inf
from typing import NamedTuple

from arcade_ecs.storage.results import Row
from arcade_ecs.storage.score_pages import Award, Page
from arcade_ecs.terminal.columns import aligned, shortened
from arcade_ecs.view.text import text_width

_HEADINGS: tuple[str, ...] = (
    "game",
    "level",
    "best",
    "played",
    "won",
    "streak",
    "longest",
    "unranked",
)
_LEAST_LEVEL_COLUMNS = 12
_NUMBER = re.compile(r"[-+]?[0-9.,%/]*$")
_LEAD_CHANGES = {"won": 1, "lost": -1, "draw": 0}


class Trend(NamedTuple):
    """What a chart of recent results shows."""

    caption: str
    heights: list[float | None]
    """From 0 to 1 for each result, the oldest first. None for one that has no score."""
    letters: str
    """W, L or D for each. A space where a loss is how a good run ends."""
    low: str
    high: str
    """The labels of the lowest and the highest result."""


class _Point(NamedTuple):
    value: int
    label: str


def table(pages: Sequence[Page]) -> list[str]:
    """Every count of each level under a line of headings. Games go by their commands' names."""
    rows = [_HEADINGS]
    for page in pages:
        rows.append((page.standing.game, page.standing.level, _best_cell(page), *_counts(page)))
    padded = [(f"{game} ", f"{level} ", *rest) for game, level, *rest in rows]
    return _joined(aligned(padded, range(2, 8)))


def overview(pages: Sequence[Page], room: int) -> list[list[str]]:
    """The cells of a line of headings, and of a line of the chief figures for each level.

    A long level is cut short, and then a long title, so that neither pushes the best off the page.
    """
    rows = [_HEADINGS[:5]]
    for page in pages:
        totals = page.standing
        played = f"{totals.played or totals.unranked:,}"
        rows.append((page.title, totals.level, _best_cell(page), played, _win_rate(page)))
    without_levels = aligned([(title, "", *rest) for title, _, *rest in rows])
    level_room = max(room - text_width("".join(without_levels[0])), _LEAST_LEVEL_COLUMNS)
    widest_title, widest_level, widest_best, *_ = (
        max(map(text_width, column)) for column in zip(*rows, strict=True)
    )
    name_room = room - widest_best - 2  # A gap follows each of the two names.
    level_room = min(level_room, widest_level, max(name_room - widest_title, name_room // 2))
    title_room = name_room - level_room
    rows = [
        (shortened(title, title_room), shortened(level, level_room), *rest)
        for title, level, *rest in rows
    ]
    return aligned(rows, (2, 3, 4), room, spare=(4, 3))


def _best_cell(page: Page) -> str:
    """A figure that covers the whole game is not repeated for each of its folded levels."""
    is_repeated = page.is_folded and page.lead and not page.by_level
    return "-" if is_repeated else lead(page)


def lead(page: Page) -> str:
    """The figure that the game's players care about."""
    totals = page.standing
    if page.lead:
        return page.lead
    if totals.best:
        return totals.best.words
    if not totals.played:
        return "practice"
    if not totals.won:
        return "-"
    if page.counts_rounds:
        return "won 1 round" if totals.won == 1 else f"won {totals.won:,} rounds"
    return f"won {totals.won:,}"


def poster(pages: Sequence[Page], room: int, most: int) -> list[list[str]]:
    """The game, the level and the lead of the most played standard levels that fit."""
    rows: list[tuple[str, str, str]] = []
    for page in sorted(pages, key=lambda page: -page.standing.played):
        totals = page.standing
        covers_all_levels = page.lead and not page.by_level
        row = (page.title, "" if covers_all_levels else totals.level, lead(page))
        if page.is_folded or not totals.played or len(rows) >= most or row in rows:
            continue
        first_line = "".join(aligned([*rows, row])[0])
        if text_width(first_line) <= room:
            rows.append(row)
    return aligned(rows, (2,))


def record(page: Page) -> list[str]:
    """A few words on a level, for the menu's first page."""
    totals = page.standing
    if not totals.played:
        return []
    words = []
    if page.lead:
        words.append(page.lead)
    elif totals.best:
        words.append(f"best {totals.best.words}")
    if page.is_about_winning:
        unit = " rounds" if page.counts_rounds else ""
        words.append(f"won {totals.won:,} of {totals.played:,}{unit}")
    return words


def _win_rate(page: Page) -> str:
    totals = page.standing
    if totals.played and page.is_about_winning:
        return f"{totals.won / totals.played:.0%}"
    return ""


def _counts(page: Page) -> tuple[str, ...]:
    """The cells under the headings from `played` on."""
    totals = page.standing
    wins = ("", "", "")
    if totals.played and page.is_about_winning:
        wins = _win_rate(page), f"{totals.streak:,}", f"{totals.best_streak:,}"
    return f"{totals.played:,}", *wins, f"{totals.unranked:,}"


def figures(page: Page) -> list[tuple[str, str]]:
    """The caption and the value of each figure that heads a level's page."""
    totals = page.standing
    found = []
    if page.lead:
        found.append(("", page.lead))
    elif totals.best:
        found.append(("best", totals.best.words))
    if totals.played:
        caption = "rounds played" if page.counts_rounds else "played"
        found.append((caption, f"{totals.played:,}"))
    if win_rate := _win_rate(page):
        found.append(("won", win_rate))
        found.append(("streak", f"{totals.streak:,}"))
        found.append(("longest", f"{totals.best_streak:,}"))
    if totals.unranked:
        found.append(("practice games", f"{totals.unranked:,}"))
    for name, value in page.figures.items():
        ends_in_digit = name[-1:].isdigit()  # Two numbers would run together.
        found.append((f"{name}:" if ends_in_digit else name, value))
    return found


def medal_rows(awards: Sequence[Award], room: float = inf) -> list[str]:
    rows = [
        ("★" if award.earned_at else "·", award.medal.name, award.medal.feat, award.earned_at[:10])
        for award in awards
    ]
    return _joined(aligned(rows, (), room, spare=(3, 2)))


def top_table(page: Page, room: float = inf) -> list[str]:
    """A line of headings, and a line for each result. The game's own columns come last."""
    own_headings = list(page.columns[0]) if page.columns else []
    rows = [("", "best", "result", "date", "", *own_headings)]
    for place, row in enumerate(page.top):
        own_cells = [page.columns[place].get(name, "") for name in own_headings]
        rows.append((f"{place + 1}.", row.words, row.outcome.value, *local_time(row), *own_cells))
    own_columns = range(5, 5 + len(own_headings))
    lines = aligned(rows, (0, 1, *own_columns), room, spare=(4, 2, 3, *reversed(own_columns)))
    if not page.is_about_winning:
        lines = [line[:2] + line[3:] for line in lines]  # Without the column of results.
    return _joined(lines)


def own_table(rows: Sequence[Sequence[str]], room: float = inf) -> list[str]:
    """The lines of a table that a game supplies. Columns of numbers are set to the right."""
    headings, *body = rows
    columns = range(len(headings))
    numeric = [column for column in columns if all(_NUMBER.match(row[column]) for row in body)]
    last_to_third = columns[:1:-1]
    return _joined(aligned(rows, numeric, room, spare=last_to_third))


def _joined(rows: Sequence[Sequence[str]]) -> list[str]:
    return ["".join(cells).rstrip() for cells in rows]


def local_time(row: Row) -> tuple[str, str]:
    """The date and the time of day of a result."""
    with suppress(ValueError, OverflowError, OSError):
        when = datetime.fromisoformat(row.finished_at).astimezone()
        return f"{when:%Y-%m-%d}", f"{when:%H:%M}"
    return "-", "-"


def trend(rows: Sequence[Row], *, is_about_winning: bool = True) -> Trend:
    """The trend of the scores of one or more results, or of the lead in wins if none has one."""
    points: Sequence[_Point | None]
    if any(row.score is not None for row in rows):
        meaning = "taller is better"
        points = [None if row.score is None else _Point(row.score, row.words) for row in rows]
    else:
        outcomes = Counter(row.outcome.value for row in rows)
        meaning = f"{outcomes['won']} won, {outcomes['lost']} lost"
        leads = accumulate(_LEAD_CHANGES[row.outcome] for row in rows)
        points = [_Point(lead, f"{lead:+}" if lead else "0") for lead in leads]
    low = min(point for point in points if point)
    high = max(point for point in points if point)

    def height(point: _Point) -> float:
        if high.value == low.value:
            return 1.0
        return (point.value - low.value) / (high.value - low.value)

    heights = [height(point) if point else None for point in points]
    letters = "".join(row.outcome.value[0].upper() for row in rows)
    if not is_about_winning:
        letters = re.sub("[LD]", " ", letters)
    caption = f"Trend of the last {len(rows)}: {meaning}"
    return Trend(caption, heights, letters, low.label, high.label)
