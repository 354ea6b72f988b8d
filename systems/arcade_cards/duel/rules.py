"""The systems. They change components and emit events, and know nothing of the screen."""

from functools import partial

from arcade_cards.cards import LIMIT, Card, CardDealt, ranks_of, stack
from arcade_cards.duel.components import Deck, Seat, Table, position, seats
from arcade_cards.duel.events import AskForTip, Decide, Hit, NextRound, Stand, TurnBegan
from arcade_cards.duel.options import DuelOptions
from arcade_cards.duel.rivals import RIVALS
from arcade_cards.duel.solver import CARDS, Move, Position, total
from arcade_ecs import Action, Event, Outcome, Question, System, World, on


def may_act(world: World, seat: int, action: Action) -> bool:
    """Whether a player at their own terminal may act. Either may start the next round."""
    return isinstance(action, NextRound) or world.one(Table).turn == seat


def _decide(rival: str, seen: Position) -> list[Action]:
    return [Decide(RIVALS[rival](seen))]


class StartRounds(System[DuelOptions]):
    """Lays out the table, and shuffles for each round. The players take turns to begin."""

    def start(self) -> None:
        world = self.world
        world.spawn(Deck([world.spawn(Card(rank)) for rank in CARDS]), Table())
        world.spawn(Seat())
        world.spawn(Seat())
        self.next_round(NextRound())
        stack(world, world.one(Deck).cards, self.options.deck)

    @on(NextRound)
    def next_round(self, _: Event) -> None:
        world = self.world
        table = self.world.one(Table)
        deck = self.world.one(Deck)
        if table.phase != "over":
            return
        for seat in seats(world):
            deck.cards += seat.cards
            seat.cards = []
            seat.stood = False
        world.stream("deck").shuffle(deck.cards)
        table.phase = "turn"
        table.turn = table.round % 2
        table.moves = []
        table.round += 1
        world.begin_round()
        world.emit(TurnBegan())


class TakeTurns(System[DuelOptions]):
    """Carries out a move, and then passes the turn or ends the round.

    A stand takes as long as a card, so that no double tap can play the other person's turn.
    """

    def period(self) -> int:
        return self.options.deal_speed

    @on(Hit, Stand)
    def take_persons_move(self, action: Hit | Stand) -> None:
        if self.world.one(Table).phase == "turn":
            self.begin_move(hit=isinstance(action, Hit))

    @on(Decide)
    def take_computers_move(self, action: Decide) -> None:
        if self.world.one(Table).phase == "thinking":
            self.begin_move(hit=action.hit)

    def begin_move(self, *, hit: bool) -> None:
        table = self.world.one(Table)
        table.moves.append(Move(table.turn, position(self.world), hit))
        table.phase = "dealing"
        table.shows_tip = False
        seats(self.world)[table.turn].stood = not hit
        self.wake()

    def process(self) -> None:
        self.park()
        world = self.world
        table = world.one(Table)
        players = seats(world)
        mover = players[table.turn]
        other = players[1 - table.turn]
        if not mover.stood:
            mover.cards.append(world.one(Deck).cards.pop())
            world.emit(CardDealt())
        totals = [total(ranks_of(world, seat.cards), self.options.scoring) for seat in players]
        if max(totals) > LIMIT:
            self.end_in_win(winner=1 - table.turn)
        elif not (mover.stood and other.stood):
            table.phase = "turn"
            if not other.stood:
                table.turn = 1 - table.turn
            world.emit(TurnBegan())
        elif totals[0] == totals[1]:
            self.end_in_draw()
        else:
            self.end_in_win(winner=totals.index(max(totals)))

    def end_in_draw(self) -> None:
        table = self.world.one(Table)
        table.phase = "over"
        table.draws += 1
        self.world.finish_round(Outcome.DRAW)

    def end_in_win(self, winner: int) -> None:
        """End the round, and perhaps the match. The outcome is the first-named player's."""
        self.world.one(Table).phase = "over"
        seat = seats(self.world)[winner]
        seat.wins += 1
        outcome = Outcome.WON if winner == 0 else Outcome.LOST
        if seat.wins == self.options.first_to:
            self.world.finish(outcome)
        else:
            self.world.finish_round(outcome)


class PlayComputer(System[DuelOptions]):
    """Makes the computer's move, after a pause in which a person can follow the game."""

    def period(self) -> int:
        return self.options.deal_speed

    @on(TurnBegan)
    def take_turn(self, _: Event) -> None:
        table = self.world.one(Table)
        if self.options.vs_computer and table.turn == 1:
            table.phase = "waiting"
            self.wake()

    def process(self) -> None:
        self.world.one(Table).phase = "thinking"
        self.park()

    def question(self) -> Question | None:
        if self.world.one(Table).phase != "thinking":
            return None
        return partial(_decide, self.options.rival, position(self.world))


class GiveTips(System[DuelOptions]):
    @on(AskForTip)
    def show(self, _: Event) -> None:
        table = self.world.one(Table)
        if table.phase == "turn":
            table.shows_tip = True
            self.world.assisted = True
