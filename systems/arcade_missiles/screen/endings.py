"""Defeat burns the city. Victory brings fireworks and the dawn."""

from collections.abc import Sequence

from arcade_ecs import (
    Canvas,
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

DEFEAT_MS, VICTORY_MS = 1600, 9000
SKY_STEPS = 8
"""Each step repaints the whole window, so there are few."""
SMOKE = colour("#4a1d17", 236, "faint")
_PUFFS = ((-0.36, 0.66, 0.2), (0.36, 0.66, 0.2), (-0.16, 0.76, 0.24), (0.17, 0.77, 0.23))
"""The cloud's cap: each disc's offset, height and radius, as shares of the cloud's height."""


def draw_defeat(
    canvas: Canvas, layout: Layout, world: World, best: int, missiles: pieces.Missiles
) -> None:
    ((_, (impact, spot)),), cannon = world.query(Impact, Position), world.one(Cannon).cell
    column, on_cannon = spot.column, impact.on_cannon
    cause = f"A missile hit the {'cannon' if on_cannon else 'ground'}."
    age, x = canvas.progress("defeat", DEFEAT_MS), layout.x(column)
    canvas.cached(draw_scenery, layout, INFERNO, _stepped(2 * age), x)
    canvas.cached(pieces.draw_trails, layout, missiles)
    canvas.cached(pieces.draw_missiles, layout, tuple(m for m in missiles if m[0] < GROUND))
    canvas.cached(_draw_cloud, layout, x, age)
    if not on_cannon:
        pieces.draw_cannon(canvas, layout, cannon, False)
    canvas.put(x, layout.ground, "✶".ljust(layout.scale), "ink on-flame bold")
    _draw_loss(canvas, layout, world, best, cause)


def draw_surrender(canvas: Canvas, layout: Layout, world: World, best: int) -> None:
    canvas.cached(draw_scenery, layout, INFERNO, 0.0)
    pieces.draw_cannon(canvas, layout, world.one(Cannon).cell, False)
    _draw_loss(canvas, layout, world, best, "The game was given up.")


def _draw_loss(canvas: Canvas, layout: Layout, world: World, best: int, cause: str) -> None:
    goal = "" if world.options.endless else f" of {KILLS_TO_WIN}"
    story = f"{cause} You destroyed {world.one(Score).destroyed}{goal}."
    lines: list[Text] = [story, *_record(world, best)]
    inks = (colour("#ffb08a", 216, "red"), colour("#ff4530", 202, "red"))
    canvas.cached(_draw_verdict, layout, "GAME OVER", inks, lines, "red")


def draw_victory(canvas: Canvas, layout: Layout, world: World, best: int) -> None:
    age = canvas.progress("victory", VICTORY_MS)
    canvas.cached(draw_scenery, layout, DAWN, _stepped(1.5 * age))
    sky = canvas.region(0, 0, canvas.width, layout.ground)
    draw_fireworks(sky, age, sparks=30 + 25 * layout.scale)
    pieces.draw_cannon(canvas, layout, world.one(Cannon).cell, True)
    story = f"All {KILLS_TO_WIN} missiles destroyed. The city stands."
    lines: list[Text] = [story, *_record(world, best)]
    inks = (WHITE_HOT, GOLD, colour("#ffa030", 214, "yellow"))
    canvas.cached(_draw_verdict, layout, "CHAMPION", inks, lines, "yellow")


def _stepped(share: float) -> float:
    return min(int(share * SKY_STEPS) / SKY_STEPS, 1.0)


def _record(world: World, best: int) -> list[Text]:
    score = world.one(Score)
    assert world.result
    accuracy = f"{100 * score.hits // score.shots}%" if score.shots else "-"
    figures = (("accuracy ", accuracy), ("   best blast ", score.best_blast))
    praise = [("   a new best", "green bold")] if score.points > best > 0 else []
    return [
        [(f"{score.points:,}", "bold"), " points", *praise],
        [
            *(span for label, value in figures for span in ((label, "dim"), str(value))),
            ("   time ", "dim"),
            clock_text(world.result.time_ms),
        ],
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
    scale = min(max(layout.height // 14, 2 if layout.height >= 22 else 1), layout.scale + 1)
    top = layout.top + max((layout.height - 19) // 4, 1)
    canvas.panel(
        lines, style, draw_headline(canvas, headline, inks, top, scale) + layout.height // 28
    )


def _draw_cloud(canvas: Canvas, layout: Layout, x: int, age: float) -> None:
    """It rises from the spot, and stays."""
    sky = canvas.region(0, 0, canvas.width, layout.ground)
    if not canvas.scenery:
        sky.put(x - 2, layout.ground - 2, "╲ │ ╱", "orange")
        sky.put(x - 1, layout.ground - 1, "╲│╱", "red bold")
        return
    pixels, floor = sky.pixels(), 2 * layout.ground
    size, middle = 0.8 * layout.height * (1 - 0.85 * (1 - age) ** 3), x + (layout.scale - 1) / 2
    for shade, share in ((SMOKE, 1.15), (RED, 0.95), (ORANGE, 0.7), (GOLD, 0.42)):
        stem = round(0.08 * size * share)
        tall = round(0.7 * size)
        pixels.rectangle(x - stem, floor - tall, 2 * stem + layout.scale, tall, shade)
        pixels.disc(middle, floor + 0.12 * size, 0.36 * size * share, shade)
        for across, up, radius in _PUFFS:
            puff_x = middle + across * size * (0.5 + share / 2)
            pixels.disc(puff_x, floor - up * size, radius * size * share, shade)
    pixels.disc(middle, floor, 0.1 * size, WHITE_HOT)
    if age < 1:
        shade = HEAT[int(age * len(HEAT))]
        draw_sparks(sky, (2 * x, 2 * floor), 3 * layout.height, 60, age, shade)
