"""What a player can do, and what happens. The arrow keys' actions come from the engine."""

from arcade_ecs import Action, Event


class Aim(Action, frozen=True):
    """Head for a cell, and with `fire`, shoot on arrival."""

    row: int
    column: int
    fire: bool = False


class Fire(Action, frozen=True):
    pass


class GiveUp(Action, frozen=True):
    """End the game now, with the points so far."""


class Aimed(Event, frozen=True):
    """The gun has taken up an order of the mouse."""

    row: int
    column: int


class Arrived(Event, frozen=True):
    """The cannon or the sight has reached its goal while an order of the mouse waits."""


class BulletFired(Event, frozen=True):
    pass


class BulletExploded(Event, frozen=True):
    pass


class BlastFaded(Event, frozen=True):
    kills: int


class MissilesFell(Event, frozen=True):
    """Every missile has come down one row."""


class MissileLaunched(Event, frozen=True):
    column: int
    heading: int


class MissilesDestroyed(Event, frozen=True):
    blast: int
    """The entity of the blast that caught them."""
    count: int


class SpedUp(Event, frozen=True):
    pass
