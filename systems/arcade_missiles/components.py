"""The state of a game, and the arena's fixed measures."""

from dataclasses import dataclass, field

from arcade_ecs import Slider, World
from arcade_missiles.events import Aim

ROWS = 30
COLUMNS = 80
GROUND = ROWS - 1
MUZZLE = GROUND - 1
"""The row in which a bullet starts."""
LOWEST_SIGHT = GROUND - 3
MOST_MISSILES = 9
KILLS_PER_LEVEL = 9
KILLS_TO_WIN = 50


def in_square(row: int, column: int, target_row: int, target_column: int) -> bool:
    """Whether a cell lies in the 4 by 4 square of an explosion at that target."""
    return -1 <= row - target_row <= 2 and -1 <= column - target_column <= 2


@dataclass(slots=True)
class Position:
    """A cell of the arena. Row 0 is the top."""

    row: int
    column: int


class Cannon(Slider):
    """The cannon runs along the ground, so `cell` is a column."""


class Sight(Slider):
    """The sight stays above the cannon, so `cell` is a row."""


@dataclass(slots=True)
class Gun:
    """What the cannon fires with."""

    loaded: bool = True
    orders: list[Aim] = field(default_factory=list)
    """What the mouse has asked for, oldest first. A click's shot waits for the sight to arrive."""


@dataclass(slots=True)
class Bullet:
    """A shot on its way up to the row where it explodes."""

    target_row: int
    next_step_ms: int


@dataclass(slots=True)
class Missile:
    """An enemy missile, on its way down."""

    heading: int
    """Columns for each row: -1, 0 or 1."""


@dataclass(slots=True)
class Blast:
    """A bullet's explosion, which destroys every missile in its square until it fades."""

    until_ms: int
    kills: int = 0
    points: int = 0


@dataclass(slots=True)
class Launcher:
    """The enemy's count of its missiles, and of the fall steps until the next."""

    launched: int = 0
    steps_to_wait: int = 0


@dataclass(slots=True)
class Score:
    """What the player has achieved so far."""

    destroyed: int = 0
    points: int = 0
    shots: int = 0
    hits: int = 0
    streak: int = 0
    """Shots in a row that destroyed something."""
    best_blast: int = 0
    """The most missiles that one blast has destroyed."""

    @property
    def level(self) -> int:
        return self.destroyed // KILLS_PER_LEVEL


@dataclass(slots=True)
class Impact:
    """The missile that landed, and so lost the game."""

    on_cannon: bool


def facts(world: World) -> object:
    """What a replay must reproduce. Recordings hold its checksum, so its form is fixed."""
    score = world.one(Score)
    places = [
        [(position.row, position.column) for _, (_, position) in world.query(kind, Position)]
        for kind in (Missile, Bullet, Blast)
    ]
    return world.one(Cannon).cell, world.one(Sight).cell, score.destroyed, score.points, places


def details(world: World) -> dict[str, object]:
    """What is stored with a result, for the statistics and the medals."""
    score = world.one(Score)
    return {
        "destroyed": score.destroyed,
        "shots": score.shots,
        "hits": score.hits,
        "best_blast": score.best_blast,
        "difficulty": world.options.difficulty,
    }
