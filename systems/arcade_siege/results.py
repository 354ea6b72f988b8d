"""What is made of finished games: statistics, medals, and the words of a challenge."""

from collections.abc import Mapping

from arcade_ecs import Medal, Outcome, Played, Sharing, Statistics
from arcade_siege.options import LAST_WAVE


class SiegeStatistics(Statistics):
    is_about_winning = False

    def add(self, played: Played) -> None:
        if played.ranked:
            summary = self.summary
            summary["wins"] = summary.get("wins", 0) + (played.outcome is Outcome.WON)
            summary["wave"] = max(summary.get("wave", 0), played.details["wave"])

    def figures(self) -> Mapping[str, str]:
        summary = self.summary
        figures = {"furthest wave": str(summary["wave"])} if summary.get("wave") else {}
        return figures | ({"champion": f"{summary['wins']:,}×"} if summary.get("wins") else {})

    def columns(self, played: Played) -> Mapping[str, str]:
        names = {"down": "destroyed", "shots": "shots", "chain": "best_chain"}
        details = played.details
        return {k: f"{details[name]:,}" if name in details else "-" for k, name in names.items()}


def _reached(played: Played, wave: int) -> bool:
    return played.details["wave"] >= wave and not played.level.startswith("easy")


def _won(played: Played, *but_not: str) -> bool:
    return played.outcome is Outcome.WON and not played.level.startswith(but_not)


MEDALS = (
    Medal("Warden", "reach wave 6 on normal", lambda p: _reached(p, 6)),
    Medal("Chain", "down 6 with one shot", lambda p: p.details["best_chain"] >= 6),
    Medal("Giant-killer", "get past wave 10 on normal", lambda p: _reached(p, 11)),
    Medal("Champion", "outlast wave 20", _won),
    Medal("Hero", "outlast wave 20 on normal", lambda p: _won(p, "easy")),
    Medal("Overtime", "reach wave 25 on normal", lambda p: _reached(p, 25)),
)


def summary(played: Played) -> str:
    return f"{played.details['destroyed']:,} shot down"


SHARING = Sharing(summary=summary, progress=lambda played: played.details["wave"] / LAST_WAVE)
