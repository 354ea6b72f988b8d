"""The keys and the mouse, the status line, and the order of drawing."""

from collections.abc import Sequence
from functools import cached_property

from arcade_ecs import (
    NIGHT,
    Action,
    Area,
    BadInput,
    Canvas,
    Control,
    Mouse,
    NewGame,
    Outcome,
    Reply,
    Text,
    View,
    clock_text,
    draw_lines,
    text_width,
)
from arcade_mines.components import Board, Cursor, Flagged, Stopwatch, Tutor
from arcade_mines.events import AskForTip, Flag, Move, Open, Point, ToggleOdds
from arcade_mines.options import LEVELS, MineOptions
from arcade_mines.screen import palette, words
from arcade_mines.screen.board import (
    draw_blast,
    draw_case,
    draw_cursor,
    draw_scroll_bars,
    draw_tiles,
)
from arcade_mines.screen.commentary import Commentary
from arcade_mines.screen.controls import ARROWS, COMMANDS, FLAG_MODE, JUMPS, flag_mode_button
from arcade_mines.screen.layout import NOWHERE, Layout, arrange, canvas_size, following
from arcade_mines.screen.mouse import Hand, Place, Pointer
from arcade_mines.screen.panel import Readings, digits_for, draw_panel, face_box
from arcade_mines.screen.tiles import HIDDEN, Rows, Tile, tiles_of

RIPPLE_MS = 900
_HINT_COLUMNS = len("  r new")
_PRESSED = Tile("·", palette.NUMBERS[0], palette.FLOOR)
_HINTS_IN_PLAY = ("open", "flag", "tip", "odds", "left", "down", "up", "right", *LEVELS)
_WHEEL = {"wheel-up": Move(0, -3), "wheel-down": Move(0, 3)}


