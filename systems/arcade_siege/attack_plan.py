"""A wave's attack: what comes, when, from where, at what, and how it splits.

It follows from the seed and the wave's number, and from nothing that a player does. The options
only set its pace.
"""

from collections.abc import Iterator

from arcade_ecs import Stream
from arcade_siege.components import Launch, Part
from arcade_siege.field import BASES, CITIES, HEIGHT, MIDDLE, PLANE_MARGIN, WIDTH, Point
from arcade_siege.options import LAST_WAVE, SiegeOptions
from arcade_siege.tables import SHIPS, THREATS

WARHEADS = (10, 12, 13, 15, 17, 16, 18, 19, 18, 14, 20, 18, 21, 23, 21, 24, 26, 23, 26, 22)
"""With the parts of those that split. Wave 21 has 26, and each after it two more."""
NUMBERS = {
    "plane": (1, 9),
    "bomb": (1, 2),
    "dart": (2, 3),
    "armoured": (2, 4),
    "phantom": (2, 3),
    "cluster": (2, 3),
}
"""How many come in the kind's first wave, and after how many waves there is one more."""
FIRST_LAUNCH_MS, GAP_MS = 1500, 2600
"""Salvos are that far apart, or as far as a whole fall takes if that is less."""
_SITES = (*BASES, *CITIES, *CITIES)


def numbers(wave: int) -> dict[str, int]:
    """Of each kind. What planes, clusters and ships carry comes on top."""
    found = {"warhead": WARHEADS[wave - 1] if wave <= LAST_WAVE else 2 * wave - 16}
    for name, (first, waves_for_one) in NUMBERS.items():
        if (since := wave - THREATS[name].first_wave) >= 0:
            found[name] = first + since // waves_for_one
    if wave % 10 == 0:
        found[SHIPS[wave % 20 == 0]] = 1
    return found


def plan_attack(seed: int, wave: int, options: SiegeOptions) -> list[Launch]:
    """In salvos of two or three, after a ship if there is one."""
    stream = Stream(seed, f"attack {wave}")
    launches = [
        launch for name, count in numbers(wave).items() for launch in _of_kind(stream, name, count)
    ]
    stream.shuffle(launches)
    launches.sort(key=lambda launch: launch.kind not in SHIPS)
    gap_ms = min(GAP_MS, options.fall_ms(wave, HEIGHT))
    after_ms, in_salvo = FIRST_LAUNCH_MS, 0
    for launch in launches:
        launch.after_ms = after_ms
        in_salvo += 1
        if launch.kind in SHIPS:
            after_ms, in_salvo = after_ms + 2 * gap_ms, 0
        elif in_salvo >= 2 + stream.below(2):
            after_ms, in_salvo = after_ms + gap_ms, 0
    return launches


def _of_kind(stream: Stream, name: str, count: int) -> Iterator[Launch]:
    while count > 0:
        start, goal = _course(stream, name)
        percents = _releases(stream, name, count - 1)
        count -= 1 + (len(percents) if name == "warhead" else 0)
        yield Launch(0, name, start, goal, [Part(at, stream.choice(_SITES)) for at in percents])


def _course(stream: Stream, name: str) -> tuple[Point, Point]:
    if name == "plane":
        y, ends = 30 + stream.below(35), [-PLANE_MARGIN, WIDTH + PLANE_MARGIN]
        stream.shuffle(ends)
        return (ends[0], y), (ends[1], y)
    if name in SHIPS:
        return (WIDTH // 4 + stream.below(WIDTH // 2), 0), BASES[MIDDLE]
    return (stream.below(WIDTH), 0), stream.choice(_SITES)


def _releases(stream: Stream, name: str, spare: int) -> list[int]:
    """The share of its flight at which it lets go each warhead that it carries."""
    match name:
        case "warhead" if stream.below(5) == 0:
            return [20 + stream.below(25)] * min(1 + stream.below(2), spare)
        case "plane":
            return [25 + stream.below(15), 55 + stream.below(25)]
        case "cluster":
            return [40 + stream.below(10)] * 5
        case "mothership" | "flagship":
            return [*range(20, 70, 10)]
    return []
