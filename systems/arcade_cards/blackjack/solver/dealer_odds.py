"""How the dealer's hand ends, for any shoe.

The chance of drawing a set of cards does not depend on their order. So the sets on which the
dealer must draw again are listed once, each with the number of orders that lead there, and a shoe
costs a few multiplications for each.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from operator import mul

from arcade_cards.blackjack.house import dealer_draws
from arcade_cards.cards import ACE, LIMIT, TEN, best_total

VALUES = range(ACE, TEN + 1)
BUST = LIMIT + 1
ENDINGS = range(17, BUST + 1)


def blackjack_hole(up: int) -> int:
    """The hole card that makes a blackjack, or 0 if none does."""
    return {ACE: TEN, TEN: ACE}.get(up, 0)


class DealerOdds:
    """The sets of cards on which the dealer draws again, for one open card.

    The sets form a tree, in which a node is its parent's cards and one more. Node 0 is empty.
    """

    def __init__(self, up: int, *, h17: bool) -> None:
        self._nodes: list[tuple[int, int, float, int]] = []
        """From node 1 on: its parent, its last card, the earlier cards of that value, its size."""
        self._node_of_cards: dict[tuple[int, ...], int] = {(): 0}
        orders_by_last_cards: dict[tuple[tuple[int, int], ...], dict[int, int]] = {}
        held_by_ending: list[Counter[int]] = [Counter() for _ in ENDINGS]
        drawing: Counter[tuple[int, ...]] = Counter({(): 1})
        while drawing:
            longer: Counter[tuple[int, ...]] = Counter()
            for cards, orders in drawing.items():
                node = self._node_for(cards)
                last_cards = []
                for value in VALUES:
                    if not cards and value == blackjack_hole(up):
                        continue
                    hard = up + sum(cards) + value
                    has_ace = ACE in (up, *cards, value)
                    if dealer_draws(hard, has_ace, h17=h17):
                        longer[tuple(sorted((*cards, value)))] += orders
                        continue
                    ending = min(best_total(hard, has_ace), BUST) - ENDINGS.start
                    last_cards.append((value, ending))
                    if value in cards:
                        held_by_ending[ending][node] += orders * cards.count(value)
                if last_cards:
                    orders_by_last_cards.setdefault(tuple(last_cards), {})[node] = orders
            drawing = longer
        self._groups = [
            (last_cards, *_as_lists(orders)) for last_cards, orders in orders_by_last_cards.items()
        ]
        """The nodes that end on the same last cards, with the orders that lead to each."""
        self._held = [_as_lists(held) for held in held_by_ending]
        """For each ending, the last cards that a node holds already, and so cannot draw."""

    def _node_for(self, cards: tuple[int, ...]) -> int:
        """The number of a sorted set's node, which is added if it is new."""
        if cards not in self._node_of_cards:
            earlier = cards[:-1]
            last = cards[-1]
            parent = self._node_for(earlier)
            self._nodes.append((parent, last, float(earlier.count(last)), len(cards)))
            self._node_of_cards[cards] = len(self._nodes)
        return self._node_of_cards[cards]

    def endings(self, counts: Sequence[float]) -> list[float]:
        """The chance of each of `ENDINGS`, blackjack left out. `counts[v]` cards are worth v.

        The solver spends most of its time here, so the sums run through `map` and local names.
        """
        size = sum(counts)
        in_shoe = list(map(float, counts))
        one_card = [1 / (size - drawn) if size > drawn else 0.0 for drawn in range(LIMIT)]
        chances = [one_card[0]]  # The chance of each node's cards, and then of one given card.
        add_chance = chances.append
        chance_of = chances.__getitem__
        for parent, value, alike, drawn in self._nodes:
            add_chance(chances[parent] * (in_shoe[value] - alike) * one_card[drawn])
        endings = [-sum(map(mul, weights, map(chance_of, nodes))) for nodes, weights in self._held]
        for last_cards, nodes, orders in self._groups:
            chance = sum(map(mul, orders, map(chance_of, nodes)))
            for value, ending in last_cards:
                endings[ending] += chance * in_shoe[value]
        return endings


def _as_lists(weights: dict[int, int]) -> tuple[list[int], list[float]]:
    """The nodes and their weights as two lists, which multiply faster than a dictionary."""
    return list(weights), [float(weight) for weight in weights.values()]


dealer_odds = cache(DealerOdds)
