"""Builds and serves a site, and reads a tab of Chromium as a player would."""

import os
import shutil
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

ROOT = Path(__file__).parents[2]
COMMAND = Path(sys.executable).with_name("arcade-ecs")
PATIENCE_S = 120
PATH = "/some/deep%20path/"
"""Every site is served below this, since it must work under any path."""
DESKTOP = {"viewport": {"width": 1100, "height": 700}}
PHONE = {
    "viewport": {"width": 390, "height": 844},
    "device_scale_factor": 2,
    "has_touch": True,
    "is_mobile": True,
}
RECORD_INPUT = """
window.sent = [];
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message) {
  if (/;\\d:[123]/.test(message.text)) sent.push(message.text);
  post.call(this, message);
};
0"""
"""A script after which `sent` lists the keys that the page gives the arcade."""


def web(*words, command=COMMAND, **keywords):
    """Run `arcade-ecs web`, and give the finished process."""
    words = [command, "web", *words]
    return subprocess.run(words, capture_output=True, text=True, timeout=600, **keywords)


def build(folder, *words, **keywords):
    finished = web(folder, *words, **keywords)
    assert finished.returncode == 0, finished.stderr
    return Path(folder)


def find_chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    """With no graphics card, WebGL needs Chromium's own software renderer."""
    flags = ["--enable-unsafe-swiftshader", "--disable-quic", "--no-proxy-server"]
    return playwright.chromium.launch(executable_path=find_chromium(), args=flags)


class _Handler(SimpleHTTPRequestHandler):
    """A plain file host, which like many does not know the type of .mjs."""

    def __init__(self, site, *arguments):
        self.site = site
        self.extensions_map = {".mjs": "application/octet-stream", ".wasm": site.wasm_type}
        super().__init__(*arguments, directory=os.fspath(site.folder))

    def do_GET(self):
        self.site.asked.append(self.path)
        if not self.site.is_up:
            self.close_connection = True
        elif self.path.startswith(PATH):
            self.path = self.path.removeprefix(PATH[:-1])
            super().do_GET()
        else:
            self.send_error(404)

    def log_message(self, *arguments):
        pass


class Site:
    """A folder that is being served. A test may change `folder`, or clear `is_up`."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.is_up = True
        self.wasm_type = "application/wasm"
        self.asked = []
        self.url = ""

    def asked_files(self):
        return {path.removeprefix(PATH) for path in self.asked}


@contextmanager
def serve(folder):
    site = Site(folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, site)) as server:
        server.handle_error = lambda *_: None  # A closed tab breaks its connections.
        site.url = f"http://127.0.0.1:{server.server_port}{PATH}"
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield site
        finally:
            server.shutdown()


class Tab:
    """One page of the site. `page` is Playwright's, and `errors` are its uncaught exceptions."""

    def __init__(self, page):
        self.page = page
        self.errors = []
        page.set_default_timeout(PATIENCE_S * 1000)
        page.on("pageerror", self.errors.append)

    def text(self):
        return self.page.evaluate("window.arcade?.text() ?? ''")

    def messages(self):
        """What the page itself says over the screen: progress, a notice, or why it has ended."""
        return "\n".join(self.page.locator("#cover:visible, #notice:visible").all_inner_texts())

    def wait_until(self, condition, wanted="the condition"):
        deadline = time.monotonic() + PATIENCE_S
        while not (result := condition()):
            has_time = time.monotonic() < deadline and not self.errors
            assert has_time, f"no {wanted}: {self.errors}\n{self.messages()}\n{self.text()}"
            self.page.wait_for_timeout(40)
        return result

    def wait_for(self, words):
        """Wait for words on the screen, or in the page's own messages."""
        self.wait_until(lambda: words in self.text() or words in self.messages(), repr(words))

    def press(self, *keys):
        """Keys have Playwright's names, such as `a`, `Enter` and `Shift+ArrowLeft`."""
        for key in keys:
            self.page.keyboard.press(key)

    def size(self):
        """The screen's columns and rows."""
        return self.page.evaluate("[arcade.size().columns, arcade.size().rows]")

    def point(self, column, row):
        """The middle of a cell, on the page."""
        box = self.page.locator(".xterm-screen").bounding_box()
        columns, rows = self.size()
        x = box["x"] + (column + 0.5) * box["width"] / columns
        y = box["y"] + (row + 0.5) * box["height"] / rows
        return x, y

    def find(self, words):
        """The column and the row at which some words begin, once they show."""

        def place():
            lines = enumerate(self.text().split("\n"))
            return next(((line.index(words), row) for row, line in lines if words in line), None)

        return self.wait_until(place, repr(words))

    def click(self, words, button="left"):
        self.page.mouse.click(*self.point(*self.find(words)), button=button)

    def tap(self, words):
        self.page.touchscreen.tap(*self.point(*self.find(words)))

    def button(self, label):
        return self.page.get_by_role("button", name=label, exact=True)
