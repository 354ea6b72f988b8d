"""Missiles are launched, fall, and are destroyed by blasts."""

from arcade_ecs import Event, Outcome, System, on
from arcade_missiles.components import (
    COLUMNS,
    GROUND,
    MOST_MISSILES,
    Blast,
    Cannon,
    Impact,
    Launcher,
    Missile,
    Position,
    Score,
    in_square,
)
from arcade_missiles.events import (
    BulletExploded,
    MissileLaunched,
    MissilesDestroyed,
    MissilesFell,
)
from arcade_missiles.options import MissileOptions

FIRST_LAUNCH_MS = 500


def fall_step_ms(options: MissileOptions, level: int) -> int:
    """How long a missile takes to fall one row. Each level shortens that by the same share."""
    step_ms: int = options.missile_speed * options.speed_up_percent**level // 100**level
    return max(step_ms, 1)


class MoveMissiles(System[MissileOptions]):
    """All missiles fall a row together. The game is lost when one reaches the ground."""

    def start(self) -> None:
        self.wake(min(self.options.missile_speed, FIRST_LAUNCH_MS))

    def period(self) -> int:
        return fall_step_ms(self.options, self.world.one(Score).level)

    def process(self) -> None:
        world = self.world
        for _, (missile, position) in world.query(Missile, Position):
            position.row += 1
            position.column += missile.heading
            if position.row == GROUND:
                on_cannon = position.column == world.one(Cannon).cell
                world.spawn(Impact(on_cannon), Position(GROUND, position.column))
                world.finish(Outcome.LOST, world.one(Score).points)
        if not world.over:
            world.emit(MissilesFell())


class LaunchMissiles(System[MissileOptions]):
    """Launches go by fall steps. As they add up, the gaps shrink and more may fly at once."""

    def start(self) -> None:
        self.world.spawn(Launcher())

    @on(MissilesFell)
    def count_down(self, _: Event) -> None:
        options = self.options
        launcher = self.world.one(Launcher)
        launcher.steps_to_wait -= 1
        flying = len(self.world.query(Missile))
        most_flying = min(2 + launcher.launched // options.launches_per_slot, MOST_MISSILES)
        is_due = launcher.steps_to_wait <= 0 and flying < most_flying
        if is_due or flying == 0:
            gap = options.first_gap_steps - launcher.launched // options.launches_per_gap
            launcher.steps_to_wait = max(gap, options.last_gap_steps)
            launcher.launched += 1
            self.launch()

    def launch(self) -> None:
        """From a random column, on a heading that lands inside the arena."""
        stream = self.world.stream("launches")
        column = stream.below(COLUMNS)
        headings = [heading for heading in (-1, 0, 1) if 0 <= column + heading * GROUND < COLUMNS]
        heading = stream.choice(headings)
        self.world.spawn(Missile(heading), Position(0, column))
        self.world.emit(MissileLaunched(column, heading))


class DestroyMissiles(System[MissileOptions]):
    """A blast destroys the missiles that are in its square, and those that fall into it."""

    @on(BulletExploded, MissilesFell)
    def destroy_caught(self, _: Event) -> None:
        world = self.world
        for blast, (_blast, target) in world.query(Blast, Position):
            caught = [
                entity
                for entity, (_missile, position) in world.query(Missile, Position)
                if in_square(position.row, position.column, target.row, target.column)
            ]
            for entity in caught:
                world.despawn(entity)
            if caught:
                world.emit(MissilesDestroyed(blast, len(caught)))
