"""A client that freezes, behind a proxy on the loopback address."""

import asyncio
from contextlib import asynccontextmanager, closing, suppress

import pytest

from arcade_ecs.server.ssh import presence
from friends import LOOPBACK, Door, serving
from support import until

TABLE = "duel --deck 7 --players Ann Bob"


@asynccontextmanager
async def proxy(door):
    """Another door to the same server. Nothing passes while its `flowing` is clear."""
    (flowing := asyncio.Event()).set()

    async def carry(reader, writer):
        with closing(writer), suppress(OSError):
            while data := await reader.read(65536):
                await flowing.wait()
                writer.write(data)

    async def join(reader, writer):
        inward, outward = await asyncio.open_connection(LOOPBACK, door.port)
        await asyncio.gather(carry(reader, outward), carry(inward, writer))

    with closing(await asyncio.start_server(join, LOOPBACK, 0)) as server:
        far = Door(server.sockets[0].getsockname()[1])
        far.keys, far.flowing = door.keys, flowing
        with closing(far):
            yield far
        flowing.set()


async def test_a_silent_clients_game_is_paused(tmp_path):
    async with serving(tmp_path, silent_s=0.6) as door, proxy(door) as far:
        ann = await far.join("ann", "siege", "WAVE 1")
        session = door.server.online[0].session
        far.flowing.clear()
        await until(lambda: session.clock.paused)
        assert not session.world.over
        far.flowing.set()
        await ann.see("PAUSED")


async def test_a_new_visit_takes_over_a_game_that_has_only_just_frozen(tmp_path, monkeypatch):
    async with serving(tmp_path, silent_s=600) as door, proxy(door) as far:
        old = await far.join("ann", TABLE, "Ann's turn")
        await old.press("h", "Total 7")
        far.flowing.clear()
        monkeypatch.setattr(presence, "TAKEOVER_S", 0.05)
        await door.join("ann", "resume", "Total 7")
        far.flowing.set()
        await old.see("Friends")


async def test_a_second_live_window_is_left_alone(door):
    first = await door.join("ann", TABLE, "Ann's turn")
    await first.press("h", "Total 7")
    assert "no unfinished game" in await door.refusal("ann", "resume")
    await first.press("s", "stands")


async def test_a_silent_player_is_away_from_their_seat_until_they_answer(tmp_path):
    async with serving(tmp_path, silent_s=0.9) as door, proxy(door) as far:
        await far.join("ann", "duel --room attic", "Waiting")
        bob = await door.join("bob", "duel --room attic", "turn")
        far.flowing.clear()
        await bob.see("ann has left")
        far.flowing.set()
        await bob.see("ann is back")


@pytest.mark.exhaustive
async def test_a_watcher_of_a_live_game_is_not_idle(tmp_path):
    async with serving(tmp_path, disk_check_s=0.1) as door:
        ann = await door.join("ann", "mines", "help")

        async def fidget():
            while True:
                ann.send("\x1b[C")
                await asyncio.sleep(0.1)

        fidgeting = asyncio.create_task(fidget())
        bob = await door.join("bob")
        await bob.choose("Friends", "Others may watch")
        await bob.choose("Watch    ann", "Watching ann")
        door.server.limits.idle_s = 2  # Only from here, since logging in may be slow.
        await door.join("later", see="No key came")
        fidgeting.cancel()
        assert not bob.closed
        await bob.see("No key came for 2 seconds.")


@pytest.mark.exhaustive
async def test_the_frozen_game_is_taken_over_though_a_friend_waits_in_an_older_room(
    tmp_path, monkeypatch
):
    async with serving(tmp_path, silent_s=600) as door, proxy(door) as far:
        await door.join("bob", "duel --room attic", "Waiting")
        await (await door.join("ann", "duel --room attic", "turn")).quit()
        old = await far.join("ann", TABLE, "Ann's turn")
        await old.press("h", "Total 7")
        far.flowing.clear()
        monkeypatch.setattr(presence, "TAKEOVER_S", 0.05)
        ann = await door.join("ann", "resume", "Total 7")
        await ann.see("bob waits for you in Twenty-One Duel")
        await ann.quit()
        await (await door.join("ann", "duel --room attic", "bob's turn")).quit()
        await door.join("ann", "resume", "bob's turn")
