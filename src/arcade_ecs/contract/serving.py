"""What a game declares for a server: its seats, and which results are compared."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from arcade_ecs.engine.events import Action
from arcade_ecs.engine.world import World


@dataclass(frozen=True, eq=False, repr=False)
class Seats:
    """How several people play one game, each at a terminal of their own.

    Seats count from 0. `world.seat` says who acts, and `finish` takes a result for each.
    """

    count: int
    options: Callable[[Sequence[str]], Mapping[str, object]]
    """The options for a game between people of these names, in the order of their seats."""
    may_act: Callable[[World, int, Action], bool]
    """Whether the person in that seat may do this now."""
    at_one_terminal: Callable[[Any], bool] = lambda options: False
    """Whether with these options seat 0 has the keys and seat 1 the mouse, outside a room."""


@dataclass(frozen=True, eq=False, repr=False)
class SharedLists:
    """Which of a game's results a server compares between its players."""

    levels: Sequence[str] = ()
    """The standard levels, as `Options.category` names them. No other has a list."""
    room_levels: Sequence[str] = ()
    """The levels that count only in a room, between different players."""
    total: Callable[[int, int], str] | None = None
    """If given, lists go by the sum of the scores. The function words a sum and its rounds."""
    least_rounds: int = 100
    """How many rounds it takes to have a place by that sum."""
    team: Callable[[Mapping[str, Any]], Sequence[str]] = lambda details: ()
    """The names of those who share a result, from its details. They share its place too."""
    worst_score: int = 0
    """The lowest score of a round. In a sum it stands for a round that was not played out."""
