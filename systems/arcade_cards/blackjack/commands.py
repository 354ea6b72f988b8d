"""`blackjack analyze`, and what `blackjack simulate` reports."""

import json
from collections.abc import Mapping

import click

from arcade_cards.blackjack.coach import Spot, advise, counts_of
from arcade_cards.blackjack.dealer_odds import blackjack_hole
from arcade_cards.blackjack.house import PLAYS, objection, stands_by_itself
from arcade_cards.blackjack.options import BlackjackOptions, check_supply
from arcade_cards.cards import ACE, KING, LIMIT, TEN, Ranks, best_total
from arcade_ecs import BadInput, Tally, command


class Query(BlackjackOptions):
    hand = Ranks((), "Your cards, such as 10,6. Here 10 stands for any card worth ten.")
    dealer = Ranks((), "The dealer's open card.")
    seen = Ranks((), "Cards that are already out.")

    def spot(self) -> Spot:
        if len(self.hand) < 2 or len(self.dealer) != 1:
            raise BadInput("give two or more cards to --hand and one to --dealer")
        out = self.hand + self.dealer + self.seen
        check_supply((rank for rank in out if rank != TEN), self.decks)
        hand, (up,), seen = (
            [min(r, TEN) for r in part] for part in (self.hand, self.dealer, self.seen)
        )
        full = counts_of([min(rank, TEN) for rank in range(ACE, KING + 1)] * 4 * self.decks)
        unseen = tuple(a - b for a, b in zip(full, counts_of([*hand, up, *seen]), strict=True))
        if unseen[TEN] < 0:
            raise BadInput(f"more cards worth ten are named than the shoe's {full[TEN]}")
        if (total := best_total(sum(hand), ACE in hand)) > LIMIT:
            raise BadInput(f"--hand totals {total}, so it is already bust")
        if sum(unseen) == unseen[blackjack_hole(up)]:
            raise BadInput("no card is left that the dealer could hold without having blackjack")
        plays = tuple(play for play in PLAYS if not objection(play, hand, 1, self.rules))
        if stands_by_itself(hand, 1, self.rules):
            plays = ("stand",)
        return Spot(tuple(hand), up, unseen, counts_of(seen), self.h17, 1, plays)


@command(Query, "hand", "dealer", "seen", "decks", "h17", "no_surrender")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def analyze(query: Query, as_json: bool) -> None:
    """Print the expected gain of every play."""
    advice = advise(query.spot())
    estimated = [play for play in advice.gains if play in advice.estimated]
    if as_json:
        gains = {play: advice.gains.get(play) for play in PLAYS}
        click.echo(json.dumps({**gains, "best": advice.best, "estimated": estimated}))
        return
    click.echo("Expected gain per unit bet, once the dealer has no blackjack:")
    for play, gain in advice.gains.items():
        notes = "  estimate" * (play in estimated) + "  best" * (play == advice.best)
        click.echo(f"  {play:<10}{gain:+.6f}{notes}")


def report(tally: Tally, options: BlackjackOptions) -> Mapping[str, float]:
    """A score is a round's gain as a percentage of its bet."""
    mean, error = tally.mean_score()
    return {"house_edge_percent": -mean, "standard_error_percent": error}
