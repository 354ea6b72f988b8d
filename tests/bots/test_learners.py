"""What learning libraries need of an environment, and that stalling never pays."""

import copy
from dataclasses import replace

import gymnasium
import numpy as np
import pytest
from gymnasium import spaces

from arcade_cards.blackjack.events import Choose
from arcade_cards.blackjack.seen import Bet
from arcade_ecs import Feature, Outcome, load_game
from arcade_ecs.gym import ArcadeEnv

TABLES = [
    ("Mines", {}),
    ("Mines", {"level": "expert"}),
    ("Missiles", {}),
    ("Siege", {}),
    ("Duel", {}),
    ("Duel", {"scoring": "blackjack", "rival": "none"}),
    ("Blackjack", {}),
    ("Blackjack", {"decks": 1, "penetration": 100, "no_hole_card": True}),
]


def make(name, **options):
    return gymnasium.make(f"arcade_ecs/{name}-v0", **options)


def changed(name, **fields):
    """An author's game: one of ours, with other things for a learner."""
    game = load_game(name)
    return ArcadeEnv(replace(game, bots=replace(game.bots, **fields)))


def assert_a_library_can_take(observation, space):
    """Stable-Baselines3 uses a `Discrete` number as an index, and flattens each array."""
    assert observation in space
    for name, value in observation.items():
        if isinstance(space[name], spaces.Discrete):
            assert (space[name].start, type(value)) == (0, int)
        else:
            assert isinstance(value, np.ndarray)
            assert value.ndim > 0


@pytest.mark.parametrize(("name", "options"), TABLES)
def test_a_learner_with_no_mask_gets_what_its_library_can_take(name, options):
    env = make(name, **options)
    env.action_space.seed(1)
    env.reset(seed=1)
    for _ in range(60):
        observation, reward, over, _, info = env.step(np.array(env.action_space.sample()))
        assert_a_library_can_take(observation, env.observation_space)
        assert type(reward) is float
        assert env.get_wrapper_attr("action_masks")().tolist() == info["action_mask"].tolist()
        if over:
            env.reset()


@pytest.mark.parametrize(
    ("feature", "wanted"),
    [
        (Feature(-5, 5, lambda seen: -3), [-3]),
        (Feature(-5, -1, lambda seen: -3), [-3]),
        (Feature(2, 5, lambda seen: 5), 5),
        (Feature(0, 1, lambda seen: True), 1),
        (Feature(1, 5, lambda seen: [9], (2,)), [5, 0]),
        (Feature(-5, -1, lambda seen: [-1.6], (2,)), [-2, 0]),
    ],
)
def test_an_authors_feature_keeps_its_numbers_in_a_space_that_a_library_can_take(feature, wanted):
    env = changed("duel", features=lambda options: {"own": feature})
    observation, _ = env.reset(seed=1)
    assert_a_library_can_take(observation, env.observation_space)
    assert np.array_equal(observation["own"], wanted)


def test_the_true_count_keeps_its_sign():
    env = make("Blackjack", decks=1, shoe="K,Q,J,10")
    env.reset(seed=1)
    observation, *_ = env.step(env.unwrapped.moves.index(Bet(1)))
    assert observation["true_count"].tolist() == [-3]


def test_a_draw_from_a_mask_is_the_one_that_gymnasium_would_make():
    ours = make("Blackjack").action_space
    theirs = spaces.Discrete(19)
    assert ours == theirs
    ours.seed(1)
    theirs.seed(1)
    masks = [None, np.zeros(19, np.int8), *np.tri(19, dtype=np.int8)[:, ::-1]]
    assert [ours.sample(mask) for mask in masks] == [theirs.sample(mask) for mask in masks]


def illegal_action(env):
    return np.flatnonzero(~env.unwrapped.action_masks())[0]


def test_opening_an_open_cell_and_then_winning_pays_no_more_than_losing():
    env = make("Mines")
    env.reset(seed=1)
    env.step(0)
    legal = np.flatnonzero(env.unwrapped.action_masks())
    rewards = [copy.deepcopy(env).step(action)[1] for action in legal]
    _, stalled, *_ = env.step(illegal_action(env))
    assert stalled + 1 <= min(rewards) == -1


def test_in_every_phase_of_blackjack_stalling_costs_more_than_the_worst_round():
    """The largest bet is insured, split into four hands and doubled on each, and all is lost."""
    env = make("Blackjack", shoe="8,A,8,9, 8,8, 2,2, 2,2, 2,2, 2,2")
    plays = ["insure", *["split"] * 3, *["double"] * 4]
    env.reset(seed=1)
    penalties = []
    for move in (Bet(12), *map(Choose, plays)):
        penalties.append(env.step(illegal_action(env))[1])
        _, reward, over, _, _ = env.step(env.unwrapped.moves.index(move))
    assert (reward, over) == (-102, True)
    assert set(penalties) == {2 * reward}


def test_while_a_game_runs_on_an_illegal_action_is_a_wait():
    env = make("Missiles", bullet_speed=50)
    env.reset(seed=1)
    env.step(1)
    action = illegal_action(env)
    assert copy.deepcopy(env).step(0)[1:4] == env.step(action)[1:4] == (0, False, False)


def test_siege_takes_no_waiting_while_it_waits_for_a_choice():
    env = make("Siege")
    env.reset(seed=1)
    for _ in range(1000):
        *_, info = env.step(0)
        if not info["action_mask"][0]:
            break
    assert np.flatnonzero(info["action_mask"]).tolist() == [1, 2, 3]
    assert [env.step(action)[1] for action in (0, 4, 5, 1)] == [-1, -1, -1, 0]


def dear_loss(before, after, result):
    return -50 if result and result.outcome is Outcome.LOST else 0


@pytest.mark.parametrize(
    ("fields", "wanted"),
    [
        ({"reward": dear_loss}, -50),
        ({"reward": lambda before, after, result: -3}, -6),
        ({"reward": lambda before, after, result: 0 if result else 5}, -1),
        ({"penalty": 7}, -7),
    ],
)
def test_the_cost_of_stalling_follows_an_authors_own_reward(fields, wanted):
    env = changed("mines", **fields)
    env.reset(seed=1)
    env.step(0)
    assert env.step(0)[1] == wanted


@pytest.mark.parametrize("penalty", [0, -1, "2", float("nan"), float("inf")])
def test_a_penalty_that_would_not_stop_stalling_is_refused(penalty):
    with pytest.raises(ValueError, match="penalty takes a number above 0"):
        changed("mines", penalty=penalty)
