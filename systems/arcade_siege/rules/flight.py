"""Flights: `Fly` moves all that flies, and other systems decide what a flight's end means."""

from arcade_ecs import System, World, on
from arcade_siege.components import (
    Base,
    Burst,
    City,
    Flight,
    Plane,
    Position,
    Ruined,
    Score,
    Shield,
    Ship,
    Target,
    Wave,
    standing_cities,
)
from arcade_siege.events import BaseFell, CityFell, FlightEnded, ShieldStruck
from arcade_siege.field import CITIES
from arcade_siege.options import SiegeOptions
from arcade_siege.rules.timers import Ticking

MOST_CITIES_A_WAVE = 3
"""Once so many cities have fallen in a wave, only a ship can ruin more."""


def cities_fallen(world: World) -> int:
    """How many cities have fallen in this wave."""
    number = world.one(Wave).number
    return sum(ruin.wave == number for _, (_, ruin) in world.query(City, Ruined))


class Fly(Ticking):
    def process(self) -> None:
        now_ms = self.world.now
        for entity, (flight, position) in self.world.query(Flight, Position):
            position.point = flight.point_at(now_ms)
            if now_ms - flight.began_ms >= flight.lasts_ms:
                self.world.emit(FlightEnded(entity))

    @on(FlightEnded)
    def remove_plane(self, event: FlightEnded) -> None:
        if self.world.has(event.entity, Plane):
            self.world.despawn(event.entity)


class Strike(System[SiegeOptions]):
    """Whatever reaches its target ruins it. A ruined base loses its shots."""

    def start(self) -> None:
        for point in CITIES:
            self.world.spawn(Position(point), City())

    @on(FlightEnded)
    def land(self, event: FlightEnded) -> None:
        world = self.world
        if not world.has(event.entity, Target):
            return
        target = world.get(event.entity, Target).entity
        point = world.get(target, Position).point
        if world.get(event.entity, Position).point != point:  # A smart bomb has only swerved.
            return
        if world.has(event.entity, Ship):
            self.lay_waste()
        world.despawn(event.entity)
        world.spawn(Position(point), Burst(world.now))
        if not world.has(target, Ruined):
            self.hit(target)

    def hit(self, site: int) -> None:
        world = self.world
        is_spared = world.has(site, City) and cities_fallen(world) >= MOST_CITIES_A_WAVE
        if is_spared:
            world.emit(ShieldStruck())
        elif world.has(site, Shield):
            world.remove(site, Shield)
            world.emit(ShieldStruck())
        else:
            self.ruin(site)

    def lay_waste(self) -> None:
        """A ship has landed. Every city falls, shielded or not, and the spare ones are lost."""
        world = self.world
        score = world.one(Score)
        score.spare_cities = 0
        score.overrun = True
        for city in standing_cities(world):
            world.spawn(Position(world.get(city, Position).point), Burst(world.now))
            world.remove(city, Shield)
            self.ruin(city)

    def ruin(self, site: int) -> None:
        world = self.world
        world.attach(site, Ruined(world.one(Wave).number))
        if world.has(site, Base):
            world.get(site, Base).shots = 0
        world.emit(CityFell() if world.has(site, City) else BaseFell())
