import pytest

from cards.blackjack_play import play


@pytest.fixture
def table(start):
    """Deals a stacked shoe (player, dealer's open card, player, hole card, ...) and plays keys."""

    def table(shoe, keys="", **options):
        return play(start("blackjack", shoe=shoe, **options), "." + keys)

    return table
