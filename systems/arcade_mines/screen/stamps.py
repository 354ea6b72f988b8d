"""A stamp is a large tile as lines of text. A board has few kinds of tile, so stamps are cached."""

from functools import lru_cache

from arcade_mines.screen import palette
from arcade_mines.screen.palette import Surface
from arcade_mines.screen.sprites import sprite_of
from arcade_mines.screen.tiles import Tile, without_sprite

Span = tuple[str, str]
"""Some text and its style."""
Stamp = list[list[Span]]
Pixels = list[list[str]]
"""A colour for each pixel, or none. The last row and column are the gap between tiles."""


@lru_cache(1024)
def rich_stamp(tile: Tile, size: int) -> Stamp:
    """A tile's stamp for a terminal that has colour enough for scenery."""
    if size < 3:
        tile = without_sprite(tile)
    pixels = _bevelled(tile.surface, 2 * size - 1)
    inks = {"#": tile.ink, "p": palette.POLE, "o": palette.WHITE}
    if tile.surface is palette.DULL:
        inks["p"] = palette.FADED
    has_sprite = _add_sprite(pixels, tile, inks)
    # A background fills its whole cell in every font, which a full block does not.
    stamp = [
        [(" ", f"on-{style}") if glyph == "█" else (glyph, style) for glyph, style in line]
        for line in _as_text(pixels)
    ]
    if not has_sprite and tile.glyph not in "■·":
        _write_centred(stamp, tile.figure or tile.glyph, f"{tile.ink} bold on-{tile.surface.face}")
    return stamp


@lru_cache(1024)
def plain_stamp(tile: Tile, size: int, *, ascii_only: bool) -> Stamp:
    """A tile's stamp without scenery. No sprite lies on a block, where it needs colour to show."""
    face = 2 * size - 1
    pixels = [[""] * (face + 1) for _ in range(face + 1)]
    if tile.glyph == "■":
        height = face - 1 if ascii_only else face
        for row in pixels[:height]:
            row[:face] = ["dim"] * face
        return _as_text(pixels)
    if tile.surface is palette.FATAL and size > 3 and not ascii_only:
        for row in pixels[:face]:
            row[:face] = ["red"] * face
        _add_sprite(pixels, tile, {"#": ""})
        return _as_text(pixels)
    if tile.surface.plain:
        blank = [(" ", plain_style(tile))] * face + [(" ", "")]
        stamp = [list(blank) for _ in range(size - 1)]
        stamp.append(_as_text(pixels)[-1])
    else:
        inks = {"#": tile.ink, "p": "dim"}
        has_sprite = not ascii_only and _add_sprite(pixels, tile, inks)
        stamp = _as_text(pixels)
        if has_sprite:
            return stamp
    _write_centred(stamp, tile.figure or tile.glyph, plain_style(tile))
    return stamp


def plain_style(tile: Tile) -> str:
    if tile.surface is palette.FATAL:
        return "red bold reverse"
    if tile.surface.plain:
        return f"ink bold on-{tile.surface.plain}"
    return tile.ink if tile.glyph in "■·●" else f"{tile.ink} bold"


def _bevelled(surface: Surface, face: int) -> Pixels:
    """A blank tile of `face` pixels a side, with as much of a bevel as it has room for."""
    pixels = [[surface.face] * face + [palette.GROUT] for _ in range(face)]
    top = pixels[0]
    bottom = pixels[-1]
    if face >= 7:
        for row in pixels:
            row[0] = surface.light
            row[face - 1] = surface.shade
        top[:face] = [surface.light] * (face - 1) + [surface.face]
        bottom[:face] = [surface.face] + [surface.shade] * (face - 1)
    else:
        bottom[:face] = [surface.shade] * face
        if face == 5:
            top[:face] = [surface.light] * face
    gap = [palette.GROUT] * (face + 1)
    return [*pixels, gap]


def _add_sprite(pixels: Pixels, tile: Tile, inks: dict[str, str]) -> bool:
    """Draw the tile's sprite in the middle, and say whether it has one at this size."""
    face = len(pixels) - 1
    rows = sprite_of(tile.glyph, face)
    for y, row in enumerate(rows, (face - len(rows)) // 2):
        for x, mark in enumerate(row, (face - len(row)) // 2):
            pixels[y][x] = inks.get(mark, pixels[y][x])
    return bool(rows)


def _as_text(pixels: Pixels) -> Stamp:
    pairs = zip(pixels[::2], pixels[1::2], strict=True)
    return [list(map(_half_blocks, upper, lower)) for upper, lower in pairs]


def _half_blocks(upper: str, lower: str) -> Span:
    """The character that shows two pixels, one above the other."""
    if upper and lower:
        return ("█", upper) if upper == lower else ("▄", f"{lower} on-{upper}")
    if upper:
        return "▀", upper
    if lower:
        return "▄", lower
    return " ", ""


def _write_centred(stamp: Stamp, text: str, style: str) -> None:
    line = stamp[(len(stamp) - 1) // 2]
    start = (len(line) - 1 - len(text)) // 2
    line[start : start + len(text)] = [(character, style) for character in text]
