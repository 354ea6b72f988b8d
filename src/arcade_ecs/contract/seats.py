"""How a game lets several people play it, each at a terminal of their own."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from arcade_ecs.engine.events import Action
from arcade_ecs.engine.world import World


@dataclass(frozen=True, eq=False, repr=False)
class Seats:
    """Seats count from 0. `world.seat` says who acts, and `finish` takes a result for each."""

    count: int
    options: Callable[[Sequence[str]], Mapping[str, object]]
    """The options for a game between people of these names, in the order of their seats."""
    may_act: Callable[[World, int, Action], bool]
    """Whether the person in that seat may do this now."""
    at_one_terminal: Callable[[Any], bool] = lambda options: False
    """Whether with these options seat 0 has the keys and seat 1 the mouse, outside a room."""
