"""Keys and the mouse, and the actions that they stand for."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from typing import Literal, NamedTuple, get_args

from msgspec import Struct

from arcade_ecs.engine.events import Action
from arcade_ecs.engine.steering import Direction, Glide, Hold, Nudge, Release


@dataclass(frozen=True)
class NewGame:
    """In place of an action: start another game with these options changed."""

    options: Mapping[str, object]
    _: KW_ONLY
    once: bool = False
    """Whether the game after that goes back to the options of this one."""
    asks: bool = True
    """Whether the player is asked first if something is at stake."""
    game: str = ""
    """Another installed game, with only these options. Esc there comes back to a finished one."""


class Save(Struct, frozen=True):
    """Write files for other programs, and tell the player where they are."""

    files: Mapping[str, bytes]
    """The content for each suffix, such as `.txt`."""


class Afterwards(Enum):
    """What can follow a game that is over."""

    TAKE_BACK = auto()
    REVIEW = auto()


Reply = Action | NewGame | Save | Afterwards
"""What a view can ask of the arcade."""


@dataclass(frozen=True)
class Control:
    """One thing a player can do. Settings rebind it by `name`."""

    name: str
    keys: str
    """Key names with spaces between, such as `"left h a"`. Hints show the first."""
    action: Action | NewGame | None
    """With None, the key calls the view's `command`."""
    label: str = ""
    """The word in hints and help, by default the name. Controls that share one are joined."""
    _: KW_ONLY
    release: Action | None = None
    """What the key does as it comes up. Where the terminal does not say when, that is guessed."""
    held: tuple[Action, Action] | None = None
    """Where the terminal reports releases: what a long press does, and what its end does."""
    repeats: bool = True
    """If false, a key that is held down acts once, where the terminal tells repeats apart."""
    gives_way: bool = False
    """For a control added after a game's release: settings that use its key leave it keyless."""
    is_assistance: bool = False
    """Whether the control unranks a game. Where that cannot be undone, the player is asked."""

    @property
    def hold_and_release(self) -> tuple[Action, Action] | None:
        """For a key that can be held: the action that begins a hold, and the one that ends it."""
        if self.release is not None and isinstance(self.action, Action):
            return self.action, self.release
        return self.held

    @property
    def caption(self) -> str:
        return self.label or self.name


class Mouse(NamedTuple):
    """A movement or a button, at a cell of the view's canvas. The cell may lie outside."""

    x: int
    y: int
    button: Literal["move", "left", "middle", "right", "wheel-up", "wheel-down"]


_AIMING = [
    Control(name=way, keys=way, action=Nudge(way), label="aim", held=(Hold(way), Release(way)))
    for way in get_args(Direction)
]
_GLIDING = [
    Control(f"glide-{way}", f"shift-{way}", Glide(way), "glide") for way in get_args(Direction)
]
STEERING: Sequence[Control] = (*_AIMING, *_GLIDING)
"""The arrows and Shift+arrows, for a game whose systems extend `Steer`."""

EVERYWHERE: Sequence[Control] = (
    Control("pause", "p", None),
    Control("new", "r", None, "new game"),
    Control("mute", "m", None),
    Control("help", "?", None),
    Control("menu", "esc", None),
    Control("quit", "q", None),
)
"""The arcade's own controls, which every game gets."""

WHILE_TYPING: Sequence[Control] = (
    Control("pause", "ctrl-p f2", None),
    Control("new", "ctrl-r f3", None, "new game"),
    Control("mute", "ctrl-o f4", None),
    Control("help", "f1 ctrl-g", None),
    Control("menu", "esc", None),
    Control("quit", "ctrl-x", None),
)
"""The same controls in a view that takes text.

Browsers keep Ctrl with n, q, t and w to themselves, and tmux and screen Ctrl with b and a. Some
terminals keep another key, so the controls that Ctrl-C cannot stand in for have two.
"""
