"""A small async game engine for the terminal. The names below are its whole public API.

The parts, from the bottom up. Each imports only those before it in this list.

    engine      worlds, systems, events, options and time; no terminal and no files
    view        what a game draws, binds and sounds with; still no terminal
    game        the contract that joins a game's rules to its view
    flags       click options from declared ones
    catalogue   finds installed games
    simulation  lets a bot play many games
    storage     recordings, scores and settings
    report      scores as a table
    session     one game, recorded and scored
    arcade      starts and resumes sessions
    terminal    the prompt_toolkit application
    cli         the command line
"""

from arcade_ecs.catalogue import load_game
from arcade_ecs.engine.errors import BadInput, quoted
from arcade_ecs.engine.events import Action, Event, Finished, Outcome, Result
from arcade_ecs.engine.options import Choice, Number, Option, Options, Speed, Switch
from arcade_ecs.engine.streams import Stream
from arcade_ecs.engine.system import Question, System, on
from arcade_ecs.engine.world import World
from arcade_ecs.flags import command
from arcade_ecs.game import Game, Simulation, Tally
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.controls import Control, Mouse, NewGame
from arcade_ecs.view.text import Text, clock_text, text_width, wrap
from arcade_ecs.view.view import View

__all__ = [
    "Action",
    "BadInput",
    "Canvas",
    "Choice",
    "Control",
    "Event",
    "Finished",
    "Game",
    "Mouse",
    "NewGame",
    "Number",
    "Option",
    "Options",
    "Outcome",
    "Question",
    "Result",
    "Simulation",
    "Speed",
    "Stream",
    "Switch",
    "System",
    "Tally",
    "Text",
    "View",
    "World",
    "clock_text",
    "command",
    "load_game",
    "on",
    "quoted",
    "text_width",
    "wrap",
]
