"""What shows on a terminal: CPU, latency, bytes, start-up, memory and rest."""

import os
import random
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from probe import Probe
from scenes import scene
from table import Row, in_turns, percentile

SCENES = Path(__file__).with_name("scenes")
ARCADE = str(Path(sys.executable).with_name("arcade-ecs"))
WATCH_S, KEYS = 4, 61
MISSILES = [ARCADE, "missiles"]
SMALL, LARGE = "missiles at 80×24", "missiles at 200×56"


class Run(NamedTuple):
    cpu_ms_per_s: float
    bytes_per_frame: float
    latencies_ms: list[float]


def peer(script: str) -> list[str]:
    return [sys.executable, str(SCENES / f"{script}.py")]


def scenes_as_plug_ins() -> dict[str, str]:
    """An environment in which the arcade finds the scenes as it would any installed game."""
    info = Path(os.environ["XDG_DATA_HOME"], "site", "scene-1.dist-info")
    info.mkdir(parents=True, exist_ok=True)
    (info / "METADATA").write_text("Name: scene\nVersion: 1\n")
    (info / "entry_points.txt").write_text(
        "[arcade_ecs.games]\nscene = on_arcade:GAME\npixels = pixels_on_arcade:GAME\n"
    )
    return {"PYTHONPATH": f"{info.parent}{os.pathsep}{SCENES}"}


def press_arrows(probe: Probe) -> list[float]:
    """Left and right in turn, at uneven moments. Gives each one's wait in ms."""
    chance, latencies = random.Random(1), []
    for n in range(KEYS):
        key = probe.arrow("DC"[n % 2])
        pressed = time.perf_counter()
        latencies.append((probe.wait_for(scene.CANNON, key) - pressed) * 1000)
        probe.watch(0.05 + chance.random() * 0.05)
    return latencies


def run(command: list[str], env: dict[str, str] | None = None) -> Run:
    with Probe(command, env) as probe:
        probe.wait_for(scene.CANNON)
        probe.watch(1)
        cpu_ms, start = probe.cpu_ms(), len(probe.output)
        probe.watch(WATCH_S)
        cpu_ms, sent, frames = probe.cpu_ms() - cpu_ms, probe.output[start:], WATCH_S / scene.STEP_S
        latencies = press_arrows(probe)
        screen = probe.screen()
    cannons = [line.index(scene.CANNON) for line in screen.splitlines() if scene.CANNON in line]
    assert cannons == [scene.COLUMNS // 2 - KEYS % 2], screen
    assert screen.count(scene.GLYPH) == scene.GLYPHS, screen
    assert sent.count(scene.GLYPH.encode()) > 0.95 * frames * scene.GLYPHS, "frames were dropped"
    return Run(cpu_ms / WATCH_S, len(sent) / frames, latencies)


def run_missiles(size: tuple[int, int]) -> Run:
    """The real game, with its scenery in 24-bit colour. Only its keys are timed."""
    with Probe(MISSILES, {"COLORTERM": "truecolor"}, size) as probe:
        probe.wait_for(scene.CANNON)
        probe.watch(2)
        return Run(0, 0, press_arrows(probe))


def scene_rows() -> Iterator[Row]:
    runs = in_turns(
        {
            "scene": partial(run, [ARCADE, "scene"], scenes_as_plug_ins()),
            "curses": partial(run, peer("on_curses")),
            "asciimatics": partial(run, peer("on_asciimatics")),
            "Textual": partial(run, peer("on_textual")),
            SMALL: partial(run_missiles, (80, 24)),
            LARGE: partial(run_missiles, (200, 56)),
        }
    )
    cpu = {name: median(r.cpu_ms_per_s for r in found) for name, found in runs.items()}
    sizes = {name: median(r.bytes_per_frame for r in found) for name, found in runs.items()}
    waits = {name: [ms for r in found for ms in r.latencies_ms] for name, found in runs.items()}
    for name, target in (("curses", "<= 1.5"), ("asciimatics", "< 1"), ("Textual", "<= 0.2")):
        yield Row("CPU for the scene", "ms a second", cpu["scene"], name, cpu[name], target)
    for label, share in (("median", 0.5), ("p99", 0.99)):
        at = {name: percentile(values, share) for name, values in waits.items()}
        for ours in ("scene", SMALL):
            for name in ("curses", "asciimatics", "Textual"):
                target = "<= 2" if (label, name) == ("median", "curses") else ""
                yield Row(
                    f"key to screen in {ours}", f"{label} ms", at[ours], name, at[name], target
                )
    large, small = (median(waits[name]) for name in (LARGE, SMALL))
    yield Row(f"key to screen in {LARGE}", "median ms", large, "at 80×24", small, "<= 1.25")
    for name in ("curses", "asciimatics", "Textual"):
        target = "<= 1" if name == "curses" else ""
        yield Row("output of the scene", "bytes a frame", sizes["scene"], name, sizes[name], target)


def first_frame(command: list[str], env: dict[str, str] | None = None) -> tuple[float, float]:
    with Probe(command, env) as probe:
        took_ms = (probe.wait_for(scene.CANNON) - probe.began) * 1000
        probe.watch(1.5)
        assert scene.CANNON in probe.screen()
        return took_ms, probe.peak_mb()


def start_rows() -> Iterator[Row]:
    commands = {
        "ours": MISSILES,
        "Textual": peer("on_textual"),
        "bare": peer("bare_prompt_toolkit"),
    }
    runs = in_turns({name: partial(first_frame, command) for name, command in commands.items()}, 9)
    ms, mb = ({name: median(r[i] for r in found) for name, found in runs.items()} for i in (0, 1))
    bare = "bare prompt_toolkit"
    yield Row("first frame of missiles", "ms", ms["ours"], "Textual", ms["Textual"], "<= 1")
    yield Row("first frame of missiles", "ms", ms["ours"], bare, ms["bare"], "<= 1.4")
    yield Row("peak memory of missiles", "MB", mb["ours"], "Textual", mb["Textual"])
    yield Row("peak memory of missiles", "MB", mb["ours"], bare, mb["bare"], "<= 1.3")


def idle_rows() -> Iterator[Row]:
    for work, args, key, text in (
        ("missiles, paused", ["missiles"], "p", "PAUSED"),
        ("the duel, waiting", ["duel"], "h", "Player 2"),
        ("blackjack, waiting", ["blackjack", "--shoe=10,9,8,7"], "\r", "stand"),
    ):
        with Probe([ARCADE, *args]) as probe:
            probe.wait_for("help")
            probe.wait_for(text, key)
            probe.watch(2)
            before = probe.wake_ups()
            probe.watch(5)
            yield Row(work, "wake-ups in 5 s", probe.wake_ups() - before, target="<= 0")
