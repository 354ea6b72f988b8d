"""The coach at the table: tips on request, and with `--coach`, a grade for every decision."""

from functools import partial

from arcade_cards.blackjack.coach import Spot, advise, counts_of
from arcade_cards.blackjack.components import (
    Coach,
    Decision,
    Shoe,
    Stake,
    active_hand,
    dealers_hand,
)
from arcade_cards.blackjack.events import AskForTip, Choose, Grade, RoundBegan
from arcade_cards.blackjack.legality import legal_plays, refusal
from arcade_cards.blackjack.options import BlackjackOptions
from arcade_cards.cards import TEN, ranks_of
from arcade_ecs import Event, Question, System, World, on


def spot_at(world: World) -> Spot:
    """The decision in front of the player. The hole card is one more unseen card."""
    dealer, shoe = dealers_hand(world), world.one(Shoe)
    unseen, discards = (
        counts_of([min(rank, TEN) for rank in ranks_of(world, pile)])
        for pile in (shoe.cards + dealer.cards[1:], shoe.discards)
    )
    hand, up = tuple(active_hand(world)[0].values), dealer.values[0]
    hands, plays = len(world.query(Stake)), legal_plays(world)
    return Spot(hand, up, unseen, discards, world.options.h17, hands, plays)


def grade(decision: Decision) -> list[Grade]:
    advice = advise(decision.spot)
    cost = (advice.gains[advice.best] - advice.gains[decision.play]) * decision.bet
    estimated = advice.best in advice.estimated or decision.play in advice.estimated
    return [Grade(advice.best, round(cost, 4), estimated)]


class CoachPlayer(System[BlackjackOptions]):
    """Play goes on while it thinks. Decisions wait in turn for their grades."""

    def start(self) -> None:
        self.world.spawn(Coach())

    @on(RoundBegan)
    def move_on(self, _: Event) -> None:
        self.world.one(Coach).last = None

    @on(AskForTip)
    def show(self, _: Event) -> None:
        if legal_plays(self.world):
            self.world.one(Coach).shows_tip = self.world.assisted = True

    @on(Choose)
    def watch(self, action: Choose) -> None:
        coach = self.world.one(Coach)
        if (coach.shows_tip or self.options.coach) and not refusal(self.world, action.play):
            coach.shows_tip = False
            if self.options.coach:
                bet = active_hand(self.world)[1].bet
                coach.ungraded.append(Decision(spot_at(self.world), action.play, bet))
                coach.last = None

    def question(self) -> Question | None:
        ungraded = self.options.coach and self.world.one(Coach).ungraded
        return partial(grade, ungraded[0]) if ungraded else None

    @on(Grade)
    def keep_score(self, answer: Grade) -> None:
        coach = self.world.one(Coach)
        if not coach.ungraded:
            return
        coach.last = (coach.ungraded.pop(0).play, answer)
        coach.graded += 1
        coach.correct += answer.cost_cents == 0
        coach.lost_cents += answer.cost_cents
