"""Shows all that a world holds, and steps its time."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import partial
from typing import Protocol

from arcade_ecs.authoring.watch.moves import Moves
from arcade_ecs.engine.world import World
from arcade_ecs.session.session import Session
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.input.keys import Key
from arcade_ecs.terminal.printed import PRINTED
from arcade_ecs.terminal.scene import QUIT_AND_BACK, Scene
from arcade_ecs.terminal.stage import hint_line, key_labels
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.controls import Mouse
from arcade_ecs.view.keymap import Keymap
from arcade_ecs.view.text import Span, Text, wrap
from arcade_ecs.view.view import ViewContext

PAGES = ("World", "Printed", "Moves", "Picture")
COLUMNS = 60
"""The width of a page. A window with room to spare shows the picture beside it."""
LONGEST_VALUE = 2000
_TO_THE_END = 10**9
_SCROLLS = {"up": -1, "down": 1, "pageup": -15, "pagedown": 15, "wheel-up": -3, "wheel-down": 3}
_SCROLLS |= {"home": -_TO_THE_END, "end": _TO_THE_END}
_KEYS = [("→", "step"), ("←", "back"), ("shift+→", "1 s"), ("↑↓", "scroll"), ("tab", "page")]

_Values = dict[tuple[int, str], list[tuple[str, str]]]
"""The fields of each entity's components, as text."""


class Timeline(Protocol):
    """What the inspector needs of the workshop."""

    moves: Moves

    @property
    def session(self) -> Session: ...
    def step(self, time_ms: int | None = None) -> None: ...
    def step_back(self, time_ms: int | None = None) -> None: ...


