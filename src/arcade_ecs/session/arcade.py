"""One player's arcade: their folders, settings, recordings and scores."""

import re
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import cached_property
from importlib import import_module
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.contract.game import Game
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.scheduler import NewScheduler, Scheduler
from arcade_ecs.session.notices import Notices
from arcade_ecs.session.policy import Policy
from arcade_ecs.session.recorder import RecorderHooks
from arcade_ecs.session.request import OptionResolver, Request
from arcade_ecs.session.saved_game import restore
from arcade_ecs.session.session import Session
from arcade_ecs.session.worker import Worker
from arcade_ecs.storage.folders import Folders, cause
from arcade_ecs.storage.library import Entry, Library
from arcade_ecs.storage.ranking import what_counts
from arcade_ecs.storage.recording import LARGEST_BYTES, Header, Note, Recording
from arcade_ecs.storage.settings.file import Settings

if TYPE_CHECKING:
    from arcade_ecs.session.playback import Playback
    from arcade_ecs.storage.score_store import ScoreStore


class SessionServices(Struct, frozen=True):
    """All that a recorded session needs. An arcade has these, and so has a server's room."""

    library: Library
    new_scheduler: NewScheduler
    hooks: RecorderHooks
    policy: Policy


class Arcade:
    """Most methods read the disk, so the event loop calls them through `worker`."""

    def __init__(
        self,
        folders: Folders,
        new_scheduler: NewScheduler = Scheduler,
        *,
        policy: Policy,
        threaded: bool = True,
        catalogue: Catalogue | None = None,
        recording_bytes: int = LARGEST_BYTES,
        is_on_a_server: bool = False,
        can_quit: bool = True,
    ) -> None:
        self.folders = folders
        self.new_scheduler = new_scheduler
        self.policy = policy
        self.catalogue = catalogue or Catalogue()
        self.is_on_a_server = is_on_a_server
        """Whether its results are compared with other people's, as on a server."""
        self.can_quit = can_quit
        """Whether there is a shell to go back to, as there is not in a browser."""
        self.notices = Notices()
        self.worker = Worker(threaded=threaded)
        self.library = Library(folders)
        withheld_controls = () if can_quit else ("quit",)
        self.resolver = OptionResolver(folders.settings, self.catalogue, withheld_controls)
        hooks = RecorderHooks(self.notices, self._store_notes, self._tidy_up, recording_bytes)
        self.services = SessionServices(self.library, new_scheduler, hooks, policy)
        self._settings_mistake = ""
        self._has_opened_scores = False

    def warm_up(self) -> None:
        """Do now what the first move and the first menu would wait for."""
        import_module("filelock")
        list(self.library.entries())

    # Settings

    @property
    def settings(self) -> Settings:
        return self.resolver.settings

    def reload_settings(self) -> None:
        """Go by the file as it is now. While it has a mistake, the last sound settings hold."""
        settings = self.settings  # At the first reading there are no old ones, so this raises.
        try:
            settings.reload()
        except BadInput as error:
            if str(error) != self._settings_mistake:
                self.notices.tell(f"The old settings hold: {error}")
            self._settings_mistake = str(error)
        else:
            self._settings_mistake = ""

    # Scores and kept values

    @cached_property
    def scores(self) -> "ScoreStore":
        from arcade_ecs.storage.score_store import ScoreStore  # Not needed for the first frame.

        self._has_opened_scores = True
        return ScoreStore(self.folders, self.library, self.notices, self.policy.level_for_medals)

    def may_have_scores(self) -> bool:
        """False for a new player, whose first game need not load SQLite to find nothing in it."""
        with suppress(OSError):  # The scores name such a fault.
            if self._has_opened_scores:
                return not self.scores.is_empty()
            return self.library.has_stored_anything()
        return True

    def _store_notes(self, session: Session, notes: Sequence[Note], are_written: bool) -> None:
        """The database reads notes from the recording, unless that could not be written."""
        header = session.header
        self.library.ids_noted_in_this_run.add(header.id)
        if are_written:  # The lambdas leave the loading of the scores to the worker's thread.
            self.worker.submit(lambda: self.scores.import_new())
        else:
            self.worker.submit(lambda: self.scores.add(header, notes))

    def kept(self, name: str, game: Game) -> dict[str, object]:
        """The values with which a new game starts."""
        values = self._stored_values(name, game) | self._values_from_summary(name, game)
        try:
            game.options(**game.with_kept(values, {}))
        except (TypeError, ValueError) as error:  # A bad value must not lock the player out.
            self.notices.warn("Starting afresh", error)
            return {}
        return values

    def _stored_values(self, name: str, game: Game) -> dict[str, object]:
        """Any value that is not stored yet is taken from the last recording."""
        filed_under = game.part_of or name
        names = [item.name for item in game.stored_keeps]
        values: dict[str, object] = {}
        with suppress(BadInput):
            values = self.scores.kept().get(filed_under, {})
        if game.part_of:  # The other game's values, and what its menu remembers, are not wanted.
            values = {key: value for key, value in values.items() if key in names}
        if any(key not in values for key in names):
            for key, recorded in self._last_recorded_values(name, game).items():
                value = values.setdefault(key, recorded)
                self.scores.keep(filed_under, key, value, replace=False)
        return values

    def _values_from_summary(self, name: str, game: Game) -> dict[str, object]:
        readers = {item.name: item.from_summary for item in game.keeps if item.from_summary}
        if not readers:
            return {}
        summary: dict[str, object] = {}
        with suppress(BadInput):
            filed_under = self.catalogue.load(game.part_of) if game.part_of else game
            if filed_under.statistics:
                summary = self.scores.summary(game.part_of or name, filed_under.statistics)
        return {key: read(summary) for key, read in readers.items()}

    def _last_recorded_values(self, name: str, game: Game) -> dict[str, object]:
        """The kept values as the last game that could change them has them."""
        entries = [entry for entry in self.library.entries(name) if entry.counts.kept]
        for entry in sorted(entries, key=lambda entry: entry.header.id, reverse=True):
            with suppress(OSError, BadInput):
                playback, _ = restore(entry.recording, game)
                with playback.world as world:
                    return {item.name: item.value(world) for item in game.stored_keeps}
        return {}

    # The next game

    def next_request(
        self, session: Session, changes: Mapping[str, object], *, once: bool = False
    ) -> Request:
        """The request for a game like this one, with a new seed and these options changed.

        With `once` it is a variation, which the player comes back from. Raises BadInput.
        """
        game = session.game
        old = session.request
        is_fixed = self.policy.is_fixed(session.header)
        kept = {item.name: item.value(session.world) for item in game.keeps}

        carried_over = game.options.pick(old.chosen) if once or not is_fixed else {}
        chosen = game.options.overlay(carried_over, changes)
        if not session.resumed:  # A kept value that was given holds for one game.
            chosen = {name: value for name, value in chosen.items() if name not in kept}
        chosen = {**chosen, "seed": None, "autopilot": session.header.autopilot}
        request = Request(old.name, game, chosen, next_name(old.record), bot=old.bot)
        if is_fixed and once:
            request = self.policy.request_for_variation(request, session.header)

        # Bad options are raised now, while the old game is still open.
        game.options(**self.resolver.options(request.within_means(kept), kept))
        return request

    # Recordings

    def unfinished(self, name: str = "") -> list[Entry]:
        """The saved games that can be resumed, of one game or of all that are installed."""
        if not all(entry.own for entry in self.library.entries(name)):
            self.scores.import_new()  # This brings back the folder's id, if its file was lost.
        installed = self.catalogue.names()
        return [entry for entry in self.library.unfinished(name) if entry.header.game in installed]

    def is_lesson(self, header: Header) -> bool:
        """Whether a recording is of a lesson or a drill. Not so if its game cannot tell."""
        with suppress(Exception):  # The game is gone or broken, or refuses the stored options.
            game = self.catalogue.load(header.game)
            return game.is_lesson(game.options(**header.options))
        return False

    def playback(self, path: Path) -> "Playback":
        """Open a recording, once every line of it has proved readable. Raises BadInput."""
        from arcade_ecs.session.playback import Playback  # Not needed for a new game.

        with ExitStack() as undo:
            try:
                recording = Recording(path)
                playback = Playback(recording, self.catalogue.load(recording.header.game))
                undo.callback(playback.close)
                playback.end  # noqa: B018 (this reads every line)
            except (OSError, BadInput) as error:
                raise BadInput(f"cannot play {path}: {cause(error)}") from None
            undo.pop_all()
        return playback

    def mark_watched(self, playback: "Playback") -> None:
        """Call this as a replay is shown. Ask the player first if `spoilers` names a game."""
        self.policy.note_watched(playback.header, self.library)
        if what_counts(playback.header).ranked and playback.game.view.hides_in_pause:
            self.library.mark_seen(playback.header)

    def delete(self, entry: Entry) -> None:
        """Delete a recording. Its results stay. Raises BadInput."""
        self.check_deletable(entry)
        self.scores.delete([entry])

    def check_deletable(self, entry: Entry) -> None:
        """Raises BadInput, which says why the recording has to stay."""
        if self.library.locks.is_claimed(entry.path):
            raise BadInput("That game is open in another window")
        if self._owes_a_result(entry):
            raise BadInput("Finish that game first, since its result counts")
        if entry.header.id in self.scores.needed_by_lists():
            raise BadInput("This server's lists need that replay, so it stays")

    def _owes_a_result(self, entry: Entry) -> bool:
        header = entry.header
        if entry.ended or not entry.own or header.game not in self.catalogue.names():
            return False
        if self.is_lesson(header):
            return False
        changes_kept_values = entry.counts.kept and bool(self.catalogue.load(header.game).keeps)
        return self.policy.must_be_finished(header) or (changes_kept_values and not entry.resting)

    def prune(self, most: int | None = None) -> None:
        """Delete the oldest recordings past the last so many of each game."""
        self.scores.prune(self._is_worth_keeping, most)

    def _is_worth_keeping(self, entry: Entry) -> bool:
        """Whether a recording has a star, or deleting it would lose a stake or a match's score."""
        if entry.is_starred:
            return True
        if entry.ended:
            return False
        try:
            game = self.catalogue.load(entry.header.game)
        except BadInput:  # The game may be installed again.
            return True
        if entry.header.autopilot:
            return False
        has_running_score = game.rounds and not game.keeps and entry.length_ms > 0
        return has_running_score or self.policy.must_be_finished(entry.header) or not entry.resting

    def _tidy_up(self) -> None:
        self.worker.submit(self.prune)
        # The lambda leaves the loading of the scores to the worker's thread.
        self.worker.submit(lambda: self.scores.back_up())


def next_name(path: Path | None) -> Path | None:
    """game.rec is followed by game-2.rec, so that a second game does not replace the first."""
    if path is None:
        return None
    stem = re.sub(r"-[0-9]+$", "", path.stem)
    candidates = (path.with_stem(f"{stem}-{number}") for number in count(2))
    return next(candidate for candidate in candidates if not candidate.exists())
