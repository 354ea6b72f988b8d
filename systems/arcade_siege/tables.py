"""The kinds of threat, and the improvements that a player can choose."""

from typing import NamedTuple


class Kind(NamedTuple):
    """A kind of threat. `Threat.kind` holds its name."""

    name: str
    title: str
    first_wave: int
    lesson: str
    """The advice that is shown when the kind first comes."""
    points: int
    size: int
    """A burst that comes this near touches the threat."""
    hits: int = 1
    fall_percent: int = 100
    """How long its fall takes, as a percentage of a warhead's."""


THREATS = {
    kind.name: kind
    for kind in (
        Kind("warhead", "Warhead", 1, "Aim ahead of it", points=25, size=0),
        Kind("plane", "Plane", 3, "Hit it before it drops warheads", points=100, size=5),
        Kind("bomb", "Smart bomb", 6, "It dodges, so aim right at it", points=125, size=2),
        Kind("dart", "Dart", 9, "It is fast: aim far ahead", points=75, size=0, fall_percent=70),
        Kind(
            "mothership",
            "Mothership",
            10,
            "Hit it 5 times, or all cities fall",
            points=1000,
            size=12,
            hits=5,
            fall_percent=330,
        ),
        Kind(
            "armoured",
            "Armoured bomb",
            12,
            "It takes two bursts",
            points=150,
            size=2,
            hits=2,
            fall_percent=140,
        ),
        Kind(
            "phantom",
            "Phantom",
            15,
            "Hit it under the dotted line",
            points=150,
            size=1,
            fall_percent=120,
        ),
        Kind(
            "cluster",
            "Cluster",
            18,
            "Hit it before it splits in five",
            points=200,
            size=3,
            fall_percent=130,
        ),
        Kind(
            "flagship",
            "Flagship",
            20,
            "Hit it 9 times, or all cities fall",
            points=3000,
            size=16,
            hits=9,
            fall_percent=450,
        ),
    )
}
"""In the order in which the kinds first come."""
EASED = {
    "bomb": ("jammer", "Your jammer stops its dodging"),
    "mothership": ("pierce", "Hit it 3 times, or all cities fall"),
    "armoured": ("pierce", "With Piercing, one burst is enough"),
    "phantom": ("jammer", "With your jammer, hit it anywhere"),
    "flagship": ("pierce", "Hit it 5 times, or all cities fall"),
}
"""The improvement that makes a kind's lesson untrue, and what is taught then."""
SHIPS = ("mothership", "flagship")
"""The two ships take turns, one in every tenth wave."""


NO_LIMIT = 10**6


class Improvement(NamedTuple):
    """A choice between waves. The rule that it changes asks `times_taken` for its name."""

    name: str
    title: str
    description: str
    most_times: int
    first_wave: int = 1
    """The first wave after which it is offered. Earlier it would be of no use."""


IMPROVEMENTS = {
    improvement.name: improvement
    for improvement in (
        Improvement("wide", "Wide bursts", "Bursts reach further", 3),
        Improvement("long", "Long bursts", "Bursts last longer", 3),
        Improvement("fast", "Fast shots", "Side bases get faster shots", 3),
        Improvement("shots", "More shots", "Four more shots in each base", NO_LIMIT),
        Improvement("salvage", "Salvage", "Hits earn you extra shots", 2),
        Improvement("chain", "Chain bonus", "Bigger chains, double points", 2),
        Improvement("shields", "Shields", "Each city survives one hit", NO_LIMIT),
        Improvement("bunkers", "Bunkers", "Bases survive one hit per wave", 1),
        Improvement("flak", "Flak", "Stops one warhead per wave", 2),
        Improvement("jammer", "Jammer", "Enemies cannot dodge or hide", 1, first_wave=5),
        Improvement("pierce", "Piercing", "Double damage to armour", 1, first_wave=9),
        Improvement("city", "Builders", "Two more cities", NO_LIMIT),
    )
}
