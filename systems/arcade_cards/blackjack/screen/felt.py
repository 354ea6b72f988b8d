"""What a table and the course both show: the chart, and beside it a round or a quiz."""

from collections.abc import Sequence
from typing import Any

from arcade_cards.art.hands import Motion
from arcade_cards.blackjack.components import Drill, IndexDrill
from arcade_cards.blackjack.events import ShowChart
from arcade_cards.blackjack.options import QUIZZES
from arcade_cards.blackjack.screen.chart_panel import ChartPanel
from arcade_cards.blackjack.screen.layout import layout_for
from arcade_cards.blackjack.screen.messages import message_lines
from arcade_cards.blackjack.screen.primer import draw_primer
from arcade_cards.blackjack.screen.progress import SolverProgress
from arcade_cards.blackjack.screen.quizzes import draw_quiz
from arcade_cards.blackjack.screen.table import TablePicture
from arcade_ecs import Button, Canvas, Reply, View, draw_buttons


class Felt:
    """Draws for a view, and remembers the chart's page and the cards' motion between frames."""

    def __init__(self, view: View[Any]) -> None:
        self._view = view
        self._world = view.world
        self._panel = ChartPanel(view.world, view.keys)
        self._motion = Motion(view.options.deal_speed)
        self.solver = SolverProgress(view)

    def turn_chart(self) -> Sequence[Reply]:
        """Where plays are graded the chart is help, so the rules are told."""
        self._panel.turn()
        return [ShowChart(self._panel.stays)] if self._view.options.grades else ()

    def uncover_table(self) -> bool:
        """Close the chart if it hides the table, and say whether it did."""
        return self._world.one(Drill).name not in QUIZZES and self._panel.uncover_table()

    def is_covered(self) -> bool:
        """Whether the chart hides the table."""
        if self._world.one(Drill).name in QUIZZES:
            return False
        return self._panel.hides_table(bot_plays=self._view.bot_plays)

    def draw_chart(self, canvas: Canvas) -> int:
        """Draw the chart if it is open, and return the columns that it leaves on its left."""
        if self._world.one(Drill).name in QUIZZES:
            return canvas.width
        chart = self.solver.chart()
        indexes = self.solver.indexes()
        return self._panel.draw(canvas, chart, indexes, bot_plays=self._view.bot_plays)

    def draw(self, canvas: Canvas, buttons: list[Button]) -> None:
        drill = self._world.one(Drill).name
        if drill in QUIZZES:
            draw_quiz(canvas, self._world, buttons)
        elif drill == "indexes" and not self._world.one(IndexDrill).posed:
            self._draw_index_primer(canvas)
        else:
            self._draw_round(canvas, buttons)

    def _draw_index_primer(self, canvas: Canvas) -> None:
        buttons = layout_for(canvas.width, canvas.height).buttons
        canvas.cached(draw_primer, "indexes", canvas.height - buttons.y)
        if self._world.one(IndexDrill).waiting:
            canvas.centre(buttons.y + buttons.height // 2, self.solver.message() or "Dealing...")
        else:
            start = Button(self._view.keys["deal"], "start")
            canvas.region(*buttons).cached(draw_buttons, [start])

    def _draw_round(self, canvas: Canvas, buttons: list[Button]) -> None:
        self.solver.prepare_for_grades()
        layout = layout_for(canvas.width, canvas.height)
        messages = message_lines(self._view, self.solver, layout.messages.width)
        picture = TablePicture(canvas, layout, self._world, self._motion, messages)
        picture.draw(buttons, self.solver.chart())
