"""What finished games lead to: medals, the daily board, challenges and statistics."""

from collections.abc import Mapping
from statistics import fmean
from typing import Any

from arcade_ecs import Medal, Outcome, Played, Sharing, Statistics, World
from arcade_mines.components import Board


def _won(played: Played, *sizes: str) -> bool | None:
    """None on any other board."""
    size, _, kind = played.level.partition(" ")
    return played.outcome is Outcome.WON if size in sizes and kind != "any" else None


def _within(played: Played, size: str, seconds: int) -> bool | None:
    return _won(played, size) and -(played.score or 0) < 1000 * seconds


MEDALS = (
    Medal("Sweeper", "clear an intermediate board", lambda p: _won(p, "intermediate")),
    Medal("Sure-footed", "clear 5 beginner boards in a row", lambda p: _won(p, "beginner"), 5),
    Medal("Quick hands", "clear a beginner board in 20 s", lambda p: _within(p, "beginner", 20)),
    Medal(
        "Bare hands",
        "clear an intermediate with no flag",
        lambda p: _won(p, "intermediate", "expert") and p.details["no_flags"],
    ),
    Medal("Expert", "clear an expert board", lambda p: _won(p, "expert")),
    Medal("Master", "clear an expert board in 150 s", lambda p: _within(p, "expert", 150)),
)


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


def daily(weekday: int) -> Mapping[str, object]:
    width, height, mines = WEEK[weekday]
    shape = {"width": width, "height": height, "mines": mines}
    return shape | {"no_guess": True, "first_cell": height // 2 * width + width // 2}


def same_board(world: World) -> Mapping[str, object]:
    first = world.one(Board).first
    return {} if first is None else {"first_cell": first}


def cleared(played: Played) -> float:
    return float(played.details["3bv_solved"] / played.details["3bv"])


def summary(played: Played) -> str:
    details = played.details
    if played.outcome is not Outcome.WON:
        return f"{cleared(played):.0%} cleared in {details['seconds']:.0f} s"
    return f"{details['3bv_per_second']:.2f} 3BV/s" + ", no flags" * bool(details["no_flags"])


SHARING = Sharing(
    daily=daily,
    same_game=same_board,
    score_text=lambda score: f"{-score / 1000:.2f} s",
    summary=summary,
    progress=cleared,
)


RECENT_WINS, RECENT_BOARDS = 10, 100
_PLACES = ("best", "2nd best", "3rd best", *(f"{n}th best" for n in range(4, 11)))
_CLICKS = ("left_clicks", "right_clicks", "chord_clicks")


def _seconds(played: Played) -> float:
    return -(played.score or 0) / 1000


class MineStatistics(Statistics):
    revision = 2

    def add(self, played: Played) -> None:
        if played.ranked:
            won = played.outcome is Outcome.WON
            boards = self.summary.get("boards", "") + ("W" if won else "L")
            self.summary["boards"] = boards[-RECENT_BOARDS:]
            if won:
                self._add_win(played)

    def _add_win(self, played: Played) -> None:
        summary, details, seconds = self.summary, played.details, _seconds(played)
        win = {
            name: float(details[name])
            for name in ("3bv_per_second", "efficiency", *_CLICKS)
            if details.get(name) is not None
        }
        # One more than is shown, so that the last win can be set against those before it.
        summary["wins"] = [*summary.get("wins", [])[-RECENT_WINS:], {**win, "seconds": seconds}]
        summary["best_rate"] = max(summary.get("best_rate", 0), win.get("3bv_per_second", 0))
        if details.get("no_flags"):
            summary["no_flags"] = min(summary.get("no_flags", seconds), seconds)

    def _mean(self, name: str) -> float | None:
        values = [win[name] for win in self.summary.get("wins", [])[-RECENT_WINS:] if name in win]
        return fmean(values) if values else None

    def figures(self) -> Mapping[str, str]:
        count = min(len(self.summary.get("wins", ())), RECENT_WINS)
        clicks = [self._mean(name) for name in _CLICKS]
        boards = self.summary.get("boards", "")
        found: dict[str, tuple[str, Any]] = {
            f"wins in last {len(boards)}": ("{}", boards.count("W") if boards[1:] else None),
            f"mean of last {count} win{'s' if count > 1 else ''}": (
                "{:.2f} s",
                self._mean("seconds"),
            ),
            "3BV/s": ("{:.2f}", self._mean("3bv_per_second")),
            "efficiency": ("{:.0%}", self._mean("efficiency")),
            "left/right/chord": (
                "{0[0]:.0f}/{0[1]:.0f}/{0[2]:.0f}",
                None if None in clicks else clicks,
            ),
            "best 3BV/s": ("{:.2f}", self.summary.get("best_rate") or None),
            "no-flag record": ("{:.2f} s", self.summary.get("no_flags")),
        }
        return {
            name: form.format(value) for name, (form, value) in found.items() if value is not None
        }

    def columns(self, played: Played) -> Mapping[str, str]:
        details = played.details
        rate, efficiency = details.get("3bv_per_second"), details.get("efficiency")
        return {
            "3BV": str(details.get("3bv", "-")),
            "3BV/s": f"{rate:.2f}" if rate else "-",
            "eff": f"{efficiency:.0%}" if efficiency else "-",
            "flags": "none" if details.get("no_flags") else "",
        }

    def standing(self, played: Played, place: int | None) -> str:
        wins, seconds = self.summary.get("wins", []), _seconds(played)
        if played.outcome is not Outcome.WON:
            mean, boards = self._mean("seconds"), self.summary.get("boards", "")
            rate = f"won {boards.count('W')} of the last {len(boards)}"
            return "" if mean is None else f"Recent wins took {mean:.2f} s, {rate}"
        if len(wins) < 2:
            return "Your first win here"
        parts = [f"Your {_PLACES[place - 1]}" if place else "Not in the top ten"]
        if played.details.get("no_flags") and self.summary["no_flags"] == seconds:
            parts.append("a no-flag record")
        gap = seconds - fmean(win["seconds"] for win in wins[:-1])
        return ", ".join(
            [*parts, f"{abs(gap):.2f} s {'over' if gap > 0 else 'under'} your recent mean"]
        )
