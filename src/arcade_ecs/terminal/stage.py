"""Lays out a view: centred, under its status line, and with a border and hints where they fit."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, Self

from msgspec import Struct

from arcade_ecs.contract.game import Game
from arcade_ecs.engine.events import Outcome
from arcade_ecs.engine.world import World
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.controls import Mouse
from arcade_ecs.view.frame import Animations
from arcade_ecs.view.keymap import Hint, Keymap, prints
from arcade_ecs.view.text import Span, Text, grouped, spans, text_width, wrap
from arcade_ecs.view.view import Thinker, View, ViewContext, think_at_once

Legend = Sequence[Hint | tuple[str, str]]
"""Keys with their captions, in the order to show them."""
Remark = tuple[str, str]
"""A word on the game, such as `unranked`, and its reason, which may be empty."""
Footer = Sequence[Text]
"""Lines that show under the view in the place of the keys."""

BAR_COLUMNS = 80
"""The width of the status line, unless the view is wider or the window narrower."""
TINY_COLUMNS = 40
NARROW_COLUMNS = 10
"""In less room than this, a hint keeps only its first word."""
VERDICTS = {
    Outcome.WON: ("YOU WIN", "green bold"),
    Outcome.LOST: ("GAME OVER", "red bold"),
    Outcome.DRAW: ("DRAW", "yellow bold"),
}
_FORFEITED = "It was given up, or its recording was full."


def _standing_still() -> float:
    return 0


def key_labels(keymap: Keymap) -> dict[str, str]:
    """The key to name for each control, for `ViewContext.keys`."""
    return {name: keymap.label(name) for name in keymap.controls}


def remark_text(remark: Remark) -> str:
    word, reason = remark
    return f"{word}: {reason}" if reason else word


def hint_line(legend: Legend, width: int) -> list[Span]:
    """As much of a legend as fits. The room goes to help, two hints, quit, then the rest."""
    return list(_hint_line(tuple(legend), width))


@lru_cache(64)
def _hint_line(legend: Legend, width: int) -> list[Span]:
    hints = [Hint(*entry) for entry in legend]
    if width < NARROW_COLUMNS:
        hints = [hint._replace(caption=hint.caption.split()[0]) for hint in hints]
    room = width + 2  # The first hint has no gap before it.
    fitting = set()
    for hint in _most_wanted_first(hints):
        needed = text_width(hint.keys + hint.caption) + 3
        if needed <= room:
            room -= needed
            fitting.add(hint)
    line: list[Span] = []
    for hint in hints:
        if hint in fitting:
            button = f"@{hint.keys.split()[0]}"
            line.append(("  ", ""))
            line.append((hint.keys, f"bold {button}"))
            line.append((f" {hint.caption}", f"dim {button}"))
    return line[1:]


def _most_wanted_first(hints: list[Hint]) -> list[Hint]:
    """A legend without help, as at a game's end, is already in that order.

    A typist cannot guess the arcade's keys, so there they come before the second hint.
    """
    is_a_typists = any(hint.name == "new" and not prints(hint.keys) for hint in hints)
    first_hints = hints[:1] if is_a_typists else hints[:2]
    next_names = ("quit", "pause", "new") if is_a_typists else ("quit",)

    def rank(hint: Hint) -> int:
        if hint.name == "help":
            return 0
        if hint.name in next_names:
            return 2
        return 1 if hint in first_hints else 3

    has_help = any(hint.name == "help" for hint in hints)
    return sorted(hints, key=rank) if has_help else hints


class _Layout(Struct, frozen=True):
    """Where the view is in the window."""

    left: int
    top: int
    width: int
    height: int
    border: int
    """The thickness of the border: 1, or 0 if there is no room for one."""
    bar_width: int


class Stage:
    """A view, with all that the arcade draws around it."""

    def __init__(
        self, title: str, view: View[Any], time: Callable[[], float] = _standing_still
    ) -> None:
        """`time` gives the seconds that animations go by."""
        self.title = title
        self.view = view
        self.size_to_ask_for: tuple[int, int] | None = None
        """None if the view fitted when it was last measured, or else a window that it would fit."""
        self.remark: Remark | None = None
        """The remark has the first claim on the room for the status and the keys."""
        self.seat = view.seat
        """The seat whose result the status line gives."""
        self._least_size: tuple[int, int] | None = None
        self._corner = (0, 0)
        self._animations = Animations(time)
        self._layout = _Layout(0, 0, 0, 0, 0, 0)
        self._remark_spans: list[Span] = []
        self._status_width = 0
        self._layout_inputs: object = None
        """What `_lay_out` was last given. It is called again only when this changes."""

    @classmethod
    def of(
        cls,
        game: Game,
        world: World,
        context: ViewContext,
        time: Callable[[], float] = _standing_still,
        thinker: Thinker = think_at_once,
    ) -> Self:
        """A stage with a new view of the world. A context with no keys gets the usual ones."""
        view = game.view(world, thinker)
        context.keys = context.keys or view.keys
        view.arcade_context = context
        return cls(game.title, view, time)

    def locate(self, mouse: Mouse) -> Mouse:
        """A mouse event in the view's own coordinates."""
        left, top = self._corner
        return Mouse(mouse.x - left, mouse.y - top, mouse.button)

    def measure(self, columns: int, lines: int) -> tuple[int, int]:
        """The view's size in such a window, with no footer. This sets `size_to_ask_for` too."""
        width, height = self.view.fit(columns, lines - 1)
        fits = width <= columns and height < lines
        self.size_to_ask_for = None if fits else (width, height + 1)
        return width, height

    def least_size(self) -> tuple[int, int]:
        """The smallest window for the view. A spare view is asked, since `fit` lays a view out."""
        if self._least_size is None or self.size_to_ask_for:
            width, height = type(self.view)(self.view.world).fit(1, 1)
            self._least_size = (width, height + 1)
        return self._least_size

    def draw(
        self,
        canvas: Canvas,
        legend: Legend,
        notice: Text = "",
        *,
        footers: Sequence[Footer] = (),
        paused: bool = False,
        hidden: bool = False,
    ) -> None:
        """Draw nothing if the view does not fit. Of the footers, the first that has room shows."""
        columns = canvas.width
        lines = canvas.height
        if footers:
            footer, size = self._measure_with_footer(columns, lines, footers)
        else:
            footer = ()
            size = self.measure(columns, lines)
        if self.size_to_ask_for:
            return
        inputs = (columns, lines, size, len(footer), self.remark)
        if inputs != self._layout_inputs:
            self._layout_inputs = inputs
            self._lay_out(columns, lines, size, len(footer))
        layout = self._layout
        if self.view.window_colour:
            canvas.cached(Canvas.fill, self.view.window_colour)
        status = self.view.status(self._status_width)
        if self.view.world.result and not self.view.shows_result:
            status = self._with_verdict(status)
        if footer:
            shown = (*footer[:-1], notice or footer[-1])
            canvas.cached(_draw_surround_with_footer, layout, self.title, status, shown)
        else:
            remark = self._remark_spans
            canvas.cached(_draw_surround, layout, self.title, status, legend, notice, remark)
        inside = canvas.region(layout.left, layout.top, layout.width, layout.height)
        self.draw_view(inside, paused=paused, hidden=hidden)

    def draw_view(self, canvas: Canvas, *, paused: bool, hidden: bool) -> None:
        """The view alone, with its animations."""
        frame = canvas.frame
        animations = self._animations
        if frame.look.motion:
            animations.begin_frame(moving=not paused)
            frame.animations = animations
        if self.view.world.forfeited:  # The rules have no end screen for it.
            canvas.panel([[VERDICTS[Outcome.LOST]], *wrap(_FORFEITED, canvas.width - 6)], "red")
        elif hidden:
            self.view.draw_concealed(canvas)
        else:
            self.view.draw(canvas)
        if frame.look.motion and not paused and animations.running:
            frame.moving = True
        frame.animations = None

    def _measure_with_footer(
        self, columns: int, lines: int, footers: Sequence[Footer]
    ) -> tuple[Footer, tuple[int, int]]:
        """Find the first footer that fits under the view, and the view's size above it.

        The view is first offered all the lines, in case it needs few. Then it is offered one more
        than the footer leaves, since some views keep a line free for the hints. Last it is offered
        just what the footer leaves.
        """
        under_status = lines - 1
        for footer in footers:
            if not self.view.can_spare(columns, under_status, len(footer)):
                continue
            room = under_status - len(footer)
            for offered in (under_status, room + 1, room):
                width, height = self.view.fit(columns, offered)
                if width <= columns and height <= room:
                    self.size_to_ask_for = None
                    return footer, (width, height)
        return (), self.measure(columns, lines)

    def _lay_out(self, columns: int, lines: int, size: tuple[int, int], footer_lines: int) -> None:
        width, height = size
        spare_lines = lines - 1 - height
        lines_below = max(footer_lines, 1)
        has_border = spare_lines >= lines_below + 2 and columns >= width + 2
        border = 1 if has_border else 0
        free_lines = max(spare_lines - lines_below - 2 * border, 0)
        # A footer moves the view up only as far as it must.
        lines_above = min((free_lines + lines_below - 1) // 2, free_lines)
        left = (columns - width) // 2
        top = lines_above + 1 + border
        bar_width = max(width, min(columns, BAR_COLUMNS))
        self._corner = (left, top)
        self._layout = _Layout(left, top, width, height, border, bar_width)
        has_room_for_remark = spare_lines or columns >= TINY_COLUMNS  # If not, the help gives it.
        if self.remark and has_room_for_remark:
            self._remark_spans = _remark_spans(self.remark, columns)
        else:
            self._remark_spans = []
        self._status_width = bar_width
        if not spare_lines:  # The remark shares the status line.
            self._status_width -= text_width(self._remark_spans)

    def _with_verdict(self, status: Text) -> Text:
        assert self.view.world.result
        result = self.view.world.result.of(self.seat)
        return [VERDICTS[result.outcome], "  ", *spans(grouped(result.label) or status)]


def _remark_spans(remark: Remark, columns: int) -> list[Span]:
    """The remark keeps its reason, unless the two would take more than two fifths of a line."""
    whole = f"  {remark_text(remark)}"
    if 5 * text_width(whole) <= 2 * columns:
        return [(whole, "dim")]
    return [(f"  {remark[0]}", "dim")]


def _draw_surround(
    canvas: Canvas,
    layout: _Layout,
    title: str,
    status: Text,
    legend: Legend,
    notice: Text,
    remark: list[Span],
) -> None:
    status_bar = _status_bar(canvas, layout)
    if layout.height + 1 < canvas.height:
        status_bar.centre(0, status)
        line = spans(notice, "yellow bold") if notice else hint_line(legend, canvas.width)
        remark_width = text_width(remark)
        if text_width(line) + remark_width <= canvas.width:
            line += remark
        elif notice or remark_width <= _room_after(status, layout.bar_width):
            status_bar.put(layout.bar_width - remark_width, 0, remark)
        else:
            line = hint_line(legend, canvas.width - remark_width) + remark
        canvas.centre(layout.top + layout.height + layout.border, line)
    else:
        _draw_all_on_one_line(status_bar, status, legend, notice, remark)
    if layout.border:
        _draw_border(canvas, layout, title)


def _draw_surround_with_footer(
    canvas: Canvas, layout: _Layout, title: str, status: Text, footer: Footer
) -> None:
    _status_bar(canvas, layout).centre(0, status)
    for y, line in enumerate(footer, layout.top + layout.height + layout.border):
        canvas.centre(y, line, "yellow bold")
    if layout.border:
        _draw_border(canvas, layout, title)


def _status_bar(canvas: Canvas, layout: _Layout) -> Canvas:
    left = (canvas.width - layout.bar_width) // 2
    return canvas.region(left, layout.top - 1 - layout.border, layout.bar_width, 1)


def _room_after(status: Text, width: int) -> int:
    """The blank columns to the right of a centred line."""
    text = _plain(status)
    trailing_blanks = len(text) - len(text.rstrip())
    return (width - text_width(text) + 1) // 2 + trailing_blanks


def _plain(text: Text) -> str:
    return "".join(words for words, _ in spans(text))


def _draw_border(canvas: Canvas, layout: _Layout, title: str) -> None:
    outline = canvas.region(layout.left - 1, layout.top - 1, layout.width + 2, layout.height + 2)
    outline.box(0, 0, outline.width, outline.height)
    if text_width(title) + 6 <= outline.width:
        outline.put(2, 0, f" {title} ", "dim")


def _draw_all_on_one_line(
    canvas: Canvas, status: Text, legend: Legend, notice: Text, remark: list[Span]
) -> None:
    if notice and text_width(notice) + text_width(remark) > canvas.width:
        remark = [(words.partition(":")[0], style) for words, style in remark]
    room = canvas.width - text_width(remark)
    if notice:
        canvas.region(0, 0, room, 1).centre(0, notice, "yellow bold")
    else:
        canvas.put(0, 0, status)
        status_width = text_width(_plain(status).rstrip())
        hints = hint_line(legend, room - status_width - 1)
        canvas.put(room - text_width(hints), 0, hints)
    canvas.put(room, 0, remark)
