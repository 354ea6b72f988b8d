"""`check`, `play` and `run` raise the slips that the arcade spares a player."""

import json
import os
import py_compile
from pathlib import Path

import pytest

from arcade_ecs import Outcome
from arcade_ecs.authoring.game_file import GameFile
from arcade_ecs.testing import check, play
from author.test_watch import same_imports, watching  # noqa: F401 (a fixture)
from support import Terminal, command, refusal

CRATES = """\
from dataclasses import dataclass
from arcade_ecs import *

class Rules(Options):
    crates = Number(2, 1, 5, "How many.")

@dataclass
class Pile:
    pushes: int = 0

class Push(Action): ...

class Pushing(System[Rules]):
    def start(self):
        self.world.spawn(Pile())

    @on(Push)
    def push(self, _):
        pile = self.world.one(Pile)
        pile.pushes += 1
        if pile.pushes == CAN_END and not self.world.over:
            self.world.finish(Outcome.WON, pile.pushes)

class Screen(View[Rules]):
    controls = [Control("push", "x", Push())]

    def draw(self, canvas):
        canvas.put(0, 0, f"Pushes {self.world.one(Pile).pushes}")

def figures(**methods):
    def add(self, played):
        self.summary["pushes"] = self.summary.get("pushes", 0) + played.details["pushes"]
    def figures(self):
        return {"pushes in all": str(self.summary.get("pushes", 0))}
    return type("Figures", (Statistics,), {"add": add, "figures": figures, **methods})

def judged(judge):
    return type("Judged", (Screen, Review), {"judge": judge})

CAN_END = 2
GAME = Game(
    title="Crates", summary="Push.", options=Rules, systems=[Pushing], view=Screen,
    details=lambda world: {"pushes": world.one(Pile).pushes},
    MORE
)
"""
SLIP_LINE = CRATES.splitlines().index("    MORE") + 1
SEEN = "lambda world: type('Seen', (), {'moves': (Push(),)})"
AT_ONCE = {
    "medals=[Medal('A', 'b', lambda played: played.scor > 1)]": "scor",
    "medals=[Medal('A', 'b', lambda p: p.outcome is Outcome.WON and oops)]": "oops",
    "statistics=figures(add=lambda self, played: self.summary['total'])": "total",
    "sharing=Sharing(summary=lambda played: 1 / 0)": "division",
    "sharing=Sharing(score_text=lambda score: score + ' pushes')": "unsupported",
    "sharing=Sharing(daily=lambda weekday: {'crates': [1, 2, 3][weekday]})": "index",
    "sharing=Sharing(daily=lambda weekday: {'crats': 2})": "Monday.*did you mean 'crates'",
    "sharing=Sharing(daily=lambda weekday: {'crates': max(weekday, 1)})": "Sunday.*crates",
    "sharing=Sharing(summary=lambda played: played.score)": "Expected `str",
    "statistics=figures(add=lambda self, played: setattr(self, 'games', 1))": "self.summary",
    "is_move=lambda action: action.kind": "kind",
}
IN_PLAY = {
    "medals=[Medal('A', 'b', lambda played: played.details['moves'] < 9)]": "moves",
    "statistics=figures(figures=lambda self: {'mean': self.summary['pushes'] / 0})": "division",
    "statistics=figures(tables=lambda self: self.summary['rows'])": "rows",
    "statistics=figures(standing=lambda self, played, place: played.plac)": "plac",
    "sharing=Sharing(progress=lambda played: played.details['pushes'] / None)": "unsupported",
    "statistics=figures(tables=lambda self: [['a', 'b'], [1, 2]])": "Expected `array`",
    "statistics=figures(figures=lambda self: ['a'])": "Expected `object`",
    "sharing=Sharing(same_game=lambda world: {'crats': 2})": "same_game.*did you mean 'crates'",
    "is_lesson=lambda options: options.lesson": "lesson",
    "server_check=lambda options: options.size": "size",
    "simulation=Simulation(report=lambda tally, options: tally.wins)": "wins",
    "review=judged(lambda self, move, pause_ms: lambda: move.cell)": "cell",
    "bots=Bots(see=lambda world: world.pile, all_moves=lambda options: [Push()])": "pile",
    f"bots=Bots(see={SEEN}, all_moves=lambda o: [], reward=lambda a, b, c: b.gain)": "gain",
}
SLIPS = AT_ONCE | IN_PLAY
SOUND = (
    "medals=[Medal('A', 'b', lambda played: played.score >= 2 and played.details['pushes'] < 9)],"
    "statistics=figures(), sharing=Sharing(daily=lambda weekday: {'crates': 1 + weekday % 5})"
)


def write(folder, more, source=CRATES):
    path = folder / "crates.py"
    path.write_text(source.replace("MORE", more), "utf-8")
    return path


def game_with(folder, more, source=CRATES):
    return GameFile(write(folder, more, source)).run()["GAME"]


def names_the_line(raised):
    """Whether the error names the slip's line, by its traceback or its message."""
    lines = {entry.lineno + 1 for entry in raised.traceback if Path(entry.path).name == "crates.py"}
    return SLIP_LINE in lines or f"crates.py, line {SLIP_LINE}" in str(raised.value)


