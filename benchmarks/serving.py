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
from itertools import count, cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import asyncssh

from arcade_ecs import load_game
from arcade_mines import components
from arcade_mines.events import Open
from links import link
from screens import ARCADE
from table import Row, percentile

PLAYERS, KEYS_A_SECOND, PLAY_S = 100, 10, 15
VISITS, WARM_VISITS = 1000, 200
LEFT, RIGHT, CANNON = b"\x1b[D", b"\x1b[C", "█".encode()
SIEGE, SIEGE_SIZE = "siege --wave=18 --autopilot --seed=1", (120, 36)
SIEGE_PLAYERS, SIEGE_S, SLOW_BYTES_A_SECOND = 20, 10, 128_000 // 8
FULL_PACKET = 32 << 10
NUMBERS = count()
HARD_BOARD = {"width": 64, "height": 64, "mines": 1000, "seed": 1}


class Client(asyncssh.SSHClientSession):
    """It counts frames, and notes when each key is answered by one that holds the `sign`."""

    def __init__(self) -> None:
        self.pressed: list[float] = []
        self.waits_ms: list[float] = []
        self.ready, self.closed = asyncio.Event(), False
        self.frames, self.sign = 0, CANNON

    def connection_made(self, chan) -> None:
        self.channel = chan

    def connection_lost(self, exc) -> None:
        self.closed = True
        self.ready.set()

    def data_received(self, data: bytes, datatype) -> None:
        self.frames += 1 < len(data) < FULL_PACKET  # Not a bell, nor the start of a long frame.
        if self.sign in data:
            now = time.perf_counter()
            self.waits_ms += [(now - then) * 1000 for then in self.pressed]
            self.pressed.clear()
        if b"help" in data:
            self.ready.set()


class Frames:
    """Counts from now on."""

    def __init__(self, clients: list[Client]) -> None:
        self._clients, self._began = clients, time.perf_counter()
        self._before = sum(client.frames for client in clients)

    def count(self) -> int:
        return sum(client.frames for client in self._clients) - self._before

    def each_second(self) -> float:
        return self.count() / len(self._clients) / (time.perf_counter() - self._began)


