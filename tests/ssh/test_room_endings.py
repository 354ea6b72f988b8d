"""What a room stores when it is given up, and what it says as its players change."""

import re

import pytest

from arcade_ecs.testing import play
from friends import serving
from listed_games import GAMES, admin, begin, link, rename, settings_row
from support import until

DUEL = "duel --room attic --deal-speed 1"
SIEGE = "siege --room cave"


async def duel(door):
    ann = await door.join("ann", DUEL, "Waiting")
    bob = await door.join("bob", DUEL, "ann's turn")
    await ann.see("h hit")
    return ann, bob


async def siege_with_a_shot_fired(door):
    ann = await door.join("ann", SIEGE, "Waiting")
    cat = await door.join("cat", SIEGE, "WAVE 1")
    (room,) = door.server.rooms.all
    await until(lambda: not room.session.clock.paused)
    await ann.press(" ", lambda: room.session.was_played)
    return ann, cat, room


async def scores_of_each_player(folder):
    pages = []
    for player in folder.glob("players/*"):
        if (player / "recordings").exists():
            async with play(folder=player) as pilot:
                await pilot.click(*pilot.find("Scores"))
                pages.append(pilot.text)
    return pages


@pytest.fixture
def no_countdown(monkeypatch):
    monkeypatch.setattr("arcade_ecs.server.rooms.clock.COUNTDOWN_S", 0)


@pytest.mark.usefixtures("no_countdown")
@pytest.mark.parametrize("way", ["given up", "too old"])
async def test_a_siege_whose_room_ends_is_stored_for_both(tmp_path, way):
    async with serving(tmp_path, room_days=0 if way == "too old" else 7) as door:
        ann, cat, room = await siege_with_a_shot_fired(door)
        await cat.quit()
        await ann.see("cat has left")
        if way == "given up":
            await ann.press("r", "Its score is kept, as a loss")
            await ann.press("y", "Waiting for another player")
        else:
            await ann.quit()
            await door.join("eve", DUEL, "Waiting")
        await until(lambda: not room.folder.exists())
    pages = await scores_of_each_player(tmp_path)
    assert ["normal pair" in page for page in pages] == [True, True]


@pytest.mark.exhaustive
async def test_a_duel_round_that_is_given_up_counts_for_nobody(tmp_path):
    async with serving(tmp_path) as door:
        ann, bob = await duel(door)
        (room,) = door.server.rooms.all
        await ann.press("h", "bob's turn")
        await bob.quit()
        await ann.see("bob has left")
        await ann.press("r", "Only the finished rounds count")
        await ann.press("y", "Waiting for another player")
        await until(lambda: not room.folder.exists())
    pages = await scores_of_each_player(tmp_path)
    assert ["two players" in page for page in pages] == [False, False]


@pytest.mark.exhaustive
async def test_a_room_goes_by_its_players_present_names(door):
    ann, bob = await duel(door)
    await ann.press("h", "bob's turn")
    await ann.quit()
    await bob.see("ann has left")
    await rename(door, "ann", "zed")
    await bob.see("zed has left")
    assert b"is back" not in bob.output
    stranger = await door.join("ann", key=door.key("stranger"))
    await stranger.choose("Friends", "zed and bob")
    zed = await door.join("ann", see="bob waits for you")
    await zed.choose("Friends", "Go on    zed and bob")
    await zed.choose("Go on", "You play as zed")
    await bob.see("zed is back")


@pytest.mark.exhaustive
async def test_the_next_game_of_a_room_has_the_present_names(door):
    match = f"{DUEL} --first-to 1"
    ann = await door.join("ann", match, "Waiting")
    bob = await door.join("bob", match, "ann's turn")
    await rename(door, "ann", "zed")
    await ann.press("s", "bob's turn")
    await bob.see("h hit")
    await bob.press("h", lambda: "h hit" in bob.text or "WINS" in bob.text)
    while "THE MATCH" not in bob.text:
        before = bob.text
        await bob.press("s", lambda before=before: bob.text != before)
    await bob.press("r", "zed's turn")
    assert "ann" not in bob.text


@pytest.mark.usefixtures("no_countdown")
async def test_a_pause_names_its_player_as_they_are_called_now(door):
    ann, cat, _ = await siege_with_a_shot_fired(door)
    await ann.press("p", "PAUSED by ann")
    await rename(door, "ann", "zed")
    await cat.see("PAUSED by zed")


@pytest.mark.exhaustive
async def test_a_seat_whose_player_is_set_aside_is_not_said_to_wait_for_them(tmp_path):
    async with serving(tmp_path) as door:
        ann, _ = await duel(door)
        await link(door, "ann", "bob", is_asked=True)
        await ann.see("bob has left, and cannot come back")
        await admin(tmp_path, "unlink", "ann")
        await ann.see("bob has left, and can come back")
        await admin(tmp_path, "ban", "bob")
        await ann.see("bob has left, and cannot come back")


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("columns", [80, 61, 40])
async def test_the_link_question_names_the_open_room_in_whole_words(door, columns):
    await duel(door)
    ann = await settings_row(door, "ann", "Link another key", "nobody.")
    code = re.search(r"ssh \.\.\. link (\S+)", ann.text)[1]
    bob = await door.join("bob", f"link {code}", "y or n", size=(columns, 24))
    words = " ".join(bob.text.split())
    assert (
        "do not go along, and bob leaves the lists. Only the operator can give bob back." in words
    )
    assert "the seat of bob again in: Twenty-One Duel with ann." in words


@pytest.mark.usefixtures("calendar")
async def test_a_paused_daily_try_is_said_to_earn_one_point(tmp_path):
    async with serving(tmp_path, games=GAMES) as door:
        ann = await begin(door, "ann", "daily dice")
        await ann.press("p", "for 1 point: paused")
        assert "no top ten" not in ann.text


@pytest.mark.usefixtures("calendar")
async def test_a_pause_after_a_secured_win_is_said_to_cost_only_the_later_scores(tmp_path):
    async with serving(tmp_path, games=GAMES) as door:
        ann = await begin(door, "ann", "daily dice")
        await ann.press("9", "[decided]")
        await ann.press("p", "later scores unranked")


@pytest.mark.usefixtures("calendar")
@pytest.mark.parametrize("pauses_first", [True, False])
async def test_a_resumed_winner_is_told_what_their_pause_has_cost(tmp_path, pauses_first):
    cost = "for 1 point" if pauses_first else "later scores unranked"
    async with serving(tmp_path, games=GAMES) as door:
        ann = await begin(door, "ann", "daily dice")
        if pauses_first:
            await ann.press("p", cost)
            await ann.press("p", lambda: "PAUSED" not in ann.text)
        await ann.press("9", "[decided]")
        if not pauses_first:
            await ann.press("p", cost)
        await ann.quit()
        again = await door.join("ann", "daily dice", cost)
        await again.press("?", "first try")
        assert cost in again.text
