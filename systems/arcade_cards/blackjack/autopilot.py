"""A bot that plays the chart for its table, and the indexes where it counts."""

from collections.abc import Sequence
from functools import lru_cache, partial

from arcade_cards.blackjack.components import (
    Count,
    Quiz,
    Table,
    active_hand,
    up_card,
)
from arcade_cards.blackjack.events import Choose, Deal, DecisionOwed, Play, Type
from arcade_cards.blackjack.house import Rules
from arcade_cards.blackjack.options import BlackjackOptions
from arcade_cards.blackjack.rules.betting import CENTS
from arcade_cards.blackjack.rules.counting import count_to_play_by, reading
from arcade_cards.blackjack.rules.legality import legal_plays
from arcade_cards.blackjack.rules.spread import suggested_bet
from arcade_cards.blackjack.solver.chart import chart_for, known_chart
from arcade_cards.blackjack.solver.indexes import by_the_book
from arcade_ecs import Action, Event, Finished, Question, System, on


def _choose(
    rules: Rules, hand: list[int], up: int, legal: Sequence[Play], true: float | None
) -> list[Action]:
    chart_for(rules)  # In the same process, the next decision then needs no question.
    return [Choose(by_the_book(rules, hand, up, legal, true).play)]


@lru_cache(1 << 14)
def _by_the_chart(rules: Rules, hand: tuple[int, ...], up: int, legal: tuple[Play, ...]) -> Choose:
    """The chart's first legal play. The chart must be complete already."""
    return Choose(next(play for play in known_chart(rules).plays(hand, up) if play in legal))


class Autopilot(System[BlackjackOptions]):
    """Plays straight from a chart that is known, and otherwise puts a question to the solver."""

    def start(self) -> None:
        self.question_is_due = False
        self.knows_chart = False
        self.wake()

    def period(self) -> int:
        return self.options.deal_speed

    @on(DecisionOwed, Finished)
    def schedule_next_move(self, _: Event) -> None:
        self.wake()

    def process(self) -> None:
        world = self.world
        options = self.options
        table = world.one(Table)
        is_plain_table = not (options.counts or options.drills)
        if table.phase == "betting":
            if not is_plain_table:
                self.type_what_is_due()
            world.act(Deal())
            if table.phase != "betting":
                self.park()
            return
        self.park()
        if not (is_plain_table and self.knows_chart):
            self.question_is_due = True
            self.knows_chart = known_chart(options.rules).complete
        elif table.phase == "insurance":
            world.act(Choose("decline"))
        elif table.phase == "playing":
            hand = tuple(active_hand(world).values)
            world.act(_by_the_chart(options.rules, hand, up_card(world), legal_plays(world)))

    def type_what_is_due(self) -> None:
        number = self.number_to_type()
        if number is not None:
            for key in str(number):
                self.world.act(Type(key))

    def number_to_type(self) -> int | None:
        """An answer about the count, or a bet that the table has not set."""
        world = self.world
        quiz = world.one(Quiz)
        if quiz.stage == "asking" and not quiz.typed:
            return round(quiz.truth)
        if world.one(Count).typed == "":
            return reading(world).running
        if self.options.spreads:
            bet = suggested_bet(world)
            if bet * CENTS != world.one(Table).bet:
                return bet
        return None

    def question(self) -> Question | None:
        if not self.question_is_due:
            return None
        self.question_is_due = False
        world = self.world
        legal = legal_plays(world)
        if not legal:
            return None
        hand = list(active_hand(world).values)
        return partial(
            _choose, self.options.rules, hand, up_card(world), legal, count_to_play_by(world)
        )
