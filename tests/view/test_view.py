"""What the arcade tells a view, and the names that a view had first."""

import pytest

from arcade_ecs import View, load_game
from arcade_ecs.view.view import tell

TOLD = {"best_so_far": (3, "3 points"), "standing": "Your best", "bot_plays": True, "seat": 1}


@pytest.fixture
def world():
    with load_game("duel").start() as world:
        yield world


def test_a_view_knows_what_it_is_told_and_no_other_view_does(world):
    view, other = View(world), View(world)
    tell(view, **TOLD)
    assert {name: getattr(view, name) for name in TOLD} == TOLD
    assert [getattr(other, name) for name in TOLD] == [None, "", False, None]


@pytest.mark.parametrize("name", TOLD)
def test_a_view_keeps_its_own_use_of_such_a_name(world, name):
    members = ("own", property(lambda _: "own"), lambda _: "own")
    constant, computed, method = (type("Old", (View,), {name: one})(world) for one in members)
    setattr(assigned := View(world), name, "own")
    for view in (constant, computed, method, assigned):
        tell(view, **TOLD)
    assert {getattr(view, name) for view in (constant, computed, assigned)} == {"own"}
    assert getattr(method, name)() == "own"
