"""The rules of a round: the deal, the plays and the dealer."""

from arcade_cards.blackjack.components import (
    Dealer,
    Hand,
    IndexDrill,
    Shoe,
    Stake,
    Table,
    active_hand,
    active_stake,
    dealers_hand,
)
from arcade_cards.blackjack.events import (
    CardOwed,
    Choose,
    DealerFinished,
    DealFinished,
    DecisionOwed,
    DrillStopped,
    HandsFinished,
    RoundBegan,
)
from arcade_cards.blackjack.house import dealer_draws, stands_by_itself
from arcade_cards.blackjack.options import BlackjackOptions
from arcade_cards.blackjack.rules.legality import WAITING, refusal
from arcade_cards.blackjack.solver.hi_lo import TAGS
from arcade_cards.cards import ACE, KING, LIMIT, VALUE_OF, Card, CardDealt, stack
from arcade_ecs import Event, System, World, on

_CARD_DEALT = CardDealt()


def shuffle(world: World, shoe: Shoe) -> None:
    """Shuffle the discards back in. Only the cards on the table then count."""
    shoe.cards += shoe.discards
    shoe.discards = []
    shoe.shuffled = True
    shoe.running = sum(TAGS[value] for _, hand in world.query(Hand) for value in hand.values)
    world.stream("shoe").shuffle(shoe.cards)


def draw(world: World, hand: Hand) -> None:
    shoe = world.one(Shoe)
    if not shoe.cards:
        shuffle(world, shoe)
    card = shoe.cards.pop()
    value = shoe.value_of[card]
    hand.take(card, value)
    shoe.running += TAGS[value]
    world.emit(_CARD_DEALT)


def cut_card_is_out(shoe: Shoe, options: BlackjackOptions) -> bool:
    """Whether so much of the shoe is dealt that the next round begins with a shuffle."""
    return (shoe.size - len(shoe.cards)) * 100 >= shoe.size * options.cut_percent


class DealCards(System[BlackjackOptions]):
    """Deals the opening cards and every card that the player is owed, one a step."""

    def start(self) -> None:
        world = self.world
        pack = [(rank, suit) for suit in "♠♥♦♣" for rank in range(ACE, KING + 1)]
        cards = [world.spawn(Card(*card)) for card in pack * self.options.decks]
        values = [VALUE_OF[rank] for rank, _suit in pack] * self.options.decks
        shoe = Shoe(cards, len(cards), dict(zip(cards, values, strict=True)))
        world.spawn(shoe)
        shuffle(world, shoe)
        stack(world, shoe.cards, self.options.shoe)
        world.spawn(Hand(), Dealer())
        world.spawn(Hand(), Stake())

    def period(self) -> int:
        return self.options.deal_speed

    @on(RoundBegan)
    def clear_table(self, _: Event) -> None:
        world = self.world
        table = world.one(Table)
        shoe = world.one(Shoe)
        for _entity, hand in world.query(Hand):
            shoe.discards += hand.cards
            hand.clear()
        stakes = world.query(Stake)
        for from_a_split, _stake in stakes[1:]:
            world.despawn(from_a_split)
        _first, stake = stakes[0]
        stake.bet = table.bet
        stake.closed_by = None
        stake.gain = 0
        table.active = 0
        table.insurance = 0
        world.one(Dealer).hole_shown = False
        shoe.shuffled = False
        if cut_card_is_out(shoe, self.options):
            shuffle(self.world, shoe)
        self.wake(0)

    @on(DrillStopped)
    def stop_dealing(self, _: Event) -> None:
        self.park()

    @on(CardOwed)
    def schedule_card(self, _: Event) -> None:
        self.wake()

    def process(self) -> None:
        world = self.world
        if world.one(Table).phase == "opening":
            (_, dealer), (_, hand) = world.query(Hand)
            draw(world, dealer if len(hand.cards) > len(dealer.cards) else hand)
            opening_cards = 4 if self.options.rules.hole_card else 3
            if len(hand.cards) + len(dealer.cards) < opening_cards:
                return
        else:
            draw(world, active_hand(world))
        self.park()
        world.emit(DealFinished())


