"""How one scene reaches another without importing it, and what features add to the core's scenes.

`screens/routes.py` has the routes of the core alone, and `assembly.py` those of the whole arcade.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from arcade_ecs.contract.game import Game
from arcade_ecs.session.session import Session
from arcade_ecs.terminal.jobs import Jobs
from arcade_ecs.terminal.scene import Scene
from arcade_ecs.view.text import Text

if TYPE_CHECKING:
    from arcade_ecs.session.playback import Moment, Playback

SETTING_COLUMNS = 18
"""Where a value begins in a row of settings, unless a caption needs more room."""


class Page(NamedTuple):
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


class Setting(NamedTuple):
    """A row that a host adds to the page of settings."""

    text: Text
    choose: Callable[[], None]
    about: str


class Routes(Protocol):
    """Makes the scenes that lead to each other. `CoreRoutes` explains each method."""

    can_clip: bool

    def home(self) -> Scene: ...
    def pages(self) -> Sequence[Page]: ...
    def settings(self) -> Sequence[Setting]: ...
    def play(self, session: Session, *, again: bool = False) -> Scene: ...
    def replay(self, playback: "Playback", at: "Moment | None" = None) -> Scene: ...
    def review(self, playback: "Playback", at: "Moment") -> Scene: ...
    def take_back(self, playback: "Playback") -> Scene: ...
    def clip(self, recording: Path, until_ms: int | None = None) -> Scene: ...
    def check_room_for(self, game: Game) -> None: ...
    def note_left(self, session: Session) -> None: ...
    def close(self) -> None: ...
