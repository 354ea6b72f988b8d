"""The rules of money: the bet and the payout."""

from collections.abc import Mapping
from functools import lru_cache

from arcade_cards.blackjack.components import (
    Coach,
    Count,
    Drill,
    Hand,
    Ramp,
    Stake,
    Table,
    dealers_hand,
)
from arcade_cards.blackjack.events import (
    AllGraded,
    ChangeBet,
    Deal,
    DealerFinished,
    RoundBegan,
    Type,
)
from arcade_cards.blackjack.house import Rules
from arcade_cards.blackjack.options import (
    CHART_DRILLS,
    LARGEST_BET,
    QUIZZES,
    BlackjackOptions,
    money,
    next_chip,
)
from arcade_cards.blackjack.rules.legality import WAITING
from arcade_cards.cards import LIMIT
from arcade_ecs import Event, Outcome, System, World, on

CENTS = 100
"""The cents in one whole unit of money. Bets are whole, and the table counts in cents."""


def allowed_bet(bet: int, bankroll_cents: int) -> int:
    """The nearest bet that the table and the bankroll allow, in whole money."""
    if 1 <= bet <= LARGEST_BET and bet * CENTS <= bankroll_cents:  # The usual case is quick.
        return bet
    return max(min(bet, bankroll_cents // CENTS, LARGEST_BET), 1)


def set_bet(table: Table, bet: int) -> None:
    """Set the bet to this much whole money, or to the nearest that is allowed."""
    table.bet = CENTS * allowed_bet(bet, table.bankroll)


def open_round(world: World) -> None:
    world.one(Table).phase = "opening"
    world.begin_round()
    world.emit(RoundBegan())


def options_for_bankroll(cents: int, options: Mapping[str, object]) -> Mapping[str, object]:
    """The next table starts with what is left, and with no larger a bet than that allows."""
    cents = max(cents, 0)  # Two tables at once can lose the same money twice.
    changes: dict[str, object] = {"bankroll": cents / CENTS}
    bet = options.get("bet")
    if isinstance(bet, int):
        changes["bet"] = max(min(bet, cents // CENTS), 1)
    return changes


class TakeBets(System[BlackjackOptions]):
    """Lets the player step or type a bet between rounds, and opens a round with it."""

    def start(self) -> None:
        bankroll = round(self.options.bankroll * CENTS) + self.options.credit * CENTS
        self.world.spawn(Table(bankroll, self.options.bet * CENTS))

    def is_needed(self) -> bool:
        return self.options.drill not in (*QUIZZES, "indexes")

    @on(ChangeBet)
    def step_bet(self, action: ChangeBet) -> None:
        table = self.world.one(Table)
        if self.options.drills or not self.accept_betting_key(table):
            return
        bet = table.bet // CENTS
        if action.by_one:
            set_bet(table, bet + action.direction)
        else:
            set_bet(table, next_chip(bet, action.direction))
        table.typed = 0

    @on(Type)
    def type_bet(self, action: Type) -> None:
        table = self.world.one(Table)
        if action.key == "-" or self.options.drills or not self.accept_betting_key(table):
            return
        if action.key == "erase":
            so_far = table.typed or table.bet // CENTS
            typed = so_far // 10
        else:
            typed = 10 * table.typed + int(action.key)
        set_bet(table, typed)
        table.typed = min(typed, table.bet // CENTS)

    @on(Deal)
    def place_bet(self, _: Event) -> None:
        if self.options.drills and not self.world.one(Drill).runs(CHART_DRILLS):
            return
        table = self.world.one(Table)
        if not self.accept_betting_key(table):
            return
        table.typed = 0
        for_money = not self.options.drills
        if for_money and table.bankroll < CENTS:
            table.bankroll = self.options.fresh_bankroll * CENTS
            set_bet(table, max(self.options.bet, BlackjackOptions.bet.default))
            return
        if for_money:
            table.bankroll -= table.bet
        table.opening_bet = table.bet
        open_round(self.world)

    def accept_betting_key(self, table: Table) -> bool:
        """Whether a key may change or place the bet. In mid-round, it is noted as refused."""
        if table.phase != "betting":
            if table.phase in WAITING:
                table.refused = "bet"
            return False
        table.refused = None
        count_is_asked = self.options.counts and self.world.one(Count).typed is not None
        return not count_is_asked


class PayOut(System[BlackjackOptions]):
    """Settles the bets once the dealer has finished and the coach has graded every play."""

    @on(DealerFinished)
    def pay_or_wait_for_grades(self, _: Event) -> None:
        world = self.world
        if self.options.coach and world.one(Coach).ungraded and world.revision > 1:
            world.one(Table).phase = "grading"
        else:
            self.pay()

    @on(AllGraded)
    def pay_after_grades(self, _: Event) -> None:
        if self.world.one(Table).phase == "grading" and not self.options.drills:
            self.pay()

    def pay(self) -> None:
        table = self.world.one(Table)
        dealer = dealers_hand(self.world)
        gain = table.insurance * (2 if dealer.blackjack else -1)
        stakes = table.insurance
        for _entity, (hand, stake) in self.world.query(Hand, Stake):
            stake.gain = _gain(hand, stake, dealer, self.options.rules)
            gain += stake.gain
            stakes += stake.bet
        table.bankroll += stakes + gain
        table.phase = "betting"
        table.refused = None
        table.gain = gain
        # The score is in hundredths of the bet, so that no bankroll can buy a best result.
        # With a spread, which is never ranked, it is in hundredths of the unit.
        bet = table.bet // CENTS
        unit = self.world.one(Ramp).unit if self.options.spreads else bet
        if table.bet > table.bankroll:
            set_bet(table, bet)
        outcome, label = _verdict(gain, bet)
        self.world.finish_round(outcome, gain // unit, label)


@lru_cache(1024)
def _verdict(gain: int, bet: int) -> tuple[Outcome, str]:
    """The outcome and the label of a round. The same few come again and again."""
    label = f"{money(gain, '+')} on {bet}"
    if gain == 0:
        return Outcome.DRAW, label
    return (Outcome.WON if gain > 0 else Outcome.LOST), label


def _gain(hand: Hand, stake: Stake, dealer: Hand, rules: Rules) -> int:
    """What one hand wins or loses against the dealer's, in cents."""
    if stake.closed_by == "surrender":
        return -stake.bet // 2
    if hand.total > LIMIT:
        return -stake.bet
    if hand.blackjack:
        return 0 if dealer.blackjack else stake.bet * rules.payout_percent // 100
    if dealer.blackjack:
        return -stake.bet
    if dealer.total > LIMIT or hand.total > dealer.total:
        return stake.bet
    return 0 if hand.total == dealer.total else -stake.bet