class MineView(View[MineOptions]):
    controls = (
        Control("open", "space enter", Open()),
        Control("flag", "f", Flag(), repeats=False),
        Control("tip", "t", None, is_help=True),
        Control("odds", "o", ToggleOdds(), repeats=False, is_help=True),
        *ARROWS,
        *(
            Control(name, str(n), NewGame({"level": name}), "level")
            for n, name in enumerate(LEVELS, 1)
        ),
        Control("review", "v", None, gives_way=True),
        Control("undo", "u", None, "take back", gives_way=True),
        Control("again", "b", None, "same board", gives_way=True),
        Control("save", "x", None, gives_way=True, is_help=True),
        Control("lesson", "e", None, gives_way=True),
        FLAG_MODE,
        *JUMPS,
        Control("page-up", "pageup", None, "page", gives_way=True),
        Control("page-down", "pagedown", None, "page", gives_way=True),
    )
    help = (
        "Open every cell that has no mine. A number counts the mines in the eight cells around "
        "it. Open a number whose flags are complete to open its other neighbours.\n\n"
        "3BV is the fewest cells that you must open to clear the board, and efficiency is 3BV "
        "for each move.\n\n"
        "A tip, the odds, a second try or saving in mid-game leaves a game unranked."
    )
    mouse_help = (
        "The left button opens as it comes up, and the right one flags. Both together, or the "
        "middle one, chord. In flag mode the left one flags. The face starts a new game."
    )
    window_colour = NIGHT
    hides_in_pause = shows_result = True

    _layout = _in_play = Layout()
    _status_face = NOWHERE
    _status_is_centred = True
    _face_is_pressed = False
    _tiles: tuple[object, Rows] = (None, ())

    @cached_property
    def _commentary(self) -> Commentary:
        return Commentary(self)

    @cached_property
    def _pointer(self) -> Pointer:
        return Pointer(self.world)

    @property
    def _hand(self) -> Hand:
        return self._pointer.hand

    def at_stake(self) -> bool:
        return not self.world.over and self.world.one(Board).opened > 0

    def hints(self) -> Sequence[str]:
        if not self.world.over:
            return _HINTS_IN_PLAY
        if self.world.one(Board).exploded is None:
            return ("review", "again", "save")
        return ("review", "tip", "lesson", "undo", "again")

    def command(self, name: str) -> Sequence[Reply]:
        looks_back = self.world.over or self._commentary.reviews
        match name:
            case "tip" if looks_back:
                self._commentary.hindsight().ask()
            case "tip":
                return [AskForTip()]
            case "lesson" if looks_back:
                return [self._commentary.hindsight().lesson()]
            case "lesson":
                raise BadInput("After a loss, this leads to the lesson for it")
            case "flag-mode":
                self._hand.flags = not self._hand.flags
            case "page-up" | "page-down":
                return [Move(0, len(self._layout.rows) * (1 if name == "page-down" else -1))]
            case _:
                return COMMANDS[name](self.world)
        return ()

    def mouse(self, mouse: Mouse) -> Sequence[Action]:
        layout, board, at = self._layout, self.world.one(Board), self._cell_at(mouse)
        if mouse.button in _WHEEL:
            return [_WHEEL[mouse.button]]
        if mouse.button == "move":
            tutor = self.world.one(Tutor)
            return self._pointer.move(at, (tutor.look, tutor.cell))
        self._face_is_pressed = self._on_face(mouse)
        if at:
            return self._pointer.press(mouse.button, at)
        x, y = layout.cell(mouse.x, mouse.y)
        beside = 0 <= x < board.width and 0 <= y < min(board.height, layout.rows.stop + 1)
        return [Point(x, y)] if beside and not self._on_face(mouse) else ()  # Scroll that way.

    def mouse_up(self, mouse: Mouse) -> Sequence[Reply]:
        if self._hand.busy:
            return self._pointer.release(mouse.button, self._cell_at(mouse))
        pressed = self._face_is_pressed or self.world.over or self.bot_plays  # Or none is reported.
        clicked = pressed and mouse.button == "left" and self._on_face(mouse)
        return [NewGame({}, asks=False)] if clicked else ()

    def _cell_at(self, mouse: Mouse) -> Place | None:
        return self._layout.cell_in_view(mouse.x, mouse.y)

    def _on_face(self, mouse: Mouse) -> bool:
        box = face_box(self._layout) if self._layout.panel.width else self._status_face
        return box.x <= mouse.x < box.right and box.y <= mouse.y < box.bottom

    def fit(self, columns: int, lines: int) -> tuple[int, int]:
        board, cursor = self.world.one(Board), self.world.one(Cursor)
        shape = board.width, board.height, digits_for(board.mines)
        size = canvas_size(columns, lines, *shape, self._last_words(columns))
        self._status_is_centred = size[1] < lines  # Otherwise it shares its line with the hints.
        old, new = self._layout, arrange(*size, *shape)
        if not self.world.over:
            self._in_play = new
        elif (new.size, new.rows) != (self._in_play.size, self._in_play.rows):
            # The end screen has taken lines.
            tight = arrange(*size, *shape, self._last_words(columns))
            new = tight if tight.size <= self._in_play.size else new
        x, y = cursor.x, cursor.y
        clicked = self._pointer.last == (x, y)
        if (tip := self._commentary.tip(new)) and tip.focus:
            x, y = tip.focus
        elif board.exploded is not None:
            x, y = board.point(board.exploded)
        self._layout = new._replace(
            columns=following(old.columns, board.width, len(new.columns), x, clicked),
            rows=following(old.rows, board.height, len(new.rows), y, clicked),
        )
        return size

    def can_spare(self, columns: int, lines: int, count: int) -> bool:
        """A tip needs the room. Otherwise it gives two lines, and more if the tiles can stay."""
        board, needed = self.world.one(Board), self._last_words(columns)
        shape = board.width, board.height, digits_for(board.mines)
        whole = arrange(*canvas_size(columns, lines, *shape), *shape)
        less = arrange(columns, lines - count, *shape, needed)
        return (less.size, less.rows) == (whole.size, whole.rows) or bool(needed and count <= 2)

    def _last_words(self, columns: int) -> int:
        """The lines that a finished game needs under the board, or 0 for as many as in play."""
        commentary = self._commentary
        if not self.world.over or commentary.reviews or commentary.hindsight().asked:
            return 0
        return 0 if columns < words.WIDE else 1 if self.world.one(Board).exploded is None else 2

    # Words

    def status(self, width: int) -> Text:
        """Where there is no panel, the counter, the face and the clock are here."""
        readings, gap = self._readings(), "  " if width >= 48 else " "
        face = [] if self._layout.panel.width else [(readings.face, "yellow bold")]
        if result := self.world.result:
            won = result.outcome is Outcome.WON
            verdict = ("YOU WIN", "green bold") if won else ("GAME OVER", "red bold")
            room = width - sum(len(text + gap) for text, _ in (verdict, *face))
            room -= 0 if self._status_is_centred else _HINT_COLUMNS
            parts = [verdict, *face, (words.seconds(readings.time_ms, room), "")]
        elif face:
            button = flag_mode_button(self, self._hand, False)[1].removeprefix("dim underline")
            left = (f"► {readings.mines_left}", f"red bold {button}")
            parts = [left, *face, (clock_text(readings.time_ms), ""), *self._about(width)]
        else:
            parts = self._about(width)
        line = [span for part in parts for span in (gap, part)][1:]
        start = (width - text_width(line)) // 2 if self._status_is_centred else 0
        self._status_face = Area(start + text_width(line[:2]), -1, 2, 1)
        return line

    def _about(self, width: int) -> list[tuple[str, str]]:
        layout, board, cursor = self._layout, self.world.one(Board), self.world.one(Cursor)
        parts = [self.options.category()] if width >= 48 or layout.panel.width else []
        if width >= 48 and self.best_so_far:
            parts.append(f"best {self.best_so_far[1]}")
        if width >= 48 and len(layout.columns) * len(layout.rows) < len(board.cells):
            parts.append(f"at {cursor.x + 1},{cursor.y + 1}")
        button = flag_mode_button(self, self._hand, width >= 48)
        has_room = width >= 48 or layout.panel.width
        return [*((part, "dim") for part in parts), *([button] if has_room and button[0] else [])]

    def _readings(self) -> Readings:
        world, board, watch = self.world, self.world.one(Board), self.world.one(Stopwatch)
        left = board.mines - len(world.query(Flagged))
        if result := world.result:
            won = result.outcome is Outcome.WON
            time_ms = watch.elapsed_ms(result.time_ms)
            return Readings(0 if won else left, "B)" if won else "X(", time_ms, stopped=True)
        tense = board.stage == "dealing" or self._hand.pressed()
        return Readings(left, ":o" if tense else ":)", watch.seconds * 1000)

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        layout, board, cursor = self._layout, self.world.one(Board), self.world.one(Cursor)
        notes = self._commentary.notes(layout)
        ripple = canvas.progress("end", RIPPLE_MS) if self.world.over else 0.0
        key = (layout.columns, layout.rows, board.changes, notes, ripple)
        if self._tiles[0] != key:
            self._tiles = key, tiles_of(self.world, layout.columns, layout.rows, notes, ripple)
        pressed = self._hand.pressed()
        rows = _pushed_in(self._tiles[1], layout, pressed) if pressed else self._tiles[1]
        self._draw_cabinet(canvas, rows)
        canvas.region(*layout.message).cached(draw_lines, self._commentary.message(layout))
        if board.exploded is not None and not notes.focus:
            draw_blast(canvas, layout, *board.point(board.exploded))
        elif notes.focus or not (self.world.over or pressed):
            x, y = notes.focus or (cursor.x, cursor.y)
            if x in layout.columns and y in layout.rows:
                tile = rows[y - layout.rows.start][x - layout.columns.start]
                draw_cursor(canvas, layout, x, y, tile)

    def draw_concealed(self, canvas: Canvas) -> None:
        layout = self._layout
        self._draw_cabinet(canvas, ((HIDDEN,) * len(layout.columns),) * len(layout.rows))

    def _draw_cabinet(self, canvas: Canvas, rows: Rows) -> None:
        layout, board = self._layout, self.world.one(Board)
        canvas.cached(draw_case, layout)
        canvas.cached(draw_scroll_bars, layout, board.width, board.height)
        draw_tiles(canvas, layout, rows)
        draw_panel(canvas, layout, self._readings())


def _pushed_in(rows: Rows, layout: Layout, cells: Sequence[Place]) -> Rows:
    return tuple(
        tuple(
            _PRESSED if (x, y) in cells else tile
            for x, tile in enumerate(row, layout.columns.start)
        )
        if abs(y - cells[0][1]) <= 2
        else row
        for y, row in enumerate(rows, layout.rows.start)
    )
