"""A game's screen, which reads the world and never changes it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from operator import attrgetter
from typing import Any, ClassVar, Generic, TypeVar, TypeVarTuple

from msgspec import Struct

from arcade_ecs.engine.events import Action, Event
from arcade_ecs.engine.system import OptionsT
from arcade_ecs.engine.world import World
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.controls import Control, Mouse, Reply
from arcade_ecs.view.text import Text

T = TypeVar("T")
Args = TypeVarTuple("Args")
Thinker = Callable[[Callable[[], Any], Callable[[Any], None]], None]
"""Runs a job, and calls the second function with its value."""
WATCHING = -1
"""The seat of somebody who only watches a room."""


def think_at_once(job: Callable[[], Any], then: Callable[[Any], None]) -> None:
    """The thinker of a view that no application shows."""
    then(job())


class ViewContext(Struct, kw_only=True):
    """What the arcade tells a view about who is looking. A view has each field as its own."""

    keys: Mapping[str, str] = {}
    """The key to name for each control, after the player's settings."""
    seat: int | None = None
    """In a server's room, whose screen this is. `WATCHING` for a watcher's, and otherwise None."""
    bot_plays: bool = False
    """Whether somebody else has the controls, so that advice on keys would be no use."""
    has_mouse: bool = True
    """False if the player has turned the mouse off. Then say nothing of it."""
    ranked: bool = False
    """Whether the game that shows could become the player's best."""
    best_so_far: tuple[int, str] | None = None
    """The score and the label of the player's best result at this level, once it is known."""
    standing: str = ""
    """Where the last result stands among the player's others, once that is known."""
    shows_details: bool = True
    """Whether an end screen gives its statistics. After a game, only if the player wants them."""


def _from_context(name: str) -> Any:
    """An attribute of a view that stands for a field of its context."""

    def set_field(view: "View[Any]", value: object) -> None:
        setattr(view.arcade_context, name, value)

    return property(attrgetter(f"arcade_context.{name}"), set_field)


class View(Generic[OptionsT]):
    """Set `size` and `controls` and write `draw`. The rest is optional.

    The arcade centres and frames the canvas, and adds the status line, hints, help and pause.
    """

    size: ClassVar[tuple[int, int]] = (40, 12)
    controls: ClassVar[Sequence[Control]] = ()
    help: ClassVar[str] = ""
    """A few sentences on how to play."""
    mouse_help: ClassVar[str] = ""
    """More sentences, which are left out where the mouse is off."""
    picture: ClassVar[Sequence[Text]] = ()
    """For the menu, if the game has no autopilot to show: up to 9 lines of 44 columns."""
    window_colour: ClassVar[str] = ""
    """The background of all that is around and behind the canvas. By default, the terminal's."""
    tunes: ClassVar[Mapping[type[Event], str]] = {}
    """Sounds for events, as notes and milliseconds: `"C5:60 G5:120"`. `-` is a rest."""
    hides_in_pause: ClassVar[bool] = False
    shows_result: ClassVar[bool] = False
    """Whether the view draws its own end screen. If not, the status line gives the result."""

    # `ViewContext` explains these.
    keys: Mapping[str, str] = _from_context("keys")
    seat: int | None = _from_context("seat")
    bot_plays: bool = _from_context("bot_plays")
    has_mouse: bool = _from_context("has_mouse")
    ranked: bool = _from_context("ranked")
    best_so_far: tuple[int, str] | None = _from_context("best_so_far")
    standing: str = _from_context("standing")
    shows_details: bool = _from_context("shows_details")

    def __init__(self, world: World, thinker: Thinker = think_at_once) -> None:
        self.world = world
        self.options: OptionsT = world.options
        usual_keys = {control.name: _first_key(control) for control in self.controls}
        self.arcade_context = ViewContext(keys=usual_keys)
        self._control_names = tuple(usual_keys)
        self._thinker = thinker
        self._thoughts: dict[object, tuple[object, Any]] = {}
        """For each function given to `think`, its latest arguments and their value."""
        self._busy: set[object] = set()
        """The functions that are at work."""

    def fit(self, columns: int, lines: int) -> tuple[int, int]:
        """The canvas wanted in this much room. Asking for more than there is pauses the game."""
        return self.size

    def can_spare(self, columns: int, lines: int, count: int) -> bool:
        """Whether the end screen may take that many of these lines, and `fit` gets the rest."""
        return True

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def draw_concealed(self, canvas: Canvas) -> None:
        """With `hides_in_pause`: what shows in place of `draw`. It must give nothing away."""

    def status(self, width: int) -> Text:
        """The status line, which has that many columns."""
        return ""

    def hints(self) -> Sequence[str]:
        """The names of the controls worth showing now, the most useful first.

        While `close_panel` has a panel to close, add `"menu"`, and that key's hint says "back".
        """
        return list(self._control_names)

    def typed(self, text: str) -> Sequence[Reply]:
        """One character, with its case, that no control takes. BadInput becomes a notice.

        In a view that has this method, the arcade's own controls have keys that print nothing.
        """
        return ()

    def mouse(self, mouse: Mouse) -> Sequence[Action]:
        return ()

    def mouse_up(self, mouse: Mouse) -> Sequence[Reply]:
        """A button came up, also after the game's end. A press that is cut short ends far away."""
        return ()

    def command(self, name: str) -> Sequence[Reply]:
        """The key of a control with no action, also after the end. BadInput becomes a notice."""
        return ()

    def close_panel(self) -> bool:
        """The menu's key. Close a panel that hides the game and return True, to stay in it."""
        return False

    def at_stake(self) -> bool:
        """Whether starting another game now would throw something away."""
        return self.world.result is None or self.world.plays_on

    def think(self, work: Callable[[*Args], T], *args: *Args) -> T | None:
        """`work(*args)` if it is known. If not, None now and a redraw when it is.

        The work runs on a thread or in another process, so give it plain data and not the world.
        """

        def remember(value: T) -> None:
            self._thoughts[work] = (args, value)
            self._busy.discard(work)

        def known() -> bool:
            return work in self._thoughts and self._thoughts[work][0] == args

        if not known() and work not in self._busy:
            self._busy.add(work)
            self._thinker(partial(work, *args), remember)
        value: T | None = self._thoughts[work][1] if known() else None
        return value


def takes_text(view: type[View[Any]]) -> bool:
    """Whether a view has a method `typed` of its own."""
    return view.typed is not View.typed and callable(view.typed)


def _first_key(control: Control) -> str:
    keys = control.keys.split()
    return keys[0] if keys else ""
