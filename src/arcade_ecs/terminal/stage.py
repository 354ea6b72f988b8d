"""Lays out a view: centred, under its status line, and with a frame and hints where they fit."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from arcade_ecs.engine.events import Outcome
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.controls import Mouse
from arcade_ecs.view.frame import Animations
from arcade_ecs.view.keymap import Hint
from arcade_ecs.view.text import Span, Text, grouped, spans, text_width, wrap
from arcade_ecs.view.view import View

Legend = Sequence[Hint | tuple[str, str]]
"""Keys with their captions, in the order to show them."""

BAR_COLUMNS, TINY_COLUMNS = 80, 40
NARROW_COLUMNS = 10
"""In less room than this, a hint keeps only its first word."""
_FORFEITED = "It was given up, or its recording was full."
_CLAIMS = {"help": 0, "quit": 2}
VERDICTS = {
    Outcome.WON: ("YOU WIN", "green bold"),
    Outcome.LOST: ("GAME OVER", "red bold"),
    Outcome.DRAW: ("DRAW", "yellow bold"),
}


def hint_line(legend: Legend, width: int) -> list[Span]:
    """As much of a legend as fits. The room goes to help, two hints, quit, then the rest."""
    return list(_hint_line(tuple(legend), width))


@lru_cache(64)
def _hint_line(legend: Legend, width: int) -> list[Span]:
    room, hints = width + 2, [Hint(*entry) for entry in legend]
    if width < NARROW_COLUMNS:
        hints = [hint._replace(caption=hint.caption.split()[0]) for hint in hints]
    claims: dict[Hint, int] = {}
    if any(hint.name == "help" for hint in hints):  # At a game's end, `new` matters more.
        claims = dict.fromkeys(hints[:2], 1)
        claims |= {hint: _CLAIMS[hint.name] for hint in hints if hint.name in _CLAIMS}
    fitting = set()
    for hint in sorted(hints, key=lambda hint: claims.get(hint, 3)):
        if (needed := text_width(hint.keys + hint.caption) + 3) <= room:
            room -= needed
            fitting.add(hint)
    line: list[Span] = []
    for keys, caption, _ in filter(fitting.__contains__, hints):
        button = f"@{keys.split()[0]}"
        line += [("  ", ""), (keys, f"bold {button}"), (f" {caption}", f"dim {button}")]
    return line[1:]


class Stage:
    def __init__(self, title: str, view: View[Any], time: Callable[[], float] = float) -> None:
        """`time` gives the seconds that animations go by."""
        self.title, self.view, self.time = title, view, time
        self.needed: tuple[int, int] | None = None
        """The terminal size to ask for, if the view did not fit at the last draw."""
        self.remark: tuple[str, str] | None = None
        """A word and its reason. It has the first claim on the room for the status and the keys."""
        self.feet: Sequence[Sequence[Text]] = ()
        """Lines to show in place of the keys. It takes the first of these that has room."""
        self.seat = view.seat
        """Whose result to give."""
        self._corner = (0, 0)
        self._animations = Animations()

    def locate(self, mouse: Mouse) -> Mouse:
        """A mouse event in the view's own coordinates."""
        return Mouse(mouse.x - self._corner[0], mouse.y - self._corner[1], mouse.button)

    def draw(
        self,
        canvas: Canvas,
        legend: Legend,
        notice: Text = "",
        paused: bool = False,
        hidden: bool = False,
    ) -> None:
        foot, (width, height) = self._fit(canvas.width, canvas.height - 1)
        spare = canvas.height - 1 - height
        if width > canvas.width or spare < 0:
            self.needed = (width, height + 1)
            return
        self.needed = None
        below = max(len(foot), 1)
        border = int(spare >= below + 2 and canvas.width >= width + 2)
        room = max(spare - below - 2 * border, 0)  # A foot moves it up only as far as it must.
        left, top = (canvas.width - width) // 2, min((room + below - 1) // 2, room) + 1 + border
        self._corner = (left, top)
        bar_width = max(width, min(canvas.width, BAR_COLUMNS))
        if self.view.window_colour:
            canvas.cached(Canvas.fill, self.view.window_colour)
        place = (left, top, width, height, border, bar_width)
        remark = _remark_in(self.remark, canvas.width)
        if not spare and canvas.width < TINY_COLUMNS:  # Help gives it, where the keys cannot.
            remark = []
        status = self._status(bar_width if spare else bar_width - text_width(remark))
        if foot:
            canvas.cached(_draw_ending, place, self.title, status, (*foot[:-1], notice or foot[-1]))
        else:
            canvas.cached(_draw_surround, place, self.title, status, legend, notice, remark)
        self.draw_view(canvas.region(left, top, width, height), paused, hidden)

    def _fit(self, columns: int, lines: int) -> tuple[Sequence[Text], tuple[int, int]]:
        """The foot to show, and the size of the view. Some views leave a line free, some not."""
        for foot in (one for one in self.feet if self.view.can_spare(columns, lines, len(one))):
            room = lines - len(foot)
            for offered in (lines, room + 1, room):
                width, height = self.view.fit(columns, offered)
                if width <= columns and height <= room:
                    return foot, (width, height)
        return (), self.view.fit(columns, lines)

    def draw_view(self, canvas: Canvas, paused: bool, hidden: bool) -> None:
        """The view alone, with its animations."""
        frame, animations = canvas.frame, self._animations
        if frame.look.motion:
            animations.begin_frame(self.time(), not paused)
            frame.animations = animations
        if self.view.world.forfeited:  # The rules have no end screen for it.
            canvas.panel([[VERDICTS[Outcome.LOST]], *wrap(_FORFEITED, canvas.width - 6)], "red")
        elif hidden:
            self.view.draw_concealed(canvas)
        else:
            self.view.draw(canvas)
        frame.moving |= animations.running and frame.look.motion and not paused
        frame.animations = None

    def _status(self, width: int) -> Text:
        status, result = self.view.status(width), self.view.world.result
        if result is None or self.view.shows_result:
            return status
        result = result.of(self.seat)
        return [VERDICTS[result.outcome], "  ", *spans(grouped(result.label) or status)]


