"""An unfinished recording that this arcade has claimed, and may go on with."""

import os
import shutil
import zlib
from contextlib import ExitStack, suppress
from typing import Self

from msgspec import structs

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.options import is_practice, unranked_options
from arcade_ecs.games.contract import Game
from arcade_ecs.player.restoring import restore
from arcade_ecs.storage import recording
from arcade_ecs.storage.folders import cause, replace_file
from arcade_ecs.storage.library import Entry, discard_companions, read_entry
from arcade_ecs.storage.locks import Locks
from arcade_ecs.storage.recording import VERSION, Header


class Reopened:
    """Use it in `with`. Its world and its claim are given up at the end, unless it is `taken`."""

    def __init__(self, entry: Entry, game: Game, locks: Locks) -> None:
        self.game, claim = game, locks.claim(entry.path)
        if claim is None:
            raise BadInput("that game is being played in another window")
        with ExitStack() as undo:
            undo.callback(claim.release)
            try:
                self.entry, self.claim = read_entry(entry.path), claim
                if self.entry.ended:
                    raise BadInput("that game has been finished in another window")
                restored = restore(entry.path, game, self.entry.header)
            except OSError as error:
                raise BadInput(f"cannot resume {entry.path.name}: {cause(error)}") from None
            self.world, self.size, self.crc, self._lines, self.damage = restored
            undo.callback(self.world.close)
            self._undo = undo.pop_all()
        self.at_stake = game.view(self.world).at_stake()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._undo.close()

    def taken(self) -> None:
        self._undo.pop_all()

    @property
    def needs_rewrite(self) -> bool:
        return self._lines is not None

    @property
    def lost_results(self) -> bool:
        """Whether the damage comes before a round that has already been counted."""
        last = self.entry.last_result
        return last is not None and last.number >= self.world.result_count

    def give_up(self) -> None:
        """End the recording. It keeps its date, since it has not been played."""
        path = self.entry.path
        with suppress(OSError):
            times = path.stat()
            with path.open("r+b") as file:
                file.seek(file.truncate(self.size) if self.size else times.st_size)
                file.write(b"\n" + recording.end_line(self.entry.length_ms))
            os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))
        discard_companions(path)

    def rewrite(self) -> Header:
        """Put a sound file of today's version in the place of an old or damaged one."""
        path, header, options = self.entry.path, self.entry.header, self.world.options
        unranked, practice = header.unranked, header.practice
        if header.version < VERSION:  # It does not say why it is unranked, nor if it is practice.
            if not header.ranked:
                unranked = (
                    ("autopilot",) * header.autopilot or unranked_options(options) or ("seed",)
                )
            staged = "seed" in unranked or is_practice(self.game.options, options.values())
            # It took an open round's stake from the kept value, so that round must still pay.
            practice = header.autopilot or (staged and not self.at_stake)
        if self.damage:
            unranked += ("damage",)
        changes = {"ranked": not unranked, "unranked": unranked, "practice": practice}
        header = structs.replace(header, version=VERSION, facts=bool(self.game.facts), **changes)
        try:
            if self.damage:
                shutil.copy(path, path.with_suffix(".damaged"))
            replace_file(path, data := recording.encode(header, self._lines or ()))
        except OSError as error:
            raise BadInput(f"cannot resume {path.name}: {cause(error)}") from None
        self.size, self.crc = len(data), zlib.crc32(data)
        return header
