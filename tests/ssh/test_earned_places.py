"""A server's lists give every place that is earned, and no other."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from arcade_ecs import load_game
from arcade_ecs.server.screens import shared_scores
from arcade_ecs.sharing import days
from arcade_ecs.storage import score_store
from friends import serving
from listed_games import (
    GAMES,
    admin,
    begin,
    day_list,
    day_lists,
    from_menu,
    link,
    meet,
    month_list,
    play_together,
    rename,
    roll,
    rows,
    see_rows,
    top_ten,
    toss,
)
from support import ENTER, LEFT, until

DAY = "2027-03-31"


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = SimpleNamespace(now=datetime.fromisoformat(DAY).replace(hour=23, tzinfo=UTC))
    monkeypatch.setattr(days, "now", lambda: clock.now)
    monkeypatch.setattr(shared_scores, "LOOK_AGAIN_S", 0.02)
    return clock


@pytest.fixture
async def door(tmp_path):
    async with serving(tmp_path, games=GAMES) as door:
        yield door


@pytest.mark.exhaustive
async def test_a_round_with_a_tip_keeps_its_loss_and_gains_nothing(door):
    await toss(door, "ann", "3", "3", "t1", "t3", "t1")
    await see_rows(door, await top_ten(door, "coins"), ["ann, +0 in 5"])


@pytest.mark.exhaustive
async def test_tips_on_blackjack_hands_drop_no_round(tmp_path):
    game = load_game("blackjack")
    game = replace(game, shared_lists=replace(game.lists, least_rounds=3))
    async with serving(tmp_path / "server", games={"blackjack": game}) as door:
        ann = await door.join("ann", "blackjack --deal-speed 1", "deal")
        (member,) = door.server.online
        world = member.session.world
        for number in range(1, 7):
            ann.send(ENTER)
            # Any faster, and the server would take the keys for a flood and drop the next Enter.
            await until(lambda n=number: world.result_count == n or ann.send("tns"), every_s=0.05)
        await ann.quit()
        results = world.results
        assert any(result.assisted and result.score < 0 for result in results)
        total = sum(min(r.score, 0) if r.assisted else r.score for r in results)
        listed = await top_ten(door, "blackjack")
        await see_rows(door, listed, [f"ann, {total / 100:+.1f} bets in 6"])


async def test_a_round_that_is_left_open_counts_as_the_worst_until_it_is_finished(door):
    await toss(door, "ann", "3", "3", "")
    listed = await top_ten(door, "coins")
    await see_rows(door, listed, ["ann, -3 in 3, round open"])
    await toss(door, "ann", "1")
    await see_rows(door, listed, ["ann, +1 in 3"])


async def test_a_second_window_cannot_park_a_bad_round(door):
    first = await door.join("ann", "coins", "[betting]")
    await first.press("d", "[dealt]")
    await toss(door, "ann", "3", "3")
    first.drop()
    await see_rows(door, await top_ten(door, "coins"), ["ann, -3 in 3, round open"])


@pytest.mark.exhaustive
async def test_a_round_that_fills_its_recording_counts_as_the_worst(tmp_path):
    async with serving(tmp_path, games=GAMES, recording_bytes=4000) as door:
        await toss(door, "ann", "3", "3")
        ann = await door.join("ann", "coins", "[betting]")
        await ann.press("d", "[dealt]")
        ann.send("d" * 300)
        await see_rows(door, await top_ten(door, "coins"), ["ann, -3 in 3"])


@pytest.mark.exhaustive
async def test_a_tip_wins_nothing_and_takes_no_win_from_the_rival(door):
    await play_together(door, "race", "ann", "bob", "t1")
    await play_together(door, "race", "bob", "ann", "1", second_keys="t")
    await see_rows(door, await top_ten(door, "race"), ["bob, 1 win"])


async def test_a_pair_follows_its_players_through_a_new_name_and_a_strike(door, tmp_path):
    await play_together(door, "tug", "ann", "bob", "3")
    await play_together(door, "tug", "cy", "bob", "2")
    listed = await top_ten(door, "tug")
    await rename(door, "ann", "zoe")
    await see_rows(door, listed, ["zoe and bob, 3 pips", "cy and bob, 2 pips"])
    await admin(tmp_path, "strike", "zoe", "")
    await see_rows(door, listed, ["cy and bob, 2 pips"])


@pytest.mark.exhaustive
async def test_a_struck_pair_stays_off_when_its_struck_player_is_set_aside(door, tmp_path):
    await play_together(door, "tug", "ann", "bob", "3")
    await admin(tmp_path, "strike", "ann", "")
    await play_together(door, "tug", "ann", "bob", "2")
    await link(door, "cy", "ann", is_asked=True)
    await see_rows(door, await top_ten(door, "tug"), ["bob and somebody, 2 pips"])


@pytest.mark.exhaustive
@pytest.mark.parametrize("names", [("ann", "bob"), ("bob", "ann")])
async def test_equal_results_stand_as_they_were_made_also_after_a_restart(tmp_path, names):
    async with serving(tmp_path, games=GAMES) as door:
        begun = [await door.join(name, "dice", "[ticking]") for name in reversed(names)]
        for friend in reversed(begun):
            await friend.press("2", "[decided]")
        for name in names:
            await toss(door, name, "3", "3")
            await roll(door, name, 2, words="daily dice")
        keys = door.keys
    async with serving(tmp_path, games=GAMES) as door:
        door.keys = keys
        for listed, feat in (
            (await top_ten(door, "dice"), "2 pips"),
            (await top_ten(door, "coins"), "+2 in 2"),
            (await day_list(door, DAY), "2 pips"),
            (await month_list(door, DAY), "10 points"),
        ):
            await see_rows(door, listed, [f"{name}, {feat}" for name in names])


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("words", ["dice", "daily dice"])
async def test_a_player_cannot_delete_the_replay_behind_a_place(door, words):
    await roll(door, "ann", 3, words=words)
    ann = await from_menu(door, "ann", "Replays", "3 pips")
    await ann.press("d", "lists need that replay")
    assert "for good?" not in ann.text
    assert "3 pips" in ann.text


@pytest.mark.exhaustive
async def test_pruning_spares_the_replays_behind_places(door, monkeypatch):
    """Ten better games with a pause push the listed one out of the player's own top ten."""
    monkeypatch.setattr(score_store, "MOST_RECORDINGS", 0)
    await roll(door, "ann", 1)
    ann = await door.join("ann", "dice")
    for _ in range(11):
        await ann.see(lambda: "[ticking]" in ann.text and "[undecided]" in ann.text)
        await ann.press("p", "PAUSED")
        await ann.press("p3", "[decided]")
        ann.send("r")
    await ann.quit()
    listed = await top_ten(door, "dice")
    await see_rows(door, listed, ["ann, 1 pips"])
    await listed.press(ENTER, "seek")


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("game", ["dice", "tug"])
async def test_a_champion_who_left_has_a_replay_from_which_nobody_plays_on(door, game):
    if game == "dice":
        players = [await door.join("ann", "dice", "[ticking]")]
    else:
        players = await meet(door, "tug", "ann", "bob")
    await players[0].press("9", "[decided]")
    for friend in players:
        await friend.quit()
    listed = await top_ten(door, game)
    await listed.press(ENTER, "seek")
    await listed.press(ENTER, "would give it away")


