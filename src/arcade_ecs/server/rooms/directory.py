"""Finds the room for whoever asks for one."""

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


def room_word(typed: str) -> str:
    word = unicodedata.normalize("NFC", typed).strip().lower()
    if not (0 < len(word) <= LONGEST_WORD and word.isprintable()):
        raise BadInput(f"a room's word takes 1 to {LONGEST_WORD} printable characters")
    return word


class Rooms:
    def __init__(
        self, folder: Path, schedulers: Callable[[], NewScheduler], services: RoomServices
    ) -> None:
        self._services, self._folder, self._schedulers = services, folder, schedulers
        self._rooms: list[Room] = []
        for path in sorted(folder.glob("*")):
            try:
                plan = msgspec.json.decode((path / PLAN_FILE).read_bytes(), type=Plan)
                self._rooms.append(Room(services, path, schedulers(), plan))
            except FileNotFoundError:  # Only guests had seats in it.
                shutil.rmtree(path, ignore_errors=True)
            except (OSError, ValueError):  # Damaged, or its game is not installed now.
                continue

    @property
    def all(self) -> list[Room]:
        self._rooms = [room for room in self._rooms if not room.gone]
        return self._rooms

    def end_spent_rooms(self) -> None:
        """A server that was killed leaves rooms whose game was over, or had not begun."""
        for room in [room for room in self.all if not room.can_go_on()]:
            room.end()

    def of(self, player: OnlinePlayer) -> list[Room]:
        """Those with a seat that waits for this player."""
        return [room for room in self.all if room.seat_of(player) is not None]

    def open_to(self, player: OnlinePlayer) -> list[Room]:
        """Those that anybody may join, and in which this player has no seat yet."""
        waiting = [room for room in self.all if room.waiting and not room.plan.word]
        return [room for room in waiting if room.seat_of(player) is None]

    def find(self, player: OnlinePlayer, request: Request, word: str) -> Room:
        """The room of that word, or a new one. If it has no seat for them, they may watch."""
        found = [r for r in self.all if word and (r.plan.game, r.plan.word) == (request.name, word)]
        own = [room for room in found if room.seat_of(player) is not None]
        for room in (
            *(room for room in own if room.present),
            *(room for room in found if room.waiting),
            *own,
            *(room for room in found if room.present),
        ):
            return room
        return self.open(player, request, word)

    def open(self, player: OnlinePlayer, request: Request, word: str) -> Room:
        """Its options are those of the request, over this player's settings."""
        arcade = player.arcade
        start, options = arcade.resolver.start_options(request), arcade.resolver.options(request)
        if start.autopilot:
            raise BadInput("a room is for people; leave out --autopilot")
        request.game.options(**options)
        plan, chosen = Plan(request.name, word), options | start.unusual()
        room = Room(self._services, self._folder / new_id(), self._schedulers(), plan, chosen)
        self._end_old_rooms()
        self._rooms.append(room)
        return room

    def _end_old_rooms(self) -> None:
        limits, kept = self._services.limits, Counter[str]()
        for room in sorted((r for r in self.all if not r.present), key=lambda r: -r.plan.left_at):
            surplus = any(kept[key] >= limits.rooms_for_a_key for key in room.keys)
            if surplus or time.time() - room.plan.left_at > limits.room_days * 24 * 3600:
                room.end()
            else:
                kept.update(room.keys)
