"""What a browser offers in the place of a terminal's own things, and what it leaves out."""

import asyncio
import pickle
import wave
from functools import partial
from io import BytesIO
from pathlib import Path
from types import SimpleNamespace

import pytest

from arcade_ecs.engine.scheduler import Scheduler
from arcade_ecs.web import solvers
from support import ENTER, ESC

CATCH = Path(__file__).parents[2] / "examples" / "catch.py"
LOST_AT_ONCE = "mines+--width+3+--height+3+--mines+8+--first-click+any+--seed+1"


@pytest.mark.parametrize("link", ["", "mines"])
async def test_nothing_offers_to_quit_and_no_key_does(wide_page, link):
    page = await wide_page.open(link)
    assert "quit" not in page.text.lower()
    await page.press("q", "\x03", "\x1a", "?")
    assert "esc back" in page.text
    assert "quit" not in page.text.lower()


async def test_a_finished_game_offers_no_clip(page):
    await page.open(LOST_AT_ONCE)
    await page.press(" ")
    assert "watch" in page.labels
    assert "clip" not in page.labels


async def test_the_help_of_the_replays_names_no_shell_command(page):
    await page.open()
    await page.press("\x1b[F", "k", "k", ENTER, "?")
    assert "Old replays" in page.text
    assert "arcade-ecs" not in page.text


async def test_a_saved_board_is_downloaded(page):
    await page.open("mines")
    await page.press(" ", "x")
    assert "downloads" in page.text
    assert any(b"*" in message["bytes"] for message in page.sent("download"))


async def test_tunes_come_as_wave_files_until_the_sound_is_muted(page):
    await page.open(LOST_AT_ONCE)
    [start] = page.sent("sound")
    with wave.open(BytesIO(start["wav"])) as file:
        assert file.getnframes() > 1000
    await page.press("m", " ")
    assert len(page.sent("sound")) == 1


async def test_a_hidden_tab_pauses_its_game(wide_page):
    page = await wide_page.open("missiles")
    await page.send("hidden")
    assert "PAUSED" in page.text
    await page.tap("go on")
    assert "PAUSED" not in page.text


async def test_buttons_alone_lead_from_the_menu_through_a_game_and_back(page):
    await page.open()
    await page.tap("↓")
    await page.tap("↓")
    await page.tap("play")
    assert {"open", "flag", "←", "→", "↑", "↓", "menu"} <= set(page.labels)
    await page.tap("open")
    await page.tap("help")
    await page.tap("back")
    await page.tap("menu")
    assert "Continue" in page.text


async def test_a_button_follows_the_players_own_keys(page):
    page.folder.mkdir()
    (page.folder / "config.toml").write_text('[mines.keys]\nopen = "ctrl-o"\n')
    await page.open("mines")
    await page.tap("open")
    assert page.recordings()


async def test_the_page_is_told_the_size_that_a_game_needs_and_when_text_is_wanted(page):
    await page.open("missiles")
    assert page.sent("buttons")[-1]["needs"] == {"columns": 80, "rows": 18}
    await page.press(ESC)
    assert not page.sent("buttons")[-1]["typing"]
    await page.press("\x1b[200~ABCD\x1b[201~")
    assert page.sent("buttons")[-1]["typing"]


async def test_a_site_of_one_game_opens_it_keeps_it_and_lists_no_other(new_page):
    page = await new_page(game_file=str(CATCH)).open()
    await page.press("\x1b[D")
    await page.open()
    assert "PAUSED" in page.text
    await page.press(ESC)
    assert "Catch" in page.text
    assert "Blackjack" not in page.text
    await page.send("link", link="blackjack")
    assert "That link does not work" in page.words


@pytest.mark.sampled(every=5)
@pytest.mark.parametrize(
    ("link", "keys"),
    [
        ("mines+--no-guess", " t"),
        ("mines+learn", "\r\r\r\r"),
        ("blackjack+--coach+--count+--shoe+10,9,6,8", "\rtsc"),
        ("blackjack+--drill+indexes", "\r\r"),
        ("duel", "dt"),
        (LOST_AT_ONCE, " v"),
        ("blackjack+--autopilot", "mmm"),
        ("duel+--autopilot", "mm"),
        ("mines+--autopilot", "mm"),
    ],
)
async def test_every_solvers_job_can_cross_to_the_second_worker(page, monkeypatch, link, keys):
    crossed = []

    def think(scheduler, job, then):
        value = pickle.loads(second_worker({"bytes": pickle.dumps(job)}))
        crossed.append(job)
        scheduler.call_later(0, then, value)

    monkeypatch.setattr(Scheduler, "think", think)
    await page.open(link)
    for key in keys:
        await page.press(key)
        await page.wait(1.5)
    assert crossed
    assert not page.sent("ended")


def second_worker(job):
    return solvers.answer(SimpleNamespace(to_py=lambda: job["bytes"]))


async def test_a_solvers_job_goes_out_and_its_value_comes_back():
    jobs = []
    values = []
    solver = solvers.Solver(jobs.append)
    solver.new_scheduler(pytest.fail).think(partial(pow, 2, 10), values.append)
    [job] = jobs
    assert values == []
    solver.take_answer({"number": job["number"], "bytes": second_worker(job)})
    assert values == [1024]


@pytest.mark.parametrize(
    ("job", "outcome"), [(lambda: 5, int), (partial(int, "five"), ValueError)], ids=["own", "bad"]
)
async def test_a_job_that_the_second_worker_cannot_do_is_done_by_the_first(job, outcome):
    done = asyncio.get_running_loop().create_future()
    jobs = []
    solver = solvers.Solver(jobs.append)
    solver.new_scheduler(done.set_result).think(job, done.set_result)
    for sent in jobs:
        solver.take_answer({"number": sent["number"], "bytes": second_worker(sent)})
    assert isinstance(await asyncio.wait_for(done, 30), outcome)
