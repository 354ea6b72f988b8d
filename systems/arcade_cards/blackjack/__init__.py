"""Casino blackjack, with a coach that computes every play for the cards that remain.

options      what can be set
components   the state of a table
events       what a player can do, and what happens
house        the house rules
legality     which plays are open just now
systems      the rules of a round
dealer_odds  how the dealer's hand may end
coach        the expected gain of every play
coaching     tips and grades at the table
autopilot    a bot that plays basic strategy
commands     `analyze`, and what `simulate` reports
view         the screen and the keys
layout       where things stand on a table of any size
furniture    the felt, its print, the tray and the shoe
wording      what the table says
"""

from arcade_cards.blackjack import coaching, components, systems
from arcade_cards.blackjack.autopilot import Autopilot
from arcade_cards.blackjack.commands import analyze, report
from arcade_cards.blackjack.events import Choose, Deal
from arcade_cards.blackjack.options import RULE_OPTIONS, BlackjackOptions
from arcade_cards.blackjack.view import BlackjackView
from arcade_ecs import Game, Kept, Simulation

GAME = Game(
    title="Blackjack",
    summary="Beat the dealer, with an exact coach at your side.",
    menu_place=5,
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
    demo_options={"bet": 35, "deal_speed": 350},
    rounds=True,
    facts=components.facts,
    details=components.figures,
    is_move=lambda action: isinstance(action, Deal | Choose),
    keeps=(Kept("bankroll", components.worth, systems.options_for_bankroll, adds=True),),
    remembers=(*RULE_OPTIONS, "penetration", "coach"),
    commands=(analyze,),
)
