"""What `blackjack simulate` reports."""

from collections.abc import Mapping
from math import ceil, exp, log, sqrt

from arcade_cards.blackjack.options import BlackjackOptions
from arcade_cards.blackjack.solver.chart import chart_for
from arcade_cards.blackjack.solver.hi_lo import average_round
from arcade_cards.blackjack.solver.indexes import indexes_for
from arcade_ecs import Tally


def risk_of_ruin(gain: float, deviation: float, bankroll: float) -> float:
    """The chance that endless play loses the bankroll, from a round's mean and deviation."""
    if gain <= 0:
        return 1.0
    return exp(-2 * gain * bankroll / deviation**2) if deviation else 0.0


def report(tally: Tally, options: BlackjackOptions) -> Mapping[str, float]:
    """What `simulate` prints: the house edge, or with a spread, what a counter gains and risks."""
    if options.spreads:
        return _counters_report(tally, options)
    mean_percent, error_percent = tally.mean_score()
    return {
        "house_edge_percent": -mean_percent,
        "standard_error_percent": error_percent,
        "computed_edge_percent": chart_for(options.rules).edge_percent,
    }


def _counters_report(tally: Tally, options: BlackjackOptions) -> Mapping[str, float]:
    """The figures in money. With a spread, a score is a round's gain in percent of the unit."""
    mean_percent, error_percent = tally.mean_score()
    gain = mean_percent * options.bet / 100
    error = error_percent * options.bet / 100
    deviation = error * sqrt(tally.count)
    model = indexes_for(options.rules).model
    units, units_won = average_round(model, options.units, options.decks, options.cut_percent)
    bankroll = options.bankroll
    figures = {
        "unit": options.bet,
        "gain_per_100_rounds": 100 * gain,
        "standard_error": 100 * error,
        "computed_gain_per_100_rounds": 100 * options.bet * units_won,
        "computed_average_bet": options.bet * units,
        "deviation_per_round": deviation,
        "bankroll": bankroll,
        "risk_of_ruin_percent": 100 * risk_of_ruin(gain, deviation, bankroll),
        "risk_at_least_percent": 100 * risk_of_ruin(gain + 2 * error, deviation, bankroll),
        "risk_at_most_percent": 100 * risk_of_ruin(gain - 2 * error, deviation, bankroll),
    }
    if gain > 2 * error:
        figures["bankroll_for_5_percent_risk"] = ceil(-log(0.05) * deviation**2 / (2 * gain))
    return figures
