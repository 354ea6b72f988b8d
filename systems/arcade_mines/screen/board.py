"""Draws the tiles, the cursor, the case and the scroll bars."""

from math import ceil

from arcade_ecs import Canvas
from arcade_mines.screen import palette
from arcade_mines.screen.layout import Layout
from arcade_mines.screen.stamps import plain_stamp, plain_style, rich_stamp
from arcade_mines.screen.tiles import Tile, TileRows, without_sprite

_MOST_LAYERS = 16
"""Every frame pays a little for each layer, so on a taller board rows share one."""


def draw_tiles(canvas: Canvas, layout: Layout, rows: TileRows) -> None:
    board = layout.board
    rows_per_layer = ceil(len(rows) / _MOST_LAYERS)
    for first in range(0, len(rows), rows_per_layer):
        top = board.y + first * layout.size
        canvas.cached(_draw_rows, board.x, top, layout.size, rows[first : first + rows_per_layer])
    if canvas.scenery and layout.size > 1 and layout.case.bottom == board.bottom:
        canvas.cached(_draw_thin_edge, layout)


def _draw_thin_edge(canvas: Canvas, layout: Layout) -> None:
    """With no line to spare, the bottom of the case takes the gap under the last tiles."""
    case = layout.case
    canvas.pixels().rectangle(case.x, 2 * case.bottom - 1, case.width, 1, palette.CASE)


def _draw_rows(canvas: Canvas, left: int, top: int, size: int, rows: TileRows) -> None:
    for down, row in enumerate(rows):
        if size > 1:
            for across, tile in enumerate(row):
                _draw_large(canvas, left + 2 * size * across, top + size * down, size, tile)
        elif canvas.scenery:
            _draw_small_row(canvas, left, top + down, row)
        else:
            for across, tile in enumerate(row):
                canvas.put(left + 1 + 2 * across, top + down, tile.glyph, plain_style(tile))


def _draw_large(canvas: Canvas, left: int, top: int, size: int, tile: Tile) -> None:
    if canvas.scenery:
        stamp = rich_stamp(tile, size)
    else:
        stamp = plain_stamp(tile, size, ascii_only=canvas.ascii)
    for y, line in enumerate(stamp, top):
        for x, (glyph, style) in enumerate(line, left):
            canvas.put(x, y, glyph, style)


def _draw_small_row(canvas: Canvas, left: int, y: int, row: tuple[Tile, ...]) -> None:
    """Neighbours share the column between them, half each, so that a glyph is centred."""
    before = palette.CASE
    for across, tile in enumerate(map(without_sprite, row)):
        face = tile.surface.other if (across + y) % 2 else tile.surface.face
        ink = face if tile.glyph == "■" else tile.ink
        canvas.put(left + 2 * across, y, "▌", f"{before} on-{face}")
        glyph = " " if tile.glyph == "·" else tile.glyph
        canvas.put(left + 2 * across + 1, y, glyph, f"{ink} bold on-{face}")
        before = face
    canvas.put(left + 2 * len(row), y, "▌", f"{before} on-{palette.CASE}")


def draw_cursor(canvas: Canvas, layout: Layout, x: int, y: int, tile: Tile) -> None:
    left, top = layout.place(x, y)
    size = layout.size
    _rest_cursor_on_tile(canvas, left, top, size)
    if canvas.scenery and size > 1:
        _draw_ring(canvas, left, top, size, palette.GOLD)
    elif canvas.scenery:
        canvas.put(left, top, f"[{tile.glyph}]", f"{palette.INK} bold on-{palette.GOLD}")
    elif size == 1:
        canvas.put(left, top, f"[{tile.glyph}]", "ink bold on-focus")
    else:
        words = (tile.figure or tile.glyph).center(2 * size - 1)
        for line in range(size - 1):
            middle = words if line == (size - 1) // 2 else " " * len(words)
            canvas.put(left - 1, top + line, f"[{middle}]", "ink bold on-focus")
        canvas.put(left, top + size - 1, " " * len(words))


def _rest_cursor_on_tile(canvas: Canvas, left: int, top: int, size: int) -> None:
    """Put the terminal's cursor in the middle of a tile, where its glyph is."""
    canvas.put(left + max(size - 1, 1), top + max(size - 2, 0) // 2, "", "cursor")


def draw_blast(canvas: Canvas, layout: Layout, x: int, y: int) -> None:
    """Sets off the mine that ended the game."""
    left, top = layout.place(x, y)
    _rest_cursor_on_tile(canvas, left, top, layout.size)
    if layout.size == 1:
        style = f"{palette.ON_DANGER} bold on-{palette.FATAL.face}"
        canvas.put(left, top, ">✶<", style if canvas.scenery else "red bold reverse")
    elif canvas.scenery:
        _draw_ring(canvas, left, top, layout.size, palette.WHITE)


def _draw_ring(canvas: Canvas, left: int, top: int, size: int, colour: str) -> None:
    """Draw a ring in the gaps round a tile, where it hides nothing."""
    pixels = canvas.pixels()
    x = left - 1
    y = 2 * top - 1
    side = 2 * size
    for offset in (0, side):
        pixels.rectangle(x, y + offset, side + 1, 1, colour)
        pixels.rectangle(x + offset, y, 1, side + 1, colour)


def draw_case(canvas: Canvas, layout: Layout) -> None:
    case = layout.case
    board = layout.board
    has_rim = case.y < board.y and case.bottom > board.bottom
    if not canvas.scenery:
        if has_rim and case.x < board.x and layout.panel.y != case.y:
            canvas.box(*case)
        return
    pixels = canvas.pixels()
    top = 2 * case.y
    bottom = 2 * case.bottom
    pixels.rectangle(case.x, top, case.width, bottom - top, palette.CASE)
    if has_rim and layout.panel.y != case.y:
        pixels.rectangle(case.x, top, case.width, 1, palette.CASE_LIGHT)
    if case.bottom > board.bottom:
        pixels.rectangle(case.x, bottom - 1, case.width, 1, palette.CASE_SHADE)
    if layout.size > 1:  # Tiles bring the gap below and to the right, and this is the rest.
        pixels.rectangle(
            board.x - 1, 2 * board.y - 1, board.width + 1, 2 * board.height + 1, palette.GROUT
        )


def draw_scroll_bars(canvas: Canvas, layout: Layout, across: int, down: int) -> None:
    board = layout.board
    if len(layout.columns) < across:
        for x, mark in enumerate(_bar(layout.columns, across, board.width, "←─━→"), board.x):
            canvas.put(x, board.bottom, [mark])
    if len(layout.rows) < down:
        for y, mark in enumerate(_bar(layout.rows, down, board.height, "↑│┃↓"), board.y):
            canvas.put(board.right + 1, y, [mark])


def _bar(shown: range, whole: int, length: int, glyphs: str) -> list[tuple[str, str]]:
    """A scroll bar's characters. An arrow is lit while there is more of the board that way."""
    back, track, thumb, forward = list(glyphs)
    lit = f"{palette.GOLD} bold"
    inside = length - 2
    thumb_length = max(inside * len(shown) // whole, 1)
    thumb_start = (inside - thumb_length) * shown.start // (whole - len(shown))
    on_thumb = range(thumb_start, thumb_start + thumb_length)
    return [
        (back, lit if shown.start else "faint"),
        *((thumb, lit) if n in on_thumb else (track, "faint") for n in range(inside)),
        (forward, lit if shown.stop < whole else "faint"),
    ]
