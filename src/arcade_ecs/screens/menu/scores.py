"""The pages of scores: one of all levels, and one for each."""

import re
from concurrent.futures import Future
from functools import partial
from itertools import chain, dropwhile, repeat
from pathlib import Path

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.screens.menu import chart, score_table
from arcade_ecs.screens.menu.history import watch
from arcade_ecs.screens.menu.listing import Item, Listing
from arcade_ecs.screens.menu.medals import Medals
from arcade_ecs.storage import score_pages
from arcade_ecs.storage.results import TOP, Row
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.columns import fitted
from arcade_ecs.terminal.input.keys import Key
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.text import Span, Text, wrap

_RANKING = "Games with a coach, help, a bot or a seed are practice: kept, but never a best."
_COLUMN_STYLES = ("bold", "", "yellow bold", "dim", "dim")
_ALL_LEVELS = ("All levels: ", "bold")
PODIUM = ("yellow bold", "bold", "orange")
"""The styles of the first three places."""


def _figures(page: score_pages.Page, width: int) -> list[Text]:
    """The lines of a level's figures. A caption stays on one line with its value."""
    figures = score_table.figures(page)
    first_of_the_game = len(figures) - len(page.figures)
    lines: list[list[Span]] = [[]]
    for number, (caption, value) in enumerate(figures):
        if number == first_of_the_game and not page.by_level:
            lines.append([_ALL_LEVELS])
        style = "yellow bold" if value == score_table.lead(page) else "cyan bold"
        figure = [(f"{caption} " if caption else "", "dim"), (value, style), ("   ", "")]
        if len(wrap([*lines[-1], *figure], width)) > 1:
            lines.append([])
        lines[-1] += figure
    return [*lines]


def _has_trend(page: score_pages.Page) -> bool:
    return len(page.recent) > 1


