"""The few lines about a result that a player pastes for friends. They give no game away."""

from contextlib import suppress

from arcade_ecs.contract.game import Game
from arcade_ecs.contract.results import Sharing
from arcade_ecs.engine.events import Outcome
from arcade_ecs.storage.results import Row
from arcade_ecs.view.glyphs import printable

_SQUARES = 10


def _squares(share: float) -> int:
    """Only a win fills the bar."""
    return max(min(int(share * _SQUARES), _SQUARES - 1), 0)


def _remarks(row: Row, by_bot: bool) -> list[str]:
    """What a friend should know of a result that is not ranked."""
    if row.ranked:
        return []
    if row.first_try:
        return ["unranked" if row.statistics else "with help"]
    kind = "challenge" if row.challenge else "practice" if row.daily else ""
    aid = "played by a bot" if by_bot else "" if row.statistics else "with help"
    return [kind, aid] if kind or aid else ["unranked"]


def sharing_text(
    row: Row, game: Game, streak: int = 0, by_bot: bool = False, is_a_servers: bool = False
) -> str:
    """A server's daily game can be played only there."""
    command = "ssh -t HOST" if is_a_servers else "arcade-ecs"
    sharing = game.sharing or Sharing()
    which = f"daily {row.daily}" if row.daily else row.level
    heading = ["arcade-ecs", game.title, which, *_remarks(row, by_bot)]
    won, summary, bar = row.outcome is Outcome.WON, "", ""
    with suppress(LookupError, TypeError, ValueError, ArithmeticError):  # Details may be missing.
        summary = sharing.summary(row.played)
        if sharing.progress:
            full = _SQUARES if won else _squares(sharing.progress(row.played))
            bar = ("🟩" if won else "🟧") * full + "⬛" * (_SQUARES - full)
    result = row.words or (row.outcome.value.capitalize() if not summary or won else "")
    days = f"{streak} days in a row" if row.first_try and streak > 1 else ""
    lines = [
        " · ".join(filter(None, heading)),
        " · ".join(filter(None, (result, summary, days))),
        bar,
        f"{command} challenge {row.code}" if row.code else "",
    ]
    return "\n".join(printable(line).replace("\n", " ") for line in lines if line)
