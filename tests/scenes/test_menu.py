"""The first page, the game that plays itself there, and the forms."""

import sys
from dataclasses import replace
from functools import cache
from importlib.metadata import EntryPoint
from types import ModuleType

import pytest
from msgspec import structs

from arcade_ecs import Game, Options, System, View
from arcade_ecs.contract import catalogue
from arcade_ecs.engine.events import Outcome
from arcade_ecs.screens.menu.listing import Item, Listing
from inside import play
from support import command, refusal, sampled

LOOKS = [{}, {"ascii": True}, {"theme": "monochrome"}, {"no_scenery": True}]


class Ticking(System):
    def start(self):
        self.wake()

    def period(self):
        return 100

    def process(self):
        if self.world.now >= 8000:
            self.world.finish(Outcome.WON)


class Bot(System):
    pass


class Counter(View):
    size = (200, 3)

    def draw(self, canvas):
        canvas.put(0, 1, "left edge")
        canvas.centre(1, f"tick {self.world.now // 1000} ", "bold @q")

    def draw_concealed(self, canvas):
        canvas.centre(1, "concealed")


TOY = Game(
    title="Toy", summary="Counts.", systems=[Ticking], view=Counter, autopilot=Bot, menu_place=0
)


@pytest.fixture
def install(monkeypatch):
    def install(game, **changes):
        module = ModuleType("toy")
        module.__getattr__ = cache(lambda name: replace(game, **changes))
        monkeypatch.setitem(sys.modules, "toy", module)
        monkeypatch.setitem(catalogue._entries(), "toy", EntryPoint("toy", "toy:GAME", ""))

    return install


async def choose(pilot, text):
    await pilot.click(*pilot.find(text))


async def test_the_chosen_game_plays_itself_again_and_again_and_is_not_recorded(install, tmp_path):
    install(TOY)
    async with play(folder=tmp_path) as pilot:
        await pilot.wait(3500)
        assert "tick 3" in pilot.text
        assert "left edge" not in pilot.text
        await choose(pilot, "tick")  # Its button would quit.
        await pilot.wait(8500)
        assert "tick 1" in pilot.text
    assert list(tmp_path.rglob("*.rec")) == []


async def test_the_menu_rests_until_there_is_input(install):
    install(TOY)
    async with play() as pilot:
        await pilot.wait(21_000)
        assert pilot.idle
        await pilot.press("x")
        await pilot.wait(4000)
        assert "tick 1" in pilot.text


@pytest.mark.parametrize("row", sampled(range(5), every=3))
async def test_every_real_game_shows_and_rests(row):
    async with play() as pilot:
        await pilot.press(*["down"] * row)
        await pilot.wait(21_000)
        assert "demo, resting" in pilot.text
        assert pilot.idle


async def test_with_motion_off_the_picture_is_still(install):
    install(TOY)
    async with play(no_scenery=True) as pilot:
        for _ in range(3):
            await pilot.wait(1500)
            assert "tick 6" in pilot.text


async def test_a_game_that_is_only_passed_over_is_never_started(install):
    started = []
    install(replace(TOY, autopilot=type("Spy", (System,), {"start": lambda _: started.append(1)})))
    async with play() as pilot:
        await pilot.press("up", "down", "up")
        await pilot.wait(1000)
    assert started == []


@pytest.mark.parametrize(("picture", "shown"), [((), "tick 0"), (["a poster"], "a poster")])
async def test_a_game_with_no_autopilot_is_a_still(install, picture, shown):
    install(replace(TOY, autopilot=None, view=type("Still", (Counter,), {"picture": picture})))
    async with play() as pilot:
        await pilot.wait(3000)
        assert shown in pilot.text


def boom(*_):
    raise RuntimeError("boom")


@pytest.mark.sampled(every=5)
@pytest.mark.parametrize(
    "changes",
    [
        *({"view": type("Bad", (Counter,), {name: boom})} for name in ("__init__", "fit", "draw")),
        *({"systems": [type("Bad", (Ticking,), {name: boom})]} for name in ("start", "process")),
        {"view": type("Bad", (Counter,), {"draw": lambda _, c: c.centre(1, "x", "no-such-ink")})},
        {"view": type("Bad", (Counter,), {"draw": lambda _, c: c.cached(boom)})},
        {"view": type("Bad", (Counter,), {"draw": lambda view, _: view.think(boom)})},
        {"view": type("Bad", (Counter,), {"window_colour": "no-such-ink"})},
        {"autopilot": type("Bad", (System,), {"question": lambda _: boom})},
        {"options": type("Bad", (Options,), {"check": boom})},
        {"demo_options": {"no_such_option": 1}},
    ],
)
async def test_a_plug_in_that_raises_does_not_take_the_menu_down(install, changes):
    install(TOY, **changes)
    async with play() as pilot:
        await pilot.wait(1000)
        await choose(pilot, "Settings")
        assert "Save as defaults" in pilot.text


@pytest.mark.parametrize(("hides", "shown"), [(False, "tick 6"), (True, "concealed")])
async def test_continue_shows_the_real_game_and_leaves_it_alone(install, tmp_path, hides, shown):
    install(replace(TOY, view=type("Own", (Counter,), {"hides_in_pause": hides})))
    async with play("toy", folder=tmp_path, size=(200, 24)) as pilot:
        await pilot.wait(6500)
    files = {path: path.read_bytes() for path in tmp_path.glob("recordings/*")}
    async with play(folder=tmp_path) as pilot:
        await pilot.wait(3000)
        assert shown in pilot.text
        assert ("tick" in pilot.text) != hides
    assert files == {path: path.read_bytes() for path in tmp_path.glob("recordings/*")}


