"""A bot that bets flat and plays basic strategy for four to eight decks."""

from collections.abc import Iterator, Sequence

from arcade_cards.blackjack.components import Table, active_hand, dealers_hand
from arcade_cards.blackjack.events import Choose, Deal, DecisionOwed, Play
from arcade_cards.blackjack.legality import refusal
from arcade_cards.blackjack.options import BlackjackOptions
from arcade_ecs import Event, Finished, System, on

# The dealer's cards against which to make each play. 1 is the ace.
_ALL, _WEAK = range(1, 11), range(2, 7)
_SPLIT = {1: _ALL, 8: _ALL, 2: range(2, 8), 3: range(2, 8), 7: range(2, 8), 4: (5, 6), 6: _WEAK}
_SPLIT |= {9: (*_WEAK, 8, 9)}
_SURRENDER = {15: (10,), 16: (9, 10, 1)}
_DOUBLE_HARD = {9: range(3, 7), 10: range(2, 10), 11: range(2, 11)}
_DOUBLE_SOFT = {13: (5, 6), 14: (5, 6), 15: (4, 5, 6), 16: (4, 5, 6), 17: range(3, 7)}
_DOUBLE_SOFT |= {18: range(3, 7)}
_STAND_HARD = {12: (4, 5, 6), 13: _WEAK, 14: _WEAK, 15: _WEAK, 16: _WEAK}
_STAND_HARD |= dict.fromkeys(range(17, 22), _ALL)
_STAND_SOFT = {18: range(2, 9), 19: _ALL, 20: _ALL, 21: _ALL}
# What changes when the dealer hits a soft 17, as (total, soft, the dealer's card).
_H17_DOUBLE = {(11, False, 1), (18, True, 2), (19, True, 6)}
_H17_SURRENDER = {(15, False, 1), (16, False, 1), (17, False, 1)}


def basic_strategy(values: Sequence[int], total: int, up: int, h17: bool) -> Iterator[Play]:
    """The chart's plays in order of preference. Take the first that is allowed."""
    soft = total != sum(values)
    if len(values) == 2:
        if h17 and (total, soft, up) in _H17_SURRENDER:
            yield "surrender"
        if values[0] == values[1] and up in _SPLIT.get(values[0], ()):
            yield "split"
        if not soft and up in _SURRENDER.get(total, ()):
            yield "surrender"
        doubles = (_DOUBLE_SOFT if soft else _DOUBLE_HARD).get(total, ())
        if up in doubles or (h17 and (total, soft, up) in _H17_DOUBLE):
            yield "double"
    yield "stand" if up in (_STAND_SOFT if soft else _STAND_HARD).get(total, ()) else "hit"


class Autopilot(System[BlackjackOptions]):
    def start(self) -> None:
        self.wake()

    def period(self) -> int:
        return self.options.deal_speed * (5 if self.world.result else 2)

    @on(DecisionOwed, Finished)
    def look(self, _: Event) -> None:
        self.wake()

    def process(self) -> None:
        world, table = self.world, self.world.one(Table)
        if table.phase == "betting":
            world.act(Deal())
            if table.phase != "betting":  # Otherwise that took a new bankroll.
                self.park()
            return
        self.park()
        if table.phase == "insurance":
            world.act(Choose("decline"))
        elif table.phase == "playing":
            (hand, _), up = active_hand(world), dealers_hand(world).values[0]
            for play in basic_strategy(hand.values, hand.total, up, self.options.h17):
                if not refusal(world, play):
                    world.act(Choose(play))
                    return
