"""The expected gain of every play, for the cards that remain. Plain Python, apart from the ECS.

The player knows that the dealer has no blackjack. Rather than carry that condition through every
draw, each gain is weighted by the chance that it holds, and the weight is divided out at the end.
The unseen hole card may then be treated as drawn last, which changes no probability.
"""

from functools import lru_cache
from typing import NamedTuple

from arcade_cards.blackjack.dealer_odds import BUST, VALUES, blackjack_hole, dealer_odds
from arcade_cards.blackjack.events import Play
from arcade_cards.blackjack.house import MOST_HANDS
from arcade_cards.cards import ACE, LIMIT, TEN, best_total

Counts = tuple[int, ...]
"""How many cards there are of each value, from index 1 (aces) to 10."""


class Spot(NamedTuple):
    """A decision, and all that the player can know at it."""

    hand: tuple[int, ...]
    up: int
    unseen: Counts
    """The shoe and the hole card."""
    discards: Counts
    h17: bool
    hands: int
    plays: tuple[Play, ...]


class Advice(NamedTuple):
    gains: dict[Play, float]
    """For each legal play, per unit bet."""
    estimated: tuple[Play, ...]

    @property
    def best(self) -> Play:
        return max(self.gains, key=self.gains.__getitem__)


class _RunsDry(Exception):
    pass


@lru_cache(8)
def advise(spot: Spot) -> Advice:
    """Exact, except for a split, and for a shoe so short that it may run dry."""
    if "insure" in spot.plays:
        return Advice(
            {"decline": 0.0, "insure": 1.5 * spot.unseen[TEN] / sum(spot.unseen) - 0.5}, ()
        )
    try:
        return Advice(_Coach(spot).gains(spot.unseen), ("split",))
    except _RunsDry:
        refilled = tuple(map(sum, zip(spot.unseen, spot.discards, strict=True)))
        return Advice(_Coach(spot).gains(refilled), spot.plays)


class _Coach:
    """Every method returns a gain times the chance that the dealer has no blackjack."""

    def __init__(self, spot: Spot) -> None:
        self._spot, self._dealer = spot, dealer_odds(spot.up, spot.h17)
        self._endings: dict[Counts, dict[int, float]] = {}
        self._hits: dict[tuple[int, bool, Counts], float] = {}

    def gains(self, shoe: Counts) -> dict[Play, float]:
        hand, weight = self._spot.hand, self._no_blackjack(shoe)
        hard, has_ace = sum(hand), ACE in hand
        if len(hand) == 2 and self._spot.hands == 1 and best_total(hard, has_ace) == LIMIT:
            return {"stand": 1.5}
        ways = {
            "stand": lambda: self._stand(hard, has_ace, shoe),
            "hit": lambda: self._hit(hard, has_ace, shoe),
            "double": lambda: self._double(hard, has_ace, shoe),
            "split": lambda: self._split(hand[0], shoe),
            "surrender": lambda: -weight / 2,
        }
        return {play: ways[play]() / weight for play in self._spot.plays}

    def _no_blackjack(self, shoe: Counts) -> float:
        return 1 - shoe[blackjack_hole(self._spot.up)] / sum(shoe)

    def _draws(self, shoe: Counts) -> list[tuple[int, float, Counts]]:
        """Each card that can come, its chance, and the shoe without it."""
        if (size := sum(shoe)) <= 1:
            raise _RunsDry
        return [
            (value, shoe[value] / size, (*shoe[:value], shoe[value] - 1, *shoe[value + 1 :]))
            for value in VALUES
            if shoe[value]
        ]

    def _stand(self, hard: int, has_ace: bool, shoe: Counts) -> float:
        if hard > LIMIT:
            return -self._no_blackjack(shoe)
        if shoe not in self._endings:
            self._endings[shoe] = self._dealer.totals(shoe)
            if sum(self._endings[shoe].values()) < self._no_blackjack(shoe) - 1e-9:
                raise _RunsDry
        total = best_total(hard, has_ace)
        return sum(
            chance if theirs == BUST or theirs < total else -chance
            for theirs, chance in self._endings[shoe].items()
            if theirs != total
        )

    def _hit(self, hard: int, has_ace: bool, shoe: Counts) -> float:
        key = (hard, has_ace, shoe)
        if key not in self._hits:
            self._hits[key] = sum(
                chance * self._best(hard + value, has_ace or value == ACE, rest)
                for value, chance, rest in self._draws(shoe)
            )
        return self._hits[key]

    def _best(self, hard: int, has_ace: bool, shoe: Counts) -> float:
        total = best_total(hard, has_ace)
        if total >= LIMIT:
            return self._stand(hard, has_ace, shoe)
        if total < 17 and hard + TEN <= LIMIT:  # A card can do this hand no harm.
            return self._hit(hard, has_ace, shoe)
        return max(self._stand(hard, has_ace, shoe), self._hit(hard, has_ace, shoe))

    def _double(self, hard: int, has_ace: bool, shoe: Counts) -> float:
        return 2 * sum(
            chance * self._stand(hard + value, has_ace or value == ACE, rest)
            for value, chance, rest in self._draws(shoe)
        )

    def _split(self, card: int, shoe: Counts) -> float:
        """An estimate: each hand is valued as if the others took no cards from the shoe."""
        paired = unpaired = 0.0
        for value, chance, rest in self._draws(shoe):
            hand = (card + value, ACE in (card, value), rest)
            gain = (
                self._stand(*hand) if card == ACE else max(self._best(*hand), self._double(*hand))
            )
            if value == card:
                paired = gain
            else:
                unpaired += chance * gain / (1 - shoe[card] / sum(shoe))

        def hands_to_come(waiting: int, spare: int, alike: int, size: int) -> float:
            """Over the second cards of the waiting hands, splitting again while that is allowed."""
            if not waiting:
                return 0.0
            again = min(max(alike, 0) / max(size, 1), 1.0)
            if spare:
                if_alike = hands_to_come(waiting + 1, spare - 1, alike - 1, size - 1)
            else:
                if_alike = paired + hands_to_come(waiting - 1, 0, alike - 1, size - 1)
            if_not = unpaired + hands_to_come(waiting - 1, spare, alike, size - 1)
            return again * if_alike + (1 - again) * if_not

        spare = 0 if card == ACE else MOST_HANDS - self._spot.hands - 1
        return hands_to_come(2, spare, shoe[card], sum(shoe))


def counts_of(values: list[int]) -> Counts:
    return tuple(values.count(value) for value in range(TEN + 1))
