"""The expected gain of every play against one open card. Plain Python, apart from the ECS.

With a hole card, the player knows that the dealer has no blackjack. Rather than carry that through
every draw, each gain is weighted by the chance that it holds, and the weight is divided out at the
end. The unseen hole card may then be treated as drawn last, which changes no probability.
"""

from collections.abc import Iterable, Sequence
from math import inf

from arcade_cards.blackjack.events import Play
from arcade_cards.blackjack.house import Rules, objection
from arcade_cards.blackjack.solver.dealer_odds import ENDINGS, VALUES, blackjack_hole, dealer_odds
from arcade_cards.cards import ACE, LIMIT, TEN, best_total

Counts = tuple[float, ...]
"""How many cards there are of each value, from index 1 (aces) to 10. An average has fractions."""
Out = int
"""The cards that have left the shoe, packed into a number that makes a quick key.

Byte 5 counts the fives, and so on for each value. Byte 0, which is `out & 255`, counts them all.
"""
_ONE_CARD = [1 + (1 << 8 * value) for value in range(TEN + 1)]
"""For each value, what one card of it adds to an `Out`."""
_SMALLEST_SHOE_TO_ESTIMATE = 30
_EXACT_CARDS_IN_A_SPLIT = 3


class RunsDry(Exception):
    """The shoe may not last the round."""


def counts_of(values: Sequence[int]) -> Counts:
    return tuple(values.count(value) for value in range(TEN + 1))


def full_shoe(decks: int) -> Counts:
    """A deck has four cards of each value up to 9, and sixteen that are worth ten."""
    return (0, *[4 * decks] * 9, 16 * decks)


def without(shoe: Counts, card: int) -> Counts:
    """The shoe with one card of that value taken out."""
    counts = list(shoe)
    counts[card] -= 1
    return tuple(counts)


