"""What is made of finished games: statistics, medals, and the words of a challenge."""

from collections.abc import Mapping

from arcade_ecs import Medal, Outcome, Played, Sharing, Statistics
from arcade_siege.options import LAST_WAVE

_DETAILS_BY_HEADING = {"down": "destroyed", "shots": "shots", "chain": "best_chain"}


class SiegeStatistics(Statistics):
    """A level's figures. Most runs end with the last city, so the points and the wave lead."""

    is_about_winning = False

    def add(self, played: Played) -> None:
        if not played.ranked:
            return
        summary = self.summary
        summary.setdefault("wins", 0)
        if played.outcome is Outcome.WON:
            summary["wins"] += 1
        summary["wave"] = max(summary.get("wave", 0), played.details.get("wave", 0))

    def figures(self) -> Mapping[str, str]:
        figures = {}
        if self.summary.get("wave"):
            figures["furthest wave"] = str(self.summary["wave"])
        if self.summary.get("wins"):
            figures["champion"] = f"{self.summary['wins']:,}×"
        return figures

    def columns(self, played: Played) -> Mapping[str, str]:
        return {
            heading: f"{played.details[name]:,}" if name in played.details else "-"
            for heading, name in _DETAILS_BY_HEADING.items()
        }


def _was_easy(played: Played) -> bool:
    return played.level.startswith("easy")


def _reached(played: Played, wave: int) -> bool:
    return played.details["wave"] >= wave and not _was_easy(played)


def _won(played: Played) -> bool:
    return played.outcome is Outcome.WON


MEDALS = (
    Medal("Warden", "reach wave 6 on normal", lambda played: _reached(played, 6)),
    Medal("Chain", "down 6 with one shot", lambda played: played.details["best_chain"] >= 6),
    Medal("Giant-killer", "get past wave 10 on normal", lambda played: _reached(played, 11)),
    Medal("Champion", "outlast wave 20", _won),
    Medal(
        "Hero", "outlast wave 20 on normal", lambda played: _won(played) and not _was_easy(played)
    ),
    Medal("Overtime", "reach wave 25 on normal", lambda played: _reached(played, 25)),
)

# With no `daily`, the daily game has the default options.
SHARING = Sharing(
    summary=lambda played: f"{played.details['destroyed']:,} shot down",
    progress=lambda played: played.details["wave"] / LAST_WAVE,
)
