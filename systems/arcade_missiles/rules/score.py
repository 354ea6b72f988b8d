"""The points, the streak and the win."""

from arcade_ecs import Event, Outcome, System, on
from arcade_missiles.components import KILLS_TO_WIN, Blast, Score
from arcade_missiles.events import BlastFaded, BulletFired, GiveUp, MissilesDestroyed, SpedUp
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
    def count_kills(self, event: MissilesDestroyed) -> None:
        world = self.world
        score = world.one(Score)
        blast = world.get(event.blast, Blast)
        level_before = score.level
        kills = event.count
        if not self.options.endless:
            kills = min(kills, KILLS_TO_WIN - score.destroyed)
        for _ in range(kills):
            self.count_kill(score, blast)
        if score.destroyed == KILLS_TO_WIN and not self.options.endless:
            world.finish(Outcome.WON, score.points)
        elif score.level > level_before:
            world.emit(SpedUp())

    def count_kill(self, score: Score, blast: Blast) -> None:
        if not blast.kills:
            score.hits += 1
            score.streak += 1
        blast.kills += 1
        paid_streak = min(max(score.streak - 1, 0), LONGEST_PAID_STREAK)
        rate = self.options.kill_points + self.options.streak_points * paid_streak
        points = blast.kills * rate
        blast.points += points
        score.points += points
        score.destroyed += 1
        score.best_blast = max(score.best_blast, blast.kills)
