"""Which of a game's results a server compares between its players."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, eq=False, repr=False)
class SharedLists:
    levels: Sequence[str] = ()
    """The standard levels, as `Options.category` names them. No other has a list."""
    room_levels: Sequence[str] = ()
    """Those that count only in a room, between different players."""
    total: Callable[[int, int], str] | None = None
    """Rank by the sum of the scores, and not by the best. It words a sum and its rounds."""
    least_rounds: int = 100
    """How many it takes to have a place by that sum."""
    team: Callable[[Mapping[str, Any]], Sequence[str]] = lambda details: ()
    """The names of those who share a result, from its details. They share its place too."""
    worst_score: int = 0
    """The lowest score of a round. In a sum it stands for a round that was not played out."""
