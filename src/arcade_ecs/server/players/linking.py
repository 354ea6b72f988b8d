"""The codes that link a further key to a player, and the daily games that it has seen."""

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
"""How long a code works, and how long a wrong guess counts."""
GUESSES_FOR_A_KEY = 5
GUESSES_FOR_ALL = 200
_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
_LENGTH = 8


class LinkOffer(NamedTuple):
    """What a right code would do for the key that gave it."""

    key: str
    code: str
    leaves: str
    """The identity that the key plays as until then."""
    joins: str
    """The identity of the player whose code it is."""
    question: str
    """What the key must agree to, or nothing if the key has no player to set aside."""


def link_question(own_name: str, new_name: str, key_count: int, open_games: list[str]) -> str:
    """The question's first line can stand alone. `open_games` are those in rooms."""
    keys = "This key" if key_count == 1 else f"All {key_count} keys of {own_name}"
    question = (
        f"Set {own_name} aside, and play as {new_name}?\n"
        f"{keys} will play as {new_name}. The games, scores and settings of {own_name} do not go "
        f"along, and {own_name} leaves the lists. Only the operator can give {own_name} back.\n"
        f"A daily game that {own_name} has opened is unranked for {new_name}, unless "
        f"{new_name} has finished it."
    )
    if open_games:
        games = ", ".join(dict.fromkeys(open_games))
        question += f"\nNo key can take the seat of {own_name} again in: {games}."
    return question


class _IssuedCode(NamedTuple):
    letters: str
    issued_at: float


class _WrongGuess(NamedTuple):
    identity: str
    guessed_at: float


class Codes:
    """The link codes that are out. A player has one at a time, and wrong guesses are limited."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._codes: dict[str, _IssuedCode] = {}
        self._wrong_guesses: list[_WrongGuess] = []

    def issue(self, identity: str) -> str:
        letters = "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))
        self._codes[identity] = _IssuedCode(letters, self._clock())
        return f"{letters[:4]}-{letters[4:]}"

    def withdraw(self, identity: str) -> None:
        self._codes.pop(identity, None)

    def owner(self, typed: str, asker: str) -> str:
        """The identity of the player whose code was typed. Raises BadInput."""
        since = self._clock() - CODE_S
        self._check_guesses(asker, since)
        letters = "".join(filter(str.isalnum, typed.upper())).encode()
        for identity, code in self._codes.items():
            if code.issued_at > since and secrets.compare_digest(code.letters.encode(), letters):
                return identity
        self._wrong_guesses.append(_WrongGuess(asker, self._clock()))
        raise BadInput("That code is wrong, used or too old. Get a new one under Settings.")

    def _check_guesses(self, asker: str, since: float) -> None:
        recent = [guess for guess in self._wrong_guesses if guess.guessed_at > since]
        self._wrong_guesses = recent
        own_count = sum(guess.identity == asker for guess in recent)
        if own_count >= GUESSES_FOR_A_KEY or len(recent) >= GUESSES_FOR_ALL:
            raise BadInput(f"Too many wrong codes. Try again in {CODE_S // 60} minutes.")


def pass_on_seen_dailies(source: Path, target: Path, catalogue: Catalogue, secret: bytes) -> None:
    """Unrank the target player's try at each daily game that the source has played or seen.

    The source is the player whom an SSH key leaves, and the target is the player whom it joins,
    as the key is linked or unlinked. The key would otherwise get a ranked try at a game that it
    knows. This reads and writes the disk.
    """
    source_games = SharedGames(new_arcade(Folders.within(source), catalogue=catalogue))
    target_games = SharedGames(new_arcade(Folders.within(target), catalogue=catalogue))
    source_tries = source_games.tries()
    target_tries = target_games.tries()
    today = days.today()
    days_of_open_tries = {
        days.read_day(day) for (day, _), tried in target_tries.items() if tried.unfinished
    }
    # The target may have begun a try just before midnight, after `target_tries` was read. So this
    # goes one day further back than the dates that offer a first try.
    yesterday = today - days.ONE_DAY
    for day in {yesterday, today, *days_of_open_tries}:
        for game in source_games.games:
            seed = days.seed_of(game, day, secret)
            daily = (str(day), game)
            has_played = daily in source_tries
            has_seen = was_daily_seen(source_games.arcade.library, seed)
            # If the source has only seen the game, leave any try of the target's as it is.
            # The source's mark may have come from that very try, in an earlier link.
            if has_played or (has_seen and daily not in target_tries):
                mark_daily_seen(target_games.arcade.library, game, seed, ("linked", "seen"))
