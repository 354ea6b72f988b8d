"""Twenty-one for two people, with thirteen cards.

options     what can be set
components  the state of a table
events      what a player can do, and what happens
rules       the systems
solver      the exact value of every position
rivals      the computer's three ways to play
autopilot   a bot that plays perfectly
seen        what another bot sees, and the moves that it may make
screen      the view, its art and its words
commands    `analyze`, and what `simulate` reports
results     what is stored with a round, the statistics and the medals
"""

from collections.abc import Mapping, Sequence

from arcade_cards.duel import components, rules
from arcade_cards.duel.autopilot import Autopilot
from arcade_cards.duel.commands import analyze, report
from arcade_cards.duel.events import AskForTip
from arcade_cards.duel.options import DuelOptions
from arcade_cards.duel.results import MEDALS, DuelStatistics, details_of
from arcade_cards.duel.screen.view import DuelView
from arcade_cards.duel.seen import BOTS
from arcade_ecs import Game, Seats, SharedLists, Simulation


def _options_for_two_people(names: Sequence[str]) -> Mapping[str, object]:
    return {"players": names, "vs_computer": False, "rival": "none"}


GAME = Game(
    title="Twenty-One Duel",
    summary="Two people, thirteen cards. Get closer to 21.",
    menu_place=4,
    options=DuelOptions,
    systems=(rules.StartRounds, rules.TakeTurns, rules.PlayComputer, rules.GiveTips),
    view=DuelView,
    autopilot=Autopilot,
    bots=BOTS,
    simulation=Simulation(count=10_000, report=report),
    demo_options={"players": ("Ada", "Max"), "deal_speed": 450},
    rounds=True,
    facts=components.facts,
    details=details_of,
    is_move=lambda action: not isinstance(action, AskForTip),
    main_options=("rival", "players", "first_to"),
    remembers=("vs_computer", "rival", "players", "scoring", "first_to"),
    asks=("rival",),
    menu_options={"first_to": 5},
    statistics=DuelStatistics,
    medals=MEDALS,
    seats=Seats(2, _options_for_two_people, rules.may_act),
    shared_lists=SharedLists(room_levels=("two players", "two players, blackjack")),
    commands=(analyze,),
)
