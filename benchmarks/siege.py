"""Siege at its busiest: CPU in a large window, and the speed of verifying."""

import time
from collections.abc import Iterator
from tempfile import TemporaryDirectory

from probe import Probe
from recordings import record
from screens import ARCADE
from table import Row, medians
from timers import verify

WATCH_S = 6
WORK = "Siege's last wave at 200×56"


def share_of_a_core() -> float:
    """In percent, over the thick of the last wave, in 24-bit colour."""
    command = [ARCADE, "siege", "--wave=20", "--autopilot", "--seed=1", "--sound=off"]
    with (
        TemporaryDirectory() as data,
        Probe(command, {"COLORTERM": "truecolor", "XDG_DATA_HOME": data}, (200, 56)) as probe,
    ):
        probe.wait_for("WAVE")
        probe.watch(1.8)
        cpu_ms, began = probe.cpu_ms(), time.perf_counter()
        probe.watch(WATCH_S)
        return (probe.cpu_ms() - cpu_ms) / (time.perf_counter() - began) / 10


def rows() -> Iterator[Row]:
    path = record("siege", 1, autopilot=True)
    (share,) = medians({"live": share_of_a_core})
    (speed,) = medians({"verify": lambda: verify(path)}, 3)
    yield Row(WORK, "percent of a core", share, target="<= 20")
    yield Row("verifying a Siege game", "game seconds a second", speed, "real time", 1, ">= 300")
