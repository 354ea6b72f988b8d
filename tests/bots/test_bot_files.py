"""`--bot FILE.py`, on the screen and in `simulate`."""

import json
from itertools import pairwise
from pathlib import Path

import pytest

from arcade_ecs import Action, BadInput, load_game
from arcade_ecs.authoring.bot_file import BotFile
from arcade_ecs.testing import play
from arcade_siege.events import FireAt
from support import Terminal, command, refusal

EXAMPLES = Path(__file__).parents[2] / "examples"
RANDOM = "import random\n\ndef move(seen):\n    return random.choice(seen.moves)\n"
GAMES = ["mines", "missiles", "siege", "duel", "blackjack"]


@pytest.fixture
def bot(tmp_path):
    def write(source=RANDOM, name="bot.py"):
        (path := tmp_path / name).write_text(source, "utf-8")
        return path

    return write


def simulated(game, path, count, *more):
    unit = "--rounds" if game == "blackjack" else "--games"
    done = command(game, "simulate", "--bot", path, unit, count, "--seed", 1, "--json", *more)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.exhaustive
@pytest.mark.parametrize("game", GAMES)
def test_a_random_bot_finishes_its_games_and_a_seed_repeats_them_on_any_cores(bot, game):
    found = simulated(game, bot(), 4, "--jobs", 1)
    assert found["wins"] + found["losses"] + found["draws"] == 4
    assert simulated(game, bot(), 4, "--jobs", 2) == found


@pytest.mark.exhaustive
def test_the_example_bots_play_far_better_than_chance(bot):
    duel = simulated("duel", EXAMPLES / "bots/duel_bot.py", 300, "--rival", "easy", "--jobs", 1)
    assert duel["wins"] > 1.3 * simulated("duel", bot(), 300, "--rival", "easy")["wins"]
    waves = []
    for path in (EXAMPLES / "bots/siege_bot.py", bot()):
        game = BotFile(path).playing(load_game("siege"))
        with game.start(seed=1, autopilot=True) as world:
            world.run(results=1)
            waves.append(game.bots.see(world).wave)
    assert waves[0] >= waves[1] + 4


def test_a_bot_makes_no_more_than_five_moves_a_second(bot):
    with BotFile(bot()).playing(load_game("siege")).start(seed=1, autopilot=True) as world:
        times = []
        world.listen(Action, lambda action: isinstance(action, FireAt) and times.append(world.now))
        world.run(20_000)
    assert len(times) >= 30
    assert min(later - earlier for earlier, later in pairwise(times)) == 200


@pytest.mark.sampled(every=16)
@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("def move(seen)\n    pass\n", "bot.py, line 1"),
        ("def play(seen):\n    pass\n", "def move(seen)"),
        ("def move(seen):\n    return seen.cell\n", "line 2, in move"),
        ("async def move(seen):\n    pass\n", "leave out `async`"),
        ("def move():\n    pass\n", "takes 0 positional arguments"),
        ("def move(seen):\n    return 'left\\x1b[2J'\n", "is not in seen.moves: [OpenCell(x=0"),
        ("def move(seen):\n    return None\n", "returned None 300 times"),
        ("import sys\ndef move(seen):\n    sys.exit(3)\n", "line 3"),
    ],
)
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_mistake_in_a_bot_is_named_in_a_few_lines(bot, source, words, jobs):
    message = refusal("mines", "simulate", "--bot", bot(source), "--jobs", jobs)
    assert words in message
    assert len(message.splitlines()) <= 4


@pytest.mark.exhaustive
def test_a_simulation_in_which_no_game_ends_says_so(bot):
    dense = ("--width", 5, "--height", 5, "--mines", 22, "--no-guess", "--games", 1, "--seed", 1)
    assert "no game came to a result" in refusal("mines", "simulate", "--bot", bot(), *dense)


@pytest.mark.exhaustive
def test_what_no_bot_can_play_is_refused(bot, tmp_path):
    assert "No such file" in refusal("mines", "--bot", tmp_path / "none.py")
    assert "Python file" in refusal("mines", "--bot", bot(name="bot.txt"))
    assert "not both" in refusal("mines", "--bot", bot(), "--autopilot")
    assert "--drill" in refusal("blackjack", "--bot", bot(), "--drill", "soft")
    assert "needs `bots`" in refusal("mines", "learn", "--bot", bot())


@pytest.mark.exhaustive
def test_a_bot_saved_on_windows_plays_like_any_other(bot):
    path = bot(name="Random.PY")
    path.write_bytes(b"\xef\xbb\xbf" + RANDOM.replace("\n", "\r\n").encode())
    assert simulated("mines", path, 5) == simulated("mines", bot(), 5)


