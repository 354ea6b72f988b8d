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
        facts, timers = checksum(game.facts_of(world)), world.deadlines[: len(game.systems)]
        return cls(world.now, facts, world.over, world.result_count, world.result, timers)


class Audit:
    """Its methods raise Fault. Forks are made in the folder `aside`, where they unrank nothing."""

    def __init__(self, request: Request, folders: Folders, aside: Folders) -> None:
        self._game, self._folders, self._time = request.game, folders, VirtualTime()
        catalogue = Catalogue({request.name: request.game})
        self._aside = new_arcade(aside, self._time.scheduler, threaded=False, catalogue=catalogue)
        self.left: dict[Path, State] = {}
        """How each game stood when it was last left."""
        self._trails: dict[Path, list[tuple[Moment, State]]] = defaultdict(list)
        self._verified: dict[Path, int] = {}
        self._drawn: set[tuple[bool, bool]] = set()

    def note(self, path: Path, world: World) -> None:
        """Remember a moment of a game in play."""
        if path.exists() and not world.over:
            moment = Moment(world.now, path.stat().st_size)
            self._trails[path].append((moment, State.of(self._game, world)))

    def compare(self, what: str, world: World, wanted: State, hint: str = _REPLAY_HINT) -> None:
        world.advance(wanted.now)
        found = State.of(self._game, world)
        if names := [n for n, a, b in zip(State._fields, found, wanted, strict=True) if a != b]:
            raise Fault(f"{what} at {wanted.now} ms, in: {', '.join(names)}. {hint}")

    def recordings(self, in_play: Path | None = None) -> None:
        """Verify all that have changed, but for one."""
        for path in sorted(self._folders.recordings.glob(f"*{SUFFIX}")):
            if path != in_play and self._verified.get(path) != (size := path.stat().st_size):
                self._verify("a recording", path, self.left.get(path))
                self._verified[path] = size

    def _verify(self, what: str, path: Path, left: State | None) -> None:
        game, recording, luck = self._game, Recording(path), random.getstate()
        with ExitStack() as stack:
            with _verifying(what, _REPLAY_HINT), _later():
                playback = stack.enter_context(closing(Playback(recording, game)))
                frozen = game.facts and snapshot.freeze(playback.world, len(game.systems))
                playback.end  # noqa: B018 (this checks every line)
                world = playback.finish()
            if random.getstate() != luck:
                raise Fault("its rules use the module `random`. Use `world.stream` in its place.")
            if left:
                self.compare(f"{what} differs from the game that was played", world, left)
            self._draw(world)
            if frozen and (
                thawed := snapshot.thaw(frozen, game.systems, world.options, recording.results)
            ):
                with thawed, _verifying(f"{what} that goes on from a snapshot", _SNAPSHOT_HINT):
                    Playback(recording, game, (thawed, recording.start)).finish()

    def _draw(self, world: World) -> None:
        """At every size, once for a game that is under way, once for a result and once for an end.

        No view has seen this world, so even a change that is made only once shows.
        """
        is_new = (stage_of_game := (world.over, bool(world.result))) not in self._drawn
        self._drawn.add(stage_of_game)
        before = State.of(self._game, world), _components(world)
        stage = Stage(self._game.title, self._game.view(world))
        for size in SIZES if is_new else [(80, 24)]:
            try:
                stage.draw(Canvas.over(Frame(*size)), [])
                if stage.needed:
                    size = stage.needed
                    stage.draw(Canvas.over(Frame(*size)), [])
            except Exception as error:
                raise Fault(f"its view raised {error!r} at {size[0]}x{size[1]}") from error
        if (State.of(self._game, world), _components(world)) != before:
            raise Fault("its view changes the world. Send an action instead.")

    def saved(self, path: Path, with_snapshot: bool) -> None:
        """See that a game that was left comes back, and leave it with or without a snapshot."""
        game, recording, trail = self._game, Recording(path), self._trails[path]
        path.with_suffix(SNAPSHOT).unlink(missing_ok=True)
        with _verifying("a recording", _REPLAY_HINT), closing(Playback(recording, game)) as early:
            early.finish(trail[len(trail) // 2][0].offset if trail else recording.size)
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
        game, before = self._game, State.of(self._game, in_play)
        game.new_world(in_play.options, in_play.seed ^ 1).close()
        self.compare("a second world has changed the first", in_play, before)
        if not (trail := self._trails[path]):
            return
        moment, state = trail[(len(trail) - 1) * percent // 100]
        with _verifying("a recording", _REPLAY_HINT):
            playback = self._aside.playback(path)
            while not playback.approach(moment, 10_000):
                pass
        with closing(session := opening.fork(self._aside, playback)):
            self.compare("a fork differs from the original", session.world, state)
            session.resume()
            actions = [c.action for c in game.view.controls if isinstance(c.action, Action)]
            for action in random.Random(percent).choices(actions, k=5) if actions else ():
                session.act(action)
                self._time.advance(0.1)
            self._time.advance(0.6)
            session.pause()
            state = State.of(game, session.world)
        if (forked := self._aside.library.path_for(session.header)).exists():
            self._verify("a fork's recording", forked, state)
        self.compare("a second world has changed the first", in_play, before)


def _components(world: World) -> str:
    """Those of a game with `facts` need not be plain data, and are then passed over."""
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
    """A check takes a moment, so rules that read whole seconds would find the same time twice."""

    def shifted(clock: Callable[[], float], by: int) -> float:
        return clock() + by

    clocks = dict.fromkeys(_CLOCKS, _LATER_S) | {f"{n}_ns": _LATER_S * 10**9 for n in _CLOCKS}
    with ExitStack() as stack:
        for name, by in clocks.items():
            stack.enter_context(patch.object(time, name, partial(shifted, getattr(time, name), by)))
        yield
