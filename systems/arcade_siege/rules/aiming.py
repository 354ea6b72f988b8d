"""The sights: steered by keys, put down by the mouse, or following a threat."""

from arcade_ecs import Event, Glide, Hold, Nudge, Slider, Steer, World, on
from arcade_siege.components import (
    Defender,
    Flight,
    Position,
    SightX,
    SightY,
    Target,
    Threat,
    acting_seat,
    defenders,
    followed,
    sight,
)
from arcade_siege.events import Aim, FireAt
from arcade_siege.field import LOWEST_SIGHT, WIDTH, Point, distance
from arcade_siege.options import SiegeOptions
from arcade_siege.rules.timers import Ticking

STRIDE = 8
"""How far one press moves the sight. It is well within a burst's radius, so no spot is missed."""
LONGEST_LEAD = 8 * STRIDE


def _put(world: World, axis: type[Slider], seat: int, cell: int) -> None:
    """Move one axis of a seat's sight at once, and stop it there."""
    _, slider = world.query(axis)[seat]
    slider.cell = min(max(cell, 0), slider.last)
    slider.goal = slider.cell


def threats_across(world: World) -> list[tuple[int, int]]:
    """Each threat's x and entity, in the order in which Right goes through them."""
    return sorted(
        (position.point[0], entity) for entity, (_, position) in world.query(Threat, Position)
    )


def ahead_of(world: World, threat: int, lead: int) -> Point:
    """The point `lead` units from a threat towards its target, even while a smart bomb swerves."""
    here = world.get(threat, Position).point
    if world.has(threat, Target):
        site = world.get(threat, Target).entity
        goal = world.get(site, Position).point
    else:
        goal = world.get(threat, Flight).goal
    x, y = here
    goal_x, goal_y = goal
    length = max(distance(here, goal), lead, 1)
    return x + (goal_x - x) * lead // length, y + (goal_y - y) * lead // length


class SteerSight(Steer[SiegeOptions]):
    """The base of the two systems that move the sights, one along each axis."""

    stride = STRIDE

    def period(self) -> int:
        return self.stride * self.options.sight_speed

    def jump_to(self, cell: int) -> None:
        _put(self.world, self.kind, acting_seat(self.world), cell)


class SteerAcross(SteerSight):
    kind = SightX
    signs = {"left": -1, "right": 1}

    def start(self) -> None:
        players = self.options.player_count()
        for seat in range(players):
            x = (seat + 1) * WIDTH // (players + 1)
            self.world.spawn(SightX(cell=x, goal=x, last=WIDTH - 1))

    @on(Aim, FireAt)
    def aim(self, action: Aim | FireAt) -> None:
        self.jump_to(action.x)


class SteerUpAndDown(SteerSight):
    kind = SightY
    signs = {"up": -1, "down": 1}

    def start(self) -> None:
        y = LOWEST_SIGHT // 2
        for _ in range(self.options.player_count()):
            self.world.spawn(SightY(cell=y, goal=y, last=LOWEST_SIGHT))

    @on(Aim, FireAt)
    def aim(self, action: Aim | FireAt) -> None:
        self.jump_to(action.y)


class FollowThreats(Ticking):
    """Left and Right pick a threat, and Down and Up set the lead.

    This system hears a key after the steering, and overrules it while the sight is on a threat.
    """

    revisions = (2,)

    def start(self) -> None:
        for seat in range(self.options.player_count()):
            self.world.spawn(Defender(seat, lead=STRIDE))

    @property
    def acting(self) -> Defender:
        _, defender = self.world.query(Defender)[acting_seat(self.world)]
        return defender

    @on(Nudge)
    def press(self, action: Nudge) -> None:
        defender = self.acting
        if not self.applies:
            return
        if action.direction in ("left", "right"):
            defender.follows = self.next_threat(defender, rightwards=action.direction == "right")
        elif followed(self.world, defender.seat) is None:
            defender.follows = None
        else:
            step = STRIDE if action.direction == "down" else -STRIDE
            defender.lead = min(max(defender.lead + step, 0), LONGEST_LEAD)
        self.keep_up(defender)
        if followed(self.world, defender.seat) is not None:
            self.wake_at_next_tick()

    def next_threat(self, defender: Defender, *, rightwards: bool) -> int | None:
        """The nearest threat in that direction. Past the last, the first from the other side."""
        world = self.world
        places = threats_across(world)
        if not places:
            return None
        threat = followed(world, defender.seat)
        if threat is None:
            x, _ = sight(world, defender.seat)
        else:
            x, _ = world.get(threat, Position).point
        here = (x, threat or 0)  # Threats with the same x go by their entities, which start at 1.
        if rightwards:
            _, found = min((place for place in places if place > here), default=places[0])
        else:
            _, found = max((place for place in places if place < here), default=places[-1])
        return found

    @on(Hold)
    def stay(self, _: Event) -> None:
        """A slow tap must not pull the sight off its threat."""
        if followed(self.world, self.acting.seat) is None:
            self.acting.follows = None
        self.keep_up(self.acting)

    @on(Aim, FireAt, Glide)
    def let_go(self, _: Event) -> None:
        self.acting.follows = None

    def process(self) -> None:
        players = defenders(self.world)
        for defender in players:
            self.keep_up(defender)
        if all(defender.follows is None for defender in players):
            self.park()

    def keep_up(self, defender: Defender) -> None:
        """Put the sight ahead of the threat that it follows, if there is one."""
        world = self.world
        if defender.follows is not None and world.has(defender.follows, Threat):
            x, y = ahead_of(world, defender.follows, defender.lead)
            _put(world, SightX, defender.seat, x)
            _put(world, SightY, defender.seat, y)
