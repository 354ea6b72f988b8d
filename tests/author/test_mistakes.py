"""An author's slip gives an early error that names it."""

import os
import runpy
from pathlib import Path

import pytest
from mypy import api

from arcade_ecs.authoring.game_file import GameFile
from arcade_ecs.testing import check, play

CATCH = Path(__file__).with_name("released_catch.py").read_text("utf-8")
CATCH = CATCH.replace(
    "import Action,", "import Choice, NewGame, Nudge, Number, Options, colour, Action,"
)
LEFT, PUT, DRAW = '"left", "left", Move(-3)', 'sky.x, sky.y, "★", "yellow"', "    def draw("
GAME = "GAME = Game("


def with_option(text):
    return GAME, f"class Rules(Options):\n    odd = {text}\n{GAME}options=Rules, "


AT_LOAD = [
    (
        GAME,
        f"class Rules(Options):\n    force = Number(1, 1, 9, 'A push.')\n{GAME}options=Rules, ",
        "the arcade has its own option 'force'",
    ),
    (LEFT, '"go", "spacebar", Move(1)', "'go': unknown key 'spacebar'; did you mean 'space'"),
    (LEFT, '"go", "W", Move(1)', "unknown key 'W'; write 'w'"),
    (LEFT, '"go", "shift-w", Move(1)', "unknown key 'shift-w'; write 'w'"),
    (LEFT, '"go", "a,b", Move(1)', "unknown key 'a,b'"),
    (LEFT, '"go", " ", Move(1)', 'named "space"'),
    (LEFT, '"go", ["a"], Move(1)', "one string"),
    (LEFT, '"go", "ctrl-c", Move(1)', "the arcade's own"),
    (LEFT, '"go", "q", Move(1)', "'q' is bound to both go and quit"),
    (LEFT, '"go", "g", Move', r"Move is a class; write Move\(...\)"),
    (LEFT, '"go", "g", Move(1), held=(Move, Move)', "Move is a class"),
    (LEFT, '"go", "g", Move(1), release=Move', "Move is a class"),
    (LEFT, '"go", "g", Move(1), release=Nudge("up")', "sends Nudge, which no system"),
    (LEFT, '"go", "g", NewGame({}), release=Move(0)', "`release` goes with an action"),
    (LEFT, '"go", "g", None', "no method `command`"),
    (LEFT, '"go", "g", NewGame({"size": 1})', "unknown option 'size'"),
    (LEFT, '"right", "g", Move(1)', "'right' is taken"),
    (LEFT, '"new", "g", Move(1)', "'new' is the arcade's own"),
    (LEFT, '"go", "g", Move(0.5)', "could not hold Move.step=0.5.: Expected `int`"),
    ("    @on(Move)\n", "", "'left' sends Move, which no system"),
    ("@on(Move)", "@on", "@on takes subclasses"),
    ("@on(Move)", "@on(Move(1))", "@on takes subclasses"),
    ("move(self, move)", "move(self)", "Fall.move must take the event"),
    ("        self.wake()\n", "", "Fall has `process`, but nothing starts its timer"),
    ("def process", "async def process", "Fall.process would never run"),
    ("def process", "def update", "nothing calls Fall.update"),
    ("def period(self):\n        return 200", "period = 200", "Fall.period must be a method"),
    ("[Fall]", "Fall", "a list of classes"),
    ("[Fall]", "[Fall, Sky]", "Sky is not a subclass of System"),
    (DRAW, "    def paint(", "Screen has no method `draw"),
    (DRAW, '    tunes = {Move: "H9:10 C5"}\n' + DRAW, "Move has 'H9:10'"),
    (DRAW, '    tunes = {Move: "C5"}\n' + DRAW, "Move has 'C5'"),
    (DRAW, '    tunes = {Move(1): "C5:10"}\n' + DRAW, "the class Move itself"),
    (DRAW, '    window_colour = "black"\n' + DRAW, "unknown style word 'black'"),
    (
        "class Fall(System)",
        'class Rules(Options):\n    pace = Number(1, 1, 9, "N.")\nclass Fall(System[Rules])',
        "Fall takes Rules; give the Game `options=Rules`",
    ),
    (GAME, GAME + 'remembers=["speed"], ', "unknown option 'speed'"),
    (*with_option('Number(0, 1, 9, "N.")'), "default of odd: '0' is not a whole number from 1"),
    (*with_option('Choice("c", ["a", "b"], "N.")'), "default of odd: 'c' is not one of"),
    (*with_option('Choice("A", ["A", "B"], "N.")'), "lower case"),
]
IN_PLAY = [
    (PUT, '"1", 0, "★"', "must be real number, not str"),
    (PUT, "0, 0, 5", "5 is not text"),
    (PUT, '0, 0, "★", "white"', "'white'; plain text needs none, and the colours are red"),
    (PUT, '0, 0, "日本", "yelow"', "did you mean 'yellow'"),
    (PUT, '0, 0, "★", "#ff0000"', "make one with arcade_ecs.colour"),
    (PUT, '0, 0, "★", colour("#ffffff", plain="white")', "unknown style word 'white'"),
    (PUT, '0, 0, "★", ("red", "bold")', "a style is one string"),
    (f"put({PUT})", 'fill("black")', "unknown style word 'black'"),
    (f"put({PUT})", 'pixels().disc(1, 1, 1, "white")', "unknown style word 'white'"),
    ("spawn(Sky())", "spawn(Sky)", "Sky is a class"),
    ("sky.y += 1", "self.world.emit(Move)", "Move is a class"),
    ("sky.y += 1", "self.world.act(Move)", "Move is a class"),
    ("sky.y += 1", "self.world.act(Nudge('up'))", "no system handles Nudge"),
    ("sky.y += 1", "self.world.get(7, Sky)", "entity 7 is gone, or has no Sky"),
    ("sky.y += 1", "self.world.finish(True)", "such as Outcome.WON"),
    ("self.wake()", "self.wake(1000 / 60)", "Fall's period or delay is 16.6"),
]


