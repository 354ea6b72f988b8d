"""Links as people retype them and chat programs change them, and what a link says of itself."""

import pytest

from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.engine.events import Outcome
from arcade_ecs.sharing import codes
from support import ENTER


def daily_code(day, outcome=Outcome.WON, score=-41_200):
    challenge = codes.Challenge("mines", outcome, score, aided=False, day=day)
    return codes.encode(challenge, Catalogue().load("mines"))


@pytest.mark.parametrize(
    "link", ["mines+--theme+light", "--theme+light", "daily+--no-mouse", "resume+--theme+dark"]
)
async def test_a_link_cannot_change_the_look(page, link):
    await page.open(link)
    assert "a link cannot change the look or the sound" in page.words
    assert "Blackjack" in page.text


@pytest.mark.parametrize("link", ["DAILY+MINES", "daily%2Bmines", "Daily%2bMinesweeper"])
async def test_capitals_and_an_encoded_plus_open_the_same_game(page, link):
    await page.open(link)
    assert "Ready" in page.text
    assert "friend" not in page.text


async def test_a_lesson_may_be_named_in_capitals(page):
    await page.open("BLACKJACK+LEARN+SOFT")
    assert "Soft totals" in page.text


@pytest.mark.parametrize("form", ["Challenge+{}", "challenge%2B{}", "{}", "{}."])
async def test_a_code_opens_with_or_without_its_command(page, calendar, form):
    await page.open(form.format(daily_code(calendar.today).lower()))
    assert "Ready" in page.text


async def test_a_bare_code_with_a_slip_is_refused_as_a_code(page):
    await page.open("ABCD-EFGH-JKLM")
    assert "not a challenge code" in page.words


@pytest.mark.parametrize(
    ("outcome", "score", "words"),
    [(Outcome.WON, -41_200, "to beat 41.20 s"), (Outcome.LOST, None, "they lost")],
)
async def test_the_ready_page_has_a_friends_result(new_page, calendar, outcome, score, words):
    page = await new_page(size=(40, 30)).open(daily_code(calendar.today, outcome, score))
    assert f"From a friend: {words}" in page.text
    assert not page.recordings()
    await page.press(ENTER)
    assert page.recordings()


@pytest.mark.parametrize("columns", [44, 80])
async def test_a_links_help_keeps_each_sentence_whole_and_has_no_look(new_page, columns):
    page = await new_page(size=(columns, 50)).open("missiles+--help")
    sentence = "--reload T Time between two shots. [default: 250ms]"
    assert sentence in page.words
    assert "#missiles [OPTIONS]" in page.text
    assert "+ stands for a space" in page.words
    assert "--theme" not in page.text
