"""Draws the counter, the face and the clock."""

from typing import NamedTuple

from arcade_ecs import Area, Canvas, clock_text, lettering, text_width
from arcade_mines.screen import palette
from arcade_mines.screen.layout import FACE_PIXELS, Layout
from arcade_mines.screen.sprites import FACES

_SKIN = {"y": palette.GOLD, "s": palette.GOLD_SHADE}


class Readings(NamedTuple):
    """What the panel shows."""

    mines_left: int
    face: str
    time_ms: int
    stopped: bool = False
    """A stopped clock shows tenths."""


class _Display(NamedTuple):
    """A labelled row of pixel digits."""

    label: str
    value: int
    ink: str
    in_tenths: bool = False


def digits_for(mines: int) -> int:
    return max(len(str(mines)), 3)


def face_box(layout: Layout) -> Area:
    """Where a click is on the panel's face."""
    panel = layout.panel
    if layout.scale:
        width = FACE_PIXELS * layout.scale
        height = (width + 1) // 2
    else:
        width = len(" :) ")
        height = 1
    left = (panel.width - width) // 2
    top = (panel.height - height + 1) // 2
    return Area(panel.x + left, panel.y + top, width, height)


def draw_panel(canvas: Canvas, layout: Layout, readings: Readings) -> None:
    panel = canvas.region(*layout.panel)
    scale = layout.scale
    if not scale:
        panel.cached(_draw_line, readings)
        return
    display_lines = (7 * scale + 1) // 2 + 1
    gap = min((panel.height - 13 * scale - 3) // 4, 3)
    panel.cached(_draw_display, gap, scale, _Display("MINES", readings.mines_left, palette.RED))
    panel.cached(_draw_face, scale, readings.face)
    panel.cached(_draw_display, panel.height - display_lines - gap, scale, _clock(readings))


def _clock(readings: Readings) -> _Display:
    seconds, tenths = divmod(readings.time_ms // 100, 10)
    if not readings.stopped:
        return _Display("SECONDS", seconds, palette.GOLD)
    if seconds < 100:
        return _Display("SECONDS", 10 * seconds + tenths, palette.GOLD, in_tenths=True)
    return _Display(f"{seconds}.{tenths} S", seconds, palette.GOLD)


def _draw_line(canvas: Canvas, readings: Readings) -> None:
    tenths = f".{readings.time_ms // 100 % 10}" if readings.stopped else ""
    clock = f" {clock_text(readings.time_ms)}{tenths} "
    face = f"{palette.INK} bold on-{palette.GOLD}" if canvas.scenery else "yellow bold"
    canvas.put(0, 0, f" ► {readings.mines_left} ", f"{palette.RED} bold on-{palette.GROUT}")
    canvas.centre(0, f" {readings.face} ", face)
    canvas.put(
        canvas.width - text_width(clock), 0, clock, f"{palette.GOLD} bold on-{palette.GROUT}"
    )


def _draw_display(canvas: Canvas, top: int, scale: int, display: _Display) -> None:
    canvas.centre(top, display.label, palette.LABEL)
    if canvas.ascii:
        figure = display.value / 10 if display.in_tenths else display.value
        canvas.centre(top + 2, str(figure), f"{display.ink} bold")
        return
    digits = (canvas.width - 2) // scale // 4
    lowest = 1 - 10 ** (digits - 1)  # The minus sign takes a digit's place.
    highest = 10**digits - 1
    value = min(max(display.value, lowest), highest)
    pixels = canvas.pixels()
    y = 2 * top + 2
    pixels.rectangle(1, y, canvas.width - 2, 7 * scale, palette.GROUT)
    for text, colour in (("8" * digits, palette.UNLIT), (f"{value:0{digits}}", display.ink)):
        pixels.sprite(1 + scale, y + scale, lettering(text), {"#": colour}, scale)
    if display.in_tenths:  # They get another colour, since the point alone is easily missed.
        x = 1 + 4 * scale * (digits - 1)
        pixels.rectangle(x, y + 6 * scale, scale, scale, palette.WHITE)
        pixels.sprite(x + scale, y + scale, lettering(str(value % 10)), {"#": palette.WHITE}, scale)


def _draw_face(canvas: Canvas, scale: int, face: str) -> None:
    if canvas.ascii:
        canvas.centre(canvas.height // 2, face, "yellow bold")
        return
    pixels = canvas.pixels()
    side = FACE_PIXELS * scale
    colours = _SKIN | {"#": palette.INK, "o": palette.WHITE}
    left = (pixels.width - side) // 2
    top = (pixels.height - side + 1) // 2
    pixels.sprite(left, top, FACES[face].split(), colours, scale)
