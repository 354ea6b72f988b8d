"""`arcade-ecs serve` on one core, with its players on the loopback address and the other cores."""

import asyncio
import gc
import os
import random
import re
import subprocess
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import asyncssh

from arcade_ecs import load_game
from arcade_mines import components
from arcade_mines.events import Open
from screens import ARCADE
from table import Row, percentile

PLAYERS, KEYS_A_SECOND, PLAY_S = 100, 10, 15
VISITS, WARM_VISITS = 1000, 200
LEFT, RIGHT, CANNON = b"\x1b[D", b"\x1b[C", "█".encode()
HARD_BOARD = {"width": 64, "height": 64, "mines": 1000, "seed": 1}


class Client(asyncssh.SSHClientSession):
    """It notes when each arrow key is answered by a frame that draws the cannon."""

    def __init__(self) -> None:
        self.pressed: list[float] = []
        self.waits_ms: list[float] = []
        self.ready, self.closed = asyncio.Event(), False

    def connection_made(self, chan) -> None:
        self.channel = chan

    def connection_lost(self, exc) -> None:
        self.closed = True

    def data_received(self, data: bytes, datatype) -> None:
        if CANNON in data:
            now = time.perf_counter()
            self.waits_ms += [(now - then) * 1000 for then in self.pressed]
            self.pressed.clear()
        if b"help" in data:
            self.ready.set()


class Server(NamedTuple):
    pid: int
    port: int

    async def join(self, words: str | None, size: tuple[int, int] = (80, 24)) -> Client:
        """With a key of its own."""
        key = asyncssh.generate_private_key("ssh-ed25519")
        alone = {"known_hosts": None, "config": None, "agent_path": None}
        link = await asyncssh.connect("127.0.0.1", self.port, client_keys=[key], **alone)
        terminal = {"term_type": "xterm-256color", "term_size": size, "encoding": None}
        _, client = await link.create_session(Client, words, **terminal)
        client.link = link
        await asyncio.wait_for(client.ready.wait(), 60)
        return client

    def memory_mb(self) -> float:
        return int(re.findall(r"VmRSS:\s*(\d+)", self._read("status"))[0]) / 1024

    def cpu_s(self) -> float:
        return sum(map(int, self._read("stat").split()[13:15])) / os.sysconf("SC_CLK_TCK")

    def _read(self, name: str) -> str:
        return Path(f"/proc/{self.pid}/{name}").read_text()


@asynccontextmanager
async def server() -> AsyncIterator[Server]:
    first, *rest = cores = sorted(os.sched_getaffinity(0))
    with TemporaryDirectory() as data, Path(data, "log").open("w+") as log:
        process = subprocess.Popen(
            [ARCADE, "serve", "--open", "--port=0", f"--data={data}"],
            stdout=subprocess.PIPE,
            stderr=log,
            preexec_fn=lambda: os.sched_setaffinity(0, [first]),
        )
        os.sched_setaffinity(0, rest or cores)
        try:
            process.stdout.readline()
            yield Server(process.pid, int(process.stdout.readline().rpartition(b":")[2]))
        finally:
            os.sched_setaffinity(0, cores)
            process.terminate()
            process.communicate()
        assert "Traceback" not in (text := Path(log.name).read_text()), text


async def play(client: Client, chance: random.Random) -> None:
    """Left and right in turn, and every tenth key a shot, on a schedule that waits for nothing."""
    began = time.perf_counter() + chance.random() / KEYS_A_SECOND
    shot, arrows = chance.randrange(10), cycle((LEFT, RIGHT))
    for number in range(PLAY_S * KEYS_A_SECOND):
        await asyncio.sleep(began + number / KEYS_A_SECOND - time.perf_counter())
        if number % 10 != shot:
            client.pressed.append(time.perf_counter())
            client.channel.write(next(arrows))
        else:
            client.channel.write(b" ")
    await asyncio.sleep(0.5)
    client.waits_ms += [(time.perf_counter() - then) * 1000 for then in client.pressed]


async def flood(client: Client) -> None:
    """Both many small packets and large ones, as fast as the server takes them."""
    while True:
        if client.link._transport.get_write_buffer_size() < 1 << 16:
            for _ in range(20):
                client.channel.write(LEFT + RIGHT)
            client.channel.write((LEFT + b" " + RIGHT) * 1000)
        await asyncio.sleep(0.01)


