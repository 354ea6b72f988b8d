"""Holds what was recorded to what was seen in play."""

import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from arcade_ecs.assembly import new_arcade
from arcade_ecs.authoring.rehearsal import actions_of_controls
from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.contract.game import Game
from arcade_ecs.engine import snapshot
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.events import Action
from arcade_ecs.engine.virtual_time import VirtualTime
from arcade_ecs.engine.world import World
from arcade_ecs.session import opening
from arcade_ecs.session.playback import Disagreement, Moment, Playback
from arcade_ecs.session.request import Request
from arcade_ecs.session.saved_game import restore
from arcade_ecs.storage import snapshots
from arcade_ecs.storage.folders import Folders
from arcade_ecs.storage.library import SNAPSHOT, SUFFIX
from arcade_ecs.storage.recording import Recording, checksum
from arcade_ecs.terminal.stage import Stage
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.frame import Frame

SIZES = ((1, 1), (20, 8), (39, 13), (60, 20), (80, 24), (30, 50), (131, 17), (121, 41), (200, 60))
_CLOCKS = ("time", "monotonic", "perf_counter", "process_time")
_LATER_S = 100_003
_REPLAY_HINT = (
    "Look for `random` or `time` in the rules, state in a global or a class attribute, "
    "a view that changes the world, or an action that is not plain data or that no system handles."
)
_SNAPSHOT_HINT = "Look for `listen` in `start`, or state in a global or a class attribute."


class Fault(Exception):
    """The game has broken a promise."""


class State(NamedTuple):
    """What must be the same in two runs of one game."""

    now: int
    facts: str
    over: bool
    result_count: int
    result: object
    timers: list[int]

    @classmethod
    def of(cls, game: Game, world: World) -> "State":
        facts = checksum(game.facts_of(world))
        timers = world.deadlines[: len(game.systems)]
        return cls(world.now, facts, world.over, world.result_count, world.result, timers)


