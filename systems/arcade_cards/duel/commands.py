"""`duel analyze`, and what `duel simulate` reports."""

import json
from collections.abc import Mapping
from fractions import Fraction
from math import sqrt

import click

from arcade_cards.cards import LIMIT, Numbers
from arcade_cards.duel.options import DuelOptions, check_different
from arcade_cards.duel.screen.wording import odds
from arcade_cards.duel.solver import Position, chances, total, values
from arcade_ecs import BadInput, Outcome, Switch, Tally, command


class Query(DuelOptions):
    """The position that `analyze` is asked about."""

    mine = Numbers((), "The cards of the player to move, such as 4,10.")
    theirs = Numbers((), "The other player's cards.")
    theirs_stood = Switch("The other player has stood.")

    def check(self) -> None:
        check_different(self.mine + self.theirs)
        for flag, hand in (("--mine", self.mine), ("--theirs", self.theirs)):
            points = total(hand, self.scoring)
            if points > LIMIT:
                raise BadInput(f"{flag} totals {points}, so that round is already over")


@command(Query, "mine", "theirs", "theirs_stood", "scoring")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def analyze(query: Query, *, as_json: bool) -> None:
    """Print the exact value of a hit and of a stand."""
    position = Position(query.mine, query.theirs, query.theirs_stood, query.scoring)
    found = values(position)
    best = "hit" if found.should_hit else "stand"
    plays = found._asdict()
    if as_json:
        exact = {play: str(value) for play, value in plays.items()}
        shares = {
            play: _as_floats(chances(position, hit=play == "hit")._asdict()) for play in plays
        }
        click.echo(
            json.dumps({**_as_floats(plays), "best": best, "exact": exact, "chances": shares})
        )
        return
    click.echo("Under best play, with the chance of a win less that of a loss:")
    for play, value in plays.items():
        words = odds(position, hit=play == "hit")
        mark = "  best" if play == best else ""
        click.echo(f"  {play:<7}{words:<32}{float(value):+.6f}  ({value}){mark}")


def _as_floats(fractions: Mapping[str, Fraction]) -> dict[str, float]:
    return {name: float(fraction) for name, fraction in fractions.items()}


def report(tally: Tally, options: DuelOptions) -> Mapping[str, float]:
    """The starting player's wins less losses, beside the exact value of perfect play."""
    wins = tally.outcomes[Outcome.WON] / tally.count
    losses = tally.outcomes[Outcome.LOST] / tally.count
    error = sqrt((wins + losses - (wins - losses) ** 2) / tally.count)
    figures = {"value_percent": 100 * (wins - losses), "standard_error_percent": 100 * error}
    if not options.deck and options.rival in ("none", "perfect"):
        opening = Position(mine=(), theirs=(), theirs_stood=False, scoring=options.scoring)
        figures["exact_value_percent"] = 100 * float(max(values(opening)))
    return figures
