"""One player's arcade: it starts, resumes and forks sessions."""

import re
import zlib
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

from msgspec import structs

from arcade_ecs.engine.clock import STALL_MS
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.options import is_practice, unranked_options
from arcade_ecs.engine.scheduler import NewScheduler, Scheduler
from arcade_ecs.engine.world import World
from arcade_ecs.games.catalogue import Catalogue
from arcade_ecs.games.contract import Game, StartOptions
from arcade_ecs.player.bookkeeper import Bookkeeper
from arcade_ecs.player.choices import Choices
from arcade_ecs.player.news import News
from arcade_ecs.player.reopening import Reopened
from arcade_ecs.player.request import Request
from arcade_ecs.player.restoring import lines_so_far
from arcade_ecs.player.session import RECORDING_BYTES, Services, Session
from arcade_ecs.player.tables import Tables, carried, inherited_names, with_kept
from arcade_ecs.storage import recording
from arcade_ecs.storage.checks import checksum
from arcade_ecs.storage.database import Database
from arcade_ecs.storage.destination import Destination
from arcade_ecs.storage.folders import Folders
from arcade_ecs.storage.library import Entry, Library, new_id, was_seen
from arcade_ecs.storage.locks import Locks
from arcade_ecs.storage.playback import Playback
from arcade_ecs.storage.recorder import Recorder
from arcade_ecs.storage.recording import FORMAT, VERSION, Header
from arcade_ecs.storage.settings import Settings

LONGEST_PAYOUT_MS = 60_000