@pytest.mark.parametrize("more", SLIPS)
async def test_play_raises_a_slip_with_its_line(home, more):
    with pytest.raises(Exception, match=SLIPS[more]) as raised:
        async with play(game_with(home, more)) as pilot:
            await pilot.press("x", "x")
    assert names_the_line(raised)


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize("more", SLIPS)
async def test_check_names_a_slip_with_its_line(home, more):
    with pytest.raises(AssertionError, match=SLIPS[more]) as raised:
        await check(game_with(home, more), steps=30)
    assert f"crates.py, line {SLIP_LINE}" in str(raised.value)


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize("more", SLIPS)
async def test_watch_shows_a_slip_with_its_line(home, more):
    async with watching(home, CRATES.replace("MORE", more)) as author:
        await author.press("x", "x")
        await author.wait(200)
        assert f"line {SLIP_LINE}" in " ".join(author.text.split())


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("sharing=Sharing(hard_days=[7])", "hard_days go from 0"),
        ("sharing=Sharing(daily=lambda weekday: 3)", "must give options by name"),
        ("statistics=figures(table=lambda self: ())", "name it `tables`"),
        ("menu_options={'crates': 9}", "menu_options: crates"),
        ("simulation=Simulation(options={'crate': 1})", "Simulation.options: unknown option"),
        ("seats=Seats(2, lambda names: {'name': names[0]}, lambda *_: True)", "Seats.options"),
        ("shared_lists=SharedLists(total=lambda total: '')", "takes 1 positional argument"),
        ("statistics=figures(add=lambda self, _: self.summary.update(a=len))", "plain data"),
    ],
)
def test_a_wrong_value_is_named_as_the_file_loads(home, more, words):
    with pytest.raises((TypeError, ValueError), match=words):
        GameFile(write(home, more)).load()


async def test_check_finds_a_misspelt_detail_of_a_win_that_random_play_never_has(home):
    never_won = CRATES.replace("CAN_END = 2", "CAN_END = -1")
    more = "medals=[Medal('A', 'b', lambda p: p.outcome is Outcome.WON and p.details['pushs'] < 9)]"
    with pytest.raises(AssertionError, match="did you mean 'pushes'"):
        await check(game_with(home, more, never_won), steps=5)


async def test_check_gives_up_a_daily_game_which_then_has_no_score(home):
    never_won = CRATES.replace("CAN_END = 2", "CAN_END = -1")
    more = "sharing=Sharing(), statistics=figures(add=lambda self, played: played.score + 1)"
    with pytest.raises(AssertionError, match="NoneType"):
        await check(game_with(home, more, never_won), steps=5)


async def test_a_world_is_started_for_every_weekday(home):
    source = CRATES.replace("Pile())", "Pile(0 // (self.options.crates - 5)))")
    more = "sharing=Sharing(daily=lambda weekday: {'crates': 5 if weekday == 6 else 2})"
    with pytest.raises(AssertionError, match=r"ZeroDivision.*\ncrates.py, line 15"):
        await check(game_with(home, more, source), steps=1)


@pytest.mark.parametrize(
    "more",
    [
        SOUND,
        "sharing=Sharing(score_text=lambda score: {2: 'perfect'}[score])",
        "medals=[Medal('A', 'b', lambda played: 10 / (played.score - 1) > 2)]",
    ],
)
async def test_a_sound_game_passes(home, more):
    game = game_with(home, more)
    await check(game, steps=30)
    async with play(game) as pilot:
        await pilot.press("x", "x")
        assert pilot.world.result.outcome is Outcome.WON


def win(path, *words):
    with Terminal("run", path, *words) as terminal:
        if words:
            terminal.wait("Ready")
            terminal.send("\r")
        terminal.wait("Pushes 0")
        terminal.send("xx", "Pushes 2")
        terminal.send("\x03")
        assert terminal.exit_status() == 0


def figures_of(path):
    return json.loads(command("run", path, "scores", "--json").stdout)["statistics"][0]["figures"]


def test_a_player_sees_no_figure_that_leaves_results_out(home):
    path = write(home, "statistics=figures()")
    win(path)
    assert figures_of(path) == {"pushes in all": "2"}
    write(home, "statistics=figures()", CRATES.replace('details["pushes"]', 'details["moves"]'))
    assert figures_of(path) == {"its own statistics failed:": "KeyError"}
    write(home, "statistics=figures(tables=lambda self: [['a', 'b'], [1, 2]])")
    assert "its own statistics failed" in command("run", path, "scores").stdout


def test_results_from_before_a_detail_are_passed_over(home):
    win(write(home, "", CRATES.replace("    details=", "    # ")))
    path = write(home, "statistics=figures()")
    win(path)
    assert figures_of(path) == {"pushes in all": "2"}


def test_a_file_has_a_daily_game(home):
    path = write(home, SOUND)
    win(path, "daily")
    day = json.loads(command("run", path, "daily", "--json").stdout)
    assert list(day["games"]) == ["crates.py"]
    assert "arcade-ecs run crates.py challenge " in day["games"]["crates.py"]["share"]
    assert "has no daily game" in refusal("run", write(home, ""), "daily")


async def test_watch_reloads_a_module_whose_bytecode_looks_fresh(home):
    helper = home / "crates_words.py"
    helper.write_text("WORD = 'Older'")
    saved = helper.stat()
    py_compile.compile(helper)
    source = "from crates_words import WORD\n" + CRATES.replace('f"Pushes', 'f"{WORD}')
    async with watching(home, source.replace("MORE", "")) as author:
        assert "Older 0" in author.text
        helper.write_text("WORD = 'Newer'")
        os.utime(helper, ns=(saved.st_atime_ns, saved.st_mtime_ns))
        await author.wait(200)
        assert "Newer 0" in author.text
