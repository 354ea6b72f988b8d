"""A link is a stranger's text."""

import re

import pytest

from fake_page import ADDRESS
from support import ENTER, ESC, command

LOST_AT_ONCE = "mines+--width+3+--height+3+--mines+8+--first-click+any+--seed+1"


def bankroll(page):
    return re.search(r"Bankroll ([0-9.]+)", page.text)[1]


async def deal(page):
    await page.press(ENTER)
    await page.wait(0.3)


async def deal_an_open_round(page):
    for _ in range(10):
        await deal(page)
        if "stand" in page.text:
            return
        await page.press("n")
    raise AssertionError(page.text)


async def test_a_link_starts_its_game_with_its_options(wide_page):
    page = await wide_page.open("missiles+--cannon-speed+100")
    await page.press(" ")
    [recording] = page.recordings()
    assert '"cannon_speed":100' in recording.read_text()


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("minse", "did you mean 'mines'"),
        ("mines+--width+999", "--width"),
        ("mines+--board+/etc/passwd", "No such option"),
        ("mines+--bot+x.py", "No such option"),
        ("mines+--record+x.rec", "No such option"),
        ("--config+x.toml", "No such option"),
        ("run+x.py", "unknown command"),
        ("blackjack+--bankroll+5", "cannot set your bankroll"),
        ("blackjack+--bet+5000", "more than the bankroll"),
        ("challenge+ABCD-EFGH-JKLM", "not a challenge code"),
        ("daily+mines+--date+2999-01-01", "2999"),
        ("resume", "no unfinished game"),
        ("%22", "no closing quotation"),
        ("%1b%5b2J%ff%00", "unknown command"),
        ("mines+--%1b]52;c;eA==%07", "No such option"),
        pytest.param("x" * 5000, "limit", id="long"),
    ],
)
async def test_a_bad_link_says_why_and_opens_the_menu(page, link, cause):
    await page.open(link)
    assert "That link does not work" in page.words
    assert cause in page.words
    assert "Blackjack" in page.text
    assert not page.sent("ended")
    assert not page.recordings()


async def test_a_link_that_opens_in_the_background_waits_for_its_player(wide_page):
    page = await wide_page.open("missiles", is_hidden=True)
    await page.wait(60)
    assert "PAUSED" in page.text
    assert not page.recordings()


async def test_a_link_that_asks_for_help_gets_it(page):
    await page.open("mines+--help")
    assert "--level" in page.text


async def test_a_link_to_a_daily_game_waits_and_uses_up_nothing(page):
    await page.open("daily+mines")
    await page.wait(30)
    assert "Ready" in page.text
    assert not page.recordings()


@pytest.mark.parametrize(
    "link", ["mines", "mines+--level+beginner+--seed+4", "daily+mines+--date+2027-03-01"]
)
async def test_a_reload_goes_on_with_the_links_game(page, calendar, link):
    await page.open(link)
    await page.press(" ", "\x1b[H", "f")
    [recording] = page.recordings()
    await page.open(link)
    assert "PAUSED" in page.text
    await page.press("p", "f")
    assert page.recordings() == [recording]
    assert " end\n" not in recording.read_text()


async def test_a_reload_goes_on_with_a_first_try(page, calendar):
    await page.open("daily+mines")
    await page.press(ENTER)
    await page.open("daily+mines")
    assert "PAUSED" in page.text
    assert "unranked" not in page.text
    assert len(page.recordings()) == 1


@pytest.mark.parametrize("link", ["mines+--level+expert", "mines+--seed+3", "mines+--autopilot"])
async def test_a_link_to_another_game_leaves_the_one_in_play_to_continue(page, link):
    await page.open("mines")
    await page.press(" ")
    [recording] = page.recordings()
    await page.send("link", link=link)
    assert "PAUSED" not in page.text
    assert " end\n" not in recording.read_text()
    await page.send("link", link="mines")
    assert "PAUSED" in page.text


async def test_a_link_cannot_undo_or_replace_an_open_round(page):
    await page.open("blackjack+--deal-speed+1")
    await deal_an_open_round(page)
    before = bankroll(page)
    await page.open("blackjack+--decks+1")
    assert "Finish this round first" in page.text
    assert bankroll(page) == before
    assert len(page.recordings()) == 1


async def test_a_link_to_a_stacked_shoe_leaves_the_bankroll_alone(page):
    await page.open("blackjack+--shoe+A,9,K,7+--bet+1000+--deal-speed+1")
    await deal(page)
    assert bankroll(page) == "2500.00"
    await page.open("blackjack")
    assert bankroll(page) == "1000.00"


async def test_a_links_options_become_no_setting_and_no_offer_of_the_menu(page):
    await page.open("mines+--level+expert")
    await page.press(" ", ESC)
    assert page.sent("home")
    await page.open()
    await page.press("j", "j", "j")
    assert "pocket" in page.text
    assert not (page.folder / "config.toml").exists()


async def test_a_link_may_name_a_lesson(page):
    await page.open("blackjack+learn+soft")
    assert "Soft totals" in page.text


async def test_a_copied_result_holds_a_link_to_the_same_game(page, new_page):
    await page.open(LOST_AT_ONCE)
    await page.press(" ")
    await page.wait(2)
    await page.tap("copy")
    assert "Copied" in page.text
    assert "quit" not in page.text
    [copied] = page.sent("copy")
    address, link = copied["text"].splitlines()[-1].split("#")
    assert address == ADDRESS
    friend = await new_page().open(link)
    assert "A tie: you both lost" in friend.text  # A code holds the first cell too.
    assert "not a challenge code" not in command("challenge", copied["text"]).stderr
