"""Starts the games that other people get too: the daily ones, and challenges."""

from contextlib import ExitStack, suppress
from dataclasses import replace
from datetime import date
from functools import cached_property
from typing import NamedTuple

from arcade_ecs.contract.game import Game
from arcade_ecs.engine.errors import BadInput, unknown
from arcade_ecs.session.arcade import Arcade
from arcade_ecs.session.request import Request
from arcade_ecs.session.session import Session
from arcade_ecs.sharing import codes, days
from arcade_ecs.sharing.sharing_text import sharing_text
from arcade_ecs.storage.folders import sync
from arcade_ecs.storage.recording import Header
from arcade_ecs.storage.results import Row


class Day(NamedTuple):
    """One player's daily games."""

    date: date
    games: dict[str, Game]
    tries: dict[str, days.Try]
    """That day's, by game."""
    finished: set[str]
    """Every date with a finished game."""
    is_a_servers: bool

    @property
    def streak(self) -> int:
        """As it stands today."""
        return days.streak(self.finished, days.today())

    def as_of_today(self) -> "Day":
        """For today's games, if they were read before the day turned."""
        today = days.today()
        return self if self.date == today else self._replace(date=today, tries={})

    @property
    def to_play(self) -> tuple[str, ...]:
        """The titles of the games that have had no try, or whose try has no result yet."""
        done = {name for name, one in self.tries.items() if one.result or not one.unfinished}
        return tuple(game.title for name, game in self.games.items() if name not in done)

    def share(self, name: str) -> str | None:
        row = self.tries.get(name, days.Try()).result
        streak = days.streak(self.finished, self.date)
        return row and sharing_text(row, self.games[name], streak, is_a_servers=self.is_a_servers)

    def as_json(self, only: str = "") -> dict[str, object]:
        names = [only] if only else self.games
        games = {name: {"played": name in self.tries, "share": self.share(name)} for name in names}
        return {"date": str(self.date), "streak": self.streak, "games": games}


class SharedGames:
    """Its methods read the disk, but for those that give a `Request`. They raise BadInput."""

    def __init__(self, arcade: Arcade) -> None:
        self.arcade = arcade

    @cached_property
    def games(self) -> dict[str, Game]:
        """Those that have a daily game, in the menu's order."""
        return {name: one for name, one in self.arcade.catalogue.working().items() if one.sharing}

    def tries(self) -> days.Tries:
        rows: list[Row] = []
        with suppress(BadInput):
            rows = self.arcade.scores.first_tries()
        return days.first_tries(rows, self.arcade.library.entries())

    def day(self, day: date | None = None) -> Day:
        day, tries = day or days.today(), self.tries()
        own = {name: tries[str(day), name] for name in self.games if (str(day), name) in tries}
        return Day(day, self.games, own, days.finished_days(tries), bool(self.arcade.daily_secret))

    def daily(self, name: str, day: date) -> Request:
        if (secret := self.arcade.daily_secret) is None:
            raise BadInput("This server's daily games need an SSH key, to know your first try")
        return replace(self._daily(name, day, secret), daily=str(day))

    def _daily(self, name: str, day: date, secret: bytes) -> Request:
        days.check_day(day)
        if name not in self.arcade.catalogue.names():
            raise unknown("game", name, self.games)
        if not (sharing := (game := self.arcade.catalogue.load(name)).sharing):
            raise BadInput(f"{game.title} has no daily game; {', '.join(self.games)} have")
        chosen = {**sharing.daily(day.weekday()), "seed": days.seed_of(name, day, secret)}
        return Request(name, game, chosen)

    def challenge(self, text: str) -> Request:
        """The code of one of this arcade's own daily games gives that daily game."""
        arcade = self.arcade
        code = codes.found_in(text)
        found = codes.decode(code, arcade.catalogue)
        game, secret = arcade.catalogue.load(found.game), arcade.daily_secret
        if found.day is None:
            request = Request(found.game, game, found.options | {"seed": found.seed})
        elif found.server is None and secret != b"":
            request = self._daily(found.game, found.day, b"")
        elif found.server is None or secret is None or found.server == self._tag(found):
            request = self.daily(found.game, found.day)
        else:
            raise BadInput("That code is for a server's daily game, and plays only on that server")
        return replace(request, challenge=codes.tidied(code))

    def _tag(self, found: codes.Challenge) -> int | None:
        assert found.day
        secret = self.arcade.daily_secret
        return days.seed_of(found.game, found.day, secret) % codes.SERVERS if secret else None

    def start(self, request: Request) -> Session:
        """A first try that was left goes on. A new one is on the disk before any of it shows."""
        arcade = self.arcade
        if not request.daily:
            return arcade.start(request, afresh=True)
        with ExitStack() as stack:
            if not (claim := arcade.library.locks.claim(arcade.folders.data / "daily")):
                raise BadInput("A daily game is being started in another window")
            stack.callback(claim.release)
            tried = self.tries().get((request.daily, request.name))
            if tried and tried.unfinished:
                if arcade.library.locks.is_claimed(tried.unfinished.path):
                    raise BadInput("Your first try at that game is open in another window")
                arcade.notices.tell("Going on with your first try")
                return arcade.resume(tried.unfinished, request.record)
            is_first = not tried and request.daily == str(days.today())
            session = arcade.start(replace(request, first_try=is_first), afresh=True)
            if is_first and arcade.library.was_daily_seen(session.header):
                arcade.library.mark_seen(session.header)
                session.mark("seen")
            sync(arcade.library.path_for(session.header))
            return session

    def again(self, header: Header) -> Request:
        """For another go at the same game."""
        if header.challenge:
            return self.challenge(header.challenge)
        return self.daily(header.game, days.read_day(header.daily or ""))
