"""When tips and odds leave a game unranked."""

import pytest

from arcade_ecs import World
from arcade_mines import GAME
from arcade_mines.events import AskForTip, Open, ToggleOdds
from support import picture

ODDS, TIP, OPEN = ToggleOdds(), AskForTip(), Open()


def play(world, *actions):
    for action in actions:
        world.act(action)
        world.run(0)
    return world


@pytest.mark.parametrize("options", [{}, {"no_guess": True}, {"first_click": "safe"}])
@pytest.mark.parametrize(
    ("actions", "is_assistance"),
    [
        ((ODDS,), False),
        ((ODDS, ODDS, OPEN), False),
        ((TIP, TIP, OPEN), False),
        ((ODDS, OPEN), True),
        ((OPEN, ODDS, ODDS), True),
        ((OPEN, TIP), True),
    ],
)
def test_help_counts_from_when_it_shows_something(start, options, actions, is_assistance):
    assert play(start("mines", level="beginner", **options), *actions).assisted == is_assistance


@pytest.mark.parametrize("action", [ODDS, TIP])
def test_where_the_first_cell_may_be_a_mine_help_shows_at_once_and_counts(start, action):
    world = play(start("mines", first_click="any"), action)
    assert "risk" in picture("mines", world)
    assert world.assisted


def test_a_tip_that_is_asked_before_the_first_cell_and_answered_after_it_is_help(start):
    world = start("mines", level="beginner")
    world.act(TIP)
    assert play(world, OPEN).assisted


@pytest.mark.parametrize("action", [ODDS, TIP])
def test_under_the_first_revision_all_asking_is_help(action):
    with World(GAME.systems, GAME.options(), 1, revision=1) as world:
        assert play(world, action).assisted
