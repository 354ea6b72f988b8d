"""One system moves all that flies. Others decide what the end of a flight means."""

from arcade_ecs import System, on
from arcade_siege.components import Base, Burst, City, Flight, Position, Ruined, Target, Wave
from arcade_siege.events import BaseFell, CityFell, FlightEnded
from arcade_siege.field import CITIES, TICK_MS
from arcade_siege.options import SiegeOptions


class Fly(System[SiegeOptions]):
    def start(self) -> None:
        self.wake()

    def period(self) -> int:
        return TICK_MS

    def process(self) -> None:
        now_ms = self.world.now
        for entity, (flight, position) in self.world.query(Flight, Position):
            position.point = flight.point_at(now_ms)
            if now_ms >= flight.ends_ms:
                self.world.emit(FlightEnded(entity))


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
        world.despawn(event.entity)
        world.spawn(Position(point), Burst(world.now))
        if not world.has(target, Ruined):
            world.attach(target, Ruined(world.one(Wave).number))
            if world.has(target, Base):
                world.get(target, Base).shots = 0
            world.emit(CityFell() if world.has(target, City) else BaseFell())
