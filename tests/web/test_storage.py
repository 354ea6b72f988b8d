"""Nothing that a player has in a browser is lost."""

import json
import shutil

from browsing import ROOT, build, serve
from playing import download_data, in_a_terminal, open_a_cell, stored_files

REFUSE_STORAGE = b"indexedDB.open = () => { throw new DOMException('no', 'SecurityError'); };\n"
FILL_STORAGE = """() => {
    self.put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
}"""


def test_a_second_tab_waits_and_takes_over_the_game_of_a_closed_one(visit):
    first = visit("mines+--level+expert")
    open_a_cell(first)
    second = visit(context=first.page.context)
    second.wait_for("open in another tab")
    first.page.close()
    second.wait_for("Continue")
    second.wait_for("expert")


def test_a_reload_keeps_a_saved_setting(visit):
    tab = visit()
    tab.click("Settings")
    tab.click("ASCII only")
    tab.click("Save as defaults")
    tab.wait_until(lambda: any(name.endswith("config.toml") for name in stored_files(tab)))
    tab.page.reload()
    tab.wait_for("Blackjack")
    assert tab.text().isascii()


def test_a_download_opens_in_a_terminal_and_in_another_browser(visit, tmp_path):
    tab = visit("mines+--width+3+--height+3+--mines+8+--first-click+opening")
    open_a_cell(tab)
    tab.wait_for("YOU WIN")
    packed = download_data(tab, tmp_path)
    assert "3x3" in json.dumps(json.loads(in_a_terminal(tmp_path, "scores", "--json")))
    tab.page.close()

    other = visit("mines+--level+expert")
    open_a_cell(other)
    other.page.set_input_files("#file", packed)
    other.wait_for("Replace your games")
    with other.page.expect_download():
        other.press("y")
    other.wait_for("Your data is loaded")
    [recording] = tmp_path.glob("arcade-ecs/recordings/*.rec")
    other.wait_until(lambda: any(recording.name in name for name in stored_files(other)))
    other.page.reload()
    other.click("Replays")
    other.wait_for("3x3")
    assert "expert" not in other.text()


def test_a_full_storage_is_said_once_and_play_is_kept_when_there_is_room(visit):
    tab = visit("mines+--level+expert")
    tab.wait_for("space open")
    [worker] = tab.page.workers
    worker.evaluate(FILL_STORAGE)
    tab.press("Space")
    tab.wait_for("storage is full")
    tab.page.locator("#dismiss").click()
    # Leaving a game writes to its recording. With this seed, no blackjack ends the round at once.
    tab.page.evaluate("location.hash = 'blackjack+--seed+1'")
    tab.wait_for("Bankroll")
    tab.press("Enter")
    tab.wait_until(lambda: "Your bet" not in tab.text(), "deal")
    assert not tab.messages()
    worker.evaluate("() => { IDBObjectStore.prototype.put = self.put; }")
    tab.press("Escape")
    tab.wait_until(lambda: any(name.endswith(".rec") for name in stored_files(tab)), "recording")


def test_a_refused_storage_is_said_and_the_arcade_plays(visit, built, tmp_path):
    shutil.copytree(built, tmp_path / "site")
    [script] = tmp_path.glob("site/*/storage.js")
    script.write_bytes(REFUSE_STORAGE + script.read_bytes())
    with serve(tmp_path / "site") as site:
        tab = visit("mines", site=site)
        tab.wait_for("refuses to keep data")
        tab.wait_for("space open")


def test_a_games_page_and_an_arcade_on_one_origin_have_their_own_data(visit, built, tmp_path):
    shutil.copytree(built, tmp_path / "site")
    build(tmp_path / "catch", "--game", ROOT / "examples/catch.py")
    shutil.move(tmp_path / "catch", tmp_path / "site/catch")
    with serve(tmp_path / "site") as site:
        arcade = visit("mines", site=site)
        open_a_cell(arcade)
        game = visit(site=site, context=arcade.page.context)
        game.page.goto(f"{site.url}catch/")
        game.find("Catch")  # On the screen, since the page names it while it loads.
        game.press("ArrowLeft", "Escape")
        game.wait_for("Continue")
        assert "Minesweeper" not in game.text()
        game.page.close()
        arcade.page.reload()
        arcade.wait_for("PAUSED")
