"""Remakes the pictures in this folder from real play, on virtual time.

.venv/bin/python docs/pictures/draw.py
"""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path

from arcade_ecs.export.gif import Gif
from arcade_ecs.export.photograph import photograph
from arcade_ecs.testing import Pilot
from arcade_ecs.testing.pilot import hosted
from arcade_missiles.components import Blast, Missile
from arcade_siege.components import Burst, Ship, Threat

HERE = Path(__file__).parent
SIZE = (120, 36)
FILM_SIZE = (100, 30)
FRAME_MS = 80
LARGEST_FILM_BYTES = 1_500_000

Script = Callable[[Pilot], Awaitable[None]]


def keys(words: str) -> Script:
    """A script that presses each key in turn, and waits for what the key starts."""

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


async def busy_siege(pilot: Pilot) -> None:
    world = pilot.world
    while len(world.query(Threat)) < 2 or not world.query(Burst) or not world.query(Ship):
        assert not world.over
        await pilot.wait(40)
    await pilot.wait(160)


MISSILES = {"autopilot": True, "seed": 6, "missile_speed": 220}
SIEGE = {"autopilot": True, "seed": 3, "wave": 18}
STILLS: dict[str, tuple[Script, dict[str, object]]] = {
    "missiles": (busy_sky, MISSILES),
    "siege": (busy_siege, SIEGE | {"wave": 20}),
    "mines": (keys("space " + "t t t space " * 14 + "t t t"), {"level": "intermediate", "seed": 3}),
    "duel": (keys("h h h h t"), {"players": "Ann Bob", "deck": "4,12,10,3"}),
    "blackjack": (keys("enter x d t"), {"coach": True, "bet": 35, "shoe": "8,6,8,K,3,Q,A"}),
}
CLIPS: dict[str, tuple[Script, int, dict[str, object]]] = {
    "siege": (wait(3200), 4800, SIEGE),
    "missiles": (busy_sky, 3200, MISSILES),
    "mines": (wait(0), 3200, {"autopilot": True, "level": "beginner", "seed": 4}),
    "blackjack": (wait(300), 4200, {"autopilot": True, "bet": 35, "shoe": "K,6,5,Q,6,9"}),
    "duel": (wait(0), 3400, {"autopilot": True, "players": "Ann Bob", "deck": "9,12,11,7"}),
}
"""For each game of the film: how it is brought to its first picture, and its milliseconds."""


async def stills() -> None:
    for name, (script, options) in STILLS.items():
        async with hosted(name, SIZE, None, {"seed": 1, **options}) as host:
            await script(Pilot(host))
            photograph(host.app.display.frame).save(HERE / f"{name}.png", optimize=True)
    async with hosted(None, SIZE, None, {}) as host:
        await Pilot(host).wait(9000)
        photograph(host.app.display.frame).save(HERE / "menu.png", optimize=True)


async def film() -> None:
    path = HERE / "arcade.gif"
    with path.open("wb") as file:
        gif = Gif(file, *FILM_SIZE)
        time_ms = 0
        for name, (script, length_ms, options) in CLIPS.items():
            async with hosted(name, FILM_SIZE, None, {"seed": 1, **options}) as host:
                pilot = Pilot(host)
                await script(pilot)
                for _ in range(length_ms // FRAME_MS):
                    gif.add(host.app.display.frame, time_ms)
                    await pilot.wait(FRAME_MS)
                    time_ms += FRAME_MS
        gif.finish(time_ms)
    assert path.stat().st_size < LARGEST_FILM_BYTES


if __name__ == "__main__":
    asyncio.run(stills())
    asyncio.run(film())
