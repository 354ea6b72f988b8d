"""The one rule for what a result counts for. The screen, the database and the server all ask it."""

from collections.abc import Sequence
from typing import NamedTuple

from arcade_ecs.storage.recording import Header

_UNRANKING_WORDS = {
    "stranger": "somebody else's game",
    "autopilot": "a bot plays",
    "fork": "begun in a replay",
    "seed": "given seed",
    "options": "its options",
    "practice": "practice",
    "challenge": "a challenge",
    "damage": "damaged recording",
    "seen": "seen in a replay",
    "help": "took help",
}
"""The stored reasons for which a result is unranked, and how each is shown."""
_UNSHARING_WORDS = {"paused": "paused", "alone": "needs two keys"}
"""The same, for the marks that only keep a result off a server's lists."""


class Counts(NamedTuple):
    """Whether a result changes each of these."""

    kept: bool
    """Values that last between games, such as a bankroll."""
    statistics: bool
    """The game's own figures, such as accuracy."""
    bests: bool
    """The player's best results, win rates and streaks. Such a result is called ranked."""
    shared: bool
    """The lists of a server."""
    reasons: tuple[str, ...]
    """Why the result is not ranked, or if it is, why it is not shared."""

    @property
    def why(self) -> str:
        """The chief reason, in a few words. A reason that has no words is the name of an option."""
        if not self.reasons:
            return ""
        reason = "autopilot" if "autopilot" in self.reasons else self.reasons[0]
        flag = "--" + reason.replace("_", "-")
        return _UNRANKING_WORDS.get(reason) or _UNSHARING_WORDS.get(reason, flag)


def what_counts(header: Header, marks: Sequence[str] = (), *, took_help: bool = False) -> Counts:
    """`marks` are what the header cannot know, such as `stranger` for the file, or `seen`."""
    unsharing = [mark for mark in marks if mark in _UNSHARING_WORDS]
    unranking = [*header.unranked, *(mark for mark in marks if mark not in _UNSHARING_WORDS)]
    if took_help:
        unranking.append("help")
    is_players_own = not (header.autopilot or "stranger" in unranking or "fork" in unranking)
    is_ranked = is_players_own and not unranking
    return Counts(
        kept=is_players_own and not header.practice,
        statistics=is_players_own and not took_help,
        bests=is_ranked,
        shared=is_ranked and not (header.own_level or unsharing),
        reasons=tuple(unranking or unsharing),
    )


def is_begun_shared(header: Header, marks: Sequence[str] = ()) -> bool:
    """Whether a game was for a server's lists before any of it showed, whatever happened then.

    Its player cannot take such a result off a list by taking help or by pausing.
    """
    return header.first_try or (what_counts(header).shared and "alone" not in marks)