class Inspector(Scene):
    """The inspector lasts through steps and reloads, and so keeps its page and its place."""

    world: World
    keymap: Keymap
    common_keys = QUIT_AND_BACK

    def __init__(self, app: App, timeline: Timeline) -> None:
        super().__init__(app)
        self._app = app
        self._timeline = timeline
        self._page = PAGES[0]
        self._scrolls = dict.fromkeys(PAGES, 0)
        """The first line that shows, by page."""
        self._values: _Values = {}
        self._before: _Values = {}

    def open(self) -> None:
        session = self._timeline.session
        self.world = session.world
        self.keymap = self._app.arcade.settings.of(session.request.name, session.game).keymap
        self._stage = self._app.stage(
            self.jobs, session.game, self.world, ViewContext(keys=key_labels(self.keymap))
        )
        self._values = _values_of(self.world)
        self._before = self._values
        self._scrolls.update(Printed=_TO_THE_END, Moves=_TO_THE_END)

    def key(self, key: Key) -> None:
        timeline = self._timeline
        steps: dict[str, Callable[[], None]] = {
            "right": timeline.step,
            ".": timeline.step,
            "left": timeline.step_back,
            ",": timeline.step_back,
            "shift-right": partial(timeline.step, 1000),
            "shift-left": partial(timeline.step_back, 1000),
        }
        if step := steps.get(key.name):
            before = self._values
            step()
            self.open()
            self._before = before
        elif key.name in ("tab", "shift-tab"):
            direction = 1 if key.name == "tab" else -1
            self._page = PAGES[(PAGES.index(self._page) + direction) % len(PAGES)]
        elif key.name in ("1", "2", "3", "4"):
            self._page = PAGES[int(key.name) - 1]
        else:
            self._scrolls[self._page] += _SCROLLS.get(key.name, 0)

    def mouse(self, mouse: Mouse) -> None:
        self._scrolls[self._page] += _SCROLLS.get(mouse.button, 0)

    def draw(self, canvas: Canvas) -> None:
        legend = [*_KEYS, (self.keymap.label("menu"), "play")]
        self._stage.remark = "time", f"{self.world.now / 1000:.3f} s"
        room = canvas.width - COLUMNS
        if self._page == "Picture":
            self._stage.draw(canvas, legend, paused=True)
            if not self._stage.size_to_ask_for:
                return
        elif room >= 20:
            self._stage.remark = None
            self._stage.draw(canvas.region(0, 0, room, canvas.height), [], paused=True)
            if not self._stage.size_to_ask_for:
                canvas = canvas.region(room, 0, COLUMNS, canvas.height)
        self._draw_page(canvas.region(1, 0, canvas.width - 2, canvas.height - 1))
        canvas.put(1, canvas.height - 1, hint_line(legend, canvas.width - 1))

    def _draw_page(self, canvas: Canvas) -> None:
        self._draw_tabs(canvas)
        lines = self._lines(canvas.width)
        room = max(canvas.height - 2, 1)
        top = max(min(self._scrolls[self._page], len(lines) - room), 0)
        self._scrolls[self._page] = top
        where = f" {top + 1}-{top + room} of {len(lines)}" if len(lines) > room else ""
        canvas.put(0, 1, where.rjust(canvas.width, "─"), "faint")
        shown = lines[top : top + room] or [[("Nothing yet.", "dim")]]
        for y, line in enumerate(shown, start=2):
            canvas.put(0, y, line)

    def _draw_tabs(self, canvas: Canvas) -> None:
        x = 0
        for number, title in enumerate(PAGES, start=1):
            style = "reverse bold" if title == self._page else "dim"
            x = canvas.put(x, 0, f" {title} ", f"{style} @{number}")
        moment = f"{self.world.now / 1000:.3f} s"
        if self.world.over:
            moment += " · over"
        canvas.put(canvas.width - len(moment), 0, moment, "bold")

    def _lines(self, width: int) -> list[Text]:
        match self._page:
            case "World":
                return [*self._timers(width), "", *self._entities(width)]
            case "Printed":
                return [part for line in PRINTED.lines() for part in wrap(line, width)]
            case "Moves":
                moves = self._timeline.moves.played[-1000:]
                return [[(f"{move.time_ms / 1000:9.3f} s  ", "dim"), str(move)] for move in moves]
        return []

    def _timers(self, width: int) -> list[Text]:
        timers = [(type(system).__name__, due) for system, due in self.world.timers()]
        awake = [(name, due - self.world.now) for name, due in timers if due is not None]
        longest = max((len(name) for name, _ in awake), default=0)
        lines: list[Text] = [[("Timers", "cyan bold")]]
        lines += [[f"  {name:<{longest}}  ", (f"in {ms} ms", "green")] for name, ms in awake]
        if parked := ", ".join(name for name, due in timers if due is None):
            lines += [["  ", *part] for part in wrap([(f"parked: {parked}", "dim")], width - 2)]
        return lines

    def _entities(self, width: int) -> list[Text]:
        """A line for each component. What the last step has changed stands out."""
        lines: list[Text] = [[(f"Entities ({self.world.population})", "cyan bold")]]
        indent = len(str(self.world.last_entity)) + 4
        last = 0
        for (entity, kind), values in self._values.items():
            before = self._before.get((entity, kind))
            text: list[Span] = [(f"{kind} ", "bold" if before is not None else "yellow bold")]
            for name, value in values:
                style = "" if (name, value) in (before or ()) else "yellow bold"
                text += [(f"{name}={value} " if name else value, style)]
            for part in wrap(text, width - indent):
                number = f"{entity}  " if entity != last else ""
                lines.append([(number.rjust(indent), "dim"), *part])
                last = entity
        return lines


def _values_of(world: World) -> _Values:
    return {
        (entity, type(component).__name__): _fields_of(component)
        for entity, components in sorted(world.by_entity().items())
        for component in components
    }


def _fields_of(component: object) -> list[tuple[str, str]]:
    values = getattr(component, "__dict__", None) or {"": component}
    if is_dataclass(component):
        values = {field.name: getattr(component, field.name) for field in fields(component)}
    return [(name, _shortened(repr(value))) for name, value in values.items()]


def _shortened(text: str) -> str:
    return text[:LONGEST_VALUE] + "…" if len(text) > LONGEST_VALUE else text
