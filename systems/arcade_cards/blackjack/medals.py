"""The medals. They are for right answers, since the money won is mostly luck."""

from functools import partial

from arcade_cards.blackjack.details import _stored_decisions
from arcade_cards.blackjack.rules.count_drills import PACES, WARM_UP
from arcade_ecs import Medal, Outcome, Played

_TIMED_PACES = [pace.name for pace in PACES if pace != WARM_UP]


def _played_right(played: Played, *, by_index: bool) -> bool | None:
    """Whether a hand was played right. None if it had no graded decision of that kind."""
    decisions = _stored_decisions(played.details)
    if not decisions or ("by_index" in played.details) != by_index:
        return None
    return all(decision.right for decision in decisions)


def _followed_the_chart(played: Played) -> bool | None:
    return _played_right(played, by_index=False)


def _followed_an_index(played: Played) -> bool | None:
    return _played_right(played, by_index=True)


def _counted_deck_within(seconds: int, played: Played) -> bool | None:
    if played.details.get("pace") not in _TIMED_PACES:
        return None
    return played.outcome is Outcome.WON and played.details["took_ms"] < 1000 * seconds


def _gave_true_count(played: Played) -> bool | None:
    if played.details.get("drill") != "true-count":
        return None
    return played.outcome is Outcome.WON


def _gave_hidden_count(played: Played) -> bool | None:
    return played.details.get("count_right")


_medal = partial(Medal, practice=True)
"""A medal that drills and coached rounds can earn, though they are not ranked.

The medals are for right answers, since the money won is mostly luck.
"""

MEDALS = (
    _medal("By the book", "play 20 graded hands right in a row", _followed_the_chart, 20),
    _medal("Counter", "count down a deck in 60 s", partial(_counted_deck_within, 60)),
    _medal("Tray reader", "give 10 true counts right in a row", _gave_true_count, 10),
    _medal("Cool head", "give a hidden count 10 times running", _gave_hidden_count, 10),
    _medal("Illustrious", "make 18 index plays right in a row", _followed_an_index, 18),
    _medal("Quick count", "count down a deck in 25 s", partial(_counted_deck_within, 25)),
)
