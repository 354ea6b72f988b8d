"""What the application shows: a game, a menu, a replay, or a dialog over one of those."""

from typing import TYPE_CHECKING

from arcade_ecs.engine.world import World
from arcade_ecs.terminal.input.keys import Key, MouseUp
from arcade_ecs.terminal.jobs import JobHost, Jobs
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.controls import Mouse
from arcade_ecs.view.keymap import Keymap

if TYPE_CHECKING:
    from arcade_ecs.terminal.stage import Legend

QUIT = frozenset({"quit"})
QUIT_AND_HELP = QUIT | {"help"}
QUIT_AND_BACK = QUIT | {"menu"}
QUIT_HELP_AND_BACK = QUIT_AND_HELP | QUIT_AND_BACK
"""Values for `Scene.common_keys`. The control that leads back is named `menu`."""
PAGE_SIZE = (44, 18)
"""A page of the menu makes do with any window, and reads well from this size on."""


class Scene:
    """The application redraws after every batch of input, so handlers only change state."""

    world: World | None = None
    """The world of the game or the replay that the scene shows."""
    is_dialog = False
    """Whether the scene under this one is drawn first."""
    keymap: Keymap | None = None
    """A game's keys, if those hold here in the place of the arcade's own."""
    common_keys = QUIT_HELP_AND_BACK
    """The controls that the application handles for this scene, so that `key` never sees them."""
    own_symbols: tuple[str, ...] = ()
    """The symbols that the scene uses beside its keymap's.

    Where a digit's key types one of these, as on a French keyboard, it is not taken for the digit.
    """
    takes_text = False
    """Whether the keys of every script come as they are typed, and never as Latin ones."""

    def __init__(self, app: JobHost) -> None:
        self.jobs = Jobs(app)
        """The scene's timers and background work, which end when it leaves the stack."""

    def takes_every_key(self) -> bool:
        """Whether even the key that quits goes to `key`, as it must while text is being typed."""
        return False

    def help_page(self) -> "Scene":
        """What the key for help opens."""
        raise NotImplementedError

    def hints(self) -> "Legend":
        """The keys that the scene offers just now, which a phone shows as buttons."""
        return ()

    def mouse_help(self) -> str:
        """Sentences on what the mouse does, from which a phone learns what a long press does."""
        return ""

    def least_size(self) -> tuple[int, int]:
        """The columns and lines that the scene needs, for a host that can choose its font."""
        return PAGE_SIZE

    def close_panel(self) -> bool:
        """The key that leads back. True if it has closed a panel, so that the scene stays."""
        return False

    def open(self) -> None:
        """The scene has come onto the stack."""

    def cover(self) -> None:
        """Another scene has been pushed over this one."""

    def uncover(self) -> None:
        """The scene over this one has been popped."""

    def close(self) -> None:
        """The scene has left the stack."""

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def before_key(self) -> None:
        """A key has gone down, and is about to be looked up in the keymap."""

    def key(self, key: Key) -> None:
        """A key went down, or repeats."""

    def reserved_key(self, name: str) -> None:
        """A key went down that is the desktop's or the arcade's, and that no control can have."""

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
        """The press may have gone to a button, or to the scene before."""

    def catch_up(self) -> None:
        """Bring the scene's world up to the present moment."""

    def resized(self) -> None:
        """The window has a new size, which is `App.size`. A frame follows."""

    def pause(self) -> None:
        """The player is about to lose sight of the scene."""


class Overlay(Scene):
    """A state of another scene, such as a game's pause. See `SceneStack.attach`.

    An overlay hands its owner whatever it does not handle itself, and the two leave together.
    """

    is_dialog = True

    def __init__(self, app: JobHost, owner: Scene) -> None:
        super().__init__(app)
        self.owner = owner
        self.keymap = owner.keymap
        self.common_keys = owner.common_keys
        self.takes_text = owner.takes_text

    def help_page(self) -> Scene:
        return self.owner.help_page()

    def cover(self) -> None:
        self.owner.cover()

    def uncover(self) -> None:
        self.owner.uncover()

    def before_key(self) -> None:
        self.owner.before_key()

    def key(self, key: Key) -> None:
        self.owner.key(key)

    def blur(self) -> None:
        self.owner.blur()

    def release(self, key: Key) -> None:
        self.owner.release(key)

    def mouse(self, mouse: Mouse) -> None:
        self.owner.mouse(mouse)

    def takes_click(self, key: Key, mouse: Mouse) -> bool:
        return self.owner.takes_click(key, mouse)

    def mouse_up(self, mouse: MouseUp) -> None:
        self.owner.mouse_up(mouse)
