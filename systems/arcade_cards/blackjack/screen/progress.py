"""The chart and the indexes, as far as the solver has worked them out for a view."""

from arcade_cards.blackjack.components import Drill, dealers_hand, up_card
from arcade_cards.blackjack.options import BlackjackOptions
from arcade_cards.blackjack.solver.chart import UPS, Chart, chart_for, column_for, known_chart
from arcade_cards.blackjack.solver.indexes import Indexes, indexes_against, indexes_for
from arcade_ecs import Text, View


class SolverProgress:
    """Asks for one column at a time. Each answer brings a redraw, and so shows the progress."""

    def __init__(self, view: View[BlackjackOptions]) -> None:
        self._view = view
        self._options = view.options
        self._chart: Chart | None = None
        self._indexes = Indexes(())

    def chart(self) -> Chart:
        """The chart so far. This never waits."""
        rules = self._options.rules
        chart = self._chart or known_chart(rules)
        while not chart.complete:
            longer = self._view.think(chart_for, rules, len(chart.columns) + 1)
            if longer is None:
                break
            chart = longer
            self._chart = longer
        return chart

    def indexes(self) -> Indexes | None:
        """The indexes so far, or None where they are not in play. They wait for the chart."""
        options = self._options
        if not (options.counts or self._view.world.one(Drill).name == "indexes"):
            return None
        while self.chart().complete and not self._indexes.complete:
            longer = self._view.think(indexes_for, options.rules, len(self._indexes.columns) + 1)
            if longer is None:
                break
            self._indexes = longer
        return self._indexes

    def message(self) -> Text:
        words = self.progress()
        return [(words, "cyan")] if words else ""

    def progress(self) -> str:
        """What the solver has yet to do for the coach, the drill or the suggested bet."""
        chart = self.chart()
        indexes = self.indexes()
        done = len(chart.columns)
        needed = len(UPS)
        if indexes:
            done += len(indexes.columns)
            needed += len(UPS)
        if done == needed or not (indexes or self._options.grades):
            return ""
        what = "indexes" if chart.complete else "chart"
        return f"Working out the {what} for this table: {done / needed:.0%}"

    def prepare_for_grades(self) -> None:
        """Work out the open card's columns while the player thinks, since a grade needs them."""
        world = self._view.world
        options = self._options
        if options.grades and dealers_hand(world).cards and self.message():
            self._view.think(column_for, options.rules, up_card(world))
            if options.counts:
                self._view.think(indexes_against, options.rules, up_card(world))
