"""Admits players, and knows who is here."""

import asyncio
import logging
import os
import re
import shutil
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from functools import partial
from itertools import count
from pathlib import Path

from arcade_ecs.assembly import new_arcade
from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.scheduler import NewScheduler
from arcade_ecs.server.broadcast import Broadcaster
from arcade_ecs.server.limits import Limits, ServedCatalogue
from arcade_ecs.server.lists.daily import read_secret
from arcade_ecs.server.lists.top_tens import TopTens
from arcade_ecs.server.log import ResultLog
from arcade_ecs.server.players.linking import Codes, LinkOffer, link_question, pass_on_seen_dailies
from arcade_ecs.server.players.names import free_name, label
from arcade_ecs.server.players.online import OnlinePlayer
from arcade_ecs.server.players.registry import DAILY_MARKS, PlayerRegistry, Profile, key_id
from arcade_ecs.server.rooms.directory import RoomDirectory
from arcade_ecs.server.rooms.room import RoomServices
from arcade_ecs.session.arcade import Arcade
from arcade_ecs.session.worker import Worker
from arcade_ecs.storage.folders import Folders, cause, clear_drafts
from arcade_ecs.storage.locks import Locks
from arcade_ecs.storage.recording import Header, Note

log = logging.getLogger(__name__)

KEY_LETTERS = 8
"""How much of a key's fingerprint others see beside the name."""
CLOSING_S = 3
"""How long `close` waits for files to be written."""


