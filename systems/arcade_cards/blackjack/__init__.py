"""Casino blackjack, with a coach that computes every play for the cards that remain.

house       the house rules, which the table, the solver and the bot all go by
mistakes    the hands that go wrong, kept from game to game
lessons     the course's lessons, and how answers count towards them
options     what can be set
components  the state of a table
events      what a player can do, and what happens
rules       the systems, one file to a subject
solver      the gain of every play, basic strategy and the house edge
autopilot   a bot that plays the chart, and the indexes where it counts
seen        what another bot sees, and the moves that it may make
screen      the view, its art and its words
commands    `analyze`, `chart` and `indexes`, and what `simulate` reports
results     what is stored with a round, the statistics and the medals
course      `blackjack learn`, which is a game of its own
"""

from arcade_cards.blackjack import components
from arcade_cards.blackjack.autopilot import Autopilot
from arcade_cards.blackjack.commands import analyze, indexes, report
from arcade_cards.blackjack.commands import chart as chart_command
from arcade_cards.blackjack.events import Choose, Deal, Flip
from arcade_cards.blackjack.lessons import COURSE
from arcade_cards.blackjack.options import RULE_OPTIONS, BlackjackOptions
from arcade_cards.blackjack.results import MEDALS, BlackjackStatistics, bets_won, details_of
from arcade_cards.blackjack.rules import betting, coaching, count_drills, rounds
from arcade_cards.blackjack.rules.counting import AskForCount
from arcade_cards.blackjack.rules.drill import RunDrill
from arcade_cards.blackjack.rules.index_drill import DrillIndexes
from arcade_cards.blackjack.rules.spread import SizeBets
from arcade_cards.blackjack.screen.view import BlackjackView
from arcade_cards.blackjack.seen import BOTS
from arcade_ecs import Game, Kept, SharedLists, Simulation

GAME = Game(
    title="Blackjack",
    summary="Beat the dealer, with a coach, a chart and drills.",
    menu_place=5,
    options=BlackjackOptions,
    systems=(
        coaching.CoachPlayer,  # First, so that it sees the table before a play changes it.
        coaching.GradePlays,
        betting.TakeBets,
        rounds.DealCards,
        rounds.TakePlays,
        rounds.PlayDealer,
        betting.PayOut,
        RunDrill,
        AskForCount,
        SizeBets,
        DrillIndexes,
        count_drills.CountDown,
        count_drills.AskTrueCount,
    ),
    view=BlackjackView,
    autopilot=Autopilot,
    bots=BOTS,
    simulation=Simulation(
        unit="rounds", count=100_000, per_world=5000, options={"credit": 10**15}, report=report
    ),
    demo_options={"bet": 35, "deal_speed": 350},
    rounds=True,
    is_lesson=lambda options: options.drills,
    # In revision 1 a payout does not wait for the coach. Before revision 3, a play that was made
    # with help still counts towards the accuracy and the kept mistakes.
    revision=3,
    statistics=BlackjackStatistics,
    medals=MEDALS,
    facts=components.facts,
    details=details_of,
    is_move=lambda action: isinstance(action, Deal | Choose | Flip),
    keeps=(
        Kept("bankroll", components.worth, betting.options_for_bankroll, adds=True),
        Kept("mistakes", components.mistakes),
    ),
    main_options=("coach", "drill", "count", "decks"),
    remembers=(*RULE_OPTIONS, "penetration", "coach", "count", "ask_count", "spread"),
    # At worst, four doubled hands and the insurance are lost.
    shared_lists=SharedLists(["6 decks"], total=bets_won, worst_score=-850),
    commands=(analyze, chart_command, indexes),
    subgames={"learn": COURSE},
)
