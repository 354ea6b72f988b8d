"""What is made of finished games: statistics, medals, and the words of a challenge."""

from collections.abc import Mapping

from arcade_ecs import Medal, Outcome, Played, Sharing, Statistics
from arcade_missiles.components import KILLS_TO_WIN


class MissileStatistics(Statistics):
    is_about_winning = False

    def add(self, played: Played) -> None:
        if played.ranked:
            summary, details = self.summary, played.details
            summary["wins"] = summary.get("wins", 0) + (played.outcome is Outcome.WON)
            summary["most"] = max(summary.get("most", 0), details["destroyed"])
            for name in ("hits", "shots"):
                summary[name] = summary.get(name, 0) + details[name]

    def figures(self) -> Mapping[str, str]:
        summary = self.summary
        figures = {"champion": f"{summary['wins']:,}×"} if summary.get("wins") else {}
        if summary.get("shots"):
            figures["most shot down"] = f"{summary['most']:,}"
            figures["hits"] = f"{summary['hits'] / summary['shots']:.0%}"
        return figures

    def columns(self, played: Played) -> Mapping[str, str]:
        details, mark = played.details, "champion" * (played.outcome is Outcome.WON)
        hits = f"{details['hits'] / details['shots']:.0%}" if details.get("shots") else "-"
        return {"down": str(details.get("destroyed", "-")), "hits": hits, "": mark}


def _won(played: Played, *difficulties: str) -> bool | None:
    """A daily game's level does not say how hard it was, so its details do."""
    if "endless" in played.level:
        return None
    difficulty = played.details["difficulty"] if played.level == "daily" else played.level
    return played.outcome is Outcome.WON and difficulty in difficulties


def _hits(played: Played, share: float) -> bool | None:
    won = _won(played, "normal", "hard")
    return won and played.details["hits"] >= share * played.details["shots"]


def _lasted(played: Played, count: int) -> bool | None:
    if "endless" not in played.level:
        return None
    return played.details["destroyed"] >= count and not played.level.startswith("easy")


MEDALS = (
    Medal("Champion", "win on normal or hard", lambda p: _won(p, "normal", "hard")),
    Medal("Two birds", "down 2 missiles with one blast", lambda p: p.details["best_blast"] >= 2),
    Medal("Marksman", "win on normal with 90% hits", lambda p: _hits(p, 0.9)),
    Medal("Hard case", "win on hard", lambda p: _won(p, "hard")),
    Medal("Last stand", "down 75 in normal endless", lambda p: _lasted(p, 75)),
    Medal("Flawless", "win on normal without a miss", lambda p: _hits(p, 1)),
)


FRIDAY = 4


def summary(played: Played) -> str:
    details = played.details
    hits = f", {details['hits'] / details['shots']:.0%} hits" if details["shots"] else ""
    return f"{details['destroyed']} shot down{hits}"


SHARING = Sharing(
    daily=lambda weekday: {"difficulty": "hard" if weekday >= FRIDAY else "normal"},
    summary=summary,
    progress=lambda played: played.details["destroyed"] / KILLS_TO_WIN,
)
