"""The wave's banner, the lessons and the bonus."""

from collections.abc import Mapping

from arcade_ecs import NIGHT, Canvas, Text, World, colour, draw_headline, wrap
from arcade_siege.components import (
    Bonus,
    City,
    Ruined,
    Score,
    Threat,
    Wave,
    defenders,
    level,
    standing_cities,
)
from arcade_siege.options import LAST_WAVE
from arcade_siege.rules.first_attack import FIRST_PLANE_WAVE
from arcade_siege.rules.score import CITY_POINTS, SHOT_POINTS
from arcade_siege.screen.enemies import SIGNS
from arcade_siege.tables import EASED, THREATS

BANNER_MS = 1700
BONUS_COLUMNS = 44
GOLD = (
    colour("#fff3b0", 229, "yellow"),
    colour("#ffc23c", 214, "yellow"),
    colour("#f08a24", 208, "yellow"),
)
ICE = (
    colour("#ffffff", 231, "cyan"),
    colour("#a8e4ff", 153, "cyan"),
    colour("#58a8e8", 74, "cyan"),
)


def headline(canvas: Canvas, text: str, shades: tuple[str, ...], line: int) -> int:
    """Large letters from that line down. Gives the line under them."""
    size = max(min(canvas.width // 70, canvas.height // 17), 1)
    return draw_headline(canvas, text, shades, line, size) + 1


def draw_banner(canvas: Canvas, wave: int, multiplier: int) -> None:
    line = headline(canvas, f"Wave {wave}", ICE, canvas.height // 6)
    news = f"Points count ×{multiplier}" if wave % 2 and 1 < wave < 12 else ""
    canvas.centre(line, "The last wave" if wave == LAST_WAVE else news, "yellow bold")


def _first_waves(world: World) -> dict[str, int]:
    if world.revision == 1:
        return {"plane": FIRST_PLANE_WAVE, "bomb": THREATS["bomb"].first_wave}
    return {name: kind.first_wave for name, kind in THREATS.items() if name != "warhead"}


def _advice(world: World, name: str) -> str:
    if name in EASED and level(world, EASED[name][0]):
        return EASED[name][1]
    return THREATS[name].lesson


def threat_lesson(canvas: Canvas, world: World) -> tuple[Text, ...]:
    """A kind is taught as its first wave begins, and then while it is in the sky.

    A game that begins at a later wave teaches the earlier kinds there, the newest first. The line
    has a dark ground, so that the sign in it is not taken for a threat.
    """
    wave = world.one(Wave)
    showing = {threat.kind for _, threat in world.query(Threat)}
    for name, first in reversed(_first_waves(world).items()):
        announced = first == wave.number and world.now - wave.began_ms < 2 * BANNER_MS
        if announced or (name in showing and max(first, world.options.wave) == wave.number):
            title, advice, sign = THREATS[name].title, _advice(world, name), SIGNS.get(name)
            mark = [(f"{sign.text(canvas)} ", sign.style)] if sign else []
            words = [(" ", ""), *mark, (f"{title}: ", "yellow bold"), (f"{advice} ", "")]
            return ([(text, f"{style} on-{NIGHT}") for text, style in words],)
    return ()


def key_lesson(
    keys: Mapping[str, str], world: World, seat: int, has_mouse: bool
) -> tuple[Text, ...]:
    """One step at a time, as that player fires the first shots.

    The lead is taught once the arrows have picked a threat, so one who clicks is not told of it.
    """

    def key(*names: str) -> tuple[str, str]:
        return " ".join(keys[name] for name in names), "cyan bold"

    player = defenders(world)[seat]
    fired, has_picked = player.fired, player.follows is not None
    fires: Text = ["A click or " * has_mouse, key("fire"), " fires"]
    if fired < 2 and world.revision == 1:
        arrows = key("left", "right", "up", "down")
        return ["Aim ahead of a warhead with " + "the mouse, or " * has_mouse, arrows], fires
    has_aimed = has_picked or player.clicked_ms is not None or world.revision == 1
    if fired < (2 if has_aimed else 5):
        return [
            key("left", "right"),
            " pick a warhead" + ", or point ahead of it" * has_mouse,
        ], fires
    if fired < 5 and has_picked:
        return ([key("down"), " aims further ahead of it, and ", key("up"), " less far"],)
    if fired < 8:
        bases = key("left-base", "middle-base", "right-base")
        return ([bases, " fire from one base. The middle one's shots are the fastest"],)
    return ()


def draw_lesson(canvas: Canvas, lines: tuple[Text, ...], last_line: int) -> None:
    rows = [row for text in lines for row in wrap(text, canvas.width)]
    for line, text in enumerate(rows, last_line + 1 - len(rows)):
        canvas.centre(line, text)


def draw_bonus(canvas: Canvas, world: World, bonus: Bonus) -> None:
    multiplier, top = world.one(Wave).multiplier, canvas.height // 5
    line = headline(canvas, "Bonus", GOLD, top) if standing_cities(world) else top + 4
    left = max((canvas.width - BONUS_COLUMNS) // 2, 0)
    rows = (
        ("shots", bonus.shots * SHOT_POINTS, "▮" * bonus.shots),
        ("cities", bonus.cities * CITY_POINTS, "▄█▄ " * bonus.cities),
    )
    for y, (label, points, marks) in zip((line, line + 2), rows, strict=True):
        canvas.put(
            left,
            y,
            [f"{label:<7}", (f"{points * multiplier:>5,}  ", "yellow bold"), (marks, "cyan")],
        )
    rebuilt = min(world.one(Score).spare_cities, len(world.query(City, Ruined)))
    if bonus.done and rebuilt:
        news = "A city is rebuilt" if rebuilt == 1 else f"{rebuilt} cities are rebuilt"
        canvas.centre(line + 4, news, "green bold")