class Server:
    """What the players share: who is here, their names and keys, the rooms and the lists.

    It knows no terminal and no SSH. `room_schedulers` gives the schedulers for one new room.
    Close the server once everybody has left.
    """

    def __init__(
        self,
        folder: Path,
        room_schedulers: Callable[[], NewScheduler],
        limits: Limits,
        catalogue: Catalogue,
    ) -> None:
        self.limits = limits
        self.catalogue = ServedCatalogue(catalogue)
        self.codes = Codes()
        self.online: list[OnlinePlayer] = []
        self.listeners: list[Callable[[], None]] = []
        """Each is called when somebody comes, goes, or starts or leaves a game."""
        self._links_lock = asyncio.Lock()
        self._admission_lock = threading.Lock()
        """Keeps a folder from being deleted just as its player comes back."""
        self._guest_numbers = count(1)
        self._unfinished_jobs: set[Future[None]] = set()
        self._players_folder = folder / "players"
        self._guests_folder = folder / "guests"
        self._rooms_folder = folder / "rooms"

        self._claim_folder(folder)
        self._daily_secret = read_secret(folder)
        shutil.rmtree(self._guests_folder, ignore_errors=True)
        self.players = PlayerRegistry(self._players_folder)
        self.top_tens = TopTens(self._players_folder, self.catalogue)
        services = RoomServices(
            catalogue=self.catalogue,
            limits=limits,
            players=self.players,
            announce=self.announce,
            when_saved=self.when_saved,
            store_results=self._store_results,
            read_results=self._read_results,
        )
        self.rooms = RoomDirectory(self._rooms_folder, room_schedulers, services)
        for identity in self.players.set_aside:
            self.top_tens.remove(identity)
        self.rooms.end_rooms_with_no_game()

    def _claim_folder(self, folder: Path) -> None:
        """Make the folder if need be, and keep a second server out of it."""
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._players_folder.mkdir(exist_ok=True)
        except OSError as error:
            raise BadInput(f"cannot use {folder} for --data: {cause(error)}") from None
        claim = Locks(folder / "locks").claim(folder)
        if not claim:
            raise BadInput(f"another server is using {folder}; give --data another folder")
        self._claim = claim

    # Coming and going

    def windows_of(self, identity: str) -> list[OnlinePlayer]:
        """All the windows in which that player is online. Guests have no identity to go by."""
        return [player for player in self.online if identity and player.identity == identity]

    def admit(self, fingerprint: str, user_name: str, new_scheduler: NewScheduler) -> OnlinePlayer:
        """Let a player in, or a guest if there is no fingerprint. Raises BadInput past a limit."""
        key = key_id(fingerprint)
        identity = self.players.identity_of(key)
        self._check_room_for(identity)
        profile = self._profile_for(identity, fingerprint, user_name)
        arcade = self._arcade_for(identity, new_scheduler)
        player = OnlinePlayer(identity, key, profile, arcade)
        player.is_new = bool(identity) and identity not in self.players.known
        player.on_move = self.announce
        player.why_hidden = partial(self.top_tens.dailies.why_hidden, identity)
        player.subscribers.append(ResultLog(player, lambda: [player.name]).check)
        player.subscribers.append(partial(self._keep_if_played, player))
        if identity:
            player.on_result = partial(self.update_lists, identity, profile, arcade)
        with self._admission_lock:
            self.online.append(player)
        player.on_result()
        self.announce()
        return player

    def _profile_for(self, identity: str, fingerprint: str, user_name: str) -> Profile:
        """The profile that the player has, or a new one with a free name."""
        if windows := self.windows_of(identity):
            profile = windows[0].profile
        else:
            profile = self.players.known.get(identity, Profile())
        if not profile.key:
            profile.name = free_name(user_name, self._names(but=profile))
            profile.key = fingerprint.rpartition(":")[2][:KEY_LETTERS]
            if identity in self.players.known:  # The profile's file was lost.
                self.players.keep(identity, profile)
        return profile

    def _arcade_for(self, identity: str, new_scheduler: NewScheduler) -> Arcade:
        if identity:
            folder = self._players_folder / identity
        else:
            folder = self._guests_folder / str(next(self._guest_numbers))
        arcade = new_arcade(
            Folders.within(folder),
            new_scheduler,
            catalogue=self.catalogue,
            recording_bytes=self.limits.recording_bytes,
            is_on_a_server=True,
            daily_secret=self._daily_secret if identity else None,
        )
        arcade.scores.needed_by_lists = partial(self.top_tens.recordings_needed, identity, arcade)
        return arcade

    def _names(self, but: Profile) -> list[str]:
        """The names that are taken for that player: those of known players and of all here."""
        here = [player.name for player in self.online if player.profile is not but]
        return self.players.names(but) + here

    def _check_not_banned(self, identity: str) -> None:
        if self.players.known.get(identity, Profile()).banned:
            raise BadInput("The operator has banned you.")

    def _check_room_for(self, identity: str) -> None:
        limits = self.limits
        window_count = len(self.windows_of(identity))
        self._check_not_banned(identity)
        if len(self.online) >= limits.players:
            raise BadInput(f"The arcade is full, with {limits.players} players. Try again later.")
        if window_count >= limits.for_a_key:
            raise BadInput(f"Your key is here {window_count} times already, which is the limit.")
        needs_a_place = identity and not window_count and identity not in self.players.known
        if needs_a_place and self._places_taken_or_held() >= limits.known_players:
            raise BadInput(
                f"This server knows {limits.known_players} players, and takes no more. If you "
                "are one, use ssh -i KEY -o IdentitiesOnly=yes, or: ssh ... link CODE"
            )

    def _places_taken_or_held(self) -> int:
        """A place is held for each newcomer while they are here."""
        here = {player.identity for player in self.online if player.identity}
        return self.players.places_taken + len(here - self.players.known.keys())

    def _keep(self, player: OnlinePlayer) -> None:
        """Save the player's profile in the background. They are told if that fails."""

        def tell_of_failure(saving: Future[None]) -> None:
            if error := saving.exception():
                player.arcade.notices.tell(str(error))

        if player.identity:
            self.players.keep(player.identity, player.profile).add_done_callback(tell_of_failure)

    def _keep_if_played(self, player: OnlinePlayer) -> None:
        """Give a newcomer a place once they have made a move, sat at a game or saved a setting."""
        if not player.identity or self.players.has_place(player.identity):
            return
        folders = player.arcade.folders
        is_seated = player.room and player.room.session
        if is_seated or folders.recordings.exists() or folders.settings.exists():
            self._keep(player)

    def leave(self, player: OnlinePlayer) -> None:
        self.online.remove(player)
        player.gone = True
        player.show(None)
        for room in list(self.rooms.all):  # A scene that failed has not given its seat up.
            room.stand(player)
        self.when_saved(player.arcade.worker, partial(self._delete_folder_unless_kept, player))

    def _delete_folder_unless_kept(self, player: OnlinePlayer) -> None:
        """Nothing stays of a guest, or of a key that only looked. This runs on a thread."""
        folder = player.arcade.folders.data
        has_marks = (folder / DAILY_MARKS).exists()
        with self._admission_lock:
            here = {other.identity for other in self.online.copy() if other.identity}
            is_kept = has_marks or self.players.is_stored(player.identity)
            if not is_kept and player.identity not in here:
                shutil.rmtree(folder, ignore_errors=True)

    # Names and keys

    def rename(self, player: OnlinePlayer, typed: str) -> None:
        """Change a player's name in all their windows and on the lists. Raises BadInput."""
        name = label(typed)
        profile = player.profile
        if not typed.strip():
            raise BadInput("Type a name")
        if free_name(name, self._names(but=profile)) != name:
            raise BadInput(f"{name} is taken, or looks like a name that is")
        log.info("%r is now %r", profile.name, name)
        profile.name = name
        for window in self.windows_of(player.identity):
            window.rename(name)
        player.on_result()
        self._keep(player)
        self.announce_to_rooms()

    def link_code(self, player: OnlinePlayer) -> str:
        self._keep(player)
        return self.codes.issue(player.identity)

    def offer_link(self, key: str, code: str) -> LinkOffer:
        """Check the code, without using it up. Raises BadInput."""
        if not key:
            raise BadInput("You came with no key, so there is none to link.")
        leaves = self.players.identity_of(key)
        self._check_not_banned(leaves)
        joins = self.codes.owner(code, leaves)
        new_name = self.players.known[joins].name
        if joins == leaves:
            raise BadInput(
                f"This key plays as {new_name} already. Use the code with your other key."
            )
        for window in self.windows_of(leaves):
            self._keep_if_played(window)
        question = ""
        if own := self.players.known.get(leaves):
            games = (room.game_open_for(leaves) for room in self.rooms.all)
            open_games = [game for game in games if game]
            question = link_question(own.name, new_name, 1 + len(own.linked), open_games)
        return LinkOffer(key, code, leaves, joins, question)

    async def link(self, offer: LinkOffer) -> str:
        """Link a key that has agreed to any question. Returns words for it. Raises BadInput."""
        async with self._links_lock:
            if self.offer_link(offer.key, offer.code) != offer:
                raise BadInput("A player has changed since the question. Give the code again.")
            profile = self.players.known[offer.joins]
            keys = self.players.keys_of(offer.leaves)
            await self._pass_on_seen_dailies(offer.leaves, [offer.joins])
            await self._store_links(offer.joins, [*profile.linked, *keys])
            await asyncio.to_thread(self.top_tens.remove, offer.leaves)
        self.codes.withdraw(offer.joins)
        self.codes.withdraw(offer.leaves)
        log.info("The key %s was linked to %r", offer.key, profile.name)
        self.announce_to_rooms()
        for window in self.windows_of(offer.joins):
            window.tell("Your code was used. Another key now plays as you")
        words = f"This key is linked, and plays as {profile.name} from your next visit."
        for window in self.windows_of(offer.leaves):
            window.send_away(words)
        return words

    async def unlink(self, identity: str) -> list[Profile]:
        """Take all further keys from a player. Returns the players who are back. Raises BadInput.

        A player comes back as they were set aside, which is with any keys of their own.
        """
        async with self._links_lock:
            if identity not in self.players.known:  # A link has set them aside meanwhile.
                return []
            keys = self.players.known[identity].linked
            await self._pass_on_seen_dailies(identity, keys)
            await self._store_links(identity, [])
        self.codes.withdraw(identity)  # One of those keys may have asked for it.
        for window in self.windows_of(identity):
            if window.key != identity:
                window.send_away(f"The operator has unlinked this key from {window.name}.")
        returned = {key: self.players.known[key] for key in keys if key in self.players.known}
        for key, profile in returned.items():
            await self._bring_back(key, profile)
        self.announce_to_rooms()
        return list(returned.values())

    async def _pass_on_seen_dailies(self, source: str, targets: list[str]) -> None:
        folder = self._players_folder
        secret = self._daily_secret
        for target in targets:
            await asyncio.to_thread(
                pass_on_seen_dailies, folder / source, folder / target, self.catalogue, secret
            )

    async def _store_links(self, identity: str, keys: list[str]) -> None:
        """Set a player's further keys. If that cannot be saved, undo it and raise BadInput."""
        before = self.players.known[identity].linked
        self.players.set_linked(identity, keys)
        try:
            await asyncio.shield(asyncio.wrap_future(self.players.save(identity)))
        except BadInput:
            self.players.set_linked(identity, before)
            raise

    async def _bring_back(self, identity: str, profile: Profile) -> None:
        """Give a player who was set aside a free name, and their places on the lists."""
        name = free_name(profile.name, self._names(but=profile))
        if name != profile.name:
            profile.name = name
            self.players.save(identity)
        await asyncio.to_thread(self._read_results, identity)

    # The lists

    def update_lists(self, identity: str, profile: Profile, arcade: Arcade) -> None:
        """Update a player's places in the background. A player who is set aside has none."""

        def is_set_aside() -> bool:
            return self.players.identity_of(identity) != identity

        def remove_if_set_aside() -> None:
            if is_set_aside():
                self.top_tens.remove(identity)

        if not is_set_aside():
            self.top_tens.update(identity, profile, arcade)
            arcade.worker.submit(remove_if_set_aside)  # A link may have come in between.

    def _arcade_off_the_loop(self, identity: str) -> Arcade:
        """An arcade for a job on a thread, on behalf of a player who need not be here."""
        arcade = new_arcade(Folders.within(self._players_folder / identity), threaded=False)
        arcade.notices.on_failure = partial(
            log.error, "A save failed for the player %s: %s", identity
        )
        return arcade

    def _store_results(self, identity: str, header: Header, notes: Sequence[Note]) -> None:
        if self.players.is_stored(identity):  # The operator may have removed their folder.
            self._arcade_off_the_loop(identity).scores.add(header, notes)
            self._read_results(identity)

    def _read_results(self, identity: str) -> None:
        profile = self.players.known.get(identity)
        if profile and (self._players_folder / identity).exists():  # Reading would make it anew.
            self.update_lists(identity, profile, self._arcade_off_the_loop(identity))

    # For all who are here

    def when_saved(self, worker: Worker, job: Callable[[], None]) -> None:
        """Run a job after all that the worker has yet to do. `close` waits for it."""
        future = worker.submit(job)
        self._unfinished_jobs.add(future)
        future.add_done_callback(self._unfinished_jobs.discard)

    def without_paths(self, message: str) -> str:
        """The message as a player may see it: with files' names, and not where they are kept."""
        folders = (self._players_folder, self._guests_folder, self._rooms_folder)
        any_folder = "|".join(re.escape(str(folder)) for folder in folders)
        return re.sub(rf"(?:{any_folder})[/\\]\S*[/\\]", "", message)

    def on_show(self) -> list[Broadcaster]:
        """The games in progress that may be watched."""
        return [table for table in self._broadcasters() if table.session and not table.private]

    def _broadcasters(self) -> list[Broadcaster]:
        return [*self.rooms.all, *self.online]

    def announce(self) -> None:
        for listener in list(self.listeners):
            listener()

    def announce_to_rooms(self) -> None:
        """A player's name or standing has changed, which shows in rooms as well as on pages."""
        for broadcaster in self._broadcasters():
            broadcaster.changed()
        self.announce()

    def set_private(self, player: OnlinePlayer, *, private: bool) -> None:
        player.profile.private = private
        for room in self.rooms.all:
            room.set_private(player.identity, private=private)
        self.announce_to_rooms()
        self._keep(player)

    def close(self) -> None:
        self.when_saved(self.players.worker, lambda: None)
        wait(self._unfinished_jobs.copy(), CLOSING_S)
        self._claim.release()


def clear_server_drafts(server_folder: Path) -> None:
    """`--data` may name a folder that holds other things too, so only ours are searched."""
    clear_drafts(server_folder)
    for name in ("players", "rooms"):
        for folder, _, _ in os.walk(server_folder / name):
            clear_drafts(Path(folder), is_own=True)
