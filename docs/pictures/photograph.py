"""Turns the application's frame into a picture, as a terminal would draw it."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont

from arcade_ecs.view.cells import BLANK
from arcade_ecs.view.colours import palette_rgb
from arcade_ecs.view.frame import Frame
from arcade_ecs.view.look import Look
from arcade_ecs.view.themes import Shade, pen_of

Rgb = tuple[int, int, int]
INK, PAPER = (208, 208, 208), (20, 20, 20)
_DOT_PLACES = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))


def _rgb(shade: Shade, usual: Rgb) -> Rgb:
    return usual if shade is None else palette_rgb(shade) if isinstance(shade, int) else shade


def _solid_parts(character: str) -> list[tuple[float, float, float, float]] | None:
    """Terminals draw blocks and dots edge to edge. Each part is given in shares of the cell."""
    code = ord(character[0])
    if 0x2581 <= code <= 0x2588:
        return [(0, (0x2588 - code) / 8, 1, 1)]
    if 0x2589 <= code <= 0x258F:
        return [(0, 0, (0x2590 - code) / 8, 1)]
    if code >> 8 == 0x28:
        dots = (place for bit, place in enumerate(_DOT_PLACES) if code >> bit & 1)
        return [(x / 2 + 0.1, y / 4 + 0.05, x / 2 + 0.4, y / 4 + 0.2) for x, y in dots]
    halves = {
        "▀": (0, 0, 1, 0.5),
        "▐": (0.5, 0, 1, 1),
        "▔": (0, 0, 1, 0.125),
        "▕": (0.875, 0, 1, 1),
    }
    return [halves[character]] if character in halves else None


@cache
def _tile(character: str, style: str, look: Look, width: int) -> Image.Image:
    pen, height = pen_of(style, look), 2 * width
    ink, paper = _rgb(pen.text, INK), _rgb(pen.background, PAPER)
    if "reverse" in pen.effects:
        ink, paper = paper, ink
    draw = ImageDraw.Draw(tile := Image.new("RGB", (width, height), paper))
    parts = _solid_parts(character or " ")
    for left, top, right, bottom in parts or ():
        corners = (left * width, top * height, right * width - 1, bottom * height - 1)
        draw.rectangle([round(value) for value in corners], ink)
    if parts is None:
        weight = "-Bold" if "bold" in pen.effects else ""
        font = ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", round(width / 0.6))
        draw.text((0, 0), character, ink, font)
    return tile


def photograph(frame: Frame, cell_width: int = 10) -> Image.Image:
    image = Image.new("RGB", (frame.columns * cell_width, frame.lines * 2 * cell_width))
    cells = frame.cells()
    for place in range(frame.columns * frame.lines):
        line, column = divmod(place, frame.columns)
        tile = _tile(*cells.get(place, BLANK), frame.look, cell_width)
        image.paste(tile, (column * cell_width, line * 2 * cell_width))
    return image
