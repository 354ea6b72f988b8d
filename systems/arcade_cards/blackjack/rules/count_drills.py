"""The drills whose answer is a number: the count of a deck, and the true count from the tray."""

from typing import NamedTuple

from arcade_cards.blackjack.components import Countdown, Quiz, Shoe, running_count
from arcade_cards.blackjack.events import ChangeBet, Deal, Flip, Type
from arcade_cards.blackjack.rules.counting import edited, number_in
from arcade_cards.blackjack.rules.drill import DrillSystem
from arcade_cards.blackjack.solver.hi_lo import DECK
from arcade_cards.cards import Card, CardDealt
from arcade_ecs import Event, Outcome, World, on

TICK_MS = 100
LONGEST_MS = 5 * 60 * 1000
"""A countdown that takes this long is marked wrong."""
HELD_BACK = 4
"""The cards that are left out of a countdown, since a whole deck always counts 0."""


class Pace(NamedTuple):
    """A way to count down: how many cards in all, and how many turn at each step."""

    name: str
    cards: int
    step: int


WARM_UP = Pace("warm-up", 10, 1)
PACES = (
    WARM_UP,
    Pace("by ones", DECK - HELD_BACK, 1),
    Pace("by pairs", DECK - HELD_BACK, 2),
)


def tray_step(decks: int) -> int:
    """The cards to which the tray is read: half a deck, or a quarter in a small shoe."""
    return DECK // (2 if decks > 2 else 4)


def seconds(time_ms: int) -> str:
    """A time in words, rounded down to a tenth of a second."""
    tenths = time_ms // 100
    return f"{tenths / 10:.1f} s"


def mark_quiz(world: World, *, right: bool, label: str = "") -> None:
    quiz = world.one(Quiz)
    quiz.stage = "marked"
    quiz.asked += 1
    quiz.right += int(right)
    world.finish_round(Outcome.WON if right else Outcome.LOST, label=label)


class CountDown(DrillSystem):
    """The drill of counting down a deck, timed from the first card until the last is gone."""

    drills = ("deck",)

    def start(self) -> None:
        self.world.spawn(Quiz(), Countdown())

    def period(self) -> int:
        return TICK_MS

    def process(self) -> None:
        deck = self.world.one(Countdown)
        deck.took_ms = self.world.now - deck.began_ms
        if deck.took_ms >= LONGEST_MS:
            self.park()
            mark_quiz(self.world, right=False)

    @on(Type, ChangeBet)
    def take_key(self, action: Type | ChangeBet) -> None:
        if not self.is_running:
            return
        quiz = self.world.one(Quiz)
        deck = self.world.one(Countdown)
        if quiz.stage == "asking":
            quiz.typed = edited(quiz.typed, action)
        elif quiz.stage != "counting" and isinstance(action, ChangeBet):
            deck.chosen = (deck.chosen + action.direction) % len(PACES)

    @on(Deal, Flip)
    def go_on(self, action: Deal | Flip) -> None:
        if not self.is_running:
            return
        quiz = self.world.one(Quiz)
        deck = self.world.one(Countdown)
        if quiz.stage == "counting":
            self.turn(quiz, deck)
        elif quiz.stage != "asking":
            self.begin(quiz, deck)
        elif isinstance(action, Deal):
            self.mark_answer(quiz, deck)

    def mark_answer(self, quiz: Quiz, deck: Countdown) -> None:
        answer = number_in(quiz.typed)
        if answer is None:
            return
        pace = PACES[deck.pace]
        right = answer == quiz.running
        if right and pace == WARM_UP:
            deck.chosen += 1
        mark_quiz(self.world, right=right, label=f"{pace.name}, {seconds(deck.took_ms)}")

    def begin(self, quiz: Quiz, deck: Countdown) -> None:
        world = self.world
        one_deck = [entity for entity, _ in self.world.query(Card)[:DECK]]
        world.begin_round()
        deck.pace = deck.chosen
        deck.turned = 0
        deck.began_ms = world.now
        deck.cards = world.stream("drill").sample(one_deck, PACES[deck.pace].cards)
        quiz.stage = "counting"
        quiz.typed = ""
        quiz.running = running_count(world, deck.cards)
        quiz.truth = quiz.running
        self.turn(quiz, deck)
        self.wake()

    def turn(self, quiz: Quiz, deck: Countdown) -> None:
        deck.took_ms = self.world.now - deck.began_ms
        if deck.turned < len(deck.cards):
            deck.turned += PACES[deck.pace].step
            self.world.emit(CardDealt())
        else:
            quiz.stage = "asking"
            self.park()


class AskTrueCount(DrillSystem):
    """The drill of the true count. The whole number on either side of it is right."""

    drills = ("true-count",)

    @on(Type, ChangeBet)
    def take_key(self, action: Type | ChangeBet) -> None:
        if not self.is_running:
            return
        quiz = self.world.one(Quiz)
        if quiz.stage == "asking":
            quiz.typed = edited(quiz.typed, action)

    @on(Deal)
    def go_on(self, _: Event) -> None:
        if not self.is_running:
            return
        quiz = self.world.one(Quiz)
        if quiz.stage != "asking":
            self.ask(quiz)
            return
        answer = number_in(quiz.typed)
        if answer is not None:
            mark_quiz(self.world, right=abs(answer - quiz.truth) < 1)

    def ask(self, quiz: Quiz) -> None:
        """Fill the tray, and make up a running count.

        Until three answers are right, the true count is a whole number above 0.
        """
        shoe = self.world.one(Shoe)
        chance = self.world.stream("drill")
        decks = self.options.decks
        self.world.begin_round()
        easy = quiz.right < 3
        step = DECK if easy and decks > 2 else tray_step(decks)
        dealt = chance.choice(range(step, shoe.size, step))
        cards = shoe.discards + shoe.cards
        shoe.discards = cards[:dealt]
        shoe.cards = cards[dealt:]
        decks_left = len(shoe.cards) / DECK
        highest = min(dealt // 3, 20)
        possible = range(-highest, highest + 1)
        if easy:
            counts = [count for count in possible if count / decks_left in (1, 2, 3, 4)]
        else:
            counts = [count for count in possible if count and -4 <= count / decks_left <= 8]
        quiz.running = chance.choice(counts)
        quiz.truth = quiz.running / decks_left
        quiz.stage = "asking"
        quiz.typed = ""
