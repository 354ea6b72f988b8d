"""What a player can do, and what happens. The arrow keys' actions come from the engine."""

from typing import Literal

from arcade_ecs import Action, Event


class Aim(Action, frozen=True):
    """Put the sight here at once."""

    x: int
    y: int


class Fire(Action, frozen=True):
    """At the sight: from that base, or else from the one whose shot would get there first."""

    base: Literal[0, 1, 2] | None = None


class FireAt(Action, frozen=True):
    """`Aim` and `Fire` in one."""

    x: int
    y: int
    base: Literal[0, 1, 2] | None = None


class ShotFired(Event, frozen=True):
    pass


class FiredInVain(Event, frozen=True):
    pass


class BaseRanLow(Event, frozen=True):
    pass


class FlightEnded(Event, frozen=True):
    entity: int


class ShotBurst(Event, frozen=True):
    pass


class ThreatDestroyed(Event, frozen=True):
    points: int


class CityFell(Event, frozen=True):
    pass


class BaseFell(Event, frozen=True):
    pass


class PlaneCame(Event, frozen=True):
    pass


class SmartBombCame(Event, frozen=True):
    pass


class WaveBegan(Event, frozen=True):
    pass


class WaveEnded(Event, frozen=True):
    pass


class ShotCounted(Event, frozen=True):
    points: int


class CityCounted(Event, frozen=True):
    points: int


class BonusCounted(Event, frozen=True):
    pass


class CityEarned(Event, frozen=True):
    pass
