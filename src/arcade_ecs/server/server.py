"""Admits players, and knows who is here."""

import asyncio
import logging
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
from arcade_ecs.server.limits import Limits
from arcade_ecs.server.lists.daily import read_secret
from arcade_ecs.server.lists.top_tens import TopTens
from arcade_ecs.server.players.linking import Codes, LinkOffer, link_question, pass_on_seen_dailies
from arcade_ecs.server.players.names import free_name, label
from arcade_ecs.server.players.online import OnlinePlayer, Profile
from arcade_ecs.server.players.registry import DAILY_MARKS, Players, key_id
from arcade_ecs.server.result_log import ResultLog
from arcade_ecs.server.rooms.directory import Rooms
from arcade_ecs.server.rooms.room import RoomServices
from arcade_ecs.server.served import ServedCatalogue
from arcade_ecs.session.arcade import Arcade
from arcade_ecs.session.worker import Worker
from arcade_ecs.storage.folders import Folders, cause
from arcade_ecs.storage.locks import Locks
from arcade_ecs.storage.recording import Header, Note

log = logging.getLogger(__name__)

KEY_LETTERS = 8
CLOSING_S = 3


class Server:
    """`room_schedulers` gives the time for one room. Close the server once all have left."""

    def __init__(
        self,
        folder: Path,
        room_schedulers: Callable[[], NewScheduler],
        limits: Limits,
        catalogue: Catalogue,
    ) -> None:
        self.limits, self.catalogue = limits, ServedCatalogue(catalogue)
        players, self._guests = folder / "players", folder / "guests"
        self.codes = Codes()
        self._changing_links = asyncio.Lock()
        self._folders = players, self._guests, folder / "rooms"
        self._admitting = threading.Lock()
        self.online: list[OnlinePlayer] = []
        self.listeners: list[Callable[[], None]] = []
        """Each is called when somebody comes, goes, or starts or leaves a game."""
        self._guest_numbers = count(1)
        self._unfinished_jobs: set[Future[None]] = set()
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            players.mkdir(exist_ok=True)
        except OSError as error:
            raise BadInput(f"cannot use {folder} for --data: {cause(error)}") from None
        if not (claim := Locks(folder / "locks").claim(folder)):
            raise BadInput(f"another server is using {folder}; give --data another folder")
        self._claim, self._daily_secret = claim, read_secret(folder)
        shutil.rmtree(self._guests, ignore_errors=True)
        self.players, self.top_tens = Players(players), TopTens(players, self.catalogue)
        services = RoomServices(
            self.catalogue,
            limits,
            players,
            self.announce,
            self.when_saved,
            self._store_results,
            self._read_results,
        )
        self.rooms = Rooms(folder / "rooms", room_schedulers, services)
        for identity in self.players.set_aside:
            self.top_tens.remove(identity)
        self.rooms.end_spent_rooms()

    # Coming and going

    def windows_of(self, identity: str) -> list[OnlinePlayer]:
        return [player for player in self.online if identity and player.identity == identity]

    def admit(self, fingerprint: str, user_name: str, new_scheduler: NewScheduler) -> OnlinePlayer:
        """With no fingerprint, a guest. Raises BadInput past a limit."""
        key = key_id(fingerprint)
        identity = self.players.identity_of(key)
        self._check_room_for(identity)
        folder = self.players.folder / identity
        if not identity:
            folder = self._guests / str(next(self._guest_numbers))
        same = self.windows_of(identity)
        profile = same[0].profile if same else self.players.known.get(identity, Profile())
        if not profile.key:
            profile.name = free_name(user_name, self._names(but=profile))
            profile.key = fingerprint.rpartition(":")[2][:KEY_LETTERS]
            if identity in self.players.known:  # Its file was lost.
                self.players.keep(identity, profile)
        folders, largest = Folders.within(folder), self.limits.recording_bytes
        secret = self._daily_secret if identity else None
        arcade = new_arcade(
            folders,
            new_scheduler,
            catalogue=self.catalogue,
            recording_bytes=largest,
            is_shared=True,
            daily_secret=secret,
        )
        player = OnlinePlayer(identity, profile.name, profile, arcade)
        player.key = key
        player.on_move = self.announce
        arcade.scores.needed_by_lists = partial(self.top_tens.recordings_needed, identity, arcade)
        player.is_new = bool(identity) and identity not in self.players.known
        player.subscribers.append(ResultLog(player, lambda: [player.name]).check)
        player.subscribers.append(partial(self._keep_if_played, player))
        player.may_see = partial(self.top_tens.dailies.may_see, identity)
        if identity:
            player.on_result = partial(self.update_lists, identity, profile, arcade)
        with self._admitting:
            self.online.append(player)
        player.on_result()
        self.announce()
        return player

    def _names(self, but: Profile) -> list[str]:
        here = (player.name for player in self.online if player.profile is not but)
        return [*self.players.names(but), *here]

    def _check_not_banned(self, identity: str) -> None:
        if self.players.known.get(identity, Profile()).banned:
            raise BadInput("The operator has banned you.")

    def _check_room_for(self, identity: str) -> None:
        """A place is held for each newcomer while they are here."""
        limits, visits = self.limits, len(self.windows_of(identity))
        self._check_not_banned(identity)
        if len(self.online) >= limits.players:
            raise BadInput(f"The arcade is full, with {limits.players} players. Try again later.")
        if visits >= limits.for_a_key:
            raise BadInput(f"Your key is here {visits} times already, which is the limit.")
        if identity and not visits and identity not in self.players.known:
            held = {m.identity for m in self.online if m.identity} - self.players.known.keys()
            if self.players.places_taken + len(held) >= limits.known_players:
                raise BadInput(
                    f"This server knows {limits.known_players} players, and takes no more. If you "
                    "are one, use ssh -i KEY -o IdentitiesOnly=yes, or: ssh ... link CODE"
                )

    def _keep(self, player: OnlinePlayer) -> None:
        """Save the player's profile in the background. They are told if that fails."""

        def tell_of_failure(saving: Future[None]) -> None:
            if error := saving.exception():
                player.arcade.notices.tell(str(error))

        if player.identity:
            self.players.keep(player.identity, player.profile).add_done_callback(tell_of_failure)

    def _keep_if_played(self, player: OnlinePlayer) -> None:
        """A game has a recording from its first move. Saved settings are worth a place too."""
        if player.identity and not self.players.has_place(player.identity):
            folders, seated = player.arcade.folders, player.room and player.room.session
            if seated or folders.recordings.exists() or folders.settings.exists():
                self._keep(player)

    def leave(self, player: OnlinePlayer) -> None:
        self.online.remove(player)
        player.gone = True
        player.show(None)
        for room in list(self.rooms.all):  # A scene that failed has not given its seat up.
            room.stand(player)
        self.when_saved(player.arcade.worker, partial(self._wipe_unless_kept, player))

    def _wipe_unless_kept(self, player: OnlinePlayer) -> None:
        identity = player.identity
        has_marks = (player.arcade.folders.data / DAILY_MARKS).exists()
        with self._admitting:
            is_kept = self.players.is_stored(identity) or has_marks
            if not (is_kept or any(m.identity == identity != "" for m in self.online.copy())):
                shutil.rmtree(player.arcade.folders.data, ignore_errors=True)

    # Names and keys

    def rename(self, player: OnlinePlayer, typed: str) -> None:
        """Raises BadInput."""
        name, profile = label(typed), player.profile
        if not typed.strip():
            raise BadInput("Type a name")
        if free_name(name, self._names(but=profile)) != name:
            raise BadInput(f"{name} is taken, or looks like a name that is")
        log.info("%r is now %r", profile.name, name)
        profile.name = name
        for visit in self.windows_of(player.identity):
            visit.rename(name)
        player.on_result()
        self._keep(player)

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
        for visit in self.windows_of(leaves):
            self._keep_if_played(visit)
        question = ""
        if own := self.players.known.get(leaves):
            question = link_question(own.name, new_name, 1 + len(own.linked))
        return LinkOffer(key, code, leaves, joins, question)

    async def link(self, offer: LinkOffer) -> str:
        """Call it once the key has agreed to any question. Gives its words. Raises BadInput."""
        async with self._changing_links:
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
        self.announce()
        for visit in self.windows_of(offer.joins):
            visit.tell("Your code was used. Another key now plays as you")
        words = f"This key is linked, and plays as {profile.name} from your next visit."
        for visit in self.windows_of(offer.leaves):
            visit.send_away(words)
        return words

    async def unlink(self, identity: str) -> list[Profile]:
        """Take all further keys from a player. Gives the players who are back. Raises BadInput.

        A player comes back as they were set aside, which is with any keys of their own.
        """
        async with self._changing_links:
            if identity not in self.players.known:  # A link has set them aside meanwhile.
                return []
            keys = self.players.known[identity].linked
            await self._pass_on_seen_dailies(identity, keys)
            await self._store_links(identity, [])
        self.codes.withdraw(identity)  # One of those keys may have asked for it.
        for visit in self.windows_of(identity):
            if visit.key != identity:
                visit.send_away(f"The operator has unlinked this key from {visit.name}.")
        returned = {key: self.players.known[key] for key in keys if key in self.players.known}
        for key, profile in returned.items():
            await self._bring_back(key, profile)
        self.announce()
        return list(returned.values())

    async def _pass_on_seen_dailies(self, source: str, targets: list[str]) -> None:
        folder = self.players.folder
        secret = self._daily_secret
        for target in targets:
            await asyncio.to_thread(
                pass_on_seen_dailies, folder / source, folder / target, self.catalogue, secret
            )

    async def _store_links(self, identity: str, keys: list[str]) -> None:
        """If they cannot be saved, the links stay as they were. Raises BadInput."""
        before = self.players.known[identity].linked
        self.players.set_linked(identity, keys)
        try:
            await asyncio.shield(asyncio.wrap_future(self.players.save(identity)))
        except BadInput:
            self.players.set_linked(identity, before)
            raise

    async def _bring_back(self, identity: str, profile: Profile) -> None:
        name = free_name(profile.name, self._names(but=profile))
        if name != profile.name:
            profile.name = name
            self.players.save(identity)
        await asyncio.to_thread(self._read_results, identity)

    # For all who are here

    def update_lists(self, identity: str, profile: Profile, arcade: Arcade) -> None:
        """In the background. A player who is set aside has no place on them."""

        def is_set_aside() -> bool:
            return self.players.identity_of(identity) != identity

        def remove_if_set_aside() -> None:
            if is_set_aside():
                self.top_tens.remove(identity)

        if not is_set_aside():
            self.top_tens.update(identity, profile, arcade)
            arcade.worker.submit(remove_if_set_aside)  # A link may have come in between.

    def _arcade_off_the_loop(self, identity: str) -> Arcade:
        """For a job on a thread, on behalf of a player who need not be here."""
        arcade = new_arcade(Folders.within(self.players.folder / identity), threaded=False)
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
        if profile and (self.players.folder / identity).exists():  # Reading would make it anew.
            self.update_lists(identity, profile, self._arcade_off_the_loop(identity))

    def when_saved(self, worker: Worker, job: Callable[[], None]) -> None:
        """Do it off the loop, after all that the worker has yet to do. `close` waits for it."""
        self._unfinished_jobs.add(future := worker.submit(job))
        future.add_done_callback(self._unfinished_jobs.discard)

    def without_paths(self, message: str) -> str:
        """For a player, who is told a file's name and not where the server keeps it."""
        folders = "|".join(re.escape(str(folder)) for folder in self._folders)
        return re.sub(rf"(?:{folders})[/\\]\S*[/\\]", "", message)

    def on_show(self) -> list[Broadcaster]:
        """The games in progress that may be watched."""
        everything: list[Broadcaster] = [*self.rooms.all, *self.online]
        return [one for one in everything if one.session and not one.private]

    def announce(self) -> None:
        for listener in list(self.listeners):
            listener()

    def set_private(self, player: OnlinePlayer, private: bool) -> None:
        player.profile.private = private
        for room in self.rooms.all:
            room.set_private(player.identity, private)
        for watched in (*self.rooms.all, *self.online):
            watched.changed()
        self.announce()
        self._keep(player)

    def close(self) -> None:
        self.when_saved(self.players.worker, lambda: None)
        wait(self._unfinished_jobs.copy(), CLOSING_S)
        self._claim.release()
