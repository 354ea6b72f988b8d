"""The first frame waits mostly for imports, so a new game loads only what it needs."""

import os
import subprocess
import sys

import pytest

PROGRAM = """
import os
import sys
from pathlib import Path

from arcade_start import main

report = Path(sys.argv.pop(1))
write = os.write


def end_at_the_first_frame(descriptor, data):
    if b"quit" in data:
        report.write_text(" ".join(sys.modules))
        os._exit(0)
    return write(descriptor, data)


os.write = end_at_the_first_frame
main()
"""
NOT_NEEDED = {
    *("click", "filelock", "sqlite3", "tomlkit", "tomllib", "pickle", "PIL", "asyncssh"),
    *("arcade_siege", "arcade_mines", "arcade_cards", "arcade_missiles.screen.endings"),
    "arcade_ecs.authoring",
    "arcade_ecs.engine.snapshot",
    "arcade_ecs.export",
    "arcade_ecs.screens.menu",
    "arcade_ecs.screens.play.end",
    "arcade_ecs.screens.replay",
    "arcade_ecs.server",
    "arcade_ecs.session.playback",
    "arcade_ecs.sharing.codes",
    "arcade_ecs.storage.score_store",
    "arcade_ecs.web",
}


@pytest.mark.exhaustive
@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_the_first_frame_of_a_named_game_waits_for_nothing_that_it_does_not_need(tmp_path):
    report = tmp_path / "modules"
    master, terminal = os.openpty()
    try:
        subprocess.run(
            [sys.executable, "-c", PROGRAM, report, "missiles"],
            stdin=terminal,
            stdout=terminal,
            timeout=60,
            check=True,
        )
    finally:
        os.close(master)
        os.close(terminal)
    imported = set(report.read_text().split())
    assert "arcade_ecs.screens.play.scene" in imported
    assert not imported & NOT_NEEDED
