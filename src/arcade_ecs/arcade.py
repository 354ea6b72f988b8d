"""One user's arcade: it starts and resumes sessions, with their settings, recordings and scores."""

import contextlib
import re
import shutil
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from itertools import count
from pathlib import Path

import msgspec

from arcade_ecs.catalogue import game_names
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.world import World
from arcade_ecs.game import Setup
from arcade_ecs.session import Plan, Session
from arcade_ecs.storage import locks, places, recording
from arcade_ecs.storage.library import Entry, Library, new_id, read_entry
from arcade_ecs.storage.playback import Disagreement, Playback
from arcade_ecs.storage.recording import FORMAT, VERSION, Header, parse_result
from arcade_ecs.storage.scores import Row, Scores, standings
from arcade_ecs.storage.settings import Settings
from arcade_ecs.view.preferences import Preferences


class Arcade:
    def __init__(
        self, config: Path | None = None, preferred: Mapping[str, object] | None = None
    ) -> None:
        self._config = config
        self.choices: dict[str, dict[str, object]] = {}
        """The options set in the menu in this run, by game."""
        self.bookmark = ""
        """The menu item that was last chosen."""
        self.preferred = dict(preferred or {})
        """Preferences chosen for this run. They beat the settings."""
        self.library = Library(places.recordings_folder())
        self.scores = Scores(places.scores_file())
        self.news: list[str] = []
        """Troubles that the player has not been told of yet."""
        self._told: set[str] = set()

    @cached_property
    def settings(self) -> Settings:
        return Settings(self._config)

    def warn(self, trouble: str) -> None:
        """Each kind of trouble, named by the words before its colon, is told once."""
        if (kind := trouble.partition(":")[0]) not in self._told:
            self._told.add(kind)
            self.news.append(trouble)

    def preferences(self, plan: Plan | None = None) -> Preferences:
        own = self.settings.of(plan.name, plan.game).values if plan else {}
        return Preferences(**Preferences.pick(self.settings.preferences | own | self.preferred))

    def options(self, plan: Plan, carried: World | None = None) -> dict[str, object]:
        """A flag beats what is carried over from the last table, and that beats the settings."""
        game = plan.game
        below = game.options.pick(self.settings.of(plan.name, game).values)
        if carried and game.carry:
            below = dict(game.carry(carried, below))
        return game.options.overlay(below, game.options.pick(plan.chosen))

    def setup(self, plan: Plan) -> Setup:
        return Setup(**Setup.pick({**self.settings.of(plan.name, plan.game).values, **plan.chosen}))

    # Starting and resuming

    def start(self, plan: Plan) -> Session:
        """A new game. But a table that carries over must first finish a round that is open."""
        setup, game = self.setup(plan), plan.game
        last = None if setup.autopilot else self._last_table(plan)
        if last is None or game.carry is None:
            return self._begin(plan, self.options(plan), setup)
        chosen = game.options.pick(plan.chosen)
        afresh = chosen.keys() & game.carry(last.world, {})
        differs = afresh or setup.seed is not None or not _includes(last.world, chosen)
        if differs or not last.resumed:
            last.world.run()  # Whatever is already decided is played out and paid.
        if last.resumed and last.at_stake() and not afresh:
            if differs:
                self.news.append("Finish this round first. A new game then has your options")
            last.plan = plan
            last.copy_to(plan.record)
            return last
        options = self.options(plan, last.world)
        last.close()
        return self._begin(plan, options, setup)

    def carried(self, plan: Plan) -> Mapping[str, object]:
        """What a new table would take from the last one."""
        if plan.game.carry and (last := self._last_table(plan)):
            with contextlib.closing(last):
                return plan.game.carry(last.world, {})
        return {}

    def restart(self, session: Session, changes: Mapping[str, object]) -> Session:
        """Give up a session for another like it, with a new seed and these options changed."""
        game = session.plan.game
        chosen = game.options.overlay(game.options.pick(session.plan.chosen), changes)
        plan = replace(session.plan, chosen=chosen, record=_next_name(session.plan.record))
        options = self.options(plan)
        if game.carry:
            options = dict(game.carry(session.world, options))
        game.options(**options)
        self.close(session, abandoned=True)
        return self._begin(plan, options, Setup(autopilot=session.header.autopilot))

    def close(self, session: Session, abandoned: bool = False) -> None:
        session.close(abandoned)
        if self.library.overfull():
            with contextlib.suppress(BadInput):  # With no scores, the best are not known.
                best = [standing.best for standing in standings(self.results())]
                self.library.prune({row.recording for row in best if row})

    def latest_unfinished(self, name: str | None = None) -> Entry | None:
        """Of one game, or of any. A table that was left between rounds comes last."""
        for entry in sorted(self.library.unfinished(), key=lambda entry: entry.resting):
            with contextlib.suppress(OSError):
                if entry.header.game in ([name] if name else game_names()) and not entry.in_use():
                    return entry
        return None

    def resume(self, entry: Entry) -> Session:
        """Replay a recording and go on with it. One that another arcade holds is only read."""
        with contextlib.ExitStack() as undo:
            try:
                if granted := locks.claim(entry.path):
                    undo.callback(granted.release)
                playback = Playback(saved := recording.read(entry.path, salvage=True))
                undo.callback(playback.close)
                world, game, header = playback.finish(), playback.game, saved.header
                if saved.damage and granted:
                    shutil.copy(entry.path, entry.path.with_suffix(".damaged"))
                    self.warn(f"Going on from before the damage: {saved.damage}")
            except (OSError, Disagreement) as error:
                raise BadInput(f"cannot resume {entry.path.name}: {error}") from None
            undo.pop_all()
        if header.autopilot and game.autopilot:
            world.add(game.autopilot)
        plan = Plan(header.game, game, world.options.unusual())
        session = Session(plan, header, world, saved.whole, self.scores, self.warn)
        if granted:
            session.go_on_in(entry.path, granted)
        return session

    def results(self) -> list[Row]:
        """Every result, with any that a crash left in a recording alone."""
        rows = self.scores.rows()
        saved, stray = Counter(row.recording for row in rows), []
        for entry in self.library.entries():
            last = entry.last_result
            if last and not entry.settled and saved[entry.header.id] <= last[0]:
                with contextlib.suppress(ValueError):
                    lines = recording.read(entry.path, salvage=True).lines
                    found = (parse_result(line) for line in lines if line.kind == "result")
                    stray += [Row.of(entry.header, *result, entry.played_at) for result in found]
        if stray:
            with contextlib.suppress(BadInput):
                self.scores.add(stray)
                return self.scores.rows()
        return rows

    def _begin(self, plan: Plan, options: Mapping[str, object], setup: Setup) -> Session:
        world = plan.game.start(seed=setup.seed, autopilot=setup.autopilot, **options)
        header = Header(
            FORMAT,
            VERSION,
            id=new_id(),
            game=plan.name,
            level=world.options.category(),
            seed=world.seed,
            autopilot=setup.autopilot,
            ranked=world.options.ranked() and setup.ranked(),
            options=world.options.values(),
        )
        beginning = msgspec.json.encode(header) + b"\n"
        session = Session(plan, header, world, beginning, self.scores, self.warn)
        session.begin_in(self.library.path_for(header))
        session.copy_to(plan.record)
        return session

    def _last_table(self, plan: Plan) -> Session | None:
        """The person's table that was opened last, if the game carries over."""
        for path in self.library.files_of(plan.name) if plan.game.carry else ():
            try:
                if not (entry := read_entry(path)).header.autopilot:
                    return self.resume(entry)
            except (OSError, ValueError) as error:
                self.warn(f"Passing over the last table: {error}")
        return None


def _includes(world: World, chosen: Mapping[str, object]) -> bool:
    return all(getattr(world.options, name) == value for name, value in chosen.items())


def _next_name(path: Path | None) -> Path | None:
    """game.rec is followed by game-2.rec, so that a second game does not replace the first."""
    if path is None:
        return None
    stem = re.sub(r"-[0-9]+$", "", path.stem)
    return next(name for n in count(2) if not (name := path.with_stem(f"{stem}-{n}")).exists())
