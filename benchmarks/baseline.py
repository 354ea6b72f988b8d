"""Installs an earlier commit of this repository, to be measured beside today's code."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


@contextmanager
def installed(commit: str, extras: str = "") -> Iterator[str]:
    """Gives that commit's `arcade-ecs` command, in an environment that is thrown away."""
    repository = Path(__file__).parents[1]
    with TemporaryDirectory() as folder:
        archive = Path(folder, "source.tar.gz")
        environment = Path(folder, "environment")
        for command in (
            ["git", "-C", repository, "archive", "--prefix=source/", "-o", archive, commit],
            [sys.executable, "-m", "venv", environment],
            [environment / "bin" / "pip", "install", "--quiet", f"{archive}{extras}"],
        ):
            subprocess.run(command, check=True)
        yield str(environment / "bin" / "arcade-ecs")
