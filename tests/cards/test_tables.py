"""How both tables look and move."""

import re
from collections import Counter
from itertools import pairwise

import pytest
from msgspec.structs import replace

from arcade_cards.art.hands import fan
from arcade_cards.blackjack.events import AskForTip, Deal
from arcade_cards.blackjack.screen.layout import layout_for
from arcade_cards.duel.events import Hit, Stand
from arcade_cards.duel.screen import layout as duel_layout
from arcade_ecs.testing import play
from arcade_ecs.view.look_and_sound import RICHEST
from cards.blackjack_play import KEYS
from support import ASCII, MONOCHROME, PLAIN, picture, places

LOOKS = (RICHEST, replace(RICHEST, depth=8), replace(PLAIN, theme="light"), ASCII, MONOCHROME)
SIZES = [(54, 17), (60, 20), (70, 30), (79, 23), (80, 24), (80, 50), (100, 31), (120, 36)]
SIZES += [(131, 40), (160, 46), (200, 20), (200, 56), (250, 70)]


def after(world, actions):
    for action in actions:
        world.act(action)
        world.run()
    return world


def long_splits(start):
    """Four hands of 12, 7, 5 and 3 cards."""
    hands = ("A,A,A,A,A,A,A,A,4,A,A", "3,3,3,3,3,3", "4,4,4,5", "7,7")
    first, *others = hands
    world = start("blackjack", shoe=",".join(("2,K,2,Q,2,2", first, *others)))
    keys = "xxx" + "h" * 10 + "s" + "h" * 5 + "s" + "hhhs" + "h"
    return after(world, [Deal(), *map(KEYS.get, keys)])


@pytest.mark.exhaustive
@pytest.mark.parametrize("look", LOOKS)
def test_every_card_of_four_long_hands_shows_at_every_size(start, look):
    world = long_splits(start)
    for size in SIZES:
        screen = picture("blackjack", world, *size, look)
        ranks = Counter(re.findall(r"([2-7AK])[♠♥♦♣shdc]", screen))
        for rank, count in {"A": 10, "2": 4, "3": 6, "4": 4, "5": 1, "7": 2, "K": 1}.items():
            assert ranks[rank] >= count, (size, rank, screen)
        assert "h hit" in screen
        assert "Bankroll 960.00" in screen


@pytest.mark.exhaustive
@pytest.mark.parametrize("look", LOOKS)
def test_a_tip_and_every_button_show_at_every_size(start, look):
    world = after(start("blackjack", shoe="10,10,10,9"), [Deal(), AskForTip()])
    for size in SIZES:
        screen = picture("blackjack", world, *size, look)
        for words in ("Tip: stand", "double -16.94", "h hit", "x split", "u surrender", " 20 "):
            assert words in screen, (size, screen)


@pytest.mark.exhaustive
@pytest.mark.parametrize("look", LOOKS)
def test_the_longest_duel_and_names_show_at_every_size(start, look):
    world = start("duel", deck="1,2,3,4,5,6,13", players=["A" * 24, "B" * 24])
    after(world, [Hit(), Stand(), *[Hit()] * 6])
    for size in SIZES:
        screen = picture("duel", world, *size, look)
        for words in ("B" * 24 + " WINS", "Total 34  bust", "Standing:", "enter next round"):
            assert words in screen, (size, screen)
        table = screen[screen.index("\n") : screen.index("Total")]
        assert {"1", "2", "3", "4", "5", "6", "13"} <= set(re.findall(r"\d+", table)), screen


def test_cards_grow_with_the_window(start):
    world = after(start("blackjack", shoe="K,9,6,9"), [Deal()])
    heights = []
    for size in ((54, 17), (80, 24), (120, 36), (160, 46), (200, 56)):
        screen = picture("blackjack", world, *size)
        (top, _), (bottom, _) = places(screen, re.search("K[♠♥♦♣]", screen)[0])
        heights.append(bottom - top)
    assert heights == sorted(set(heights))


async def test_a_card_slides_from_the_shoe_and_rests_within_the_deal_speed():
    async with play("blackjack", shoe="2,9,3,9,K", deal_speed=300) as pilot:
        await pilot.press("enter")
        await pilot.wait(2000)
        await pilot.press("h")
        columns = []
        for time_ms in (340, 100, 160, 1000):
            await pilot.wait(time_ms)
            columns.append(pilot.find(re.search("K[♠♥♦♣]", pilot.text)[0])[0])
        assert columns[0] > columns[1] > columns[2] == columns[3]


async def test_the_hole_card_turns_over():
    async with play("blackjack", shoe="10,9,10,Q", deal_speed=300) as pilot:
        await pilot.press("enter")
        await pilot.wait(2000)
        await pilot.press("s")
        await pilot.wait(400)
        assert "Dealer 19" in pilot.text
        assert "Q" not in pilot.text
        await pilot.wait(200)
        assert "Q" in pilot.text


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
async def test_buttons_follow_the_players_keys(tmp_path, size):
    (tmp_path / "config.toml").write_text('[duel.keys]\nhit = "j"\n')
    async with play("duel", size=size, folder=tmp_path, deck="13") as pilot:
        await pilot.click(*pilot.find("j hit"))
        await pilot.wait(1000)
        assert "Total 13" in pilot.text


@pytest.mark.parametrize("size", SIZES)
def test_no_card_covers_anothers_rank_or_leaves_its_seat(size):
    seat = layout_for(size[0], size[1] - 2 if size[1] > 17 else 16).seat(0, 4)
    for count in range(1, 21):  # A two and nineteen aces make the longest split hand.
        cards = fan(seat, count)
        for card, following in pairwise(cards):
            assert following.x >= card.x + 3 or following.y >= card.bottom
        for card in cards:
            assert seat.x <= card.x < card.right <= seat.right
            assert seat.y <= card.y < card.bottom <= seat.bottom


async def test_a_table_at_rest_asks_for_no_more_frames():
    async with play("blackjack", shoe="10,9,6,10") as pilot:
        await pilot.press("enter")
        await pilot.wait(2000)
        await pilot.press("u")
        await pilot.wait(400)
        assert pilot.animating
        await pilot.wait(300)
        assert not pilot.animating


@pytest.mark.parametrize("size", SIZES)
def test_the_winners_sign_lies_between_the_totals_and_the_messages(size):
    layout = duel_layout.layout_for(*size)
    sign, total = layout.champion, layout.totals[0]
    assert total.y + total.height <= sign.y < sign.y + sign.height <= layout.messages.y
