"""Fetches what the site needs through npm and pip, which know the user's mirrors and proxies."""

import shutil
import subprocess
import sys
import zipfile
from importlib.metadata import version
from pathlib import Path

from arcade_ecs.engine.errors import BadInput

PURE_LIBRARIES = (
    "click",
    "esper",
    "filelock",
    "platformdirs",
    "prompt_toolkit",
    "tomlkit",
    "wcwidth",
)
"""The site gets the versions of these that are installed."""
MSGSPEC = "msgspec==0.23.0"
"""Not every release has a wheel for Pyodide."""
PYODIDE_TAGS = ("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32")
"""These belong to the version of Pyodide in package.json."""
LONGEST_STEP_S = 900


def find_program(name: str) -> str:
    path = shutil.which(name)
    if path is None:
        raise BadInput(
            f"building a site needs {name}, which is not on the PATH. "
            "Install Node.js 18 or later, with npm: https://nodejs.org"
        )
    return path


def run_step(command: list[str], *, failure: str) -> None:
    """Run a program quietly. If it fails, the error has `failure` and the program's own words."""
    try:
        finished = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=LONGEST_STEP_S,
        )
    except subprocess.TimeoutExpired:
        raise BadInput(f"{failure}: no end after {LONGEST_STEP_S // 60} minutes") from None
    if finished.returncode:
        lines = [f"  {line[:200]}" for line in finished.stderr.splitlines() if line.strip()]
        raise BadInput("\n".join([f"{failure}:", *lines[-12:]]))


def fetch_npm_packages(workshop: Path) -> Path:
    """Install the packages that package.json pins, and give the folder that holds them."""
    shutil.copyfile(Path(__file__).with_name("package.json"), workshop / "package.json")
    flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline", "--loglevel=error"]
    retries = ["--fetch-retries=1", "--fetch-retry-mintimeout=1000"]
    run_step(
        [find_program("npm"), "install", f"--prefix={workshop}", *flags, *retries],
        failure="npm could not fetch Pyodide and xterm.js. Check the network. npm said",
    )
    return workshop / "node_modules"


def fetch_libraries(workshop: Path, target: Path) -> None:
    """Unpack the libraries' wheels for Pyodide into `target`."""
    wheels = workshop / "wheels"
    requirements = [MSGSPEC, *(f"{name}=={version(name)}" for name in PURE_LIBRARIES)]
    pip = [sys.executable, "-P", "-m", "pip", "--disable-pip-version-check", "--retries=1"]
    flags = ["--no-deps", "--only-binary=:all:", f"--dest={wheels}", *PYODIDE_TAGS]
    run_step(
        [*pip, "download", *flags, *requirements],
        failure="pip could not fetch the Python libraries. Check the network. pip said",
    )
    for path in wheels.iterdir():
        with zipfile.ZipFile(path) as wheel:
            wheel.extractall(target)
