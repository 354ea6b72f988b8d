"""The sounds, and the order of the layers."""

from arcade_ecs import NIGHT, Canvas, Text
from arcade_siege import events
from arcade_siege.components import (
    Base,
    Bonus,
    City,
    Cloaked,
    Offer,
    Position,
    Ruined,
    Score,
    Shield,
    Wave,
    between_waves,
    full_load,
)
from arcade_siege.screen import bursts, defences, enemies, players, scenery, ships, signs
from arcade_siege.screen.controls import BASE_CONTROLS, SiegeControls
from arcade_siege.screen.ending import draw_ending
from arcade_siege.screen.offer import draw_offer
from arcade_siege.screen.scale import Scale
from arcade_siege.screen.status import status_line

SMALLEST = (40, 15)
LESSON_Y = 112
"""The height on the field at which a lesson's last line stands."""


class SiegeView(SiegeControls):
    """Draws the game. The keys and the mouse are in the base class."""

    tunes = {
        events.ShotFired: "A5:15 F5:15 C5:20",
        events.FiredInVain: "C2:25",
        events.BaseRanLow: "B5:60 -:40 B5:60",
        events.ShotBurst: "G2:30 D2:60",
        events.ThreatDestroyed: "C4:20 G3:25 C3:70",
        events.CityFell: "E3:70 C3:90 G2:120 C2:260",
        events.BaseFell: "A2:60 E2:180",
        events.PlaneCame: "D3:70 E3:70 D3:70 E3:70",
        events.SmartBombCame: "E6:30 A#5:30 E6:30 A#5:30",
        events.WaveBegan: "A4:90 E5:90 A4:90 E5:140",
        events.ShotCounted: "E6:12",
        events.CityCounted: "C5:30 G5:50",
        events.CityEarned: "C5:60 E5:60 G5:60 C6:160",
        events.ShipCame: "C2:200 C#2:200 C2:200 C#2:300",
        events.ArmourStruck: "A3:20 A5:40",
        events.ShieldStruck: "G5:30 D6:30 G5:60",
        events.OfferMade: "E5:60 G5:60 B5:100",
        events.Improved: "G5:50 C6:50 E6:110",
    }
    window_colour = NIGHT
    shows_result = True
    _scale = Scale.of(*SMALLEST)

    def fit(self, columns: int, lines: int) -> tuple[int, int]:
        """All the room, but for a line of hints."""
        fewest_columns, fewest_lines = SMALLEST
        if columns < fewest_columns or lines < fewest_lines:
            return SMALLEST
        return columns, max(lines - 1, fewest_lines)

    def status(self, width: int) -> Text:
        best = self.best_so_far[0] if self.best_so_far else None
        if best is not None and self.ranked:
            best = max(best, self.world.one(Score).points)
        return status_line(self.world, best, width)

    def draw(self, canvas: Canvas) -> None:
        world = self.world
        scale = Scale.of(canvas.width, canvas.height)
        self._scale = scale
        canvas.cached(scenery.draw_scenery, scale, world.one(Wave).number)
        if not (world.over or between_waves(world)):
            self._draw_fight(canvas, scale)
            return
        self._draw_defences(canvas, scale, warns=False)
        if world.over:
            draw_ending(canvas, world, with_details=self.shows_details)
        elif world.query(Offer):
            draw_offer(canvas, world, self.keys, self.seat)
        else:
            canvas.cached(bursts.draw_bursts, scale, bursts.bursts_of(world))
            signs.draw_bonus(canvas, world, world.one(Bonus))

    def _draw_fight(self, canvas: Canvas, scale: Scale) -> None:
        """From back to front."""
        world = self.world
        wave = world.one(Wave)
        warheads = enemies.falling(world)
        ship_states = ships.ships_of(world, scale)
        canvas.cached(enemies.draw_veil, scale, bool(world.query(Cloaked)))
        enemies.draw_trails(canvas, scale, warheads, world.now)
        players.draw_trails(canvas, scale, world)
        self._draw_defences(canvas, scale, warns=True)
        canvas.cached(bursts.draw_bursts, scale, bursts.bursts_of(world))
        canvas.cached(ships.draw_ships, scale, ship_states)
        _, lesson_line = scale.cell((0, LESSON_Y))
        canvas.cached(signs.draw_lesson, self._lesson(canvas), lesson_line)
        if world.now - wave.began_ms < signs.BANNER_MS:
            signs.draw_banner(canvas, wave.number, wave.multiplier)
            if self.options.two:
                players.draw_names(canvas, scale, world, self.seat)
        enemies.draw_planes(canvas, scale, world)
        bursts.draw_points(canvas, scale, world)
        ships.draw_health(canvas, scale, ship_states, wave.number)
        sights = players.sights_of(world, scale, self.seat)
        players.draw_marks(canvas, scale, world, sights)
        enemies.draw_heads(canvas, scale, world, warheads)
        players.draw_brackets(canvas, sights)

    def _lesson(self, canvas: Canvas) -> tuple[Text, ...]:
        if self.world.one(Wave).number > 1:
            return signs.threat_lesson(canvas, self.world)
        if self.bot_plays:
            return ()
        seat = max(self.seat or 0, 0)  # A watcher is shown the first player's lesson.
        return signs.key_lesson(self.keys, self.world, seat, has_mouse=self.has_mouse)

    def _draw_defences(self, canvas: Canvas, scale: Scale, *, warns: bool) -> None:
        """With `warns`, a base says so when it is low on shots or has none."""
        world = self.world
        wave = world.one(Wave).number
        ruins = world.query(Ruined, Position)
        fallen = {entity for entity, _ in ruins}
        capacity = full_load(world)
        ruined_cities = tuple([city in fallen for city, _ in world.query(City)])
        bases = tuple(
            defences.BaseState(base.shots, capacity, entity in fallen, self.keys[control])
            for (entity, base), control in zip(world.query(Base), BASE_CONTROLS, strict=True)
        )
        shields = tuple([position.point for _, (_, position) in world.query(Shield, Position)])
        fires = tuple([(position.point, ruin.wave == wave) for _, (ruin, position) in ruins])
        flicker = world.now // defences.FLICKER_MS if canvas.scenery and fires else 0
        canvas.cached(defences.draw_shields, scale, shields)
        canvas.cached(defences.draw_cities, scale, ruined_cities)
        canvas.cached(defences.draw_bases, scale, tuple([base.ruined for base in bases]))
        canvas.cached(defences.draw_shots, scale, bases, warns)
        canvas.cached(defences.draw_fires, scale, fires, flicker)
