"""Bursts grow and shrink again. What a deadly one touches bursts too, so they chain."""

from functools import lru_cache
from typing import NamedTuple

from arcade_ecs import Event, World, on
from arcade_siege.components import (
    Armour,
    Arsenal,
    Burst,
    City,
    Cloaked,
    Deadly,
    Flight,
    Position,
    Ruined,
    Shot,
    Target,
    Threat,
    Wave,
    times_taken,
)
from arcade_siege.events import ArmourStruck, FlightEnded, ShotBurst, ThreatDestroyed, WaveBegan
from arcade_siege.field import distance
from arcade_siege.rules.timers import Ticking

GROWTH_PERCENT = 35
"""The share of its life in which a burst grows."""
WIDE_UNITS = 3
"""What each `wide` adds to a burst's radius."""
CHAIN_UNITS = 5
"""What each `chain` adds to the radius of a burst that another one set off."""
LONG_MS = 400
"""What each `long` adds to a burst's life."""
FLAK_Y = 116
"""The flak fires at a warhead that has come down this far."""


class Reach(NamedTuple):
    """What the improvements make of a player's bursts."""

    shot_radius: int
    chain_radius: int
    """The largest radius of a burst that another one set off."""
    hangs_ms: int
    """How long a burst stays at its full size."""


def burst_reach(world: World) -> Reach:
    return _reach(world.options.burst_radius, tuple(world.one(Arsenal).taken))


@lru_cache(256)
def _reach(plain_radius: int, taken: tuple[str, ...]) -> Reach:
    shot_radius = plain_radius + WIDE_UNITS * taken.count("wide")
    chain_radius = shot_radius + CHAIN_UNITS * taken.count("chain")
    return Reach(shot_radius, chain_radius, LONG_MS * taken.count("long"))


def full_radius(world: World, links: int = 0) -> int:
    """The largest radius of a player's burst, at that place in a chain."""
    reach = burst_reach(world)
    return reach.chain_radius if links else reach.shot_radius


@lru_cache(1024)  # Bursts begin at a tick, so they all pass through the same few ages.
def radius_at(full: int, life_ms: int, age_ms: int, hangs_ms: int = 0) -> int:
    """A burst grows quickly at first, hangs at its full radius, and shrinks slowly at first."""
    growth_ms = max(life_ms * GROWTH_PERCENT // 100, 1)
    if age_ms < growth_ms:
        return full - full * (growth_ms - age_ms) ** 2 // growth_ms**2
    shrunk_ms = max(age_ms - growth_ms - hangs_ms, 0)
    return max(full - full * shrunk_ms**2 // max(life_ms - growth_ms, 1) ** 2, 0)


def destroy(world: World, entity: int, by: Burst) -> None:
    """Turn a threat into the next burst of the chain that caught it."""
    threat = world.get(entity, Threat)
    position = world.get(entity, Position)
    points = threat.points * world.one(Wave).multiplier
    if by.links:
        points *= 2 ** times_taken(world, "chain")
    world.despawn(entity)
    by.chain.kills += 1
    burst = Burst(world.now, points=points, seat=by.seat, links=by.links + 1, chain=by.chain)
    world.spawn(position, burst, Deadly())
    world.emit(ThreatDestroyed(points, threat.kind, by.seat, by.chain.kills))


class GrowBursts(Ticking):
    """Turns shots into bursts, sizes each burst by its age, and destroys what they touch."""

    @on(FlightEnded)
    def burst_shot(self, event: FlightEnded) -> None:
        world = self.world
        if world.has(event.entity, Shot):
            goal = world.get(event.entity, Flight).goal
            seat = world.get(event.entity, Shot).seat
            world.despawn(event.entity)
            world.spawn(Position(goal), Burst(world.now, seat=seat), Deadly())
            world.emit(ShotBurst())

    def process(self) -> None:
        if bursts := self.world.query(Burst):
            self.resize(bursts)
            self.destroy_touched()

    def resize(self, bursts: list[tuple[int, Burst]]) -> None:
        world = self.world
        now_ms = world.now
        life_ms = self.options.burst_ms
        shot_radius, chain_radius, hangs_ms = burst_reach(world)
        for entity, burst in bursts:
            age_ms = now_ms - burst.began_ms
            if burst.seat is None:  # Improvements apply only to what a player's shot began.
                burst.radius = radius_at(self.options.burst_radius, life_ms, age_ms)
                is_over = age_ms >= life_ms
            else:
                full = chain_radius if burst.links else shot_radius
                burst.radius = radius_at(full, life_ms, age_ms, hangs_ms)
                is_over = age_ms >= life_ms + hangs_ms
            if is_over:
                world.despawn(entity)

    def destroy_touched(self) -> None:
        world = self.world
        deadly = world.query(Burst, Position, Deadly)
        if not deadly:
            return
        for entity, (threat, position) in world.query(Threat, Position):
            x, y = position.point
            size = threat.size
            for burst_entity, (burst, centre, _) in deadly:
                if abs(x - centre.point[0]) > burst.radius + size:  # Most pairs are far apart.
                    continue
                if abs(y - centre.point[1]) > burst.radius + size:
                    continue
                touches = distance(position.point, centre.point) <= burst.radius + size
                if touches and self.strike(entity, burst_entity):
                    destroy(world, entity, burst)
                    break

    def strike(self, threat: int, burst: int) -> bool:
        """Wear down the threat's armour, if it has any, and say whether the hit is fatal."""
        world = self.world
        if not world.has(threat, Armour):
            return not world.has(threat, Cloaked)
        armour = world.get(threat, Armour)
        if burst not in armour.struck_by:
            armour.struck_by.append(burst)
            damage = 1 + times_taken(world, "pierce")
            armour.left = max(armour.left - damage, 0)
            armour.struck_ms = world.now
            if armour.left:
                world.emit(ArmourStruck())
        return not armour.left


class FireFlak(Ticking):
    """The flak downs a plain warhead that is about to hit a city that stands."""

    revisions = (2,)

    @on(WaveBegan)
    def reload(self, _: Event) -> None:
        self.world.one(Arsenal).flak = times_taken(self.world, "flak")

    def process(self) -> None:
        world = self.world
        arsenal = self.world.one(Arsenal)
        if not arsenal.flak:
            self.park()  # Until the next wave reloads it.
            return
        for entity, (threat, target, position) in world.query(Threat, Target, Position):
            is_low_warhead = position.point[1] >= FLAK_Y and threat.kind == "warhead"
            if arsenal.flak and is_low_warhead and self.is_standing_city(target.entity):
                arsenal.flak -= 1
                destroy(world, entity, by=Burst(world.now))

    def is_standing_city(self, site: int) -> bool:
        return self.world.has(site, City) and not self.world.has(site, Ruined)
