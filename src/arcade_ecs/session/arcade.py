"""One player's arcade: their folders, settings and scores, and the games that they open."""

import re
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from functools import cached_property, partial
from importlib import import_module
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.contract.game import Game, StartOptions
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.scheduler import NewScheduler, Scheduler
from arcade_ecs.session import rounds
from arcade_ecs.session.launcher import Launcher
from arcade_ecs.session.notices import Notices
from arcade_ecs.session.playback import Playback
from arcade_ecs.session.policy import Policy
from arcade_ecs.session.recorder import RecorderHooks
from arcade_ecs.session.request import OptionResolver, Request
from arcade_ecs.session.saved_game import SavedGame
from arcade_ecs.session.session import Session
from arcade_ecs.session.worker import Worker
from arcade_ecs.storage.folders import Folders, cause
from arcade_ecs.storage.library import Entry, Library
from arcade_ecs.storage.ranking import what_counts
from arcade_ecs.storage.recording import LARGEST_BYTES, Note, Recording
from arcade_ecs.storage.settings.file import Settings

if TYPE_CHECKING:
    from arcade_ecs.storage.score_store import ScoreStore


class Arcade:
    """Opening a game or a replay reads the disk, so the event loop does it through `worker`."""

    def __init__(
        self,
        folders: Folders,
        new_scheduler: NewScheduler = Scheduler,
        *,
        policy: Policy,
        threaded: bool = True,
        catalogue: Catalogue | None = None,
        recording_bytes: int = LARGEST_BYTES,
        is_shared: bool = False,
    ) -> None:
        """`is_shared` says that its results are compared with other people's."""
        self.policy = policy
        self._is_shared = is_shared
        self.folders, self.new_scheduler = folders, new_scheduler
        self.catalogue = catalogue or Catalogue()
        self.notices, self.worker, self.library = Notices(), Worker(threaded), Library(folders)
        self.resolver = OptionResolver(folders.settings, self.catalogue)
        self._settings_mistake = ""
        outlet = RecorderHooks(self.notices, self._store, self._tidy, recording_bytes)
        self.launcher = Launcher(self.library, new_scheduler, outlet, policy)

    @property
    def settings(self) -> Settings:
        return self.resolver.settings

    def reload_settings(self) -> None:
        """Go by the file as it is now. While it has a mistake, the last sound settings hold."""
        settings = self.settings
        try:
            settings.reload()
        except BadInput as error:
            if str(error) != self._settings_mistake:
                self.notices.tell(f"The old settings hold: {error}")
            self._settings_mistake = str(error)
        else:
            self._settings_mistake = ""

    @cached_property
    def scores(self) -> "ScoreStore":
        from arcade_ecs.storage.score_store import ScoreStore  # Not needed for the first frame.

        return ScoreStore(self.folders, self.library, self.notices, self.policy.level_for_medals)

    def start(self, request: Request, afresh: bool = False) -> Session:
        """Unless `afresh`, a saved game with an open round or the same options comes first."""
        self.reload_settings()
        game, start = request.game, self.resolver.start_options(request)
        keeps = game.keeps and not (start.autopilot or request.is_fixed)
        kept = self.kept(request.name, game) if keeps else {}
        if afresh:
            request = rounds.within_means(request, kept)
        options = game.options(**self.resolver.options(request, kept))
        is_for_two = game.seats and game.seats.at_one_terminal(options)
        if is_for_two and self.resolver.look_and_sound(request).no_mouse:
            raise BadInput("the second player needs the mouse, which is turned off")
        if (game.rounds or game.keeps) and not afresh:
            header = self.policy.header_for(request, request.header(options, start))
            for entry, same in rounds.in_progress(self.library, header, game):
                try:
                    if session := self._go_on(entry, request, kept, same):
                        return session
                except BadInput as error:
                    self.notices.warn("Passing over a saved game", error)
            left = (entry.last_result for entry in self.library.unfinished(request.name))
            if not (game.keeps or header.unranked) and any(left):
                self.notices.tell("A new game. The one that you left is under Continue in the menu")
        return self.launcher.begin(request, options, start)

    def resume(self, entry: Entry, record: Path | None = None) -> Session:
        """A game of rounds that cannot go on gives way to a new one like it."""
        name, game = entry.header.game, self.catalogue.load(entry.header.game)
        self.reload_settings()
        self.settings.of(name, game)
        kept = self.kept(name, game) if game.keeps else {}
        chosen = game.options(**entry.header.options).unusual()
        for item in game.keeps:  # What the game once began with must not be given again.
            chosen.pop(item.name, None)
        request = Request(name, game, chosen, record)
        if session := self._go_on(entry, request, kept, None):
            return session
        if not (game.rounds or game.keeps):
            raise BadInput(self.notices.unread.pop())
        options = game.options(**game.with_kept(kept, request.chosen))
        return self.launcher.begin(request, options, StartOptions(autopilot=entry.header.autopilot))

    def _go_on(
        self, entry: Entry, request: Request, kept: Mapping[str, object], same: bool | None
    ) -> Session | None:
        """`same` says whether it is like the new game that is wanted. None if it is wanted."""
        with SavedGame(entry, request.game, self.library.locks) as saved:
            counted = 0
            with suppress(BadInput):
                counted = self.scores.count_results(entry.header.id)
            found = rounds.examine(saved, request, kept, counted, same)
            if found.replaced:
                same = False
            if found.behind:
                then = "here is a new game" if request.game.rounds else "it cannot go on"
                self.notices.tell(f"The recording is damaged, so {then}. Its results stand")
            if (step := rounds.decide(found)) is rounds.Step.GIVE_UP:
                saved.give_up()
            if step is not rounds.Step.RESUME:
                return None
            session = self.launcher.resume(saved, request)
        session.needs_replacing |= found.stale or same is False
        if same is False:
            self.notices.tell("Finish this round first. Then comes the game that you asked for")
        elif same and not request.game.keeps:
            self.notices.tell("Going on with the game that you left")
        self.worker.submit(self.scores.catch_up)  # The file may have been written afresh.
        return session

    def kept(self, name: str, game: Game) -> dict[str, object]:
        """One that is not stored yet is taken from the last game that could change it."""
        values: dict[str, object] = {}
        with suppress(BadInput):
            values = self.scores.kept().get(name, {})
        if any(item.name not in values for item in game.keeps):
            for key, value in rounds.last_values(self.library, name, game).items():
                self.scores.keep(name, key, values.setdefault(key, value), replace=False)
        try:
            game.options(**game.with_kept(values, {}))
        except (TypeError, ValueError) as error:  # It must not lock the player out.
            self.notices.warn("Starting afresh", error)
            return {}
        return values

    def next_request(
        self, session: Session, changes: Mapping[str, object], once: bool = False
    ) -> Request:
        """For another game like it, with a new seed and these options changed. Raises BadInput.

        A variation that is played `once` may show a daily game or a challenge, so it stays one.
        """
        game, old, header = session.game, session.request, session.header
        kept = {item.name: item.value(session.world) for item in game.keeps}
        used = () if session.resumed else kept  # A kept value that was given holds for one game.
        is_fixed = self.policy.is_fixed(header)
        chosen = game.options.pick(old.chosen) if once or not is_fixed else {}
        chosen = {k: v for k, v in game.options.overlay(chosen, changes).items() if k not in used}
        chosen |= {"seed": None, "autopilot": header.autopilot}
        request = Request(old.name, game, chosen, next_name(old.record), bot=old.bot)
        if is_fixed and once:
            request = self.policy.request_for_variation(request, header)
        game.options(**self.resolver.options(rounds.within_means(request, kept), kept))
        return request

    def unfinished(self, name: str = "") -> list[Entry]:
        if not all(entry.own for entry in self.library.entries(name)):
            self.scores.catch_up()  # It brings back the folder's id, if its file was lost.
        names = self.catalogue.names()
        return [entry for entry in self.library.unfinished(name) if entry.header.game in names]

    def playback(self, path: Path) -> Playback:
        with ExitStack() as undo:
            try:
                recording = Recording(path)
                playback = Playback(recording, self.catalogue.load(recording.header.game))
                undo.enter_context(closing(playback)).end  # noqa: B018 (this checks every line)
            except (OSError, BadInput) as error:
                raise BadInput(f"cannot play {path}: {cause(error)}") from None
            undo.pop_all()
        return playback

    def mark_watched(self, playback: Playback) -> None:
        """Call it as a replay is shown. Ask the player first if `spoilers` names a game."""
        self.policy.note_watched(playback.header, self.library)
        spoils = what_counts(playback.header).bests and playback.game.view.hides_in_pause
        if spoils:
            self.library.mark_seen(playback.header)

    def fork(self, playback: Playback) -> Session:
        """A new, unranked game from where a replay stands. It takes over the replay's world."""
        source = self.library.find(playback.header.id)
        if self._is_shared and not (source or playback.ended):
            raise BadInput("That game is not over: playing on would give it away")
        if source and playback.game.keeps and source.counts.kept and not source.ended:
            if self.library.locks.is_claimed(source.path):
                raise BadInput("Leave that game in the other window first")
            if not source.resting:
                raise BadInput("Finish its open round first: playing on would give it away")
        self.settings.of(playback.header.game, playback.game)
        session = self.launcher.fork(playback)
        self.library.mark_seen(playback.header)
        return session

    def prune(self, most: int | None = None) -> None:
        def is_spared(entry: Entry) -> bool:
            is_owed = self.policy.must_be_finished(entry.header) and not entry.ended
            if entry.is_starred or is_owed:
                return True
            with suppress(BadInput):
                return rounds.is_worth_keeping(entry, self.catalogue.load(entry.header.game))
            return not entry.ended

        self.scores.prune(is_spared, most)

    def delete(self, entry: Entry) -> None:
        """Its results stay. Raises BadInput."""
        if self.library.locks.is_claimed(entry.path):
            raise BadInput("That game is open in another window")
        is_installed = entry.header.game in self.catalogue.names()
        if entry.own and not entry.ended and is_installed:
            owes = entry.counts.kept and self.catalogue.load(entry.header.game).keeps
            if self.policy.must_be_finished(entry.header) or (owes and not entry.resting):
                raise BadInput("Finish that game first, since its result counts")
        self.scores.delete([entry])

    def warm_up(self) -> None:
        """Do now what the first move and the first menu would wait for."""
        import_module("filelock")
        list(self.library.entries())

    def _tidy(self) -> None:
        self.worker.submit(self.prune)
        self.worker.submit(lambda: self.scores.back_up())

    def _store(self, session: Session, notes: Sequence[Note], on_disk: bool) -> None:
        add = partial(self.scores.add, session.header, notes)
        self.worker.submit(self.scores.catch_up if on_disk else add)


def next_name(path: Path | None) -> Path | None:
    """game.rec is followed by game-2.rec, so that a second game does not replace the first."""
    if path is None:
        return None
    stem = re.sub(r"-[0-9]+$", "", path.stem)
    return next(name for n in count(2) if not (name := path.with_stem(f"{stem}-{n}")).exists())
