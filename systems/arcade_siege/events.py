"""What a player can do, and what happens.

The arrow keys' actions come from the engine's `STEERING`. Left and Right put the sight on the next
threat, which it then follows. Down moves it further ahead of that threat, and Up back. A glide or
the mouse frees it. In revision 1 an arrow only moves the sight.
"""

from typing import Literal

from arcade_ecs import Action, Event


class Aim(Action, frozen=True):
    """Put the sight here at once."""

    x: int
    y: int


class Fire(Action, frozen=True):
    """Shoot at the sight: from this base, or else from the base whose shot arrives first."""

    base: Literal[0, 1, 2] | None = None


class FireAt(Action, frozen=True):
    """`Aim` and `Fire` in one."""

    x: int
    y: int
    base: Literal[0, 1, 2] | None = None


class Choose(Action, frozen=True):
    """Take an improvement of the open Offer: keys 1, 2 and 3 send 0, 1 and 2."""

    place: Literal[0, 1, 2]


class ChooseMarked(Action, frozen=True):
    """Take the improvement that the arrows have marked."""


class Retire(Action, frozen=True):
    """A champion who has an open Offer ends the game, and does not play on."""


class GiveUp(Action, frozen=True):
    """End the game now, with the points so far."""


class ShotFired(Event, frozen=True):
    seat: int = 0


class FiredInVain(Event, frozen=True):
    """The player fired, and the base had no shot left."""


class BaseRanLow(Event, frozen=True):
    pass


class FlightEnded(Event, frozen=True):
    entity: int


class ShotBurst(Event, frozen=True):
    pass


class ThreatDestroyed(Event, frozen=True):
    points: int
    kind: str = "warhead"
    seat: int | None = None
    in_chain: int = 1
    """How many threats the same shot has downed, counting this one."""


class ArmourStruck(Event, frozen=True):
    pass


class ShieldStruck(Event, frozen=True):
    pass


class ShipCame(Event, frozen=True):
    pass


class OfferEarned(Event, frozen=True):
    """A wave has been survived. `OfferMade` follows."""


class OfferMade(Event, frozen=True):
    pass


class Improved(Event, frozen=True):
    name: str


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
