"""The pages of scores: one of all levels, and one for each."""

import re
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.screens.menu import chart, score_table
from arcade_ecs.screens.menu.history import watch
from arcade_ecs.screens.menu.listing import Item, Listing
from arcade_ecs.screens.menu.medals import Medals
from arcade_ecs.storage import score_pages
from arcade_ecs.storage.results import TOP, Row
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.input.keys import Key
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.text import Span, Text, wrap

_RANKING = "Games with a coach, help, a bot or a seed are kept, but not ranked."
_STYLES = ("bold", "", "yellow bold", *["dim"] * 5)
_ALL_LEVELS = ("All levels: ", "bold")
PODIUM = ("yellow bold", "bold", "orange")


def _figures(page: score_pages.Page, width: int) -> list[Text]:
    """A caption stays on one line with its value."""
    lines: list[list[Span]] = [[]]
    for number, (caption, value) in enumerate(figures := score_table.figures(page)):
        if not page.by_level and number == len(figures) - len(page.figures):
            lines.append([_ALL_LEVELS])
        style = "yellow bold" if value == score_table.lead(page) else "cyan bold"
        figure = [(caption and f"{caption} ", "dim"), (value, style), ("   ", "")]
        if len(wrap([*lines[-1], *figure], width)) > 1:
            lines.append([])
        lines[-1] += figure
    return [*lines]


class _WithTrend(Listing):
    """A list with a chart under it, which takes the room that the list leaves."""

    help = f"{_RANKING}\nUnder the chart, W is a win, L a loss and D a draw."

    def page(self) -> score_pages.Page | None:
        raise NotImplementedError

    def has_room_below(self) -> bool:
        return bool((page := self.page()) and page.recent[1:])

    def draw_below(self, canvas: Canvas) -> None:
        if (page := self.page()) and page.recent[1:]:
            canvas.cached(chart.draw_trend, page.recent, page.is_about_winning)

    def wanted_size(self, canvas: Canvas) -> tuple[int, int]:
        columns, lines = super().wanted_size(canvas)
        if not self.has_room_below():
            return columns, lines
        return max(columns, canvas.width * 2 // 3), lines + max(canvas.height // 4, 8)

    def draw_body(self, canvas: Canvas) -> None:
        listed = max(min(len(self.items) + 1, canvas.height - chart.LEAST_LINES - 1), 2)
        if listed <= min(len(self.items), TOP) or not self.has_room_below():
            listed = canvas.height
        super().draw_body(canvas.region(0, 0, canvas.width, listed))
        self.draw_below(canvas.region(2, listed + 1, canvas.width - 2, canvas.height))


class ScoreBoard(_WithTrend):
    title = "Scores"
    empty = "Waiting for the scores..."
    legend = (("↑↓", "move"), ("enter", "details"), ("m", "medals"))

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._found: list[score_pages.Page] = []
        kinds = score_pages.kinds_in(self.arcade.catalogue)
        self.jobs.read(partial(self.arcade.scores.pages, kinds), self._fill)

    def _fill(self, pages: Future[list[score_pages.Page]]) -> None:
        try:
            self._found, self.empty = pages.result(), "Finish a game, and it will show here."
        except BadInput as error:
            self.empty = str(error)
        self.lay_out_again()

    def lay_out(self, room: int) -> None:
        heading, *lines = score_table.table(self._found, room)
        self.heading = "".join(heading) if lines else ""
        self.items = [
            Item(list(zip(line, _STYLES, strict=True)), partial(self._open, page), _RANKING)
            for page, line in zip(self._found, lines, strict=True)
        ]

    def _open(self, page: score_pages.Page) -> None:
        self.app.push(LevelScores(self.app, page))

    def other_key(self, key: Key) -> None:
        if key.name == "m":
            self.app.push(Medals(self.app, page.standing.game if (page := self.page()) else ""))

    def page(self) -> score_pages.Page | None:
        return self._found[self.selected] if self._found else None

    def has_room_below(self) -> bool:
        return bool(self._found)

    def draw_below(self, canvas: Canvas) -> None:
        """A level that has no ranked result has no trend, so the game's own figures stand in.

        So do those that cover all levels, which a level's own page has only under its top ten.
        """
        if (page := self.page()) is None or (page.recent[1:] and page.by_level):
            super().draw_below(canvas)
            return
        lines = _figures(page, canvas.width)
        if not page.by_level and page.figures:
            lines = lines[[_ALL_LEVELS in line for line in lines].index(True) :]
        for rows in page.tables[:2]:
            first, *rest = score_table.own_table(rows, canvas.width)
            free = canvas.height - len(lines)
            gap = free > 2 and (canvas.height > 8 or len(lines) > 1)
            if free >= 2:  # Headings alone would say nothing.
                lines += [*[""] * gap, [(first, "dim")], *rest]
        for y, line in enumerate(lines):
            canvas.put(0, y, line)


class LevelScores(_WithTrend):
    def __init__(self, app: App, page: score_pages.Page) -> None:
        super().__init__(app)
        self._page = page
        self.title = f"{page.standing.game} · {page.standing.level}"
        figure = re.search(r"[0-9][0-9.,]*[0-9]|[0-9]", score_table.lead(page))
        self.sign = figure[0] if figure else "Scores"
        self.legend = [("↑↓", "move"), *([("enter", "watch")] if page.top else [])]
        self.empty = "No result here has a score." if page.recent else _RANKING
        self.lay_out_again()

    def lay_out(self, room: int) -> None:
        """The top ten, and under it the game's own tables."""
        top = self._page.top
        self.heading, self.items = "", []
        if top:
            self.heading, *lines = score_table.top_table(self._page, room)
            styles = [*PODIUM, *[""] * len(top)]
            self.items = [
                Item([(line, style)], partial(self._watch, row))
                for row, line, style in zip(top, lines, styles, strict=False)
            ]
        for rows in self._page.tables:
            first, *rest = score_table.own_table(rows, room)
            if self.items:
                self.items += [Item(""), Item([(first, "dim")])]
            else:
                self.heading = first
            self.items += map(Item, rest)

    def wanted_size(self, canvas: Canvas) -> tuple[int, int]:
        columns, lines = super().wanted_size(canvas)
        return columns, lines + 2

    def draw_body(self, canvas: Canvas) -> None:
        figures = _figures(self._page, canvas.width - 2)
        for y, line in enumerate(figures):
            canvas.put(2, y, line)
        needed = len(figures) + len(self.items) + 2 + chart.LEAST_LINES * self.has_room_below()
        top = len(figures) + int(canvas.height > min(needed, 17))
        super().draw_body(canvas.region(0, top, canvas.width, canvas.height))

    def page(self) -> score_pages.Page:
        return self._page

    def _watch(self, row: Row) -> None:
        def find() -> Path:
            if not (entry := self.arcade.library.find(row.recording)):
                raise BadInput("The recording of that game is gone.")
            return entry.path

        watch(self.app, find)
