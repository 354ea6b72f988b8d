"""`blackjack analyze`, `chart` and `indexes`, and what `blackjack simulate` reports."""

import json
import os
import sys
from collections.abc import Callable, Mapping
from math import ceil, exp, log, sqrt
from typing import TypeVar

import click

from arcade_cards.blackjack.house import PLAYS, Rules, plays_for, stands_by_itself
from arcade_cards.blackjack.options import RULE_OPTIONS, BlackjackOptions, check_supply
from arcade_cards.blackjack.screen.chart_card import MEANINGS, SHADES, row_name, value_name
from arcade_cards.blackjack.screen.index_card import grids_of
from arcade_cards.blackjack.screen.wording import house_rules, signed
from arcade_cards.blackjack.solver.chart import INSURANCE_ROW, ROWS, UPS, Chart, Row, chart_for
from arcade_cards.blackjack.solver.coach import Spot, advise
from arcade_cards.blackjack.solver.dealer_odds import blackjack_hole
from arcade_cards.blackjack.solver.gains import counts_of, full_shoe
from arcade_cards.blackjack.solver.hi_lo import average_round
from arcade_cards.blackjack.solver.indexes import Indexes, indexes_for
from arcade_cards.cards import ACE, LIMIT, TEN, VALUE_OF, Ranks, best_total
from arcade_ecs import BadInput, Tally, command

T = TypeVar("T")


class Query(BlackjackOptions):
    """The decision that `analyze` is asked about."""

    hand = Ranks((), "Your cards, such as 10,6. Here 10 stands for any card worth ten.")
    dealer = Ranks((), "The dealer's open card.")
    seen = Ranks((), "Cards that are already out.")

    def spot(self) -> Spot:
        """The decision as the solver takes it. Cards that make none raise `BadInput`."""
        if len(self.hand) < 2 or len(self.dealer) != 1:
            raise BadInput("give two or more cards to --hand and one to --dealer")
        named = self.hand + self.dealer + self.seen
        check_supply((rank for rank in named if rank != TEN), self.decks)
        hand = tuple(VALUE_OF[rank] for rank in self.hand)
        up = VALUE_OF[self.dealer[0]]
        seen = [VALUE_OF[rank] for rank in self.seen]
        full = full_shoe(self.decks)
        out = counts_of([*hand, up, *seen])
        unseen = tuple(cards - gone for cards, gone in zip(full, out, strict=True))
        if unseen[TEN] < 0:
            raise BadInput(f"more cards worth ten are named than the shoe's {full[TEN]}")
        total = best_total(sum(hand), ACE in hand)
        if total > LIMIT:
            raise BadInput(f"--hand totals {total}, so it is already bust")
        if sum(unseen) == unseen[blackjack_hole(up)]:
            raise BadInput("no card is left that the dealer could hold without having blackjack")
        plays = plays_for(hand, 1, self.rules)
        if stands_by_itself(hand, 1, self.rules):
            plays = ("stand",)
        return Spot(hand, up, unseen, counts_of(seen), self.rules, hands=1, plays=plays)


@command(Query, "hand", "dealer", "seen", *RULE_OPTIONS)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def analyze(query: Query, *, as_json: bool) -> None:
    """Print the expected gain of every play."""
    advice = advise(query.spot())
    estimated = [play for play in advice.gains if play in advice.estimated]
    if as_json:
        gains = {play: advice.gains.get(play) for play in PLAYS}
        click.echo(json.dumps({**gains, "best": advice.best, "estimated": estimated}))
        return
    given = ", once the dealer has no blackjack" if query.rules.hole_card else ""
    click.echo(f"Expected gain per unit bet{given}:")
    for play, gain in advice.gains.items():
        notes = ""
        if play in estimated:
            notes += "  estimate"
        if play == advice.best:
            notes += "  best"
        click.echo(f"  {play:<10}{gain:+.6f}{notes}")


