"""The house rules that the table, the coach and the bot all go by."""

from collections.abc import Sequence

from arcade_cards.blackjack.events import Play
from arcade_cards.cards import ACE, LIMIT, best_total

MOST_HANDS = 4
PLAYS: tuple[Play, ...] = ("stand", "hit", "double", "split", "surrender")
INSURANCE: tuple[Play, ...] = ("decline", "insure")


def dealer_draws(hard: int, has_ace: bool, h17: bool) -> bool:
    total = best_total(hard, has_ace)
    return total < 17 or (h17 and total == 17 and total != hard)


def stands_by_itself(values: Sequence[int], total: int, split: bool) -> bool:
    return total >= LIMIT or (split and values[0] == ACE)


def objection(play: Play, values: Sequence[int], hands: int, no_surrender: bool) -> str:
    """Why these cards cannot make this play, with that many hands on the table, or nothing."""
    if play in ("hit", "stand"):
        return ""
    if play == "surrender" and no_surrender:
        return "This table has no surrender."
    if len(values) > 2:
        return f"You can {play} only on your first two cards."
    if play == "surrender" and hands > 1:
        return "A split hand cannot surrender."
    if play == "split" and values[0] != values[1]:
        return "Only two cards of equal value can split."
    if play == "split" and hands == MOST_HANDS:
        return "You can split to four hands at most."
    return ""