def written(folder, old, new):
    assert old in CATCH
    (path := folder / "catch.py").write_text(CATCH.replace(old, new), "utf-8")
    return GameFile(path)


@pytest.mark.sampled(every=10)
@pytest.mark.parametrize(("old", "new", "message"), AT_LOAD, ids=[row[2] for row in AT_LOAD])
def test_a_slip_is_named_as_the_game_loads(home, old, new, message):
    with pytest.raises((TypeError, ValueError), match=message):
        written(home, old, new).load()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("        self.wake()\n", "", "nothing starts its timer"),
        (LEFT, '"go", "spacebar", Move(1)', "did you mean 'space'"),
    ],
)
async def test_play_and_check_name_a_slip_that_declaring_the_game_lets_pass(
    home, old, new, message
):
    game = runpy.run_path(written(home, old, new).path)["GAME"]
    with pytest.raises((TypeError, ValueError), match=message):
        await check(game)
    with pytest.raises((TypeError, ValueError), match=message):
        async with play(game):
            pass


@pytest.mark.sampled(every=6)
@pytest.mark.parametrize(("old", "new", "message"), IN_PLAY, ids=[row[2] for row in IN_PLAY])
async def test_a_slip_in_play_is_raised_from_its_own_line(home, old, new, message):
    file = written(home, old, new)
    with pytest.raises(Exception, match=message) as caught:
        async with play(file.load()) as pilot:
            await pilot.wait(300)
    assert new in file.places(caught.value)[-1].source()


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("self.wake()", "(lambda system: getattr(system, 'wa' + 'ke')())(self)"),
        ("return 200", "return 400 / 2"),
        (DRAW, "    def mouse(self, mouse): pass\n" + DRAW),
        (LEFT, '"go", "- é shift-tab alt-x ctrl-w", Move(1)'),
    ],
)
async def test_what_is_only_unusual_passes(home, old, new):
    async with play(written(home, old, new).load()) as pilot:
        await pilot.click(1, 1)
        await pilot.wait(3000)
        assert pilot.world.steps >= 15


TYPED = """\
from arcade_ecs import Action, Event, Number, Options, System, on
class A(Action, frozen=True): pass
class B(Action, frozen=True): pass
class Rules(Options):
    good = Number(1, 1, 2, ranked=True)
    bad = Number(1, 1, 2, rankd=True)  # wrong
class Rule(System[Rules]):
    @on(A)
    def exact(self, event: A) -> None: ...
    @on(A, B)
    def either(self, event: A | B) -> None: ...
    @on(A, B)
    def wider(self, event: Event) -> None: ...
    @on(A)  # wrong
    def other(self, event: B) -> None: ...
    @on(A, B)  # wrong
    def narrow(self, event: B) -> None: ...
"""


@pytest.mark.exhaustive
def test_mypy_catches_a_misspelt_keyword_and_a_handler_of_another_event(home, request):
    (path := home / "typed.py").write_text(TYPED)
    cache = request.config.rootpath / ".mypy_cache"
    report = api.run([os.fspath(path), "--cache-dir", os.fspath(cache)])[0]
    errors = [line.partition("typed.py:")[2] for line in report.splitlines() if ": error:" in line]
    wrong = [n for n, line in enumerate(TYPED.splitlines(), 1) if line.endswith("# wrong")]
    assert [int(error.partition(":")[0]) for error in errors] == wrong, report
