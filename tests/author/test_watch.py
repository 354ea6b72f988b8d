"""`run --watch`: reloading, errors and the inspector, on virtual time."""

import sys
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from arcade_ecs import load_game
from arcade_ecs.assembly import ArcadeRoutes, new_policy
from arcade_ecs.authoring.game_file import GameFile
from arcade_ecs.authoring.watch.workshop import ScratchArcade, Workshop
from arcade_ecs.session.request import Request
from arcade_ecs.storage.folders import Folders
from arcade_ecs.terminal.hosts.headless import HeadlessHost
from arcade_ecs.terminal.printed import PRINTED
from arcade_ecs.testing import Pilot

CATCH = Path(__file__).with_name("released_catch.py").read_text("utf-8")


class Author(Pilot):
    async def save(self, old="", new="", by_rename=False):
        assert old in CATCH
        target = self.path.with_name("draft") if by_rename else self.path
        target.write_text(CATCH.replace(old, new), "utf-8")
        target.replace(self.path)
        await self.wait(200)

    @property
    def sky(self):
        return vars(self.world.components()[0][0])


@pytest.fixture(autouse=True)
def same_imports(monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setattr(sys, "dont_write_bytecode", sys.dont_write_bytecode)


@asynccontextmanager
async def watching(folder, source=CATCH, record=None, **chosen):
    (path := folder / "catch.py").write_text(source, "utf-8")
    host = HeadlessHost(
        folders := Folders.within(folder / "scratch"),
        (80, 24),
        policy=new_policy(),
        routes=ArcadeRoutes,
    )
    host.arcade = ScratchArcade(folders, host.time.scheduler, threaded=False, policy=new_policy())

    def first(app):
        Workshop(app, GameFile(path), lambda game: Request("catch.py", game, chosen, record)).open()

    async with host.running(first):
        author = Author(host)
        author.path = path
        await author.wait(0)
        yield author


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("by_rename", [False, True])
async def test_a_save_brings_the_new_code_and_the_same_moment(home, by_rename):
    async with watching(home) as author:
        await author.wait(2500)
        await author.press("left", "left", "p")
        before = author.sky.copy(), author.world.now
        for glyph in "@%":
            await author.save("★", glyph, by_rename)
            assert (author.sky, author.world.now) == before
            assert glyph in author.text
        assert "Reloaded, with 2 moves" in author.text
        await author.wait(5000)
        assert "PAUSED" in author.text
        assert "unranked" in author.text


async def test_the_moves_are_played_by_the_new_rules_and_a_running_game_runs_on(home):
    async with watching(home) as author:
        await author.press("left", "left")
        await author.save("+= move.step", "-= move.step")
        await author.press("left")
        assert author.sky["basket"] == 29


async def test_a_change_that_ends_the_game_early_loses_no_move(home):
    async with watching(home) as author:
        await author.wait(2500)
        await author.press("left", "p")
        await author.save("x: int = 20", "x: int = 0")
        assert author.world.over
        await author.save()
        assert (author.sky["basket"], author.world.over) == (17, False)


async def test_moves_that_the_new_rules_do_not_know_are_counted(home):
    async with watching(home) as author:
        await author.press("left")
        await author.save("Move", "Shift")
        assert "1 no longer fit" in author.text
        await author.save()
        assert author.sky["basket"] == 17


ERRORS = [
    ("sky.y += 1", "sky.y += = 1", "SyntaxError"),
    ("from dataclasses", "import nothing_such\nfrom dataclasses", "nothing_such"),
    ("self.world.spawn(Sky())", "1 / 0", "ZeroDivisionError"),
    ("sky.y += 1", "sky.z += 1", "no attribute 'z'"),
    ("+= move.step", "+= move.stride", "no attribute 'stride'"),
    ('"★", "yellow"', '"★", "white"', "unknown style word"),
    ("[Fall]", "Fall", "a list of classes"),
]


@pytest.mark.sampled(every=7)
@pytest.mark.parametrize(("old", "new", "words"), ERRORS)
async def test_an_error_shows_its_line_and_waits_for_the_next_save(home, old, new, words):
    async with watching(home) as author:
        await author.wait(500)
        await author.press("left", "p")
        before = author.sky.copy()
        for _ in range(2):
            await author.save(old, new)
            assert f"catch.py, line {CATCH[: CATCH.index(old)].count(chr(10)) + 1}" in author.text
            assert words in author.text
        await author.press("left", "esc")
        await author.wait(5000)
        await author.save()
        assert author.sky == before


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize(
    ("old", "new"),
    [("sky.y += 1", "sky.y += 1 // (3 - sky.y)"), ('"★"', '"★" * (1 // (3 - sky.y))')],
)
async def test_after_an_error_in_play_a_save_comes_back_to_it_paused(home, old, new):
    source = CATCH.replace(old, new.replace("1 // (3 - sky.y)", "(3 - sky.y) // (3 - sky.y)"))
    async with watching(home, source) as author:
        await author.press("left")
        await author.wait(1500)
        assert "ZeroDivisionError" in author.text
        await author.save()
        await author.wait(1000)
        assert (author.sky["basket"], author.sky["y"] in (3, 4)) == (17, True)


async def test_a_file_may_begin_broken_or_be_gone_for_a_while(home):
    async with watching(home, "") as author:
        assert "GAME = Game" in author.text
        author.path.unlink()
        await author.wait(300)
        assert "No such file" in author.text
        await author.save()
        await author.press("p", "left")
        assert "★" in author.text


async def test_a_module_beside_the_file_is_watched_too(home):
    (beside := home / "catch_art.py").write_text("STAR = '@'")
    async with watching(
        home, "from catch_art import STAR\n" + CATCH.replace('"★"', "STAR")
    ) as author:
        await author.wait(300)
        for text, shown in [("STAR = ", "catch_art.py, line 1"), ("STAR = '%'", "%")]:
            beside.write_text(text)
            await author.wait(300)
            assert shown in author.text


async def test_a_new_game_forgets_the_moves(home):
    async with watching(home) as author:
        await author.press("left", "r", "y", "right")
        seed = author.world.seed
        await author.save()
        assert (author.sky["basket"], author.world.seed) == (23, seed)


async def test_each_game_keeps_its_own_recording_through_reloads(home):
    async with watching(home, record=home / "game.rec") as author:
        await author.press("left", "r", "y", "right")
        await author.save()
    first, second = ((home / name).read_text() for name in ("game.rec", "game-2.rec"))
    assert (first.count('"Move",-3'), second.count('"Move",3'), second.count("Move")) == (1, 1, 1)


@pytest.mark.exhaustive
async def test_a_review_and_a_move_taken_back_lead_back_to_the_bench(home):
    source = "from arcade_ecs import load_game\nGAME = load_game('mines')\n"
    keys = {c.name: c.keys.split()[0] for c in load_game("mines").view.controls}
    async with watching(home, source, level="expert", seed=1) as author:
        while not author.world.over:
            await author.press("space", "right")
            await author.wait(50)
        await author.press(keys["review"], "esc")
        assert "esc inspect" in author.text
        assert author.world.over
        await author.press(keys["undo"])
        await author.wait(100)
        await author.press("esc")
        before = repr(load_game("mines").facts(author.world))
        author.path.write_text(source + "\n")
        await author.wait(300)
        assert not author.world.over
        assert repr(load_game("mines").facts(author.world)) == before


@pytest.mark.exhaustive
async def test_the_inspector_shows_all_and_steps_both_ways(home):
    async with watching(home) as author:
        await author.wait(300)
        await author.press("left")
        await author.wait(150)
        await author.press("esc")
        await author.wait(2000)
        for words in ("Fall  in 150 ms", "1  Sky basket=17 x=20 y=2", "0.450 s", "esc play"):
            assert words in author.text
        seen = []
        for key in ["right", "left", "left", "left", "right", "shift-right", "shift-left"]:
            await author.press(key)
            seen.append((author.world.now, author.sky["basket"]))
        assert seen == [
            (600, 17),
            (400, 17),
            (300, 17),
            (200, 20),
            (300, 17),
            (1300, 17),
            (300, 17),
        ]
        await author.press("right")
        assert "yellow" in author.cell(*author.find("y=2")).style
        await author.click(*author.find("Moves"))
        await author.save("★", "@")
        assert "0.300 s  Move(-3)" in author.text
        await author.press("tab")
        assert "@" in author.text
        await author.press("esc")
        await author.wait(200)
        assert author.sky["y"] == 3


async def test_moves_that_were_stepped_back_over_are_gone_once_play_goes_on(home):
    async with watching(home) as author:
        await author.wait(300)
        await author.press("left", "esc", "left", "esc")
        await author.wait(500)
        await author.save()
        assert author.sky["basket"] == 20


async def test_what_is_printed_shows_in_the_inspector_as_plain_text(home, monkeypatch):
    monkeypatch.setattr(sys, "stdout", PRINTED)
    source = CATCH.replace("sky.y += 1", "sky.y += 1; print('\\x1b[2Jfell')")
    async with watching(home, source) as author:
        await author.wait(600)
        await author.press("esc", "tab")
        assert "?[2Jfell  (3 times)" in author.text
    PRINTED.clear()


@pytest.mark.exhaustive
@pytest.mark.parametrize("by_a_bot", [False, True])
@pytest.mark.parametrize("name", ["missiles", "siege", "mines", "duel", "blackjack"])
async def test_each_of_our_games_comes_back_and_can_be_inspected(home, name, by_a_bot):
    source = f"from arcade_ecs import load_game\nGAME = load_game({name!r})\n"
    async with watching(home, source, autopilot=by_a_bot) as author:
        for key in ("space", "left", "h", "space"):
            await author.press(key)
            await author.wait(400)
        await author.press("esc")
        world, facts = author.world, load_game(name).facts
        before = repr(facts(world))
        author.path.write_text(source + "\n")
        await author.wait(300)
        assert author.world is not world
        assert by_a_bot or repr(facts(author.world)) == before
        for size in [(80, 24), (160, 40), (20, 5), (1, 1)]:
            await author.resize(*size)
            await author.press("right", "end", "tab", "tab", "tab", "tab")
        await author.resize(80, 24)
        await author.press("home")
        assert "Timers" in author.text


async def test_a_step_back_leaves_only_what_was_printed_up_to_then(home, monkeypatch):
    monkeypatch.setattr(sys, "stdout", PRINTED)
    async with watching(home, CATCH.replace("sky.y += 1", "sky.y += 1; print(sky.y)")) as author:
        await author.wait(600)
        await author.press("esc", "left")
        assert PRINTED.lines() == ["1", "2"]
    PRINTED.clear()


async def test_a_key_that_was_down_at_a_save_is_let_go(home):
    source = CATCH.replace("Move(3))", "Move(3), release=Move(-1))")
    async with watching(home, source) as author:
        await author.hold("right")
        author.path.write_text(source.replace("★", "%"), "utf-8")
        await author.wait(1000)
        assert "%" in author.text
        assert author.sky["basket"] == 22
