"""A player downloads their data, and loads it again."""

import json
import shutil
import sqlite3
from contextlib import closing
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from arcade_ecs.web import data_file
from support import ESC, command

RELEASED = Path(__file__).parents[1] / "released"
LOST_AT_ONCE = "mines+--width+3+--height+3+--mines+8+--first-click+any"


def zip_of(files):
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


async def download(page):
    await page.send("export")
    return page.sent("download")[-1]["bytes"]


async def leave_a_game(page):
    await page.open("mines+--level+expert")
    await page.press(" ", ESC)


@pytest.mark.exhaustive
async def test_the_terminal_arcade_opens_a_download(page, home):
    await page.open(LOST_AT_ONCE)
    await page.press(" ")
    ZipFile(BytesIO(await download(page))).extractall(home / "data")
    assert "3x3" in json.dumps(json.loads(command("scores", "--json").stdout))
    assert command("replay", "--verify").returncode == 0


async def test_a_download_brings_the_game_in_play_to_an_empty_browser_unasked(page, new_page):
    await page.open("mines+--level+expert")
    await page.press(" ")
    other = await new_page().open("mines")
    await other.send("import", bytes=await download(page))
    assert "Continue" in other.text
    assert "expert" in other.text


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("folder", ["version-3/player", "version-2/player", "data/arcade-ecs"])
async def test_a_released_folder_loads(page, tmp_path, folder):
    packed = Path(shutil.make_archive(tmp_path / "old", "zip", RELEASED / folder))
    await page.open()
    await page.send("import", bytes=packed.read_bytes())
    assert page.sent("notice") == [{"type": "notice", "text": "Your data is loaded."}]
    assert len(page.recordings()) == len(list((RELEASED / folder).rglob("*.rec")))
    assert "Blackjack" in page.text


async def test_loading_over_data_asks_first_and_no_changes_nothing(page):
    await leave_a_game(page)
    before = page.files()
    await page.send("import", bytes=zip_of({"config.toml": 'theme = "light"'}))
    assert "Replace your games" in page.words
    await page.tap("no")
    assert page.files() == before


async def test_data_that_is_replaced_is_downloaded_first(page):
    await leave_a_game(page)
    [recording] = page.recordings()
    await page.send("import", bytes=zip_of({"config.toml": 'theme = "light"'}))
    await page.tap("yes")
    assert not page.recordings()
    assert "Continue" not in page.text
    [copy] = page.sent("download")
    assert f"arcade-ecs/recordings/{recording.name}" in ZipFile(BytesIO(copy["bytes"])).namelist()


def newer_database():
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("PRAGMA user_version = 99")
        return database.serialize()


BAD_FILES = {
    "not a zip": b"hello",
    "damaged": zip_of({"config.toml": "# " * 99})[:45] + zip_of({"config.toml": "#" * 198})[45:-9],
    "holds no": zip_of({"photo.jpg": "x"}),
    "leads out": zip_of({"config.toml": "", "../../x": "x"}),
    "'/tmp/x' leads out": zip_of({"config.toml": "", "/tmp/x": "x"}),
    "out of its folder": zip_of({"config.toml": "", "..\\x": "x"}),
    "more than one": zip_of({"a/scores.db": "", "b/scores.db": ""}),
    "unpacks to more": zip_of({"config.toml": "", "big": bytes(2 << 20)}),
    "cannot be unpacked": zip_of({"config.toml": "", "a": "", "a/b": ""}),
    "scores.db is damaged": zip_of({"scores.db": "x" * 5000}),
    "newer": zip_of({"scores.db": newer_database()}),
    "config.toml": zip_of({"config.toml": "[mines]\nlevel = 'none'"}),
}


@pytest.mark.parametrize("cause", BAD_FILES)
async def test_a_bad_file_is_refused_by_its_cause_and_the_game_goes_on(page, monkeypatch, cause):
    monkeypatch.setattr(data_file, "MOST_BYTES", 1 << 20)
    await page.open("mines")
    await page.press(" ")
    before = page.files()
    await page.send("import", bytes=BAD_FILES[cause])
    [notice] = page.sent("notice")
    assert cause in notice["text"]
    assert page.files() == before
    assert "flag" in page.labels


async def test_data_can_be_downloaded_after_the_arcade_has_stopped(page):
    await leave_a_game(page)
    (page.folder / "config.toml").write_text("[broken")
    await page.open()
    assert "config.toml" in page.sent("ended")[0]["text"]
    assert len(ZipFile(BytesIO(await download(page))).namelist()) > 2
