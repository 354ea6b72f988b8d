"""The house rules that the table, the coach and the bot all go by."""

from collections.abc import Sequence
from enum import Enum, auto

from arcade_cards.blackjack.events import Play
from arcade_cards.cards import ACE, LIMIT, best_total

MOST_HANDS = 4
PLAYS: tuple[Play, ...] = ("stand", "hit", "double", "split", "surrender")
INSURANCE: tuple[Play, ...] = ("decline", "insure")


class Refusal(Enum):
    NO_SURRENDER = auto()
    NOT_FIRST_TWO = auto()
    SPLIT_HAND = auto()
    NOT_A_PAIR = auto()
    TOO_MANY_HANDS = auto()
    INSURANCE_FIRST = auto()
    NO_INSURANCE = auto()
    DEAL_FIRST = auto()
    TOO_LITTLE = auto()


def dealer_draws(hard: int, has_ace: bool, h17: bool) -> bool:
    total = best_total(hard, has_ace)
    return total < 17 or (h17 and total == 17 and total != hard)


def stands_by_itself(values: Sequence[int], total: int, split: bool) -> bool:
    return total >= LIMIT or (split and values[0] == ACE)


def objection(play: Play, values: Sequence[int], hands: int, no_surrender: bool) -> Refusal | None:
    """Why these cards cannot make this play, with that many hands on the table."""
    if play in ("hit", "stand"):
        return None
    if play == "surrender" and no_surrender:
        return Refusal.NO_SURRENDER
    if len(values) > 2:
        return Refusal.NOT_FIRST_TWO
    if play == "surrender" and hands > 1:
        return Refusal.SPLIT_HAND
    if play == "split" and values[0] != values[1]:
        return Refusal.NOT_A_PAIR
    if play == "split" and hands == MOST_HANDS:
        return Refusal.TOO_MANY_HANDS
    return None
