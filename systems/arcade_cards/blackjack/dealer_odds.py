"""How the dealer's hand ends, for any shoe.

The chance of drawing a set of cards does not depend on their order. So the sets on which the
dealer can finish are listed once, each with the number of orders that lead there, and a shoe
costs one multiplication for each.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from operator import mul

from arcade_cards.blackjack.house import dealer_draws
from arcade_cards.cards import ACE, LIMIT, TEN, best_total

VALUES = range(ACE, TEN + 1)
BUST = LIMIT + 1


def blackjack_hole(up: int) -> int:
    """The hole card that makes a blackjack, or 0 if none does."""
    return {ACE: TEN, TEN: ACE}.get(up, 0)


class DealerOdds:
    def __init__(self, up: int, h17: bool) -> None:
        # The sets form a tree, in which a node is its parent's cards and one more.
        self._nodes: list[tuple[int, int, int, int]] = []
        self._numbers: dict[tuple[int, ...], int] = {(): 0}
        self._ends: dict[int, tuple[list[int], list[int]]] = {}
        drawing: Counter[tuple[int, ...]]
        drawing = Counter((value,) for value in VALUES if value != blackjack_hole(up))
        while drawing:
            longer: Counter[tuple[int, ...]] = Counter()
            for cards, orders in drawing.items():
                hard, has_ace = up + sum(cards), ACE in (up, *cards)
                if dealer_draws(hard, has_ace, h17):
                    for value in VALUES:
                        longer[tuple(sorted((*cards, value)))] += orders
                else:
                    total = min(best_total(hard, has_ace), BUST)
                    nodes, weights = self._ends.setdefault(total, ([], []))
                    nodes.append(self._number(cards))
                    weights.append(orders)
            drawing = longer

    def _number(self, cards: tuple[int, ...]) -> int:
        if cards not in self._numbers:
            *earlier, last = cards
            parent = self._number(tuple(earlier))
            self._nodes.append((parent, last, earlier.count(last), len(earlier)))
            self._numbers[cards] = len(self._nodes)
        return self._numbers[cards]

    def totals(self, counts: Sequence[int]) -> dict[int, float]:
        """The chance of each final total, blackjack left out. `counts[v]` cards are worth v."""
        size = sum(counts)
        one_of = [1 / (size - drawn) if size > drawn else 0.0 for drawn in range(LIMIT)]
        chances = [1.0]
        add = chances.append
        for parent, value, alike, drawn in self._nodes:
            add(chances[parent] * (counts[value] - alike) * one_of[drawn])
        return {
            total: sum(map(mul, weights, map(chances.__getitem__, nodes)))
            for total, (nodes, weights) in self._ends.items()
        }


dealer_odds = cache(DealerOdds)
