"""Casino blackjack, with a coach that computes every play for the cards that remain."""

from arcade_cards.blackjack import coaching, components, systems
from arcade_cards.blackjack.autopilot import Autopilot
from arcade_cards.blackjack.commands import analyze, report
from arcade_cards.blackjack.events import Choose, Deal
from arcade_cards.blackjack.options import BlackjackOptions
from arcade_cards.blackjack.view import BlackjackView
from arcade_ecs import Game, Kept, Simulation

GAME = Game(
    title="Blackjack",
    summary="Beat the dealer, with an exact coach at your side.",
    menu_place=4,
    options=BlackjackOptions,
    systems=(
        coaching.CoachPlayer,  # First, so that it sees the table before a play changes it.
        systems.TakeBets,
        systems.DealCards,
        systems.TakePlays,
        systems.PlayDealer,
        systems.PayOut,
    ),
    view=BlackjackView,
    autopilot=Autopilot,
    simulation=Simulation(
        unit="rounds", count=100_000, per_world=5000, options={"bankroll": 10**9}, report=report
    ),
    rounds=True,
    facts=components.facts,
    details=components.figures,
    is_move=lambda action: isinstance(action, Deal | Choose),
    keeps=(Kept("bankroll", components.worth, systems.options_for_bankroll, adds=True),),
    remembers=("decks", "h17", "no_surrender", "coach"),
    commands=(analyze,),
)
