"""A game with several seats. It has a folder of its own, and outlasts its players' visits."""

import logging
import shutil
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec

from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.events import Action
from arcade_ecs.engine.scheduler import NewScheduler
from arcade_ecs.server.broadcast import Broadcaster
from arcade_ecs.server.limits import Limits
from arcade_ecs.server.lists.fair_play import is_ticking
from arcade_ecs.server.players.online import OnlinePlayer
from arcade_ecs.server.result_log import ResultLog
from arcade_ecs.server.rooms.clock import RoomClock
from arcade_ecs.server.rooms.files import PLAN_FILE, Plan, Seat, hand_out
from arcade_ecs.session.arcade import SessionServices
from arcade_ecs.session.notices import Notices
from arcade_ecs.session.opening import new_in_seats, resume_in_seats
from arcade_ecs.session.policy import Policy
from arcade_ecs.session.recorder import RecorderHooks
from arcade_ecs.session.request import Request
from arcade_ecs.session.session import Session
from arcade_ecs.session.worker import Worker
from arcade_ecs.storage.folders import Folders, cause, replace_file, sync
from arcade_ecs.storage.library import Library
from arcade_ecs.storage.recording import Header, Note


class RoomServices(NamedTuple):
    """What a room needs of its server."""

    catalogue: Catalogue
    limits: Limits
    players: Path
    announce: Callable[[], None]
    when_saved: Callable[[Worker, Callable[[], None]], None]
    store_results: Callable[[str, Header, Sequence[Note]], None]
    """For the player of that identity, who need not be here. It waits for the disk."""
    read_results: Callable[[str], None]
    """Brings that player's places on the lists up to date. It waits for the disk."""


