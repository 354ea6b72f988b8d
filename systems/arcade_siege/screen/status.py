"""The status line: the wave on the left, the points in the middle, and the rest as it fits."""

from functools import lru_cache

from arcade_ecs import Span, Text, World, text_width
from arcade_siege.components import Score, Wave


def status_line(world: World, best: int | None, width: int) -> Text:
    wave = world.one(Wave)
    score = world.one(Score)
    if score.champion:
        verdict = "CHAMPION"
    elif world.over:
        verdict = "GAME OVER"
    else:
        verdict = ""
    to_come = 0 if world.over else wave.to_come
    return _line(
        wave.number,
        wave.multiplier,
        verdict,
        to_come,
        score.points,
        score.spare_cities,
        best,
        width,
    )


@lru_cache(64)
def _line(
    wave: int,
    multiplier: int,
    verdict: str,
    to_come: int,
    points: int,
    spare_cities: int,
    best: int | None,
    width: int,
) -> Text:
    """The line from plain figures, so that it is worked out only when one of them changes."""
    middle = f"{points:,}"
    left_room = (width - len(middle)) // 2
    line = _left_side(wave, multiplier, verdict, to_come, left_room)
    padding = " " * max(left_room - text_width(line), 1)
    line += [(padding, ""), (middle, "yellow bold")]
    right_room = width - text_width(line)
    cities, record = _right_side(spare_cities, best, right_room)
    padding = " " * (right_room - len(cities + record))
    return [*line, padding, (cities, "green"), (record, "dim")]


def _left_side(wave: int, multiplier: int, verdict: str, to_come: int, room: int) -> list[Span]:
    spans = [(f" WAVE {wave}", "bold")]
    if_they_fit = []
    if verdict:
        spans.append((f"  {verdict}", "yellow bold" if verdict == "CHAMPION" else "red bold"))
    elif multiplier > 1:
        if_they_fit.append((f" ×{multiplier}", "cyan bold"))
    if to_come:
        if_they_fit.append((f"  {to_come} to come", "dim"))
    for text, style in if_they_fit:
        if text_width(spans) + len(text) < room:
            spans.append((text, style))
    return spans


def _right_side(spare_cities: int, best: int | None, room: int) -> tuple[str, str]:
    """The words for the spare cities and for the best score, in the longest form that fits."""
    noun = "city" if spare_cities == 1 else "cities"
    long_cities = f"+{spare_cities} spare {noun}  " if spare_cities else ""
    short_cities = f"+{spare_cities} {noun}  " if spare_cities else ""
    full_record = "" if best is None else f"best {best:,} "
    forms = ((long_cities, full_record), (short_cities, full_record), (short_cities, ""))
    for cities, record in forms:
        if len(cities + record) < room:
            return cities, record
    return "", ""
