"""The pages of scores: one of all levels, and one for each."""

from functools import partial

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.player import score_table
from arcade_ecs.storage import results
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.scenes import chart
from arcade_ecs.terminal.scenes.history import watch
from arcade_ecs.terminal.scenes.listing import Item, Listing
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.text import Span, Text, wrap

_RANKING = "Games with help, a bot, a given seed or custom speeds are kept, but not ranked."
_PODIUM = ("yellow bold", "bold", "orange")


class _WithTrend(Listing):
    """A list with a chart under it, which takes the room that the list leaves."""

    help = f"{_RANKING}\nUnder the chart, W is a win, L a loss and D a draw."

    def recent(self) -> list[results.Row]:
        raise NotImplementedError

    def wanted_size(self, canvas: Canvas) -> tuple[int, int]:
        columns, lines = super().wanted_size(canvas)
        if not self.items and not self.recent():
            return columns, lines
        return max(columns, canvas.width * 2 // 3), lines + max(canvas.height // 4, 8)

    def draw_body(self, canvas: Canvas) -> None:
        listed = max(min(len(self.items) + 1, canvas.height - chart.LEAST_LINES - 1), 2)
        if listed <= min(len(self.items), results.TOP):
            listed = canvas.height
        super().draw_body(canvas.region(0, 0, canvas.width, listed))
        below = canvas.region(2, listed + 1, canvas.width - 2, canvas.height)
        below.cached(chart.draw_trend, self.recent())


class ScoreBoard(_WithTrend):
    title = "Scores"
    empty = "Waiting for the scores..."
    legend = (("↑↓", "move"), ("enter", "top ten"))

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._found: list[results.History] = []
        self._read = self.arcade.bookkeeper.read(results.histories)
        app.when_read(self._read, self._fill)

    def _fill(self) -> None:
        try:
            self._found, self.empty = self._read.result(), "Finish a game, and it will show here."
        except BadInput as error:
            self.empty = str(error)
        self.lay_out_again()

    def lay_out(self, room: int) -> None:
        heading, *lines = score_table.table([history.standing for history in self._found], room)
        self.heading = heading if lines else ""
        self.items = [
            Item(line, partial(self._open, history), _RANKING)
            for history, line in zip(self._found, lines, strict=True)
        ]

    def _open(self, history: results.History) -> None:
        self.app.show(LevelScores(self, history))

    def recent(self) -> list[results.Row]:
        return self._found[self.selected].recent if self._found else []


class LevelScores(_WithTrend):
    legend = (("↑↓", "move"), ("enter", "watch"))

    def __init__(self, board: ScoreBoard, history: results.History) -> None:
        super().__init__(board.app)
        self._board, self._history = board, history
        self.title = f"{history.standing.game} · {history.standing.level}"
        self.sign = "Top ten"
        self.empty = "No result here has a score." if history.recent else "No ranked result yet."
        self.lay_out_again()

    def lay_out(self, room: int) -> None:
        top = self._history.top
        heading, *lines = score_table.top_table(top, room)
        self.heading = heading if top else ""
        styles = [*_PODIUM, *[""] * len(top)]
        self.items = [
            Item([(line, style)], partial(self._watch, row))
            for row, line, style in zip(top, lines, styles, strict=False)
        ]

    def _figures(self, width: int) -> list[Text]:
        """A caption stays on one line with its value."""
        lines: list[list[Span]] = [[]]
        for caption, value in score_table.figures(self._history):
            figure = [(f"{caption} ", "dim"), (value, "cyan bold"), ("   ", "")]
            if len(wrap([*lines[-1], *figure], width)) > 1:
                lines.append([])
            lines[-1] += figure
        return [*lines]

    def wanted_size(self, canvas: Canvas) -> tuple[int, int]:
        columns, lines = super().wanted_size(canvas)
        return columns, lines + 2

    def draw_body(self, canvas: Canvas) -> None:
        figures = self._figures(canvas.width - 2)
        for y, line in enumerate(figures):
            canvas.put(2, y, line)
        top = len(figures) + int(canvas.height > 17)
        super().draw_body(canvas.region(0, top, canvas.width, canvas.height))

    def recent(self) -> list[results.Row]:
        return self._history.recent

    def back(self) -> None:
        self.app.show(self._board)

    def _watch(self, row: results.Row) -> None:
        if not (entry := self.arcade.library.find(row.recording)):
            raise BadInput("The recording of that game is gone.")
        watch(self, entry.path)
