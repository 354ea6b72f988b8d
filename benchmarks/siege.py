"""Siege at its busiest: CPU in a large window, and the speed of verifying."""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import baseline
from probe import Probe
from recordings import record
from screens import ARCADE
from table import Row, medians
from timers import verify

WATCH_S = 6
BASELINE = "fad14d9"
WORK = "Siege's last wave at 200×56"


def last_wave(arcade: str, path: Path) -> Path:
    """The baseline plays it. Siege's rules have changed since, so both versions replay this."""
    command = [arcade, "siege", "--wave=20", "--autopilot", "--seed=1", f"--record={path}"]
    with TemporaryDirectory() as data, Probe(command, {"XDG_DATA_HOME": data}) as probe:
        probe.wait_for("help")
        probe.watch(WATCH_S + 4)
    return path


def share_of_a_core(arcade: str, *words: str) -> float:
    """In percent, over the thick of the last wave, in 24-bit colour."""
    with (
        TemporaryDirectory() as data,  # One version may not open what the other has stored.
        Probe(
            [arcade, *words, "--sound=off"],
            {"COLORTERM": "truecolor", "XDG_DATA_HOME": data},
            (200, 56),
        ) as probe,
    ):
        probe.wait_for("WAVE")
        probe.watch(1.8)
        cpu_ms, began = probe.cpu_ms(), time.perf_counter()
        probe.watch(WATCH_S)
        return (probe.cpu_ms() - cpu_ms) / (time.perf_counter() - began) / 10


def rows() -> Iterator[Row]:
    path = record("siege", 1, autopilot=True)
    with TemporaryDirectory() as folder, baseline.installed(BASELINE) as old:
        replay = "replay", str(last_wave(old, Path(folder, "wave.rec")))
        live = "siege", "--wave=20", "--autopilot", "--seed=1"
        runs = {"live": (ARCADE, *live), "ours": (ARCADE, *replay), BASELINE: (old, *replay)}
        today, share, earlier = medians({k: partial(share_of_a_core, *v) for k, v in runs.items()})
    (speed,) = medians({"verify": lambda: verify(path)}, 3)
    yield Row(WORK, "percent of a core", today, target="<= 20")
    work = f"the same wave as commit {BASELINE} played it, replayed"
    yield Row(work, "percent of a core", share, BASELINE, earlier, "<= 0.5")
    yield Row("verifying a Siege game", "game seconds a second", speed, "real time", 1, ">= 300")
