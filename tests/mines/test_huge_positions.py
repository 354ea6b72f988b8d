"""A position that cannot be counted costs little before it is refused."""

import subprocess
import sys
from random import Random

import pytest

from support import COMMAND

SIDE = 255
PEAK_OF_CHILD = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:]);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def lattice():
    """A number on every second cell of every second row, so that all are tied together."""
    dice = Random(1)
    cells = [(x, y) for y in range(SIDE) for x in range(SIDE)]
    mines = {(x, y) for x, y in cells if (x % 2 or y % 2) and dice.random() < 0.5}

    def face(x, y):
        if x % 2 or y % 2:
            return "H"
        return str(sum((x + dx, y + dy) in mines for dx in (-1, 0, 1) for dy in (-1, 0, 1)))

    rows = ["".join(face(x, y) for x in range(SIDE)) for y in range(SIDE)]
    return "\n".join([f"{SIDE}x{SIDE}x{len(mines)}", *rows])


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory in Linux's unit")
def test_a_huge_tangled_position_is_refused_in_little_memory():
    words = [sys.executable, "-c", PEAK_OF_CHILD, COMMAND, "mines", "analyze", "-"]
    done = subprocess.run(words, input=lattice(), capture_output=True, text=True, timeout=60)
    assert "too tangled" in done.stderr
    assert int(done.stdout) < 100 * 1024
