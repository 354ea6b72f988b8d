"""A bot that sees what the screen shows, and plays with the mouse's action."""

from typing import Literal, NamedTuple, cast

from arcade_ecs import System
from arcade_siege.components import (
    Base,
    Bonus,
    Flight,
    Plane,
    Position,
    SmartBomb,
    Threat,
    Wave,
    shots_left,
    standing_cities,
)
from arcade_siege.events import FireAt
from arcade_siege.field import LOWEST_SIGHT, TICK_MS, WIDTH, Point, distance
from arcade_siege.options import SiegeOptions
from arcade_siege.rules.gunnery import flight_ms

SHOT_GAP_MS = 7 * TICK_MS
"""So it fires fewer than five shots a second."""
LEAD_MS = 160
"""It has a burst begin this long before a warhead reaches the middle of it."""


class Track(NamedTuple):
    """A threat with its heading and speed, as its trail shows them. Nothing tells of a split."""

    entity: int
    flight: Flight
    dodges: bool


class Plan(NamedTuple):
    base: int
    point: Point
    bursts_ms: int


class Gunner(System[SiegeOptions]):
    """Watching the sky and leading a target, for any bot. Its memory is its own, not the game's."""

    def start(self) -> None:
        self.covered: dict[int, int] = {}
        """Threats that a shot is on its way to, and when it will be plain if that has missed."""
        self.wake()

    def tracks(self) -> list[Track]:
        """Those worth a shot, the most pressing first. Planes come last."""
        world = self.world
        if world.query(Bonus):
            return []
        self.covered = {key: ms for key, ms in self.covered.items() if ms > world.now}
        found = [
            Track(entity, flight, world.has(entity, SmartBomb))
            for entity, (_, flight) in world.query(Threat, Flight)
            if entity not in self.covered and world.now > flight.began_ms
        ]
        return sorted(found, key=lambda t: (world.has(t.entity, Plane), t.flight.ends_ms))

    def lead(self, track: Track, base: int, delay_ms: int = 0) -> Plan | None:
        """Where a shot that is fired after the delay meets it, if that is in time."""
        fired_ms = bursts_ms = self.world.now + delay_ms
        for _ in range(4):  # Each try makes the time of flight more exact.
            x, y = track.flight.point_at(bursts_ms + (TICK_MS if track.dodges else LEAD_MS))
            point = (min(max(x, 0), WIDTH - 1), min(y, LOWEST_SIGHT))
            bursts_ms = fired_ms + flight_ms(self.options, base, point)
        near = distance(point, (x, y)) < self.options.burst_radius // 2
        return Plan(base, point, bursts_ms) if near and bursts_ms < track.flight.ends_ms else None

    def plans(self, track: Track, delay_ms: int = 0) -> list[Plan]:
        """One for each base that can make it, the quickest first."""
        bases = (base.number for _, base in self.world.query(Base) if base.shots)
        found = filter(None, (self.lead(track, base, delay_ms) for base in bases))
        return sorted(found, key=lambda plan: plan.bursts_ms)

    def cover(self, plan: Plan, aimed_at: Track) -> None:
        """Also count on the burst for any warhead that will fly through the middle of it."""
        options, seen_ms = self.options, plan.bursts_ms + self.options.burst_ms // 2
        for track in self.tracks():
            passes = track.flight.point_at(plan.bursts_ms + options.burst_ms // 3)
            inside = distance(passes, plan.point) < options.burst_radius - 2 and not track.dodges
            if inside or track == aimed_at:
                self.covered[track.entity] = seen_ms


class Autopilot(Gunner):
    """Saves its shots for what matters when they run short, and the middle base for bombs."""

    def period(self) -> int:
        return SHOT_GAP_MS

    def process(self) -> None:
        world, tracks = self.world, self.tracks()
        short = shots_left(world) <= len(tracks) + world.one(Wave).to_come
        prized = [world.get(city, Position).point for city in standing_cities(world)]
        prized += [at.point for _, (base, at) in world.query(Base, Position) if base.shots]
        for track in tracks:
            if short and track.flight.goal not in prized:
                continue
            if plans := self.plans(track):
                plan = plans[0] if track.dodges else max(plans, key=self.shots_at)
                self.cover(plan, track)
                world.act(FireAt(*plan.point, cast(Literal[0, 1, 2], plan.base)))
                return

    def shots_at(self, plan: Plan) -> int:
        """Drawing on the fullest base leaves the least to lose when one is hit."""
        return self.world.query(Base)[plan.base][1].shots