async def read_nothing(client: Client) -> None:
    client.link._transport.pause_reading()
    while True:
        client.channel.write(b"\x0c")  # Ctrl-L asks for the whole screen.
        await asyncio.sleep(0.1)


def scattered_openings() -> Iterator[bytes]:
    """Keys that open safe cells of every other row and column, which are the hardest to count."""
    with load_game("mines").start(**HARD_BOARD) as world:
        world.act(Open())
        world.run(100)
        cursor = world.one(components.Cursor)
        mines, x, y = set(components.indexes_with(world, components.Mine)), cursor.x, cursor.y
    for row in range(20, 60, 2):
        for column in range(20, 44, 2)[:: 1 if row % 4 else -1]:
            if row * HARD_BOARD["width"] + column not in mines:
                across = b"l" * (column - x) + b"h" * (x - column)
                yield across + b"j" * (row - y) + b"k" * (y - row) + b" "
                x, y = column, row


async def ask_for_odds(client: Client, openings: list[bytes]) -> None:
    client.channel.write(b"o")
    for keys in openings:
        client.channel.write(keys)
        await asyncio.sleep(0.2)


async def troublemakers(here: Server) -> tuple[list[Client], list[Callable]]:
    openings = list(scattered_openings())
    thinker = await here.join("mines " + " ".join(f"--{k}={v}" for k, v in HARD_BOARD.items()))
    for keys in (b" ", *openings[:-90]):
        thinker.channel.write(keys)
        await asyncio.sleep(0.3 if keys == b" " else 0.03)
    flooder = await here.join("missiles --missile-speed=60s")
    deaf = await here.join("siege --autopilot --wave=20", (200, 56))
    deeds = [
        lambda: ask_for_odds(thinker, openings[-90:]),
        lambda: flood(flooder),
        lambda: read_nothing(deaf),
    ]
    return [thinker, flooder, deaf], deeds


async def crowd(with_trouble: bool) -> list[Row]:
    async with server() as here:
        (await here.join("missiles")).link.abort()
        empty_mb = here.memory_mb()
        others, deeds = await troublemakers(here) if with_trouble else ([], [])
        players = [await here.join("missiles --missile-speed=1500") for _ in range(PLAYERS)]
        gc.collect()
        gc.disable()  # A pause of the clients would count against the server.
        tasks, chance = [asyncio.create_task(deed()) for deed in deeds], random.Random(1)
        cpu_s, began = here.cpu_s(), time.perf_counter()
        await asyncio.gather(*(play(player, chance) for player in players))
        share = (here.cpu_s() - cpu_s) / (time.perf_counter() - began)
        each_mb = (here.memory_mb() - empty_mb) / (PLAYERS + len(others))
        gc.enable()
        assert not any(client.closed for client in players + others)
        for task in tasks:
            task.cancel()
        for client in players + others:
            client.link.abort()
    waits = [wait for player in players for wait in player.waits_ms]
    work = f"{PLAYERS} players" + " and 3 troublemakers" * with_trouble
    return [
        Row(f"{work}, key to screen", "median ms", percentile(waits, 0.5)),
        Row(f"{work}, key to screen", "p99 ms", percentile(waits, 0.99), target="< 50"),
        Row(work, "MB each", each_mb, target="<= 2"),
        Row(work, "percent of a core", 100 * share),
    ]


async def comings_and_goings() -> Row:
    """Ten at a time. Each presses a key, and is cut off."""

    async def visit(words: str | None) -> None:
        client = await here.join(words)
        client.channel.write(b" ")
        await asyncio.sleep(0.02)
        client.link.abort()

    async def memory_after(visits: int) -> float:
        for _ in range(visits // 10):
            kinds = [None, "missiles", "siege", "mines", "blackjack"] * 2
            await asyncio.gather(*map(visit, kinds))
        await asyncio.sleep(2)
        return here.memory_mb()

    async with server() as here:
        before, after = await memory_after(WARM_VISITS), await memory_after(VISITS)
    work = f"the server after {VISITS:,} more joins and drops"
    return Row(work, "MB", after, f"after {WARM_VISITS}", before, "<= 1.1")


def rows() -> Iterator[Row]:
    yield from asyncio.run(crowd(with_trouble=False))
    yield from asyncio.run(crowd(with_trouble=True))
    yield asyncio.run(comings_and_goings())
