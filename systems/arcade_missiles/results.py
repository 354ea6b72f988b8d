"""What is made of finished games: statistics, medals, and the words of a challenge."""

from collections.abc import Mapping

from arcade_ecs import Medal, Outcome, Played, Sharing, Statistics
from arcade_missiles.components import KILLS_TO_WIN

FRIDAY = 4


def _hit_rate(counts: Mapping[str, int]) -> str:
    return f"{counts['hits'] / counts['shots']:.0%}"


class MissileStatistics(Statistics):
    """A level's figures. Most games end with a missile that lands, so the points lead."""

    is_about_winning = False

    def add(self, played: Played) -> None:
        if not played.ranked:
            return
        summary = self.summary
        summary.setdefault("wins", 0)
        if played.outcome is Outcome.WON:
            summary["wins"] += 1
        if "destroyed" not in played.details:  # An old result has no details.
            return
        summary["most"] = max(summary.get("most", 0), played.details["destroyed"])
        for name in ("hits", "shots"):
            summary[name] = summary.get(name, 0) + played.details[name]

    def figures(self) -> Mapping[str, str]:
        summary = self.summary
        figures = {}
        if summary.get("wins"):
            figures["champion"] = f"{summary['wins']:,}×"
        if summary.get("shots"):
            figures["most shot down"] = f"{summary['most']:,}"
            figures["hits"] = _hit_rate(summary)
        return figures

    def columns(self, played: Played) -> Mapping[str, str]:
        details = played.details
        return {
            "down": str(details.get("destroyed", "-")),
            "hits": _hit_rate(details) if details.get("shots") else "-",
            "": "champion" if played.outcome is Outcome.WON else "",
        }


def _won(played: Played, *difficulties: str) -> bool | None:
    """None for an endless game, which cannot be won."""
    if "endless" in played.level:
        return None
    # A daily game's level does not say how hard it was.
    difficulty = played.details["difficulty"] if played.level == "daily" else played.level
    return played.outcome is Outcome.WON and difficulty in difficulties


def _won_with_hits(played: Played, share: float) -> bool | None:
    won = _won(played, "normal", "hard")
    return won and played.details["hits"] >= share * played.details["shots"]


def _downed_in_endless(played: Played, count: int) -> bool | None:
    if "endless" not in played.level:
        return None
    return played.details["destroyed"] >= count and not played.level.startswith("easy")


def _downed_two_at_once(played: Played) -> bool:
    best_blast: int = played.details["best_blast"]
    return best_blast >= 2


MEDALS = (
    Medal("Champion", "win on normal or hard", lambda played: _won(played, "normal", "hard")),
    Medal("Two birds", "down 2 missiles with one blast", _downed_two_at_once),
    Medal("Marksman", "win on normal with 90% hits", lambda played: _won_with_hits(played, 0.9)),
    Medal("Hard case", "win on hard", lambda played: _won(played, "hard")),
    Medal("Last stand", "down 75 in normal endless", lambda played: _downed_in_endless(played, 75)),
    Medal("Flawless", "win on normal without a miss", lambda played: _won_with_hits(played, 1)),
)


def _summary(played: Played) -> str:
    details = played.details
    summary = f"{details['destroyed']} shot down"
    if details["shots"]:
        summary += f", {_hit_rate(details)} hits"
    return summary


HARD_DAYS = range(FRIDAY, 7)

SHARING = Sharing(
    daily=lambda weekday: {"difficulty": "hard" if weekday in HARD_DAYS else "normal"},
    hard_days=HARD_DAYS,
    summary=_summary,
    progress=lambda played: played.details["destroyed"] / KILLS_TO_WIN,
)
