"""One user's arcade: it starts and resumes sessions, with their settings, recordings and scores."""

import contextlib
import re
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
from arcade_ecs.storage import places, recording
from arcade_ecs.storage.library import Entry, Library, new_id
from arcade_ecs.storage.playback import Disagreement, Playback
from arcade_ecs.storage.recording import FORMAT, VERSION, Header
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
        """A new game. But a table that carries over goes on, if it was left in mid-round."""
        setup, game = self.setup(plan), plan.game
        last = self._last_table(plan.name) if game.carry and not setup.autopilot else None
        if last is None or game.carry is None:
            return self._begin(plan, self.options(plan), setup)
        chosen, at_stake = game.options.pick(plan.chosen), game.view(last.world).at_stake
        differs = setup.seed is not None or chosen.keys() & game.carry(last.world, {})
        if at_stake() and last.resumed and not differs and _includes(last.world, chosen):
            last.plan = plan
            last.copy_to(plan.record)
            return last
        last.world.run()  # Whatever is already decided is played out and paid.
        options = self.options(plan, last.world)
        try:
            game.options(**options)
            if at_stake() and last.resumed:
                self.warn("The round that was left open at the last table is forfeited")
        finally:
            last.close()
        return self._begin(plan, options, setup)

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

    def latest_unfinished(self) -> Entry | None:
        for entry in self.library.unfinished():
            with contextlib.suppress(OSError):
                if entry.header.game in game_names() and not entry.in_use():
                    return entry
        return None

    def resume(self, entry: Entry) -> Session:
        """Replay a recording and go on with it. One that another arcade holds is only read."""
        with contextlib.ExitStack() as undo:
            try:
                if file := entry.claim():
                    undo.callback(file.close)
                playback = Playback(saved := recording.read(entry.path))
                undo.callback(playback.close)
                world, game, header = playback.finish(), playback.game, saved.header
            except (OSError, Disagreement) as error:
                raise BadInput(f"cannot resume {entry.path.name}: {error}") from None
            undo.pop_all()
        if header.autopilot and game.autopilot:
            world.add(game.autopilot)
        plan = Plan(header.game, game, world.options.unusual())
        session = Session(plan, header, world, saved.whole, self.scores, self.warn)
        if file:
            session.go_on_in(file)
        return session

    def results(self) -> list[Row]:
        """Every result, with any that a crash left in a recording alone."""
        stray = [
            Row.of(entry.header, *entry.last_result, entry.played_at)
            for entry in self.library.entries()
            if entry.last_result and not entry.settled
        ]
        if stray:
            with contextlib.suppress(BadInput):
                self.scores.add(stray[::-1])
        return self.scores.rows()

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

    def _last_table(self, name: str) -> Session | None:
        for entry in self.library.entries():
            if entry.header.game == name and not entry.header.autopilot:
                try:
                    return self.resume(entry)
                except BadInput as error:
                    self.warn(f"The last table is damaged: {error}")
        return None


def _includes(world: World, chosen: Mapping[str, object]) -> bool:
    return all(getattr(world.options, name) == value for name, value in chosen.items())


def _next_name(path: Path | None) -> Path | None:
    """game.rec is followed by game-2.rec, so that a second game does not replace the first."""
    if path is None:
        return None
    stem = re.sub(r"-[0-9]+$", "", path.stem)
    return next(name for n in count(2) if not (name := path.with_stem(f"{stem}-{n}")).exists())
