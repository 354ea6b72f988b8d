"""The drill of the index plays: a hand, a true count, and a choice between two plays."""

from collections.abc import Mapping
from functools import partial

from arcade_cards.blackjack.components import Coach, IndexDrill, Table
from arcade_cards.blackjack.events import AllGraded, Deal, Pose, RoundBegan
from arcade_cards.blackjack.house import Rules
from arcade_cards.blackjack.mistakes import CASES, name_of
from arcade_cards.blackjack.rules.betting import open_round
from arcade_cards.blackjack.rules.drill import DrillSystem, mark_hand, stack_case
from arcade_cards.blackjack.solver.chart import INSURANCE_ROW, ROWS, Row
from arcade_cards.blackjack.solver.indexes import indexes_for
from arcade_cards.cards import ACE
from arcade_ecs import Action, Event, Question, Stream, on

FIRST_INDEXES = 6
"""How many of the most valuable indexes come at first. Every second right answer adds one."""
MISS_WEIGHT = 3
_DISTANCES = (-3, -2, -1, -1, 0, 0, 1, 2)
"""How far a question's count is from its index: as often below as not, and mostly near."""


def _name(pose: Pose) -> str:
    return f"{pose.kind} {pose.number} {pose.up} {pose.index[0]}"


def pose(rules: Rules, chance: Stream, reach: int, missed: Mapping[str, int]) -> list[Action]:
    """A question on one of the `reach` most valuable indexes. A missed index is likelier."""
    distance = chance.choice(_DISTANCES)
    pool = []
    for index in indexes_for(rules).most_valuable_first[:reach]:
        question = Pose(
            index.row.kind, index.row.number, index.up, index.rule, index.true + distance
        )
        times = 1 + MISS_WEIGHT * missed.get(_name(question), 0)
        pool += [question] * times
    return [chance.choice(pool)]


class DrillIndexes(DrillSystem):
    """Deals the solver's questions. An answer stays until Enter, with its index."""

    drills = ("indexes",)

    def start(self) -> None:
        self.world.spawn(IndexDrill())

    def question(self) -> Question | None:
        world = self.world
        drill = self.world.one(IndexDrill)
        if drill.coming or not self.is_running or world.one(Table).phase != "betting":
            return None
        chance = Stream(world.seed, f"index {world.result_count}")
        reach = FIRST_INDEXES + world.one(Coach).correct // 2
        return partial(pose, self.options.rules, chance, reach, dict(drill.missed))

    @on(Pose)
    def keep_ready(self, answer: Pose) -> None:
        case = Row(answer.kind, answer.number), answer.up
        if name_of(case) in CASES or case == (INSURANCE_ROW, ACE):
            drill = self.world.one(IndexDrill)
            drill.coming = answer
            if drill.waiting:
                self.deal(answer)

    @on(Deal)
    def deal(self, _: Event) -> None:
        drill = self.world.one(IndexDrill)
        if self.is_running and self.world.one(Table).phase == "betting":
            drill.waiting = not drill.coming
            if drill.coming:
                drill.posed = drill.coming
                drill.coming = None
                open_round(self.world)

    @on(RoundBegan)
    def arrange(self, _: Event) -> None:
        if posed := self.world.one(IndexDrill).posed:
            row = Row(posed.kind, posed.number)
            if row == INSURANCE_ROW:  # Any hand will do.
                row = Row("hard", self.world.stream("drill").choice(ROWS["hard"]))
            stack_case(self.world, (row, posed.up))

    @on(AllGraded)
    def mark(self, _: Event) -> None:
        drill = self.world.one(IndexDrill)
        if drill.posed:
            lesson = mark_hand(self.world)
            name = _name(drill.posed)
            weight = drill.missed.get(name, 0)
            drill.missed[name] = max(weight - 1, 0) if lesson.right else 2