class Server(NamedTuple):
    pid: int
    port: int

    async def join(
        self, words: str | None, size: tuple[int, int] = (80, 24), key: object = None
    ) -> Client:
        """By default with a key of its own. A client that was refused is `closed`."""
        key = key or asyncssh.generate_private_key("ssh-ed25519")
        alone = {"known_hosts": None, "config": None, "agent_path": None}
        who = {"client_keys": [key], "username": f"p{next(NUMBERS)}"}  # A taken name is a notice.
        link = await asyncssh.connect("127.0.0.1", self.port, **who, **alone)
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
async def server(arcade: str) -> AsyncIterator[Server]:
    first, *rest = cores = sorted(os.sched_getaffinity(0))
    with TemporaryDirectory() as data, Path(data, "log").open("w+") as log:
        process = subprocess.Popen(
            [arcade, "serve", "--open", "--port=0", f"--data={data}"],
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


async def crowd(arcade: str, with_trouble: bool, run: str = "") -> list[Row]:
    async with server(arcade) as here:
        (await here.join("missiles")).link.abort()
        empty_mb = here.memory_mb()
        others, deeds = await troublemakers(here) if with_trouble else ([], [])
        came = [await here.join("missiles --missile-speed=1500") for _ in range(PLAYERS)]
        players = [client for client in came if not client.closed]
        gc.collect()
        gc.disable()  # A pause of the clients would count against the server.
        tasks, chance = [asyncio.create_task(deed()) for deed in deeds], random.Random(1)
        cpu_s, began, frames = here.cpu_s(), time.perf_counter(), Frames(players)
        await asyncio.gather(*(play(player, chance) for player in players))
        share = (here.cpu_s() - cpu_s) / (time.perf_counter() - began)
        rate = frames.each_second()
        each_mb = (here.memory_mb() - empty_mb) / len(players + others)
        gc.enable()
        assert not any(client.closed for client in players + others)
        for task in tasks:
            task.cancel()
        for client in came + others:
            client.link.abort()
    waits = [wait for player in players for wait in player.waits_ms]
    work = f"{PLAYERS} players" + " and 3 troublemakers" * with_trouble + run
    return [
        Row(f"{work}, key to screen", "median ms", percentile(waits, 0.5)),
        Row(f"{work}, key to screen", "p99 ms", percentile(waits, 0.99), target="< 50"),
        Row(work, "frames a second each", rate),
        Row(work, "players refused", PLAYERS - len(players), target="<= 0"),
        Row(work, "MB each", each_mb, target="<= 2"),
        Row(work, "percent of a core", 100 * share),
    ]


async def siege_frames(arcade: str, players: int, windows_of_a_hog: int = 0) -> tuple[float, float]:
    """Frames a second, with none for a player who is refused, and the CPU ms for each frame."""
    async with server(arcade) as here:
        key = asyncssh.generate_private_key("ssh-ed25519")
        joining = [here.join(SIEGE, SIEGE_SIZE) for _ in range(players)]
        joining += [here.join(SIEGE, (240, 72), key) for _ in range(windows_of_a_hog)]
        clients = await asyncio.gather(*joining)
        await asyncio.sleep(3)
        frames, cpu_s = Frames(clients[:players]), here.cpu_s()
        await asyncio.sleep(SIEGE_S)
        figures = frames.each_second(), (here.cpu_s() - cpu_s) * 1000 / frames.count()
        for client in clients:
            client.link.abort()
    return figures


def siege_rows(arcade: str) -> Iterator[Row]:
    few, few_ms = asyncio.run(siege_frames(arcade, 3))
    many, many_ms = asyncio.run(siege_frames(arcade, SIEGE_PLAYERS))
    beside, _ = asyncio.run(siege_frames(arcade, 3, windows_of_a_hog=8))
    work, unit = f"{SIEGE_PLAYERS} Siege players at 120×36", "frames a second each"
    yield Row(work, unit, many, "3 players", few, ">= 0.75")
    yield Row(work, "CPU ms a frame", many_ms, "3 players", few_ms)
    yield Row("3 beside one key's 8 large windows", unit, beside, "alone", few, ">= 0.9")


async def over_a_link(
    arcade: str, bytes_a_second: float, delay_s: float = 0
) -> tuple[list[float], float]:
    """The waits for Siege's mute key, which shows a notice, and the frames a second."""
    async with server(arcade) as here, link(here.port, bytes_a_second, delay_s) as port:
        client = await here._replace(port=port).join(SIEGE, SIEGE_SIZE)
        await asyncio.sleep(4)
        frames = Frames([client])
        client.sign = b"ff"  # Of "Sound off".
        for _ in range(9):
            client.pressed.append(time.perf_counter())
            client.channel.write(b"m")
            async with asyncio.timeout(30):
                while client.pressed:
                    await asyncio.sleep(0.01)
            client.channel.write(b"m")
            await asyncio.sleep(0.9)
        rate = frames.each_second()
        client.link.abort()
    return client.waits_ms, rate


def link_rows(arcade: str) -> Iterator[Row]:
    waits, rate = asyncio.run(over_a_link(arcade, SLOW_BYTES_A_SECOND))
    work, unit = "Siege's wave 18 at 120×36 over 128 kbit/s", "frames a second"
    yield Row(f"{work}, key to screen", "median ms", percentile(waits, 0.5))
    yield Row(f"{work}, key to screen", "longest ms", max(waits), target="< 500")
    yield Row(work, unit, rate)
    far, near = (asyncio.run(over_a_link(arcade, 1e8, delay_s))[1] for delay_s in (0.1, 0))
    yield Row("the same over a fast link with 100 ms of delay", unit, far, "none", near, ">= 0.9")


async def comings_and_goings(arcade: str) -> list[Row]:
    """Ten at a time. Each presses a key, and is cut off. One player stays for the first few."""

    async def visit(words: str | None) -> None:
        client = await here.join(words)
        if not client.closed:
            client.channel.write(b" ")
        await asyncio.sleep(0.02)
        client.link.abort()

    async def come_and_go(visits: int) -> None:
        for _ in range(visits // 10):
            kinds = [None, "missiles", "siege", "mines", "blackjack"] * 2
            await asyncio.gather(*map(visit, kinds))

    async def memory_after(visits: int) -> float:
        await come_and_go(visits)
        await asyncio.sleep(2)
        return here.memory_mb()

    async with server(arcade) as here:
        player = await here.join(SIEGE, SIEGE_SIZE)
        frames = Frames([player])
        await come_and_go(WARM_VISITS)
        rate = frames.each_second()
        player.link.abort()
        before, after = await memory_after(0), await memory_after(VISITS)
    work = f"the server after {VISITS:,} more joins and drops"
    return [
        Row(f"a Siege player during {WARM_VISITS} joins and drops", "frames a second", rate),
        Row(work, "MB", after, f"after {WARM_VISITS}", before, "<= 1.1"),
    ]


def crowd_rows(arcade: str) -> Iterator[Row]:
    yield from asyncio.run(crowd(arcade, with_trouble=False))
    for number in (1, 2, 3):
        yield from asyncio.run(crowd(arcade, with_trouble=True, run=f", run {number}"))


def churn_rows(arcade: str) -> Iterator[Row]:
    yield from asyncio.run(comings_and_goings(arcade))


PARTS = (crowd_rows, siege_rows, link_rows, churn_rows)
"""Each takes the command of the arcade to serve."""


def rows() -> Iterator[Row]:
    for part in PARTS:
        yield from part(ARCADE)