class Audit:
    """Replays, resumes and forks the recordings of a check, and raises Fault where one differs.

    Forks are made in the folder `aside`, where they unrank nothing.
    """

    def __init__(self, request: Request, folders: Folders, aside: Folders) -> None:
        self._name = request.name
        self._game = request.game
        self._folders = folders
        self._time = VirtualTime()
        catalogue = Catalogue({request.name: request.game})
        self._aside = new_arcade(aside, self._time.scheduler, threaded=False, catalogue=catalogue)
        self.left: dict[Path, State] = {}
        """How each game stood when it was last left."""
        self._trails: dict[Path, list[tuple[Moment, State]]] = defaultdict(list)
        """Moments of each game in play, with how it stood at each."""
        self._verified: dict[Path, int] = {}
        """The size that each recording had when it was last verified."""
        self._drawn: set[tuple[bool, bool]] = set()

    def note(self, path: Path, world: World) -> None:
        """Remember a moment of a game in play."""
        if path.exists() and not world.over:
            moment = Moment(world.now, path.stat().st_size)
            self._trails[path].append((moment, State.of(self._game, world)))

    def compare(self, what: str, world: World, wanted: State, hint: str = _REPLAY_HINT) -> None:
        world.advance(wanted.now)
        found = State.of(self._game, world)
        names = [name for name in State._fields if getattr(found, name) != getattr(wanted, name)]
        if names:
            raise Fault(f"{what} at {wanted.now} ms, in: {', '.join(names)}. {hint}")

    def recordings(self, in_play: Path | None = None) -> None:
        """Verify every recording that has changed, but for that of the game in play."""
        for path in sorted(self._folders.recordings.glob(f"*{SUFFIX}")):
            size = path.stat().st_size
            if path != in_play and self._verified.get(path) != size:
                if Recording(path).header.game == self._name:  # A key may have opened another.
                    self._verify("a recording", path, self.left.get(path))
                self._verified[path] = size

    def _verify(self, what: str, path: Path, left: State | None) -> None:
        game = self._game
        recording = Recording(path)
        random_state = random.getstate()
        with ExitStack() as stack:
            with _verifying(what, _REPLAY_HINT), _later():
                playback = stack.enter_context(closing(Playback(recording, game)))
                frozen = game.facts and snapshot.freeze(playback.world, len(game.systems))
                playback.end  # noqa: B018 (this checks every line)
                world = playback.finish()
            if random.getstate() != random_state:
                raise Fault("its rules use the module `random`. Use `world.stream` in its place.")
            if left:
                self.compare(f"{what} differs from the game that was played", world, left)
            self._draw(world)
            if not frozen:
                return
            thawed = snapshot.thaw(frozen, game.systems, world.options, recording.results)
            if thawed:
                with thawed, _verifying(f"{what} that goes on from a snapshot", _SNAPSHOT_HINT):
                    Playback(recording, game, (thawed, recording.start)).finish()

    def _draw(self, world: World) -> None:
        """Draw a world, and see that this leaves it unchanged.

        Every size is tried once for a game under way, once for a result and once for an end.
        No view has seen this world, so even a change that is made only once shows.
        """
        phase = (world.over, bool(world.result))
        sizes = [(80, 24)] if phase in self._drawn else SIZES
        self._drawn.add(phase)
        before = State.of(self._game, world), _components(world)
        stage = Stage(self._game.title, self._game.view(world))
        for size in sizes:
            try:
                stage.draw(Canvas.over(Frame(*size)), [])
                if stage.size_to_ask_for:
                    size = stage.size_to_ask_for
                    stage.draw(Canvas.over(Frame(*size)), [])
            except Exception as error:
                raise Fault(f"its view raised {error!r} at {size[0]}x{size[1]}") from error
        if (State.of(self._game, world), _components(world)) != before:
            raise Fault("its view changes the world. Send an action instead.")

    def saved(self, path: Path, *, with_snapshot: bool) -> None:
        """See that a game that was left comes back, and leave it with or without a snapshot."""
        game = self._game
        recording = Recording(path)
        trail = self._trails[path]
        offsets = [moment.offset for moment, _ in trail]
        halfway = offsets[len(offsets) // 2] if offsets else recording.size
        path.with_suffix(SNAPSHOT).unlink(missing_ok=True)
        with _verifying("a recording", _REPLAY_HINT), closing(Playback(recording, game)) as early:
            early.finish(halfway)
            if with_snapshot and game.facts:
                crc = recording.crc(early.offset)
                snapshots.save(path, game, early.world, early.offset, crc)
        hint = _SNAPSHOT_HINT if with_snapshot else _REPLAY_HINT
        playback, damage = restore(recording, game)
        with playback.world as world:
            if damage:
                raise Fault(f"the game that was left does not resume: {damage}. {hint}")
            # A kill loses the time since the last line, and the game may then go another way.
            trail[:] = [(moment, state) for moment, state in trail if state.now <= world.now]
            self.compare(
                "a resume differs from the game that was left", world, self.left[path], hint
            )

    def fork(self, path: Path, percent: int, in_play: World) -> None:
        """Play on from that far through a game's moments, while the game itself stands by."""
        game = self._game
        before = State.of(game, in_play)
        game.new_world(in_play.options, in_play.seed ^ 1).close()
        self.compare("a second world has changed the first", in_play, before)
        trail = self._trails[path]
        if not trail:
            return
        moment, state = trail[(len(trail) - 1) * percent // 100]
        with _verifying("a recording", _REPLAY_HINT):
            playback = self._aside.playback(path)
            while not playback.approach(moment, 10_000):
                pass
        with closing(opening.fork(self._aside, playback)) as session:
            self.compare("a fork differs from the original", session.world, state)
            session.unpause()
            for action in _some_actions(game, seed=percent):
                session.act(action)
                self._time.advance(0.1)
            self._time.advance(0.6)
            session.pause()
            state = State.of(game, session.world)
        forked = self._aside.library.path_for(session.header)
        if forked.exists():
            self._verify("a fork's recording", forked, state)
        self.compare("a second world has changed the first", in_play, before)


def _some_actions(game: Game, seed: int) -> list[Action]:
    """A few of the actions that the game's controls send, if any do."""
    actions = actions_of_controls(game)
    return random.Random(seed).choices(actions, k=5) if actions else []


def _components(world: World) -> str:
    """The components' checksum, or none if they are not plain data, as `facts` allows."""
    with suppress(Exception):
        return checksum(world.components())
    return ""


@contextmanager
def _verifying(what: str, hint: str) -> Iterator[None]:
    try:
        yield
    except (Disagreement, BadInput) as error:
        raise Fault(f"{what} does not verify: {error}. {hint}") from error


@contextmanager
def _later() -> Iterator[None]:
    """Set the clocks forward, or rules that read whole seconds would find the same time twice."""

    def shifted(clock: Callable[[], float], by: int) -> float:
        return clock() + by

    clocks = dict.fromkeys(_CLOCKS, _LATER_S) | {f"{n}_ns": _LATER_S * 10**9 for n in _CLOCKS}
    with ExitStack() as stack:
        for name, by in clocks.items():
            stack.enter_context(patch.object(time, name, partial(shifted, getattr(time, name), by)))
        yield
