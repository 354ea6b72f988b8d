"""The one rule for what a result counts for. The screen, the database and the server all ask it."""

from collections.abc import Sequence

from msgspec import Struct

from arcade_ecs.storage.recording import Header


class Reason(Struct, frozen=True):
    """Why a result counts for less than an ordinary one."""

    words: str
    unranks: bool = True
    """If False, the result stays ranked, and only ceases to be `Counts.listed`.

    But if the reason comes after a listed win from `secure`, a better score gets an unranked row,
    in `results.row_for_repeated_result`.

    A row in scores.db has no reasons, so screens assume that a daily try which is ranked but not
    listed was paused. If a daily try can get another such reason, change `_why_demoted` in
    `server/lists/daily` and `_cost_of_a_pause` in `sharing/additions`.
    """
    outlasts_session: bool = False
    """Whether an unfinished game keeps the reason, as an empty file beside its recording."""


REASONS = {
    # Stored in the header: as the game begins, or for `damage` as it is resumed.
    "autopilot": Reason("a bot plays"),
    "fork": Reason("begun in a replay"),
    "seed": Reason("given seed"),
    "options": Reason("its options"),
    "practice": Reason("practice"),  # A daily game that is not the first try.
    "challenge": Reason("a challenge"),
    "damage": Reason("damaged recording"),
    #
    # Marks, which may come at any time. A result's line holds those that it had.
    "linked": Reason("seen with another key", outlasts_session=True),  # On a server.
    "seen": Reason("seen in a replay", outlasts_session=True),
    "watch": Reason("the watch option"),  # `run --watch` may change the rules at any moment.
    # Only a server sets `paused`: outside a room, only if the pause leaves the game in view.
    "paused": Reason("paused", unranks=False, outlasts_session=True),
    # A game for two was played without a different SSH key in each seat.
    "alone": Reason("needs two keys", unranks=False),
    #
    # Never stored. A caller passes `stranger` as a mark, and `what_counts` adds `help` itself.
    "stranger": Reason("somebody else's game"),
    "help": Reason("took help"),
}
"""The reasons by their stored names. Any other name is taken for an option's, and unranks.

Stored marks are read in this order, and the player is shown the first. So `linked`, which is stored
together with `seen`, comes before it.
"""
LASTING_MARKS = tuple(name for name, reason in REASONS.items() if reason.outlasts_session)


def _reason(name: str) -> Reason:
    return REASONS.get(name) or Reason(f"the {name.replace('_', ' ')} option")


class Counts(Struct, frozen=True):
    """What a result counts for. The first four flags say whether it changes these things."""

    kept: bool
    """Values that last between games, such as a bankroll. True even if the game has none."""
    statistics: bool
    """The game's own figures, such as accuracy."""
    ranked: bool
    """The player's best results, win rates and winning streaks."""
    listed: bool
    """The lists of a server. Without this, one may still show it, marked or as a loss."""
    luck_was_known: bool
    """Whether its luck could be known, as with a seed or a fork, or a bot played it.

    Such a result earns no medal. Most medals also need `ranked`.
    """
    reasons: tuple[str, ...]
    """Why the result is not ranked, or if it is, why it is not listed."""

    @property
    def why(self) -> str:
        """The chief reason, in a few words."""
        if not self.reasons:
            return ""
        chief = "autopilot" if "autopilot" in self.reasons else self.reasons[0]
        return _reason(chief).words


def what_counts(header: Header, marks: Sequence[str] = (), *, took_help: bool = False) -> Counts:
    """`marks` are what the header cannot know, such as `stranger` for the file, or `seen`."""
    unlisting = [mark for mark in marks if not _reason(mark).unranks]
    unranking = [*header.unranked, *(mark for mark in marks if _reason(mark).unranks)]
    if took_help:
        unranking.append("help")
    is_players_own = not (header.autopilot or "stranger" in unranking or "fork" in unranking)
    is_ranked = is_players_own and not unranking
    # `spares_kept_values` is also the sign of a known game, since an option with `practice`, a
    # given seed, a challenge and a daily game each set it. Only an unseen first try is new.
    is_unseen_first_try = header.first_try and "seen" not in marks
    repeats_a_game = header.spares_kept_values and not is_unseen_first_try
    return Counts(
        kept=is_players_own and not header.spares_kept_values,
        statistics=is_players_own and not took_help,
        ranked=is_ranked,
        listed=is_ranked and not (header.own_level or unlisting),
        luck_was_known=repeats_a_game or not is_players_own,
        reasons=tuple(unranking or unlisting),
    )


def is_begun_listed(header: Header, marks: Sequence[str] = ()) -> bool:
    """Whether a game qualified for a server's lists as it began. A first try always does.

    Its player cannot take such a result off a list by taking help or by pausing.
    """
    return header.first_try or (what_counts(header).listed and "alone" not in marks)
