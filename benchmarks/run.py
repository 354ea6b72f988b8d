"""Runs the benchmarks, prints one table, and writes it as JSON. Linux only.

python benchmarks/run.py [GROUP ...]
"""

import json
import os
import platform
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import entities
import growth
import history
import pixels
import release
import screens
import serving
import siege
import solvers
import steps
import timers
import web

GROUPS = {
    "scene": screens.scene_rows,
    "pixels": pixels.rows,
    "start": screens.start_rows,
    "idle": screens.idle_rows,
    "timers": timers.timer_rows,
    "verify": timers.verify_rows,
    "siege": siege.rows,
    "entities": entities.rows,
    "mines": steps.mines_rows,
    "boards": solvers.board_rows,
    "odds": solvers.odds_rows,
    "blackjack": solvers.blackjack_rows,
    "growth": growth.rows,
    "history": history.rows,
    "serving": serving.rows,
    "web": web.rows,
    "release": release.rows,
    "release-steps": steps.release_rows,
    "release-serving": release.serving_rows,
}
RESULTS = Path(__file__).with_name("results.json")


def main(names: list[str]) -> None:
    if strays := set(names) - set(GROUPS):
        sys.exit(f"unknown group {strays.pop()}; choose from {', '.join(GROUPS)}")
    rows = []
    for name in names or GROUPS:
        print(f"measuring {name}", file=sys.stderr)
        rows += GROUPS[name]()
    lines = [["work", "ours", "peer", "ratio", "target", "holds"], *(row.cells() for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    for line in lines:
        print("|", " | ".join(map(str.ljust, line, widths)), "|")
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    machine = f"{processor[1] if processor else platform.machine()}, {os.cpu_count()} cores"
    machine += f", Python {platform.python_version()}"
    figures = [row._asdict() | {"ratio": row.ratio, "holds": row.holds} for row in rows]
    RESULTS.write_text(json.dumps({"machine": machine, "rows": figures}, indent=1))
    print(f"\n{machine}. The same as JSON: benchmarks/{RESULTS.name}")


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ.update(XDG_DATA_HOME=home, XDG_CONFIG_HOME=home)
        main(sys.argv[1:])