async def test_a_mistake_in_mid_game_stops_it(bot):
    game = BotFile(bot("def move(seen):\n    return 1 / 0\n")).playing(load_game("missiles"))
    with pytest.raises(BadInput, match="line 2"):
        async with play(game, autopilot=True) as pilot:
            await pilot.wait(1000)


@pytest.mark.exhaustive
@pytest.mark.posix
def test_a_bots_rounds_show_and_verify_and_never_become_the_players(bot):
    with Terminal("blackjack", "--bot", bot(), "--deal-speed", 1) as terminal:
        terminal.wait("bot plays")
        terminal.wait("unranked")
        terminal.wait(lambda: json.loads(command("scores", "--json").stdout)["results"])
        terminal.send("q")
        assert terminal.exit_status() == 0
    assert command("replay", "--verify").returncode == 0
    assert "no unfinished game" in refusal("resume")
    with Terminal("blackjack") as terminal:
        terminal.wait("Bankroll 1000.00")
        assert "unranked" not in terminal.text


@pytest.mark.exhaustive
@pytest.mark.posix
def test_a_bot_that_never_answers_can_be_left_and_its_prints_come_afterwards(bot):
    source = "import time\ndef move(seen):\n    print('thinking')\n    time.sleep(600)\n"
    with Terminal("missiles", "--bot", bot(source), "--missile-speed", 20) as terminal:
        terminal.wait("GAME OVER")
        assert "thinking" not in terminal.text
        terminal.send("q")
        assert terminal.exit_status() == 0
        assert b"thinking" in terminal.output


@pytest.mark.exhaustive
@pytest.mark.posix
def test_a_mistake_on_the_screen_restores_the_terminal_and_names_the_line(bot):
    with Terminal("duel", "--bot", bot("def move(seen):\n    return seen.hand\n")) as terminal:
        assert terminal.exit_status() == 2
        assert terminal.restored
        assert b"bot.py, line 2, in move" in terminal.output
        assert b"Traceback" not in terminal.output


@pytest.mark.exhaustive
@pytest.mark.parametrize("jobs", [1, 2])
def test_all_that_a_bot_prints_in_a_simulation_comes_apart_from_the_figures(bot, jobs):
    path = bot("def move(seen):\n    print('standing')\n    return seen.moves[0]\n")
    done = command("duel", "simulate", "--bot", path, "--games", 6, "--jobs", jobs, "--json")
    assert json.loads(done.stdout)["games"] == done.stderr.count("standing") == 6


@pytest.mark.exhaustive
def test_a_game_for_points_gives_the_mean_score_and_a_race_against_time_does_not(bot):
    path, scores = bot(), []
    for number in range(3):
        game = BotFile(path).playing(load_game("siege"))
        with game.start(seed=1 + (number << 65), autopilot=True) as world:
            world.run(results=1)
            scores.append(world.result.score)
    assert simulated("siege", path, 3)["mean_score"] == pytest.approx(sum(scores) / 3)
    assert "mean_score" not in command("mines", "simulate", "--games", 5, "--json").stdout


def test_a_simulated_bot_sees_its_own_bankroll_and_may_bet_beyond_it(bot):
    path = bot("def move(seen):\n    print(seen.bankroll)\n    return seen.moves[0]\n")
    flags = "--rounds", 1, "--bankroll", 30, "--bet", 50, "--shoe", "9,9,9,9"
    done = command("blackjack", "simulate", "--bot", path, *flags)
    assert done.stderr.split() == ["30.0", "-20.0"]
    assert "-0.000" not in done.stdout


@pytest.mark.posix
def test_a_bot_does_not_duel_under_the_players_name(bot, tmp_path):
    (settings := tmp_path / "config.toml").write_text('[duel]\nplayers = ["Ada", "Max"]\n')
    with Terminal("duel", "--bot", bot(), "--config", settings) as terminal:
        terminal.wait("Bot 0")
        assert "Ada" not in terminal.text


@pytest.mark.exhaustive
def test_with_a_spread_a_bot_that_bets_twelve_times_as_much_loses_twelve_times_as_much(bot):
    source = "def move(seen):\n    return seen.moves[%d * (seen.phase == 'betting')]\n"
    small, large = (
        simulated("blackjack", bot(source % last), 200, "--spread", "1-12")["gain_per_100_rounds"]
        for last in (0, 11)
    )
    assert large == pytest.approx(12 * small)
    assert small < 0
