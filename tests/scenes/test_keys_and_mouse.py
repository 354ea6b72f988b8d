"""Rebinding keys in the menu, and turning the mouse off."""

import re
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade_ecs import BadInput, load_game
from arcade_ecs.storage.settings.file import Settings
from arcade_ecs.storage.settings.rebinding import Rebinding
from arcade_ecs.terminal.input.keys import Key
from arcade_ecs.testing import play
from support import Terminal, click

GAMES = {name: load_game(name) for name in ("missiles", "siege", "mines", "duel", "blackjack")}


@pytest.fixture
def config(tmp_path):
    return tmp_path / "config.toml"


@pytest.fixture
async def menu(tmp_path):
    async with play(folder=tmp_path) as pilot:
        yield pilot


async def choose(pilot, *rows):
    for row in rows:
        await pilot.click(*pilot.find(row))


def stored(config):
    """Each key that the file sets, as `table.control`."""
    data = tomllib.loads(config.read_text()) if config.exists() else {}
    tables = {"": data} | {f"{name}.": data[name] for name in GAMES if name in data}
    return {at + c: key for at, table in tables.items() for c, key in table.get("keys", {}).items()}


def words(pilot):
    return " ".join(pilot.text.replace("│", " ").split())


@pytest.mark.exhaustive
async def test_a_key_is_rebound_from_a_games_options_and_then_plays(menu, config, tmp_path):
    await menu.press("down", "down", "down", "o", "end", "up", "enter", "end", "up", "enter")
    await choose(menu, "hit")
    assert 'Press the new key for "hit"' in menu.text
    await menu.press("j")
    assert re.search("hit +j +changed", menu.text)
    assert stored(config) == {"duel.hit": "j"}
    async with play("duel", folder=tmp_path, deck="9") as pilot:
        assert "j hit" in pilot.text
        await pilot.press("j")
        await pilot.wait(1000)
        assert "Total 9" in pilot.text


async def test_a_key_is_added_and_reset(menu, config):
    await choose(menu, "Settings", "Keys")
    await menu.press("+", "ж")
    assert stored(config) == {"pause": ["p", "ж"]}
    await menu.press("backspace")
    assert (stored(config), "changed" in menu.text) == ({}, False)
    assert config.read_text() == ""


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize(
    ("answer", "keys"), [("esc", {}), ("enter", {"duel.hit": "q", "duel.quit": "h"})]
)
async def test_a_clash_is_explained_and_swapped_or_cancelled(menu, config, answer, keys):
    await choose(menu, "Settings", "Keys", "Duel", "hit")
    await menu.press("q")
    assert '"quit" has q, and would get h.' in words(menu)
    await menu.press("x", answer)
    assert stored(config) == keys


async def test_a_shared_key_names_each_game_in_which_it_clashes(menu, config):
    await choose(menu, "Settings", "Keys", "pause")
    await menu.press("t")
    for title in ("Minesweeper", "Twenty-One Duel", "Blackjack"):
        assert f'"tip" in {title} has t, and would get p.' in words(menu)
    await menu.press("enter")
    assert stored(config).items() >= {"pause": "t", "mines.tip": "p", "duel.tip": "p"}.items()
    await choose(menu, "Reset all")
    await menu.press("y")
    assert stored(config) == {}


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize(
    ("row", "keys", "reason"),
    [
        ("quit", ["enter", "enter"], 'The menu needs enter, so "quit" cannot have it'),
        ("pause", ["+", "m"], '"mute" has m and no other key'),
        ("pause", ["enter", "shift-tab"], "An action cannot have shift-tab"),
    ],
)
async def test_a_key_that_cannot_be_had_is_refused_in_words(menu, config, row, keys, reason):
    await choose(menu, "Settings", "Keys", row)
    await menu.press("esc", *keys)
    assert reason in words(menu)
    assert not config.exists()


async def test_a_held_enter_is_not_taken_for_the_new_key(menu, config):
    await choose(menu, "Settings", "Keys", "pause")
    menu._host.app.dispatch([Key("enter", "repeat"), Key("paste", text="z")])
    assert ("Press the new key" in menu.text, config.exists()) == (True, False)


