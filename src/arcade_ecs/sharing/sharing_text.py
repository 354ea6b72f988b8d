"""The few lines about a result that a player pastes for friends. They give no game away."""

from contextlib import suppress

from arcade_ecs.contract.catalogue import FILE_SUFFIX
from arcade_ecs.contract.game import Game
from arcade_ecs.contract.results import Sharing
from arcade_ecs.engine.events import Outcome
from arcade_ecs.sharing.codes import Challenge
from arcade_ecs.storage.results import Row
from arcade_ecs.view.glyphs import printable

_SQUARES = 10
VERBS = {Outcome.WON: "won", Outcome.LOST: "lost", Outcome.DRAW: "drew"}


def sharing_text(
    row: Row,
    game: Game,
    streak: int = 0,
    *,
    by_bot: bool = False,
    is_server_daily: bool = False,
    site: str = "",
) -> str:
    """A heading, the result, a bar of progress and a code, as far as the result has them."""
    sharing = game.sharing or Sharing()
    summary = ""
    bar = ""
    with suppress(LookupError, TypeError, ValueError, ArithmeticError):  # Details may be missing.
        summary = str(sharing.summary(row.played) or "")
        bar = _bar(row, sharing)

    which_game = f"daily {row.daily}" if row.daily else row.level
    heading = ["arcade-ecs", game.title, which_game, *_remarks(row, by_bot=by_bot)]
    result = row.words
    if not result and (row.outcome is Outcome.WON or not summary):
        result = row.outcome.value.capitalize()
    days_in_a_row = f"{streak} days in a row" if row.first_try and streak > 1 else ""
    lines = [_joined(heading), _joined([result, summary, days_in_a_row]), bar]
    lines.append(_invitation(row, site, is_server_daily=is_server_daily))
    return "\n".join(printable(line).replace("\n", " ") for line in lines if line)


def _invitation(row: Row, site: str, *, is_server_daily: bool) -> str:
    """How a friend can play too. A server's daily game can be played only there."""
    if not row.code:
        words = f"daily+{row.game}" if row.daily else row.game
        return f"{site}#{words}" if site and not is_server_daily else ""
    if is_server_daily:
        return f"ssh -t HOST challenge {row.code}"
    if site:
        return f"{site}#challenge+{row.code}"
    if row.game.endswith(FILE_SUFFIX):
        return f"arcade-ecs run {row.game.rpartition('@')[2]} challenge {row.code}"
    return f"arcade-ecs challenge {row.code}"


def _joined(parts: list[str]) -> str:
    return " · ".join(part for part in parts if part)


def _remarks(row: Row, *, by_bot: bool) -> list[str]:
    """What a friend should know of a result that is not ranked."""
    if row.ranked:
        return []
    if row.first_try:
        return ["with help" if row.took_help else "unranked"]
    remarks = []
    if row.daily:
        remarks.append("practice")
    elif row.challenge:
        remarks.append("challenge")
    if by_bot:
        remarks.append("played by a bot")
    elif row.took_help:
        remarks.append("with help")
    return remarks or ["unranked"]


def _bar(row: Row, sharing: Sharing) -> str:
    """How far the player came. Only a win fills the bar."""
    if not sharing.progress:
        return ""
    if row.outcome is Outcome.WON:
        return "🟩" * _SQUARES
    filled = int(sharing.progress(row.played) * _SQUARES)
    filled = max(min(filled, _SQUARES - 1), 0)
    return "🟧" * filled + "⬛" * (_SQUARES - filled)


def target_words(theirs: Challenge, game: Game) -> str:
    """A friend's result, such as `to beat 41.2 s` or `they lost`."""
    assert game.sharing
    if theirs.score is None:
        return f"they {VERBS[theirs.outcome]}"
    return f"to beat {game.sharing.score_text(theirs.score)}"
