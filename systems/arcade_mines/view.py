"""The screen and the keys."""

from collections.abc import Sequence
from functools import cached_property

from arcade_ecs import (
    Action,
    Canvas,
    Control,
    Mouse,
    NewGame,
    Outcome,
    Text,
    View,
    clock_text,
    text_width,
    wrap,
)
from arcade_mines import review
from arcade_mines.components import Board, Cell, Cursor, Flagged, Stopwatch, Tutor, position
from arcade_mines.events import AskForTip, Chord, Flag, Move, Open, Point, ToggleOdds
from arcade_mines.options import LEVELS, MineOptions
from arcade_mines.solver.odds import Odds
from arcade_mines.solver.position import Position
from arcade_mines.tiles import NUMBER_STYLES, SHADES, Tile, Viewport, following, tile
from arcade_mines.tutor import TANGLED, Advice, explain, odds_of, percent, safe_start

MESSAGE_COLUMNS, MESSAGE_LINES = 70, 3
SMALLEST = (24, 11)
_START = "Safe: this is the cell to start from."
_BUTTONS: dict[str, Action] = {"left": Open(), "middle": Chord(), "right": Flag()}
_WHEEL = {"wheel-up": Move(0, -3), "wheel-down": Move(0, 3)}
_SAMPLE = "···1⚑■■■■■■■■ ···12⚑212■■■■ 11··111·2■■■■ ⚑1······2⚑■■■ 2321····12■■■ ■■⚑1·····1■■■"
_INKS = {"■": "tile", "⚑": "red bold", **dict(zip("·123", NUMBER_STYLES, strict=False))}
_LEGEND: Text = [
    span
    for (_, glyph, colour, _), words in zip(
        SHADES, ("safe", "to 10%", "to 25%", "to 50%", "more", "mine"), strict=True
    )
    for span in ((glyph, f"{colour} bold"), (f" {words}  ", "dim"))
]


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
    picture = tuple([(f"{mark} ", _INKS[mark]) for mark in row] for row in _SAMPLE.split())
    hides_in_pause = shows_result = True

    _viewport = Viewport(0, False, range(0), range(0))
    _clicked: tuple[int, int] | None = None
    _position: tuple[int, Position] | None = None

    def at_stake(self) -> bool:
        return not self.world.over and self.world.one(Board).opened > 0

    def mouse(self, mouse: Mouse) -> Sequence[Action]:
        viewport, board = self._viewport, self.world.one(Board)
        x, y = viewport.cell(mouse.x, mouse.y)
        if mouse.button in _WHEEL:
            return [_WHEEL[mouse.button]]
        if mouse.button not in _BUTTONS or not (0 <= x < board.width and 0 <= y < board.height):
            return ()
        if x in viewport.columns and y in viewport.rows:
            self._clicked = x, y
            return [Point(x, y), _BUTTONS[mouse.button]]
        return [Point(x, y)] if y <= viewport.rows.stop else ()  # Beside the view: go that way.

    # Layout

    def fit(self, columns: int, lines: int) -> tuple[int, int]:
        board, cursor = self.world.one(Board), self.world.one(Cursor)
        if columns < SMALLEST[0] or lines < SMALLEST[1]:
            return max(columns, SMALLEST[0]), max(lines, SMALLEST[1])
        large = 4 * board.width + 3 <= columns and 2 * board.height + MESSAGE_LINES < lines
        large &= columns >= MESSAGE_COLUMNS
        pitch = 4 if large else 2
        width = min(max(board.width * pitch + 1, MESSAGE_COLUMNS), columns)
        self._message = self._message_lines(width)
        below = min(max(len(self._message), MESSAGE_LINES), lines - 3)
        if board.height + MESSAGE_LINES > lines > SMALLEST[1]:
            lines -= 1  # The board scrolls anyway, so leave the hints a line of their own.
        shown, clicked = self._viewport, self._clicked == (cursor.x, cursor.y)
        across = following(shown.columns, board.width, (width - 1) // 2, cursor.x, clicked)
        down = following(shown.rows, board.height, lines - below, cursor.y, clicked)
        self._viewport = Viewport((width - 1 - pitch * (len(across) - 1)) // 2, large, across, down)
        return width, len(down) * pitch // 2 + below

    # Words

    def status(self, width: int) -> Text:
        board, cursor, result = self.world.one(Board), self.world.one(Cursor), self.world.result
        if result:
            won = result.outcome is Outcome.WON
            return [
                ("YOU WIN", "green bold") if won else ("GAME OVER", "red bold"),
                f" {self._seconds:.2f} s",
            ]
        status: list[str | tuple[str, str]] = [
            ("⚑ ", "red bold"),
            (f"{board.mines - len(self.world.query(Flagged))}", "bold"),
        ]
        status.append(f"  {clock_text(self.world.one(Stopwatch).seconds * 1000)}")
        if (chance := self._chance(self._odds(), cursor.x, cursor.y)) is not None:
            status.append((f"  risk {percent(chance)}", "yellow bold"))
        if width >= 48:
            status.append((f"  {self.options.category()}", "dim"))
            if len(self._viewport.columns) * len(self._viewport.rows) < len(board.cells):
                status.append((f"  at {cursor.x + 1},{cursor.y + 1}", "dim"))
        return status

    def _message_lines(self, width: int) -> Sequence[Text]:
        board, tutor = self.world.one(Board), self.world.one(Tutor)
        if self.world.over:
            return self._summary(width)
        message: Text = ""
        if board.stage == "no board":
            message = [("Found no board that needs no guess. Try fewer mines.", "red bold")]
        elif board.stage == "dealing":
            message = [("Dealing a board that needs no guess...", "dim")]
        elif advice := self._advice():
            fits = len(wrap(advice.sentence, width)) <= MESSAGE_LINES
            message = [(advice.sentence if fits else advice.brief, "cyan")]
        elif tutor.asked or tutor.answered:
            message = [("Thinking...", "cyan")]
        elif not board.opened:
            message = f"Start! Open every cell but the mines ({board.mines})."
            if width < MESSAGE_COLUMNS:
                message = f"Start! {self.keys['open']} opens, {self.keys['flag']} flags."
        elif tutor.shows_odds:
            message = TANGLED if self._thought == (None,) else _LEGEND
        elif width < 40:  # The hints are cut short.
            message = [(f"{self.keys[name]} {name}  ", "dim") for name in ("open", "flag", "odds")]
        return wrap(message, width) if message else []

    def _summary(self, width: int) -> list[Text]:
        clicks, verdict = self.world.one(Board).clicks, self._verdict()
        done, total = self._three_bv
        bv = str(total) if done == total else f"{done}/{total}"
        rate = f"{done / self._seconds:.2f}" if self._seconds else "-"
        figures = [
            ("3BV", bv),
            ("3BV/s", rate),
            ("clicks", clicks),
            ("efficiency", f"{done / clicks:.0%}"),
        ]
        parts: list[Text] = [[(f"{name} ", "dim"), (f"{value}", "bold")] for name, value in figures]
        if width >= MESSAGE_COLUMNS:
            line = [span for part in parts for span in ("   ", *part)][1:]
            return [line, *(wrap([(verdict.sentence, "yellow")], width) if verdict else ())]
        if text_width(parts[2]) + text_width(parts[3]) >= width:
            parts[3] = [("eff ", "dim"), parts[3][1]]
        lines: list[Text] = [[*parts[0], " ", *parts[1]], [*parts[2], " ", *parts[3]]]
        return [*lines, [(verdict.brief, "yellow")]] if verdict else lines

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

    def _chance(self, odds: Odds | None, x: int, y: int) -> float | None:
        board = self.world.one(Board)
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
        world, viewport = self.world, self._viewport
        cursor, odds, verdict = world.one(Cursor), self._odds(), self._verdict()
        marked = advice.marked if (advice := self._advice()) else ()
        canvas.cached(self._draw_board, viewport, world.one(Board).changes, odds, verdict, marked)
        if not world.over:
            viewport.draw_cursor(canvas, cursor.x, cursor.y, self._tile(cursor.x, cursor.y, odds))
        canvas.cached(_draw_message, viewport.place(0, viewport.rows.stop)[1], self._message)

    def _tile(self, x: int, y: int, odds: Odds | None) -> Tile:
        board, result = self.world.one(Board), self.world.result
        index, outcome = y * board.width + x, result.outcome if result else None
        return tile(
            self.world,
            board.cells[index],
            outcome,
            self._chance(odds, x, y),
            index == board.exploded,
        )

    def _draw_board(
        self,
        canvas: Canvas,
        viewport: Viewport,
        changes: int,
        odds: Odds | None,
        verdict: review.Verdict | None,
        marked: tuple[tuple[int, int], ...],
    ) -> None:
        highlighted = set(marked)
        for y in viewport.rows:
            for x in viewport.columns:
                look = self._tile(x, y, odds)
                if (x, y) in highlighted:
                    look = Tile(look.glyph.replace("·", "0"), "", "flame", lit=True)
                elif verdict and (x, y) in verdict.safe and look.glyph == "■":
                    look = Tile("✓", "", "safe", lit=True)
                viewport.draw(canvas, x, y, look)


def _thought_of(seen: Position) -> tuple[Odds | None]:
    """In a tuple, so that no odds can be told from odds that are not ready."""
    return (odds_of(seen),)


def _draw_message(canvas: Canvas, top: int, lines: Sequence[Text]) -> None:
    for y, line in enumerate(lines, top + (top + len(lines) < canvas.height)):
        canvas.centre(y, line)
