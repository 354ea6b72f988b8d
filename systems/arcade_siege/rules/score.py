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

SHOT_POINTS = 5
CITY_POINTS = 100
SHOT_COUNT_MS = 32
CITY_COUNT_MS = 128
AFTER_COUNT_MS = 800


def next_city_at(world: World) -> int:
    """The score that earns the next city. After revision 1, each city costs more than the last."""
    price: int = world.options.points_for_a_city
    number = world.one(Score).cities_earned + 1
    if world.revision == 1:
        return price * number
    return price * number * (number + 1) // 2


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
        if event.kind in SHIPS:
            score.ships += 1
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
    """Pays the bonus after a wave: one spare shot a step, and then one city a step."""

    @on(WaveEnded)
    def begin(self, _: Event) -> None:
        self.wake(CITY_COUNT_MS)

    def period(self) -> int:
        if self.world.one(Bonus).done:
            return AFTER_COUNT_MS
        return SHOT_COUNT_MS if shots_left(self.world) else CITY_COUNT_MS

    def process(self) -> None:
        world = self.world
        bonus = world.one(Bonus)
        multiplier = world.one(Wave).multiplier
        loaded_bases = [base for _, base in world.query(Base) if base.shots]
        if bonus.done:
            self.park()
            world.emit(BonusCounted())
        elif loaded_bases:
            loaded_bases[0].shots -= 1
            bonus.shots += 1
            world.emit(ShotCounted(SHOT_POINTS * multiplier))
        elif bonus.cities < len(standing_cities(world)):
            bonus.cities += 1
            world.emit(CityCounted(CITY_POINTS * multiplier))
        else:
            bonus.done = True
