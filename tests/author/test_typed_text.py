"""A view with `typed` gets every printable key, and the arcade's own keys then print nothing."""

import re
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import pytest

from arcade_ecs import Action, BadInput, Control, Game, Outcome, Seats, System, View, on
from arcade_ecs.storage.folders import Folders
from arcade_ecs.storage.settings.file import Settings
from arcade_ecs.storage.settings.rebinding import Rebinding
from arcade_ecs.testing import Pilot, check, play
from arcade_ecs.testing.pilot import hosted
from friends import serving
from support import Terminal


@dataclass
class Page:
    text: str = ""


class Write(Action, frozen=True):
    text: str


class Writing(System):
    def start(self):
        self.world.spawn(Page())

    @on(Write)
    def write(self, action):
        self.world.one(Page).text += action.text
        if action.text == "!":
            self.world.finish(Outcome.WON)


class Sheet(View):
    controls = [Control("send", "enter", Write("/")), Control("erase", "backspace", Write("<"))]

    def typed(self, text):
        if text == "%":
            raise BadInput("No percent here")
        return [Write(text)]

    def draw(self, canvas):
        canvas.put(0, 0, f"[{self.world.one(Page).text}]")


GAME = Game(title="Sheet", summary="Write.", systems=[Writing], view=Sheet)


def with_controls(*controls):
    return replace(GAME, view=type("Sheet", (Sheet,), {"controls": controls}))


def written(pilot):
    return pilot.world.one(Page).text


class Typist(Pilot):
    async def send(self, text):
        """As a terminal sends it."""
        self._host.app.receive(text)
        await self.wait(0)


@asynccontextmanager
async def typing(game=GAME):
    async with hosted(game, (80, 24), None, {}) as host:
        yield Typist(host)


def with_settings(folder, text):
    path = Folders.within(folder).settings
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return folder


async def test_every_printable_key_is_typed_with_its_case():
    text = "pqrm?PQ é ßЖж日1"
    async with play(GAME) as pilot:
        await pilot.press(*text, "space", "enter", "backspace", "tab", "left")
        assert written(pilot) == f"{text} /<"


@pytest.mark.parametrize(
    ("sent", "text"),
    [
        ("qÉßЯ İ", "qÉßЯ İ"),
        ("\x1b[113;;113u\x1b[113;1:2;113u\x1b[113;1:3u", "qq"),  # Down, again and up.
        ("\x1b[57441;2u\x1b[113:81;2;81u\x1b[32;2;32u", "Q "),  # Shift.
        ("\x1b[57358;65u\x1b[113;65;81u", "Q"),  # Caps Lock.
        ("\x1b[113;2u\x1b[113;65u\x1b[223;65u\x1b[49;65u\x1b[113;129u", "QQß1q"),  # With no text.
        ("\x1b[1081::113;;1081u", "й"),  # At the place of q.
        ("\x1b[38::49;;38u", "&"),  # On the French digit row.
        ("\x1b[0;;26085:26412u", "日本"),  # From an input method.
        ("\x1bq\x1b[113;3u\x01", ""),  # With Alt or Ctrl.
        ("\x1b[200~Qe\u0301\n\x18\x1b[Ar\x1b[201~", "Qé r"),
        ("\x1b[200~a!bc\x1b[201~", "a!"),
    ],
)
async def test_what_a_terminal_sends_is_typed_character_by_character(sent, text):
    async with typing() as pilot:
        await pilot.send(sent)
        assert written(pilot) == text


async def test_the_views_own_controls_come_first_and_a_paste_presses_none():
    game = with_controls(Control("skip", "q space", Write("_")), Control("tip", "f1", Write("*")))
    async with typing(game) as pilot:
        await pilot.send("aqQ \x1bOP\x1b[200~b qc\x1b[201~")
        assert written(pilot) == "a___*bc"
        assert "ctrl-g help" in pilot.text


async def test_a_refusal_becomes_a_notice():
    async with play(GAME) as pilot:
        await pilot.press("%")
        assert "No percent here" in pilot.text


async def test_the_hints_name_the_arcades_keys_and_those_work():
    async with play(GAME) as pilot:
        assert "f1 help  ctrl-x quit  ctrl-p pause  ctrl-r new game" in pilot.text
        await pilot.press("a", "f1")
        assert re.search("ctrl-o, f4 +mute", pilot.text)
        await pilot.press("q", "ctrl-p", *"pqrж")
        assert "PAUSED" in pilot.text
        assert "Latin" not in pilot.text
        await pilot.press("ctrl-p", "b")
        assert written(pilot) == "ab"
        await pilot.press("ctrl-r", "y")
        assert written(pilot) == ""
        await pilot.press("esc")
        assert "Settings" in pilot.text


