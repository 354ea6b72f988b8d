"""The coach at the table: tips on request, and with `--coach`, a grade for every decision."""

from functools import partial

from arcade_cards.blackjack.components import (
    Coach,
    Decision,
    IndexDrill,
    Lesson,
    Shoe,
    Stake,
    active_hand,
    active_stake,
    unseen_values,
    up_card,
)
from arcade_cards.blackjack.events import (
    AllGraded,
    AskForTip,
    Choose,
    DecisionOwed,
    Grade,
    Play,
    Pose,
    RoundBegan,
    ShowChart,
)
from arcade_cards.blackjack.mistakes import Case, from_text, update_weight
from arcade_cards.blackjack.options import BlackjackOptions
from arcade_cards.blackjack.rules.counting import count_to_play_by
from arcade_cards.blackjack.rules.legality import legal_plays, refusal
from arcade_cards.blackjack.solver.chart import (
    INSURANCE_ROW,
    column_for,
    instead_of_a_double,
    row_of,
)
from arcade_cards.blackjack.solver.coach import Spot, advise
from arcade_cards.blackjack.solver.gains import Gains, counts_of, full_shoe
from arcade_cards.blackjack.solver.indexes import by_the_book
from arcade_cards.cards import TEN, VALUE_OF, ranks_of
from arcade_ecs import Event, Question, System, World, on

USUAL_SHARE_OF_TENS = 4 / 13
NOTICEABLE_TENS = 0.015
"""How far the share of tens must be from the usual for the coach to give it as a reason."""


def spot_at(world: World) -> Spot:
    """The decision in front of the player. The hole card is one more unseen card."""
    discards = [VALUE_OF[rank] for rank in ranks_of(world, world.one(Shoe).discards)]
    return Spot(
        hand=tuple(active_hand(world).values),
        up=up_card(world),
        unseen=counts_of(unseen_values(world)),
        discards=counts_of(discards),
        rules=world.options.rules,
        hands=len(world.query(Stake)),
        plays=legal_plays(world),
    )


def case_of(spot: Spot) -> Case:
    row = INSURANCE_ROW if "insure" in spot.plays else row_of(spot.hand)
    return row, spot.up


def grade(decision: Decision) -> list[Grade]:
    """Grade a play. The book's play costs nothing, even where the exact cards prefer another.

    The book is the chart, with the indexes at a table that counts.
    """
    spot = decision.spot
    play = decision.play
    advice = advise(spot)
    best = advice.best
    book, index = by_the_book(spot.rules, spot.hand, spot.up, spot.plays, decision.true)
    cost = 0 if play == book else (advice.gains[best] - advice.gains[play]) * decision.bet
    own_cards = False
    tens = 0
    if book != best and not index:
        own_cards = _turns_on_own_cards(spot, book, best)
        if not own_cards:
            tens = _tens_as_a_reason(spot, book, best)
    otherwise = None
    if book == "double":
        order = column_for(spot.rules, spot.up).plays_for(spot.hand)
        otherwise = instead_of_a_double([book, *order])
    answer = Grade(
        best=best,
        cost_cents=round(cost, 4),
        estimated=best in advice.estimated or play in advice.estimated,
        chart=book,
        tens=tens,
        own_cards=own_cards,
        otherwise=otherwise,
        index=index.rule if index else None,
    )
    return [answer]


def grade_by_index(posed: Pose, play: Play) -> list[Grade]:
    """Grade a play in the drill, whose count is made up, so that no exact cards exist to go by."""
    above, index, below = posed.index
    book = above if posed.true >= index else below
    answer = Grade(
        best=book,
        cost_cents=0,
        estimated=False,
        chart=book,
        index=posed.index,
        against_index=play != book,
    )
    return [answer]


def _turns_on_own_cards(spot: Spot, by_chart: Play, best: Play) -> bool:
    """Whether `best` beats the chart's play for this very hand, even in a fresh shoe.

    That can happen because a row of the chart is an average of hands. A pair has its own row.
    """
    row, _up = case_of(spot)
    if row.kind in ("insurance", "pairs"):
        return False
    gains = Gains(full_shoe(spot.rules.decks), spot.up, spot.rules, exact_cards=len(spot.hand) + 4)
    fresh = gains.of(spot.hand, (by_chart, best), spot.hands, out=(*spot.hand, spot.up))
    return fresh[best] > fresh[by_chart]


def _tens_as_a_reason(spot: Spot, by_chart: Play, best: Play) -> int:
    """1 if a surplus of tens explains leaving the chart, -1 if a shortage does, and otherwise 0.

    Many tens speak against a hit, so they never explain a change to one, and few the reverse.
    """
    surplus = spot.unseen[TEN] / sum(spot.unseen) - USUAL_SHARE_OF_TENS
    if surplus > NOTICEABLE_TENS and best != "hit":
        return 1
    if surplus < -NOTICEABLE_TENS and by_chart != "hit":
        return -1
    return 0


class CoachPlayer(System[BlackjackOptions]):
    """Gives tips, and notes each decision that is to be graded."""

    def start(self) -> None:
        self.world.spawn(Coach(from_text(self.options.mistakes)))

    @on(RoundBegan)
    def forget_lessons(self, _: Event) -> None:
        self.world.one(Coach).lessons = []

    @on(AskForTip)
    def show_tip(self, _: Event) -> None:
        if legal_plays(self.world):
            self.world.one(Coach).shows_tip = True
            self.world.assisted = True

    @on(ShowChart)
    def note_chart(self, action: ShowChart) -> None:
        self.world.one(Coach).chart_stays = action.stays
        self.note_help_from_chart()

    @on(DecisionOwed)
    def note_chart_that_stays(self, _: Event) -> None:
        if self.options.grades and self.world.one(Coach).chart_stays:
            self.note_help_from_chart()

    def note_help_from_chart(self) -> None:
        """Mark a graded round as assisted if the chart shows at a decision."""
        if self.options.grades and legal_plays(self.world):
            self.world.assisted = True

    @on(Choose)
    def note_decision(self, action: Choose) -> None:
        coach = self.world.one(Coach)
        grades = self.options.grades
        if (coach.shows_tip or grades) and not refusal(self.world, action.play):
            coach.shows_tip = False
            if grades:
                bet = active_stake(self.world).bet
                true = count_to_play_by(self.world)
                coach.ungraded.append(Decision(spot_at(self.world), action.play, bet, true))


class GradePlays(System[BlackjackOptions]):
    """Has the solver grade each decision, and keeps the player's record.

    Play goes on meanwhile, but the payout waits, so that a result has all its grades.
    """

    def is_needed(self) -> bool:
        return self.options.grades

    def question(self) -> Question | None:
        ungraded = self.world.one(Coach).ungraded
        if not ungraded:
            return None
        if posed := self.world.one(IndexDrill).posed:
            return partial(grade_by_index, posed, ungraded[0].play)
        return partial(grade, ungraded[0])

    @on(Grade)
    def keep_score(self, answer: Grade) -> None:
        coach = self.world.one(Coach)
        if not coach.ungraded:
            return
        decision = coach.ungraded.pop(0)
        lesson = Lesson(case_of(decision.spot), decision.play, decision.bet, answer, decision.true)
        coach.lessons.append(lesson)
        if not self.world.assisted or self.world.revision < 3:
            coach.graded += 1
            coach.correct += int(lesson.right)
            coach.lost_cents += answer.cost_cents
            if not answer.index:  # The drills of the chart would teach the other play.
                update_weight(coach.mistakes, lesson.case, right=lesson.right)
        if not coach.ungraded:
            self.world.emit(AllGraded())