def _draw_surround(
    canvas: Canvas,
    place: tuple[int, ...],
    title: str,
    status: Text,
    legend: Legend,
    notice: Text,
    remark: list[Span],
) -> None:
    left, top, width, height, border, bar_width = place
    status_bar = canvas.region((canvas.width - bar_width) // 2, top - 1 - border, bar_width, 1)
    if height + 1 < canvas.height:
        status_bar.centre(0, status)
        line = spans(notice, "yellow bold") if notice else hint_line(legend, canvas.width)
        if text_width(line) + text_width(remark) <= canvas.width:
            line += remark
        elif notice or text_width(remark) <= _room_after(status, bar_width):
            status_bar.put(bar_width - text_width(remark), 0, remark)
        else:
            line = hint_line(legend, canvas.width - text_width(remark)) + remark
        canvas.centre(top + height + border, line)
    else:
        _draw_shared_line(status_bar, status, legend, notice, remark)
    if border:
        _draw_frame(canvas.region(left - 1, top - 1, width + 2, height + 2), title)


def _draw_ending(
    canvas: Canvas, place: tuple[int, ...], title: str, status: Text, foot: Sequence[Text]
) -> None:
    left, top, width, height, border, bar_width = place
    canvas.region((canvas.width - bar_width) // 2, top - 1 - border, bar_width, 1).centre(0, status)
    for y, line in enumerate(foot, top + height + border):
        canvas.centre(y, line, "yellow bold")
    if border:
        _draw_frame(canvas.region(left - 1, top - 1, width + 2, height + 2), title)


def _remark_in(remark: tuple[str, str] | None, width: int) -> list[Span]:
    """With its reason, unless that would take most of a line."""
    if not remark:
        return []
    whole = "  " + ": ".join(filter(None, remark))
    return [(whole if 5 * text_width(whole) <= 2 * width else f"  {remark[0]}", "orange")]


def _room_after(status: Text, width: int) -> int:
    """The blank columns to the right of a centred line."""
    text = "".join(text for text, _ in spans(status))
    return (width - text_width(text) + 1) // 2 + len(text) - len(text.rstrip())


def _draw_frame(canvas: Canvas, title: str) -> None:
    canvas.box(0, 0, canvas.width, canvas.height)
    if text_width(title) + 6 <= canvas.width:
        canvas.put(2, 0, f" {title} ", "dim")


def _draw_shared_line(
    canvas: Canvas, status: Text, legend: Legend, notice: Text, remark: list[Span]
) -> None:
    if notice and text_width(notice) + text_width(remark) > canvas.width:
        remark = [(word.partition(":")[0], style) for word, style in remark]
    room = canvas.width - text_width(remark)
    if notice:
        canvas.region(0, 0, room, 1).centre(0, notice, "yellow bold")
    else:
        canvas.put(0, 0, status)
        taken = text_width("".join(text for text, _ in spans(status)).rstrip())
        hints = hint_line(legend, room - taken - 1)
        canvas.put(room - text_width(hints), 0, hints)
    canvas.put(room, 0, remark)
