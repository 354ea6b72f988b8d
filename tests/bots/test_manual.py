"""The page about bots runs, and names every field."""

import json
import re
import sys
from pathlib import Path

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

from arcade_ecs import BadInput, load_game
from arcade_ecs.gym import ArcadeEnv
from support import Terminal, command, refusal

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/bots.md").read_text("utf-8")
BOT, LEARNER, _RECIPE, OWN_GAME, OWN_BOT, OWN_LEARNER = re.findall(
    r"^```python\n(.*?)^```", PAGE, re.M | re.S
)
HEADINGS = {
    "mines": "Minesweeper",
    "missiles": "Missile defence",
    "siege": "Siege",
    "duel": "The duel",
    "blackjack": "Blackjack",
}


@pytest.mark.parametrize("name", HEADINGS)
def test_a_games_table_has_its_fields_and_no_others(start, name):
    section = PAGE.partition(f"### {HEADINGS[name]}\n")[2].partition("\n#")[0]
    first_cells = " ".join(re.findall(r"^\| (`.*?) \|", section, re.M))
    fields = load_game(name).bots.see(start(name))._fields
    assert set(re.findall(r"\w+", first_cells)) == set(fields)


@pytest.mark.parametrize("name", HEADINGS)
def test_the_page_gives_the_size_of_each_space(name):
    env = gymnasium.make(f"arcade_ecs/{name.title()}-v0")
    arrays = []
    numbers = []
    for key, space in env.observation_space.items():
        if space.shape:
            arrays.append(f"`{key}` {'×'.join(map(str, space.shape))}")
        else:
            numbers.append(f"`{key}` {space.n}")
    row = (
        f"| {name.title()} | {env.action_space.n:,} | {', '.join(arrays)} | {', '.join(numbers)} |"
    )
    assert " ".join(row.split()) in PAGE


def test_the_learner_saves_a_recording(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(LEARNER, {})
    assert command("replay", "episode.rec", "--verify").returncode == 0


CATCH = (ROOT / "examples/catch.py").read_text("utf-8") + OWN_GAME


@pytest.fixture
def write(tmp_path, monkeypatch):
    """The page's game, with one thing changed, and its bot."""

    def write(old="", new=""):
        assert old in CATCH
        (tmp_path / "catch.py").write_text(CATCH.replace(old, new), "utf-8")

    (tmp_path / "bot.py").write_text(OWN_BOT, "utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    yield write
    sys.modules.pop("catch", None)


def environment():
    exec("from catch import GAME", names := {})
    return ArcadeEnv(names["GAME"])


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bot_takes_its_moves_from_the_games_own_file(write, jobs):
    write()
    flags = "--games", 20, "--seed", 1, "--jobs", jobs, "--json"
    done = command("run", "catch.py", "simulate", "--bot", "bot.py", *flags)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["mean_score"] > 5


def test_a_learner_plays_a_game_in_a_file_and_run_replays_its_episode(write):
    write()
    exec(OWN_LEARNER, names := {})
    check_env(names["env"], skip_render_check=True)
    assert "verified" in command("run", "catch.py", "replay", "episode.rec", "--verify").stdout


@pytest.mark.exhaustive
@pytest.mark.posix
def test_watch_waits_for_a_broken_bot_and_takes_up_each_save_of_it(write):
    write()
    Path("bot.py").write_text("def move(seen)\n")
    with Terminal("run", "catch.py", "--watch", "--bot", "bot.py") as terminal:
        terminal.wait("bot.py, line 1")
        Path("bot.py").write_text(OWN_BOT)
        terminal.wait("★")
        write("★", "%")
        terminal.wait("%")
        Path("bot.py").write_text("def move(seen):\n    return seen.width\n")
        terminal.wait("►    2      return seen.width")
        assert "bot.py, line 2, in move" in terminal.text


SLIPS = [
    ("def see(world)", "def see()", "see takes a function such as `lambda world"),
    ("lambda options: MOVES", "MOVES", "all_moves takes a function"),
    ("see=see", "see=see, pace_ms=0", "pace_ms takes whole milliseconds"),
    ("    moves: tuple", "    legal: tuple", "needs a field `moves`"),
    ("MOVES = (Move(-3), Move(3))", "MOVES = ('left', 'right')", "Bots needs `actions`"),
]


@pytest.mark.sampled(every=5)
@pytest.mark.parametrize(("old", "new", "words"), SLIPS)
def test_a_slip_in_bots_is_named(write, old, new, words):
    write(old, new)
    Path("bot.py").write_text(BOT)
    assert words in refusal("run", "catch.py", "simulate", "--bot", "bot.py")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("[seen.gap], (1,)", "[seen.gap]", "'gap' has no shape"),
        ("[seen.gap], (1,)", "100", "within its bounds, unlike 100"),
        ("[seen.gap], (1,)", "seen.gap, (1,)", "'gap' does not fit its shape"),
        ("options: MOVES", "options: MOVES[:1]", "`all_moves` leaves out"),
    ],
)
def test_a_slip_in_what_a_learner_is_given_is_named_at_the_first_reset(write, old, new, words):
    write(old, new)
    with pytest.raises(BadInput, match=words):
        environment().reset()


def test_a_feature_may_be_an_array(write):
    write("[seen.gap], (1,)", "__import__('numpy').array([1, 2]), (2,)")
    assert environment().reset()[0]["gap"].tolist() == [1, 2]


def test_the_mask_follows_a_list_of_moves_that_changes(write):
    write("MOVES = (Move(-3), Move(3))", "MOVES = [Move(-3), Move(3)]")
    (env := environment()).reset()
    env.seen.moves.pop()
    assert env.step(0)[4]["action_mask"].tolist() == [1, 1, 0]


def test_a_round_ends_its_episode_though_the_next_begins_at_once(write):
    write("position.y += 1", "self.world.finish_round(Outcome.WON); self.world.begin_round()")
    (env := environment()).reset()
    assert env.step(0)[1:3] == (1.0, True)
