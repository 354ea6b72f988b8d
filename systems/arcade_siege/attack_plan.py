"""A wave's attack: what comes, when, from where, at what, and how it splits.

The attack follows from the seed and the wave's number, and from nothing that a player does. The
options only set its pace.
"""

from collections.abc import Iterator

from arcade_ecs import Stream
from arcade_siege.components import Launch, Part
from arcade_siege.field import BASES, CITIES, HEIGHT, MIDDLE, PLANE_MARGIN, WIDTH, Point
from arcade_siege.options import LAST_WAVE, SiegeOptions
from arcade_siege.tables import SHIPS, THREATS

WARHEADS = (10, 12, 13, 15, 17, 16, 18, 19, 18, 14, 20, 18, 21, 23, 21, 24, 26, 23, 26, 22)
"""By wave, counting the parts of a split. Wave 21 has 26, and each later wave two more."""
GROWTH = {
    "plane": (1, 9),
    "bomb": (1, 2),
    "dart": (2, 3),
    "armoured": (2, 4),
    "phantom": (2, 3),
    "cluster": (2, 3),
}
"""By kind: how many come in its first wave, and after how many waves there is one more."""
FIRST_LAUNCH_MS = 1500
GAP_MS = 2600
"""Salvos are this far apart, or as far as a whole fall takes if that is less."""
_SITES = (*BASES, *CITIES, *CITIES)
"""What a threat may aim at. A city is twice as likely as a base."""


def threat_counts(wave: int) -> dict[str, int]:
    """How many of each kind come. What planes, clusters and ships carry comes on top."""
    counts = {"warhead": WARHEADS[wave - 1] if wave <= LAST_WAVE else 2 * wave - 16}
    for name, (first_count, waves_for_one_more) in GROWTH.items():
        waves_since_first = wave - THREATS[name].first_wave
        if waves_since_first >= 0:
            counts[name] = first_count + waves_since_first // waves_for_one_more
    if wave % 20 == 0:
        counts["flagship"] = 1
    elif wave % 10 == 0:
        counts["mothership"] = 1
    return counts


def plan_attack(seed: int, wave: int, options: SiegeOptions) -> list[Launch]:
    """The launches in order of time: a ship if there is one, and then salvos of two or three."""
    stream = Stream(seed, f"attack {wave}")
    launches: list[Launch] = []
    for name, count in threat_counts(wave).items():
        launches += _launches_of_kind(stream, name, count)
    stream.shuffle(launches)
    launches.sort(key=lambda launch: launch.kind not in SHIPS)
    gap_ms = min(GAP_MS, options.fall_ms(wave, HEIGHT))
    after_ms = FIRST_LAUNCH_MS
    in_salvo = 0
    for launch in launches:
        launch.after_ms = after_ms
        in_salvo += 1
        if launch.kind in SHIPS:
            after_ms += 2 * gap_ms
            in_salvo = 0
        elif in_salvo >= 2 + stream.below(2):
            after_ms += gap_ms
            in_salvo = 0
    return launches


def _launches_of_kind(stream: Stream, name: str, count: int) -> Iterator[Launch]:
    """The launches have no times yet. The parts of a warhead that splits count as warheads."""
    while count > 0:
        count -= 1
        start, goal = _course(stream, name)
        percents = _releases(stream, name, most_splits=count)
        if name == "warhead":
            count -= len(percents)
        parts = [Part(percent, stream.choice(_SITES)) for percent in percents]
        yield Launch(0, name, start, goal, parts)


def plane_course(stream: Stream) -> tuple[Point, Point]:
    """The start and the goal of a level flight across the field, in either direction."""
    y = 30 + stream.below(35)
    ends = [-PLANE_MARGIN, WIDTH + PLANE_MARGIN]
    stream.shuffle(ends)
    start_x, goal_x = ends
    return (start_x, y), (goal_x, y)


def _course(stream: Stream, name: str) -> tuple[Point, Point]:
    if name == "plane":
        return plane_course(stream)
    if name in SHIPS:
        return (WIDTH // 4 + stream.below(WIDTH // 2), 0), BASES[MIDDLE]
    return (stream.below(WIDTH), 0), stream.choice(_SITES)


def _releases(stream: Stream, name: str, most_splits: int) -> list[int]:
    """For each warhead that a threat carries, the percentage of its flight at which it lets go."""
    match name:
        case "warhead" if stream.below(5) == 0:
            return [20 + stream.below(25)] * min(1 + stream.below(2), most_splits)
        case "plane":
            return [25 + stream.below(15), 55 + stream.below(25)]
        case "cluster":
            return [40 + stream.below(10)] * 5
        case "mothership" | "flagship":
            return list(range(20, 70, 10))
    return []
