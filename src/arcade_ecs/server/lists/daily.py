"""A server's own daily games: their secret, their lists, and who may see them."""

import os
import threading
from collections import defaultdict
from datetime import date, timedelta
from math import inf
from pathlib import Path

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.server.lists.places import ListedPlayer, Place, counted
from arcade_ecs.session.arcade import Arcade
from arcade_ecs.sharing import days
from arcade_ecs.storage.folders import cause, drafting
from arcade_ecs.storage.recording import Header
from arcade_ecs.storage.results import TOP, Row

SECRET_FILE = "daily.secret"
_SECRET_BYTES = 32
REPLAY_DAYS = 7
"""For how long the replays of a day's list are kept. A player's folder could not hold them all."""


def read_secret(folder: Path) -> bytes:
    """The secret from which the daily games come. It is made when the server first starts."""
    path = folder / SECRET_FILE
    try:
        if not (path.exists() and path.stat().st_size):
            with drafting(path) as draft:
                draft.touch(0o600)
                draft.write_bytes(os.urandom(_SECRET_BYTES))
        return path.read_bytes()[:_SECRET_BYTES]
    except OSError as error:
        raise BadInput(f"cannot use {path}: {cause(error)}") from None


def recent_tries(arcade: Arcade) -> list[Row]:
    """The player's tries that may show on a list, in the last `REPLAY_DAYS`. Raises BadInput."""
    since = str(days.today() - timedelta(REPLAY_DAYS))
    tries = days.stored_first_tries(arcade.scores)
    return [row for row in tries if row.may_show_on_lists and (row.daily or "") >= since]


def _why_demoted(row: Row) -> str:
    """Why a try stands below the others, if it does."""
    if row.ranked:
        return "" if row.listed else "paused"
    return "helped" if row.took_help else "unranked"


def _place(player: ListedPlayer, row: Row) -> Place:
    merit = -inf if row.score is None else row.score
    return Place((player,), merit, row.when, row.words or row.outcome.value, row, _why_demoted(row))


def _points(place: Place, places: list[Place]) -> int:
    """10 for first place, 9 for second, and at least 1. Equal results get equal points."""
    if place.why_demoted or place.merit == -inf:
        return 1
    ahead = sum(other.merit > place.merit for other in places[:TOP] if not other.why_demoted)
    return max(TOP - ahead, 1)


class DailyLists:
    """Each player's first tries, from which the lists of a day or a month are made."""

    def __init__(self) -> None:
        self._finished: dict[str, dict[str, dict[str, Place]]] = {}
        """By identity, date and game. A disqualified try is here too, since it is used up."""
        self._open: dict[str, set[tuple[str, str]]] = {}
        """The date and the game of each try that a player can go on with."""
        self._lock = threading.Lock()

    def enter(self, player: ListedPlayer, arcade: Arcade) -> None:
        """Read the player's finished tries again. Raises BadInput."""
        finished: dict[str, dict[str, Place]] = {}
        tries = days.first_tries(days.stored_first_tries(arcade.scores), ())
        for (day, game), first_try in tries.items():
            if first_try.result:
                finished.setdefault(day, {})[game] = _place(player, first_try.result)
        with self._lock:
            self._finished[player.identity] = finished

    def note_open_tries(self, identity: str, arcade: Arcade) -> None:
        """Read which tries the player can go on with. A winner who plays on has one of these."""
        tries = days.first_tries((), arcade.library.entries())
        self._open[identity] = {key for key, first_try in tries.items() if first_try.unfinished}

    def remove(self, identity: str) -> None:
        with self._lock:
            self._finished.pop(identity, None)
            self._open.pop(identity, None)

    def why_hidden(self, identity: str, played: Header | Row) -> str:
        """The reason why this player may not see that game yet, if there is one."""
        if not played.daily:
            return ""
        today = days.today()
        has_finished = played.game in self._finished.get(identity, {}).get(played.daily, {})
        is_open = (played.daily, played.game) in self._open.get(identity, ())
        if is_open or (played.daily >= str(today) and not has_finished):
            return "Finish your own try first. Then you can watch the others'"
        # Yesterday's play is hidden too, since this player could show it to somebody whose try is
        # still open. Only watching is refused, and not practice.
        if played.daily == str(today - days.ONE_DAY) and not has_finished:
            return "Some of yesterday's tries may still be open. You can watch them tomorrow"
        return ""

    def of_day(self, day: date) -> dict[str, list[Place]]:
        """Everybody who finished, by game. A paused or unranked try stands below the rest."""
        with self._lock:
            players = list(self._finished.values())
        lists = defaultdict(list)
        for finished in players:
            for game, place in finished.get(str(day), {}).items():
                if place.best and place.best.may_show_on_lists:
                    lists[game].append(place)
        for places in lists.values():
            places.sort(key=lambda place: (bool(place.why_demoted), place.order()))
        return dict(sorted(lists.items()))

    def of_month(self, day: date) -> list[Place]:
        """The points of each player in the month of that day, as far as it has come."""
        totals: dict[tuple[str, ...], Place] = {}
        one_day = day.replace(day=1)
        while one_day.month == day.month and one_day <= days.today():
            for places in self.of_day(one_day).values():
                for place in places:
                    before = totals.get(place.identities, Place(place.players, 0, 0, ""))
                    points = int(before.merit) + _points(place, places)
                    made_at = max(before.made_at, place.made_at)
                    feat = counted(points, "point")
                    totals[place.identities] = Place(place.players, points, made_at, feat)
            one_day += days.ONE_DAY
        return sorted(totals.values(), key=Place.order)

    def today(self) -> dict[str, list[Place]]:
        return self.of_day(days.today())

    def month(self) -> list[Place]:
        return self.of_month(days.today())