class TakePlays(System[BlackjackOptions]):
    """Carries out the player's decisions, and moves the round on to the next."""

    @on(DealFinished)
    def go_on(self, _: Event) -> None:
        table = self.world.one(Table)
        if table.phase != "opening":
            self.next_decision(table)
            return
        dealer = dealers_hand(self.world)
        if dealer.values[0] != ACE or not self.offers_insurance():
            self.peek(table, dealer)
        elif table.bankroll >= table.bet // 2 or self.options.drills:
            table.phase = "insurance"
            self.world.emit(DecisionOwed())
        else:
            table.refused = "offer"
            self.peek(table, dealer)

    def offers_insurance(self) -> bool:
        posed = self.world.one(IndexDrill).posed
        return posed.kind == "insurance" if posed else not self.options.drills

    def peek(self, table: Table, dealer: Hand) -> None:
        """The dealer checks the hole card. A blackjack leaves the player no decision."""
        if dealer.blackjack:
            table.active = 1  # Past the only hand.
        self.next_decision(table)

    def next_decision(self, table: Table) -> None:
        """Move on to the first hand that is owed a card or a decision, or else to the dealer."""
        hands = self.world.query(Hand, Stake)
        while table.active < len(hands):
            _, (hand, stake) = hands[table.active]
            if len(hand.cards) == 1:
                self.deal_one(table)
                return
            if not (
                stake.closed_by or stands_by_itself(hand.values, len(hands), self.options.rules)
            ):
                table.phase = "playing"
                self.world.emit(DecisionOwed())
                return
            table.active += 1
        table.phase = "dealer"
        self.world.emit(HandsFinished())

    def deal_one(self, table: Table) -> None:
        table.phase = "drawing"
        self.world.emit(CardOwed())

    @on(Choose)
    def play(self, action: Choose) -> None:
        table = self.world.one(Table)
        play = action.play
        if table.phase not in WAITING:
            return
        table.refused = play if refusal(self.world, play) else None
        if table.refused:
            return
        if self.options.drills:
            table.phase = "grading"
            return
        stake = active_stake(self.world)
        match play:
            case "stand" | "surrender":
                stake.closed_by = play
                self.next_decision(table)
            case "hit":
                self.deal_one(table)
            case "double":
                table.bankroll -= stake.bet
                stake.bet = 2 * stake.bet
                stake.closed_by = play
                self.deal_one(table)
            case "split":
                table.bankroll -= stake.bet
                self.split(active_hand(self.world), stake, table.active)
                self.deal_one(table)
            case "insure" | "decline":
                table.insurance = stake.bet // 2 if play == "insure" else 0
                table.bankroll -= table.insurance
                self.peek(table, dealers_hand(self.world))

    def split(self, hand: Hand, stake: Stake, place: int) -> None:
        """Make two hands of a pair. The new hand is played next, before any that wait."""
        world = self.world
        other = Hand()
        halves = list(zip((hand, other), hand.cards, hand.values, strict=True))
        for half, card, value in halves:
            half.clear()
            half.take(card, value)
            half.split = True
        waiting = world.query(Hand, Stake)[place + 1 :]
        world.spawn(other, Stake(stake.bet))
        for entity, components in waiting:  # Hands are played in the order of their entities.
            world.despawn(entity)
            world.spawn(*components)


class PlayDealer(System[BlackjackOptions]):
    """Shows a second card, then draws one a step while any hand is still to be beaten."""

    def period(self) -> int:
        return self.options.deal_speed

    @on(HandsFinished)
    def begin(self, _: Event) -> None:
        self.wake()

    def process(self) -> None:
        world = self.world
        _, (hand, dealer) = world.query(Hand, Dealer)[0]
        if dealer.hole_shown or not self.options.rules.hole_card:
            draw(world, hand)
        dealer.hole_shown = True
        must_draw = dealer_draws(hand.hard, ACE in hand.values, h17=self.options.h17)
        if not (must_draw and self.has_a_hand_to_beat()):
            self.park()
            world.emit(DealerFinished())

    def has_a_hand_to_beat(self) -> bool:
        for _, (hand, stake) in self.world.query(Hand, Stake):
            if hand.total <= LIMIT and stake.closed_by != "surrender" and not hand.blackjack:
                return True
        return False
