"""Casino blackjack, with a coach that computes every play for the cards that remain.

options      what can be set
components   the state of a table
events       what a player can do, and what happens
house        the house rules
legality     which plays are open just now
systems      the rules of a round
betting      the bet and the payout
dealer_odds  how the dealer's hand may end
gains        the expected gain of every play
coach        the best play for the cards that remain
chart        basic strategy and the house edge for a table's rules
coaching     tips and grades at the table
mistakes     the hands that go wrong, kept from game to game
drill        practice on those hands
counting     the Hi-Lo count
statistics   what the scores show of all that
autopilot    a bot that plays the chart
commands     `analyze` and `chart`, and what `simulate` reports
view         the screen and the keys
layout       where things stand on a table of any size
furniture    the felt, its print, the tray and the shoe
chart_card   draws the chart
chart_panel  where the chart shows
wording      what the table says
teaching     what the coach and the count say
"""

from arcade_cards.blackjack import betting, coaching, components, systems
from arcade_cards.blackjack.autopilot import Autopilot
from arcade_cards.blackjack.commands import analyze, report
from arcade_cards.blackjack.commands import chart as chart_command
from arcade_cards.blackjack.counting import AskForCount
from arcade_cards.blackjack.drill import RunDrill
from arcade_cards.blackjack.events import Choose, Deal
from arcade_cards.blackjack.options import RULE_OPTIONS, BlackjackOptions
from arcade_cards.blackjack.statistics import BlackjackStatistics
from arcade_cards.blackjack.view import BlackjackView
from arcade_ecs import Game, Kept, Simulation

GAME = Game(
    title="Blackjack",
    summary="Beat the dealer, with a coach, a chart and drills.",
    menu_place=5,
    options=BlackjackOptions,
    systems=(
        coaching.CoachPlayer,  # First, so that it sees the table before a play changes it.
        betting.TakeBets,
        systems.DealCards,
        systems.TakePlays,
        systems.PlayDealer,
        betting.PayOut,
        RunDrill,
        AskForCount,
    ),
    view=BlackjackView,
    autopilot=Autopilot,
    simulation=Simulation(
        unit="rounds", count=100_000, per_world=5000, options={"bankroll": 10**9}, report=report
    ),
    demo_options={"bet": 35, "deal_speed": 350},
    rounds=True,
    revision=2,  # In 1, a payout did not wait for the coach.
    statistics=BlackjackStatistics,
    facts=components.facts,
    details=components.figures,
    is_move=lambda action: isinstance(action, Deal | Choose),
    keeps=(
        Kept("bankroll", components.worth, betting.options_for_bankroll, adds=True),
        Kept("mistakes", components.mistakes),
    ),
    remembers=(*RULE_OPTIONS, "penetration", "coach", "count", "ask_count"),
    commands=(analyze, chart_command),
)
