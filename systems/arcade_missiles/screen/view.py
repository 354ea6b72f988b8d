"""The keys, the status line and the order of the layers."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from arcade_ecs import (
    NIGHT,
    STEERING,
    Action,
    Canvas,
    Control,
    Mouse,
    Outcome,
    Span,
    Text,
    View,
    text_width,
)
from arcade_missiles.components import (
    COLUMNS,
    KILLS_PER_LEVEL,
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
)
from arcade_missiles.events import Aim, BulletFired, Fire, MissilesDestroyed, SpedUp
from arcade_missiles.options import MissileOptions
from arcade_missiles.screen import blasts, pieces
from arcade_missiles.screen.layout import FEWEST_LINES, Layout, layout_for
from arcade_missiles.screen.scenery import draw_scenery

BAR_CELLS = 10
HINT_COLUMNS = 37
"""What the hints need of a line that they share with the status."""
OPENING_TIP_MS = 4000
OPENING_TIP_ROW = 19
_VERDICTS = {Outcome.WON: (" CHAMPION ", "yellow bold"), Outcome.LOST: (" GAME OVER ", "red bold")}


class MissileView(View[MissileOptions]):
    controls = (Control("fire", "space", Fire()), *STEERING)
    help = (
        "Destroy 50 missiles before one lands. A shot explodes where the sight was when you "
        "fired, so aim just under a missile.\n\n"
        "A glide keeps the sight moving until you press another arrow. "
        "Hits in a row score more, and so do several missiles in one blast."
    )
    mouse_help = "The mouse aims too, and a click fires."
    tunes = {
        BulletFired: "A5:20 E5:25",
        MissilesDestroyed: "C3:30 G2:30 C2:90",
        SpedUp: "E5:50 A5:90",
    }
    shows_result = True
    window_colour = NIGHT

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self._layout = layout_for(COLUMNS, ROWS)
        self._shares_a_line = True
        """Whether the status and the hints have one line between them."""
        self._debris = blasts.Debris()

    def fit(self, columns: int, lines: int) -> tuple[int, int]:
        """Take all the room. With more lines than the arena has rows, leave one for the hints."""
        self._shares_a_line = lines <= ROWS
        height = max(lines, FEWEST_LINES) if self._shares_a_line else lines - 1
        return max(columns, COLUMNS), height

    def mouse(self, mouse: Mouse) -> Sequence[Action]:
        if mouse.button not in ("move", "left"):
            return ()
        row, column = self._layout.cell_at(mouse.x, mouse.y)
        return [Aim(row, column, fire=mouse.button == "left")]

    def status(self, width: int) -> Text:
        score = self.world.one(Score)
        result = self.world.result
        room = width - HINT_COLUMNS if self._shares_a_line else width
        if result:
            verdict, verdict_style = _VERDICTS[result.outcome]
            room -= len(verdict)
        goal = None if self.options.endless else KILLS_TO_WIN
        best, _ = self.best_so_far or (0, "")
        best_style = ""
        if 0 < best < score.points and self.ranked:
            best = score.points
            best_style = "green bold"
        figures = _status_figures(score.destroyed, goal, score.points, best, best_style, room)
        if not result:
            return figures
        # The padding pushes the verdict into the corner, away from the headline.
        line = [(verdict, verdict_style), *figures]
        return [*line, " " * (width - text_width(line))]

    def draw(self, canvas: Canvas) -> None:
        self._layout = layout_for(canvas.width, canvas.height)
        missiles: pieces.Missiles = []
        for _, (missile, position) in self.world.query(Missile, Position):
            missiles.append((position.row, position.column, missile.heading))
        if self.world.result:
            self._draw_ending(canvas, missiles)
        else:
            self._draw_play(canvas, missiles)

    def _draw_ending(self, canvas: Canvas, missiles: pieces.Missiles) -> None:
        from arcade_missiles.screen.endings import draw_ending  # Kept out of the start-up.

        draw_ending(canvas, self._layout, self.world, missiles, with_details=self.shows_details)

    def _draw_play(self, canvas: Canvas, missiles: pieces.Missiles) -> None:
        """From back to front.

        Whatever is always there is cached, which keeps the answer to a key quick. The cannon, the
        sight and its square are on canvases that move with them.
        """
        world = self.world
        layout = self._layout
        row = world.one(Sight).cell
        column = world.one(Cannon).cell
        gun = world.one(Gun)
        burning = world.query(Blast, Position)
        bullets = world.query(Bullet, Position)
        is_sight_covered = False
        for missile_row, missile_column, _ in missiles:
            if missile_row == row and missile_column == column:
                is_sight_covered = True

        canvas.cached(draw_scenery, layout)
        if burning or self._debris.flying:
            self._debris.draw(canvas, layout, burning)
        canvas.cached(pieces.draw_trails, layout, missiles)
        left, width = layout.square_columns[column]
        canvas.region(left, 0, width, canvas.height).cached(pieces.draw_aiming_square, layout, row)
        for _, (blast, target) in burning:
            blasts.draw_fire(canvas, layout, blast, target)
        if world.now < OPENING_TIP_MS and not self.bot_plays and not world.one(Score).shots:
            canvas.cached(_draw_tip, layout, self.keys["glide-left"], self.has_mouse)
        for order in gun.orders:
            if order.fire:
                pieces.draw_waiting_click(canvas, layout, order.row, order.column)
        for _, (bullet, position) in bullets:
            pieces.draw_course(canvas, layout, position, bullet.target_row)
        strip = pieces.strip_around(canvas, layout, column)
        strip.cached(pieces.draw_cannon, layout, gun.loaded)
        strip.cached(pieces.draw_sight, layout, row, is_sight_covered)
        for _, (_, position) in bullets:
            pieces.draw_bullet(canvas, layout, position)
        for _, (blast, target) in burning:
            blasts.draw_words(canvas, layout, blast, target, Position(row, column))
        canvas.cached(pieces.draw_missiles, layout, missiles)


@lru_cache(256)
def _status_figures(
    destroyed: int, goal: int | None, points: int, best: int, best_style: str, room: int
) -> list[Span]:
    """As many figures as fit the room. The bar is left out first, then the speed, then the best."""
    count = [(f" {destroyed:2}/{goal}" if goal else f" {destroyed:2} down", "bold")]
    bar = _progress_bar(destroyed, endless=goal is None)
    speed = [("  speed ", "dim"), (str(destroyed // KILLS_PER_LEVEL + 1), "bold")]
    score = [(f"  {points:,}", "yellow bold"), (" pts", "dim")]
    record = [("  best ", "dim"), (f"{best:,}", best_style)] if best else []
    for middle in (bar + speed, speed, []):
        figures = count + middle + score + record
        if text_width(figures) <= room:
            return figures
    return count + score


def _progress_bar(destroyed: int, *, endless: bool) -> list[Span]:
    """The bar fills towards the win, or in an endless game towards the next speed."""
    if endless:
        cells = KILLS_PER_LEVEL
        filled = destroyed % KILLS_PER_LEVEL
    else:
        cells = BAR_CELLS
        filled = destroyed * cells // KILLS_TO_WIN
    return [(" " + "━" * filled, "green bold"), ("─" * (cells - filled), "faint")]


def _draw_tip(canvas: Canvas, layout: Layout, key: str, has_mouse: bool) -> None:
    """The words have no x and no o, which stand for the sight and a bullet."""
    line = layout.lines[OPENING_TIP_ROW]
    about_the_mouse = ", and a click aims and fires" if has_mouse else ""
    canvas.centre(line, "Aim just under a missile, then fire", "bold")
    canvas.centre(line + 1, f"{key} is faster{about_the_mouse}", "dim")
