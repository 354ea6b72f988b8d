"""Makes sessions that are saved in one library: new ones, resumed ones and forks."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import chain

from msgspec import structs

from arcade_ecs.contract.catalogue import FILE_SUFFIX
from arcade_ecs.contract.game import StartOptions
from arcade_ecs.engine.clock import STALL_MS
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.options import Options
from arcade_ecs.engine.scheduler import NewScheduler
from arcade_ecs.engine.world import World
from arcade_ecs.session.playback import Playback
from arcade_ecs.session.policy import Policy
from arcade_ecs.session.recorder import Recorder, RecorderHooks, RecordingFile
from arcade_ecs.session.request import Request
from arcade_ecs.session.saved_game import SavedGame, lines_so_far
from arcade_ecs.session.session import Session
from arcade_ecs.storage.folders import cause
from arcade_ecs.storage.library import Library, new_id
from arcade_ecs.storage.recording import Header

_INHERITED = ("seed", "revision", "seats", "daily", "challenge")


class Launcher:
    def __init__(
        self, library: Library, new_scheduler: NewScheduler, outlet: RecorderHooks, policy: Policy
    ) -> None:
        self._library, self._new_scheduler, self._outlet = library, new_scheduler, outlet
        self._policy = policy

    def begin(
        self, request: Request, options: Options, start: StartOptions, seats: int = 1
    ) -> Session:
        world = request.game.new_world(options, start.seed, start.autopilot, seats)
        header = self._policy.header_for(request, request.header(options, start))
        header = structs.replace(header, seed=world.seed, seats=seats)
        return self._new(request, header, world, ())

    def begin_in_seats(self, request: Request, names: Sequence[str]) -> Session:
        """As in a room, for people of these names. No settings apply."""
        game = request.game
        assert game.seats
        chosen = {**request.chosen, **game.seats.options(names)}
        options, start = game.options(**game.options.pick(chosen)), StartOptions.pick(chosen)
        request = Request(request.name, game, chosen)
        session = self.begin(request, options, StartOptions(**start), game.seats.count)
        session.is_in_a_room = True
        return session

    def fork(self, playback: Playback) -> Session:
        """From where a replay stands. It takes over the replay's world."""
        world = playback.world
        request = Request(playback.header.game, playback.game, world.options.unusual())
        # A winner who plays on has a result that is still open, and the fork has its own of that.
        settled = world.result_count - 1 if world.plays_on else world.result_count
        header = structs.replace(
            request.header(world.options, StartOptions()),
            **{name: getattr(playback.header, name) for name in _INHERITED},
            unranked=("fork",),
            inherited=settled,
        )
        return self._new(request, header, world, lines_so_far(playback))

    def _new(
        self, request: Request, header: Header, world: World, lines: Iterable[bytes]
    ) -> Session:
        library = self._library
        header = structs.replace(header, id=new_id(), owner=library.owners()[0])
        path = library.path_for(header)
        with ExitStack() as undo:
            undo.callback(world.close)
            files = [RecordingFile(path, partial(library.locks.claim, path)), *self._copy(request)]
            session = Session(request, header, world, self._new_scheduler, self._policy)
            saver = Recorder(session, files, self._outlet)
            saver.begin(chain([header.encode()], lines), played=session.must_be_finished)
            undo.pop_all()
        return session

    def resume(self, saved: SavedGame, request: Request) -> Session:
        game, world, entry = saved.game, saved.world, saved.entry
        copies, held, recording = self._copy(request), saved.held(), saved.mend()
        header = recording.header
        try:
            for copy in copies:
                for _, block in recording.blocks(0):
                    copy.append(block)
            crc = recording.crc(recording.size)
        except OSError as error:
            raise BadInput(f"cannot write {request.record}: {cause(error)}") from None
        if saved.damage:
            is_a_file = header.game.endswith(FILE_SUFFIX)
            why = "The file has changed" if is_a_file else "The recording is damaged"
            then = "the last move that still fits" if is_a_file else "before that"
            self._outlet.notices.tell(f"{why}. Going on from {then}, unranked")
        saved.detach()
        session = Session(request, header, world, self._new_scheduler, self._policy)
        session.left_at = max(entry.recording.played_at, 1)
        files = [RecordingFile(recording.path, saved.claim, recording.size), *copies]
        saver = Recorder(session, files, self._outlet, crc)
        if header.autopilot and game.autopilot:
            world.add(game.autopilot)
        elif not entry.closed:
            for action, seat in held:
                world.act(action, seat)
            if game.view.hides_in_pause:  # Any time that the crash may have lost counts.
                world.advance(min(*world.deadlines, world.now + STALL_MS))
        saver.begin((), played=not entry.resting or world.result_count > 0)
        return session

    def _copy(self, request: Request) -> list[RecordingFile]:
        if (path := request.record) is None:
            return []
        if (claim := self._library.locks.claim(path)) is None:
            raise BadInput(f"another arcade is recording to {path}; give --record another file")
        return [RecordingFile(path, claim)]
