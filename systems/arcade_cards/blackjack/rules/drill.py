"""A drill: one decision a round, for no money, on the hands that go wrong most."""

from collections.abc import Mapping
from itertools import combinations
from typing import ClassVar

from arcade_cards.blackjack.components import (
    Coach,
    Countdown,
    Drill,
    Hand,
    IndexDrill,
    Lesson,
    Quiz,
    Shoe,
    Table,
)
from arcade_cards.blackjack.events import AllGraded, Deal, DrillStopped, RoundBegan
from arcade_cards.blackjack.mistakes import CASES, Case
from arcade_cards.blackjack.options import CHART_DRILLS, BlackjackOptions
from arcade_cards.blackjack.rules.rounds import shuffle
from arcade_cards.blackjack.solver.chart import Row, row_of
from arcade_cards.blackjack.solver.dealer_odds import VALUES, blackjack_hole
from arcade_cards.cards import VALUE_OF, Card
from arcade_ecs import Event, Outcome, System, World, on

NEXT_HAND_MS = 900
MISTAKE_WEIGHT = 15
"""A hand comes this many times as often for each point of its weight."""
_TOO_EASY = {Row("hard", total) for total in (5, 6, 7, 18, 19)}


def pool(drill: str, weights: Mapping[str, int]) -> list[str]:
    """The names of the cases, each as often as it should come. With no mistake yet, all come."""
    names = []
    if drill == "mistakes" and weights:
        for name, weight in sorted(weights.items()):
            names += [name] * weight
        return names
    for name, (row, _up) in CASES.items():
        if drill in (row.kind, "mistakes"):
            usual = 0 if row in _TOO_EASY else 1
            times = usual + MISTAKE_WEIGHT * weights.get(name, 0)
            names += [name] * times
    return names


def _take_from_shoe(world: World, shoe: Shoe, value: int) -> int:
    """Remove a card of that value, and return its entity."""
    card = next(card for card in shoe.cards if VALUE_OF[world.get(card, Card).rank] == value)
    shoe.cards.remove(card)
    return card


def stack_case(world: World, case: Case) -> None:
    """Shuffle, and bring a first hand of that cell of the chart to the top of the shoe."""
    row, up = case
    shoe = world.one(Shoe)
    chance = world.stream("drill")
    shuffle(world, shoe)
    shoe.shuffled = False
    unpaired = [hand for hand in combinations(VALUES, 2) if row_of(hand) == row]
    first, second = chance.choice(unpaired) if unpaired else (row.number, row.number)
    hole = chance.choice([value for value in VALUES if value != blackjack_hole(up)])
    top = [_take_from_shoe(world, shoe, value) for value in (hole, second, up, first)]
    shoe.cards += top


def mark_hand(world: World) -> Lesson:
    """Finish a drill's round by its one decision, and return that decision's lesson."""
    lesson = world.one(Coach).lessons[-1]
    world.one(Table).phase = "betting"
    world.finish_round(Outcome.WON if lesson.right else Outcome.LOST)
    return lesson


def stop_drill(world: World) -> None:
    """Take the keys and the timers from the drill. An answer that awaits its grade still counts."""
    world.one(Drill).is_running = False
    table = world.one(Table)
    if table.phase != "grading":
        table.phase = "betting"
    world.one(IndexDrill).waiting = False
    world.emit(DrillStopped())


def start_drill(world: World, name: str) -> None:
    """Clear away what a stopped drill has left, and ask this drill's first question."""
    shoe = world.one(Shoe)
    for _entity, hand in world.query(Hand):
        shoe.discards += hand.cards
        hand.clear()
    world.one(Table).refused = None
    coach = world.one(Coach)
    fresh_coach = Coach(coach.mistakes, chart_stays=coach.chart_stays)
    for part in (Drill(name), fresh_coach, IndexDrill(), Quiz(), Countdown()):
        entity, _old = world.query(type(part))[0]
        world.attach(entity, part)
    world.emit(Deal())


class DrillSystem(System[BlackjackOptions]):
    """The rules of some drills. In the course several share a world, and one runs at a time."""

    drills: ClassVar[tuple[str, ...]]

    def is_needed(self) -> bool:
        return self.options.offers(self.drills)

    @property
    def is_running(self) -> bool:
        return self.world.one(Drill).runs(self.drills)

    @on(DrillStopped)
    def stop_timer(self, _: Event) -> None:
        self.park()


class RunDrill(DrillSystem):
    """Deals the hands of a drill of the chart.

    After a right answer the next hand comes by itself. A hand with something to learn stays.
    """

    drills = CHART_DRILLS

    def start(self) -> None:
        self.world.spawn(Drill(self.options.drill))
        if self.is_running:
            self.wake(0)

    def period(self) -> int:
        return NEXT_HAND_MS

    def process(self) -> None:
        self.world.emit(Deal())

    @on(RoundBegan)
    def arrange(self, _: Event) -> None:
        if not self.is_running:
            return
        self.park()
        cases = pool(self.world.one(Drill).name, self.world.one(Coach).mistakes)
        stack_case(self.world, CASES[self.world.stream("drill").choice(cases)])

    @on(AllGraded)
    def mark(self, _: Event) -> None:
        if self.world.one(Drill).name not in self.drills:
            return
        lesson = mark_hand(self.world)
        if self.is_running and lesson.right and not lesson.disputed:
            self.wake()
