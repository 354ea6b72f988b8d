"""The codes that link a further key to a player, and what a key brings along: only what it saw."""

import secrets
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from arcade_ecs.assembly import new_arcade
from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.sharing import days
from arcade_ecs.sharing.policy import mark_daily_seen, was_daily_seen
from arcade_ecs.sharing.shared_games import SharedGames
from arcade_ecs.storage.folders import Folders

CODE_S = 600
GUESSES_FOR_A_KEY, GUESSES_FOR_ALL = 5, 200
"""Wrong codes within `CODE_S`."""
_LETTERS, _LENGTH = "ABCDEFGHJKMNPQRSTUVWXYZ23456789", 8


class LinkOffer(NamedTuple):
    """What a right code would do for the key that gave it."""

    key: str
    code: str
    leaves: str
    """The identity that the key plays as until then."""
    joins: str
    """The identity of the player whose code it is."""
    question: str
    """What the key must agree to. It is empty if the key has no player to set aside."""


def link_question(own_name: str, new_name: str, key_count: int) -> str:
    keys = "This key" if key_count == 1 else f"All {key_count} keys of {own_name}"
    return (
        f"Set {own_name} aside, and play as {new_name}?\n"
        f"{keys} will play as {new_name}. The games, scores and settings of {own_name} do not go "
        f"along, and {own_name} leaves the lists. Only the operator can give {own_name} back.\n"
        f"A daily game that {own_name} has opened is unranked for {new_name}, unless "
        f"{new_name} has finished it."
    )


class Codes:
    """A player has one at a time, and it works once."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._codes: dict[str, tuple[str, float]] = {}
        self._wrong: list[tuple[str, float]] = []

    def issue(self, identity: str) -> str:
        code = "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))
        self._codes[identity] = code, self._clock()
        return f"{code[:4]}-{code[4:]}"

    def withdraw(self, identity: str) -> None:
        self._codes.pop(identity, None)

    def owner(self, typed: str, asker: str) -> str:
        """Whose code it is. Raises BadInput."""
        since = self._clock() - CODE_S
        self._wrong = [guess for guess in self._wrong if guess[1] > since]
        own = sum(who == asker for who, _ in self._wrong)
        if own >= GUESSES_FOR_A_KEY or len(self._wrong) >= GUESSES_FOR_ALL:
            raise BadInput(f"Too many wrong codes. Try again in {CODE_S // 60} minutes.")
        letters = "".join(filter(str.isalnum, typed.upper())).encode()
        for identity, (code, made) in self._codes.items():
            if made > since and secrets.compare_digest(code.encode(), letters):
                return identity
        self._wrong.append((asker, self._clock()))
        raise BadInput("That code is wrong, used or too old. Get a new one under Settings.")


def pass_on_seen_dailies(source: Path, target: Path, catalogue: Catalogue, secret: bytes) -> None:
    """Mark in the target player's folder each open daily game that the source player has seen.

    A key that changes players would otherwise get a ranked try at a game that it knows. This reads
    and writes the disk.
    """
    old_player = SharedGames(new_arcade(Folders.within(source), catalogue=catalogue))
    new_player = SharedGames(new_arcade(Folders.within(target), catalogue=catalogue))
    old_tries = old_player.tries()
    new_tries = new_player.tries()
    today = days.today()
    for day in (today - days.ONE_DAY, today):  # Yesterday's try may still be open.
        for game in old_player.games:
            seed = days.seed_of(game, day, secret)
            daily = str(day), game
            # If the new player has a try, the old one's mark may have come from that very try.
            is_marked = daily not in new_tries and was_daily_seen(old_player.arcade.library, seed)
            if daily in old_tries or is_marked:
                mark_daily_seen(new_player.arcade.library, game, seed)
