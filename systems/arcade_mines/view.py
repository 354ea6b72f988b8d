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
    wrap,
)
from arcade_mines import review
from arcade_mines.components import Board, Cell, Cursor, Flagged, Stopwatch, Tutor, position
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
from arcade_mines.screen.layout import Layout, arrange, canvas_size, following
from arcade_mines.screen.panel import Readings, digits_for, draw_panel
from arcade_mines.screen.tiles import HIDDEN, Notes, Rows, tiles_of
from arcade_mines.solver.odds import Odds
from arcade_mines.solver.position import Position
from arcade_mines.tutor import TANGLED, Advice, explain, odds_of, safe_start

RIPPLE_MS = 900
_START = "Safe: this is the cell to start from."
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
    _position: tuple[int, Position] | None = None
    _tiles: tuple[object, Rows] = (None, ())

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
            won = result.outcome is Outcome.WON
            return [
                ("YOU WIN", "green bold") if won else ("GAME OVER", "red bold"),
                f" {self._seconds:.2f} s",
            ]
        layout, parts = self._layout, list[tuple[str, str]]()
        if not layout.panel.width:
            mines_left, face, seconds = self._readings()
            parts += [(f"► {mines_left}", "red bold"), (face, "yellow bold")]
            parts.append((clock_text(seconds * 1000), ""))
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

    def _message(self, advice: Advice | None, odds: Odds | None) -> Sequence[Text]:
        board, tutor = self.world.one(Board), self.world.one(Tutor)
        _, _, width, height = self._layout.message
        if self.world.over:
            verdict = self._verdict()
            return words.summary(self._three_bv, board.clicks, self._seconds, verdict, width)
        message: Text = ""
        if board.stage == "no board":
            message = [("Found no board that needs no guess. Try fewer mines.", "red bold")]
        elif board.stage == "dealing":
            message = [("Dealing a board that needs no guess...", "dim")]
        elif advice:
            return [*words.tip(advice, width, height), words.risk(self._chance(odds))]
        elif tutor.asked or tutor.answered:
            message = [("Thinking...", "cyan")]
        elif odds:
            return words.legend(self._chance(odds), width, self._layout.size > 1)
        elif not board.opened:
            message = f"Start! Open every cell but the mines ({board.mines})."
            if width < words.WIDE:
                message = f"Start! {self.keys['open']} opens, {self.keys['flag']} flags."
        elif self._thought == (None,):
            message = TANGLED
        elif width < 40:  # The hints are cut short.
            hints = [(self.keys[name], name) for name in ("open", "flag", "odds")]
            message = [span for key, name in hints for span in (key, (f" {name} ", "dim"))]
        return wrap(message, width) if message else []

    # What the solver says

    @cached_property
    def _three_bv(self) -> tuple[int, int]:
        return review.three_bv(self.world)

    @property
    def _seconds(self) -> float:
        assert self.world.result
        return self.world.one(Stopwatch).elapsed_ms(self.world.result.time_ms) / 1000

    def _seen(self) -> Position:
        board = self.world.one(Board)
        if self._position is None or self._position[0] != board.opened:
            self._position = board.opened, position(self.world)
        return self._position[1]

    def _advice(self) -> Advice | None:
        world, board, tutor = self.world, self.world.one(Board), self.world.one(Tutor)
        if world.over or not tutor.answered:
            return None
        if tutor.cell and tutor.cell == safe_start(self.options, board, Cursor(*tutor.cell)):
            return Advice(_START, _START)
        x, y = tutor.cell or (0, 0)
        flagged = world.has(board.cells[y * board.width + x], Flagged)
        return self.think(explain, self._seen(), tutor.cell, flagged)

    def _odds(self) -> Odds | None:
        return thought[0] if (thought := self._thought) else None

    @property
    def _thought(self) -> tuple[Odds | None] | None:
        world = self.world
        if not world.one(Tutor).shows_odds or world.over:
            return None
        if safe_start(self.options, world.one(Board), world.one(Cursor)):
            return None
        return self.think(_thought_of, self._seen())

    def _chance(self, odds: Odds | None) -> float | None:
        """Of a mine under the cursor."""
        board, cursor = self.world.one(Board), self.world.one(Cursor)
        x, y = cursor.x, cursor.y
        if odds is None or self.world.get(board.cells[y * board.width + x], Cell).open:
            return None
        return odds.chance(self._seen().grid.index(x, y))

    def _verdict(self) -> review.Verdict | None:
        board = self.world.one(Board)
        if board.exploded is None:
            return None
        fatal = board.point(board.exploded)
        return self.think(review.verdict, self._seen(), fatal, review.misled_by_flag(self.world))

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        layout, board, cursor = self._layout, self.world.one(Board), self.world.one(Cursor)
        advice, odds, verdict = self._advice(), self._odds(), self._verdict()
        notes = Notes(
            (odds, self._seen()) if odds else None,
            advice.marked if advice else (),
            verdict.safe if verdict else frozenset(),
        )
        ripple = canvas.progress("end", RIPPLE_MS) if self.world.over else 0.0
        key = (layout.columns, layout.rows, board.changes, notes, ripple)
        if self._tiles[0] != key:
            self._tiles = key, tiles_of(self.world, layout.columns, layout.rows, notes, ripple)
        rows = self._tiles[1]
        self._draw_cabinet(canvas, rows)
        canvas.region(*layout.message).cached(words.draw_lines, self._message(advice, odds))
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


def _thought_of(seen: Position) -> tuple[Odds | None]:
    """In a tuple, so that no odds can be told from odds that are not ready."""
    return (odds_of(seen),)
