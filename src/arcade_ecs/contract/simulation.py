"""How `simulate` runs a game's autopilot, and what it counts."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from math import sqrt
from typing import Any

from arcade_ecs.engine.events import Outcome, Result


@dataclass
class Tally:
    """Sums over simulated results. They are whole numbers, so their order cannot matter."""

    outcomes: Counter[Outcome] = field(default_factory=Counter)
    score_sum: int = 0
    score_squares: int = 0
    left_out: int = 0
    """Results with no score where lower is better. As zeros they would improve the mean."""

    def add(self, results: Sequence[Result]) -> None:
        scores = [result.score for result in results if result.score]
        self.outcomes.update(result.outcome for result in results)
        self.score_sum += sum(scores)
        self.score_squares += sum(score * score for score in scores)
        if results and results[0].lower_is_better:
            self.left_out += sum(result.score is None for result in results)

    def merge(self, other: "Tally") -> None:
        self.outcomes += other.outcomes
        self.score_sum += other.score_sum
        self.score_squares += other.score_squares
        self.left_out += other.left_out

    @property
    def count(self) -> int:
        return self.outcomes.total()

    def mean_score(self) -> tuple[float, float]:
        """The mean score and its standard error. Where lower is better, those of the wins."""
        count = max(self.count - self.left_out, 1)
        mean = self.score_sum / count
        variance = max(self.score_squares / count - mean * mean, 0)
        return mean, sqrt(variance / max(count - 1, 1))


def win_rate(tally: Tally, options: Any) -> Mapping[str, float]:
    rate = tally.outcomes[Outcome.WON] / tally.count
    error = sqrt(rate * (1 - rate) / tally.count)
    return {"win_percent": 100 * rate, "standard_error_percent": 100 * error}


@dataclass(frozen=True, eq=False, repr=False)
class Simulation:
    """How `simulate` runs a game's autopilot."""

    unit: str = "games"
    """What it counts, and the name of the flag that says how many."""
    count: int = 100
    per_world: int = 1
    """How many results one world gives before the next starts."""
    options: Mapping[str, object] = field(default_factory=dict)
    report: Callable[[Tally, Any], Mapping[str, float]] = win_rate
    """Figures to print beside the counts, from the tally and the options."""
