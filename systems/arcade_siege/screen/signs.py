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
    standing_cities,
    times_taken,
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
    """Draw large letters from that line down, and return the first free line under them."""
    size = max(min(canvas.width // 70, canvas.height // 17), 1)
    return draw_headline(canvas, text, shades, line, size) + 1


def draw_banner(canvas: Canvas, wave: int, multiplier: int) -> None:
    line = headline(canvas, f"Wave {wave}", ICE, canvas.height // 6)
    if wave == LAST_WAVE:
        canvas.centre(line, "The last wave", "yellow bold")
    elif wave % 2 and 1 < wave < 12:  # The waves in which the multiplier rises.
        canvas.centre(line, f"Points count ×{multiplier}", "yellow bold")


def _first_waves(world: World) -> dict[str, int]:
    """The wave in which each kind that has a lesson first comes."""
    if world.revision == 1:
        return {"plane": FIRST_PLANE_WAVE, "bomb": THREATS["bomb"].first_wave}
    return {name: kind.first_wave for name, kind in THREATS.items() if name != "warhead"}


def _advice(world: World, name: str) -> str:
    if name in EASED:
        improvement, eased_lesson = EASED[name]
        if times_taken(world, improvement):
            return eased_lesson
    return THREATS[name].lesson


def threat_lesson(canvas: Canvas, world: World) -> tuple[Text, ...]:
    """A kind is taught as its first wave begins, and then while it is in the sky.

    A game that begins at a later wave teaches the earlier kinds there, the newest first. The line
    has a dark background, so that the sign in it is not taken for a threat. On the bands of a
    256-colour sky that would look like a hole, so there the line is underlined instead.
    """
    wave = world.one(Wave)
    showing = {threat.kind for _, threat in world.query(Threat)}
    for name, first in reversed(_first_waves(world).items()):
        is_announced = first == wave.number and world.now - wave.began_ms < 2 * BANNER_MS
        is_new_to_player = max(first, world.options.wave) == wave.number
        if is_announced or (is_new_to_player and name in showing):
            return (_lesson_line(canvas, world, name),)
    return ()


def _lesson_line(canvas: Canvas, world: World, name: str) -> Text:
    words = [(" ", "")]
    if sign := SIGNS.get(name):
        words.append((f"{sign.text(canvas)} ", sign.style))
    words.append((f"{THREATS[name].title}: ", "yellow bold"))
    words.append((f"{_advice(world, name)} ", ""))
    if canvas.scenery and not canvas.true_colour:
        return [(text, f"{style} underline") for text, style in words]
    return [(text, f"{style} on-{NIGHT}") for text, style in words]


def key_lesson(
    keys: Mapping[str, str], world: World, seat: int, *, has_mouse: bool
) -> tuple[Text, ...]:
    """The keys are taught one step at a time, as that player fires the first shots.

    The lead is taught once the arrows have picked a threat, so a player who clicks never sees it.
    """

    def key(*names: str) -> tuple[str, str]:
        return " ".join(keys[name] for name in names), "cyan bold"

    player = defenders(world)[seat]
    has_picked = player.follows is not None
    how_to_fire: Text = ["A click or " if has_mouse else "", key("fire"), " fires"]
    if player.fired < 2 and world.revision == 1:
        or_mouse = "the mouse, or " if has_mouse else ""
        arrows = key("left", "right", "up", "down")
        return [f"Aim ahead of a warhead with {or_mouse}", arrows], how_to_fire
    has_aimed = has_picked or player.clicked_ms is not None or world.revision == 1
    shots_to_learn_aiming = 2 if has_aimed else 5
    if player.fired < shots_to_learn_aiming:
        or_mouse = ", or aim ahead of it with the mouse" if has_mouse else ""
        return [key("left", "right"), f" pick a warhead{or_mouse}"], how_to_fire
    if player.fired < 5 and has_picked:
        return ([key("down"), " aims further ahead of it, and ", key("up"), " less far"],)
    if player.fired < 8:
        bases = key("left-base", "middle-base", "right-base")
        return ([bases, " fire from the left, middle or right base. The middle is fastest"],)
    return ()


def draw_lesson(canvas: Canvas, lines: tuple[Text, ...], last_line: int) -> None:
    rows = [row for text in lines for row in wrap(text, canvas.width)]
    for line, text in enumerate(rows, last_line + 1 - len(rows)):
        canvas.centre(line, text)


def draw_bonus(canvas: Canvas, world: World, bonus: Bonus) -> None:
    multiplier = world.one(Wave).multiplier
    top = canvas.height // 5
    line = headline(canvas, "Bonus", GOLD, top) if standing_cities(world) else top + 4
    left = max((canvas.width - BONUS_COLUMNS) // 2, 0)
    rows = (
        ("shots", bonus.shots * SHOT_POINTS, "▮" * bonus.shots),
        ("cities", bonus.cities * CITY_POINTS, "▄█▄ " * bonus.cities),
    )
    for y, (label, points, marks) in zip((line, line + 2), rows, strict=True):
        figure = f"{points * multiplier:>5,}  "
        canvas.put(left, y, [f"{label:<7}", (figure, "yellow bold"), (marks, "cyan")])
    rebuilt = min(world.one(Score).spare_cities, len(world.query(City, Ruined)))
    if bonus.done and rebuilt:
        news = "A city is rebuilt" if rebuilt == 1 else f"{rebuilt} cities are rebuilt"
        canvas.centre(line + 4, news, "green bold")
