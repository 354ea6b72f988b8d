"""The screens after a win and after a loss."""

from math import cos, sin, tau

from arcade_ecs import Canvas, Stream, Text, World, clock_text
from arcade_missiles.components import (
    FIREWORK_FRAMES,
    KILLS_TO_WIN,
    Fireworks,
    Impact,
    Position,
    Score,
)

_CHAMPION = (
    "▄▀▀▀▄ █   █ ▄▀▀▀▄ █▄ ▄█ █▀▀▀▄ ▀█▀ ▄▀▀▀▄ █▄  █",
    "█     █▄▄▄█ █▄▄▄█ █ ▀ █ █▄▄▄▀  █  █   █ █ ▀▄█",
    "█   ▄ █   █ █   █ █   █ █      █  █   █ █   █",
    " ▀▀▀  ▀   ▀ ▀   ▀ ▀   ▀ ▀     ▀▀▀  ▀▀▀  ▀   ▀",
)
_PLAIN_HALVES = str.maketrans("▀▄", '"m')
_SPARK_COLOURS = ("red", "yellow", "cyan", "magenta", "green", "orange", "blue")
_ROCKET_GAP, _BLOOM = 3, 16  # In frames.


def _record(world: World) -> list[Text]:
    score = world.one(Score)
    assert world.result
    accuracy = f"{100 * score.hits // score.shots}%" if score.shots else "-"
    figures = (("accuracy ", accuracy), ("   best blast ", score.best_blast))
    return [
        [(f"{score.points:,}", "bold"), " points"],
        [
            *(span for label, value in figures for span in ((label, "dim"), str(value))),
            ("   time ", "dim"),
            clock_text(world.result.time_ms),
        ],
    ]


def draw_defeat(canvas: Canvas, world: World) -> None:
    _, (impact, spot) = world.query(Impact, Position)[0]
    ground = canvas.height - 1
    canvas.put(spot.column - 1, ground - 1, "╲│╱", "red bold")
    canvas.put(spot.column, ground, "✶", "ink on-flame bold")
    destroyed = world.one(Score).destroyed
    cause = f"A missile hit the {'cannon' if impact.on_cannon else 'ground'}."
    lines: list[Text] = [[("GAME OVER", "red bold")], "", cause]
    lines += [f"You destroyed {destroyed} of {KILLS_TO_WIN}.", "", *_record(world)]
    canvas.panel(lines, "red", y=max(canvas.height // 2 - 7, 0))


def draw_victory(canvas: Canvas, world: World) -> None:
    frame = world.one(Fireworks).frame
    newest = min(frame, FIREWORK_FRAMES - _BLOOM) // _ROCKET_GAP
    for rocket in range(max(frame - _BLOOM, -1) // _ROCKET_GAP + 1, newest + 1):
        _draw_rocket(canvas, Stream(world.seed, f"rocket {rocket}"), frame - rocket * _ROCKET_GAP)
    banner: list[Text] = [
        [(line.translate(_PLAIN_HALVES) if canvas.ascii else line, "yellow")] for line in _CHAMPION
    ]
    title: Text = [("★ CHAMPION ★", "yellow bold")]
    saved = f"All {KILLS_TO_WIN} missiles destroyed. The city stands."
    canvas.panel([*banner, title, saved, "", *_record(world)], "yellow")


def _draw_rocket(canvas: Canvas, stream: Stream, age: int) -> None:
    x, y = 3 + stream.below(canvas.width - 6), 1 + stream.below(canvas.height - 6)
    if canvas.width // 4 < x < canvas.width * 3 // 4:
        y = y * 4 // canvas.height  # Above the panel, which would hide it.
    colour = stream.choice(_SPARK_COLOURS)
    reach = 4.5 * (1 - 0.8**age)
    for ring, sparks in ((1.0, 14), (0.55, 8)):
        for spark in range(sparks):
            angle = tau * spark / sparks
            column = x + round(2 * ring * reach * cos(angle))
            line = y + round(ring * reach * sin(angle) + age * age / 200)
            if line < canvas.height - 2:
                canvas.put(column, line, "✶*•·"[age * 4 // _BLOOM], colour)
