"""The rules of the sky: bullets, blasts, missiles and the score."""

from arcade_ecs import Event, Outcome, System, on
from arcade_missiles.components import (
    COLUMNS,
    GROUND,
    KILLS_TO_WIN,
    MOST_MISSILES,
    Blast,
    Bullet,
    Cannon,
    Impact,
    Launcher,
    Missile,
    Position,
    Score,
    in_square,
)
from arcade_missiles.events import (
    BlastFaded,
    BulletExploded,
    BulletFired,
    MissileLaunched,
    MissilesDestroyed,
    MissilesFell,
    SpedUp,
)
from arcade_missiles.options import MissileOptions

FIRST_LAUNCH_MS = 500
LONGEST_PAID_STREAK = 10


def fall_step_ms(options: MissileOptions, level: int) -> int:
    step_ms: int = options.missile_speed * options.speed_up_percent**level // 100**level
    return max(step_ms, 1)


class MoveBullets(System[MissileOptions]):
    """Each bullet keeps its own beat, so the timer is set for whichever is next."""

    def period(self) -> int:
        return min(bullet.next_step_ms for _, bullet in self.world.query(Bullet)) - self.world.now

    @on(BulletFired)
    def follow(self, _: Event) -> None:
        self.wake()

    def process(self) -> None:
        world = self.world
        gone: set[int] = set()
        for entity, (bullet, position) in world.query(Bullet, Position):
            if bullet.next_step_ms <= world.now and entity not in gone:
                bullet.next_step_ms += self.options.bullet_speed
                position.row -= 1
                if position.row == bullet.target_row:
                    gone |= self.explode(position)
        if not world.query(Bullet):
            self.park()

    def explode(self, target: Position) -> set[int]:
        """Put a blast in place of every bullet in the square, and return those."""
        world = self.world
        caught = {
            entity
            for entity, (_, at) in world.query(Bullet, Position)
            if in_square(at.row, at.column, target.row, target.column)
        }
        for entity in caught:
            world.despawn(entity)
        world.spawn(Blast(world.now + self.options.blast_ms), target)
        world.emit(BulletExploded())
        return caught


class FadeBlasts(System[MissileOptions]):
    def period(self) -> int:
        return min(blast.until_ms for _, blast in self.world.query(Blast)) - self.world.now

    @on(BulletExploded)
    def follow(self, _: Event) -> None:
        self.wake()

    def process(self) -> None:
        for entity, blast in self.world.query(Blast):
            if blast.until_ms <= self.world.now:
                self.world.despawn(entity)
                self.world.emit(BlastFaded(blast.kills))
        if not self.world.query(Blast):
            self.park()


class MoveMissiles(System[MissileOptions]):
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
    """Counts in fall steps. With each few launches the gap shrinks and one more may fly."""

    def start(self) -> None:
        self.world.spawn(Launcher())

    @on(MissilesFell)
    def count_down(self, _: Event) -> None:
        world, options, launcher = self.world, self.options, self.world.one(Launcher)
        launcher.steps_to_wait -= 1
        flying = len(world.query(Missile))
        slots = min(2 + launcher.launched // options.launches_per_slot, MOST_MISSILES)
        if flying == 0 or (launcher.steps_to_wait <= 0 and flying < slots):
            gap = options.first_gap_steps - launcher.launched // options.launches_per_gap
            launcher.steps_to_wait = max(gap, options.last_gap_steps)
            launcher.launched += 1
            stream = world.stream("launches")
            column = stream.below(COLUMNS)
            heading = stream.choice([h for h in (-1, 0, 1) if 0 <= column + h * GROUND < COLUMNS])
            world.spawn(Missile(heading), Position(0, column))
            world.emit(MissileLaunched(column, heading))


class DestroyMissiles(System[MissileOptions]):
    @on(BulletExploded, MissilesFell)
    def sweep(self, _: Event) -> None:
        world = self.world
        for blast, (_blast, target) in world.query(Blast, Position):
            caught = [
                entity
                for entity, (_missile, at) in world.query(Missile, Position)
                if in_square(at.row, at.column, target.row, target.column)
            ]
            for entity in caught:
                world.despawn(entity)
            if caught:
                world.emit(MissilesDestroyed(blast, len(caught)))


class KeepScore(System[MissileOptions]):
    """A blast's nth missile pays n times over, and each hit in a row raises the rate."""

    def start(self) -> None:
        self.world.spawn(Score())

    @on(BulletFired)
    def count_shot(self, _: Event) -> None:
        self.world.one(Score).shots += 1

    @on(BlastFaded)
    def note_miss(self, event: BlastFaded) -> None:
        if not event.kills:
            self.world.one(Score).streak = 0

    @on(MissilesDestroyed)
    def pay(self, event: MissilesDestroyed) -> None:
        world, options = self.world, self.options
        score, blast = world.one(Score), world.get(event.blast, Blast)
        level = score.level
        for _ in range(min(event.count, KILLS_TO_WIN - score.destroyed)):
            if not blast.kills:
                score.hits += 1
                score.streak += 1
            blast.kills += 1
            bonus = options.streak_points * min(max(score.streak - 1, 0), LONGEST_PAID_STREAK)
            points = blast.kills * (options.kill_points + bonus)
            blast.points += points
            score.points += points
            score.destroyed += 1
            score.best_blast = max(score.best_blast, blast.kills)
        if score.destroyed == KILLS_TO_WIN:
            world.finish(Outcome.WON, score.points)
        elif score.level > level:
            world.emit(SpedUp())
