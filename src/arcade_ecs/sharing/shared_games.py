"""Starts the games that other people get too: the daily ones, and challenges."""

from datetime import date
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from arcade_ecs.contract.game import Game
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.session import opening
from arcade_ecs.session.arcade import Arcade
from arcade_ecs.session.request import Request
from arcade_ecs.session.session import Session
from arcade_ecs.sharing import codes, days
from arcade_ecs.sharing.policy import SharedRequest, SharingPolicy, was_daily_seen
from arcade_ecs.sharing.sharing_text import sharing_text
from arcade_ecs.storage.folders import sync
from arcade_ecs.storage.library import Entry
from arcade_ecs.storage.recording import Header


class NextTry(Enum):
    """What starting a daily game would give."""

    FIRST_TRY = auto()
    SEEN_TRY = auto()
    """The first try at a game that the player has seen in some other way."""
    OPEN_TRY = auto()
    """The first try, from where it was left."""
    PRACTICE = auto()

    @property
    def begins_first_try(self) -> bool:
        return self in (NextTry.FIRST_TRY, NextTry.SEEN_TRY)


class Day(NamedTuple):
    """One player's daily games on one date."""

    date: date
    games: dict[str, Game]
    tries: dict[str, days.Try]
    """That day's tries, by game."""
    streak_days: set[str]
    """The dates that count for the streak."""
    is_server_daily: bool
    site: str = ""

    @property
    def streak(self) -> int:
        """The streak as it stands today."""
        return days.streak(self.streak_days, days.today())

    def as_of_today(self) -> "Day":
        """Today's games, even if this `Day` was read before midnight."""
        today = days.today()
        return self if self.date == today else self._replace(date=today, tries={})

    @property
    def to_play(self) -> tuple[str, ...]:
        """The titles of the games with no try yet, or whose try can go on and has no result."""
        done = {name for name, tried in self.tries.items() if tried.result or not tried.unfinished}
        return tuple(game.title for name, game in self.games.items() if name not in done)

    def share(self, name: str) -> str | None:
        """The text to paste about the first try at that game, once it has a result."""
        row = self.tries.get(name, days.Try()).result
        if row is None:
            return None
        streak = days.streak(self.streak_days, self.date)
        return sharing_text(
            row, self.games[name], streak, is_server_daily=self.is_server_daily, site=self.site
        )

    def as_json(self, only: str = "") -> dict[str, object]:
        names = [only] if only else self.games
        games = {name: {"played": name in self.tries, "share": self.share(name)} for name in names}
        return {"date": str(self.date), "streak": self.streak, "games": games}


