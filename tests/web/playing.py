"""What the tests of games, links and storage share."""

import os
import subprocess
from zipfile import ZipFile

from browsing import COMMAND

LOST_AT_ONCE = "mines+--width+3+--height+3+--mines+8+--first-click+any+--seed+1"
_IN_PYODIDE = """async ([build, code, files]) => {
    const { startPython } = await import(new URL(`${build}/python.js`, location.href));
    const { pyodide } = await startPython();
    for (const [path, text] of Object.entries(files)) pyodide.FS.writeFile(path, text);
    return pyodide.runPython(code, { globals: pyodide.toPy({ __name__: "test" }) });
}"""


def in_pyodide(browser, site, code, files=None):
    """The value of some code's last expression, in the site's Python with no arcade running."""
    [worker] = site.folder.glob("*/worker.js")
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{site.url}{worker.parent.name}/site.json")
        return page.evaluate(_IN_PYODIDE, [site.url + worker.parent.name, code, files or {}])


def download_data(tab, folder):
    """Unpacks the player's data into that folder, and gives the zip file."""
    with tab.page.expect_download() as download:
        tab.page.locator("#download").dispatch_event("click")
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    with ZipFile(path) as archive:
        archive.extractall(folder)
    return path


def in_a_terminal(data_home, *words):
    """What a command of the terminal arcade prints, for the data in that folder."""
    homes = {f"XDG_{kind}_HOME": str(data_home) for kind in ("DATA", "CONFIG", "CACHE")}
    finished = subprocess.run(
        [COMMAND, *words], env=os.environ | homes, capture_output=True, text=True, timeout=120
    )
    assert finished.returncode == 0, finished.stderr
    return finished.stdout


def open_a_cell(tab):
    """Makes the first move of a game of Minesweeper, and waits until the browser has stored it."""
    tab.wait_for("space open")
    tab.press("Space")
    tab.wait_until(lambda: any(name.endswith(".rec") for name in stored_files(tab)), "recording")


def stored_files(tab):
    """The names of the files in the browser's storage, for all sites of the origin."""
    return tab.page.evaluate("""async () => {
        const done = (request) => new Promise((resolve) => {
            request.onsuccess = () => resolve(request.result);
        });
        const names = [];
        for (const { name } of await indexedDB.databases()) {
            const database = await done(indexedDB.open(name));
            const files = database.transaction("FILE_DATA").objectStore("FILE_DATA");
            names.push(...await done(files.getAllKeys()));
            database.close();
        }
        return names;
    }""")
