"""The Gymnasium environments."""

import copy
import pickle
import re
import runpy
import warnings
from dataclasses import replace
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

from arcade_cards.blackjack.events import Choose
from arcade_cards.blackjack.seen import Bet
from arcade_ecs import BadInput, load_game
from arcade_ecs.gym import ArcadeEnv
from arcade_mines.components import faces
from arcade_mines.events import Open, Point
from support import Emulator, command

WORDS = {
    "Mines": "pocket",
    "Missiles": "0/50",
    "Siege": "WAVE 1",
    "Duel": "Computer",
    "Blackjack": "Bankroll 1000.00",
}
every_game = pytest.mark.parametrize("name", WORDS)


def make(name, **options):
    return gymnasium.make(f"arcade_ecs/{name}-v0", **options)


def episode(env, seed=None):
    """Every step of a random player who keeps to the mask."""
    seen, info = env.reset(seed=seed)
    steps, over = [(seen, 0.0, False, False, info)], False
    while not over:
        steps.append(env.step(env.action_space.sample(steps[-1][4]["action_mask"])))
        over = steps[-1][2]
    return steps


@pytest.mark.sampled(every=3)
@every_game
def test_gymnasiums_own_check_passes_with_no_warning(name):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(make(name).unwrapped)


@pytest.mark.sampled(every=3)
@every_game
def test_a_seed_repeats_an_episode_that_stays_within_its_spaces(name):
    runs = []
    for seed in (1, 1, 2):
        (env := make(name)).action_space.seed(1)
        runs.append(episode(env, seed) + episode(env))
    assert data_equivalence(runs[0], runs[1], exact=True)
    assert not data_equivalence(runs[0], runs[2], exact=True)
    assert all(seen in env.observation_space for seen, *_ in runs[0])
    assert all(info["action_mask"].any() and not cut for *_, cut, info in runs[0])
    assert runs[0][-1][4]["outcome"] in ("won", "lost", "draw")


@pytest.mark.sampled(every=3)
@every_game
def test_an_episode_is_saved_as_a_recording_that_verifies_and_never_counts(name, tmp_path):
    (env := make(name)).action_space.seed(1)
    episode(env, 1)
    episode(env)
    env.unwrapped.save(path := tmp_path / "episode.rec")
    assert (done := command("replay", path, "--verify")).returncode == 0, done.stderr
    assert '"unranked":["autopilot"' in (text := path.read_text())
    assert text.count(" result ") == (2 if name in ("Duel", "Blackjack") else 1)
    with pytest.raises(FileExistsError):
        env.unwrapped.save(path)


@pytest.mark.sampled(every=3)
@every_game
def test_it_renders_the_games_own_screen(name):
    (env := make(name, render_mode="ansi")).reset(seed=1)
    (terminal := Emulator(80, 25)).feed(env.render().replace("\n", "\r\n").encode())
    assert WORDS[name] in terminal.text
    (env := make(name, render_mode="rgb_array")).reset(seed=1)
    picture = env.render()
    assert (picture.dtype, picture.shape[2]) == (np.uint8, 3)
    assert len(np.unique(picture.reshape(-1, 3)[::7], axis=0)) > 5


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("mode", ["sync", "async"])
@pytest.mark.parametrize("name", ["Mines", "Blackjack", "Siege"])
def test_vector_environments_reset_by_themselves(name, mode):
    options = {"wave": 20} if name == "Siege" else {}
    envs = gymnasium.make_vec(f"arcade_ecs/{name}-v0", 2, vectorization_mode=mode, **options)
    (_, info), ended = envs.reset(seed=1), 0
    while ended < 3:
        seen, _, over, _, info = envs.step([mask.nonzero()[0][0] for mask in info["action_mask"]])
        assert seen in envs.observation_space
        ended += over.sum()
    envs.close()


def test_a_seed_gives_the_same_game_as_the_command_line(start):
    env, world = make("Mines", level="beginner"), start("mines", 7, level="beginner")
    env.reset(seed=7)
    seen, *_ = env.step(2 * 9 + 4)
    world.act(Point(4, 2))
    world.act(Open())
    assert "".join("012345678H"[face] for face in seen["cells"].flat) == faces(world)


def test_a_masked_action_changes_nothing_and_hundreds_of_them_end_the_episode():
    env = make("Mines")
    env.reset(seed=1)
    first, *_ = env.step(0)
    steps = [env.step(0) for _ in range(300)]
    assert data_equivalence(steps[-1][0], first)
    assert [step[1:4] for step in steps] == [(-2, False, False)] * 299 + [(-2, False, True)]


def test_blackjacks_reward_is_the_gain_in_units_with_a_blackjack_paid_at_the_bet():
    env = make("Blackjack", shoe="A,9,K,7, 5,9,6,8,10")
    number = env.unwrapped.moves.index
    env.reset(seed=1)
    assert env.step(number(Bet(2)))[1:3] == (3.0, True)
    env.reset()
    seen, reward, over, *_ = env.step(number(Bet(1)))
    assert (seen["total"], seen["dealer"], reward, over) == (11, 9, 0, False)
    assert env.step(number(Choose("double")))[1:3] == (2.0, True)


def test_a_game_that_is_not_installed_uses_the_same_adapter():
    check_env(ArcadeEnv(replace(load_game("duel")), rival="easy"), skip_render_check=True)


def test_a_mistake_names_its_cause():
    with pytest.raises(BadInput, match="did you mean 'beginner'"):
        make("Mines", level="begginer")
    with pytest.raises(BadInput, match="--drill"):
        make("Blackjack", drill="soft")
    (env := make("Duel")).reset(seed=1)
    for action in (-1, 2, 1.0, None, np.array([1])):
        with pytest.raises(gymnasium.error.InvalidAction, match="from 0 to 1"):
            env.step(action)
    with pytest.raises(BadInput, match="64 bits"):
        env.reset(seed=2**64)
    with pytest.raises(BadInput, match="seed to reset"):
        make("Duel", seed=1)
    with pytest.raises(gymnasium.error.ResetNeeded):
        make("Duel").unwrapped.action_masks()


def go_on(env, count):
    steps = []
    for _ in range(count):
        steps.append(env.step(env.action_space.sample(env.unwrapped.action_masks().view("i1"))))
        if steps[-1][2]:
            steps.append(env.reset())
    return steps


@pytest.mark.sampled(every=3)
@every_game
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_as_the_original_does_and_saves_the_whole_episode(name, clone, tmp_path):
    (env := clone(make(name))).reset(seed=1)
    env.action_space.seed(1)
    go_on(env, 15)
    twin = clone(env)
    twin.unwrapped.save(tmp_path / "twin.rec")
    env.unwrapped.save(tmp_path / "env.rec")
    saved = [path.read_text().splitlines()[1:] for path in tmp_path.glob("*.rec")]
    assert saved[0] == saved[1]
    assert data_equivalence(go_on(twin, 40), go_on(env, 40), exact=True)


def test_an_installed_game_is_saved_under_its_name_however_it_was_given(tmp_path):
    (env := ArcadeEnv(replace(load_game("duel")))).reset(seed=2**64 - 1)
    env.step(1)
    env.save(path := tmp_path / "episode.rec")
    assert "verified: duel" in command("replay", path, "--verify").stdout


@pytest.mark.exhaustive
def test_the_example_learns_much_of_the_chart_in_a_short_run(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["learn", "30000"])
    runpy.run_path(Path(__file__).parents[2] / "examples/learn_blackjack.py", run_name="__main__")
    assert int(re.search(r"(\d+)%", capsys.readouterr().out)[1]) > 50
