"""Bursts grow and shrink again. What a deadly one touches bursts too, so they chain."""

from arcade_ecs import System, on
from arcade_siege.components import Burst, Deadly, Flight, Position, Shot, Threat, Wave
from arcade_siege.events import FlightEnded, ShotBurst, ThreatDestroyed
from arcade_siege.field import TICK_MS, distance
from arcade_siege.options import SiegeOptions

GROWTH_PERCENT = 35
"""The share of its life in which a burst grows."""


def radius_at(options: SiegeOptions, age_ms: int) -> int:
    """It grows quickly at first, and shrinks slowly at first."""
    growth_ms = max(options.burst_ms * GROWTH_PERCENT // 100, 1)
    span_ms = growth_ms if age_ms < growth_ms else max(options.burst_ms - growth_ms, 1)
    return max(
        options.burst_radius - options.burst_radius * (age_ms - growth_ms) ** 2 // span_ms**2, 0
    )


class GrowBursts(System[SiegeOptions]):
    def start(self) -> None:
        self.wake()

    def period(self) -> int:
        return TICK_MS

    @on(FlightEnded)
    def burst_shot(self, event: FlightEnded) -> None:
        world = self.world
        if world.has(event.entity, Shot):
            goal = world.get(event.entity, Flight).goal
            world.despawn(event.entity)
            world.spawn(Position(goal), Burst(world.now), Deadly())
            world.emit(ShotBurst())

    def process(self) -> None:
        world = self.world
        for entity, burst in world.query(Burst):
            burst.radius = radius_at(self.options, world.now - burst.began_ms)
            if world.now - burst.began_ms >= self.options.burst_ms:
                world.despawn(entity)
        if bursts := world.query(Burst, Position, Deadly):
            for entity, (threat, at) in world.query(Threat, Position):
                if any(
                    distance(at.point, centre.point) <= burst.radius + threat.size
                    for _, (burst, centre, _) in bursts
                ):
                    self.destroy(entity, threat, at)

    def destroy(self, entity: int, threat: Threat, at: Position) -> None:
        world = self.world
        points = threat.points * world.one(Wave).multiplier
        world.despawn(entity)
        world.spawn(at, Burst(world.now, points=points), Deadly())
        world.emit(ThreatDestroyed(points))