class SharedGames:
    """One arcade's daily games and challenges.

    `tries`, `day`, `next_try` and `start` read the disk. Any method may raise BadInput.
    """

    def __init__(self, arcade: Arcade) -> None:
        assert isinstance(arcade.policy, SharingPolicy)
        self.arcade = arcade
        self.site = arcade.policy.site
        self._secret = arcade.policy.daily_secret

    @cached_property
    def games(self) -> dict[str, Game]:
        """The games that have a daily game, in the menu's order."""
        working = self.arcade.catalogue.working()
        return {name: game for name, game in working.items() if game.sharing}

    def tries(self) -> days.Tries:
        return days.read_tries(self.arcade.library, self.arcade.scores)

    def day(self, day: date | None = None) -> Day:
        day = day or days.today()
        tries = self.tries()
        of_day = {name: tries[str(day), name] for name in self.games if (str(day), name) in tries}
        streak_days = days.streak_days(tries)
        return Day(
            day, self.games, of_day, streak_days, is_server_daily=bool(self._secret), site=self.site
        )

    # Requests

    def daily(self, name: str, day: date) -> SharedRequest:
        if self._secret is None:
            raise BadInput("This server's daily games need an SSH key, to know your first try")
        return replace(self._game_of_the_day(name, day, self._secret), daily=str(day))

    def challenge(self, text: str) -> SharedRequest:
        """The code of one of this arcade's own daily games gives that daily game."""
        code = codes.found_in(text)
        challenge = codes.decode(code, self.arcade.catalogue)
        if challenge.day is None:
            game = self.arcade.catalogue.load(challenge.game)
            chosen = challenge.options | {"seed": challenge.seed}
            request = SharedRequest(challenge.game, game, chosen)
        else:
            request = self._daily_by_code(challenge.game, challenge.day, challenge.server)
        return replace(request, challenge=codes.tidied(code))

    def again(self, header: Header) -> SharedRequest:
        """The request for another go at the same game."""
        if header.challenge:
            return self.challenge(header.challenge)
        return self.daily(header.game, days.read_day(header.daily or ""))

    def _daily_by_code(self, name: str, day: date, server_tag: int | None) -> SharedRequest:
        """The code of a server's daily game has a tag. That of the public daily game has none."""
        is_public = server_tag is None
        if is_public and self.arcade.is_on_a_server:
            # A server has daily games of its own, so the public one is only a challenge there.
            return self._game_of_the_day(name, day, secret=b"")
        is_guest = self._secret is None  # `daily` refuses a guest, and says that a key is needed.
        if is_public or is_guest or server_tag == self._own_tag(name, day):
            return self.daily(name, day)
        raise BadInput("That code is for a server's daily game, and plays only on that server")

    def _own_tag(self, name: str, day: date) -> int | None:
        """What `Challenge.server` is in the codes of this arcade's daily game."""
        if not self._secret:
            return None
        return days.seed_of(name, day, self._secret) % codes.SERVERS

    def _game_of_the_day(self, name: str, day: date, secret: bytes) -> SharedRequest:
        """A request with that day's options and seed, not yet marked as a daily game."""
        days.check_day(day)
        if name not in self.arcade.catalogue.names():
            raise self.arcade.catalogue.unknown("game", name, self.games)
        game = self.arcade.catalogue.load(name)
        if not game.sharing:
            raise BadInput(f"{game.title} has no daily game; {', '.join(self.games)} have")
        chosen = {**game.sharing.daily(day.weekday()), "seed": days.seed_of(name, day, secret)}
        return SharedRequest(name, game, chosen)

    # Starting

    def next_try(self, request: SharedRequest) -> NextTry:
        """What `start` would give for that daily game just now."""
        return self._decide_next_try(self._existing_try(request), request)

    def _existing_try(self, request: SharedRequest) -> days.Try | None:
        return self.tries().get((request.daily or "", request.name))

    def _decide_next_try(self, existing: days.Try | None, request: SharedRequest) -> NextTry:
        """Decide whether a daily game begins the first try, goes on with it, or is practice."""
        if existing and existing.unfinished:
            return NextTry.OPEN_TRY
        day = days.read_day(request.daily or "")
        if existing or not days.offers_first_try(day):
            return NextTry.PRACTICE
        seed = days.seed_of(request.name, day, self._secret or b"")
        was_seen = was_daily_seen(self.arcade.library, seed)
        return NextTry.SEEN_TRY if was_seen else NextTry.FIRST_TRY

    def start(self, request: Request) -> Session:
        """A lock keeps two windows from each having a first try at one daily game."""
        arcade = self.arcade
        if not (isinstance(request, SharedRequest) and request.daily):
            return opening.new(arcade, request, afresh=True)
        claim = arcade.library.locks.claim(arcade.folders.data / "daily")
        if claim is None:
            raise BadInput("A daily game is being started in another window")
        try:
            return self._start_daily(request)
        finally:
            claim.release()

    def _start_daily(self, request: SharedRequest) -> Session:
        """A first try that was left goes on. A new one is on the disk before any of it shows.

        Four ways into a daily game do not come here, but go straight to `opening`: Continue,
        `resume`, a fork of a replay, and a variation such as a drill. None begins a first try.
        """
        existing = self._existing_try(request)
        next_try = self._decide_next_try(existing, request)
        if next_try is NextTry.OPEN_TRY:
            assert existing and existing.unfinished
            return self._resume_first_try(existing.unfinished, request)
        request = replace(request, first_try=next_try.begins_first_try)
        session = opening.new(self.arcade, request, afresh=True)
        sync(self.arcade.library.path_for(session.header))
        return session

    def _resume_first_try(self, entry: Entry, request: Request) -> Session:
        if self.arcade.library.locks.is_claimed(entry.path):
            raise BadInput("Your first try at that game is open in another window")
        session = opening.resume(self.arcade, entry, request.record)
        self.arcade.notices.tell("Going on with your first try")
        return session
