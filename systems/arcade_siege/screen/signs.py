"""The wave's banner, the lesson of the first wave, the bonus and the endings."""

from collections.abc import Mapping
from math import cos, sin, tau

from arcade_ecs import Canvas, Outcome, Stream, Text, World, colour, gradient, lettering, wrap
from arcade_siege.components import Bonus, City, Ruined, Score, Wave, standing_cities
from arcade_siege.options import LAST_WAVE, SMART_BOMBS
from arcade_siege.rules.attack import FIRST_PLANE_WAVE
from arcade_siege.rules.waves import CITY_POINTS, SHOT_POINTS
from arcade_siege.screen.action import bomb_sign

BANNER_MS, FIREWORKS_MS = 1700, 9000
_GOLD = (
    colour("#fff3b0", 229, "yellow"),
    colour("#ffc23c", 214, "yellow"),
    colour("#f08a24", 208, "yellow"),
)
_BLOOD = (
    colour("#ffb09c", 217, "red"),
    colour("#ff5040", 203, "red"),
    colour("#c82030", 160, "red"),
)
_ICE = (
    colour("#ffffff", 231, "cyan"),
    colour("#a8e4ff", 153, "cyan"),
    colour("#58a8e8", 74, "cyan"),
)
_SPARKS = ("red", "yellow", "cyan", "magenta", "green", "orange")
_ROCKETS, _ROCKET_LIFE = 22, 0.14


def _headline(canvas: Canvas, text: str, shades: tuple[str, ...], line: int) -> int:
    """Large letters from that line down. Gives the line under them."""
    rows, pixels = lettering(text), canvas.pixels()
    size = max(min(canvas.width // 70, canvas.height // 17), 1)
    left = (pixels.width - size * len(rows[0])) // 2
    if canvas.ascii and size == 1:  # Letters of half cells cannot be read in ASCII.
        canvas.centre(line + 2, " ".join(text.upper()), f"{shades[1]} bold")
    else:
        for number, (row, shade) in enumerate(zip(rows, gradient(shades, 5), strict=True)):
            pixels.sprite(left, 2 * line + number * size, [row], {"#": shade}, size)
    return line + (5 * size + 1) // 2 + 1


def draw_banner(canvas: Canvas, wave: int, multiplier: int) -> None:
    line = _headline(canvas, f"Wave {wave}", _ICE, canvas.height // 4)
    news = f"Points count ×{multiplier}" if wave % 2 and 1 < wave < 12 else ""
    if wave == FIRST_PLANE_WAVE:
        news = "Planes drop warheads, and are worth 100"
    elif SMART_BOMBS[wave - 1] and not SMART_BOMBS[wave - 2] and wave > 1:
        news = f"Smart bombs {bomb_sign(canvas)} swerve: burst right on them"
    canvas.centre(line, "The last wave" if wave == LAST_WAVE else news, "yellow bold")


def lesson(keys: Mapping[str, str], fired: int) -> tuple[Text, ...]:
    """One step at a time, as the player fires the first shots."""

    def key(*names: str) -> tuple[str, str]:
        return " ".join(keys[name] for name in names), "cyan bold"

    if fired < 2:
        return (
            ["Aim ahead of a warhead with the mouse, or ", key("left", "right", "up", "down")],
            ["A click or ", key("fire"), " fires"],
        )
    if fired < 5:
        bases = key("left-base", "middle-base", "right-base")
        return ([bases, " fire from one base. The middle one's shots are the fastest"],)
    if fired < 8:
        return ([key("glide-left"), " glides until the next arrow. What you hit bursts too"],)
    return ()


def draw_lesson(canvas: Canvas, lines: tuple[Text, ...], last_line: int) -> None:
    rows = [row for text in lines for row in wrap(text, canvas.width)]
    for line, text in enumerate(rows, last_line + 1 - len(rows)):
        canvas.centre(line, text)


def draw_bonus(canvas: Canvas, world: World, bonus: Bonus) -> None:
    multiplier, top = world.one(Wave).multiplier, canvas.height // 5
    line = _headline(canvas, "Bonus", _GOLD, top) if standing_cities(world) else top + 4
    left = canvas.width // 2 - 22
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


def draw_ending(canvas: Canvas, world: World) -> None:
    assert world.result
    won, score = world.result.outcome is Outcome.WON, world.one(Score)
    if won:
        _draw_fireworks(canvas, canvas.progress("fireworks", FIREWORKS_MS))
    title, shades = ("CHAMPION", _GOLD) if won else ("GAME OVER", _BLOOD)
    line = _headline(canvas, title, shades, canvas.height // 6)
    story = (
        "The last wave has broken."
        if won
        else f"The last city fell in wave {world.one(Wave).number}."
    )
    shots = "1 shot" if score.fired == 1 else f"{score.fired} shots"
    lines: list[Text] = [
        [(title, "yellow bold" if won else "red bold")],
        story,
        [(f"{score.points:,}", "yellow bold"), " points"],
        [(f"{score.destroyed} destroyed with {shots}", "dim")],
    ]
    canvas.panel(lines, "yellow" if won else "red", line)


def _draw_fireworks(canvas: Canvas, share: float) -> None:
    dots = canvas.dots()
    for rocket in range(_ROCKETS):
        age = (share - rocket * (1 - _ROCKET_LIFE) / _ROCKETS) / _ROCKET_LIFE
        if 0 < age < 1:
            stream = Stream(rocket, "rocket")
            x, y = stream.below(dots.width), stream.below(dots.height * 3 // 5)
            reach, shade = dots.height / 7 * (1 - (1 - age) ** 3), stream.choice(_SPARKS)
            for spark in range(20):
                across, down = reach * cos(tau * spark / 20), reach * sin(tau * spark / 20)
                end = (round(x + across), round(y + down + reach * age * age / 3))
                dots.line(x, y, *end, shade, 1, 0.4 + 0.6 * age)
