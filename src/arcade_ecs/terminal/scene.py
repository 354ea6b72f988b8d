"""What the application shows: a game, a menu, a replay, or a dialog over one of those."""

from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple, Protocol

from arcade_ecs.contract.game import Game
from arcade_ecs.engine.world import World
from arcade_ecs.session.playback import Moment, Playback
from arcade_ecs.session.session import Session
from arcade_ecs.terminal.input.keys import Key, MouseUp
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.controls import Mouse
from arcade_ecs.view.text import Text


class Scene:
    """The application redraws after every batch of input, so handlers only change state."""

    world: World | None = None
    """That of the game or the replay that it shows."""
    is_dialog = False
    """Whether the scene under it is drawn first."""

    def open(self) -> None:
        """It is now on top of the stack."""

    def cover(self) -> None:
        """Another scene has been pushed over it."""

    def uncover(self) -> None:
        """That scene has been popped."""

    def close(self) -> None:
        """It has left the stack."""

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def key(self, key: Key) -> None:
        """A key went down, or repeats."""

    def takes(self, key: Key) -> bool:
        """Whether it has a use for this character from outside ASCII."""
        return False

    def blur(self) -> None:
        """The window has lost the focus, so no release of a key will be reported."""

    def release(self, key: Key) -> None:
        """A key came up. Few terminals say so."""

    def mouse(self, mouse: Mouse) -> None:
        """At a cell of the terminal. A click on a button comes as a move there, then its key."""

    def takes_click(self, key: Key, mouse: Mouse) -> bool:
        """Whether a click on the button for this key presses it, or is only a click."""
        return True

    def mouse_up(self, mouse: MouseUp) -> None:
        """Its press may have gone to a button, or to the scene before."""

    def catch_up(self) -> None:
        """Bring its world up to the present moment."""

    def pause(self) -> None:
        """The player is about to lose sight of the scene."""


class Page(NamedTuple):
    """An entry of the menu that leads to a scene."""

    id: str
    title: str
    about: str
    scene: Callable[[], Scene]
    lines: Callable[[], Sequence[Text]] = tuple
    """What shows beside the menu while it is chosen."""
    style: str = ""
    listeners: list[Callable[[], None]] | None = None
    """Those in this list are called when the lines change."""


SETTING_COLUMNS = 18
"""Where a value begins in a row of settings, unless a caption needs more room."""


class Setting(NamedTuple):
    """A row that a host adds to the page of settings."""

    text: Text
    choose: Callable[[], None]
    about: str


class Routes(Protocol):
    """Makes the scenes that lead to each other, so that none has to import the next."""

    can_clip: bool
    """Whether to offer `clip`. A server's player could not fetch the file."""

    def home(self) -> Scene: ...
    def pages(self) -> Sequence[Page]: ...
    def daily_pages(self, day: date) -> Sequence[Page]: ...
    def settings(self) -> Sequence[Setting]: ...
    def play(self, session: Session, again: bool = False) -> Scene: ...
    def replay(self, playback: Playback, at: Moment | None = None) -> Scene: ...
    def review(self, playback: Playback, at: Moment) -> Scene: ...
    def take_back(self, playback: Playback) -> Scene: ...
    def clip(self, recording: Path, until_ms: int | None = None) -> Scene: ...
    def check_room_for(self, game: Game) -> None: ...