async def test_comments_and_another_windows_changes_are_kept(menu, config):
    await choose(menu, "Settings", "Keys", "Duel", "hit")
    mine = '# Mine\n[Duel]  # with Bob\nfirst-to = 3\n\n[Duel.Keys]\nHIT = "g"  # left hand\n'
    config.write_text(mine)
    await menu.press("j", "down", "enter", "k")
    assert config.read_text() == mine.replace('"g"', '"j"') + 'stand = "k"\n'


def test_a_file_that_must_be_written_afresh_keeps_the_comments_beside_its_values(config):
    config.write_text('# Mine\nduel.players = ["#1", "Bo"]  # us\nkeys.pause = "z"  # it\'s near\n')
    (draft := Rebinding(Settings(config, list(GAMES)), GAMES, "duel")).bind("hit", ["j"])
    draft.save()
    assert config.read_text().startswith("# Mine\n# us\n# it's near\n[")
    assert stored(config) == {"pause": "z", "duel.hit": "j"}


async def test_a_file_that_cannot_be_saved_or_read_is_named(menu, config):
    await choose(menu, "Settings", "Keys", "pause")
    config.write_text("[keys")
    await menu.press("z")
    assert ("line 1" in menu.text, config.read_text()) == (True, "[keys")


@given(
    st.lists(
        st.tuples(
            st.sampled_from([None, None, "mines", "duel"]),
            st.integers(0, 30),
            st.sampled_from([*"phtsfqmz", "space", "enter", "reset"]),
        ),
        max_size=6,
    )
)
def test_no_run_of_changes_breaks_a_game_and_all_can_be_reset(tmp_path_factory, steps):
    settings = Settings(tmp_path_factory.mktemp("keys") / "config.toml", list(GAMES))

    def keymaps():
        return {name: settings.of(name, game).keymap.keys for name, game in GAMES.items()}

    usual = keymaps()
    for game, number, key in steps:
        draft = Rebinding(settings, GAMES, game)
        controls = list(draft.keymap(game).controls)
        control = controls[number % len(controls)]
        keys = draft.usual_keys(control) if key == "reset" else [key]
        try:
            draft.bind(control, keys)
        except BadInput:
            continue
        draft.save()
        assert (keymaps()[game] if game else settings.keymap.keys)[control] == keys
        assert all(all(keys.values()) for keys in keymaps().values())
    for game in (None, *GAMES):
        (draft := Rebinding(settings, GAMES, game)).reset_all()
        draft.save()
    assert keymaps() == usual


@pytest.mark.sampled(every=6)
@pytest.mark.parametrize("name", [None, *GAMES])
async def test_with_the_mouse_off_nothing_speaks_of_it_and_a_click_does_nothing(name):
    async with play(name, no_mouse=True, size=(120, 60)) as pilot:
        await pilot.wait(300)
        screens = pilot.text
        await pilot.click(*pilot.find("help"))
        assert "esc back" not in pilot.text
        await pilot.press("?")
        assert "esc back" in pilot.text
        assert not re.search(r"(?i)mouse|click|(left|right) button", screens + pilot.text)


async def test_with_the_mouse_on_help_speaks_of_it():
    async with play("missiles", size=(120, 60)) as pilot:
        await pilot.press("?")
        assert "a click fires" in words(pilot)


@pytest.mark.exhaustive
def test_the_terminal_reports_the_mouse_only_while_it_is_on():
    def is_reported():
        return re.findall(rb"\?1003([hl])", arcade.output)[-1:] == [b"h"]

    with Terminal("--no-mouse") as arcade:
        arcade.wait("Settings")
        arcade.send("\x1b[F\x1b[A\r", then="Mouse")
        assert b"?1003h" not in arcade.output
        arcade.send("\x1b[F\x1b[A\x1b[A\r", then="Mouse           ◂ on")
        assert is_reported()
        arcade.send(click(*arcade.find("Mouse")[0]), then="Mouse           ◂ off")
        assert not is_reported()
