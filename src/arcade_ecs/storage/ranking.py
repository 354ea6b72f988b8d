"""The one rule for what a result counts for. The screen, the database and the server all ask it."""

from collections.abc import Sequence
from typing import NamedTuple

from arcade_ecs.storage.recording import Header

_WORDS = {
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
_PERSONAL = {"paused": "paused", "alone": "needs two keys"}
"""Marks that only keep a result off a server's lists."""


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
    """Why it is not ranked, or if it is, why it is not shared."""

    @property
    def why(self) -> str:
        """The first reason, in a few words. One that has none is the name of an option."""
        first = "autopilot" if "autopilot" in self.reasons else "".join(self.reasons[:1])
        return first and (_WORDS | _PERSONAL).get(first, "--" + first.replace("_", "-"))


def is_begun_shared(header: Header, marks: Sequence[str] = ()) -> bool:
    """Whether it was for a server's lists before any of it showed, whatever happened then.

    Such a result cannot be taken off a sum or a day's list by its player's help or pause.
    """
    return header.first_try or (what_counts(header).shared and "alone" not in marks)


def what_counts(header: Header, marks: Sequence[str] = (), took_help: bool = False) -> Counts:
    """`marks` are what the header cannot know: such as `stranger` for the file, or `seen`."""
    personal = tuple(mark for mark in marks if mark in _PERSONAL)
    reasons = (*header.unranked, *(m for m in marks if m not in personal), *["help"] * took_help)
    players_own = not (header.autopilot or "stranger" in reasons or "fork" in reasons)
    ranked = players_own and not reasons
    return Counts(
        kept=players_own and not header.practice,
        statistics=players_own and not took_help,
        bests=ranked,
        shared=ranked and not (header.own_level or personal),
        reasons=reasons or personal,
    )
