"""All the rooms of a server, and the one for whoever asks."""

import shutil
import time
import unicodedata
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import msgspec

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.scheduler import NewScheduler
from arcade_ecs.server.players.online import OnlinePlayer
from arcade_ecs.server.rooms.files import PLAN_FILE, Plan
from arcade_ecs.server.rooms.room import Room, RoomServices
from arcade_ecs.session.request import Request
from arcade_ecs.storage.library import new_id

LONGEST_WORD = 24
_DAY_S = 24 * 3600


def room_word(typed: str) -> str:
    """The word by which a room is known, in the form in which it is compared. Raises BadInput."""
    word = unicodedata.normalize("NFC", typed).strip().lower()
    if not (0 < len(word) <= LONGEST_WORD and word.isprintable()):
        raise BadInput(f"a room's word takes 1 to {LONGEST_WORD} printable characters")
    return word


class RoomDirectory:
    """All the rooms of a server, beginning with those that are stored in its folder."""

    def __init__(
        self, folder: Path, room_schedulers: Callable[[], NewScheduler], services: RoomServices
    ) -> None:
        self._folder = folder
        self._room_schedulers = room_schedulers
        self._services = services
        self._rooms: list[Room] = []
        for path in sorted(folder.glob("*")):
            try:
                plan = msgspec.json.decode((path / PLAN_FILE).read_bytes(), type=Plan)
                self._rooms.append(Room(services, path, room_schedulers(), plan))
            except FileNotFoundError:  # Only guests had seats in it.
                shutil.rmtree(path, ignore_errors=True)
            except (OSError, ValueError):  # It is damaged, or its game is not installed.
                continue

    @property
    def all(self) -> list[Room]:
        self._rooms = [room for room in self._rooms if not room.gone]
        return self._rooms

    def end_rooms_with_no_game(self) -> None:
        """A server that was killed leaves rooms whose game was over, or had not begun."""
        for room in self.all:
            if not room.can_go_on():
                room.end()

    def of(self, player: OnlinePlayer) -> list[Room]:
        """The rooms with a seat that waits for this player."""
        return [room for room in self.all if room.seat_of(player) is not None]

    def open_to(self, player: OnlinePlayer) -> list[Room]:
        """The rooms that anybody may join, and in which this player has no seat yet."""
        waiting = [room for room in self.all if room.waiting and not room.plan.word]
        return [room for room in waiting if room.seat_of(player) is None]

    def find(self, player: OnlinePlayer, request: Request, word: str) -> Room:
        """The room of that word, or a new one. If it has no seat for them, they may watch."""
        named = [
            room
            for room in self.all
            if word and room.plan.word == word and room.plan.game == request.name
        ]
        own = [room for room in named if room.seat_of(player) is not None]
        own_with_company = [room for room in own if room.present]
        with_a_free_seat = [room for room in named if room.waiting]
        in_play = [room for room in named if room.present]
        if candidates := own_with_company or with_a_free_seat or own or in_play:
            return candidates[0]
        return self.open(player, request, word)

    def open(self, player: OnlinePlayer, request: Request, word: str) -> Room:
        """Open a room with the options of the request, over this player's settings."""
        start = player.arcade.resolver.start_options(request)
        options = player.arcade.resolver.options(request)
        if start.autopilot:
            raise BadInput("a room is for people; leave out --autopilot")
        request.game.options(**options)  # Raises BadInput for options that do not go together.
        plan = Plan(request.name, word)
        chosen = options | start.unusual()
        room = Room(self._services, self._folder / new_id(), self._room_schedulers(), plan, chosen)
        self._end_old_rooms()
        self._rooms.append(room)
        return room

    def _end_old_rooms(self) -> None:
        """End the empty rooms that are too old, or are past the limit for one of their players."""
        limits = self._services.limits
        empty_rooms = [room for room in self.all if not room.present]
        kept_by_identity = Counter[str]()
        for room in sorted(empty_rooms, key=lambda room: room.plan.left_at, reverse=True):
            is_surplus = any(
                kept_by_identity[identity] >= limits.rooms_for_a_key for identity in room.identities
            )
            is_too_old = time.time() - room.plan.left_at > limits.room_days * _DAY_S
            if is_surplus or is_too_old:
                room.end()
            else:
                kept_by_identity.update(room.identities)
