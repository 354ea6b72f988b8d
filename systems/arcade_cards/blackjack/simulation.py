"""What `blackjack simulate` reports."""

from collections.abc import Mapping
from math import ceil, exp, log, sqrt

from arcade_cards.blackjack.options import BlackjackOptions
from arcade_cards.blackjack.solver.chart import chart_for
from arcade_cards.blackjack.solver.hi_lo import average_round
from arcade_cards.blackjack.solver.indexes import indexes_for
from arcade_ecs import Tally


def risk_of_ruin(gain: float, deviation: float, bankroll: float) -> float:
    """The chance that endless play loses it all, from a round's mean and standard deviation."""
    if gain <= 0:
        return 1.0
    return exp(-2 * gain * bankroll / deviation**2) if deviation else 0.0


def report(tally: Tally, options: BlackjackOptions) -> Mapping[str, float]:
    """A score is a round's gain as a percentage of its bet, or with a spread, of the unit."""
    mean, error = tally.mean_score()
    if not options.spreads:
        computed = {"computed_edge_percent": chart_for(options.rules).edge_percent}
        return {"house_edge_percent": -mean, "standard_error_percent": error, **computed}
    gain, error = mean * options.bet / 100, error * options.bet / 100
    deviation = error * sqrt(tally.count)
    model = indexes_for(options.rules).model
    units, units_won = average_round(model, options.units, options.decks, options.cut_percent)
    risks = {
        "risk_of_ruin_percent": gain,
        "risk_at_least_percent": gain + 2 * error,
        "risk_at_most_percent": gain - 2 * error,
    }
    figures = {
        "unit": options.bet,
        "gain_per_100_rounds": 100 * gain,
        "standard_error": 100 * error,
        "computed_gain_per_100_rounds": 100 * options.bet * units_won,
        "computed_average_bet": options.bet * units,
        "deviation_per_round": deviation,
        "bankroll": options.bankroll,
        **{name: 100 * risk_of_ruin(at, deviation, options.bankroll) for name, at in risks.items()},
    }
    if gain > 2 * error:
        figures["bankroll_for_5_percent_risk"] = ceil(-log(0.05) * deviation**2 / (2 * gain))
    return figures
