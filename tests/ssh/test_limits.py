"""Nobody can spoil it for the others."""

import asyncio
import gc
from dataclasses import replace
from time import perf_counter

import esper
import pytest

from arcade_cards.duel.events import Stand
from arcade_ecs import System, load_game, on
from arcade_ecs.server.ssh.session import UNSENT_BYTES
from arcade_ecs.terminal import app
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.input import decoder
from friends import LOOPBACK, serving
from support import PATIENCE_S, until


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize(
    ("limits", "name", "cause"),
    [
        ({"players": 1}, "bob", "The arcade is full"),
        ({"for_a_key": 1}, "ann", "Your key is here"),
        ({"known_players": 1}, "bob", "takes no more"),
    ],
)
async def test_one_player_too_many_is_told_why(tmp_path, limits, name, cause):
    async with serving(tmp_path, **limits) as door:
        await door.join("ann", see="Friends")
        assert cause in await door.refusal(name)


async def test_a_connection_that_never_logs_in_is_closed(tmp_path):
    async with serving(tmp_path, login_s=0.05) as door:
        reader, writer = await asyncio.open_connection(LOOPBACK, door.port)
        assert b"not opened within" in await reader.read()
        writer.close()


async def test_idle_connections_cannot_keep_a_player_out(tmp_path):
    async with serving(tmp_path, logins=3) as door:
        idle = [await asyncio.open_connection(LOOPBACK, door.port) for _ in range(5)]
        await door.join("ann", see="Friends")
        assert len(door.ssh.connections) == 3
        for _, writer in idle:
            writer.close()


async def test_an_idle_player_is_sent_away(tmp_path):
    async with serving(tmp_path, idle_s=0.3) as door:
        ann = await door.join("ann", "duel", "No key came")
        assert await ann.exit_status() == 0
        assert ann.restored


async def test_a_client_that_answers_nothing_is_dropped(tmp_path):
    async with serving(tmp_path, keepalive_s=0.3) as door:
        ann = await door.join("ann", "duel", "turn")
        ann.connection._transport.pause_reading()
        await until(lambda: not door.server.online)


@pytest.mark.exhaustive
async def test_a_huge_window_is_drawn_up_to_the_limit(door):
    ann = await door.join("ann", "duel", "at most 240x72", size=(250, 80))
    ann.channel.change_terminal_size(2**31, 2**31)
    await ann.press("s", "stands")
    assert not "".join(ann.screen.display[72:]).strip()


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("flood", ["z" * 200_000, f"\x1b[200~{'s' * 200_000}\x1b[201~"], ids=len)
async def test_a_flood_is_dropped_and_the_next_key_counts(door, flood, monkeypatch):
    monkeypatch.setattr(decoder, "SEQUENCE_WAIT_S", PATIENCE_S)  # Or a slow paste would end early.
    monkeypatch.setattr(app, "NOTICE_S", PATIENCE_S)
    ann = await door.join("ann", "duel --deck 7", "turn")
    await ann.press(flood, "keys a second is dropped")
    assert await ann.connection.run("--help")  # All that was sent before it has been read.
    keys = door.ssh.connections[0].sessions[0]._keys
    next_key_at = perf_counter() + 1 / door.server.limits.keys_a_second
    await until(lambda: not keys.waiting and perf_counter() > next_key_at)
    await ann.press("h", "Total 7")


async def test_a_client_that_stops_reading_gets_no_more_frames_and_then_the_latest(door):
    words = "missiles --autopilot --missile-speed 5 --seed 1"
    ann = await door.join("ann", words, window=1, max_pktsize=4096, size=(200, 56))
    ann.channel.pause_reading()
    await until(lambda: door.server.online and door.server.online[0].session)
    await until(lambda: door.server.online[0].session.world.over)
    (visit,) = door.ssh.connections[0].sessions
    waiting = visit._channel.get_write_buffer_size()
    for _ in range(50):
        visit._app.refresh(urgent=True)
        visit._app.repaint()
        await asyncio.sleep(0)
    assert UNSENT_BYTES < waiting == visit._channel.get_write_buffer_size() < 200_000
    ann.channel._init_recv_window = 1 << 20
    ann.channel.resume_reading()
    await ann.see("GAME OVER")


class Crash(System):
    @on(Stand)
    def crash(self, _):
        raise RuntimeError("a bug")


@pytest.mark.exhaustive
async def test_a_crash_ends_only_that_game(tmp_path, caplog):
    duel = load_game("duel")
    games = {"buggy": replace(duel, systems=(*duel.systems, Crash))}
    async with serving(tmp_path, games=games) as door:
        ann, bob = [await door.join(name, "buggy --deck 7", "turn") for name in ("ann", "bob")]
        room = [await door.join(name, "buggy --room a", "help") for name in "cd"]
        ann.send("s")
        assert await ann.exit_status() == 1
        assert ann.restored
        assert "has a bug" in ann.text
        assert "RuntimeError" not in ann.text
        await room[0].see("c's turn")
        room[0].send("s")
        await room[1].see("That game has ended")
        await bob.press("h", "Total 7")
    assert caplog.text.count("RuntimeError: a bug") == 2


async def test_ctrl_l_mends_the_screen_with_no_full_paint(door):
    ann = await door.join("ann", "duel", "turn")
    (visit,) = door.ssh.connections[0].sessions
    await until(lambda: not visit._app.display.pending)
    paints = visit._app._toolkit_app.render_counter
    visit._send(b"\x1b[2Jjunk")
    await ann.see("junk")
    await ann.press("\x0c", "turn")
    assert "junk" not in ann.text
    assert visit._app._toolkit_app.render_counter == paints


async def test_old_recordings_make_room_and_past_the_limit_the_player_is_told(tmp_path):
    async with serving(tmp_path, folder_bytes=300_000, disk_check_s=0.02) as door:
        ann = await door.join("ann", "mines --seed 1 --width 5 --height 5 --mines 0")
        await ann.press(" ", "YOU WIN")
        (old,) = tmp_path.rglob("*.rec")
        padded = old.read_bytes().replace(b"\n", b" " * 300_000 + b"\n", 1)
        await ann.press("r", lambda: "YOU WIN" not in ann.text)
        old.write_bytes(padded)
        await until(lambda: not old.exists())
        (old.parent.parent / "large").write_bytes(bytes(400_000))
        await ann.see("past this server's limit")


@pytest.mark.exhaustive
async def test_those_who_drop_leave_nothing_behind(door):
    def alive():
        gc.collect()
        apps = sum(isinstance(one, App) for one in gc.get_referrers(App))
        return apps, len(esper.list_worlds())

    door.server.limits.disk_check_s = (
        0.5  # asyncio keeps a cancelled timer's context until it is due.
    )
    gc.collect()
    gc.freeze()  # Then each count goes through the objects of this test alone.
    apps, worlds = alive()
    for words in (
        None,
        "siege",
        "mines --autopilot",
        "duel --room a",
        "duel --room a",
        "blackjack",
    ):
        await door.join("ann", words, "help")
    assert alive()[0] > apps
    door.close()
    await until(lambda: not door.ssh.connections and not door.server.online)
    assert door.server.listeners == door.server.rooms.all == []
    await until(lambda: (now := alive())[0] <= apps and now[1] <= worlds + 1, every_s=0.2)
