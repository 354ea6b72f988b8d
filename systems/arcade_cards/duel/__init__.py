"""Twenty-one for two people at one keyboard, with thirteen cards."""

from arcade_cards.duel import components, systems
from arcade_cards.duel.autopilot import Autopilot
from arcade_cards.duel.commands import analyze, report
from arcade_cards.duel.events import AskForTip
from arcade_cards.duel.options import DuelOptions
from arcade_cards.duel.view import DuelView
from arcade_ecs import Game, Simulation

GAME = Game(
    title="Twenty-One Duel",
    summary="Two people, thirteen cards. Get closer to 21.",
    menu_place=3,
    options=DuelOptions,
    systems=(systems.StartRounds, systems.TakeTurns, systems.PlayComputer, systems.GiveTips),
    view=DuelView,
    autopilot=Autopilot,
    simulation=Simulation(count=10_000, report=report),
    rounds=True,
    facts=components.facts,
    details=components.figures,
    is_move=lambda action: not isinstance(action, AskForTip),
    remembers=("vs_computer", "players", "scoring"),
    commands=(analyze,),
)