async def test_words_that_run_past_the_end_do_nothing_there():
    async with play(GAME) as pilot:
        await pilot.press("!")
        for _ in range(2):
            await pilot.press(*"wqrcgi? ж", "enter")
            await pilot.wait(2000)
            assert written(pilot) == "!"
            assert "ctrl-r new game  ctrl-e watch  tab details  esc menu" in pilot.text
        await pilot.press("ctrl-r")
        assert written(pilot) == ""


async def test_a_replay_takes_no_text_and_a_fork_of_it_does():
    async with play(GAME) as pilot:
        await pilot.press("a")
        await pilot.wait(500)
        await pilot.press("!", "ctrl-e", "p", "x")
        assert "enter play on" in pilot.text
        assert written(pilot) == "a"
        await pilot.press("enter", *"qp")
        assert written(pilot) == "aqp"


@pytest.mark.parametrize(
    ("keys", "pause", "hints"),
    [
        ('pause = "space"\nquit = "x"\nmenu = "b"', "ctrl-p", "ctrl-x quit  ctrl-p pause"),
        ('pause = "p tab"', "tab", "tab pause"),
        ('pause = "enter"', "ctrl-p", "enter send"),
        ('pause = "esc"\nmenu = "tab"', "ctrl-p", "ctrl-p pause"),
        ('pause = "ctrl-x"\nmute = "ctrl-r"', "ctrl-x", "f5 quit  ctrl-x pause  f3 new game"),
    ],
)
async def test_a_stored_key_holds_unless_it_prints_and_esc_still_leaves(
    tmp_path, keys, pause, hints
):
    async with play(GAME, folder=with_settings(tmp_path, f"[keys]\n{keys}")) as pilot:
        await pilot.press(*"xb p", "enter")
        assert written(pilot) == "xb p/"
        assert hints in pilot.text
        await pilot.press(pause)
        assert "PAUSED" in pilot.text
        await pilot.press("esc")
        assert "Settings" in pilot.text


async def test_a_player_can_give_a_letter_to_one_of_the_views_controls(tmp_path):
    async with play(GAME, folder=with_settings(tmp_path, '[game.keys]\nsend = "q"')) as pilot:
        await pilot.press(*"aq")
        assert written(pilot) == "a/"


@pytest.mark.exhaustive
async def test_the_random_player_types_more_than_ascii():
    class Narrow(Sheet):
        def typed(self, text):
            return [Write(text.encode("ascii").decode())]

    with pytest.raises(AssertionError, match="UnicodeEncodeError"):
        await check(replace(GAME, view=Narrow))


@pytest.mark.exhaustive
async def test_both_players_of_a_room_type(tmp_path):
    game = replace(GAME, timed=False, seats=Seats(2, lambda names: {}, lambda *_: True))
    async with serving(tmp_path, games={"sheet": game}) as door:
        ann = await door.join("ann", "sheet --room attic", "Waiting")
        bob = await door.join("bob", "sheet --room attic", "[]")
        await ann.press("qÉ", "[qÉ]")
        await bob.press("rж", "[qÉrж]")
        await bob.press("!qr\r", "ctrl-r new game")
        await ann.see("[qÉrж!]")
        ann.send("\x18")
        assert await ann.exit_status() == 0


@pytest.mark.posix
@pytest.mark.exhaustive
def test_under_watch_the_rest_of_a_word_does_not_quit_the_page_of_an_error(home, tmp_path):
    source = (Path(__file__).parents[2] / "examples/words.py").read_text("utf-8")
    path = tmp_path / "faulty.py"
    path.write_text(source.replace("text.upper()", "{'a': 'A'}[text]"), "utf-8")
    with Terminal("run", path, "--watch") as terminal:
        terminal.wait("f1 help")
        terminal.send("ab", "ctrl-r new game")
        terminal.wait("KeyError")
        terminal.send("q\x12", "f1 help")
        terminal.send("\x18")
        assert terminal.exit_status() == 0


def test_the_page_of_keys_refuses_a_letter_for_the_arcades_controls(tmp_path):
    settings = Settings(tmp_path / "config.toml", ["sheet"])
    draft = Rebinding(settings, {"sheet": GAME}, "sheet")
    with pytest.raises(BadInput, match="x types in this game"):
        draft.bind("pause", ["x"])
    draft.bind("pause", ["enter"])
    draft.save()
    assert settings.of("sheet", GAME).keymap.keys["send"] == ["ctrl-p"]
    draft = Rebinding(settings, {"sheet": GAME}, "sheet")
    draft.reset_all()
    draft.save()
    assert settings.of("sheet", GAME).own_keys == {}
