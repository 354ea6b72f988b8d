"""One game as a person plays it. It owns its world, its clock and its saving. Screens watch it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import deepcopy
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from msgspec import structs

from arcade_ecs.engine.clock import Clock
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.events import Action, Finished, Outcome
from arcade_ecs.engine.scheduler import NewScheduler
from arcade_ecs.engine.world import World
from arcade_ecs.player import score_pages
from arcade_ecs.player.bookkeeper import Bookkeeper
from arcade_ecs.player.news import News
from arcade_ecs.player.request import Request
from arcade_ecs.storage import library, recording, results, snapshots
from arcade_ecs.storage.destination import Destination
from arcade_ecs.storage.folders import cause
from arcade_ecs.storage.recorder import MARK_MS, Recorder
from arcade_ecs.storage.recording import Header, KeepNote, Note, ResultNote

if TYPE_CHECKING:
    from sqlite3 import Connection

SNAPSHOT_STEPS, PARTING_SNAPSHOT_STEPS = 2000, 300
"""A snapshot is taken once a resume would replay this many steps, plus one for each entity."""
RECORDING_BYTES, RECORDING_MS = recording.LARGEST_BYTES - 2**20, recording.LONGEST_MS - 2**20
"""A little under the reader's limits, so that the last lines still fit."""


class Watcher(Protocol):
    def changed(self) -> None:
        """The world has changed by itself, and the change is saved."""

    def touched(self) -> None:
        """A player has acted, paused it or let it go on."""

    def stalled(self) -> None:
        """The machine slept or the process was stopped, so the clock has paused."""

    def failed(self, error: Exception) -> None:
        """The game has a bug, and has stopped."""


class Services(NamedTuple):
    """What all the sessions of one player share."""

    bookkeeper: Bookkeeper
    news: News
    new_scheduler: NewScheduler
    recording_bytes: int
    """Past this size a game goes on unrecorded."""


