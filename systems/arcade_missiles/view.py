"""The screen and the keys."""

from collections.abc import Sequence
from typing import get_args

from arcade_ecs import Action, Canvas, Control, Mouse, Outcome, Stream, Text, View
from arcade_missiles import endings
from arcade_missiles.components import (
    COLUMNS,
    GROUND,
    KILLS_TO_WIN,
    ROWS,
    Blast,
    Bullet,
    Cannon,
    Gun,
    Missile,
    Position,
    Score,
    Sight,
    in_square,
)
from arcade_missiles.events import (
    Aim,
    BulletFired,
    Direction,
    Fire,
    Glide,
    Hold,
    MissilesDestroyed,
    Nudge,
    Release,
    SpedUp,
)
from arcade_missiles.folding import FEWEST_LINES, Folding
from arcade_missiles.options import MissileOptions

TRAIL_ROWS = 4
LOW_ROW = 20
BAR_CELLS = 10
OPENING_TIP_MS = 4000
_CORNERS = ((-1, -1, "┌"), (-1, 2, "┐"), (2, -1, "└"), (2, 2, "┘"))
_TRAILS = {-1: "╱", 0: "│", 1: "╲"}
_FLANKS = {"upper": "¯", "lower": "_"}

Missiles = tuple[tuple[int, int, int], ...]
"""The row, column and heading of each."""


class MissileView(View[MissileOptions]):
    controls = (
        *(Control(d, d, Nudge(d), "aim", held=(Hold(d), Release(d))) for d in get_args(Direction)),
        Control("fire", "space", Fire()),
        *(Control(f"glide-{d}", f"shift-{d}", Glide(d), "glide") for d in get_args(Direction)),
    )
    help = (
        "Destroy 50 missiles before one lands. A shot explodes where the sight was when you "
        "fired, so aim a little ahead. The blast lingers, and takes all that falls into it.\n\n"
        "A glide goes on until the next arrow. The mouse aims too, and a click fires. "
        "Hits in a row score more, and so do several missiles in one blast."
    )
    picture = (
        [("      ╲                          │", "faint")],
        [("       ╲           ╱             │", "faint")],
        ["        ", ("▀", "orange"), ("         ╱              ", "faint"), ("▀", "orange")],
        ["               ", ("░░░░", "orange")],
        [
            "               ",
            ("pow", "ink on-flame bold"),
            ("░", "orange"),
            "        ",
            ("x", "blue bold"),
        ],
        ["               ", ("░░░░", "orange")],
        ["                           ", ("o", "yellow bold")],
        "",
        [("▁▁▂▃▂▁▁▁▃▃▂▁▁▁▁▂▂▃▁▁▁▂▃▂▁▁▁", "cyan"), ("█", "blue"), ("▁▁▂▃▃▁▁▁▂▂▁▁", "cyan")],
    )
    tunes = {
        BulletFired: "A5:20 E5:25",
        MissilesDestroyed: "C3:30 G2:30 C2:90",
        SpedUp: "E5:50 A5:90",
    }
    shows_result = True
    _folding = Folding(0)

    def fit(self, columns: int, lines: int) -> tuple[int, int]:
        return COLUMNS, min(max(lines, FEWEST_LINES), ROWS)

    def mouse(self, mouse: Mouse) -> Sequence[Action]:
        if mouse.button not in ("move", "left"):
            return ()
        return [Aim(self._folding.row(mouse.y), mouse.x, mouse.button == "left")]

    def status(self, width: int) -> Text:
        score = self.world.one(Score)
        filled = score.destroyed * BAR_CELLS // KILLS_TO_WIN
        return [
            (f" {score.destroyed:2}/{KILLS_TO_WIN} ", "bold"),
            ("━" * filled, "green bold"),
            ("─" * (BAR_CELLS - filled), "faint"),
            ("  speed ", "dim"),
            (str(score.level + 1), "bold"),
            (f"  {score.points:,}", "yellow bold"),
            (" pts", "dim"),
        ]

    def draw(self, canvas: Canvas) -> None:
        world = self.world
        if self._folding.pairs != ROWS - canvas.height:
            self._folding = Folding(ROWS - canvas.height)
        folding, result = self._folding, world.result
        canvas.cached(_draw_city)
        canvas.put(
            world.one(Cannon).cell,
            canvas.height - 1,
            "█",
            "blue" if world.one(Gun).loaded else "dim",
        )
        if result and result.outcome is Outcome.WON:
            endings.draw_victory(canvas, world)
            return
        missiles = tuple(
            (p.row, p.column, m.heading) for _, (m, p) in world.query(Missile, Position)
        )
        canvas.cached(_draw_trails, folding, missiles)
        if result:
            canvas.cached(_draw_missiles, folding, missiles)
            endings.draw_defeat(canvas, world)
            return
        if world.now < OPENING_TIP_MS and not world.one(Score).shots:
            tip = f"{self.keys['glide-left']} glides, and a click aims and fires"
            canvas.cached(Canvas.centre, canvas.height - 3, tip, "dim")
        self._draw_marks(canvas)
        blasts = world.query(Blast, Position)
        for _, (blast, target) in blasts:
            _draw_square(canvas, folding, blast, target)
        self._draw_sight(canvas, missiles, [target for _, (_, target) in blasts])
        for _, (_, at) in world.query(Bullet, Position):
            canvas.put(at.column, folding.line(at.row), "o", "yellow bold")
        for _, (_, target) in blasts:
            left = min(max(target.column - 1, 0), COLUMNS - 3)
            canvas.put(left, folding.line(target.row), "pow", "ink on-flame bold")
        canvas.cached(_draw_missiles, folding, missiles)

    def _draw_marks(self, canvas: Canvas) -> None:
        """The square that a shot would clear, and where the bullets in flight will explode."""
        world, line = self.world, self._folding.line
        row, column = world.one(Sight).cell, world.one(Cannon).cell
        for down, across, corner in _CORNERS:
            canvas.put(column + across, line(row + down), corner, "faint")
        for _, (bullet, at) in world.query(Bullet, Position):
            canvas.put(at.column, line(bullet.target_row), "+", "dim")

    def _draw_sight(self, canvas: Canvas, missiles: Missiles, blasts: list[Position]) -> None:
        """In a folded line, its flanks show which half it is in. They stay if it is covered."""
        folding = self._folding
        row, column = self.world.one(Sight).cell, self.world.one(Cannon).cell
        line, flank = folding.line(row), _FLANKS.get(folding.half(row))
        on_pow = any(folding.line(at.row) == line and abs(at.column - column) <= 1 for at in blasts)
        reach = 3 if on_pow and flank else 1
        if flank:
            canvas.put(column - reach, line, flank, "blue bold")
            canvas.put(column + reach, line, flank, "blue bold")
        elif any(c == column and r == row for r, c, _ in missiles):
            canvas.put(column - 1, line, "[ ]", "blue bold")
        canvas.put(column, line, "x", "blue bold")


