"""What a game shows to a bot, and which moves it takes from one."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf
from typing import Any, NamedTuple

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.events import Action, Outcome, Result
from arcade_ecs.engine.world import World

REST_MS = 1500
"""How long a bot rests after a round, so that whoever watches can read how it ended."""
PATIENCE = 300
"""How often in a row a bot may do nothing while the game waits for it."""
_REWARDS = {Outcome.WON: 1.0, Outcome.LOST: -1.0, Outcome.DRAW: 0.0}
_PARAMETERS = {
    "see": ("world",),
    "all_moves": ("options",),
    "actions": ("move", "seen"),
    "features": ("options",),
    "reward": ("before", "after", "result"),
}


class Feature(NamedTuple):
    """One part of what a learner observes: whole numbers from `low` to `high`."""

    low: int
    high: int
    of: Callable[[Any], Any]
    """Takes the numbers from what is seen. Rows that are left out are filled with 0.

    In a feature that has a shape, None counts as `low`.
    """
    shape: tuple[int, ...] = ()


def by_outcome(before: Any, after: Any, result: Result | None) -> float:
    """The default of `Bots.reward`."""
    return _REWARDS[result.outcome] if result else 0.0


def as_it_is(move: Any, seen: Any) -> Sequence[Action]:
    """The default of `Bots.actions`."""
    if not isinstance(move, Action):
        raise BadInput(f"the move {move!r} is no Action, so the game's Bots needs `actions`")
    return (move,)


def check_seen(seen: Any) -> None:
    if not isinstance(getattr(seen, "moves", None), Sequence):
        raise BadInput("what the game's `see` gives needs a field `moves`, with a tuple of them")


def _takes(function: Any, count: int) -> bool:
    """Whether the function can be called with that many arguments."""
    try:
        with suppress(ValueError):  # A built-in function may have no signature.
            inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    return True


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Bots:
    """Gives a game `--bot` and a Gymnasium environment."""

    see: Callable[[World], Any]
    """What a player could see, as a named tuple of plain data. Its `moves` are legal now."""
    all_moves: Callable[[Any], Sequence[Any]]
    """Every move with these options, in a fixed order. BadInput says that no bot can play them."""
    actions: Callable[[Any, Any], Sequence[Action]] = as_it_is
    """What a person would do to make a move. By default, the move is an action."""
    pace_ms: int = 200
    """The least time between two moves."""
    options: Mapping[str, object] = field(default_factory=dict)
    """What a bot gets in place of the defaults and the settings."""
    next_round: Action | None = None
    """Sent for the bot between rounds, where there is nothing to decide."""
    features: Callable[[Any], Mapping[str, Feature]] | None = None
    """A learner's observation with these options, by name. Gymnasium needs it."""
    reward: Callable[[Any, Any, Result | None], float] = by_outcome
    """A step's reward, from what was seen before and after it, and the result if one came."""
    penalty: float | None = None
    """What an illegal action costs while the game waits. By default, a win's lead over a loss."""

    def __post_init__(self) -> None:
        for name, parameters in _PARAMETERS.items():
            function = getattr(self, name)
            if name == "features" and function is None:
                continue
            if not _takes(function, len(parameters)):
                form = f"lambda {', '.join(parameters)}: ..."
                raise TypeError(f"in Bots, {name} takes a function such as `{form}`")
        if type(self.pace_ms) is not int or self.pace_ms < 1:
            raise ValueError(f"pace_ms takes whole milliseconds from 1, unlike {self.pace_ms!r}")
        penalty = self.penalty
        if penalty is not None and not (isinstance(penalty, int | float) and 0 < penalty < inf):
            raise ValueError(f"penalty takes a number above 0, unlike {penalty!r}")
