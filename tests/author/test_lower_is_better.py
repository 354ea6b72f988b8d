"""A game whose best score is its lowest, wherever scores are compared or shown."""

import json
import re
from dataclasses import replace

import pytest

from arcade_ecs import Game, Outcome, SharedLists
from arcade_ecs.authoring.game_file import GameFile
from arcade_ecs.testing import play
from friends import serving
from support import ENTER, Terminal, command, until

SOURCE = """
from dataclasses import dataclass
from arcade_ecs import *

@dataclass
class Moves:
    count: int = 0

class Move(Action, frozen=True): ...

class End(Action, frozen=True):
    outcome: str

class Counting(System):
    def start(self):
        self.world.spawn(Moves())

    @on(Move)
    def move(self, _):
        self.world.one(Moves).count += 1

    @on(End)
    def end(self, end):
        count = self.world.one(Moves).count
        self.world.finish(Outcome(end.outcome), count, f"{count} moves")

class Pilot(System):
    def start(self):
        self.wake()

    def period(self):
        return 100

    def process(self):
        for _ in range(4):
            self.world.act(Move())
        self.world.act(End(self.world.stream("luck").choice(["won", "lost"])))

class Screen(View):
    controls = [
        Control("move", "a", Move()),
        Control("win", "s", End("won")),
        Control("lose", "l", End("lost")),
    ]

    def draw(self, canvas):
        canvas.put(0, 0, f"best so far {self.best_so_far}")

GAME = Game(
    title="Crates", summary="Push.", systems=[Counting], view=Screen, timed=False,
    lower_is_better=True, give_up=End("lost"), autopilot=Pilot,
    sharing=Sharing(score_text="{} moves".format),
)
"""


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "crates.py"
    path.write_text(SOURCE, "utf-8")
    return path


@pytest.fixture
def game(path) -> Game:
    return GameFile(path).load()


async def end_with(pilot, keys):
    await pilot.press(*keys)
    await pilot.wait(1000)
    return pilot.text


async def test_the_best_is_the_win_with_the_fewest_moves_and_never_a_loss(game):
    async with play(game) as pilot:
        assert "best yet" in await end_with(pilot, "aaas")
        assert "beat 3 moves" in await end_with(pilot, "raaaas")
        assert "best yet" not in await end_with(pilot, "ral")
        assert "best so far (3, '3 moves')" in await end_with(pilot, "rary")  # One is given up.
        assert "best yet" in await end_with(pilot, "aas")


async def test_bests_start_afresh_when_a_game_turns_its_scores_round(game, tmp_path):
    async with play(replace(game, lower_is_better=False), folder=tmp_path) as pilot:
        await end_with(pilot, "aaaaaaaaas")
    async with play(game, folder=tmp_path) as pilot:
        assert "best yet" in await end_with(pilot, "aas")
        assert "beat 2 moves" in await end_with(pilot, "raaas")


def test_a_secured_win_gives_way_only_to_a_lower_score_also_in_a_copy(game):
    with game.start() as original, original.copy() as world:
        for score in (5, 3, 4):
            world.secure(Outcome.WON, score)
        assert world.result.score == 3


def test_a_list_by_sum_is_refused(game):
    with pytest.raises(ValueError, match="lower_is_better"):
        replace(game, shared_lists=SharedLists(total="{} in {}".format))


@pytest.mark.exhaustive
def test_simulate_gives_the_mean_of_the_wins(path):
    done = command("run", path, "simulate", "--json", "--seed", 1, "--games", 10, "--jobs", 1)
    figures = json.loads(done.stdout)
    assert figures["losses"] > 0
    assert figures["mean_score"] == 4


@pytest.mark.posix
@pytest.mark.exhaustive
def test_the_scores_and_a_challenge_show_the_games_own_number(home, path):
    with Terminal("run", path) as terminal:
        terminal.wait("help")
        for keys, verdict in (("aaas", "3 moves"), ("raas", "2 moves"), ("ral", "GAME OVER")):
            terminal.send(keys, verdict)
        terminal.send("q")
        assert terminal.exit_status() == 0
    scores = json.loads(command("run", path, "scores", "--json").stdout)
    assert [result["score"] for result in scores["results"]] == [3, 2, None]
    assert [result["label"] for result in scores["results"]] == ["3 moves", "2 moves", ""]
    best = scores["standings"][0]["best"]
    assert best["score"] == 2
    assert re.search(r"1\. +2 moves.*\n.*2\. +3 moves", command("run", path, "scores").stdout)
    with Terminal("run", path, "challenge", best["code"]) as terminal:
        terminal.wait("to beat 2 moves")
        terminal.send("aaas", "Not beaten: 3 moves against 2 moves")
        terminal.send("ral", "Not beaten: a loss against 2 moves")
        terminal.send("ras", "You beat it: 1 moves against 2 moves")


KEYS_BY_PLAYER = {"cat": "al", "ann": "aaas", "bob": "aas"}


@pytest.mark.exhaustive
async def test_a_servers_top_ten_puts_the_fewest_moves_first_and_no_loss(tmp_path, game):
    async with serving(tmp_path / "server", games={"crates": game}) as door:
        for name, keys in KEYS_BY_PLAYER.items():
            friend = await door.join(name, "crates", "best so far")
            await friend.press(keys, "watch")
            await friend.quit()
        eve = await door.join("eve")
        await eve.choose("Top tens", "bob")
        await eve.press(ENTER, "2.")
        assert re.search(r"1\. +bob .*2 moves.*\n.*2\. +ann .*3 moves", eve.text)
        assert "cat" not in eve.text


@pytest.mark.exhaustive
async def test_a_days_list_puts_the_fewest_moves_first_and_a_loss_last(tmp_path, game, calendar):
    async with serving(tmp_path / "server", games={"crates": game}) as door:
        for name, keys in KEYS_BY_PLAYER.items():
            friend = await door.join(name, "daily crates", "Ready")
            await friend.press(ENTER, "best so far")
            await friend.press(keys, "practise")

        def names():
            return [place.name for place in door.server.top_tens.dailies.today().get("crates", ())]

        await until(lambda: len(names()) == 3)
        assert names() == ["bob", "ann", "cat"]
