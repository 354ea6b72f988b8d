"""What a game makes of its results: statistics, medals, a text to share, and a review."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from arcade_ecs.engine.events import Action, Outcome
from arcade_ecs.engine.system import OptionsT
from arcade_ecs.engine.world import World
from arcade_ecs.view.view import View

SHORT_SEEDS = 2**32
"""A game that is shared takes its seeds from so many, to keep its codes short."""


class Played(NamedTuple):
    """One stored result, as a game's statistics and medals get it."""

    outcome: Outcome
    score: int | None
    ranked: bool
    finished_at: str
    """As `2026-12-25T18:00:00Z`."""
    details: Mapping[str, Any]
    """From `Game.details`. An old result may have none."""
    level: str = ""
    practice: bool = False
    """Whether its luck could be known beforehand, as with a seed. Then it earns no medal at all."""


class Statistics:
    """Sums up results one by one. The sum is stored, so a long history costs nothing."""

    revision: ClassVar[int] = 1
    """Raise it when `add` changes, and all results are added again."""
    by_level: ClassVar[bool] = True
    is_about_winning: ClassVar[bool] = True
    """False where most good runs end in a loss. The scores then show no win rate or streak."""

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
        """Each table is rows of cells, with the headings first."""
        return ()

    def columns(self, played: Played) -> Mapping[str, str]:
        """Values by heading, for a row of the top ten."""
        return {}

    def standing(self, played: Played, place: int | None) -> str:
        """Words for the end screen of a ranked game. `place` is in the top ten, from 1."""
        return ""


@dataclass(frozen=True, eq=False, repr=False)
class Medal:
    """An award for skill. It is worked out from the stored results, so old results earn it too.

    Only the player's own results without help count, and none with changed speeds.
    """

    name: str
    feat: str
    """What it takes, as an order: `win without a miss`."""
    earned: Callable[[Played], bool | None]
    """None for a result that has no bearing on it. A detail that is missing counts as None."""
    in_a_row: int = 1
    practice: bool = False
    """Whether unranked results count too, such as those of a drill.

    This is not `Played.practice`. A result with that flag, such as a seed's, never earns a medal.
    """


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Sharing:
    """Gives a game a daily game, challenge codes, and a result to paste.

    `Sharing()` is enough for a game that its seed and its options decide.
    """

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
    hard_days: Sequence[int] = ()
    """The days of the week on which the arcade warns of a hard game, and offers an ordinary one."""


class Remark(NamedTuple):
    """What a review says of one move."""

    text: str
    marks: tuple[str, ...] = ()
    """What is wrong with the move, each in a few words. The player can jump between such moves."""


class Review(View[OptionsT]):
    """The view for a review. It shows the world just before a move, and `remark` on that move."""

    commands: ClassVar[Sequence[str]] = ()
    """The controls whose keys call `command` in a review. Of its replies, `NewGame` is obeyed."""
    remark = Remark("")
    move: Action | None = None
    """The move that `remark` is about, once that is known."""

    def judge(self, move: Action, pause_ms: int) -> Callable[[], Remark]:
        """The work of judging a move. It runs elsewhere, so it holds plain data and no world."""
        raise NotImplementedError
