"""A bot that sees what the screen shows, and plays with the mouse's action."""

from math import ceil
from typing import Literal, NamedTuple, cast

from arcade_ecs import System
from arcade_siege.components import (
    Armour,
    Base,
    Cloaked,
    Flight,
    Plane,
    Position,
    Score,
    Ship,
    SmartBomb,
    Threat,
    Wave,
    between_waves,
    shots_left,
    standing_cities,
    times_taken,
)
from arcade_siege.events import Choose, FireAt, Retire
from arcade_siege.field import LOWEST_SIGHT, TICK_MS, WIDTH, Point, distance
from arcade_siege.options import SiegeOptions
from arcade_siege.rules.attack import CLOAKED_UNTIL_Y
from arcade_siege.rules.bursts import full_radius
from arcade_siege.rules.gunnery import flight_ms
from arcade_siege.rules.offers import open_offer

SHOT_GAP_MS = 7 * TICK_MS
"""The autopilot fires fewer than five shots a second."""
LEAD_MS = 160
"""A burst is timed to begin this long before a warhead reaches its middle."""
READING_MS = 1200
"""The autopilot leaves an offer in view for this long."""
FAVOURITES = ("fast", "salvage", "flak", "bunkers", "shots", "long", "wide", "jammer", "pierce")


class Track(NamedTuple):
    """A threat with its heading and speed, as its trail shows them. Nothing tells of a split."""

    entity: int
    flight: Flight
    dodges: bool
    hits: int
    """How many more shots the threat needs, beside those that are on their way."""


class Plan(NamedTuple):
    """A shot that would meet a threat: from which base, and where and when it bursts."""

    base: int
    point: Point
    bursts_ms: int


class Gunner(System[SiegeOptions]):
    """The base of any bot: watches the sky and works out shots.

    What a bot remembers is no part of the game, so it is kept here and not in components.
    """

    def start(self) -> None:
        self.covered: list[tuple[int, int]] = []
        """For each shot on its way: the threat, and the time at which a miss will be plain."""
        self.wake()

    def tracks(self) -> list[Track]:
        """The threats that need a shot, most pressing first. Ships lead, and planes come last."""
        world = self.world
        if between_waves(world):
            return []
        self.covered = [
            (threat, until_ms) for threat, until_ms in self.covered if until_ms > world.now
        ]
        covered = [threat for threat, _ in self.covered]
        dodgers = (
            [] if times_taken(world, "jammer") else [bomb for bomb, _ in world.query(SmartBomb)]
        )
        damage = 1 + times_taken(world, "pierce")
        hits = {threat: ceil(armour.left / damage) for threat, armour in world.query(Armour)}
        tracks = []
        for entity, (_, flight) in world.query(Threat, Flight):
            needed = hits.get(entity, 1) - covered.count(entity)
            if needed > 0 and world.now > flight.began_ms:
                tracks.append(Track(entity, flight, entity in dodgers, needed))
        ranks = {ship: -1 for ship, _ in world.query(Ship)}
        ranks |= {plane: 1 for plane, _ in world.query(Plane)}
        return sorted(tracks, key=lambda track: (ranks.get(track.entity, 0), track.flight.ends_ms))

    def lead(self, track: Track, base: int, delay_ms: int = 0) -> Plan | None:
        """Where a shot that is fired after the delay meets the threat, if it can."""
        fired_ms = self.world.now + delay_ms
        lead_ms = TICK_MS if track.dodges else LEAD_MS
        bursts_ms = fired_ms
        for _ in range(3):  # Each try makes the time of flight more exact.
            x, y = track.flight.point_at(bursts_ms + lead_ms)
            point = (min(max(x, 0), WIDTH - 1), min(y, LOWEST_SIGHT))
            bursts_ms = fired_ms + flight_ms(self.world, base, point)
        in_reach = distance(point, (x, y)) < self.options.burst_radius // 2
        hidden = y < CLOAKED_UNTIL_Y and self.world.has(track.entity, Cloaked)
        in_time = bursts_ms < track.flight.ends_ms
        return Plan(base, point, bursts_ms) if in_reach and in_time and not hidden else None

    def plans(self, track: Track, delay_ms: int = 0) -> list[Plan]:
        """A plan for each base that can meet the threat, the quickest first."""
        bases = (base.number for _, base in self.world.query(Base) if base.shots)
        plans = filter(None, (self.lead(track, base, delay_ms) for base in bases))
        return sorted(plans, key=lambda plan: plan.bursts_ms)

    def cover(self, plan: Plan, aimed_at: Track, tracks: list[Track]) -> None:
        """Count on the burst for its target, and for any warhead that will fly through it."""
        life_ms = self.options.burst_ms
        sure_radius = full_radius(self.world) - 2
        for track in tracks:
            passes = track.flight.point_at(plan.bursts_ms + life_ms // 3)
            flies_through = distance(passes, plan.point) < sure_radius and not track.dodges
            if track is aimed_at or flies_through:
                self.covered.append((track.entity, plan.bursts_ms + life_ms // 2))


class Autopilot(Gunner):
    """Saves its shots for what matters when they run short, and retires when it is champion."""

    is_reading = False
    """Whether an offer is being left in view, for whoever watches."""

    def period(self) -> int:
        return READING_MS if self.is_reading else SHOT_GAP_MS

    def process(self) -> None:
        offer = open_offer(self.world)
        if offer is None:
            self.shoot()
            self.is_reading = False
        elif self.is_reading:
            self.choose(offer.names)
            self.is_reading = False
        else:
            self.is_reading = True

    def choose(self, names: tuple[str, ...]) -> None:
        best = next((name for name in FAVOURITES if name in names), names[0])
        place = cast(Literal[0, 1, 2], names.index(best))
        self.world.act(Retire() if self.world.one(Score).champion else Choose(place))

    def shoot(self) -> None:
        """Fire one shot, at the most pressing threat that is worth one and can be met."""
        world = self.world
        tracks = self.tracks()
        shots_needed = sum(track.hits for track in tracks) + world.one(Wave).to_come
        is_short_of_shots = shots_left(world) <= shots_needed
        worth_saving = [world.get(city, Position).point for city in standing_cities(world)]
        worth_saving += [
            position.point for _, (base, position) in world.query(Base, Position) if base.shots
        ]
        for track in tracks:
            if is_short_of_shots and not self.does_harm(track, worth_saving):
                continue
            if plans := self.plans(track):
                # A dodger needs the quickest shot. Otherwise the fullest base fires, which leaves
                # the least to lose when a base is hit.
                plan = plans[0] if track.dodges else max(plans, key=self.shots_in_base)
                self.cover(plan, track, tracks)
                world.act(FireAt(*plan.point, cast(Literal[0, 1, 2], plan.base)))
                return

    def does_harm(self, track: Track, worth_saving: list[Point]) -> bool:
        return track.flight.goal in worth_saving or self.world.has(track.entity, Ship)

    def shots_in_base(self, plan: Plan) -> int:
        _, base = self.world.query(Base)[plan.base]
        return base.shots
