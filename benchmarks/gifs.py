"""The size, the CPU time and the peak memory of Siege as an animated GIF, at 80x24."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from arcade_ecs.assembly import new_arcade
from arcade_ecs.engine.virtual_time import VirtualTime
from arcade_ecs.session import opening
from arcade_ecs.session.request import Request
from arcade_ecs.storage.folders import Folders

WAVES, SECONDS = (1, 12, 18), (30, 120)


def record(folder: Path, wave: int) -> Path:
    time = VirtualTime()
    arcade = new_arcade(Folders.within(folder), time.scheduler, threaded=False)
    options = {"autopilot": True, "seed": 3, "wave": wave}
    session = opening.new(arcade, Request("siege", arcade.catalogue.load("siege"), options))
    session.unpause()
    time.advance(max(SECONDS))
    session.close()
    return arcade.library.path_for(session.header)


def main() -> None:
    for wave in WAVES:
        with TemporaryDirectory() as folder:
            recording = record(Path(folder), wave)
            for seconds in SECONDS:
                gif = Path(folder, f"{seconds}.gif")
                args = ["replay", recording, "--export", gif, "--to", str(seconds)]
                command = [sys.executable, "-m", "arcade_ecs", *args]
                used = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)[2]
                print(
                    f"from wave {wave:2}, {seconds:3} s: {gif.stat().st_size / 1e6:.2f} MB, "
                    f"{used.ru_utime + used.ru_stime:.1f} s of CPU, "
                    f"{used.ru_maxrss >> 10} MB of memory"
                )


if __name__ == "__main__":
    main()
