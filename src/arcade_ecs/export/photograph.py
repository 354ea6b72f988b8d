"""A frame's cells as a terminal would colour them."""

from collections.abc import Mapping
from functools import lru_cache, partial
from typing import NamedTuple

from msgspec.structs import replace
from PIL import Image

from arcade_ecs.export.font import HEIGHT, WIDTH, shape
from arcade_ecs.view.cells import Cell, Memo, as_text
from arcade_ecs.view.frame import Frame
from arcade_ecs.view.look_and_sound import Look
from arcade_ecs.view.styles import appearance_of

Rgb = tuple[int, int, int]
_ON_DARK = ((208, 208, 208), (20, 20, 20))
_ON_LIGHT = ((18, 18, 18), (255, 255, 255))
"""The usual ink and paper of the terminal that is pictured."""


class Tile(NamedTuple):
    """What one cell looks like."""

    character: str
    ink: Rgb
    paper: Rgb
    bold: bool = False
    underline: bool = False


def _tile(look: Look, cell: Cell) -> Tile:
    character, style = as_text(cell, look)
    text, background, effects = appearance_of(style, replace(look, depth=24))
    ink, paper = _ON_LIGHT if look.theme == "light" else _ON_DARK
    if isinstance(text, tuple):
        ink = text
    if isinstance(background, tuple):
        paper = background
    if "dim" in effects:
        red, green, blue = ((a + b) // 2 for a, b in zip(ink, paper, strict=True))
        ink = red, green, blue
    if "reverse" in effects:
        ink, paper = paper, ink
    if character in ("", " ", "\u2800") and "underline" not in effects:
        return Tile(" ", paper, paper)
    return Tile(character, ink, paper, bold="bold" in effects, underline="underline" in effects)


@lru_cache(4)
def tiles_in(look: Look) -> Memo[Cell, Tile]:
    """A cache of the tile for each cell."""
    return Memo(partial(_tile, look))


def paint(
    image: Image.Image, column: int, line: int, tile: Tile, palette: Mapping[Rgb, int] | None = None
) -> None:
    """Draw one cell. For an image with a palette, `palette` gives the number of each colour."""
    ink = palette[tile.ink] if palette else tile.ink
    paper = palette[tile.paper] if palette else tile.paper
    x, y = column * WIDTH, line * HEIGHT
    box = (x, y, x + WIDTH, y + HEIGHT)
    image.paste(paper, box)
    if ink != paper:
        image.paste(ink, box, shape(tile.character, bold=tile.bold))
    if tile.underline:
        image.paste(ink, (x, y + HEIGHT - 2, x + WIDTH, y + HEIGHT - 1))


def photograph(frame: Frame) -> Image.Image:
    """A still picture of the whole frame."""
    image = Image.new("RGB", (frame.columns * WIDTH, frame.lines * HEIGHT))
    tiles = tiles_in(frame.look)
    for place, cell in frame.stacked(range(frame.columns * frame.lines)).items():
        paint(image, place % frame.columns, place // frame.columns, tiles[cell])
    return image
