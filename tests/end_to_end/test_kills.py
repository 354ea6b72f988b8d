"""Kills real games at random moments, and checks that all that showed was saved.

For a longer run: KILLS=300 .venv/bin/pytest -n auto tests/end_to_end/test_kills.py
"""

import os
import random
from contextlib import closing

import pytest

from arcade_ecs.engine.system import actions_of
from arcade_ecs.view.text import spans
from sessions import resume, rows
from support import DOWN, ENTER, LEFT, RIGHT, UP, Terminal, sampled

ARROWS = [UP, DOWN, LEFT, RIGHT]
GAMES = [
    (["missiles", "--missile-speed=25", "--bullet-speed=2", "--reload=20"], [*ARROWS, " "]),
    (["mines", "--level=expert", "--no-guess"], [*ARROWS, " ", "f", "f", "t"]),
    (["duel", "--deal-speed=1"], ["h", "h", "s", ENTER]),
    (["blackjack", "--deal-speed=1"], [*"hsdxun", UP, DOWN, ENTER, ENTER, ENTER]),
]


def status_lines(arcade, path):
    """Every status line on the way through a recording, and for one second more of its timers."""
    with closing(arcade.playback(path)) as playback:
        end_ms, world, seen = playback.end.time_ms, playback.world, set()
        view = playback.game.view(world)

        def look(*_):
            view.fit(80, 23)
            for width in (80, 80 - len("  unranked")):
                seen.add("".join(text for text, _ in spans(view.status(width))).strip())

        for kind in set(actions_of(playback.game.systems)):
            world.listen(kind, look)
        while (time_ms := playback.next_ms) <= end_ms + 1000:
            look()
            playback.seek(time_ms)
        look()
        return seen, sum(result.time_ms <= end_ms for result in world.results)


@pytest.mark.parametrize("seed", sampled(range(int(os.environ.get("KILLS", "12"))), every=12))
def test_a_killed_game_loses_nothing_that_it_showed(arcade, seed):
    chance, (args, keys) = random.Random(seed), GAMES[seed % len(GAMES)]
    with Terminal(*args, f"--seed={seed}", "--sound=off") as game:
        game.wait("help")
        game.send(keys[0], then=lambda: any(arcade.library.entries()))
        for _ in range(chance.randrange(1, 120)):
            game.send(chance.choice(keys))
            game.read(chance.random() * 0.004)
        game.process.kill()
        game.exit_status()
    (entry,) = arcade.library.entries()
    seen, results = status_lines(arcade, entry.path)
    shown = " ".join(game.screen.display[0].split()).replace(" X(", "")  # If there is no panel.
    assert any(" ".join(status.split()) in shown for status in seen), (game.text, seen)
    if not entry.ended:
        resume(arcade).close()
    assert len(rows(arcade)) == results
