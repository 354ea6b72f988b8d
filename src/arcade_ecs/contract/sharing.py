"""How a game gets a daily game, challenge codes, and a result to paste."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from arcade_ecs.contract.statistics import Played
from arcade_ecs.engine.world import World

SHORT_SEEDS = 2**32
"""A game that is shared takes its seeds from so many, to keep its codes short."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Sharing:
    """`Sharing()` is enough for a game that its seed and its options decide."""

    daily: Callable[[int], Mapping[str, object]] = lambda weekday: {}
    """The options of the daily game, for a day of the week. Monday is 0."""
    same_game: Callable[[World], Mapping[str, object]] = lambda world: {}
    """Further options that a friend needs to get this game, such as a board's first cell."""
    score_text: Callable[[int], str] = "{:,}".format
    """Words the score to beat."""
    summary: Callable[[Played], str] = lambda played: ""
    """A few words for the text to paste. They must give nothing of the game away."""
    progress: Callable[[Played], float] | None = None
    """How far the player came, from 0 to 1. The text to paste shows it as a bar."""
