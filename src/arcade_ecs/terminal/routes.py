"""How one scene reaches another without importing it, and what features add to the core's scenes.

`screens/routes.py` has the routes of the core alone, and `assembly.py` those of the whole arcade.
"""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from msgspec import Struct

from arcade_ecs.contract.game import Game
from arcade_ecs.session.session import Session
from arcade_ecs.terminal.jobs import Jobs
from arcade_ecs.terminal.scene import Scene
from arcade_ecs.terminal.stage import Remark
from arcade_ecs.view.text import Span, Text

if TYPE_CHECKING:
    from arcade_ecs.session.playback import Moment, Playback
    from arcade_ecs.storage.results import Row

SETTING_COLUMNS = 18
"""Where a value begins in a row of settings, unless a caption needs more room."""


class Page(Struct, frozen=True):
    """An entry of the menu that leads to a scene."""

    id: str
    title: str
    about: str
    scene: Callable[[], Scene]
    lines: Callable[[], Sequence[Text]] = tuple
    """What shows beside the menu while the entry is chosen."""
    style: str = ""
    listeners: list[Callable[[], None]] | None = None
    """The functions in this list are called when the lines change."""
    badge: Callable[[], str] = str
    """A few words after the title."""
    start_jobs: Callable[[Jobs], None] | None = None
    """Reads what the lines and the badge need, each time that the menu comes to the front."""
    scene_for_paste: Callable[[str], Scene] | None = None
    """Where text that is pasted into the menu leads."""


class Setting(Struct, frozen=True):
    """A row that a host adds to the page of settings."""

    text: Text
    choose: Callable[[], None]
    about: str


class ExtraKey(Struct, frozen=True):
    """A key that the end of a game or a replay offers, and that no setting can change."""

    caption: str
    keys: str
    """Keys with spaces between, the best first. The end of a game takes the first that is free.

    Where a view takes text, no key that prints is free.
    """
    press: Callable[[], None]
    is_next_step: bool = False
    """Whether the end of a game names this key even while its details are closed."""


class EndLines(Struct, frozen=True):
    """What a feature says under a game that is over."""

    verdict: Span | None = None
    """Stands before the result's place."""
    place: Span | None = None
    """Replaces the words on the result's place among the player's others."""
    aim: str | None = None
    """Replaces what to aim for next."""


class Additions:
    """What a feature says and asks in one game. These defaults add nothing."""

    new_game_caption = ""
    shows_best = True
    """Whether the view is told of the player's best on the game's level."""
    target = ""
    """A result that the player is to beat, such as `to beat 41.2 s`."""
    secured_row: "Row | None" = None
    """The stored result of a winner who plays on, if `look_up` has read it for `remark`."""

    def remark(self, usual: Remark | None) -> Remark | None:
        """What the game counts for. Asked again as that or `secured_row` changes, or play ends.

        The help shows the whole of this remark. `Hints` shortens it for the status line.
        """
        return usual

    def question_before_new_game(self) -> str:
        return ""

    def question_before_assistance(self) -> str:
        """What to ask before a control that counts as help."""
        return ""

    def look_up(self) -> None:
        """The scores are being read, as they are after each result. Read what `end_lines` needs."""

    def end_lines(self, row: "Row") -> EndLines:
        return EndLines()


class Features:
    """The one hook by which features add to a game and a replay. These defaults add nothing."""

    about_replays = ""
    """A paragraph for the help of the list of replays."""

    def additions(self, session: Session, seat: int | None, jobs: Jobs) -> Additions:
        """`jobs` are those of the game's scene."""
        return Additions()

    def another_go(self, session: Session) -> Callable[[], Session] | None:
        """The job that starts the next game, if that is not an ordinary new game."""
        return None

    def end_keys(
        self, session: Session, row: "Callable[[], Row]", recording: Callable[[], Path] | None
    ) -> Sequence[ExtraKey]:
        """`row` gives the shown result, and `recording` the game's file, if the player has one."""
        return ()

    def replay_keys(self, recording: Path, position_ms: Callable[[], int]) -> Sequence[ExtraKey]:
        return ()


class Routes(Protocol):
    """Makes the scenes that lead to each other. `CoreRoutes` explains each method."""

    features: Features

    def home(self) -> Scene: ...
    def pages(self) -> Sequence[Page]: ...
    def settings(self) -> Sequence[Setting]: ...
    def play(self, session: Session, *, is_retake: bool = False) -> Scene: ...
    def replay(self, playback: "Playback", at: "Moment | None" = None) -> Scene: ...
    def review(self, playback: "Playback", at: "Moment") -> Scene: ...
    def take_back(self, playback: "Playback") -> Scene: ...
    def save_files(self, game: str, files: Mapping[str, bytes]) -> str: ...
    def check_room_for(self, game: Game) -> None: ...
    def note_left(self, session: Session) -> None: ...
    def close(self) -> None: ...
