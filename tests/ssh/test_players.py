"""The same arcade for each player, and what they share."""

import pytest

from friends import new_key, serving
from support import ESC, until

EASY_WIN = "mines --width 6 --height 6 --mines 0"


async def test_a_player_gets_the_menu_and_a_game_and_their_terminal_back(door):
    ann = await door.join("ann", see="Friends")
    await ann.choose("Minesweeper", "pocket")
    await ann.quit()
    assert ann.restored


@pytest.mark.exhaustive
async def test_a_word_after_a_game_starts_its_subgame_which_keeps_its_place(door):
    ann = await door.join("ann", "mines learn 1-2-1", "show me")
    await ann.quit()
    await door.join("ann", "mines learn", "6 of 11")


async def test_the_blackjack_course_keeps_its_place_on_a_server(door):
    ann = await door.join("ann", "blackjack learn pairs", "always split")
    await ann.quit()
    ann = await door.join("ann", "blackjack learn", "5 of 9")
    assert "Pairs" in ann.text


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize(
    ("terminal", "sent", "unsent"),
    [
        ({}, b"38;5;", b"38;2;"),
        ({"env": {"COLORTERM": "truecolor"}}, b"38;2;", b"38;5;"),
        ({"term_type": "xterm-kitty"}, b"38;2;", b"38;5;"),
        ({"env": {"NO_COLOR": "1"}}, b"WAVE", b"38;"),
        ({"env": {"LANG": "C"}}, b"WAVE", b"\xe2"),
    ],
)
async def test_each_terminal_gets_what_it_can_show(door, terminal, sent, unsent):
    ann = await door.join("ann", "siege", "WAVE 1", **terminal)
    assert sent in ann.output
    assert unsent not in ann.output


async def test_resizing_and_the_bell_reach_the_player(door):
    ann = await door.join("ann", "missiles", "help")
    assert b"\a" in ann.output
    ann.channel.change_terminal_size(40, 10)
    await ann.see("40x10")


async def test_keys_sent_before_the_first_frame_count(door):
    ann = await door.join("ann", EASY_WIN)
    await ann.press(" ", "YOU WIN")


@pytest.mark.exhaustive
async def test_a_bankroll_belongs_to_the_key_and_not_to_the_name(door):
    await (await door.join("ann", "blackjack --bankroll 777", "Bankroll 777.00")).quit()
    await door.join("anna", "blackjack", "Bankroll 777.00", key=door.key("ann"))
    await door.join("ann", "blackjack", "Bankroll 1000.00", key=new_key())


@pytest.mark.exhaustive
async def test_keys_and_the_mouse_are_each_players_own(door):
    ann = await door.join("ann")
    await ann.choose("Settings", "Theme")
    await ann.choose("Keys", "Reset all")
    await ann.choose("pause", "Press the new key")
    await ann.press("z", "Saved")
    ann = await door.join("ann", "duel --no-mouse", "z pause")
    bob = await door.join("bob", "duel", "p pause")
    assert (b"?1003h" in ann.output, b"?1003h" in bob.output) == (False, True)


@pytest.mark.exhaustive
async def test_settings_belong_to_the_key(door):
    ann = await door.join("ann")
    await ann.choose("Settings", "Theme")
    await ann.choose("ASCII only", "unsaved")
    await ann.choose("Save as defaults", "Saved")
    assert (await door.join("ann", "siege", "WAVE 1")).output.isascii()
    assert not (await door.join("bob", "siege", "WAVE 1")).output.isascii()


async def test_nothing_is_kept_for_a_guest(door, tmp_path):
    guest = await door.join("ann", EASY_WIN, "nothing will be kept", key=None)
    await guest.press(" ", "YOU WIN")
    folder = door.server.online[0].arcade.folders.data
    await until(folder.exists)
    await guest.quit()
    await until(lambda: not folder.exists())
    assert [*tmp_path.glob("server/*s/*/*")] == []
    assert door.server.top_tens.levels() == {}


async def test_a_dropped_connection_leaves_its_game_saved(door):
    ann = await door.join("ann", "duel --deck 7 --players Ann Bob", "Ann's turn")
    await ann.press("h", "Total 7")
    ann.drop()
    await until(lambda: not door.server.online and not door.ssh.connections)
    await door.join("ann", "resume", "Total 7")


async def watcher_of(door, name):
    watcher = await door.join("watcher")
    await watcher.choose("Friends", "Others may watch")
    await watcher.choose(f"Watch    {name}", f"Watching {name}")
    return watcher


@pytest.mark.exhaustive
async def test_a_watcher_follows_a_player_from_game_to_game_and_cannot_act(door):
    ann = await door.join("ann", "duel --deck 7,9", "Player 1's turn")
    watcher = await watcher_of(door, "ann")
    watcher.send("hhs")
    ann.send("h")
    await watcher.see("Player 2's turn")
    await watcher.see("Total 7")  # Once the card has turned.
    assert "h hit" not in watcher.text
    ann.send(ESC)
    await watcher.see("Waiting for ann")
    await ann.choose("Siege", "WAVE 1")
    await watcher.see("WAVE 1")
    ann.drop()
    await watcher.see("ann left")


async def test_a_paused_board_is_hidden_from_watchers_too(door):
    ann = await door.join("ann", "mines --level beginner --seed 1 --ascii", "help")
    await ann.press(" ", " 1 ")
    watcher = await watcher_of(door, "ann")
    assert " 1 " in watcher.text
    ann.send("p")
    await watcher.see(lambda: "PAUSED" in watcher.text and " 1 " not in watcher.text)


@pytest.mark.exhaustive
async def test_a_player_can_turn_watching_off_for_good(door):
    await door.join("ann", "duel", "turn")
    watcher = await watcher_of(door, "ann")
    again = await door.join("ann")
    await again.choose("Settings", "Theme")
    await again.choose("Others may watch", "watch  off")
    await watcher.see("ann turned watching off")
    door.close()
    await until(lambda: not door.server.online)
    await door.join("ann", "duel", "turn")
    assert door.server.on_show() == []


async def test_only_a_player_whose_game_is_saved_is_told_so(door):
    ann = await door.join("ann", "siege", "WAVE 1")
    others = [
        await door.join("bob", "siege", "WAVE 1", key=None),
        await door.join("eve", see="Quit"),
    ]
    await door.ssh.close()
    assert b"closing. Your game is saved." in ann.output
    assert all(b"closing.\r\n" in other.output for other in others)


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize("words", [None, "mines", "siege", "missiles", "duel", "blackjack"])
async def test_a_click_outside_what_is_drawn_does_no_harm(tmp_path, words, caplog):
    async with serving(tmp_path, columns=80, lines=24) as door:
        ann = await door.join("ann", words, "too large", size=(100, 40))
        for place in ("99;39", "99;3", "3;39"):
            ann.send(f"\x1b[<35;{place}M\x1b[<0;{place}M\x1b[<0;{place}m")
        ann.send("?")
        await ann.see("esc back")
        await ann.quit()
    assert [record.exc_info for record in caplog.records if record.exc_info] == []


async def test_a_damaged_file_is_named_without_its_place_on_the_server(door, tmp_path):
    ann = await door.join("ann", see="Friends")
    settings = door.server.online[0].arcade.folders.settings
    settings.parent.mkdir(exist_ok=True)
    settings.write_text("theme = 5")
    await ann.quit()
    refusal = await door.refusal("ann")
    assert "(in config.toml)" in refusal
    assert str(tmp_path) not in refusal
