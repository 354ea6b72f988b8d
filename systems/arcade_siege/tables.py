"""The kinds of threat, and the improvements that a player can choose."""

from typing import NamedTuple


class Kind(NamedTuple):
    name: str
    title: str
    first_wave: int
    lesson: str
    points: int
    size: int
    """A burst that comes this near touches it."""
    hits: int = 1
    fall_percent: int = 100
    """How long its fall takes, against a warhead's."""


THREATS = {
    kind.name: kind
    for kind in (
        Kind("warhead", "Warhead", 1, "Aim ahead of it", 25, 0),
        Kind("plane", "Plane", 3, "Down it before it drops its load", 100, 5),
        Kind("bomb", "Smart bomb", 6, "It dodges: burst right on it", 125, 2),
        Kind("dart", "Dart", 9, "It is fast: aim far ahead", 75, 0, fall_percent=70),
        Kind(
            "mothership", "Mothership", 10, "Hit it 5 times, or all cities fall", 1000, 12, 5, 330
        ),
        Kind("armoured", "Armoured bomb", 12, "It takes two bursts", 150, 2, 2, 140),
        Kind("phantom", "Phantom", 15, "Hit it under the dotted line", 150, 1, 1, 120),
        Kind("cluster", "Cluster", 18, "Hit it high, or it becomes five", 200, 3, 1, 130),
        Kind("flagship", "Flagship", 20, "Hit it 9 times, or all cities fall", 3000, 16, 9, 450),
    )
}
EASED = {
    "bomb": ("jammer", "Your jammer stops its dodging"),
    "mothership": ("pierce", "Hit it 3 times, or all cities fall"),
    "armoured": ("pierce", "One piercing burst downs it"),
    "phantom": ("jammer", "Your jammer lays it open"),
    "flagship": ("pierce", "Hit it 5 times, or all cities fall"),
}
"""The improvement that makes a kind's lesson untrue, and what is taught then."""
SHIPS = ("mothership", "flagship")
"""They come in turn, in every tenth wave."""


ENDLESS = 10**6


class Improvement(NamedTuple):
    name: str
    title: str
    line: str
    most: int
    """How often it can be taken."""
    first_wave: int = 1
    """It is not offered before the end of this wave, since it would be of no use yet."""


IMPROVEMENTS = {
    one.name: one
    for one in (
        Improvement("wide", "Wide bursts", "Bursts reach further", 3),
        Improvement("long", "Long bursts", "Bursts hang in the sky", 3),
        Improvement("fast", "Fast shots", "Side bases fire faster shots", 3),
        Improvement("shots", "More shots", "Four more shots in each base", ENDLESS),
        Improvement("salvage", "Salvage", "Kills earn shots back", 2),
        Improvement("chain", "Chain bonus", "Chains grow and pay double", 2),
        Improvement("shields", "Shields", "Each city stops one hit", ENDLESS),
        Improvement("bunkers", "Bunkers", "Bases stop a hit each wave", 1),
        Improvement("flak", "Flak", "Downs a low warhead a wave", 2),
        Improvement("jammer", "Jammer", "Nothing dodges or hides", 1, 5),
        Improvement("pierce", "Piercing", "Armour takes double hits", 1, 9),
        Improvement("city", "Builders", "Two cities, or two spares", ENDLESS),
    )
}
