"""The computer's three ways to play. Each says whether to draw a card."""

from collections.abc import Callable, Mapping
from functools import lru_cache

from arcade_cards.duel.solver import Position, total, values

CAUTIOUS_TOTAL = 12
"""The total from which the easy and the fair rival fear a bust, whichever cards are gone."""


def _easy(seen: Position) -> bool:
    """The easy rival looks at its own hand alone."""
    return total(seen.mine, seen.scoring) < CAUTIOUS_TOTAL


def _fair(seen: Position) -> bool:
    """The fair rival watches both hands, so it never stands behind or risks a sure win."""
    is_behind = total(seen.mine, seen.scoring) < total(seen.theirs, seen.scoring)
    return is_behind or (_easy(seen) and not seen.theirs_stood)


@lru_cache(4096)  # Its exact fractions cost more than the rest of a turn.
def _perfect(seen: Position) -> bool:
    return values(seen).should_hit


RIVALS: Mapping[str, Callable[[Position], bool]] = {
    "easy": _easy,
    "fair": _fair,
    "perfect": _perfect,
}