class Room(Broadcaster):
    """A room has a session while all its seats are taken and somebody is present.

    The room's worker opens that session and writes the room's files, so no key waits for either.
    """

    def __init__(
        self,
        services: RoomServices,
        folder: Path,
        new_scheduler: NewScheduler,
        plan: Plan,
        chosen: Mapping[str, object] = {},
    ) -> None:
        super().__init__()
        self._services, self.folder, self.plan, self.chosen = services, folder, plan, chosen
        self.game = services.catalogue.load(plan.game)
        if self.game.seats is None:
            raise BadInput(f"{self.game.title} is for one player, so it has no rooms")
        self._rules = self.game.seats
        self._library = Library(Folders.within(folder))
        self._worker, self._news = Worker(threaded=True), Notices()
        self._news.on_failure = self._save_failed
        outlet = RecorderHooks(
            self._news, self._enter_results, largest_bytes=services.limits.recording_bytes
        )
        self._session_services = SessionServices(self._library, new_scheduler, outlet, Policy())
        self._scheduler = new_scheduler(self.failed)
        self.clock = RoomClock(self._scheduler, self.changed)
        self.opening: Future[None] | None = None
        """While a session is being opened. It is done once the session shows, or has failed."""
        self.last_words = "That game has ended"
        """For those who sit here when the room ends."""
        self.subscribers.append(ResultLog(self, lambda: self.labels).check)
        self.present: dict[int, OnlinePlayer] = {}
        self._handed_out: Session | None = None

    @property
    def waiting(self) -> bool:
        return len(self.plan.seats) < self._rules.count

    @property
    def labels(self) -> list[str]:
        """The name for each seat, with a number where two are alike."""
        labels: list[str] = []
        for seat in self.plan.seats:
            name = seat.name
            while name.upper() in map(str.upper, labels):
                name += f" {len(labels) + 1}"
            labels.append(name)
        return labels

    @property
    def names(self) -> str:
        return " and ".join(self.labels)

    @property
    def absent(self) -> list[str]:
        return [name for seat, name in enumerate(self.labels) if seat not in self.present]

    @property
    def banner(self) -> str:
        if self.clock.paused_by:
            return f"PAUSED by {self.clock.paused_by}"
        if self.absent and self.session and is_ticking(self.session) and not self._is_over:
            return f"Waiting for {' and '.join(self.absent)}"
        return f"Ready in {self.clock.seconds_left}" if self.clock.seconds_left else ""

    @property
    def _is_over(self) -> bool:
        return bool(self.session and self.session.world.over)

    @property
    def keys(self) -> set[str]:
        """The identities of those who have a seat."""
        return {seat.identity for seat in self.plan.seats if seat.identity}

    @property
    def private(self) -> bool:
        here = (player.private for player in self.present.values())
        return any(here) or any(seat.private for seat in self.plan.seats)

    def seat_of(self, player: OnlinePlayer) -> int | None:
        """A player with a key has one seat, which any of their windows may take over.

        A guest has no key, so the name must do, and only for an empty seat.
        """
        own = [n for n, seat in enumerate(self.plan.seats) if seat.identity == player.identity]
        empty = [number for number in own if number not in self.present]
        if player.identity:  # A stored room may have one player in two seats.
            return min(empty or own, default=None)
        return next((n for n in empty if self.plan.seats[n].name == player.name), None)

    def waiting_for(self, player: OnlinePlayer) -> str:
        """The names of those who sit here while this player's seat is empty."""
        if (seat := self.seat_of(player)) is None or seat in self.present or self._is_over:
            return ""
        return " and ".join(self.labels[number] for number in sorted(self.present))

    def last_played(self, player: OnlinePlayer) -> float:
        """When they last took or left their seat."""
        seat = self.seat_of(player)
        return (seat is not None and self.plan.seats[seat].moved_at) or self.plan.left_at

    def sit(self, player: OnlinePlayer) -> None:
        """In their own seat, or else the next."""
        number = self.seat_of(player)
        if number is None:
            number = len(self.plan.seats)
            self.plan.seats.append(Seat(player.identity, player.name))
        elif self.session:
            self.session.let_go(number)
        if other := self.present.get(number):
            other.room = None
        self.present[number], player.room = player, self
        self.plan.seats[number].private = player.private
        self.plan.seats[number].moved_at = time.time()
        if not (self.waiting or self.session or self.opening):
            self._open(self._resumed if self.plan.left_at else self._started)
        self._people_changed()

    def sitting(self, player: OnlinePlayer) -> int | None:
        return next((number for number, other in self.present.items() if other is player), None)

    def stand(self, player: OnlinePlayer) -> None:
        if (number := self.sitting(player)) is None or self.gone:
            return
        if self.session:
            self.session.let_go(number)
        del self.present[number]
        self.plan.seats[number].moved_at = time.time()
        player.room = None
        player.changed()
        if self.waiting:
            del self.plan.seats[number]
            self.present = {n - (n > number): other for n, other in self.present.items()}
        if self.present:
            self._people_changed()
        elif not self.opening:
            self._keep_or_end()

    def _keep_or_end(self) -> None:
        """Everybody has left. A game that nobody has touched leaves no recording to go on from."""
        session = self.session
        self._close_session()
        is_saved = session and not session.world.over and self._recording(session.header).exists()
        if is_saved and self._is_kept():
            self._save_plan()
            self._services.announce()
        else:
            self.end()

    def act(self, player: OnlinePlayer, action: Action) -> None:
        session, seat = self.session, self.sitting(player)
        if session and seat is not None:
            session.act(action, seat)

    def ask_for_pause(self, player: OnlinePlayer) -> None:
        """Any player begins one, and any player ends it."""
        if not self.game.needs_pause:
            raise BadInput("A game of turns does not pause")
        if (
            self.session
            and not self.session.world.over
            and (seat := self.sitting(player)) is not None
        ):
            self.clock.paused_by = "" if self.clock.paused_by else self.labels[seat]
            self._people_changed()

    def play_again(self) -> None:
        if session := self.session:
            self.chosen = self.game.options.pick(session.request.chosen)
            self._open(self._started)
            self._services.when_saved(self._worker, partial(self._hand_out, ended_only=True))
            self._people_changed()

    def end(self) -> None:
        """Each player gets the recording, and the room is no more."""
        self.gone = True
        for player in self.present.values():
            player.room = None
        self._close_session()
        if not self.opening:  # Otherwise the worker still has the recording open.
            self._services.when_saved(self._worker, self._clear_away)
        self.changed()
        self._services.announce()

    # The session

    def _started(self) -> Session:
        request = Request(self.plan.game, self.game, self.chosen)
        return new_in_seats(self._session_services, request, self.labels)

    def _resumed(self) -> Session:
        if not (entries := self._library.unfinished()):
            raise BadInput("That game could not be saved, and is gone")
        return resume_in_seats(self._session_services, entries[0], self.game)

    def _open(self, make_session: Callable[[], Session]) -> None:
        """In place of any session that the room has.

        The plan is written first, since a restart deletes the folder of a room with none.
        """
        opening = self.opening = Future[None]()
        self._close_session(abandoned=True)
        self._save_plan()
        made = self._worker.ask(make_session)
        self._scheduler.when_done(made, partial(self._finish_opening, made, opening))

    def _finish_opening(self, made: Future[Session], opening: Future[None]) -> None:
        """Players may have come and gone meanwhile, and the room may have ended."""
        self.opening = None
        try:
            self._take_session(made.result())
        except BadInput as error:
            self.last_words = str(error)
            self.end()
        finally:
            opening.set_result(None)

    def _take_session(self, session: Session) -> None:
        if self.gone:
            session.close()
            self.end()
            return
        if len(self.keys) < len(self.plan.seats):
            session.mark("alone")
        self.show(session)
        if self.present:
            self._people_changed()
        elif not (self.opening or self.gone):
            self._keep_or_end()

    def _close_session(self, *, abandoned: bool = False) -> None:
        if session := self.session:
            self.clock.follow(None, all_here=False)
            self.show(None)
            session.close(abandoned=abandoned)

    def _people_changed(self) -> None:
        self.clock.follow(self.session, all_here=not self.absent)
        self.changed()
        self._services.announce()

    def changed(self) -> None:
        if (session := self.session) and session.needs_replacing and not session.at_stake():
            self._news.tell("That game filled its recording, so here is a new one")
            self.play_again()
            return
        if self._is_over and self._handed_out is not session:  # A list may show its result now.
            self._handed_out = session
            self._services.when_saved(self._worker, partial(self._hand_out, ended_only=True))
        news, self._news.unread = self._news.unread, []
        for player in self.present.values():
            player.arcade.notices.unread += news
        super().changed()
        for player in list(self.present.values()):
            player.changed()

    def stalled(self) -> None:
        self._people_changed()

    def failed(self, error: Exception) -> None:
        logging.getLogger(__name__).error("The game of %s failed", self.names, exc_info=error)
        self.end()

    # Files

    def can_go_on(self) -> bool:
        """Whether a game is saved here, for somebody with a key. This reads the disk."""
        return self._is_kept() and bool(self._library.unfinished())

    def _recording(self, header: Header) -> Path:
        return self._library.path_for(header)

    def _is_kept(self) -> bool:
        return not self.waiting and bool(self.keys)

    def _save_plan(self) -> None:
        self.plan.left_at = time.time()
        self._write_plan()

    def _write_plan(self) -> None:
        def write(data: bytes) -> None:
            try:
                replace_file(self.folder / PLAN_FILE, data)
            except OSError as error:
                self._news.fail("Cannot save the room", cause(error))

        if self._is_kept():
            self._services.when_saved(self._worker, partial(write, msgspec.json.encode(self.plan)))

    def _save_failed(self, message: str) -> None:
        for player in list(self.present.values()):  # The worker's thread calls this too.
            player.note_failed_save(message)

    def set_private(self, identity: str, private: bool) -> None:
        """A seat remembers it for a player who is away."""
        if identity in self.keys:
            for seat in self.plan.seats:
                seat.private = private if seat.identity == identity else seat.private
            self._write_plan()

    def _enter_results(self, session: Session, notes: Sequence[Note], on_disk: bool) -> None:
        """Every seat's result counts at once, whether or not its player is here."""
        sync_recording = partial(sync, self._recording(session.header))
        for number, seat in enumerate(self.plan.seats):
            header = msgspec.structs.replace(session.header, seat=number)
            if player := self.present.get(number):
                player.arcade.worker.submit(sync_recording)
                player.arcade.worker.submit(partial(player.arcade.scores.add, header, notes))
                player.on_result()
            elif seat.identity:
                store = partial(self._services.store_results, seat.identity, header, notes)
                self._worker.submit(sync_recording)
                self._services.when_saved(self._worker, store)

    def _hand_out(self, ended_only: bool) -> None:
        """A copy may hold results that a kill kept out of its player's scores."""
        if hand_out(self._library, self.plan.seats, self._services.players, ended_only):
            for identity in self.keys:
                self._services.read_results(identity)

    def _clear_away(self) -> None:
        self._hand_out(ended_only=False)
        shutil.rmtree(self.folder, ignore_errors=True)
