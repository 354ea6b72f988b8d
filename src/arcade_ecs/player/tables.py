"""What a game takes from the one before it: what it `keeps`, and what `carry` gives.

A table is one session of such a game, with all its rounds. It rests while it is between rounds.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from functools import partial

from arcade_ecs.engine.world import World
from arcade_ecs.games.contract import Game
from arcade_ecs.player.bookkeeper import Bookkeeper
from arcade_ecs.player.news import News
from arcade_ecs.player.restoring import restore
from arcade_ecs.storage import kept
from arcade_ecs.storage.library import Entry, Library, was_seen
from arcade_ecs.storage.recording import VERSION

LONGEST_TABLE_MS = 4 * 3600 * 1000
"""After this much play a table is not gone on with, so that no recording grows without end."""


def carried(game: Game, last: World, options: Mapping[str, object]) -> dict[str, object]:
    """`carry` may change options and add some, but cannot drop any."""
    return {**options, **(game.carry(last, options) if game.carry else {})}


def inherited_names(game: Game, world: World) -> set[str]:
    """The options that come from the last game, unless they are given."""
    return {*(item.name for item in game.keeps), *carried(game, world, {})}


def with_kept(
    game: Game, values: Mapping[str, object], options: Mapping[str, object]
) -> dict[str, object]:
    for item in game.keeps:
        if item.name in values:
            options = {**options, **item.options(values[item.name], options)}
    return dict(options)


class Tables:
    def __init__(self, library: Library, bookkeeper: Bookkeeper, news: News) -> None:
        self._library, self._bookkeeper, self._news = library, bookkeeper, news

    def real(self, name: str) -> list[Entry]:
        """A person's games that were not for practice, the last played first.

        Version 1 took its values from the table that was begun last, so its files go by their ids.
        """
        entries = self._library.entries(name)
        found = [e for e in entries if not (e.header.autopilot or e.header.practice)]
        old = sorted((e for e in found if e.header.version < VERSION), key=lambda e: e.header.id)
        return [e for e in found if e.header.version == VERSION] + old[::-1]

    def with_open_round(self, name: str) -> Entry | None:
        """The last table that was left with something at stake, and that nobody is playing."""
        real = self.real(name)
        for entry in real:
            current = entry.header.version == VERSION or entry is real[0]
            is_open = current and not (entry.ended or entry.resting)
            if is_open and not self._library.locks.is_claimed(entry.path):
                return entry
        return None

    def resting(self, name: str) -> Entry | None:
        """The last table, if it was left between rounds, nobody is at it, and it may go on."""
        for entry in self.real(name)[:1]:
            free = not (
                entry.ended or was_seen(entry.path) or self._library.locks.is_claimed(entry.path)
            )
            if free and entry.resting and entry.length_ms < LONGEST_TABLE_MS:
                return entry
        return None

    def kept(self, name: str, game: Game, last: World | None = None) -> dict[str, object]:
        """From the database, or if that has no answer, from `last` or the last recording."""
        if not game.keeps:
            return {}
        future = self._bookkeeper.read(partial(kept.values, game=name))
        known = self._bookkeeper.wait_for(future, patient=True) and not future.exception()
        values = future.result() if known else {}
        if missing := [item for item in game.keeps if item.name not in values]:
            with nullcontext(last) if last else self.last_world(name, game) as world:
                for item in missing if world else ():
                    assert world
                    values[item.name] = item.value(world)
                    self._bookkeeper.keep(name, item.name, values[item.name], replace=False)
        return self._usable(game, values)

    def _usable(self, game: Game, values: dict[str, object]) -> dict[str, object]:
        """A value that the game's options refuse must not lock the player out."""
        try:
            game.options(**with_kept(game, values, {}))
        except (TypeError, ValueError) as error:
            self._news.warn("Starting afresh", error)
            return {}
        return values

    @contextmanager
    def last_world(self, name: str, game: Game) -> Iterator[World | None]:
        for entry in self.real(name):
            try:
                world = restore(entry.path, game, entry.header).world
            except (OSError, ValueError) as error:
                self._news.warn("Passing over the last table", error)
            else:
                with world:
                    yield world
                return
        yield None