class Arcade:
    """A host hands in the folders and the time. With `threaded`, the database has a thread."""

    def __init__(
        self,
        folders: Folders,
        new_scheduler: NewScheduler = Scheduler,
        threaded: bool = True,
        catalogue: Catalogue | None = None,
        recording_bytes: int = RECORDING_BYTES,
    ) -> None:
        self.folders, self.new_scheduler = folders, new_scheduler
        self.catalogue = catalogue or Catalogue()
        self.news = News()
        self.library = Library(folders.recordings, Locks(folders.locks))
        self.bookkeeper = Bookkeeper(Database(folders.database), self.library, self.news, threaded)
        self.choices = Choices(folders.settings, self.catalogue, self.bookkeeper)
        self._tables = Tables(self.library, self.bookkeeper, self.news)
        self._services = Services(self.bookkeeper, self.news, new_scheduler, recording_bytes)

    @property
    def settings(self) -> Settings:
        return self.choices.settings

    def inherited_options(self, request: Request) -> Mapping[str, object]:
        """What a new game would take from the last one."""
        name, game = request.name, request.game
        options = with_kept(game, self._tables.kept(name, game), {})
        if game.carry:
            with self._tables.last_world(name, game) as last:
                return carried(game, last, options) if last else options
        return options

    # New games

    def start(self, request: Request) -> Session:
        """A new game. But where something is kept, a round that was left open comes first."""
        name, game, start = request.name, request.game, self.choices.start_options(request)
        if start.autopilot or not (game.keeps or game.carry):
            return self._begin(request, self.choices.options(request), start)
        practice = _is_practice(game, self.choices.options(request), start)
        if not (practice and game.keeps) and (waiting := self._open_round(request)):
            return waiting
        kept = self._tables.kept(name, game)
        if game.keeps and not practice and (same := self._same_table(request, kept)):
            return same
        with ExitStack() as stack:
            last = stack.enter_context(self._tables.last_world(name, game)) if game.carry else None
            return self._begin(request, self.choices.options(request, kept, last), start)

    def _same_table(self, request: Request, kept: Mapping[str, object]) -> Session | None:
        """The table that was left between rounds, if a new one would have the same options."""
        game, entry = request.game, self._tables.resting(request.name)
        if (
            not entry
            or entry.header.revision != game.revision
            or request.chosen.keys() & kept.keys()
        ):
            return None
        wanted = game.options(**self.choices.options(request, kept)).values()
        if request.record or any(
            checksum(entry.header.options.get(name)) != checksum(wanted[name])
            for name in wanted.keys() - kept.keys()
        ):
            return None
        with suppress(BadInput), Reopened(entry, game, self.library.locks) as old:
            current = all(item.value(old.world) == kept.get(item.name) for item in game.keeps)
            if current and not (old.damage or old.lost_results or old.at_stake):
                return self._resumed_session(old, request)
        return None

    def _open_round(self, request: Request) -> Session | None:
        """Giving a kept option afresh, such as a bankroll, gives up the round."""
        game, entry = request.game, self._tables.with_open_round(request.name)
        if entry is None:
            return None
        self._tables.kept(request.name, game)  # From now on it is stored.
        chosen = game.options.pick(request.chosen)
        try:
            old = Reopened(entry, game, self.library.locks)
        except BadInput as error:
            self.news.warn("Passing over the last table", error)
            return None
        with old:
            afresh = chosen.keys() & inherited_names(game, old.world)
            if afresh or old.lost_results or not old.at_stake:
                old.give_up()
                return None
            session = self._resumed_session(old, request)
        world = session.world
        if any(getattr(world.options, key) != chosen[key] for key in chosen):
            world.run(LONGEST_PAYOUT_MS, results=world.result_count + 1)
            if not session.at_stake():  # It was already decided, and is now paid.
                session.close()
                return None
            self.news.tell("Finish this round first. A new game then has your options")
        return session

    def restart(self, session: Session, changes: Mapping[str, object]) -> Session:
        """Give up a session for another like it, with a new seed and these options changed."""
        game, old = session.game, session.request
        chosen = game.options.overlay(game.options.pick(old.chosen), changes)
        for name in inherited_names(game, session.world):
            chosen.pop(name, None)
        request = replace(old, chosen=chosen, record=_next_name(old.record))
        start = StartOptions(autopilot=session.header.autopilot)
        session.save()
        kept = self._tables.kept(
            request.name, game, None if session.header.practice else session.world
        )
        kept = {} if start.autopilot else kept
        options = with_kept(game, kept, carried(game, session.world, self.choices.options(request)))
        game.options(**options)
        session.close(abandoned=True)
        return self._begin(request, options, start)

    def _begin(
        self, request: Request, options: Mapping[str, object], start: StartOptions
    ) -> Session:
        game = request.game
        world = game.start(seed=start.seed, autopilot=start.autopilot, **options)
        unranked = (*unranked_options(start), *unranked_options(world.options))
        header = Header(
            FORMAT,
            VERSION,
            id=new_id(),
            game=request.name,
            level=world.options.category(),
            seed=world.seed,
            autopilot=start.autopilot,
            ranked=not unranked,
            options=world.options.values(),
            revision=game.revision,
            facts=bool(game.facts),
            unranked=unranked,
            practice=bool(game.keeps) and _is_practice(game, options, start),
        )
        # A kept value that was just chosen must outlast a crash, even before the first move.
        needs_file = not header.practice and bool(
            request.chosen.keys() & inherited_names(game, world)
        )
        return self._new_session(request, header, world, recording.encode(header), needs_file)

    def _new_session(
        self, request: Request, header: Header, world: World, so_far: bytes, write_now: bool
    ) -> Session:
        path = self.library.path_for(header)
        with ExitStack() as undo:
            undo.callback(world.close)
            copies = self._copy(request.record, lambda: so_far)
            undo.pop_all()
        recorder = Recorder(world, request.game, len(so_far), zlib.crc32(so_far))
        own = Destination(path, partial(self.library.locks.claim, path), so_far)
        session = Session(request, header, world, recorder, [own, *copies], self._services)
        session.begin(write_now or bool(copies))
        return session

    def _copy(self, path: Path | None, so_far: Callable[[], bytes]) -> list[Destination]:
        if path is None:
            return []
        data, claim = so_far(), self.library.locks.claim(path)
        if claim is None:
            raise BadInput(f"another arcade is recording to {path}; give --record another file")
        return [Destination(path, claim, data)]

    # Recorded games

    def unfinished(self, name: str = "") -> list[Entry]:
        """Those that can go on, a person's first, and of those any with a stake."""
        names = self.catalogue.names()
        return [entry for entry in self.library.unfinished(name) if entry.header.game in names]

    def resume(self, entry: Entry, record: Path | None = None) -> Session:
        """A new table replaces one whose kept values are stale, or that was seen in a replay."""
        name, game = entry.header.game, self.catalogue.load(entry.header.game)
        self.settings.of(name, game)
        real = bool(game.keeps) and not (entry.header.practice or entry.header.autopilot)
        kept = self._tables.kept(name, game) if real else {}
        with Reopened(entry, game, self.library.locks) as old:
            chosen = old.world.options.unusual()
            stale = any(i.value(old.world) != kept[i.name] for i in game.keeps if i.name in kept)
            spoilt = (stale or was_seen(entry.path)) and not old.at_stake
            if not (real and (spoilt or old.lost_results)):
                return self._resumed_session(old, Request(name, game, chosen, record))
            if old.damage:
                self.news.warn("The table was damaged, so here is a new one", old.damage)
            old.give_up()
        chosen = {key: value for key, value in chosen.items() if key not in kept}
        request = Request(name, game, chosen, record)
        return self._begin(request, with_kept(game, kept, chosen), StartOptions())

    def _resumed_session(self, old: Reopened, request: Request) -> Session:
        game, world, path, header = old.game, old.world, old.entry.path, old.entry.header
        if old.needs_rewrite:
            header = old.rewrite()
            self.bookkeeper.read_again(header)
        if old.damage:
            self.news.warn("Going on from before the damage", old.damage)
        copies = self._copy(request.record, lambda: path.read_bytes()[: old.size])
        old.taken()
        if game.view.hides_in_pause and not (old.entry.closed or header.autopilot):
            # A crash lost the time since the last step. The most that it can have been counts.
            world.advance(min(*world.deadlines, world.now + STALL_MS))
        recorder = Recorder(world, game, old.size, old.crc)
        own = Destination(path, old.claim, b"", old.size)
        session = Session(request, header, world, recorder, [own, *copies], self._services)
        if header.autopilot and game.autopilot:
            world.add(game.autopilot)
        session.go_on(old.entry.resting)
        return session

    def playback(self, path: Path) -> Playback:
        saved = recording.read(path)
        try:
            game = self.catalogue.load(saved.header.game)
        except BadInput as error:
            raise BadInput(f"cannot play {saved.name}: {error}") from None
        playback = Playback(saved, game)
        with ExitStack() as undo:
            undo.callback(playback.close)
            playback.check_lines()
            undo.pop_all()
        return playback

    def mark_watched(self, playback: Playback) -> bool:
        """Call it as a replay is shown. True if that gives away an unfinished, ranked game."""
        header = playback.recording.header
        spoils = header.ranked and playback.game.view.hides_in_pause
        return spoils and self.library.mark_seen(header)

    def fork(self, playback: Playback) -> Session:
        """A new, unranked game from where a replay stands. It takes over the replay's world."""
        old, world, game = playback.recording.header, playback.world, playback.game
        source = self.library.find(old.id) if game.keeps and not old.practice else None
        if source and not (source.ended or source.resting or old.autopilot):
            raise BadInput("Finish this table's open round first: playing on would give it away")
        self.library.mark_seen(old)
        changes = {"autopilot": False, "ranked": False, "unranked": ("fork",), "practice": True}
        header = structs.replace(
            old,
            version=VERSION,
            id=new_id(),
            inherited=world.result_count,
            seat=0,
            facts=bool(game.facts),
            **changes,
        )
        request = Request(old.game, game, world.options.unusual())
        so_far = recording.encode(header, lines_so_far(playback))
        return self._new_session(request, header, world, so_far, write_now=False)


def _is_practice(game: Game, options: Mapping[str, object], start: StartOptions) -> bool:
    return is_practice(StartOptions, start.values()) or is_practice(game.options, options)


def _next_name(path: Path | None) -> Path | None:
    """game.rec is followed by game-2.rec, so that a second game does not replace the first."""
    if path is None:
        return None
    stem = re.sub(r"-[0-9]+$", "", path.stem)
    return next(name for n in count(2) if not (name := path.with_stem(f"{stem}-{n}")).exists())
