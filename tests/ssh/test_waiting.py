"""No key waits for the scores, whether the player's own or anybody else's."""

import sqlite3
import threading
from contextlib import closing, contextmanager

import pytest

from support import PATIENCE_S, click, until


@contextmanager
def busy_worker(arcade):
    """It stays busy until the block is over, so all that shows in the block came without it."""
    free = threading.Event()
    job = arcade.worker.submit(lambda: free.wait(3 * PATIENCE_S))
    try:
        yield
        assert not job.done()
    finally:
        free.set()


@contextmanager
def locked_database(arcade):
    with closing(sqlite3.connect(arcade.folders.database, timeout=PATIENCE_S)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("hindrance", [busy_worker, locked_database])
async def test_a_table_opens_and_plays_while_the_scores_cannot_be_reached(door, hindrance):
    await (await door.join("ann", "blackjack --bankroll 777", "Bankroll 777.00")).quit()
    await until(lambda: not door.server.online)
    ann = await door.join("ann", see="Friends")
    arcade = door.server.online[0].arcade
    await until(arcade.worker.submit(lambda: None).done)
    await ann.see("Blackjack pays")  # The preview of the saved table, to the right of the list.
    line, column = min(ann.find("Blackjack"), key=lambda place: place[1])
    with hindrance(arcade):
        await ann.press(click(line, column), "Bankroll 777.00")
        await ann.press("\r", lambda: "Bankroll 777.00" not in ann.text)
        await ann.press("?", "pause")


@pytest.mark.exhaustive
async def test_the_loop_never_touches_a_database(door, monkeypatch):
    def note(*args, **more):
        threads.add(threading.current_thread())
        return connect(*args, **more)

    threads, connect = set(), sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", note)
    await (await door.join("ann", "blackjack --bankroll 777", "Bankroll 777.00")).quit()
    await until(lambda: not door.server.online)
    ann = await door.join("ann", "resume", "Bankroll 777.00")
    await ann.press("r\x1b", "Friends")
    await ann.choose("Scores", lambda: "Friends" not in ann.text)
    await ann.quit()
    ann = await door.join("ann", "mines --width 6 --height 6 --mines 0")
    await ann.press(" ", "YOU WIN")
    await ann.quit()
    assert threads
    assert threading.current_thread() not in threads
