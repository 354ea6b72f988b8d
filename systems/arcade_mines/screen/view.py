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
from arcade_mines.screen.layout import NOWHERE, Layout, arrange, canvas_size, contains, following
from arcade_mines.screen.mouse import Buttons, Pointer
from arcade_mines.screen.panel import Readings, digits_for, draw_panel, face_box
from arcade_mines.screen.stamps import Span
from arcade_mines.screen.tiles import HIDDEN, Tile, TileRows, tiles_of
from arcade_mines.solver.grid import Place

RIPPLE_MS = 900
_HINT_COLUMNS = len("  r new")
_PRESSED = Tile("·", palette.NUMBERS[0], palette.FLOOR)
_HINTS_IN_PLAY = ("open", "flag", "left", "right", "up", "down", "tip", "odds")
_WHEEL = {"wheel-up": Move(0, -3), "wheel-down": Move(0, 3)}


class MineView(View[MineOptions]):
    controls = (
        Control("open", "space enter", Open()),
        Control("flag", "f", Flag(), repeats=False),
        Control("tip", "t", None, is_assistance=True),
        Control("odds", "o", ToggleOdds(), repeats=False, is_assistance=True),
        *ARROWS,
        *(
            Control(name, str(number), NewGame({"level": name}), "change level")
            for number, name in enumerate(LEVELS, 1)
        ),
        Control("review", "v", None, gives_way=True),
        Control("undo", "u", None, "take back", gives_way=True),
        Control("again", "b", None, "same board", gives_way=True),
        Control("save", "x", None, gives_way=True, is_assistance=True),
        Control("lesson", "e", None, gives_way=True),
        FLAG_MODE,
        *JUMPS,
        Control("page-up", "pageup", None, "jump up, down", gives_way=True),
        Control("page-down", "pagedown", None, "jump up, down", gives_way=True),
    )
    help = (
        "Open every cell that has no mine. A number counts the mines in the eight cells around "
        "it. Open a number whose flags are complete to open its other neighbours.\n\n"
        "3BV is the fewest cells that you must open to clear the board, and efficiency is 3BV "
        "for each move.\n\n"
        "A tip, the odds, a second try or saving in mid-game leaves a game unranked."
    )
    mouse_help = (
        "A left click opens, and a right click flags. In flag mode a left click flags too. "
        "A click on the face starts a new game."
    )
    window_colour = NIGHT
    hides_in_pause = True
    shows_result = True

    _layout = Layout()
    _layout_in_play = Layout()
    """The last layout before the game ended."""
    _status_face = NOWHERE
    """Where the face is while it stands in the status line."""
    _status_is_centred = True
    _status_names_flag_mode = True
    """Whether the status line has room for more than a sign. If not, a hint names the mode."""
    _face_is_pressed = False
    _tiles: TileRows = ()
    _tiles_key: object = None
    """All that the cached tiles depend on."""

    @cached_property
    def _commentary(self) -> Commentary:
        return Commentary(self)

    @cached_property
    def _pointer(self) -> Pointer:
        return Pointer(self.world)

    @property
    def _buttons(self) -> Buttons:
        return self._pointer.buttons

    def at_stake(self) -> bool:
        return not self.world.over and self.world.one(Board).opened > 0

    def hints(self) -> Sequence[str]:
        if not self.world.over:
            if self._status_names_flag_mode:
                return _HINTS_IN_PLAY
            return (*_HINTS_IN_PLAY, FLAG_MODE.name)
        if self.world.one(Board).exploded is None:
            return ("review", "again", "save")
        if self.shows_details:
            return ("review", "tip", "lesson", "undo", "again")
        hindsight = self._commentary.hindsight()
        if not hindsight.has_a_move:
            return ("again",)
        study = hindsight.study()
        if hindsight.asked and study and study.idea:  # The tip names its own key.
            return ("lesson",)
        return ("tip",)

    def command(self, name: str) -> Sequence[Reply]:
        looks_back = self.world.over or self._commentary.is_review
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
                self._buttons.flag_mode = not self._buttons.flag_mode
            case "page-up":
                return [Move(0, -len(self._layout.rows))]
            case "page-down":
                return [Move(0, len(self._layout.rows))]
            case _:
                return COMMANDS[name](self.world)
        return ()

    # The mouse

    def mouse(self, mouse: Mouse) -> Sequence[Action]:
        if mouse.button in _WHEEL:
            return [_WHEEL[mouse.button]]
        at = self._cell_at(mouse)
        if mouse.button == "move":
            tutor = self.world.one(Tutor)
            return self._pointer.move(at, given=(tutor.look, tutor.cell))
        self._face_is_pressed = self._on_face(mouse)
        if at:
            return self._pointer.press(mouse.button, at)
        if self._face_is_pressed:
            return ()
        return self._scroll_towards(mouse)

    def _scroll_towards(self, mouse: Mouse) -> Sequence[Action]:
        """A click beside a board that scrolls takes the cursor to the cell that would be there."""
        board = self.world.one(Board)
        x, y = self._layout.cell(mouse.x, mouse.y)
        rows_in_reach = min(board.height, self._layout.rows.stop + 1)
        return [Point(x, y)] if 0 <= x < board.width and 0 <= y < rows_in_reach else ()

    def mouse_up(self, mouse: Mouse) -> Sequence[Reply]:
        if self._buttons.any_down:
            return self._pointer.release(mouse.button, self._cell_at(mouse))
        presses_go_unreported = self.world.over or self.bot_plays
        was_pressed = self._face_is_pressed or presses_go_unreported
        if was_pressed and mouse.button == "left" and self._on_face(mouse):
            return [NewGame({}, asks=False)]
        return ()

    def _cell_at(self, mouse: Mouse) -> Place | None:
        return self._layout.cell_in_view(mouse.x, mouse.y)

    def _on_face(self, mouse: Mouse) -> bool:
        box = face_box(self._layout) if self._layout.panel.width else self._status_face
        return contains(box, mouse.x, mouse.y)

    # The layout

    def fit(self, columns: int, lines: int) -> tuple[int, int]:
        shape = self._shape()
        ending_lines = self._ending_lines(columns)
        width, height = canvas_size(columns, lines, *shape, ending_lines)
        self._status_is_centred = height < lines  # Otherwise it shares its line with the hints.
        self._status_names_flag_mode = columns >= words.ROOMY
        layout = arrange(width, height, *shape)
        if not self.world.over:
            self._layout_in_play = layout
        elif not layout.has_same_tiles(self._layout_in_play):
            # The end screen has taken lines. With fewer for words, the tiles may stay as they were.
            tight = arrange(width, height, *shape, ending_lines)
            if tight.size <= self._layout_in_play.size:
                layout = tight
        self._layout = self._scrolled(layout)
        return width, height

    def _shape(self) -> tuple[int, int, int]:
        """The board's columns and rows, and the digits of its counter."""
        board = self.world.one(Board)
        return board.width, board.height, digits_for(board.mines)

    def _scrolled(self, layout: Layout) -> Layout:
        """The layout, scrolled to a tip's cell, or else the fatal mine, or else the cursor."""
        board = self.world.one(Board)
        cursor = self.world.one(Cursor)
        tip = self._commentary.tip(layout)
        if tip and tip.focus:
            x, y = tip.focus
        elif board.exploded is not None:
            x, y = board.point(board.exploded)
        else:
            x, y = cursor.x, cursor.y
        clicked = self._pointer.last == (cursor.x, cursor.y)
        old = self._layout
        return layout._replace(
            columns=following(old.columns, board.width, len(layout.columns), x, clicked=clicked),
            rows=following(old.rows, board.height, len(layout.rows), y, clicked=clicked),
        )

    def can_spare(self, columns: int, lines: int, count: int) -> bool:
        """The end screen may have any lines that leave the tiles as they are.

        It may have two in any case, unless a tip or a narrow window needs the room.
        """
        shape = self._shape()
        ending_lines = self._ending_lines(columns)
        if ending_lines and count <= 2:
            return True
        whole = arrange(*canvas_size(columns, lines, *shape), *shape)
        reduced = arrange(columns, lines - count, *shape, ending_lines)
        return reduced.has_same_tiles(whole)

    def _ending_lines(self, columns: int) -> int:
        """The lines that a finished game needs under the board, or 0 for as many as in play."""
        commentary = self._commentary
        if not self.world.over or commentary.is_review or commentary.hindsight().asked:
            return 0
        if columns < words.WIDE:
            return 0
        has_verdict = self.world.one(Board).exploded is not None
        return 2 if has_verdict else 1

    # The status line

    def status(self, width: int) -> Text:
        """Where there is no panel, the counter, the face and the clock are here."""
        gap = "  " if width >= words.ROOMY else " "
        if self.world.result:
            won = self.world.result.outcome is Outcome.WON
            parts = self._result_parts(width, gap, won=won)
        elif self._layout.panel.width:
            parts = self._about_the_game(width)
        else:
            parts = self._readings_parts() + self._about_the_game(width)
        line = words.joined([[part] for part in parts], gap)
        start = (width - text_width(line)) // 2 if self._status_is_centred else 0
        # The face follows the first part and a gap, in the line above the canvas.
        self._status_face = Area(start + text_width(line[:2]), -1, 2, 1)
        return line

    def _result_parts(self, width: int, gap: str, *, won: bool) -> list[Span]:
        readings = self._readings()
        parts = [("YOU WIN", "green bold") if won else ("GAME OVER", "red bold")]
        if not self._layout.panel.width:
            parts.append((readings.face, "yellow bold"))
        room = width - sum(len(text + gap) for text, _ in parts)
        if not self._status_is_centred:
            room -= _HINT_COLUMNS
        parts.append((words.seconds(readings.time_ms, room), ""))
        return parts

    def _readings_parts(self) -> list[Span]:
        """The counter, the face and the clock. The counter is also a button for flag mode."""
        readings = self._readings()
        _, button_style = flag_mode_button(self, self._buttons, in_words=False)
        counter_style = "red bold " + button_style.removeprefix("dim underline")
        return [
            (f"► {readings.mines_left}", counter_style),
            (readings.face, "yellow bold"),
            (clock_text(readings.time_ms), ""),
        ]

    def _about_the_game(self, width: int) -> list[Span]:
        """The level, the record, the cursor's place and the flag mode button, as room allows."""
        layout = self._layout
        is_roomy = width >= words.ROOMY
        if not (is_roomy or layout.panel.width):
            return []
        level = self.options.category()
        parts = [(f"{level} board" if is_roomy else level, "dim")]
        if is_roomy and self.best_so_far:
            parts.append((f"best {self.best_so_far[1]}", "dim"))
        scrolls = len(layout.columns) * len(layout.rows) < len(self.world.one(Board).cells)
        if is_roomy and scrolls:
            cursor = self.world.one(Cursor)
            parts.append((f"at {cursor.x + 1},{cursor.y + 1}", "dim"))
        text, style = flag_mode_button(self, self._buttons, in_words=is_roomy)
        if text:
            parts.append((text, style))
        return parts

    def _readings(self) -> Readings:
        world = self.world
        board = world.one(Board)
        watch = world.one(Stopwatch)
        mines_left = board.mines - len(world.query(Flagged))
        if result := world.result:
            time_ms = watch.elapsed_ms(result.time_ms)
            if result.outcome is Outcome.WON:
                return Readings(0, "B)", time_ms, stopped=True)
            return Readings(mines_left, "X(", time_ms, stopped=True)
        is_tense = board.stage == "dealing" or self._buttons.pressed()
        return Readings(mines_left, ":o" if is_tense else ":)", watch.seconds * 1000)

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        layout = self._layout
        board = self.world.one(Board)
        notes = self._commentary.notes(layout)
        ripple = canvas.progress("end", RIPPLE_MS) if self.world.over else 0.0
        key = (layout.columns, layout.rows, board.changes, notes, ripple)
        if key != self._tiles_key:
            self._tiles = tiles_of(self.world, layout.columns, layout.rows, notes, ripple)
            self._tiles_key = key
        pressed = self._buttons.pressed()
        rows = _pushed_in(self._tiles, layout, pressed) if pressed else self._tiles
        self._draw_cabinet(canvas, rows)
        canvas.region(*layout.message).cached(draw_lines, self._commentary.message(layout))
        if notes.focus:
            self._draw_cursor(canvas, rows, *notes.focus)
        elif board.exploded is not None:
            draw_blast(canvas, layout, *board.point(board.exploded))
        elif not self.world.over and not pressed:
            cursor = self.world.one(Cursor)
            self._draw_cursor(canvas, rows, cursor.x, cursor.y)

    def _draw_cursor(self, canvas: Canvas, rows: TileRows, x: int, y: int) -> None:
        layout = self._layout
        if x in layout.columns and y in layout.rows:
            tile = rows[y - layout.rows.start][x - layout.columns.start]
            draw_cursor(canvas, layout, x, y, tile)

    def draw_concealed(self, canvas: Canvas) -> None:
        layout = self._layout
        hidden_row = (HIDDEN,) * len(layout.columns)
        self._draw_cabinet(canvas, (hidden_row,) * len(layout.rows))

    def _draw_cabinet(self, canvas: Canvas, rows: TileRows) -> None:
        """Draw the case with all that is in it: the scroll bars, the tiles and the panel."""
        layout = self._layout
        board = self.world.one(Board)
        canvas.cached(draw_case, layout)
        canvas.cached(draw_scroll_bars, layout, board.width, board.height)
        draw_tiles(canvas, layout, rows)
        draw_panel(canvas, layout, self._readings())


def _pushed_in(rows: TileRows, layout: Layout, cells: Sequence[Place]) -> TileRows:
    """The tiles, with those of the given cells pushed in."""
    changed = list(rows)
    for x, y in cells:
        if x in layout.columns and y in layout.rows:
            down = y - layout.rows.start
            row = list(changed[down])
            row[x - layout.columns.start] = _PRESSED
            changed[down] = tuple(row)
    return tuple(changed)
