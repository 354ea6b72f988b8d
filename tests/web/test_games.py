"""The games, as a browser plays them."""

import json
import re
import subprocess
import sys
from pathlib import Path

from browsing import ROOT
from playing import LOST_AT_ONCE, download_data, in_a_terminal, in_pyodide

SAME_GAMES = Path(__file__).with_name("same_games.py")
VERIFY = """
from pathlib import Path
from arcade_ecs.assembly import new_arcade
from arcade_ecs.storage.folders import Folders

arcade = new_arcade(Folders.within(Path("/tmp/data")), threaded=False)
paths = sorted(Path("/tmp").glob("*.rec"))
for path in paths:
    arcade.playback(path).finish()
len(paths)
"""
HOLD_A_LOCK = """
from pathlib import Path
from arcade_ecs.storage.locks import Locks

locks = Locks(Path("/tmp/locks"))
held = locks.claim(Path("/tmp/game.rec"))
while_held = locks.is_claimed(Path("/tmp/game.rec"))
held.release()
f"{while_held} {locks.is_claimed(Path('/tmp/game.rec'))}"
"""
HOLD_JOBS_BACK = """() => {
    const post = Worker.prototype.postMessage;
    self.held = [];
    self.solved = 0;
    Worker.prototype.postMessage = function (job) {
        this.addEventListener("message", ({ data }) => { self.solved += Boolean(data.bytes); });
        self.held.push(() => post.call(this, job));
    };
    self.letGo = () => { Worker.prototype.postMessage = post; self.held.forEach((go) => go()); };
}"""
COUNT_SOUNDS = """
    window.sounds = 0;
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function () { window.sounds++; start.call(this); };
"""


def test_a_terminals_recordings_verify_in_a_browser(browser, site):
    paths = sorted((ROOT / "tests/recordings").rglob("*.rec"))
    files = {f"/tmp/{number}.rec": path.read_text() for number, path in enumerate(paths)}
    assert in_pyodide(browser, site, VERIFY, files) == len(paths) > 4


def test_a_day_or_a_seed_gives_the_same_game_as_in_a_terminal(browser, site):
    at_home = subprocess.check_output([sys.executable, SAME_GAMES], timeout=300)
    in_a_browser = in_pyodide(browser, site, f"{SAME_GAMES.read_text()}\nfingerprints()")
    assert json.loads(in_a_browser) == json.loads(at_home)


def test_one_arcade_cannot_open_a_recording_twice(browser, site):
    assert in_pyodide(browser, site, HOLD_A_LOCK) == "True False"


def test_every_game_plays_and_its_recording_verifies_in_a_terminal(visit, tmp_path):
    games = {
        "missiles": ("space fire", ["Space"]),
        "siege": ("WAVE 1", ["Space"]),
        "mines+--no-guess": ("space open", ["Space"]),
        "duel": ("stand", ["d", "s", "s"]),
        "blackjack+--coach": ("Bankroll", ["Enter"]),
        "mines+learn": ("esson", ["Enter"]),
        "blackjack+learn": ("esson", ["Enter"]),
    }
    tab = visit()
    for link, (words, keys) in games.items():
        tab.wait_for("Settings")
        tab.page.evaluate("link => location.hash = link", link)
        tab.wait_until(lambda: "Settings" not in tab.text(), "game")
        tab.wait_for(words)
        before = tab.text()
        tab.press(*keys)
        tab.wait_until(lambda before=before: tab.text() != before, "answer")
        tab.press("Escape")
    tab.wait_for("Settings")
    download_data(tab, tmp_path)
    recordings = list(tmp_path.glob("arcade-ecs/recordings/*.rec"))
    assert len(recordings) >= 5
    for path in recordings:
        assert "verified" in in_a_terminal(tmp_path, "replay", path, "--verify")


def test_keys_are_answered_while_a_solver_works(visit):
    tab = visit("mines+--level+expert+--no-guess+--seed+1")
    tab.wait_for("space open")
    [worker] = tab.page.workers
    worker.evaluate(HOLD_JOBS_BACK)
    tab.press("Space")
    tab.wait_until(lambda: worker.evaluate("held.length"), "job")
    tab.press("m")
    tab.wait_for("Sound off")
    worker.evaluate("letGo()")
    tab.wait_until(lambda: re.search(r"▌[1-8]", tab.text()), "open cell")
    assert worker.evaluate("solved")


def test_a_lost_game_is_reviewed(visit):
    tab = visit(LOST_AT_ONCE)
    tab.wait_for("space open")
    tab.press("Space")
    tab.wait_for("GAME OVER")
    tab.press("v")
    tab.wait_for("move 1/1")
    tab.wait_until(lambda: "Thinking" not in tab.text(), "remark")
    assert "%" in tab.text() or "guess" in tab.text()


def test_a_held_key_steers_until_it_comes_up_and_a_click_fires(visit, tmp_path):
    tab = visit("siege")
    tab.wait_for("WAVE 1")

    def has_steered_and_fired():
        if "PAUSED" in tab.text():  # A busy machine has stalled the game.
            tab.press("Enter")
        tab.page.keyboard.press("ArrowUp", delay=600)
        tab.page.mouse.click(*tab.point(30, 12))
        download_data(tab, tmp_path)
        recordings = "".join(path.read_text() for path in tmp_path.rglob("*.rec"))
        return {"Hold", "Release", "FireAt"} <= set(re.findall(r'act \["(\w+)"', recordings))

    assert tab.wait_until(has_steered_and_fired, "held key")


def test_a_game_sounds_once_a_key_has_been_pressed(visit):
    tab = visit()
    tab.wait_for("Settings")
    tab.page.evaluate(f"() => {{ {COUNT_SOUNDS} }}")
    tab.press("ArrowDown", "ArrowDown")
    tab.wait_for("pocket")
    tab.press("Enter")
    assert tab.wait_until(lambda: tab.page.evaluate("sounds"), "sound")