@pytest.mark.exhaustive
async def test_a_paused_or_helped_try_stands_below_the_others_with_one_point(door, tmp_path):
    for name, points, way in (("ann", 3, "paused"), ("bob", 2, "helped"), ("cy", 1, "plain")):
        await roll(door, name, points, way, "daily dice")
    listed = await day_list(door, DAY)
    await see_rows(door, listed, ["cy, 1 pips", "ann, 3 pips, paused", "bob, 2 pips, helped"])
    month = await month_list(door, DAY)
    await see_rows(door, month, ["cy, 10 points", "ann, 1 point", "bob, 1 point"])
    await admin(tmp_path, "strike", "bob", "")
    await see_rows(door, month, ["cy, 10 points", "ann, 1 point"])


@pytest.mark.exhaustive
async def test_a_days_list_shows_more_than_ten(door):
    for letter in "abcdefghjkn":
        await roll(door, letter * 3, 1, words="daily dice")
    listed = await day_list(door, DAY)
    await listed.see("11.  nnn")
    assert len(rows(door, listed)) == 11


@pytest.mark.exhaustive
async def test_open_lists_stay_true_as_the_month_ends_and_can_be_read_later(door, clock):
    await roll(door, "ann", 3, words="daily dice")
    leaders = await day_lists(door, DAY)
    month = await month_list(door, DAY)
    await leaders.see("Today's lists")
    await month.see("This month's list")
    clock.now += timedelta(hours=1)
    await leaders.see(f"The lists of {DAY}")
    await month.see("The list of 2027-03")
    await roll(door, "bob", 2, words="daily dice")
    await see_rows(door, await month_list(door, "2027-04-01"), ["bob, 10 points"])
    assert rows(door, month) == ["ann, 10 points"]
    bob = await door.join("bob", "daily", "Today's lists")
    bob.send(LEFT)
    await bob.choose(f"The lists of {DAY}", "ann")


@pytest.mark.exhaustive
async def test_a_try_that_is_still_open_hides_that_days_replays_however_old(door, clock):
    await roll(door, "ann", 3, words="daily dice")
    await (await begin(door, "bob", "daily dice")).quit()
    clock.now += timedelta(3)
    listed = await day_list(door, DAY, name="bob")
    await listed.press(ENTER, "Finish your own try first")
    listed = await day_list(door, DAY, name="cy")
    await listed.press(ENTER, "seek")


async def test_a_fork_of_an_open_round_is_refused_and_so_is_deleting_it(door):
    await toss(door, "ann", "3", "3", "")
    ann = await from_menu(door, "ann", "Replays", "2 rounds")
    await ann.press("d", "Finish that game first")
    assert "for good?" not in ann.text
    await ann.press(ENTER, "seek")
    await ann.press(ENTER, "Finish its open round first")
    await see_rows(door, await top_ten(door, "coins"), ["ann, -3 in 3, round open"])
