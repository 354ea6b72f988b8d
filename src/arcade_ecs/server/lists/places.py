"""A line of a server's list."""

from typing import NamedTuple

from arcade_ecs.server.players.registry import Profile
from arcade_ecs.storage.results import Row


class ListedPlayer(NamedTuple):
    identity: str
    profile: Profile
    """Read for the name at each use, so that a list follows a change of name."""


class Place(NamedTuple):
    """A line of a list, with what earned it."""

    players: tuple[ListedPlayer, ...]
    """The player, or all who share the result, by seat."""
    merit: float
    """A score, a sum, or a number of wins or points. Higher is better."""
    made_at: float
    """When that merit was reached, in seconds since 1970."""
    feat: str
    """The merit in words."""
    best: Row | None = None
    """The one result that earned the place, if it was one."""
    why_demoted: str = ""
    """A word on why the place is lower than it might be, such as `paused`."""

    @property
    def profile(self) -> Profile:
        return self.players[0].profile

    @property
    def identities(self) -> tuple[str, ...]:
        return tuple(player.identity for player in self.players)

    @property
    def name(self) -> str:
        return " and ".join(player.profile.name for player in self.players)

    def order(self) -> tuple[float, float, str, tuple[str, ...]]:
        """The one order of every list: the best first, and of equals whoever was there first.

        An older database knows only whole seconds. A recording's id says which game began first.
        """
        recording = self.best.recording if self.best else ""
        return -self.merit, self.made_at, recording, self.identities


def counted(number: int, unit: str) -> str:
    """Such as `1 win` or `2 wins`."""
    return f"1 {unit}" if number == 1 else f"{number} {unit}s"
