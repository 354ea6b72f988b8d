"""How a game adds its own figures to the scores."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from arcade_ecs.engine.events import Outcome


class Played(NamedTuple):
    outcome: Outcome
    score: int | None
    ranked: bool
    finished_at: str
    """As `2026-12-25T18:00:00Z`."""
    details: Mapping[str, Any]
    """From `Game.details`. An old result may have none."""
    level: str = ""
    practice: bool = False
    """Whether its luck could be known beforehand, as with a seed."""


class Statistics:
    """Sums up results one by one. The sum is stored, so a long history costs nothing."""

    revision: ClassVar[int] = 1
    """Raise it when `add` changes, and all results are added again."""
    by_level: ClassVar[bool] = True
    is_about_winning: ClassVar[bool] = True
    """If not, as where most good runs end in a loss, the scores show no win rate and no streak."""

    def __init__(self, summary: dict[str, Any]) -> None:
        self.summary = summary
        """Plain data, at first empty."""
        self.kept: Mapping[str, Any] = {}
        """The game's kept values as they are now, once all results have been added."""

    def add(self, played: Played) -> None:
        raise NotImplementedError

    def lead(self) -> str:
        """What its players care about most, in a few words. By default it is the best score."""
        return ""

    def figures(self) -> Mapping[str, str]:
        """Values by caption, for the head of a level's page."""
        return {}

    def tables(self) -> Sequence[Sequence[Sequence[str]]]:
        """Each is rows of cells, with the headings first."""
        return ()

    def columns(self, played: Played) -> Mapping[str, str]:
        """Values by heading, for a row of the top ten."""
        return {}

    def standing(self, played: Played, place: int | None) -> str:
        """For the end screen, after a ranked game. `place` is in the top ten, from 1."""
        return ""
