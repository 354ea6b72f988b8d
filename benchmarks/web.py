"""The site in Chromium: its download, its start and Siege's frames. Needs npm and chromium."""

import gzip
import shutil
import sys
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from arcade_ecs.web.build.downloads import fetch_npm_packages
from table import Row, in_turns

sys.path.append(str(Path(__file__).parents[1] / "tests/web"))
from browsing import DESKTOP, Site, Tab, build, launch, serve

SIEGE_S = 10
_PAGES = ("", "stock/", "compiled/")
_BARE_PAGE = """<p>Loading</p>
<script>new Worker("bare.js", { type: "module" })</script>"""
_BARE_WORKER = """
import { loadPyodide } from "./pyodide/pyodide.js";
import createPyodideModule from "./pyodide/pyodide.asm.js";
const archive = fetch("arcade.zip").then((response) => response.bytes());
const pyodide = await loadPyodide({ createPyodideModule, indexURL: "pyodide/" });
pyodide.FS.writeFile("/arcade.zip", await archive);
pyodide.runPython("import sys; sys.path.append('/arcade.zip'); import prompt_toolkit");
postMessage({ type: "ready" });
"""
_LISTENER = """
window.times = { ready: [], output: [] };
window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data }) => times[data.type]?.push(performance.now()));
  }
  postMessage(message) {
    super.postMessage(message.columns ? { ...message, columns: 100, rows: 30 } : message);
  }
};
"""
"""Notes when the worker's messages come, and holds the screen to 100×30."""
_FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0]?.startTime"


def rows() -> list[Row]:
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = build(Path(scratch, "site"))
        _add_bare_pages(folder, Path(scratch))
        with serve(folder) as site, launch(playwright) as browser:
            megabytes = _download_mb(browser, site)
            pages = {name: partial(_start, browser, site.url + name) for name in _PAGES}
            ours, stock, compiled = map(_medians, in_turns(pages).values())
            frames = _siege_frames(browser, site)
    paint_ms, menu_ms = ours
    line_ms, stock_ms = stock
    _, compiled_ms = compiled
    return [
        Row("web: progress shows", "ms", paint_ms, "a page of one line", line_ms, "<= 2", 100),
        Row("web: the download, gzipped", "MB", megabytes, target="<= 10"),
        Row("web: the menu", "ms", menu_ms, "Pyodide and prompt_toolkit", stock_ms, "<= 1.5"),
        Row("web: the menu", "ms", menu_ms, "the same, with our compiled stdlib", compiled_ms),
        Row("web: Siege at 100×30", "frames a second", frames, target=">= 30"),
    ]


def _add_bare_pages(folder: Path, scratch: Path) -> None:
    """Two pages that only start Pyodide, and import the site's compiled prompt_toolkit."""
    [files] = [archive.parent for archive in folder.glob("*/arcade.zip")]
    for name in ("stock", "compiled"):
        shutil.copytree(files, folder / name)
        (folder / name / "index.html").write_text(_BARE_PAGE)
        (folder / name / "bare.js").write_text(_BARE_WORKER)
    stock_stdlib = fetch_npm_packages(scratch) / "pyodide/python_stdlib.zip"
    shutil.copy(stock_stdlib, folder / "stock/pyodide")


def _open(browser: Browser, url: str) -> Tab:
    """A first visit, once its worker is ready. Closing the page drops all that it stored."""
    tab = Tab(browser.new_page(**DESKTOP))
    tab.page.add_init_script(_LISTENER)
    tab.page.goto(url)
    tab.page.wait_for_function("times.ready.length", polling=250)
    return tab


def _start(browser: Browser, url: str) -> tuple[float, float]:
    """The milliseconds to the first paint, and to the worker's being ready."""
    with _open(browser, url).page as page:
        return page.evaluate(_FIRST_PAINT), page.evaluate("times.ready[0]")


def _medians(starts: list[tuple[float, float]]) -> tuple[float, ...]:
    return tuple(map(median, zip(*starts, strict=True)))


def _download_mb(browser: Browser, site: Site) -> float:
    """All that a first visit fetches, with what it keeps for visits with no network."""
    with _open(browser, site.url).page as page:
        page.wait_for_function("navigator.serviceWorker.controller")
    paths = [site.folder / (name or "index.html") for name in site.asked_files()]
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in paths) / 1e6


def _siege_frames(browser: Browser, site: Site) -> float:
    """A frame in which no cell has changed is not sent, so this is a wave with no lull."""
    tab = _open(browser, f"{site.url}#siege+--wave+20+--autopilot+--seed+1")
    with tab.page as page:
        tab.wait_for("WAVE 20")
        page.wait_for_timeout(3000)  # The first warheads are then in the air.
        page.evaluate("times.output = []")
        page.wait_for_timeout(SIEGE_S * 1000)
        times = page.evaluate("times.output")
    return round(1000 * (len(times) - 1) / (times[-1] - times[0]))
