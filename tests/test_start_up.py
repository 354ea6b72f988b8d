"""The first frame waits mostly for imports, so a new game loads only what it needs."""

import subprocess
import sys


def test_a_new_game_loads_nothing_that_only_replays_and_saved_games_need():
    program = (
        "import sys, arcade_ecs.cli, arcade_ecs.terminal.hosts.local\n"
        "import arcade_ecs.screens.play.scene, arcade_missiles\n"
        "print(*sys.modules)"
    )
    imported = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "arcade_ecs.session.opening" in imported
    assert "arcade_ecs.session.playback" not in imported
    assert "arcade_ecs.engine.snapshot" not in imported
