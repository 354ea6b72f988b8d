"""The keys and the mouse, what to ask the solver, and the order of drawing."""

from collections.abc import Sequence
from functools import cached_property

from arcade_ecs import (
    NIGHT,
    Action,
    Canvas,
    Control,
    Mouse,
    NewGame,
    Outcome,
    Text,
    View,
    clock_text,
)
from arcade_mines.components import Board, Cursor, Flagged, Stopwatch
from arcade_mines.events import AskForTip, Chord, Flag, Move, Open, Point, ToggleOdds
from arcade_mines.options import LEVELS, MineOptions
from arcade_mines.screen import words
from arcade_mines.screen.board import (
    draw_blast,
    draw_case,
    draw_cursor,
    draw_scroll_bars,
    draw_tiles,
)
from arcade_mines.screen.commentary import Commentary
from arcade_mines.screen.layout import Layout, arrange, canvas_size, following
from arcade_mines.screen.panel import Readings, digits_for, draw_panel
from arcade_mines.screen.tiles import HIDDEN, Rows, tiles_of

RIPPLE_MS = 900
_BUTTONS: dict[str, Action] = {"left": Open(), "middle": Chord(), "right": Flag()}
_WHEEL = {"wheel-up": Move(0, -3), "wheel-down": Move(0, 3)}


class MineView(View[MineOptions]):
    controls = (
        Control("open", "space enter", Open()),
        Control("flag", "f", Flag(), repeats=False),
        Control("tip", "t", AskForTip(), repeats=False),
        Control("odds", "o", ToggleOdds(), repeats=False),
        Control("left", "left h a", Move(-1, 0), "move"),
        Control("down", "down j s", Move(0, 1), "move"),
        Control("up", "up k w", Move(0, -1), "move"),
        Control("right", "right l d", Move(1, 0), "move"),
        *(
            Control(name, str(n), NewGame({"level": name}), "level")
            for n, name in enumerate(LEVELS, 1)
        ),
    )
    help = (
        "Open every cell that has no mine. A number counts the mines in the eight cells around "
        "it. Open a number whose flags are complete to open its other neighbours.\n\n"
        "The left button opens, the right one flags and the middle one chords. A game with a tip "
        "or the odds is not ranked."
    )
    window_colour = NIGHT
    hides_in_pause = shows_result = True

    _layout = Layout()
    _clicked: tuple[int, int] | None = None
    _tiles: tuple[object, Rows] = (None, ())

    @cached_property
    def commentary(self) -> Commentary:
        return Commentary(self)

    def at_stake(self) -> bool:
        return not self.world.over and self.world.one(Board).opened > 0

    def mouse(self, mouse: Mouse) -> Sequence[Action]:
        layout, board = self._layout, self.world.one(Board)
        x, y = layout.cell(mouse.x, mouse.y)
        if mouse.button in _WHEEL:
            return [_WHEEL[mouse.button]]
        if mouse.button not in _BUTTONS or not (0 <= x < board.width and 0 <= y < board.height):
            return ()
        if x in layout.columns and y in layout.rows:
            self._clicked = x, y
            return [Point(x, y), _BUTTONS[mouse.button]]
        return [Point(x, y)] if y <= layout.rows.stop else ()  # Beside the view: go that way.

    def fit(self, columns: int, lines: int) -> tuple[int, int]:
        board, cursor = self.world.one(Board), self.world.one(Cursor)
        size = canvas_size(columns, lines)
        old, new = self._layout, arrange(*size, board.width, board.height, digits_for(board.mines))
        x, y = cursor.x, cursor.y
        clicked = self._clicked == (x, y)
        if board.exploded is not None:
            x, y = board.point(board.exploded)
        self._layout = new._replace(
            columns=following(old.columns, board.width, len(new.columns), x, clicked),
            rows=following(old.rows, board.height, len(new.rows), y, clicked),
        )
        return size

    # Words

    def status(self, width: int) -> Text:
        board, cursor, result = self.world.one(Board), self.world.one(Cursor), self.world.result
        if result:
            seconds = self.world.one(Stopwatch).elapsed_ms(result.time_ms) / 1000
            won = result.outcome is Outcome.WON
            return [
                ("YOU WIN", "green bold") if won else ("GAME OVER", "red bold"),
                f" {seconds:.2f} s",
            ]
        layout, parts = self._layout, list[tuple[str, str]]()
        if not layout.panel.width:
            mines_left, face, whole_seconds = self._readings()
            parts += [(f"► {mines_left}", "red bold"), (face, "yellow bold")]
            parts.append((clock_text(whole_seconds * 1000), ""))
        if width >= 48 or layout.panel.width:
            parts.append((self.options.category(), "dim"))
        if width >= 48 and self.best_so_far:
            parts.append((f"best {self.best_so_far[1]}", "dim"))
        if width >= 48 and len(layout.columns) * len(layout.rows) < len(board.cells):
            parts.append((f"at {cursor.x + 1},{cursor.y + 1}", "dim"))
        gap = "  " if width >= 48 else " "
        return [span for part in parts for span in (gap, part)][1:]

    def _readings(self) -> Readings:
        world, board = self.world, self.world.one(Board)
        left, seconds = board.mines - len(world.query(Flagged)), world.one(Stopwatch).seconds
        if world.result and world.result.outcome is Outcome.WON:
            return Readings(0, "B)", seconds)
        if world.result:
            return Readings(left, "X(", seconds)
        return Readings(left, ":o" if board.stage == "dealing" else ":)", seconds)

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        layout, board, cursor = self._layout, self.world.one(Board), self.world.one(Cursor)
        notes = self.commentary.notes()
        ripple = canvas.progress("end", RIPPLE_MS) if self.world.over else 0.0
        key = (layout.columns, layout.rows, board.changes, notes, ripple)
        if self._tiles[0] != key:
            self._tiles = key, tiles_of(self.world, layout.columns, layout.rows, notes, ripple)
        rows = self._tiles[1]
        self._draw_cabinet(canvas, rows)
        canvas.region(*layout.message).cached(words.draw_lines, self.commentary.message(layout))
        if board.exploded is not None:
            draw_blast(canvas, layout, *board.point(board.exploded))
        elif not self.world.over:
            tile = rows[cursor.y - layout.rows.start][cursor.x - layout.columns.start]
            draw_cursor(canvas, layout, cursor.x, cursor.y, tile)

    def draw_concealed(self, canvas: Canvas) -> None:
        layout = self._layout
        self._draw_cabinet(canvas, ((HIDDEN,) * len(layout.columns),) * len(layout.rows))

    def _draw_cabinet(self, canvas: Canvas, rows: Rows) -> None:
        layout, board = self._layout, self.world.one(Board)
        canvas.cached(draw_case, layout)
        canvas.cached(draw_scroll_bars, layout, board.width, board.height)
        draw_tiles(canvas, layout, rows)
        draw_panel(canvas, layout, self._readings())
