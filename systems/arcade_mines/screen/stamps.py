"""One large tile as lines of text. A board has few kinds of tile, so each is worked out once."""

from functools import lru_cache

from arcade_mines.screen import palette
from arcade_mines.screen.palette import Surface
from arcade_mines.screen.sprites import sprite_of
from arcade_mines.screen.tiles import Tile, without_sprite

Span = tuple[str, str]
Stamp = list[list[Span]]
Grid = list[list[str]]
"""A colour for each pixel, or none. The last row and column are the gap between tiles."""


@lru_cache(1024)
def rich_stamp(tile: Tile, size: int) -> Stamp:
    if size < 3:
        tile = without_sprite(tile)
    grid = _bevelled(tile.surface, 2 * size - 1)
    inks = {"#": tile.ink, "p": palette.POLE, "o": palette.WHITE}
    if tile.surface is palette.DULL:
        inks["p"] = palette.FADED
    drawn = _add_sprite(grid, tile, inks)
    # A background fills its whole cell in every font, which a full block does not.
    stamp = [
        [(" ", f"on-{style}") if glyph == "█" else (glyph, style) for glyph, style in line]
        for line in _as_text(grid)
    ]
    if not drawn and tile.glyph not in "■·":
        _write(stamp, tile.figure or tile.glyph, f"{tile.ink} bold on-{tile.surface.face}")
    return stamp


@lru_cache(1024)
def plain_stamp(tile: Tile, size: int, ascii_only: bool) -> Stamp:
    """No sprite lies on a block, since without colour it could not be seen there."""
    face = 2 * size - 1
    grid = [[""] * (face + 1) for _ in range(face + 1)]
    if tile.glyph == "■":
        for row in grid[: face - 1 if ascii_only else face]:
            row[:face] = ["dim"] * face
        return _as_text(grid)
    if tile.surface is palette.FATAL and size > 3 and not ascii_only:
        for row in grid[:face]:
            row[:face] = ["red"] * face
        _add_sprite(grid, tile, {"#": ""})
        return _as_text(grid)
    if tile.surface.plain:
        blank = [(" ", plain_style(tile))] * face + [(" ", "")]
        stamp = [list(blank) for _ in range(size - 1)] + _as_text(grid)[-1:]
    else:
        inks = {"#": tile.ink, "p": "dim"}
        drawn = not ascii_only and _add_sprite(grid, tile, inks)
        stamp = _as_text(grid)
        if drawn:
            return stamp
    _write(stamp, tile.figure or tile.glyph, plain_style(tile))
    return stamp


def plain_style(tile: Tile) -> str:
    if tile.surface is palette.FATAL:
        return "red bold reverse"
    if tile.surface.plain:
        return f"ink bold on-{tile.surface.plain}"
    return tile.ink if tile.glyph in "■·●" else f"{tile.ink} bold"


def _bevelled(surface: Surface, face: int) -> Grid:
    grid = [[surface.face] * face + [palette.GROUT] for _ in range(face)]
    if face >= 7:
        for row in grid:
            row[0], row[face - 1] = surface.light, surface.shade
        grid[-1][1:face] = [surface.shade] * (face - 1)
        grid[0][: face - 1] = [surface.light] * (face - 1)
        grid[0][face - 1] = grid[-1][0] = surface.face
    elif face == 5:
        grid[0][:face], grid[-1][:face] = [surface.light] * face, [surface.shade] * face
    else:
        grid[-1][:face] = [surface.shade] * face
    return [*grid, [palette.GROUT] * (face + 1)]


def _add_sprite(grid: Grid, tile: Tile, inks: dict[str, str]) -> bool:
    face = len(grid) - 1
    rows = sprite_of(tile.glyph, face)
    for y, row in enumerate(rows, (face - len(rows)) // 2):
        for x, mark in enumerate(row, (face - len(row)) // 2):
            grid[y][x] = inks.get(mark, grid[y][x])
    return bool(rows)


def _as_text(grid: Grid) -> Stamp:
    pairs = zip(grid[::2], grid[1::2], strict=True)
    return [list(map(_half_blocks, upper, lower)) for upper, lower in pairs]


def _half_blocks(upper: str, lower: str) -> Span:
    if not (upper and lower):
        return ("▀", upper) if upper else ("▄", lower) if lower else (" ", "")
    return ("█", upper) if upper == lower else ("▄", f"{lower} on-{upper}")


def _write(stamp: Stamp, text: str, style: str) -> None:
    line = stamp[(len(stamp) - 1) // 2]
    start = (len(line) - 1 - len(text)) // 2
    line[start : start + len(text)] = [(character, style) for character in text]