async def test_a_recording_that_cannot_be_read_is_named(tmp_path):
    async with play("mines", folder=tmp_path, level="expert") as pilot:
        await pilot.press("space")
    (tmp_path / "recordings/torn.rec").write_text("nonsense")
    async with play(folder=tmp_path) as pilot:
        await pilot.press("o", "end", "enter")
        assert "Cannot be read: torn.rec" in pilot.text


@pytest.mark.exhaustive
@pytest.mark.parametrize("look", LOOKS)
async def test_every_page_has_help_and_survives_any_size(look, tmp_path):
    async with play("duel", folder=tmp_path) as pilot:
        await pilot.press("s")
        await pilot.wait(2000)
        await pilot.press("s")
        await pilot.wait(2000)
    scores = ["end", "up", "up", "enter"]
    pages = [["home"], ["home", "o"], ["home", "down", "down", "o"], ["end", "up", "enter"], scores]
    async with play(folder=tmp_path, **look) as pilot:
        for keys in [*pages, ["end", "up", "up", "up", "enter"], [*scores, "enter"]]:
            await pilot.press(*keys)
            for size in ((1, 1), (3, 60), (200, 3), (24, 12), (59, 15), (120, 36), (250, 70)):
                await pilot.resize(*size)
                await pilot.wait(100)
                assert size[0] < 24 or "? help" in pilot.text
            await pilot.resize(80, 24)
            await pilot.press("?")
            assert "first, last" in pilot.text
            await pilot.press("esc", "esc", "esc")


async def test_the_smallest_window_shows_whole_items_and_captions():
    async with play(size=(24, 12)) as pilot:
        assert all(text in pilot.text for text in ("Missile Defence", "Blackjack", "Daily"))
        await pilot.press("end")
        assert "Quit" in pilot.text
        await pilot.press("home")
        await pilot.press("o", "end", "up", "enter")
        assert "Missile speed" in pilot.text


async def test_forms_have_plain_captions():
    async with play() as pilot:
        await pilot.press("down", "down", "o")
        assert "No-guess boards ◂ off ▸" in " ".join(pilot.text.split())
        await pilot.press("esc")
        await choose(pilot, "Settings")
        assert "Scenery ◂ on ▸" in " ".join(pilot.text.split())


@pytest.mark.parametrize(
    ("then", "warns"), [([], True), (["left"], False), (["end", "enter"], False)]
)
async def test_a_change_is_marked_and_named_on_quitting_until_it_is_saved(then, warns):
    async with play(ascii=True) as pilot:
        await choose(pilot, "Settings")
        await pilot.press("down", "right")
        assert "bell >  unsaved" in pilot.text
        await pilot.press(*then)
        news = pilot.app.arcade.notices
    warning = 'Changes not saved: Settings (Sound). To keep a change, choose "Save as defaults"'
    assert [line[: len(warning)] for line in news.unread] == ([warning] if warns else [])


@pytest.mark.parametrize(("then", "warnings"), [([], 1), (["home", "enter"], 0)])
async def test_a_level_is_unsaved_only_until_it_has_been_played(then, warnings):
    async with play() as pilot:
        await pilot.press("down", "down", "o", "down", "right", *then)
    assert len(pilot.app.arcade.notices.unread) == warnings


async def test_the_selection_stays_on_a_row_when_a_list_grows_shorter():
    async with play() as pilot:
        page = Listing(pilot.app)
        page.items = [Item("first"), Item("second"), Item("third")]
        pilot.app.push(page)
        await pilot.press("end")
        page.items.pop()
        await pilot.press("x")
        assert "▸ second" in pilot.text


async def test_a_held_key_does_not_close_the_help_that_it_opened():
    async with play() as pilot:
        await pilot.hold("?")
        await pilot.hold("?")
        assert "first, last" in pilot.text


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize("words", [[], ["scores"], ["mines"], ["mines", "simulate"]])
def test_help_is_a_command(words):
    assert command("help", *words).stdout == command(*words, "--help").stdout != ""


def test_help_names_a_command_that_does_not_exist():
    assert "mines" in refusal("help", "minse")


async def test_without_colour_play_is_reversed_and_the_other_buttons_are_bracketed():
    async with play() as pilot:
        app = pilot.app
        app.display.look = structs.replace(
            app.display.look, theme="monochrome", depth=1, scenery=False
        )
        app.refresh()
        assert " Play   [Options]" in pilot.text
        styles = {style for _, style in app.display.frame.cells().values()}
        assert "reverse bold @enter" in styles


@pytest.mark.parametrize(("page", "keys"), [("Replays", ""), ("Scores", "m medals  ")])
async def test_an_empty_page_offers_only_the_keys_that_do_something(page, keys):
    async with play() as pilot:
        await pilot.click(*pilot.find(page))
        assert pilot.text.splitlines()[-1].strip() == f"{keys}esc back  ? help  q quit"


@pytest.mark.exhaustive
async def test_replays_say_that_a_board_was_given_up():
    async with play("mines", level="expert") as pilot:
        await pilot.press("space", "r", "y", "esc")
        await pilot.click(*pilot.find("Replays"))
        assert "lost, given up" in pilot.text
