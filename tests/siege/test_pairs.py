import pytest

from arcade_ecs import BadInput, Nudge
from arcade_ecs.testing import play
from arcade_siege import GAME
from arcade_siege.components import Offer, Score, defenders, sight
from arcade_siege.events import Aim, Choose, Fire, FireAt
from sieges import clear_wave, hover, shots


def test_two_share_the_bases_and_the_score_and_each_has_a_sight_and_a_tally(calm):
    world = calm(two=True)
    hover(world, (16, 110), points=100)
    hover(world, (240, 110), points=25)
    world.act(Nudge("left"), 0)
    world.act(FireAt(240, 110), 1)
    world.act(Fire(), 0)
    world.act(FireAt(128, 20), 1)
    world.run(1000)
    assert (sight(world, 0), sight(world, 1)) == ((16, 110), (128, 20))
    assert (shots(world), world.one(Score).points) == ([9, 9, 9], 125)
    assert GAME.details(world)["players"] == [
        {"shots": 1, "destroyed": 1, "points": 100},
        {"shots": 2, "destroyed": 1, "points": 25},
    ]


def test_they_take_turns_to_choose(calm):
    world, allowed = calm(two=True), []
    for _ in range(3):
        clear_wave(world)
        allowed.append([GAME.seats.may_act(world, seat, Choose(0)) for seat in (0, 1)])
        world.act(Choose(0), world.one(Offer).seat)
    assert allowed == [[True, False], [False, True], [True, False]]


async def test_at_one_terminal_the_first_has_the_keys_and_the_second_the_mouse():
    async with play("siege", two=True) as pilot:
        await pilot.press("space", "a")
        await pilot.click(70, 5)
        assert [one.fired for one in defenders(pilot.world)] == [2, 1]
        assert sight(pilot.world, 0) == (85, 64) != sight(pilot.world, 1)


def test_stored_games_solo_games_and_pairs_have_lists_of_their_own():
    solo, pair = (GAME.options(two=two).category() for two in (False, True))
    assert len({"normal", solo, pair}) == 3
    assert {"normal", solo} <= {*GAME.lists.levels}
    assert pair in {*GAME.lists.room_levels} - {*GAME.lists.levels}


async def test_two_at_one_terminal_need_the_mouse():
    with pytest.raises(BadInput, match="needs the mouse"):
        async with play("siege", two=True, no_mouse=True):
            pass


@pytest.mark.exhaustive
@pytest.mark.parametrize(("seat", "own"), [(0, "[+]"), (1, "(+)")])
async def test_each_sees_their_own_sight_on_top_and_only_the_chooser_is_told_the_keys(seat, own):
    async with play("siege", seed=1) as pilot:
        await pilot.sit(seat)
        await pilot.wait(100)
        for either in (0, 1):
            pilot.world.act(Aim(100, 100), either)
        await pilot.wait(100)
        assert own in pilot.text
        while not pilot.world.query(Offer):
            await pilot.wait(1000)
        assert ("enter take" in pilot.text) == (seat == 0)
