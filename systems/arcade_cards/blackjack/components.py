"""The state of a table. All money is in cents."""

from dataclasses import dataclass, field
from typing import Literal

from arcade_cards.blackjack.coach import Spot
from arcade_cards.blackjack.events import Grade, Play
from arcade_cards.cards import ACE, LIMIT, best_total


@dataclass(slots=True)
class Shoe:
    cards: list[int]
    size: int
    discards: list[int] = field(default_factory=list)
    shuffled: bool = False
    """Whether that happened in this round."""


@dataclass(slots=True)
class Hand:
    bet: int = 0
    split: bool = False
    cards: list[int] = field(default_factory=list)
    values: list[int] = field(default_factory=list)
    """What each card counts, with an ace as 1."""
    total: int = 0
    closed_by: Literal["stand", "double", "surrender"] | None = None
    gain: int = 0

    def take(self, card: int, value: int) -> None:
        self.cards.append(card)
        self.values.append(value)
        self.total = best_total(sum(self.values), ACE in self.values)

    @property
    def soft(self) -> bool:
        return self.total != sum(self.values)

    @property
    def blackjack(self) -> bool:
        return self.total == LIMIT and len(self.cards) == 2 and not self.split


@dataclass(slots=True)
class Table:
    bankroll: int
    bet: int
    phase: Literal["betting", "opening", "insurance", "drawing", "playing", "dealer"] = "betting"
    dealer: Hand = field(default_factory=Hand)
    hole_shown: bool = False
    hands: list[Hand] = field(default_factory=list)
    active: int = 0
    insurance: int = 0
    gain: int = 0
    """Of the last round."""
    refused: Play | Literal["bet", "offer"] | None = None
    """What could not be had last: a play, a bet in mid-round, or the offer of insurance."""


@dataclass(slots=True)
class Decision:
    spot: Spot
    play: Play
    bet: int


@dataclass(slots=True)
class Coach:
    shows_tip: bool = False
    ungraded: list[Decision] = field(default_factory=list)
    graded: int = 0
    correct: int = 0
    lost_cents: float = 0.0
    last: tuple[Play, Grade] | None = None
    """The play just made, and its grade."""