class Gains:
    """The gains of hands against one open card, from one shoe.

    A hand is `hard`, its sum with aces as 1, and `has_ace`. The private methods return gains that
    are still multiplied by `_weight`.
    """

    def __init__(self, shoe: Counts, up: int, rules: Rules, exact_cards: float = inf) -> None:
        """With more than `exact_cards` out, the dealer's odds are estimated."""
        self._shoe = shoe
        self._size = sum(shoe)
        self._rules = rules
        self._dealer = dealer_odds(up, h17=rules.h17)
        self._hole = blackjack_hole(up)
        self._exact_cards = exact_cards
        self._endings: dict[Out, list[float]] = {}
        self._bests: dict[tuple[int, bool, Out], float] = {}

    def of(
        self, hand: Sequence[int], plays: Iterable[Play], hands: int = 1, out: Sequence[int] = ()
    ) -> dict[Play, float]:
        """The gain of each of these plays, per unit bet. `out` is taken from the shoe first."""
        gone = sum(_ONE_CARD[value] for value in out)
        hard = sum(hand)
        has_ace = ACE in hand
        weight = self._weight(gone)
        if len(hand) == 2 and hands == 1 and best_total(hard, has_ace) == LIMIT:
            return {"stand": self._rules.payout_percent / 100 * self._no_blackjack(gone) / weight}
        ways = {
            "stand": lambda: self._stand(hard, has_ace, gone),
            "hit": lambda: self._hit(hard, has_ace, gone),
            "double": lambda: self._double(hard, has_ace, gone),
            "split": lambda: self._split(hand[0], hands, gone),
            "surrender": lambda: -weight / 2,
        }
        return {play: ways[play]() / weight for play in plays}

    def _left(self, value: int, out: Out) -> float:
        return self._shoe[value] - (out >> 8 * value & 255)

    def _no_blackjack(self, out: Out) -> float:
        """The chance that the hole card makes no blackjack."""
        if not self._hole:
            return 1
        return 1 - self._left(self._hole, out) / (self._size - (out & 255))

    def _weight(self, out: Out) -> float:
        """The chance that the round gets past the dealer's peek."""
        return self._no_blackjack(out) if self._rules.hole_card else 1

    def _draws(self, out: Out) -> list[tuple[int, float, Out]]:
        """Each card that can come, its chance, and the cards that are then out."""
        gone = out.to_bytes(TEN + 1, "little")
        shoe = self._shoe
        size = self._size - gone[0]
        if size <= 1:
            raise RunsDry
        return [
            (value, (shoe[value] - gone[value]) / size, out + _ONE_CARD[value])
            for value in VALUES
            if shoe[value] > gone[value]
        ]

    def _dealer_endings(self, out: Out) -> list[float]:
        """The chance of each of `ENDINGS`, with those cards out."""
        if known := self._endings.get(out):
            return known
        gone = out.to_bytes(TEN + 1, "little")
        if gone[0] > self._exact_cards and self._size >= _SMALLEST_SHOE_TO_ESTIMATE:
            # Two cards together change the odds by nearly the sum of what each does alone.
            first = next(_ONE_CARD[value] for value in VALUES if gone[value])
            second = next(_ONE_CARD[value] for value in VALUES if (out - first) >> 8 * value & 255)
            near = map(self._dealer_endings, (out - first, out - second, out - first - second))
            endings = [one + other - neither for one, other, neither in zip(*near, strict=True)]
        else:
            left = [self._shoe[value] - gone[value] for value in VALUES]
            endings = self._dealer.endings([0, *left])
            if sum(endings) < self._no_blackjack(out) - 1e-9:
                raise RunsDry
        self._endings[out] = endings
        return endings

    def _stand(self, hard: int, has_ace: bool, out: Out) -> float:
        if hard > LIMIT:
            return -self._weight(out)
        endings = self._dealer_endings(out)
        place = best_total(hard, has_ace) - ENDINGS.start
        wins = endings[-1] + sum(endings[: max(place, 0)])  # A bust, or a lower total.
        pushes = endings[place] if place >= 0 else 0
        return 2 * wins + pushes - self._weight(out)

    def _hit(self, hard: int, has_ace: bool, out: Out) -> float:
        gain = 0.0
        bests = self._bests
        for value, chance, now_out in self._draws(out):
            if hard + value > LIMIT:
                gain -= chance * self._weight(now_out)
                continue
            hand = (hard + value, has_ace or value == ACE, now_out)
            best = bests.get(hand)
            if best is None:
                best = self._best(*hand)
                bests[hand] = best
            gain += chance * best
        return gain

    def _best(self, hard: int, has_ace: bool, out: Out) -> float:
        """The gain of the better of a hit and a stand."""
        total = best_total(hard, has_ace)
        if total < 17 and hard + TEN <= LIMIT:  # A card can do this hand no harm.
            return self._hit(hard, has_ace, out)
        stand = self._stand(hard, has_ace, out)
        if total == LIMIT or (hard >= 17 and stand >= self._most_by_hitting(hard, out)):
            return stand
        return max(stand, self._hit(hard, has_ace, out))

    def _most_by_hitting(self, hard: int, out: Out) -> float:
        """A bound on a hit's gain, as if every card that does not bust were to win."""
        fitting = sum(self._left(value, out) for value in range(1, LIMIT - hard + 1))
        return 2 * fitting / (self._size - (out & 255)) - self._weight(out)

    def _double(self, hard: int, has_ace: bool, out: Out) -> float:
        return 2 * sum(
            chance * self._stand(hard + value, has_ace or value == ACE, now_out)
            for value, chance, now_out in self._draws(out)
        )

    def _split(self, card: int, hands: int, out: Out) -> float:
        """The gain of a split: an estimate, as if one hand's cards had no effect on the next."""
        exact = self._exact_cards
        self._exact_cards = min(exact, _EXACT_CARDS_IN_A_SPLIT + (out & 255) - 1)
        bests = self._bests
        self._bests = {}  # Later plays must not reuse these estimates.
        try:
            return self._split_estimate(card, hands, out)
        finally:
            self._exact_cards = exact
            self._bests = bests

    def _split_estimate(self, card: int, hands: int, out: Out) -> float:
        """Value one hand with a paired and an unpaired second card, then add up the hands."""
        paired = 0.0
        unpaired = 0.0
        alike = self._left(card, out)
        size = self._size - (out & 255)
        for value, chance, now_out in self._draws(out):
            hand = (card + value, ACE in (card, value), now_out)
            gain = self._stand(*hand) if card == ACE else self._best(*hand)
            if not objection("double", (card, value), hands + 1, self._rules):
                gain = max(gain, self._double(*hand))
            if value == card:
                paired = gain
            else:
                unpaired += chance * gain / (1 - alike / size)

        def gain_to_come(waiting: int, hands: int, alike: float, size: float) -> float:
            """The gain of the hands that wait for a second card, splitting again where it pays."""
            if not waiting:
                return 0.0
            again = min(max(alike, 0) / max(size, 1), 1.0)
            if_alike = paired + gain_to_come(waiting - 1, hands, alike - 1, size - 1)
            if not objection("split", (card, card), hands, self._rules):
                if_alike = max(if_alike, gain_to_come(waiting + 1, hands + 1, alike - 1, size - 1))
            if_not = unpaired + gain_to_come(waiting - 1, hands, alike, size - 1)
            return again * if_alike + (1 - again) * if_not

        return gain_to_come(2, hands + 1, alike, size)
