"""The last picture: the verdict, and what each player did."""

from arcade_ecs import Canvas, Text, World, colour, draw_fireworks, text_width
from arcade_siege.components import Arsenal, Score, Wave, defenders, standing_cities
from arcade_siege.screen.offer import taken_lines
from arcade_siege.screen.players import KITS, name_of
from arcade_siege.screen.signs import GOLD, headline

FIREWORKS_MS = 9000
ROCKETS = 14
SPARKS = 36
_BLOOD = (
    colour("#ffb09c", 217, "red"),
    colour("#ff5040", 203, "red"),
    colour("#c82030", 160, "red"),
)


def draw_ending(canvas: Canvas, world: World, *, with_details: bool) -> None:
    """The details list the improvements only if the panel then stays in the upper two thirds."""
    score = world.one(Score)
    if score.champion and standing_cities(world):
        draw_fireworks(canvas, canvas.progress("fireworks", FIREWORKS_MS), ROCKETS, SPARKS)
    headline_line = max(canvas.height - 12, 0) // 6
    if score.champion:
        top = headline(canvas, "CHAMPION", GOLD, headline_line)
    else:
        top = headline(canvas, "GAME OVER", _BLOOD, headline_line)
    lines: list[Text] = [_story(world), [(f"{score.points:,}", "yellow bold"), " points"]]
    if with_details:
        lines += _shooting(world, canvas.width - 4)
        taken = taken_lines(world.one(Arsenal).taken, min(canvas.width - 6, 70))
        if top + len(lines) + len(taken) + 2 <= 2 * canvas.height // 3 + 1:
            lines += taken
    canvas.panel(lines, "yellow" if score.champion else "red", top)


def _story(world: World) -> str:
    wave = world.one(Wave).number
    if world.one(Score).given_up:
        return f"You stopped in wave {wave}."
    if standing_cities(world):
        return f"You outlasted wave {wave}."
    if world.one(Score).overrun:
        return f"The ship landed in wave {wave}."
    return f"The last city fell in wave {wave}."


def _shooting(world: World, width: int) -> list[Text]:
    if world.options.two:
        return _table(world, width)
    score = world.one(Score)
    shots = "1 shot" if score.fired == 1 else f"{score.fired} shots"
    return [[(f"{score.destroyed} destroyed with {shots}", "dim")]]


def _table(world: World, width: int) -> list[Text]:
    """What each of a pair did. The points leave out the bonuses, which the two share."""
    room = min(max(text_width(name_of(world, seat)) for seat in (0, 1)), width - 26)
    rows: list[Text] = [[(f"{'':{room + 4}}{'shots':>6}{'kills':>7}{'points':>9}", "dim")]]
    for player in defenders(world):
        name = name_of(world, player.seat)[:room]
        kit = KITS[player.seat]
        label = f"{kit.sight} {name}{' ' * (room - text_width(name))}"
        figures = f"{player.fired:>6}{player.destroyed:>7}{player.points:>9,}"
        rows.append([(label, kit.style), figures])
    return rows
