"""Keys and the mouse, and the actions that they stand for."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal, NamedTuple

from arcade_ecs.engine.events import Action


@dataclass(frozen=True)
class NewGame:
    """In place of an action: start another game with these options changed."""

    options: Mapping[str, object]


@dataclass(frozen=True)
class Control:
    """One thing a player can do. Settings rebind it by `name`."""

    name: str
    keys: str
    """Key names with spaces between, such as `"left h a"`. Hints show the first."""
    action: Action | NewGame | None
    label: str = ""
    """Its word in hints and help, by default the name. Controls that share one are joined."""
    _: KW_ONLY
    held: tuple[Action, Action] | None = None
    """Where the terminal reports releases: what a long press does, and what its end does."""
    repeats: bool = True
    """If false, a key that is held down acts once, where the terminal tells repeats apart."""

    @property
    def caption(self) -> str:
        return self.label or self.name


class Mouse(NamedTuple):
    """A movement or a press, at a cell of the view's canvas. It may lie outside."""

    x: int
    y: int
    button: Literal["move", "left", "middle", "right", "wheel-up", "wheel-down"]


EVERYWHERE: Sequence[Control] = (
    Control("pause", "p", None),
    Control("new", "r", None, "new game"),
    Control("mute", "m", None),
    Control("help", "?", None),
    Control("menu", "esc", None),
    Control("quit", "q", None),
)
"""The arcade's own controls, which every game gets."""
