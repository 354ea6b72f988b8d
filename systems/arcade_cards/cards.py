"""Cards are entities. A deck, a hand and the discards are lists of them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from arcade_ecs import BadInput, Event, Option, World, quoted

LIMIT = 21
ACE = 1
TEN = 10
KING = 13
VALUE_OF = tuple(min(rank, TEN) for rank in range(KING + 1))
"""What each rank counts in blackjack, with an ace as 1."""
RANK_NAMES = ("", "A", *map(str, range(2, 11)), "J", "Q", "K")
_RANK_OF_SPELLING = {name: rank for rank, name in enumerate(RANK_NAMES) if rank} | {
    "T": TEN,
    "1": ACE,
}


@dataclass(slots=True)
class Card:
    rank: int
    suit: str = "♠"


class CardDealt(Event, frozen=True):
    """A card has left the deck, or has been turned over."""


def best_total(hard: int, has_ace: bool) -> int:
    """A hand's total, from its sum with aces as 1. One ace counts 11 if that fits."""
    return hard + 10 if has_ace and hard + 10 <= LIMIT else hard


def ranks_of(world: World, pile: Sequence[int]) -> tuple[int, ...]:
    return tuple([world.get(entity, Card).rank for entity in pile])


def stack(world: World, pile: list[int], ranks: Sequence[int]) -> None:
    """Bring cards of these ranks to the top of a pile, its end, to be dealt in this order."""
    top = [pile.pop(ranks_of(world, pile).index(rank)) for rank in ranks]
    pile += reversed(top)


class Ranks(Option[tuple[int, ...]]):
    """A list of cards, such as `A,9,K`. A recording holds them as the numbers 1 to 13."""

    metavar = "CARDS"
    names: Sequence[str] = RANK_NAMES
    spellings = _RANK_OF_SPELLING

    def parse(self, raw: object) -> tuple[int, ...]:
        if isinstance(raw, list | tuple):
            raw = ",".join(
                self.names[rank] if rank in range(ACE, KING + 1) else str(rank) for rank in raw
            )
        words = re.findall(r"[^,;\s]+", str(raw).upper())
        for word in words:
            if word not in self.spellings:
                span = f"{self.names[ACE]} to {self.names[KING]}"
                raise BadInput(f"{quoted(word)} is not a card; use {span}, with commas between")
        return tuple(self.spellings[word] for word in words)

    def show(self, value: tuple[int, ...]) -> str:
        return ",".join(self.names[rank] for rank in value)


class Numbers(Ranks):
    """A list of cards that go by number, such as `13,12,9`."""

    names = tuple(map(str, range(KING + 1)))
    spellings = _RANK_OF_SPELLING | {str(rank): rank for rank in range(TEN, KING + 1)}
