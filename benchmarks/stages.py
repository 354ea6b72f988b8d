"""Where the time goes between a key and the screen, in the real missile game.

python benchmarks/stages.py
"""

import json
import os
import sys
import time
from itertools import pairwise
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import screens
from arcade_ecs import World
from arcade_ecs.cli import main
from arcade_ecs.screens.play.scene import Play
from arcade_ecs.session.recorder import Recorder
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.fastpath import FastPath
from arcade_ecs.terminal.hosts.local import LocalHost, _TerminalOutput
from arcade_ecs.terminal.input.reader import Reader
from probe import Probe

STAGES = {
    "read and decode the key": (LocalHost, "_read"),
    "find its control and catch up with the clock": (App, "dispatch"),
    "run the systems": (World, "act"),
    "write the recording": (Recorder, "after_input"),
    "draw the frame": (Play, "draw"),
    "find the changed cells": (FastPath, "paint"),
    "write to the terminal": (_TerminalOutput, "flush"),
    "": (Reader, "cancel_timer"),
}
"""Each stage lasts from a call of its method to a call of the next one's."""


def play_with_stamps(path: Path) -> None:
    stamps = []

    def stamp(stage: str, owner: type, name: str) -> None:
        method = getattr(owner, name)

        def stamped(*args: object) -> object:
            stamps.append((stage, time.perf_counter()))
            return method(*args)

        setattr(owner, name, stamped)

    for stage, place in STAGES.items():
        stamp(stage, *place)
    sys.argv[1:] = ["missiles"]
    try:
        main()
    finally:
        path.write_text(json.dumps(stamps))


def report(path: Path) -> None:
    with Probe([sys.executable, __file__, str(path)]) as probe:
        probe.wait_for("help")
        probe.watch(1)
        whole_us = median(screens.press_arrows(probe)) * 1000
        probe.process.terminate()
        probe.process.wait()
    steps = set(pairwise(STAGES))
    spent = {stage: [] for stage in STAGES if stage}
    for (stage, began), (following, ended) in pairwise(json.loads(path.read_text())):
        if (stage, following) in steps:
            spent[stage].append((ended - began) * 1e6)
    rows = {stage: median(times) for stage, times in spent.items()}
    rows["the rest: the kernel, the event loop and the probe"] = whole_us - sum(rows.values())
    print("| stage | median µs |\n| --- | --- |")
    for stage, time_us in rows.items():
        print(f"| {stage} | {time_us:.0f} |")


if __name__ == "__main__" and sys.argv[1:]:
    play_with_stamps(Path(sys.argv[1]))
elif __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ.update(XDG_DATA_HOME=home, XDG_CONFIG_HOME=home)
        report(Path(home, "stamps.json"))
