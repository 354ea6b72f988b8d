"""The points, the streak and the win."""

from arcade_ecs import Event, Outcome, System, on
from arcade_missiles.components import (
    KILLS_TO_WIN,
    Blast,
    Score,
)
from arcade_missiles.events import (
    BlastFaded,
    BulletFired,
    GiveUp,
    MissilesDestroyed,
    SpedUp,
)
from arcade_missiles.options import MissileOptions

LONGEST_PAID_STREAK = 10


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

    @on(GiveUp)
    def give_up(self, _: Event) -> None:
        self.world.finish(Outcome.LOST, self.world.one(Score).points)

    @on(MissilesDestroyed)
    def pay(self, event: MissilesDestroyed) -> None:
        world, options = self.world, self.options
        score, blast = world.one(Score), world.get(event.blast, Blast)
        level = score.level
        to_win = KILLS_TO_WIN - score.destroyed
        for _ in range(event.count if options.endless else min(event.count, to_win)):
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
        if score.destroyed == KILLS_TO_WIN and not options.endless:
            world.finish(Outcome.WON, score.points)
        elif score.level > level:
            world.emit(SpedUp())
