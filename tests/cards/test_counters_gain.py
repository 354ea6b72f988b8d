"""What a counter earns by our sums, against figures that were found by playing."""

import json

import pytest

from arcade_cards.blackjack.results import details_of
from cards.blackjack_play import at_count, play
from support import command


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("flags", "simulated_units"),
    [("--spread 1-10 --h17 --penetration 83", 2.10), ("--spread 1-12", 2.31)],
)
def test_the_computed_gain_is_within_3_percent_of_a_separate_simulators(flags, simulated_units):
    """A separate simulator gives 2.10 ± 0.02 and 2.31 ± 0.04 units for 100 rounds."""
    printed = command("blackjack", "simulate", *flags.split(), "--rounds", 2, "--json").stdout
    figures = json.loads(printed)
    computed_units = figures["computed_gain_per_100_rounds"] / figures["unit"]
    assert computed_units == pytest.approx(simulated_units, rel=0.03)


def test_the_same_true_count_deserves_more_deep_in_the_shoe(start):
    def edge_at_zero(pairs_dealt):
        world = start("blackjack", count=True, shoe="9,9,8,8")
        world.run()
        at_count(world, pairs_dealt)
        at_count(world, -pairs_dealt)
        return details_of(play(world, ".s"))["edge"]

    assert edge_at_zero(0) == pytest.approx(-0.0033, abs=0.0001)
    assert edge_at_zero(104) > edge_at_zero(0) + 0.001
