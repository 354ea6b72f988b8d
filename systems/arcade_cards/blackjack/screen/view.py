"""The view: the status line, and which of the screens shows."""

from collections.abc import Sequence
from functools import cached_property

from arcade_cards import art
from arcade_cards.blackjack.components import Coach, Quiz, Table
from arcade_cards.blackjack.lessons import COURSE
from arcade_cards.blackjack.options import BlackjackOptions, money
from arcade_cards.blackjack.rules.betting import CENTS
from arcade_cards.blackjack.screen.controls import CONTROLS, buttons, hints
from arcade_cards.blackjack.screen.counting import count_status
from arcade_cards.blackjack.screen.felt import Felt
from arcade_cards.blackjack.screen.lesson_link import lesson_for_mistake
from arcade_cards.cards import CardDealt
from arcade_ecs import (
    NIGHT,
    BadInput,
    Canvas,
    NewGame,
    Reply,
    Text,
    View,
    text_width,
)

_StatusPart = list[tuple[str, str]]


class BlackjackView(View[BlackjackOptions]):
    size = art.SMALLEST
    window_colour = NIGHT
    controls = CONTROLS
    help = (
        "Get closer to 21 than the dealer, without going over. An ace counts 1 or 11, and "
        "pictures 10. A hand is soft while an ace counts 11, and otherwise hard. An ace and a "
        "10 or a picture are a blackjack. A tie is a push, and you keep your bet.\n\n"
        "Hit takes a card, and stand ends your turn. Double doubles the bet for exactly one more "
        "card. Split makes two hands of a pair, each with a bet. Surrender gives up half the bet."
        "\n\n"
        "A tip gives what each play gains on average, for the cards that remain. The chart gives "
        "the best play for each hand at this table. You can type a bet. The money is play money."
        "\n\n"
        "The Hi-Lo count adds 1 for a 2 to 6, and subtracts 1 for a ten, a picture or an ace. "
        "Divided by the decks left, it is the true count. An index is the true count from which "
        "a play changes."
    )
    tunes = {CardDealt: art.DEAL_TUNE}
    shows_result = True

    @cached_property
    def _felt(self) -> Felt:
        return Felt(self)

    def fit(self, columns: int, lines: int) -> tuple[int, int]:
        return art.whole_window(columns, lines)

    def at_stake(self) -> bool:
        return self.world.one(Table).phase != "betting" and not self.options.drills

    def close_panel(self) -> bool:
        return self._felt.uncover_table()

    def command(self, name: str) -> Sequence[Reply]:
        if name == "chart":
            return self._felt.turn_chart()
        lesson = lesson_for_mistake(self.world)
        if lesson is None:
            raise BadInput("That key opens the lesson for a mistake, and there is none")
        return [NewGame({"lesson": lesson}, game=COURSE)]

    def hints(self) -> Sequence[str]:
        names = list(hints(self.world))
        if lesson_for_mistake(self.world):
            names.insert(0, "lesson")
        if self._felt.is_covered():
            names.append("menu")
        return names

    def status(self, width: int) -> Text:
        """As many parts as fit. The last are dropped first."""
        parts = [self._drill_status()] if self.options.drills else self._money_status(width)
        parts += self._accuracy_status()
        while len(parts) > 1 and sum(map(text_width, parts)) > width:
            parts.pop()
        return [span for part in parts for span in part]

    def _drill_status(self) -> _StatusPart:
        name = self.options.drill
        if name == "mistakes" and not self.world.one(Coach).mistakes:
            name = "all hands"
        return [("Drill ", "dim"), (name, "cyan bold")]

    def _money_status(self, width: int) -> list[_StatusPart]:
        table = self.world.one(Table)
        bankroll = table.bankroll - self.options.credit * CENTS
        parts = [[("Bankroll ", "dim"), (money(bankroll), "yellow bold")]]
        if self.options.counts:
            parts.append(count_status(self.world, width))
        parts.append([("   Bet ", "dim"), (str(table.bet // CENTS), "bold")])
        return parts

    def _accuracy_status(self) -> list[_StatusPart]:
        coach = self.world.one(Coach)
        quiz = self.world.one(Quiz)
        asked = coach.graded + quiz.asked
        if not asked:
            return []
        right = coach.correct + quiz.right
        parts = [[("   Accuracy ", "dim"), (f"{right}/{asked} {right / asked:.0%}", "bold")]]
        if coach.graded and not self.options.drills:
            parts.append([(f", cost {money(round(coach.lost_cents))}", "dim")])
        return parts

    def draw(self, canvas: Canvas) -> None:
        columns_left = self._felt.draw_chart(canvas)
        if columns_left:
            beside_chart = canvas.region(0, 0, columns_left, canvas.height)
            self._felt.draw(beside_chart, buttons(self.world, self.keys))
