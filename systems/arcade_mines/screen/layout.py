"""The size of a tile, and where the board, the panel and the words lie on the canvas."""

from typing import NamedTuple

from arcade_ecs import Area

SMALLEST = (24, 11)
LARGEST_TILE = 6
FACE_PIXELS = 11
_WIDE_MESSAGE = 120
"""From this many columns, two lines hold any message."""
_WIDE_STATUS = 80
"""From this many columns, the status line has room for the main hints too."""


NOWHERE = Area(0, 0, 0, 0)


def contains(area: Area, x: int, y: int) -> bool:
    return area.x <= x < area.right and area.y <= y < area.bottom


class Layout(NamedTuple):
    """Where each part of the screen lies, for one size of window."""

    size: int = 1
    """A tile has this many lines, and twice as many columns."""
    columns: range = range(0)
    rows: range = range(0)
    """With `columns`, the cells in view."""
    board: Area = NOWHERE
    case: Area = NOWHERE
    """The frame round the board and the panel."""
    panel: Area = NOWHERE
    """The counter, the face and the clock. If this is empty, they go in the status line."""
    scale: int = 0
    """The size of a dot in the panel beside the board. At 0 the panel is a line above it."""
    message: Area = NOWHERE

    def has_same_tiles(self, other: "Layout") -> bool:
        """Whether the tiles are as large as the other layout's, with the same rows in view."""
        return self.size == other.size and self.rows == other.rows

    def place(self, x: int, y: int) -> tuple[int, int]:
        """A tile's top left corner. Small tiles share their edge column with the next."""
        across = x - self.columns.start
        down = y - self.rows.start
        return self.board.x + across * 2 * self.size, self.board.y + down * self.size

    def cell(self, column: int, line: int) -> tuple[int, int]:
        """The cell at a place on the canvas. It may lie out of view."""
        across = column - self.board.x
        if self.size == 1 and across:
            across -= 1  # A shared column counts for the glyph before it.
        down = line - self.board.y
        return self.columns.start + across // (2 * self.size), self.rows.start + down // self.size

    def cell_in_view(self, column: int, line: int) -> tuple[int, int] | None:
        x, y = self.cell(column, line)
        return (x, y) if x in self.columns and y in self.rows else None


def canvas_size(
    columns: int, lines: int, across: int, down: int, digits: int, message_lines: int = 0
) -> tuple[int, int]:
    """All the room, less a line for the hints, unless that line is what doubles the tiles."""
    least_width, least_height = SMALLEST
    width = max(columns, least_width)
    height = max(lines - 1, least_height)
    if columns >= _WIDE_STATUS and lines > height:
        with_hints = arrange(columns, lines - 1, across, down, digits, message_lines)
        without_hints = arrange(columns, lines, across, down, digits, message_lines)
        if with_hints.size == 1 and without_hints.size > 1:
            return columns, lines
    return width, height


def arrange(
    width: int, height: int, across: int, down: int, digits: int, message_lines: int = 0
) -> Layout:
    """The layout for a board of `across` by `down` cells, seen from its top left.

    `digits` is the length of the mine counter. `message_lines` is the lines to leave for words, or
    0 for as many as any message may need.
    """
    if not message_lines:
        message_lines = 2 if width >= _WIDE_MESSAGE else 3
    room = height - message_lines

    # Large tiles need a margin, for the case and for the ring round the cursor.
    size = max(min((width - 2) // (2 * across), (room - 1) // down, LARGEST_TILE), 1)
    if size == 1 and (2 * across + 1 > width or down > room):
        # The board scrolls. The case holds the scroll bars, so it is given its room first.
        case_lines = 3 if room > 12 else 1
        across = min(across, (width - 5) // 2)
        down = min(down, room - case_lines)
    board_width, board_height = board_size(size, across, down)
    spare_columns = width - board_width
    spare_lines = room - board_height

    # The case: its margins, and the panel if that fits beside the board.
    scale = _panel_scale(spare_columns, board_height, digits) if size > 1 else 0
    side = min(spare_columns // 2, 2)
    if scale:
        beside = _panel_width(scale, digits) + scale
        above = min(spare_lines, 1)
    else:
        beside = 0
        least_above = 1 if size > 1 else 0
        above = min(max(spare_lines - 1, least_above), 3)
    below = min(spare_lines - above, 1)
    case_width = board_width + 2 * side + beside
    case_height = above + board_height + below
    top = (room - case_height) // 2
    case = Area((width - case_width) // 2, top, case_width, case_height)
    board = Area(case.x + side, top + above, board_width, board_height)

    panel = NOWHERE
    if scale:
        panel = Area(board.right + scale, board.y, _panel_width(scale, digits), board_height)
    elif above and board_width >= 2 * digits + 17:
        panel = Area(board.x + 1, top + above // 2, board_width - 2, 1)
    message_top = case.bottom + min(top, 1)
    message = Area(0, message_top, width, height - message_top)
    return Layout(size, range(across), range(down), board, case, panel, scale, message)


def board_size(tile_size: int, across: int, down: int) -> tuple[int, int]:
    """The columns and lines that the tiles take. Small tiles need a column for their last edge."""
    columns = 2 * tile_size * across
    if tile_size == 1:
        columns += 1
    return columns, tile_size * down


def _panel_width(scale: int, digits: int) -> int:
    return (4 * digits + 1) * scale + 2


def _panel_scale(columns: int, lines: int, digits: int) -> int:
    """The largest scale at which two labelled displays and the face fit, or 0."""
    for scale in (3, 2, 1):
        if _panel_width(scale, digits) + scale + 4 <= columns and 13 * scale + 3 <= lines:
            return scale
    return 0


def following(shown: range, size: int, room: int, at: int, *, clicked: bool) -> range:
    """The rows or columns to show, so that the one numbered `at` is in view.

    At an edge the view jumps to centre the cursor, so that few moves scroll. A cell that was
    clicked stays under the pointer, since a second click may follow.
    """
    room = min(room, size)
    margin = 1 if room > 4 and not clicked else 0
    first = shown.start
    if len(shown) != room or not first + margin <= at < first + room - margin:
        first = at - room // 2
    first = min(max(first, 0), size - room)
    return range(first, first + room)
