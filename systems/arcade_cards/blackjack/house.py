"""The house rules that the table, the coach and the bot all go by."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from arcade_cards.blackjack.events import Play
from arcade_cards.cards import ACE, LIMIT, best_total

MOST_HANDS = 4
PLAYS: tuple[Play, ...] = ("stand", "hit", "double", "split", "surrender")
INSURANCE: tuple[Play, ...] = ("decline", "insure")


PAYOUTS = {"3:2": 150, "6:5": 120, "1:1": 100}
"""What a blackjack wins, in hundredths of the bet."""
DOUBLES = {"any": None, "9-11": range(9, 12), "10-11": range(10, 12)}
"""The hard totals that may double, where not every hand may."""


class Rules(NamedTuple):
    """All about a table that bears on how to play a hand."""

    decks: int = 6
    h17: bool = False
    surrender: bool = True
    payout_percent: int = 150
    double_after_split: bool = True
    double: str = "any"
    resplit_aces: bool = False
    hole_card: bool = True


class Refusal(Enum):
    """Why a play cannot be made. The screen has a sentence for each reason."""

    SPLIT_ACE = auto()
    NO_DOUBLE_AFTER_SPLIT = auto()
    WRONG_TOTAL = auto()
    ACES_SPLIT_ONCE = auto()
    NO_SURRENDER = auto()
    NOT_FIRST_TWO = auto()
    SPLIT_HAND = auto()
    NOT_A_PAIR = auto()
    TOO_MANY_HANDS = auto()
    INSURANCE_FIRST = auto()
    NO_INSURANCE = auto()
    DEAL_FIRST = auto()
    TOO_LITTLE = auto()
    NOT_ASKED = auto()


def dealer_draws(hard: int, has_ace: bool, *, h17: bool) -> bool:
    """Whether the dealer takes a card. `hard` is the hand's sum with aces as 1."""
    total = best_total(hard, has_ace)
    is_soft_17 = total == 17 and total != hard
    return total < 17 or (h17 and is_soft_17)


def stands_by_itself(values: Sequence[int], hands: int, rules: Rules) -> bool:
    """Whether a hand leaves no decision, with that many hands on the table.

    A split ace has a choice only if it may split again.
    """
    if hands > 1 and values[0] == ACE:
        return objection("split", values, hands, rules) is not None
    return best_total(sum(values), ACE in values) >= LIMIT


def objection(play: Play, values: Sequence[int], hands: int, rules: Rules) -> Refusal | None:
    """Why these cards cannot make this play, with that many hands on the table."""
    split_ace = hands > 1 and values[0] == ACE
    if play == "stand":
        return None
    if play == "surrender" and not rules.surrender:
        return Refusal.NO_SURRENDER
    if split_ace and play in ("hit", "double"):
        return Refusal.SPLIT_ACE
    if play == "hit":
        return None
    if len(values) > 2:
        return Refusal.NOT_FIRST_TWO
    if play == "surrender":
        return Refusal.SPLIT_HAND if hands > 1 else None
    if play == "double":
        if hands > 1 and not rules.double_after_split:
            return Refusal.NO_DOUBLE_AFTER_SPLIT
        totals = DOUBLES[rules.double]
        if totals and (ACE in values or sum(values) not in totals):
            return Refusal.WRONG_TOTAL
        return None
    if values[0] != values[1]:
        return Refusal.NOT_A_PAIR
    if split_ace and not rules.resplit_aces:
        return Refusal.ACES_SPLIT_ONCE
    return Refusal.TOO_MANY_HANDS if hands == MOST_HANDS else None


@lru_cache(4096)
def plays_for(values: tuple[int, ...], hands: int, rules: Rules) -> tuple[Play, ...]:
    """The plays that these cards may make, with that many hands on the table."""
    return tuple(play for play in PLAYS if not objection(play, values, hands, rules))
