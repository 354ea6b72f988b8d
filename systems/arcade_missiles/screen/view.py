"""The keys, the status line and the order of the layers."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

from arcade_ecs import (
    NIGHT,
    STEERING,
    Action,
    Canvas,
    Control,
    Mouse,
    Outcome,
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
    Impact,
    Missile,
    Position,
    Score,
    Sight,
)
from arcade_missiles.events import (
    Aim,
    BulletFired,
    Fire,
    MissilesDestroyed,
    SpedUp,
)
from arcade_missiles.options import MissileOptions
from arcade_missiles.screen import blasts, endings, pieces
from arcade_missiles.screen.layout import FEWEST_LINES, Layout, layout_for
from arcade_missiles.screen.scenery import draw_scenery

BAR_CELLS, KEYS_COLUMNS = 10, 37
OPENING_TIP_MS = 4000
_VERDICTS = {Outcome.WON: (" CHAMPION ", "yellow bold"), Outcome.LOST: (" GAME OVER ", "red bold")}


class MissileView(View[MissileOptions]):
    controls = (Control("fire", "space", Fire()), *STEERING)
    help = (
        "Destroy 50 missiles before one lands. A shot explodes where the sight was when you "
        "fired, so aim a little ahead. The blast lingers, and takes all that falls into it.\n\n"
        "A glide goes on until the next arrow. "
        "Hits in a row score more, and so do several missiles in one blast. "
        "An endless game goes on past 50."
    )
    mouse_help = "The mouse aims too, and a click fires."
    tunes = {
        BulletFired: "A5:20 E5:25",
        MissilesDestroyed: "C3:30 G2:30 C2:90",
        SpedUp: "E5:50 A5:90",
    }
    shows_result = True
    window_colour = NIGHT
    _layout = layout_for(COLUMNS, ROWS)
    _shares_a_line = True
    """Whether the status and the hints have one line between them."""

    @cached_property
    def _debris(self) -> blasts.Debris:
        return blasts.Debris()

    def fit(self, columns: int, lines: int) -> tuple[int, int]:
        """All the room, less a line for the hints once every row has its own."""
        self._shares_a_line = lines <= ROWS
        return max(columns, COLUMNS), lines - 1 if lines > ROWS else max(lines, FEWEST_LINES)

    def mouse(self, mouse: Mouse) -> Sequence[Action]:
        if mouse.button not in ("move", "left"):
            return ()
        return [Aim(*self._layout.cell_at(mouse.x, mouse.y), mouse.button == "left")]

    def status(self, width: int) -> Text:
        score, endless = self.world.one(Score), self.options.endless
        room = width - KEYS_COLUMNS * self._shares_a_line
        figures = score.destroyed, endless, score.points, self._best, self.ranked
        if not self.world.result:
            return _status(*figures, room)
        verdict = _VERDICTS[self.world.result.outcome]  # In the corner, away from the headline.
        line = [verdict, *_status(*figures, room - len(verdict[0]))]
        return [*line, " " * (width - text_width(line))]

    @property
    def _best(self) -> int:
        return self.best_so_far[0] if self.best_so_far else 0

    def draw(self, canvas: Canvas) -> None:
        world = self.world
        layout = self._layout = layout_for(canvas.width, canvas.height)
        missiles = [(at.row, at.column, m.heading) for _, (m, at) in world.query(Missile, Position)]
        if not world.result:
            self._draw_play(canvas, layout, tuple(missiles))
        elif world.result.outcome is Outcome.WON:
            endings.draw_victory(canvas, layout, world, self._best * self.ranked)
        elif not world.query(Impact):
            endings.draw_surrender(canvas, layout, world, self._best * self.ranked)
        else:
            endings.draw_defeat(canvas, layout, world, self._best * self.ranked, tuple(missiles))

    def _draw_play(self, canvas: Canvas, layout: Layout, missiles: pieces.Missiles) -> None:
        """An arrow key changes only the aiming square, the cannon and the sight."""
        world = self.world
        row, column, gun = world.one(Sight).cell, world.one(Cannon).cell, world.one(Gun)
        burning = [parts for _, parts in world.query(Blast, Position)]
        canvas.cached(draw_scenery, layout)
        self._debris.draw(canvas, layout, burning)
        canvas.cached(pieces.draw_trails, layout, missiles)
        pieces.draw_aiming_square(canvas, layout, row, column)
        for blast, target in burning:
            blasts.draw_fire(canvas, layout, blast, target)
        if world.now < OPENING_TIP_MS and not (self.bot_plays or world.one(Score).shots):
            canvas.cached(_draw_tip, layout, self.keys["glide-left"], self.has_mouse)
        for order_row, order_column, fire in gun.orders:
            if fire:
                pieces.draw_waiting_click(canvas, layout, order_row, order_column)
        bullets = world.query(Bullet, Position)
        for _, (bullet, at) in bullets:
            pieces.draw_course(canvas, layout, at, bullet.target_row)
        pieces.draw_cannon(canvas, layout, column, gun.loaded)
        pieces.draw_sight(canvas, layout, row, column, missiles)
        for _, (_, at) in bullets:
            pieces.draw_bullet(canvas, layout, at)
        for blast, target in burning:
            blasts.draw_words(canvas, layout, blast, target, Position(row, column))
        canvas.cached(pieces.draw_missiles, layout, missiles)


@lru_cache(256)
def _status(
    destroyed: int, endless: bool, points: int, best: int, ranked: bool, room: int
) -> list[tuple[str, str]]:
    """To fit the room it leaves out the bar, then the speed, then the best.

    The bar fills towards the win, or in an endless game towards the next speed.
    """
    level, towards_next = divmod(destroyed, KILLS_PER_LEVEL)
    cells = KILLS_PER_LEVEL if endless else BAR_CELLS
    filled = towards_next if endless else destroyed * cells // KILLS_TO_WIN
    count = [(f" {destroyed:2} down" if endless else f" {destroyed:2}/{KILLS_TO_WIN}", "bold")]
    bar = [(" " + "━" * filled, "green bold"), ("─" * (cells - filled), "faint")]
    speed = [("  speed ", "dim"), (str(level + 1), "bold")]
    score = [(f"  {points:,}", "yellow bold"), (" pts", "dim")]
    figure = (f"{points:,}", "green bold") if ranked and points > best else (f"{best:,}", "")
    record = [("  best ", "dim"), figure] if best else []
    choices = (count + middle + score + record for middle in (bar + speed, speed, []))
    return next((status for status in choices if text_width(status) <= room), count + score)


def _draw_tip(canvas: Canvas, layout: Layout, key: str, has_mouse: bool) -> None:
    more = ", and a click aims and fires" if has_mouse else " until the next arrow"
    canvas.centre(layout.lines[19], f"{key} glides{more}", "dim")