def _draw_city(canvas: Canvas) -> None:
    stream = Stream(0, "skyline")
    skyline = "".join(stream.choice("▁▁▁▂▂▃") * (1 + stream.below(2)) for _ in range(COLUMNS))
    canvas.put(0, canvas.height - 1, skyline, "cyan")


def _draw_trails(canvas: Canvas, folding: Folding, missiles: Missiles) -> None:
    for row, column, heading in missiles:
        for back in range(min(TRAIL_ROWS, row), 0, -1):
            line = folding.line(row - back)
            # One stroke a line keeps a folded trail straight.
            if folding.half(row - back) != "upper" or line == folding.line(row):
                canvas.put(column - heading * back, line, _TRAILS[heading], "faint")


def _draw_missiles(canvas: Canvas, folding: Folding, missiles: Missiles) -> None:
    drawn: dict[tuple[int, int], str] = {}
    for row, column, _ in missiles:
        cell, glyph = (column, folding.line(row)), "▄" if folding.half(row) == "lower" else "▀"
        drawn[cell] = glyph if drawn.get(cell, glyph) == glyph else "▓"
        canvas.put(*cell, drawn[cell], "red bold" if row >= LOW_ROW else "orange")


def _draw_square(canvas: Canvas, folding: Folding, blast: Blast, target: Position) -> None:
    for row in range(max(target.row - 2, 0), min(target.row + 3, GROUND)):
        for column in range(target.column - 2, target.column + 3):
            if in_square(row, column, target.row, target.column):
                canvas.put(column, folding.line(row), "▒" if blast.kills else "░", "orange")
    if blast.points:
        label = f"+{blast.points}"
        left = target.column + 4 if target.column < COLUMNS - 12 else target.column - 2 - len(label)
        canvas.put(left, folding.line(target.row), label, "yellow bold")
