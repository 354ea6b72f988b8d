"""Twenty-one for two people, with thirteen cards.

options     what can be set
components  the state of a table
events      what a player can do, and what happens
systems     the rules
solver      the exact value of every position
autopilot   a bot that plays perfectly
commands    `analyze`, and what `simulate` reports
statistics  the record between each two names
wording     tips and reviews in plain words
view        the screen and the keys
layout      where things stand on a table of any size
furniture   the felt, the deck, the totals and the cards left
"""

from arcade_cards.duel import components, systems
from arcade_cards.duel.autopilot import Autopilot
from arcade_cards.duel.commands import analyze, report
from arcade_cards.duel.events import AskForTip
from arcade_cards.duel.options import DuelOptions
from arcade_cards.duel.statistics import DuelStatistics
from arcade_cards.duel.view import DuelView
from arcade_ecs import Game, Seats, Simulation

GAME = Game(
    title="Twenty-One Duel",
    summary="Two people, thirteen cards. Get closer to 21.",
    menu_place=4,
    options=DuelOptions,
    systems=(systems.StartRounds, systems.TakeTurns, systems.PlayComputer, systems.GiveTips),
    view=DuelView,
    autopilot=Autopilot,
    simulation=Simulation(count=10_000, report=report),
    demo_options={"players": ("Ada", "Max"), "deal_speed": 450},
    rounds=True,
    facts=components.facts,
    details=components.figures,
    is_move=lambda action: not isinstance(action, AskForTip),
    remembers=("vs_computer", "players", "scoring", "first_to"),
    asks=("players", "first_to", "vs_computer"),
    menu_options={"first_to": 5},
    statistics=DuelStatistics,
    seats=Seats(2, lambda names: {"players": names, "vs_computer": False}, systems.may_act),
    commands=(analyze,),
)
