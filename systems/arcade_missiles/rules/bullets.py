"""Bullets climb and explode, and their blasts fade."""

from arcade_ecs import Event, System, on
from arcade_missiles.components import Blast, Bullet, Position, in_square
from arcade_missiles.events import BlastFaded, BulletExploded, BulletFired
from arcade_missiles.options import MissileOptions


class MoveBullets(System[MissileOptions]):
    """Each bullet steps in its own time, so the timer is set for whichever is due next."""

    def period(self) -> int:
        return min(bullet.next_step_ms for _, bullet in self.world.query(Bullet)) - self.world.now

    @on(BulletFired)
    def set_timer(self, _: Event) -> None:
        self.wake()

    def process(self) -> None:
        world = self.world
        exploded: set[int] = set()
        for entity, (bullet, position) in world.query(Bullet, Position):
            if bullet.next_step_ms <= world.now and entity not in exploded:
                bullet.next_step_ms += self.options.bullet_speed
                position.row -= 1
                if position.row == bullet.target_row:
                    exploded |= self.explode(position)
        if not world.query(Bullet):
            self.park()

    def explode(self, target: Position) -> set[int]:
        """Put a blast in place of every bullet in the square, and return their entities."""
        world = self.world
        caught = {
            entity
            for entity, (_, position) in world.query(Bullet, Position)
            if in_square(position.row, position.column, target.row, target.column)
        }
        for entity in caught:
            world.despawn(entity)
        world.spawn(Blast(world.now + self.options.blast_ms), target)
        world.emit(BulletExploded())
        return caught


class FadeBlasts(System[MissileOptions]):
    """Removes each blast when its time is up. The timer is set for whichever is due next."""

    def period(self) -> int:
        return min(blast.until_ms for _, blast in self.world.query(Blast)) - self.world.now

    @on(BulletExploded)
    def set_timer(self, _: Event) -> None:
        self.wake()

    def process(self) -> None:
        for entity, blast in self.world.query(Blast):
            if blast.until_ms <= self.world.now:
                self.world.despawn(entity)
                self.world.emit(BlastFaded(blast.kills))
        if not self.world.query(Blast):
            self.park()
