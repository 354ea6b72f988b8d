"""Remakes the pictures in this folder from real play, on virtual time.

Needs the DejaVu Sans Mono font: .venv/bin/python docs/pictures/draw.py
"""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path

from photograph import photograph
from PIL import Image

from arcade_ecs.testing import Pilot, play
from arcade_missiles.components import Blast, Missile

HERE = Path(__file__).parent
SIZE, FILM_SIZE = (120, 36), (100, 30)
FRAME_MS, LARGEST_FILM = 80, 1_500_000

Script = Callable[[Pilot], Awaitable[None]]


def picture(pilot: Pilot, cell_width: int = 8) -> Image.Image:
    return photograph(pilot._host.app.display.frame, cell_width)


def keys(words: str) -> Script:
    """Presses each in turn, and waits for what it starts."""

    async def script(pilot: Pilot) -> None:
        for key in words.split():
            await pilot.press(key)
            await pilot.wait(2500)

    return script


def wait(time_ms: int) -> Script:
    return lambda pilot: pilot.wait(time_ms)


async def busy_sky(pilot: Pilot) -> None:
    world = pilot.world
    while len(world.query(Missile)) < 6 or not any(b.kills for _, b in world.query(Blast)):
        assert not world.over
        await pilot.wait(40)
    await pilot.wait(120)


MISSILES = {"autopilot": True, "seed": 6, "missile_speed": 220}
SIEGE = {"autopilot": True, "seed": 3, "wave": 9}
STILLS: dict[str, tuple[Script, dict[str, object]]] = {
    "missiles": (busy_sky, MISSILES),
    "siege": (wait(3500), SIEGE),
    "mines": (keys("space " + "t space " * 14 + "t"), {"level": "intermediate", "seed": 3}),
    "duel": (keys("h h h h t"), {"players": "Ann Bob", "deck": "4,12,10,3"}),
    "blackjack": (keys("enter x d t"), {"coach": True, "bet": 35, "shoe": "8,6,8,K,3,Q,A"}),
}
CLIPS: dict[str, tuple[Script, int, dict[str, object]]] = {
    "siege": (wait(1500), 4800, SIEGE),
    "missiles": (busy_sky, 3200, MISSILES),
    "mines": (wait(0), 3200, {"autopilot": True, "level": "beginner", "seed": 4}),
    "blackjack": (wait(300), 4200, {"autopilot": True, "bet": 35, "shoe": "K,6,5,Q,6,9"}),
    "duel": (wait(0), 3400, {"autopilot": True, "players": "Ann Bob", "deck": "9,12,11,7"}),
}
"""For each game of the film: how it is brought to its first picture, and its milliseconds."""


async def stills() -> None:
    for name, (script, options) in STILLS.items():
        async with play(name, size=SIZE, **{"seed": 1, **options}) as pilot:
            await script(pilot)
            picture(pilot).save(HERE / f"{name}.png", optimize=True)
    async with play(size=SIZE) as pilot:
        await pilot.wait(9000)
        picture(pilot).save(HERE / "menu.png", optimize=True)


async def clip(name: str, script: Script, length_ms: int, options: dict[str, object]) -> list:
    """Its pictures share one palette, so that each needs to hold only what has changed."""
    frames = []
    async with play(name, size=FILM_SIZE, **{"seed": 1, **options}) as pilot:
        await script(pilot)
        for _ in range(length_ms // FRAME_MS):
            frames.append(picture(pilot))
            await pilot.wait(FRAME_MS)
    width, height = frames[0].size
    samples = Image.new("RGB", (width, height * len(frames[::4])))
    for number, frame in enumerate(frames[::4]):
        samples.paste(frame, (0, number * height))
    palette = samples.quantize(255, Image.Quantize.MAXCOVERAGE)
    return [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]


async def film() -> None:
    first, *rest = [frame for name, plan in CLIPS.items() for frame in await clip(name, *plan)]
    path = HERE / "arcade.gif"
    first.save(path, save_all=True, append_images=rest, duration=FRAME_MS, loop=0, optimize=True)
    assert path.stat().st_size < LARGEST_FILM


if __name__ == "__main__":
    asyncio.run(stills())
    asyncio.run(film())
