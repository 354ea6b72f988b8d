"""What the application shows: a game, a menu or a replay."""

from arcade_ecs.engine.world import World
from arcade_ecs.terminal.input.keys import Key, MouseUp
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.controls import Mouse


class Scene:
    """The application redraws after every batch of input, so handlers only change state."""

    world: World | None = None
    """That of the game or the replay that it shows."""

    def open(self) -> None:
        """The scene before it has closed, and this one is about to show."""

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

    def mouse_up(self, mouse: MouseUp) -> None:
        """Its press may have gone to a button, or to the scene before."""

    def catch_up(self) -> None:
        """Bring its world up to the present moment."""

    def pause(self) -> None:
        """The player is about to lose sight of the scene."""

    def close(self) -> None:
        """Another scene takes its place."""
