"""Awards for skill. They are worked out from the stored results, so old results earn them too."""

from collections.abc import Callable
from dataclasses import dataclass

from arcade_ecs.contract.statistics import Played


@dataclass(frozen=True, eq=False, repr=False)
class Medal:
    """Only the player's own results without help count, and none with changed speeds."""

    name: str
    feat: str
    """What it takes, as an order: `win without a miss`."""
    earned: Callable[[Played], bool | None]
    """None for a result that has no bearing on it. A detail that is missing counts as None."""
    in_a_row: int = 1
    practice: bool = False
    """Whether unranked results count too, such as those of a drill. A seed's never do."""
