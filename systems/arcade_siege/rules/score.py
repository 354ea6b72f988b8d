"""The score, each player's tally and the bonus."""

from arcade_ecs import Event, System, World, on
from arcade_siege.components import Base, Bonus, Score, Wave, defenders, shots_left, standing_cities
from arcade_siege.events import (
    BonusCounted,
    CityCounted,
    CityEarned,
    CityFell,
    ShotCounted,
    ShotFired,
    ThreatDestroyed,
    WaveEnded,
)
from arcade_siege.options import SiegeOptions
from arcade_siege.tables import SHIPS

SHOT_POINTS, CITY_POINTS = 5, 100
SHOT_COUNT_MS, CITY_COUNT_MS, AFTER_COUNT_MS = 32, 128, 800


def next_city_at(world: World) -> int:
    """The score that earns one. Each takes a price more than the last, but not in revision 1."""
    price: int = world.options.points_for_a_city
    count = world.one(Score).cities_earned + 1
    return price * (count if world.revision == 1 else count * (count + 1) // 2)


class KeepScore(System[SiegeOptions]):
    def start(self) -> None:
        self.world.spawn(Score())

    @on(ShotFired)
    def count_shot(self, event: ShotFired) -> None:
        self.world.one(Score).fired += 1
        defenders(self.world)[event.seat].fired += 1

    @on(CityFell)
    def count_loss(self, _: Event) -> None:
        self.world.one(Score).cities_lost += 1

    @on(ThreatDestroyed)
    def count_kill(self, event: ThreatDestroyed) -> None:
        score = self.world.one(Score)
        score.destroyed += 1
        score.ships += event.kind in SHIPS
        score.best_chain = max(score.best_chain, event.in_chain)
        if event.seat is not None:
            defender = defenders(self.world)[event.seat]
            defender.destroyed += 1
            defender.points += event.points

    @on(ThreatDestroyed, ShotCounted, CityCounted)
    def pay(self, event: ThreatDestroyed | ShotCounted | CityCounted) -> None:
        score = self.world.one(Score)
        score.points += event.points
        while score.points >= next_city_at(self.world) and not score.overrun:
            score.cities_earned += 1
            score.spare_cities += 1
            self.world.emit(CityEarned())


class CountBonus(System[SiegeOptions]):
    """One spare shot a step, and then one city a step."""

    @on(WaveEnded)
    def begin(self, _: Event) -> None:
        self.wake(CITY_COUNT_MS)

    def period(self) -> int:
        if self.world.one(Bonus).done:
            return AFTER_COUNT_MS
        return SHOT_COUNT_MS if shots_left(self.world) else CITY_COUNT_MS

    def process(self) -> None:
        world = self.world
        bonus, multiplier = world.one(Bonus), world.one(Wave).multiplier
        if bonus.done:
            self.park()
            world.emit(BonusCounted())
        elif base := next((base for _, base in world.query(Base) if base.shots), None):
            base.shots -= 1
            bonus.shots += 1
            world.emit(ShotCounted(SHOT_POINTS * multiplier))
        elif bonus.cities < len(standing_cities(world)):
            bonus.cities += 1
            world.emit(CityCounted(CITY_POINTS * multiplier))
        else:
            bonus.done = True
