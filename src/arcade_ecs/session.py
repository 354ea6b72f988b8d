"""One game as a person plays it: recorded as it goes, and scored as it ends."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.world import World
from arcade_ecs.game import Game
from arcade_ecs.storage.locks import Claim
from arcade_ecs.storage.recorder import Recorder
from arcade_ecs.storage.recording import Header
from arcade_ecs.storage.scores import PATIENCE_S, Busy, Row, Scores

PATIENCE_IN_PLAY_S = 0.1


@dataclass(frozen=True)
class Plan:
    """What the player asked for, over and above the settings."""

    name: str
    game: Game
    chosen: Mapping[str, object] = field(default_factory=dict)
    """Options of the game and of its `Setup`, by name."""
    record: Path | None = None


class Session:
    """`so_far` is the recording up to now: a header alone for a new game."""

    def __init__(
        self,
        plan: Plan,
        header: Header,
        world: World,
        so_far: bytes,
        scores: Scores,
        warn: Callable[[str], None],
    ) -> None:
        self.plan, self.header, self.world = plan, header, world
        self.resumed = self.new_best = False
        self._so_far, self._scores, self._warn = so_far, scores, warn
        self._recorder = Recorder(world, warn, len(so_far))
        self._scored = 0
        self._unsaved: list[Row] = []
        self._open = True

    def begin_in(self, path: Path) -> None:
        """Record to a new file, made at the first move. A table that carries over cannot wait."""
        self._recorder.begin_in(path, self._so_far)
        if self.plan.game.carry and not self.plan.record:
            self.save(force=True)

    def go_on_in(self, path: Path, granted: Claim) -> None:
        """Record on in the file that this game was resumed from."""
        self.resumed = True
        self._recorder.go_on_in(path, granted)

    def copy_to(self, path: Path | None) -> None:
        """Record there too. Call it before the first `save`."""
        if path:
            self._recorder.begin_in(path, self._so_far, replace=True)
            self.save(force=True)

    def at_stake(self) -> bool:
        return self.plan.game.view(self.world).at_stake()

    def save(self, force: bool = False) -> None:
        """Write down all that has happened: the recording first, as scores can be had from it."""
        if not self._open:
            return
        self._recorder.save(force)
        if fresh := self.world.results[self._scored :]:
            numbered = enumerate(fresh, self._scored)
            self._unsaved += [Row.of(self.header, number, result) for number, result in numbered]
            self._scored += len(fresh)
            self._score(PATIENCE_IN_PLAY_S)

    def _score(self, patience_s: float) -> None:
        try:
            self.new_best = self._scores.add(self._unsaved, patience_s)
            self._unsaved.clear()
        except BadInput as error:
            if not isinstance(error, Busy) or patience_s == PATIENCE_S:
                self._warn(f"Scores are not saved: {error}")

    def close(self, abandoned: bool = False) -> None:
        if self._open:
            self.save()
            if self._unsaved:
                self._score(PATIENCE_S)
            resting = self.plan.game.carry is not None and not self.at_stake()
            self._recorder.close(abandoned, resting, settled=not self._unsaved)
            self.world.close()
            self._open = False
