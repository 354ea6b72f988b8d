"""Whether the chart shows, which of its pages, and where: beside the table, or over it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from arcade_cards.blackjack.components import Coach, Shoe, Table, active_hand, up_card
from arcade_cards.blackjack.mistakes import Case
from arcade_cards.blackjack.rules.legality import WAITING
from arcade_cards.blackjack.screen import index_card
from arcade_cards.blackjack.screen.chart_card import (
    ALONE,
    BESIDE,
    GAP,
    PAGES,
    Marks,
    Plan,
    PlayKeys,
    draw_chart,
    draw_progress,
)
from arcade_cards.blackjack.screen.teaching import chart_note
from arcade_cards.blackjack.screen.wording import signed
from arcade_cards.blackjack.solver.chart import ROWS, Chart, row_of
from arcade_cards.blackjack.solver.indexes import Indexes
from arcade_ecs import Canvas, World, wrap

NARROWEST_TABLE = 66
"""The columns that a chart beside the table must leave for it."""


class _Moment(NamedTuple):
    """Enough of the table to tell whether the player has moved or asked for a tip."""

    phase: str
    rounds: int
    cards_in_shoe: int
    shows_tip: bool


class ChartPanel:
    """The pages of the chart, and of the indexes where they are in play.

    The indexes follow the chart, except in their own drill, where they come first.
    """

    def __init__(self, world: World, keys: Mapping[str, str]) -> None:
        self._world = world
        self._keys = keys
        self._page = 1 if world.one(Coach).chart_stays else 0
        """0 while the panel is closed. In a small window each block of the chart is a page."""
        self._page_count = 1
        self._plan_beside: Plan | None = None
        self._moment = self._now()

    def turn(self) -> None:
        """Open the panel, turn to the next page, or close the panel after the last."""
        self._page = self._page + 1 if self._page < self._page_count else 0
        self._moment = self._now()

    def uncover_table(self) -> bool:
        """Close the panel if it hides the table, and say whether it did."""
        if not self._page or self._plan_beside:
            return False
        self._page = 0
        return True

    def hides_table(self, *, bot_plays: bool) -> bool:
        """Whether the panel will be over the table in the next frame."""
        if not self._page or self._plan_beside:
            return False
        return not self._gives_way(bot_plays=bot_plays)

    def _gives_way(self, *, bot_plays: bool) -> bool:
        """Whether the chart would hide a new tip, or what comes of the player's move."""
        drawn = self._moment
        player_moved = drawn != self._now() and drawn.phase in WAITING and not bot_plays
        return player_moved and not self._world.one(Coach).chart_stays

    @property
    def stays(self) -> bool:
        """Whether the panel is open, and has room beside the table."""
        return bool(self._page and self._plan_beside)

    def _now(self) -> _Moment:
        world = self._world
        return _Moment(
            world.one(Table).phase,
            world.result_count,
            len(world.one(Shoe).cards),
            world.one(Coach).shows_tip,
        )

    def draw(
        self, canvas: Canvas, chart: Chart, indexes: Indexes | None, *, bot_plays: bool
    ) -> int:
        """Draw the panel if it is open, and return the columns that are left for the table."""
        gives_way = self._gives_way(bot_plays=bot_plays)
        self._moment = self._now()
        room = canvas.width - NARROWEST_TABLE - GAP
        self._plan_beside = _first_that_fits(BESIDE, room, canvas.height)
        if not self._page:
            return canvas.width
        here = self._present_case()
        if self._plan_beside:
            left = canvas.width - self._plan_beside.width - GAP
            plans = [self._plan_beside]
        elif gives_way:
            self._page = 0
            return canvas.width
        else:
            left = 0
            plans = _plans_alone(canvas, here)
        panel = canvas.region(left, 0, canvas.width - left, canvas.height)
        if not chart.complete:
            panel.cached(draw_progress, "chart", len(chart.columns))
        elif indexes and not indexes.complete:
            panel.cached(draw_progress, "indexes", len(indexes.columns))
        else:
            self._draw_page(panel, chart, indexes, plans, here)
        return left

    def _present_case(self) -> Case | None:
        """The chart's cell for the hand that is being played."""
        world = self._world
        if world.one(Table).phase != "playing":
            return None
        return row_of(active_hand(world).values), up_card(world)

    def _draw_page(
        self,
        canvas: Canvas,
        chart: Chart,
        indexes: Indexes | None,
        plans: Sequence[Plan],
        here: Case | None,
    ) -> None:
        note = chart_note(self._world, chart, indexes)
        index_pages = _index_pages(canvas, indexes) if indexes else []
        pages: list[Plan | index_card.Page] = [*plans, *index_pages]
        if self._world.options.drills:
            pages = [*index_pages, *plans]
        self._page_count = len(pages)
        page = pages[min(self._page, len(pages)) - 1]
        if isinstance(page, Plan):
            marks = self._marks(indexes) if indexes else None
            keys = PlayKeys(self._keys["split"], self._keys["surrender"])
            canvas.cached(draw_chart, chart, page, here, note, marks, keys)
        elif indexes:
            number = index_pages.index(page) + 1
            head = index_card.heading(indexes, canvas.width, number, len(index_pages))
            foot = wrap([(note, "cyan bold")], canvas.width)
            bearing = []
            if here:
                bearing = indexes.bearing_on(active_hand(self._world).values, up_card(self._world))
            cases = [(index.row, index.up) for index in bearing]
            canvas.cached(index_card.draw_indexes, page, head, foot, cases)

    def _marks(self, indexes: Indexes) -> Marks:
        insure = f"Insure from {signed(indexes.insurance.true)}."
        words = f"Underlined plays change with the count: {self._keys['chart']} shows how. {insure}"
        return Marks(frozenset((index.row, index.up) for index in indexes.all), words)


def _first_that_fits(plans: Sequence[Plan], width: int, height: int) -> Plan | None:
    return next((plan for plan in plans if plan.fits(width, height)), None)


def _index_pages(canvas: Canvas, indexes: Indexes) -> list[index_card.Page]:
    """The pages of the indexes, with room for a numbered heading and a line for the note."""
    heading = index_card.heading(indexes, canvas.width, page=1, pages=2)
    return index_card.pages_of(indexes, canvas.width, canvas.height - len(heading) - 1)


def _plans_alone(canvas: Canvas, here: Case | None) -> list[Plan]:
    """The whole chart if it fits, else the present hand's block, else a page for each block."""
    if whole := _first_that_fits(ALONE, canvas.width, canvas.height):
        return [whole]
    if here:
        row, _up = here
        return [PAGES[list(ROWS).index(row.kind)]]
    return list(PAGES)
