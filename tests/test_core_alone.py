"""The core runs, records and replays a game with no feature installed."""

import subprocess
import sys

PROGRAM = """
import asyncio
import sys
from pathlib import Path

for feature in ("screens.menu", "sharing", "export", "authoring", "server", "assembly"):
    sys.modules[f"arcade_ecs.{feature}"] = None  # Importing it now raises ImportError.

from arcade_ecs.screens.routes import CoreRoutes
from arcade_ecs.session import opening
from arcade_ecs.session.policy import Policy
from arcade_ecs.session.request import Request
from arcade_ecs.storage.folders import Folders
from arcade_ecs.terminal.hosts.headless import HeadlessHost

DOWN, RIGHT, LEFT = "\\x1b[B", "\\x1b[C", "\\x1b[D"


async def main():
    folders = Folders.within(Path(sys.argv[1]))
    host = HeadlessHost(folders, (80, 24), policy=Policy(), routes=CoreRoutes)
    request = Request("mines", host.arcade.catalogue.load("mines"), {"seed": 1})

    def start(app):
        app.show(app.routes.play(opening.new(host.arcade, request)))

    async def press(keys):
        host.app.receive(keys)
        await host.advance(0.2)
        return host.app.display.frame.text()

    async with host.running(start) as app:
        game = app.scene.world
        await press(" ")
        assert "PAUSED" in await press("p")
        assert "PAUSED" not in await press("p")
        for arrow in (RIGHT, RIGHT, RIGHT, DOWN, LEFT, LEFT, LEFT, LEFT, DOWN) * 4:
            if not game.over:
                await press(arrow + " ")
        assert game.over
        await host.advance(2)
        end = await press("i")
        assert "watch" in end and "copy" not in end and "clip" not in end, end
        assert "seek" in await press("w")
        await press("\\x1b[F")
        assert app.scene.world is not game
        assert app.scene.world.result == game.result
        assert len(host.arcade.scores.rows()) == 1
        await press("\\x1b")
        await press("\\x1b")
        assert app.stopping
    print("played and replayed")


asyncio.run(main())
"""


def test_a_game_is_played_and_replayed_by_keys_with_every_feature_unimportable(tmp_path):
    done = subprocess.run(
        [sys.executable, "-c", PROGRAM, tmp_path], capture_output=True, text=True, check=False
    )
    assert done.stdout == "played and replayed\n", done.stderr