class _WithTrend(Listing):
    """A list with a chart under it, which takes the room that the list leaves."""

    help = f"{_RANKING}\nUnder the chart, W is a win, L a loss and D a draw."

    def page(self) -> score_pages.Page | None:
        """The scores of the level that is charted."""
        raise NotImplementedError

    def has_something_below(self) -> bool:
        page = self.page()
        return page is not None and _has_trend(page)

    def draw_below(self, canvas: Canvas) -> None:
        page = self.page()
        if page and _has_trend(page):
            canvas.cached(chart.draw_trend, page.recent, page.is_about_winning)

    def wanted_size(self, canvas: Canvas) -> tuple[int, int]:
        columns, lines = super().wanted_size(canvas)
        if not self.has_something_below():
            return columns, lines
        return max(columns, canvas.width * 2 // 3), lines + max(canvas.height // 4, 8)

    def draw_body(self, canvas: Canvas) -> None:
        beside_chart = canvas.height - chart.LEAST_LINES - 1
        list_lines = max(min(len(self.items) + 1, beside_chart), 2)
        would_cut_top_ten = list_lines <= min(len(self.items), TOP)
        if would_cut_top_ten or not self.has_something_below():
            list_lines = canvas.height
        super().draw_body(canvas.region(0, 0, canvas.width, list_lines))
        top = list_lines + 1
        self.draw_below(canvas.region(2, top, canvas.width - 2, canvas.height - top))


class ScoreBoard(_WithTrend):
    """A row for each standard level that has been played, and one that unfolds the others."""

    title = "Scores"
    empty = "Waiting for the scores..."
    legend = (("↑↓", "move"), ("enter", "details"), ("m", "medals"))

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._levels: list[score_pages.Page] = []
        self._folded: list[score_pages.Page] = []
        self.jobs.read(self._read, self._fill)

    def _read(self) -> list[score_pages.Page]:
        catalogue = self.arcade.catalogue
        pages = self.arcade.scores.pages(score_pages.kinds_in(catalogue))
        return score_pages.for_players(pages, catalogue)

    def _fill(self, found: Future[list[score_pages.Page]]) -> None:
        try:
            pages = found.result()
        except BadInput as error:
            self.empty = str(error)
            return
        self.empty = "Finish a game, and it will show here."
        self._levels = [page for page in pages if not page.is_folded]
        self._folded = [page for page in pages if page.is_folded]
        if self._levels:
            self.lay_out_again()
        else:
            self._unfold()

    def _unfold(self) -> None:
        self._levels += self._folded
        self._folded = []
        self.scroll_selection_to_top()
        self.lay_out_again()

    def lay_out(self, room: int) -> None:
        heading, *lines = score_table.overview(self._levels, room)
        self.heading = "".join(heading) if lines else ""
        self.items = []
        for page, cells in zip(self._levels, lines, strict=True):
            text = list(zip(cells, _COLUMN_STYLES, strict=True))
            is_cut = page.standing.level not in "".join(cells)
            about = page.standing.level if is_cut else ""
            self.items.append(Item(text, partial(self._open, page), about))
        if self._folded:
            self.items.append(Item(f"Other levels ({len(self._folded)})…", self._unfold))

    def _open(self, page: score_pages.Page) -> None:
        self.app.push(LevelScores(self.app, page))

    def other_key(self, key: Key) -> None:
        if key.name == "m":
            page = self.page()
            self.app.push(Medals(self.app, page.standing.game if page else ""))

    def page(self) -> score_pages.Page | None:
        return self._levels[self.selected] if self.selected < len(self._levels) else None

    def has_something_below(self) -> bool:
        return bool(self._levels)

    def draw_below(self, canvas: Canvas) -> None:
        """Draw the trend, or the game's own figures and tables in its place.

        Those stand in where a level has too few ranked results for a trend. They also do where
        they cover all levels, since a level's own page has them only under its top ten.
        """
        page = self.page()
        if page is None or (_has_trend(page) and page.by_level):
            super().draw_below(canvas)
            return
        lines = _figures(page, canvas.width)
        if not page.by_level and page.figures:
            lines = list(dropwhile(lambda line: _ALL_LEVELS not in line, lines))
        for rows in page.tables[:2]:
            free_lines = canvas.height - len(lines)
            if free_lines < 2:  # Headings alone would say nothing.
                break
            if free_lines > 2 and (canvas.height > 8 or len(lines) > 1):
                lines.append("")
            heading, *body = score_table.own_table(rows, canvas.width)
            lines += [[(heading, "dim")], *body]
        for y, line in enumerate(lines):
            canvas.put(0, y, fitted(line, canvas.width))


class LevelScores(_WithTrend):
    """A level's figures, top ten and trend. The sign shows its leading figure."""

    def __init__(self, app: App, page: score_pages.Page) -> None:
        super().__init__(app)
        self._page = page
        self.title = f"{page.title} · {page.standing.level}"
        figure = re.search(r"[0-9][0-9.,]*[0-9]|[0-9]", score_table.lead(page))
        self.sign = figure[0] if figure else "Scores"
        self.legend = [("↑↓", "move")]
        if page.top:
            self.legend.append(("enter", "watch"))
        self.empty = "No result here has a score." if page.recent else ""
        self.lay_out_again()

    def lay_out(self, room: int) -> None:
        """The top ten, and under it the game's own tables."""
        top = self._page.top
        self.heading = ""
        self.items = []
        if top:
            self.heading, *lines = score_table.top_table(self._page, room)
            styles = chain(PODIUM, repeat(""))
            self.items = [
                Item([(line, style)], partial(self._watch, row))
                for row, line, style in zip(top, lines, styles, strict=False)
            ]
        for rows in self._page.tables:
            heading, *body = score_table.own_table(rows, room)
            if self.items:
                self.items.append(Item(""))
            self.items.append(Item([(heading, "dim")]))
            self.items += [Item(line) for line in body]

    def wanted_size(self, canvas: Canvas) -> tuple[int, int]:
        columns, lines = super().wanted_size(canvas)
        return columns, lines + 2

    def draw_body(self, canvas: Canvas) -> None:
        figures = _figures(self._page, canvas.width - 2)
        for y, line in enumerate(figures):
            canvas.put(2, y, fitted(line, canvas.width - 2))
        needed = len(figures) + len(self.items) + 2
        if self.has_something_below():
            needed += chart.LEAST_LINES
        gap = 1 if canvas.height > min(needed, 17) else 0
        top = len(figures) + gap
        super().draw_body(canvas.region(0, top, canvas.width, canvas.height - top))

    def page(self) -> score_pages.Page:
        return self._page

    def _watch(self, row: Row) -> None:
        def find() -> Path:
            entry = self.arcade.library.find(row.recording)
            if not entry:
                raise BadInput("The recording of that game is gone.")
            return entry.path

        watch(self.app, find)
