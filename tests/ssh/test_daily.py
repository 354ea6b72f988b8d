"""A server's own daily games."""

from datetime import timedelta

import pytest

from arcade_ecs import BadInput
from arcade_ecs.sharing import days
from arcade_mines.components import Board
from friends import serving
from sessions import challenge, daily, finish_mines, lose_mines, play, play_out, rows
from support import ENTER, ESC, until
from virtual_server import VirtualServer

pytestmark = pytest.mark.usefixtures("calendar")


def member(door, name):
    return next(one for one in reversed(door.server.online) if one.name == name)


async def begin_daily(door, name):
    friend = await door.join(name, "daily mines", "Ready")
    await friend.press(ENTER, "flag")
    await until(lambda: member(door, name).session.world.one(Board).opened)
    return friend


async def end_daily(door, name, how=finish_mines):
    how(member(door, name).session).catch_up()
    await until(member(door, name).arcade.worker.submit(lambda: None).done)


def test_its_games_are_its_own_and_outlast_a_restart(tmp_path, calendar):
    seeds = []
    for folder, name in (("a", "ann"), ("a", "bob"), ("b", "ann")):
        with VirtualServer(tmp_path / folder) as host:
            seeds.append(play_out(daily(host.admit(name).arcade, "missiles")).header.seed)
    assert seeds[0] == seeds[1] != seeds[2]
    assert days.seed_of("missiles", calendar.today) not in seeds


def test_their_codes_play_only_there(tmp_path, arcade):
    with VirtualServer(tmp_path / "a") as host, VirtualServer(tmp_path / "b") as other:
        source = play_out(daily((ann := host.admit("ann")).arcade, "missiles"))
        code = host.rows(ann)[0].code
        same = challenge(host.admit("bob").arcade, code)
        assert (same.header.seed, same.header.first_try) == (source.header.seed, True)
        for elsewhere in (arcade, other.admit("ann").arcade):
            with pytest.raises(BadInput, match="plays only on that server"):
                challenge(elsewhere, code)


def test_the_code_of_a_public_daily_game_is_only_a_challenge_there(tmp_path, arcade):
    source = play_out(daily(arcade, "missiles"))
    with VirtualServer(tmp_path / "a") as host:
        header = challenge(host.admit("ann").arcade, rows(arcade)[0].code).header
        assert (header.seed, header.daily) == (source.header.seed, None)


def test_the_month_adds_up_the_places_of_first_tries(tmp_path, calendar):
    with VirtualServer(tmp_path) as host:
        ann, bob, eve = map(host.admit, ("ann", "bob", "eve"))
        for times in ((3000, 5000), (4000, 6000)):
            calendar.today += timedelta(1)
            for player, time_ms in zip((ann, bob), times, strict=True):
                for factor in (10, 1):  # The second is faster, and is practice.
                    finish_mines(play(daily(player.arcade, "mines"), factor * time_ms)).close()
        lose_mines(play(daily(eve.arcade, "mines"), 0)).close()
        for player in (ann, bob, eve):
            player.on_result()
            host.settled(player)
        lists = host.server.top_tens.dailies
        feats = [(place.profile.name, place.feat) for place in lists.today()["mines"]]
        assert feats == [("ann", "40.00 s"), ("bob", "60.00 s"), ("eve", "lost")]
        assert [place.feat for place in lists.month()] == ["20 points", "18 points", "1 point"]
        assert not host.server.top_tens.levels()


@pytest.mark.exhaustive
async def test_nobody_sees_a_live_game_or_a_replay_before_their_own_try_has_ended(tmp_path):
    async with serving(tmp_path) as door:
        ann = await begin_daily(door, "ann")
        bob = await door.join("bob")
        await bob.choose("Friends", "Watch")
        await bob.choose("Watch ", "Finish your own try")
        await end_daily(door, "ann")
        await ann.see("YOU WIN")
        await ann.press("b", "unranked")  # The same board, as a game of its own.
        await ann.press("?", "second try")
        await ann.press("?", lambda: "second try" not in ann.text)
        await bob.see("Finish your own try")
        lists = await door.join("bob", "daily")
        await lists.choose("Today's lists", "leader")
        await lists.press(ENTER, "1.")
        await lists.press(ENTER, "Finish your own try first")
        own = await begin_daily(door, "bob")
        await lists.press(ENTER + ESC, "leader")
        await end_daily(door, "bob", lose_mines)
        await own.see("GAME OVER")
        await lists.press(ENTER, "1.")
        await lists.press(ENTER, "seek")
        await bob.see("Watching ann")


async def test_a_player_with_no_key_gets_no_look_at_them(tmp_path):
    async with serving(tmp_path) as door:
        assert "need an SSH key" in await door.refusal("guest", "daily mines", key=None)
        assert "has not come yet" in await door.refusal("ann", "daily mines --date 2999-01-01")
        assert "typing slip" in await door.refusal("ann", "challenge 1234-5678")


async def test_a_spectator_of_yesterdays_try_is_not_told_to_finish_their_own(tmp_path, calendar):
    async with serving(tmp_path) as door:
        await begin_daily(door, "ann")
        calendar.today += timedelta(1)
        bob = await door.join("bob")
        await bob.choose("Friends", "Watch")
        await bob.choose("Watch ", "may still be open")
        assert "Finish your own" not in bob.text
