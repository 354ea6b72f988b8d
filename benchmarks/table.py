"""The rows of the benchmark table, and the taking of turns that makes them comparable."""

from collections.abc import Callable, Mapping
from statistics import median
from typing import NamedTuple, TypeVar

T = TypeVar("T")
ROUNDS = 5


class Row(NamedTuple):
    work: str
    unit: str
    ours: float
    peer: str = ""
    theirs: float | None = None
    target: str = ""
    """A comparison that the ratio, or with no peer our own figure, should pass: `<= 1.5`."""
    slack: float = 0
    """The target also holds if ours is no more than this above theirs."""

    @property
    def ratio(self) -> float | None:
        return self.ours / self.theirs if self.theirs else None

    @property
    def holds(self) -> bool | None:
        if not self.target:
            return None
        if self.slack and self.ours <= self.theirs + self.slack:
            return True
        sign, limit = self.target.split()
        value, bound = self.ours if self.ratio is None else self.ratio, float(limit)
        return {"<=": value <= bound, "<": value < bound, ">=": value >= bound}[sign]

    def cells(self) -> list[str]:
        peer = self.peer if self.theirs is None else f"{self.peer}: {figure(self.theirs)}"
        ratio = "" if self.ratio is None else f"{figure(self.ratio)}×"
        target = self.target.replace("<=", "≤").replace(">=", "≥") + "×" * bool(
            self.target and ratio
        )
        target += f" or +{self.slack:g}" if self.slack else ""
        verdict = {True: "yes", False: "NO", None: ""}[self.holds]
        return [f"{self.work}, {self.unit}", figure(self.ours), peer, ratio, target, verdict]


def figure(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def in_turns(contenders: Mapping[str, Callable[[], T]], rounds: int = ROUNDS) -> dict[str, list[T]]:
    """Run each once a round, so that a slow spell of the machine falls on all alike."""
    found: dict[str, list[T]] = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, run in contenders.items():
            found[name].append(run())
    return found


def medians(contenders: Mapping[str, Callable[[], float]], rounds: int = ROUNDS) -> list[float]:
    return [median(values) for values in in_turns(contenders, rounds).values()]


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]
