"""What a server's lists must show, worked out plainly from all that was played."""

from dataclasses import dataclass, field
from datetime import date

from listed_games import WORST_ROUND


@dataclass
class Result:
    game: str
    players: tuple[str, ...]
    points: int
    mark: str = ""
    day: date | None = None
    """That of a first try at the daily game."""
    struck: set[str] = field(default_factory=set)
    """The players for whom the operator has struck it."""


def counted(number, unit):
    return f"{number} {unit}" if number == 1 else f"{number} {unit}s"


class Model:
    """A player goes by the user name of their first key. Results are in the order of play."""

    def __init__(self, keys):
        self.names = {key: key for key in keys}
        self.linked = {key: [] for key in keys}
        self.known = set()
        self.banned = set()
        self.results = []
        self.open_rounds = {}
        """For each player who has left a round of coins, whether it has had a tip."""
        self.tried = set()
        self.seen = set()
        """Each player and day whose daily game they may know from playing as another."""

    @property
    def players(self):
        """Those who are not set aside."""
        linked = {key for keys in self.linked.values() for key in keys}
        return [player for player in self.names if player not in linked]

    def player_of(self, key):
        return next(player for player in self.players if key in (player, *self.linked[player]))

    def add(self, result):
        self.results.append(result)
        self.known.update(result.players)

    def pass_on_what_was_seen(self, source, target, day):
        if (source, day) in self.tried | self.seen:
            self.seen.add((target, day))

    def strike(self, player, game):
        for result in self.results:
            if player in result.players and game in ("", result.game):
                result.struck.add(player)

    def _standing(self, game, day=None):
        """The results of a game that no strike has taken away, each with its number."""
        players = set(self.players)
        return [
            (number, result)
            for number, result in enumerate(self.results)
            if (result.game, result.day) == (game, day)
            and players & set(result.players)
            and not players & result.struck
        ]

    def _rows(self, places):
        """From each player's merit, the number of the result that made it, and its words."""
        ordered = sorted(places.items(), key=lambda place: (-place[1][0], place[1][1]))
        return [f"{self.names[player]}, {words}" for player, (_, _, words) in ordered]

    def dice(self):
        places = {}
        for number, result in self._standing("dice"):
            (player,) = result.players
            if not result.mark and result.points > places.get(player, [0])[0]:
                places[player] = result.points, number, f"{result.points} pips"
        return self._rows(places)

    def coins(self):
        places = {}
        for player in self.players:
            own = [(n, result) for n, result in self._standing("coins") if player in result.players]
            if len(own) < 2:
                continue
            total = sum(min(one.points, 0) if one.mark else one.points for _, one in own)
            words = f"{total:+} in {len(own)}"
            if player in self.open_rounds:
                total += WORST_ROUND
                words = f"{total:+} in {len(own) + 1}, round open"
            places[player] = total, own[-1][0], words
        return self._rows(places)

    def race(self):
        places = {}
        for number, result in self._standing("race"):
            (player,) = result.players
            if not result.mark:
                wins = places.get(player, [0])[0] + 1
                places[player] = wins, number, counted(wins, "win")
        return self._rows(places)

    def tug(self):
        rows = []
        placed = set()
        for _, result in sorted(self._standing("tug"), key=lambda one: -one[1].points):
            present = [player for player in result.players if player in self.players]
            if not (result.mark or result.struck or placed.issuperset(present)):
                placed.update(present)
                names = [self.names[player] for player in present]
                if len(names) == 1:
                    names.append("somebody")
                rows.append(f"{' and '.join(names)}, {result.points} pips")
        return rows

    def day(self, day):
        tries = [result for _, result in self._standing("dice", day)]
        rows = []
        for one in sorted(tries, key=lambda one: (bool(one.mark), -one.points)):
            row = f"{self.names[one.players[0]]}, {one.points} pips"
            rows.append(f"{row}, {one.mark}" if one.mark else row)
        return rows

    def month(self, day):
        places = {}
        days = {one.day for one in self.results if one.day and one.day.month == day.month}
        for one_day in sorted(days):
            tries = self._standing("dice", one_day)
            for number, one in tries:
                ahead = sum(other.points > one.points and not other.mark for _, other in tries)
                points = places.get(one.players[0], [0])[0] + (1 if one.mark else 10 - ahead)
                places[one.players[0]] = points, number, counted(points, "point")
        return self._rows(places)
