"""A game with several seats. It has a folder of its own, and outlasts its players' connections."""

import logging
import shutil
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import suppress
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
from arcade_ecs.server.lists.fair_play import is_ticking, note_pause
from arcade_ecs.server.log import ResultLog
from arcade_ecs.server.players.online import OnlinePlayer
from arcade_ecs.server.players.registry import PlayerRegistry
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

log = logging.getLogger(__name__)


class RoomServices(NamedTuple):
    """What a room needs of its server."""

    catalogue: Catalogue
    limits: Limits
    players: PlayerRegistry
    announce: Callable[[], None]
    """Tells the open pages that a room has changed."""
    when_saved: Callable[[Worker, Callable[[], None]], None]
    store_results: Callable[[str, Header, Sequence[Note]], None]
    """Stores results for the player of that identity, who need not be here. This blocks."""
    read_results: Callable[[str], None]
    """Brings that player's places on the lists up to date. This blocks."""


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
        self._services = services
        self.folder = folder
        self.plan = plan
        self.chosen = chosen
        """The options for the room's next new game."""
        self.game = services.catalogue.load(plan.game)
        if self.game.seats is None:
            raise BadInput(f"{self.game.title} is for one player, so it has no rooms")
        self._seat_count = self.game.seats.count
        self._library = Library(Folders.within(folder))
        self._worker = Worker(threaded=True)
        self._notices = Notices()
        self._notices.on_failure = self._save_failed
        hooks = RecorderHooks(
            self._notices, self._enter_results, largest_bytes=services.limits.recording_bytes
        )
        self._session_services = SessionServices(self._library, new_scheduler, hooks, Policy())
        self._scheduler = new_scheduler(self.failed)
        self.clock = RoomClock(self._scheduler, self.changed)
        self.opening: Future[None] | None = None
        """Set while a session is being opened, and done once that shows or has failed."""
        self.last_words = "That game has ended"
        """What those who sit here are told when the room ends."""
        self.subscribers.append(ResultLog(self, lambda: self.labels).check)
        self.present: dict[int, OnlinePlayer] = {}
        """The players who are here, by seat."""
        self._handed_out: Session | None = None
        """The last session whose recording has gone to the players."""

    @property
    def waiting(self) -> bool:
        """Whether a seat is still free."""
        return len(self.plan.seats) < self._seat_count

    @property
    def labels(self) -> list[str]:
        """The name for each seat, with a number where two are alike."""
        labels: list[str] = []
        for number in range(len(self.plan.seats)):
            name = self._name_in(number)
            while name.upper() in map(str.upper, labels):
                name += f" {len(labels) + 1}"
            labels.append(name)
        return labels

    def _name_in(self, number: int) -> str:
        """The player's present name. The one in the plan must do for a guest who is away."""
        if player := self.present.get(number):
            return player.name
        seat = self.plan.seats[number]
        return self._services.players.name_of(seat.identity) or seat.name

    @property
    def names(self) -> str:
        return " and ".join(self.labels)

    @property
    def absent(self) -> list[str]:
        return [name for seat, name in enumerate(self.labels) if seat not in self.present]

    @property
    def shut_out(self) -> list[str]:
        """The names of those who cannot come back, since they are set aside or banned."""
        players = self._services.players
        seats = zip(self.plan.seats, self.labels, strict=True)
        return [name for seat, name in seats if players.is_shut_out(seat.identity)]

    @property
    def banner(self) -> str:
        if self.clock.paused_by is not None:
            return f"PAUSED by {self.labels[self.clock.paused_by]}"
        if self.absent and self.session and is_ticking(self.session) and not self._is_over:
            if self.shut_out:
                return f"{' and '.join(self.shut_out)} cannot come back"
            return f"Waiting for {' and '.join(self.absent)}"
        return f"Ready in {self.clock.seconds_left}" if self.clock.seconds_left else ""

    @property
    def _is_over(self) -> bool:
        return bool(self.session and self.session.world.over)

    @property
    def identities(self) -> set[str]:
        """The identities of those who have a seat."""
        return {seat.identity for seat in self.plan.seats if seat.identity}

    @property
    def private(self) -> bool:
        here = (player.private for player in self.present.values())
        return any(here) or any(seat.private for seat in self.plan.seats)

    def seat_of(self, player: OnlinePlayer) -> int | None:
        """The seat that is kept for this player, which any of their windows may take over.

        A guest has no key, so the name must do, and only for an empty seat.
        """
        seats = self.plan.seats
        own = [number for number, seat in enumerate(seats) if seat.identity == player.identity]
        empty = [number for number in own if number not in self.present]
        if player.identity:  # A stored room may have one player in two seats.
            return min(empty or own, default=None)
        return next((number for number in empty if seats[number].name == player.name), None)

    def waiting_for(self, player: OnlinePlayer) -> str:
        """The names of those who sit here while this player's seat is empty."""
        seat = self.seat_of(player)
        if seat is None or seat in self.present or self._is_over:
            return ""
        return " and ".join(self.labels[number] for number in sorted(self.present))

    def game_open_for(self, identity: str) -> str:
        """Such as `Siege with ann`, if that player has a seat at a game that is not over."""
        if self.waiting or self._is_over or identity not in self.identities:
            return ""
        seats = zip(self.plan.seats, self.labels, strict=True)
        others = [name for seat, name in seats if seat.identity != identity]
        return f"{self.game.title} with {' and '.join(others)}" if others else self.game.title

    def last_played(self, player: OnlinePlayer) -> float:
        """When they last took or left their seat."""
        seat = self.seat_of(player)
        if seat is None:
            return self.plan.left_at
        return self.plan.seats[seat].moved_at or self.plan.left_at

    # What players do

    def sit(self, player: OnlinePlayer) -> None:
        """Seat a player in their own seat, or else in the next free one."""
        number = self.seat_of(player)
        if number is None:
            number = len(self.plan.seats)
            self.plan.seats.append(Seat(player.identity, player.name))
        elif self.session:
            self.session.let_go(number)
        if other := self.present.get(number):
            other.room = None
        self.present[number] = player
        player.room = self
        self.plan.seats[number].private = player.private
        self.plan.seats[number].moved_at = time.time()
        if not (self.waiting or self.session or self.opening):
            self._open(self._resumed_session if self.plan.left_at else self._new_session)
        self._people_changed()

    def sitting(self, player: OnlinePlayer) -> int | None:
        """The seat in which this very window sits, if any."""
        return next((number for number, other in self.present.items() if other is player), None)

    def stand(self, player: OnlinePlayer) -> None:
        """Let a player leave. Their seat is kept, unless the room is still waiting for others."""
        number = self.sitting(player)
        if number is None or self.gone:
            return
        if self.session:
            self.session.let_go(number)
        del self.present[number]
        self.plan.seats[number].moved_at = time.time()
        player.room = None
        player.changed()
        if self.waiting:
            self._remove_seat(number)
        if self.present:
            self._people_changed()
        elif not self.opening:
            self._keep_or_end()

    def _remove_seat(self, removed: int) -> None:
        """The players behind that seat move up."""
        del self.plan.seats[removed]
        self.present = {
            number - 1 if number > removed else number: player
            for number, player in self.present.items()
        }

    def _keep_or_end(self) -> None:
        """Everybody has left. The room stays only if it has a recording to go on from."""
        session = self.session
        self._close_session()
        is_saved = session and not session.world.over and self._recording(session.header).exists()
        if is_saved and self._is_kept():
            self._save_plan()
            self._services.announce()
        else:
            self.end()

    def act(self, player: OnlinePlayer, action: Action) -> None:
        seat = self.sitting(player)
        if self.session and seat is not None:
            self.session.act(action, seat)

    def toggle_shared_pause(self, player: OnlinePlayer) -> None:
        """Begin a pause, or end it. Any player may do either."""
        if not self.game.needs_pause:
            raise BadInput("A game of turns does not pause")
        seat = self.sitting(player)
        if self.session and not self.session.world.over and seat is not None:
            self.clock.paused_by = seat if self.clock.paused_by is None else None
            self._people_changed()

    def play_again(self) -> None:
        if session := self.session:
            self.chosen = self.game.options.pick(session.request.chosen)
            self._open(self._new_session)
            self._services.when_saved(self._worker, partial(self._hand_out, ended_only=True))
            self._people_changed()

    @property
    def counts_giving_up(self) -> bool:
        """Whether a game that is given up gets a result. An open round is nobody's win or loss."""
        return self.game.give_up is not None and not self.game.rounds

    def end(self) -> None:
        """An unfinished game is given up, each player gets the recording, and the room goes."""
        self.gone = True
        for player in self.present.values():
            player.room = None
        self._close_session(abandoned=self.counts_giving_up)
        if not self.opening:  # Otherwise the worker still has the recording open.
            if self.counts_giving_up and self._is_kept():
                self._services.when_saved(self._worker, self._give_up_saved_game)
            self._services.when_saved(self._worker, self._clear_away)
        self.changed()
        self._services.announce()

    # The session

    def _new_session(self) -> Session:
        request = Request(self.plan.game, self.game, self.chosen)
        return new_in_seats(self._session_services, request, self.labels)

    def _resumed_session(self) -> Session:
        entries = self._library.unfinished()
        if not entries:
            raise BadInput("That game could not be saved, and is gone")
        return resume_in_seats(self._session_services, entries[0], self.game)

    def _open(self, make_session: Callable[[], Session]) -> None:
        """Have the worker make a session, in place of any that the room has.

        The plan is written first, since a restart deletes the folder of a room with none.
        """
        opening = Future[None]()
        self.opening = opening
        self._close_session(abandoned=True)
        self._save_plan()
        made = self._worker.submit(make_session, log_error=False)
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
        self._mark_if_alone(session)
        self.show(session)
        if self.present:
            self._people_changed()
        elif not (self.opening or self.gone):
            self._keep_or_end()

    def _mark_if_alone(self, session: Session) -> None:
        if len(self.identities) < len(self.plan.seats):
            session.mark("alone")

    def _give_up_saved_game(self) -> None:
        """The worker runs this. The result reaches the players in their copies of the recording."""
        hooks = RecorderHooks(
            self._notices, lambda *_: None, largest_bytes=self._services.limits.recording_bytes
        )
        services = msgspec.structs.replace(self._session_services, hooks=hooks)
        for entry in self._library.unfinished():
            with suppress(BadInput):  # A recording that cannot go on is handed out as it is.
                session = resume_in_seats(services, entry, self.game)
                self._mark_if_alone(session)
                note_pause(session)
                session.close(abandoned=True)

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
        session = self.session
        if session and session.needs_replacing and not session.at_stake():
            self._notices.tell("That game filled its recording, so here is a new one")
            self.play_again()
            return
        if self._is_over and self._handed_out is not session:  # A list may show its result now.
            self._handed_out = session
            self._services.when_saved(self._worker, partial(self._hand_out, ended_only=True))
        notices = self._notices.unread
        self._notices.unread = []
        for player in self.present.values():
            player.arcade.notices.unread += notices
        super().changed()
        for player in list(self.present.values()):
            player.changed()

    def stalled(self) -> None:
        self._people_changed()

    def failed(self, error: Exception) -> None:
        log.error("The game of %s failed", self.names, exc_info=error)
        self.end()

    # Files

    def can_go_on(self) -> bool:
        """Whether a game is saved here, for somebody with a key. This reads the disk."""
        return self._is_kept() and bool(self._library.unfinished())

    def _recording(self, header: Header) -> Path:
        return self._library.path_for(header)

    def _is_kept(self) -> bool:
        """Whether the room is worth storing: it is full, and not of guests alone."""
        return not self.waiting and bool(self.identities)

    def _save_plan(self) -> None:
        """Write the plan, and count the room's age from now."""
        self.plan.left_at = time.time()
        self._write_plan()

    def _write_plan(self) -> None:
        def write(data: bytes) -> None:
            try:
                replace_file(self.folder / PLAN_FILE, data)
            except OSError as error:
                self._notices.fail("Cannot save the room", cause(error))

        if self._is_kept():
            self._services.when_saved(self._worker, partial(write, msgspec.json.encode(self.plan)))

    def _save_failed(self, message: str) -> None:
        for player in list(self.present.values()):  # The worker's thread calls this too.
            player.note_failed_save(message)

    def set_private(self, identity: str, *, private: bool) -> None:
        """Note a player's choice in their seat, so that it holds while they are away."""
        if identity in self.identities:
            for seat in self.plan.seats:
                if seat.identity == identity:
                    seat.private = private
            self._write_plan()

    def _enter_results(self, session: Session, notes: Sequence[Note], are_written: bool) -> None:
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

    def _hand_out(self, *, ended_only: bool) -> None:
        """Give the players their copies, which may hold results that a kill kept from them."""
        players = self._services.players
        players.wait_until_saved()  # Or a newcomer with no folder yet would count as removed.
        if hand_out(self._library, self.plan.seats, players.folder, ended_only=ended_only):
            for identity in self.identities:
                self._services.read_results(identity)

    def _clear_away(self) -> None:
        self._hand_out(ended_only=False)
        shutil.rmtree(self.folder, ignore_errors=True)
