"""The best play for the cards that remain."""

from functools import lru_cache
from math import inf
from typing import NamedTuple

from arcade_cards.blackjack.events import Play
from arcade_cards.blackjack.house import Rules
from arcade_cards.blackjack.solver.gains import Counts, Gains, RunsDry
from arcade_cards.cards import TEN

_LARGE_SHOE = 52
_EXACT_DRAWS = 7
"""In a large shoe, a hand of more draws is so rare that an estimate moves no gain by 1e-8."""


class Spot(NamedTuple):
    """A decision, and all that the player can know at it."""

    hand: tuple[int, ...]
    up: int
    """The value of the dealer's open card."""
    unseen: Counts
    """The cards of the shoe, and the hole card."""
    discards: Counts
    rules: Rules
    hands: int
    """How many hands the player has on the table."""
    plays: tuple[Play, ...]


class Advice(NamedTuple):
    gains: dict[Play, float]
    """The expected gain of each legal play, per unit bet."""
    estimated: tuple[Play, ...]

    @property
    def best(self) -> Play:
        return max(self.gains, key=self.gains.__getitem__)


def _gains_from(shoe: Counts, spot: Spot) -> dict[Play, float]:
    exact_cards = _EXACT_DRAWS if sum(shoe) >= _LARGE_SHOE else inf
    return Gains(shoe, spot.up, spot.rules, exact_cards).of(spot.hand, spot.plays, spot.hands)


@lru_cache(8)
def advise(spot: Spot) -> Advice:
    """The gain of each play: exact, but for a split and for a shoe so short that it may run dry."""
    if "insure" in spot.plays:
        insured = 1.5 * spot.unseen[TEN] / sum(spot.unseen) - 0.5
        return Advice({"decline": 0.0, "insure": insured}, estimated=())
    try:
        return Advice(_gains_from(spot.unseen, spot), estimated=("split",))
    except RunsDry:
        refilled = tuple(map(sum, zip(spot.unseen, spot.discards, strict=True)))
        return Advice(_gains_from(refilled, spot), estimated=spot.plays)
