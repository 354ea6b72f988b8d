"""Two defend together over SSH."""

import asyncio
from contextlib import asynccontextmanager, closing, suppress

import pytest

from arcade_ecs.server.rooms import clock as room_clock
from arcade_siege.components import Arsenal, Offer, Score, defenders, followed
from arcade_siege.events import Choose
from arcade_siege.tables import IMPROVEMENTS
from friends import LOOPBACK, Door


@pytest.fixture(autouse=True)
def short_countdown(monkeypatch):
    monkeypatch.setattr(room_clock, "COUNTDOWN_S", 1)


@asynccontextmanager
async def slow_link(door, delay_s):
    """A door that is that far away, each way."""

    async def carry(reader, writer):
        loop = asyncio.get_running_loop()
        with suppress(OSError):
            while data := await reader.read(65536):
                loop.call_later(
                    delay_s, lambda data=data: writer.is_closing() or writer.write(data)
                )
        writer.close()

    async def join(reader, writer):
        inward, outward = await asyncio.open_connection(LOOPBACK, door.port)
        await asyncio.gather(carry(reader, outward), carry(inward, writer))

    server = await asyncio.start_server(join, LOOPBACK, 0)
    with closing(server), closing(Door(server.sockets[0].getsockname()[1])) as far:
        yield far


@pytest.mark.exhaustive
async def test_they_take_turns_to_choose_and_share_one_place_under_both_names(door):
    ann = await door.join("ann", "siege --room a", "Waiting")
    bob = await door.join("bob", "siege --room a", "You play as bob")
    (room,) = door.server.rooms.all
    world = room.session.world
    await bob.see(lambda: not room.session.clock.paused)
    await bob.press(" ", lambda: defenders(world)[1].fired)
    world.run()  # The rest of the wave, at once.
    room.session.catch_up()
    await bob.see("ann chooses")
    await bob.press("\x1b[C\r1?", "Keep a city standing")
    assert world.one(Arsenal).taken == []
    await bob.press("?", "ann chooses")
    second = world.one(Offer).names[1]
    mark = f"▸ {IMPROVEMENTS[second].title} ◂"
    await ann.press("\x1b[C", mark)
    await bob.see(mark)
    await ann.press("\r", lambda: world.one(Arsenal).taken == [second])
    while world.run() or not world.over:
        room.session.act(Choose(0), world.one(Offer).seat)
    room.session.catch_up()
    for friend in (ann, bob):
        await friend.see("GAME OVER")
    top = lambda: door.server.top_tens.levels().get(("siege", "normal pair"), [])  # noqa: E731
    await ann.see(lambda: top() and all(top()[0].identities))
    await bob.press("\x1b", "Top tens")
    await bob.choose("Top tens", "normal pair")
    await bob.press("\r", "you")
    assert bob.text.count("ann and bob") == 1
    assert " key " not in bob.text
    await bob.see(lambda: not any(room.folder.glob("recordings/*.rec")))
    await bob.press("\r", "WAVE 1")  # The replay, while the other still sits at the end screen.
    assert room.present


async def test_a_player_with_100_ms_of_delay_each_way_shoots_a_warhead_down(door):
    await door.join("ann", "siege --room a --seed 1", "Waiting")
    async with slow_link(door, 0.1) as far:
        bob = await far.join("bob", "siege --room a", "You play as bob")
        world = door.server.rooms.all[0].session.world
        await bob.see("●")
        await bob.press("\x1b[C", lambda: followed(world, 1))
        await bob.press(" ", lambda: defenders(world)[1].destroyed)
        await bob.see(lambda: f" {world.one(Score).points} " in bob.text)
        assert world.one(Score).points == defenders(world)[1].points
