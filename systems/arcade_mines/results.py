"""What finished games lead to: medals, the daily board, challenges and statistics."""

from collections.abc import Mapping
from statistics import fmean

from arcade_ecs import Medal, Outcome, Played, Sharing, Statistics, World
from arcade_mines.components import Board


def _seconds(played: Played) -> float:
    """A win's time. Its score is the milliseconds negated, so that a higher score is better."""
    return -(played.score or 0) / 1000


# Medals. A level counts with no-guess boards too.


def _won(played: Played, *levels: str) -> bool | None:
    """Whether the game was won, or None if it has no bearing on a medal for those levels."""
    level, _, variant = played.level.partition(" ")
    if level not in levels or variant == "any":
        return None
    return played.outcome is Outcome.WON


def _won_within(played: Played, level: str, seconds: int) -> bool | None:
    return _won(played, level) and _seconds(played) < seconds


MEDALS = (
    Medal("Sweeper", "clear an intermediate board", lambda played: _won(played, "intermediate")),
    Medal(
        "Sure-footed",
        "clear 5 beginner boards in a row",
        lambda played: _won(played, "beginner"),
        in_a_row=5,
    ),
    Medal(
        "Quick hands",
        "clear a beginner board in 20 s",
        lambda played: _won_within(played, "beginner", seconds=20),
    ),
    Medal(
        "Bare hands",
        "clear an intermediate with no flag",
        lambda played: _won(played, "intermediate", "expert") and played.details["no_flags"],
    ),
    Medal("Expert", "clear an expert board", lambda played: _won(played, "expert")),
    Medal(
        "Master",
        "clear an expert board in 150 s",
        lambda played: _won_within(played, "expert", seconds=150),
    ),
)

# The daily boards, and what a friend is told of a game.

WEEK = (
    (9, 9, 10),
    (12, 12, 22),
    (16, 16, 40),
    (16, 16, 50),
    (24, 16, 72),
    (30, 16, 99),
    (20, 14, 54),
)
"""The columns, rows and mines of each day, from Monday."""
BIG_BOARD_DAYS = (4, 5, 6)
"""Friday to Sunday."""


def _daily_options(weekday: int) -> Mapping[str, object]:
    width, height, mines = WEEK[weekday]
    centre = height // 2 * width + width // 2
    return {
        "width": width,
        "height": height,
        "mines": mines,
        "no_guess": True,
        "first_cell": centre,
    }


def _challenge_options(world: World) -> Mapping[str, object]:
    """The mines depend on the first cell as well as on the seed, so a challenge gives that too."""
    first = world.one(Board).first
    return {} if first is None else {"first_cell": first}


def _share_cleared(played: Played) -> float:
    return float(played.details["3bv_solved"] / played.details["3bv"])


def _summary(played: Played) -> str:
    details = played.details
    if played.outcome is not Outcome.WON:
        return f"{_share_cleared(played):.0%} cleared in {details['seconds']:.0f} s"
    rate = f"{details['3bv_per_second']:.2f} 3BV/s"
    return f"{rate}, no flags" if details["no_flags"] else rate


SHARING = Sharing(
    daily=_daily_options,
    hard_days=BIG_BOARD_DAYS,
    same_game=_challenge_options,
    score_text=lambda score: f"{-score / 1000:.2f} s",
    summary=_summary,
    progress=_share_cleared,
)

# Statistics

RECENT_WINS = 10
RECENT_BOARDS = 100
_PLACES = ("best", "2nd best", "3rd best", *(f"{n}th best" for n in range(4, 11)))
_CLICKS = ("left_clicks", "right_clicks", "chord_clicks")


class MineStatistics(Statistics):
    """A level's recent boards, clicks and records. Only ranked games count.

    The stored summary has these keys:

    boards     a `W` or an `L` for each recent game
    wins       the figures of each recent win
    best_rate  the best 3BV/s
    no_flags   the best time with no flag
    """

    revision = 2

    def add(self, played: Played) -> None:
        if not played.ranked:
            return
        won = played.outcome is Outcome.WON
        boards = self.summary.get("boards", "") + ("W" if won else "L")
        self.summary["boards"] = boards[-RECENT_BOARDS:]
        if won:
            self._add_win(played)

    def _add_win(self, played: Played) -> None:
        summary = self.summary
        details = played.details
        seconds = _seconds(played)
        win = {
            name: float(details[name])
            for name in ("3bv_per_second", "efficiency", *_CLICKS)
            if details.get(name) is not None
        }
        win["seconds"] = seconds
        # One more is kept than is shown, so that the last win can be set against those before it.
        summary["wins"] = [*self._recent_wins(), win]
        summary["best_rate"] = max(summary.get("best_rate", 0), win.get("3bv_per_second", 0))
        if details.get("no_flags"):
            summary["no_flags"] = min(summary.get("no_flags", seconds), seconds)

    def _recent_wins(self) -> list[dict[str, float]]:
        return list(self.summary.get("wins", [])[-RECENT_WINS:])

    def _mean(self, name: str) -> float | None:
        values = [win[name] for win in self._recent_wins() if name in win]
        return fmean(values) if values else None

    def figures(self) -> Mapping[str, str]:
        figures = {}

        def show_if_known(name: str, form: str, value: float | None) -> None:
            if value is not None:
                figures[name] = form.format(value)

        boards = self.summary.get("boards", "")
        if len(boards) > 1:
            figures[f"wins in last {len(boards)}"] = str(boards.count("W"))
        count = len(self._recent_wins())
        wins = "wins" if count > 1 else "win"
        show_if_known(f"mean of last {count} {wins}", "{:.2f} s", self._mean("seconds"))
        show_if_known("3BV/s", "{:.2f}", self._mean("3bv_per_second"))
        show_if_known("efficiency", "{:.0%}", self._mean("efficiency"))
        clicks = [self._mean(name) for name in _CLICKS]
        if None not in clicks:
            figures["left/right/chord"] = "/".join(f"{mean:.0f}" for mean in clicks)
        show_if_known("best 3BV/s", "{:.2f}", self.summary.get("best_rate") or None)
        show_if_known("no-flag record", "{:.2f} s", self.summary.get("no_flags"))
        return figures

    def columns(self, played: Played) -> Mapping[str, str]:
        details = played.details
        rate = details.get("3bv_per_second")
        efficiency = details.get("efficiency")
        return {
            "3BV": str(details.get("3bv", "-")),
            "3BV/s": f"{rate:.2f}" if rate else "-",
            "eff": f"{efficiency:.0%}" if efficiency else "-",
            "flags": "none" if details.get("no_flags") else "",
        }

    def standing(self, played: Played, place: int | None) -> str:
        if played.outcome is not Outcome.WON:
            return self._standing_after_a_loss()
        wins = self.summary.get("wins", [])
        if len(wins) < 2:
            return "Your first win here"
        seconds = _seconds(played)
        parts = [f"Your {_PLACES[place - 1]}" if place else "Not in the top ten"]
        if played.details.get("no_flags") and self.summary["no_flags"] == seconds:
            parts.append("a no-flag record")
        gap = seconds - fmean(win["seconds"] for win in wins[:-1])
        side = "over" if gap > 0 else "under"
        parts.append(f"{abs(gap):.2f} s {side} your recent mean")
        return ", ".join(parts)

    def _standing_after_a_loss(self) -> str:
        mean = self._mean("seconds")
        if mean is None:
            return ""
        boards = self.summary.get("boards", "")
        return f"Recent wins took {mean:.2f} s, won {boards.count('W')} of the last {len(boards)}"