class Session:
    """It starts paused. The first destination is the automatic recording."""

    def __init__(
        self,
        request: Request,
        header: Header,
        world: World,
        recorder: Recorder,
        destinations: list[Destination],
        services: Services,
    ) -> None:
        self.request, self.game, self.header, self.world = request, request.game, header, world
        self.watchers: list[Watcher] = []
        self.on_notes: Callable[[Header, Sequence[Note]], None] = lambda header, notes: None
        self.resumed = self.new_best = False
        self.seen = library.was_seen(destinations[0].path)
        """Whether the player has watched or forked this game while it is unfinished."""
        self.best: results.Row | None = None
        self.standing = ""
        self._recorder, self._destinations, self._services = recorder, destinations, services
        self._path = destinations[0].path
        self._scheduler = services.new_scheduler(self._fail)
        counts_stalls = self.game.view.hides_in_pause  # A stopped process leaves the board in view.
        self.clock = Clock(world, self._stepped, self._stalled, self._scheduler, counts_stalls)
        self._view = self.game.view(world)
        self._finished: list[ResultNote] = []
        self._result_count, self._began_ms = world.result_count, world.now
        self._kept: dict[str, Any] = {}
        self._snapshot_steps = 0
        self._open = self._intact = self._untouched = True
        self._writing = False
        world.listen(Finished, self._hear_result)

    def begin(self, write_now: bool = False) -> None:
        """A kept value that the player has just chosen replaces the stored one."""
        self._writing = write_now
        self._recorder.check()
        for item in () if self.header.practice else self.game.keeps:
            value = self._kept[item.name] = deepcopy(item.value(self.world))
            if item.name in self.request.chosen and not self.resumed:
                self._recorder.note(KeepNote(item.name, value, self._result_count))
        self.save()

    def go_on(self, was_resting: bool) -> None:
        self.resumed, self._untouched = True, was_resting
        self.begin(write_now=True)

    def at_stake(self) -> bool:
        return self._view.at_stake()

    def unranked_because(self) -> tuple[str, ...]:
        """The names of options, `fork`, `damage`, `seen` or `help`. Empty for a ranked game."""
        reasons = self.header.unranked
        if self.seen:
            reasons += ("seen",)
        return (*reasons, "help") if self.world.assisted else reasons

    def act(self, action: Action, allowed: Callable[[], bool] | None = None) -> None:
        if self._open:
            self._scheduler.guard(self.clock.act, action, allowed)
            self._touched()

    def pause(self) -> None:
        if self.clock.paused:
            self.save()
        else:
            self.clock.pause()
            self._touched()

    def resume(self) -> None:
        if self.clock.paused and self._open:
            self.clock.resume()
            self._touched()

    def _touched(self) -> None:
        self.save()
        for watcher in self.watchers:
            watcher.touched()

    # Saving

    def save(self) -> None:
        """Write down all that has happened: the recording at once, and the database soon."""
        recorder, world = self._recorder, self.world
        if not self._open or recorder.ended:
            return
        finished = bool(self._finished)
        self._note_results()
        for name, (value, _) in self._kept_changes().items():
            recorder.note(KeepNote(name, value, self._result_count))
        if world.over:
            recorder.end()
        elif not finished:
            recorder.mark_time()
        if not self._writing:
            self._writing = finished or self._has_been_played()
        if self._writing:
            recorder.drain(self._write)
            self._take_snapshot(SNAPSHOT_STEPS)
        if recorder.notes:
            self._services.bookkeeper.enter(self.header, recorder.notes)
            self.on_notes(self.header, recorder.notes)
            recorder.notes = []
        if finished:
            self.look_up_best()

    def _has_been_played(self) -> bool:
        """A game that nobody has touched leaves no file, unless time alone has changed it."""
        passed_ms = self.world.now - self._began_ms
        return self._recorder.acted or (passed_ms >= MARK_MS and self.at_stake())

    def _kept_changes(self) -> dict[str, tuple[Any, int | None]]:
        """Each value that differs from when this was last asked, and by how much if it adds."""
        changes = {}
        for item in self.game.keeps if self._kept else ():
            if (value := item.value(self.world)) != (before := self._kept[item.name]):
                self._kept[item.name] = value = deepcopy(value)
                changes[item.name] = (value, value - before if item.adds else None)
        return changes

    def _hear_result(self, event: Finished) -> None:
        details = dict(self.game.details(self.world)) if self.game.details else {}
        note = ResultNote(self._result_count, event.result, True, details, self._kept_changes())
        self._finished.append(note)
        self._result_count += 1
        self.new_best = False

    def _note_results(self) -> None:
        if self._finished:
            self._recorder.check()
            self.seen = self.seen or library.was_seen(self._path)
            for note in self._finished:
                self._recorder.note(structs.replace(note, ranked=not self.seen))
            self._finished.clear()

    def _write(self, data: bytes) -> None:
        news, recorder = self._services.news, self._recorder
        for destination in self._destinations:
            try:
                destination.append(data)
            except OSError as error:
                news.warn("Cannot save the recording", cause(error))
        too_long = self.world.now > RECORDING_MS
        if self._destinations and (too_long or recorder.size > self._services.recording_bytes):
            news.tell("This game has outgrown its recording, and goes on unrecorded")
            while self._destinations:
                with suppress(OSError):
                    self._destinations[-1].append(recording.end_line(recorder.time_ms))
                self._destinations.pop().close()

    def _take_snapshot(self, least_steps: int) -> None:
        world, recorder = self.world, self._recorder
        if world.steps - self._snapshot_steps >= least_steps + world.population:
            self._snapshot_steps = world.steps
            on_disk = self._destinations and self._destinations[0].size == recorder.size
            if on_disk and self.game.facts and not recorder.ended:
                snapshots.save(self._path, self.game, world, recorder.size, recorder.crc)

    def look_up_best(self) -> None:
        """Set `best`, `new_best` and `standing` in the background, and then tell the watchers."""
        header, latest = self.header, (self.header.id, self._result_count - 1)
        kind = self.game.statistics if self.world.over else None

        def query(database: "Connection") -> tuple[list[results.Row], str]:
            top = results.top(database, header.game, header.level)
            last = results.recent(database, header.game, header.level, 1) if kind else []
            if kind and last and last[0][:2] == latest:
                return top, score_pages.standing(database, kind, top, last[0])
            return top, ""

        future = self._services.bookkeeper.read(query)

        def show() -> None:
            with suppress(BadInput):
                top, self.standing = future.result()
                if top:
                    self.best = top[0]
                    earned = len(top) > 1 or top[0].outcome is Outcome.WON
                    self.new_best = earned and top[0][:2] == latest
            self._stepped()

        self._scheduler.when_done(future, show)

    def close(self, abandoned: bool = False) -> None:
        if not self._open:
            return
        try:
            if self._intact:
                self.pause()  # The time since the last step counts too.
                self._finish_recording(abandoned)
        finally:
            self._open = False
            self.clock.close()
            for destination in self._destinations:
                destination.close()
            self.world.close()

    def _finish_recording(self, abandoned: bool) -> None:
        recorder = self._recorder
        if abandoned and not (self.resumed or recorder.acted or self._result_count):
            for destination in self._destinations[:1]:
                destination.delete()
        elif self._writing or self.resumed:
            if not recorder.ended:
                recorder.check()
                if abandoned:
                    recorder.end()
                elif not self.at_stake() or (self._untouched and not recorder.acted):
                    recorder.add(b"rest")
            recorder.add(b"close")
            recorder.drain(self._write)
            self._take_snapshot(PARTING_SNAPSHOT_STEPS)
            if recorder.ended:
                library.discard_companions(self._path)
            self._services.bookkeeper.prune()

    # The clock's calls

    def _stepped(self) -> None:
        self.save()
        for watcher in self.watchers:
            watcher.changed()

    def _stalled(self) -> None:
        for watcher in self.watchers:
            watcher.stalled()

    def abort(self) -> None:
        """After a bug: the world may be half changed, so nothing more of it is saved."""
        self._intact = False
        self.close()

    def _fail(self, error: Exception) -> None:
        self.abort()
        for watcher in list(self.watchers):
            watcher.failed(error)