@command(BlackjackOptions, *RULE_OPTIONS)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def chart(options: BlackjackOptions, *, as_json: bool) -> None:
    """Print the basic strategy and the house edge for a table's rules."""
    found = _with_progress("chart", chart_for, options.rules)
    if as_json:
        _print_chart_as_json(found)
    else:
        _print_chart(found, options.rules)


def _print_chart_as_json(found: Chart) -> None:
    blocks: dict[str, dict[str, str]] = {kind: {} for kind in ROWS}
    for kind, numbers in ROWS.items():
        for number in numbers:
            letters = [found.letter(Row(kind, number), up) for up in UPS]
            blocks[kind][value_name(number)] = " ".join(letters)
    click.echo(json.dumps({"house_edge_percent": found.edge_percent, "chart": blocks}))


def _print_chart(found: Chart, rules: Rules) -> None:
    coloured = False if os.environ.get("NO_COLOR") else None  # With None, click decides.
    click.echo(click.wrap_text(", ".join(house_rules(rules, found.edge_percent)) + "."))
    for kind, numbers in ROWS.items():
        click.echo(f"\n{kind:<5}" + "".join(f"{value_name(up):>3}" for up in UPS))
        for number in numbers:
            row = Row(kind, number)
            cells = [_chart_cell(found.symbol(row, up)) for up in UPS]
            click.echo(f"{row_name(row):>5}" + "".join(cells), color=coloured)
    click.echo("\n" + "; ".join(f"{letter} {MEANINGS[letter]}" for letter in SHADES))


def _chart_cell(symbol: str) -> str:
    """A hit is left plain, so that the other plays stand out."""
    return click.style(f"{symbol:>3}", None if symbol == "H" else SHADES[symbol].word)


@command(BlackjackOptions, *RULE_OPTIONS)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def indexes(options: BlackjackOptions, *, as_json: bool) -> None:
    """Print the Hi-Lo index plays for a table's rules."""
    found = _with_progress("indexes", indexes_for, options.rules)
    if as_json:
        _print_indexes_as_json(found)
    else:
        _print_indexes(found, options.rules)


def _print_indexes_as_json(found: Indexes) -> None:
    listed = [
        {
            "hand": f"{index.row.kind.removesuffix('s')} {value_name(index.row.number)}",
            "dealer": value_name(index.up),
            "play": index.play,
            "index": index.true,
            "below": index.below,
        }
        for index in found.most_valuable_first
        if index.row != INSURANCE_ROW
    ]
    click.echo(json.dumps({"insurance": found.insurance.true, "indexes": listed}))


def _print_indexes(found: Indexes, rules: Rules) -> None:
    click.echo(click.wrap_text(", ".join(house_rules(rules, edge_percent=None)) + "."))
    click.echo(f"\nTake insurance from a true count of {signed(found.insurance.true)}.")
    click.echo("Find your hand on the left, and the dealer's card on top.")
    click.echo("Make the play when the true count is at least the number there.")
    for grid in grids_of(found):
        click.echo(f"\n{grid.play:<9}" + "".join(f"{value_name(up):>4}" for up in UPS))
        for row, counts in grid.rows.items():
            cells = [signed(counts[up]) if up in counts else "." for up in UPS]
            click.echo(f"{row_name(row):>9}" + "".join(f"{cell:>4}" for cell in cells))
    click.echo("\nAt a dot, play the chart. Stand only if no other grid gives a play.")


def _with_progress(what: str, work_out: Callable[[Rules, int], T], rules: Rules) -> T:
    """Work out all the columns. At a terminal, show the progress after each."""
    if sys.stderr.isatty():
        for done in range(len(UPS)):
            click.echo(f"\rWorking out the {what}: {done / len(UPS):.0%}", err=True, nl=False)
            work_out(rules, done + 1)
            click.echo("\r" + " " * 30 + "\r", err=True, nl=False)
    return work_out(rules, len(UPS))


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
