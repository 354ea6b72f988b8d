"""Defeat burns the city. Victory brings fireworks and the dawn."""

from collections.abc import Sequence

from arcade_ecs import (
    Canvas,
    Outcome,
    Text,
    World,
    clock_text,
    colour,
    draw_fireworks,
    draw_headline,
    draw_sparks,
)
from arcade_missiles.components import GROUND, KILLS_TO_WIN, Cannon, Impact, Position, Score
from arcade_missiles.screen import pieces
from arcade_missiles.screen.blasts import GOLD, HEAT, ORANGE, RED, WHITE_HOT
from arcade_missiles.screen.layout import Layout
from arcade_missiles.screen.scenery import DAWN, INFERNO, draw_scenery

DEFEAT_MS = 1600
VICTORY_MS = 9000
SKY_STEPS = 8
"""The sky changes in few steps, since each repaints the whole window."""
SMOKE = colour("#4a1d17", 238, "faint")
_VICTORY_INKS = (WHITE_HOT, GOLD, colour("#ffa030", 214, "yellow"))
_DEFEAT_INKS = (colour("#ffb08a", 216, "red"), colour("#ff4530", 202, "red"))
_PUFFS = ((-0.36, 0.66, 0.2), (0.36, 0.66, 0.2), (-0.16, 0.76, 0.24), (0.17, 0.77, 0.23))
"""The cloud's cap: each disc's offset, height and radius, as shares of the cloud's height."""


def draw_ending(
    canvas: Canvas, layout: Layout, world: World, missiles: pieces.Missiles, *, with_details: bool
) -> None:
    """The last picture."""
    assert world.result
    score = world.one(Score)
    figures: list[Text] = [[(f"{score.points:,}", "bold"), " points"]]
    if with_details:
        figures.append(_details(score, world.result.time_ms))
    if world.result.outcome is Outcome.WON:
        _draw_dawn(canvas, layout, world)
        story = f"All {KILLS_TO_WIN} missiles destroyed. The city stands."
        canvas.cached(_draw_verdict, layout, "CHAMPION", _VICTORY_INKS, [story, *figures], "yellow")
        return
    if world.query(Impact):
        _draw_inferno(canvas, layout, world, missiles)
    else:
        canvas.cached(draw_scenery, layout, INFERNO, 0.0)
        _draw_cannon(canvas, layout, world, loaded=False)
    story = _story_of_loss(world)
    canvas.cached(_draw_verdict, layout, "GAME OVER", _DEFEAT_INKS, [story, *figures], "red")


def _draw_inferno(canvas: Canvas, layout: Layout, world: World, missiles: pieces.Missiles) -> None:
    [(_, (impact, position))] = world.query(Impact, Position)
    x = layout.x(position.column)
    age = canvas.progress("defeat", DEFEAT_MS)
    in_the_air = [(row, column, heading) for row, column, heading in missiles if row < GROUND]
    canvas.cached(draw_scenery, layout, INFERNO, _stepped(2 * age), x)
    canvas.cached(pieces.draw_trails, layout, missiles)
    canvas.cached(pieces.draw_missiles, layout, in_the_air)
    canvas.cached(_draw_cloud, layout, x, age)
    if not impact.on_cannon:
        _draw_cannon(canvas, layout, world, loaded=False)
    canvas.put(x, layout.ground, "✶".ljust(layout.scale), "ink on-flame bold")


def _draw_dawn(canvas: Canvas, layout: Layout, world: World) -> None:
    age = canvas.progress("victory", VICTORY_MS)
    canvas.cached(draw_scenery, layout, DAWN, _stepped(1.5 * age))
    sky = canvas.region(0, 0, canvas.width, layout.ground)
    draw_fireworks(sky, age, sparks=30 + 25 * layout.scale)
    _draw_cannon(canvas, layout, world, loaded=True)


def _draw_cannon(canvas: Canvas, layout: Layout, world: World, *, loaded: bool) -> None:
    strip = pieces.strip_around(canvas, layout, world.one(Cannon).cell)
    pieces.draw_cannon(strip, layout, loaded=loaded)


def _stepped(share: float) -> float:
    return min(int(share * SKY_STEPS) / SKY_STEPS, 1.0)


def _story_of_loss(world: World) -> str:
    if not world.query(Impact):
        cause = "The game was given up."
    elif world.one(Impact).on_cannon:
        cause = "A missile hit the cannon."
    else:
        cause = "A missile hit the ground."
    goal = "" if world.options.endless else f" of {KILLS_TO_WIN}"
    return f"{cause} You destroyed {world.one(Score).destroyed}{goal}."


def _details(score: Score, time_ms: int) -> Text:
    """How well the player shot, and for how long."""
    accuracy = f"{100 * score.hits // score.shots}%" if score.shots else "-"
    return [
        ("accuracy ", "dim"),
        accuracy,
        ("   best blast ", "dim"),
        str(score.best_blast),
        ("   time ", "dim"),
        clock_text(time_ms),
    ]


def _draw_verdict(
    canvas: Canvas,
    layout: Layout,
    headline: str,
    inks: Sequence[str],
    lines: Sequence[Text],
    style: str,
) -> None:
    """A headline over a panel, high enough to leave the city in view."""
    smallest_scale = 2 if layout.height >= 22 else 1
    scale = min(max(layout.height // 14, smallest_scale), layout.scale + 1)
    top = layout.top + max((layout.height - 19) // 4, 1)
    under_headline = draw_headline(canvas, headline, inks, top, scale)
    canvas.panel(lines, style, under_headline + layout.height // 28)


def _draw_cloud(canvas: Canvas, layout: Layout, x: int, age: float) -> None:
    """A mushroom cloud that rises from the impact, and stays."""
    sky = canvas.region(0, 0, canvas.width, layout.ground)
    if not canvas.scenery:
        sky.put(x - 2, layout.ground - 2, "╲ │ ╱", "orange")
        sky.put(x - 1, layout.ground - 1, "╲│╱", "red bold")
        return
    pixels = sky.pixels()
    floor = 2 * layout.ground
    size = 0.8 * layout.height * (1 - 0.85 * (1 - age) ** 3)
    middle = x + (layout.scale - 1) / 2
    for shade, share in ((SMOKE, 1.15), (RED, 0.95), (ORANGE, 0.7), (GOLD, 0.42)):
        stem = round(0.08 * size * share)
        stem_height = round(0.7 * size)
        pixels.rectangle(x - stem, floor - stem_height, 2 * stem + layout.scale, stem_height, shade)
        pixels.disc(middle, floor + 0.12 * size, 0.36 * size * share, shade)
        for across, up, radius in _PUFFS:
            puff_x = middle + across * size * (0.5 + share / 2)
            pixels.disc(puff_x, floor - up * size, radius * size * share, shade)
    pixels.disc(middle, floor, 0.1 * size, WHITE_HOT)
    if age < 1:
        shade = HEAT[int(age * len(HEAT))]
        draw_sparks(sky, (2 * x, 2 * floor), 3 * layout.height, 60, age, shade)
