"""A small async game engine for the terminal. Its public API is these names, `testing` and `gym`.

The parts, from the bottom up. Each imports only those before it in this list.

    engine       worlds, systems, events, options and time; no terminal and no files
    view         what a game draws, binds and sounds with; still no terminal
    games        the contract that joins a game's rules to its view, and how games are found
    pictures     a frame as a still picture, or in an animated GIF
    storage      recordings and the database
    settings     config.toml
    player       one player's arcade: sessions, each with its world, clock and recording
    server       what the players of one server share: rooms, top tens and watching
    terminal     the prompt_toolkit application, which knows no server
    workshop     what `run --watch` adds to it: reloading, errors and the inspector
    hosts        what owns the process and the connection
    cli          the command line, and beside it `testing` for tests and `gym` for learners
"""

from arcade_ecs.contract.bots import Bots, Feature
from arcade_ecs.contract.catalogue import load_game
from arcade_ecs.contract.flags import command
from arcade_ecs.contract.game import Game, Kept
from arcade_ecs.contract.results import Medal, Played, Remark, Review, Sharing, Statistics
from arcade_ecs.contract.serving import Seats, SharedLists
from arcade_ecs.contract.simulation import Simulation, Tally
from arcade_ecs.engine.clock import Clock
from arcade_ecs.engine.errors import BadInput, quoted
from arcade_ecs.engine.events import Action, DetailsChanged, Event, Finished, Outcome, Result
from arcade_ecs.engine.options import Choice, File, Number, Option, Options, Speed, Switch, Traits
from arcade_ecs.engine.results import Labels, Outcomes, Scores
from arcade_ecs.engine.steering import Direction, Glide, Hold, Nudge, Release, Slider, Steer
from arcade_ecs.engine.streams import Stream
from arcade_ecs.engine.system import Handler, OptionsT, Question, System, on
from arcade_ecs.engine.world import World
from arcade_ecs.view.buttons import Button, draw_buttons
from arcade_ecs.view.canvas import Area, Canvas
from arcade_ecs.view.colours import colour, gradient, mix
from arcade_ecs.view.controls import STEERING, Afterwards, Control, Mouse, NewGame, Reply, Save
from arcade_ecs.view.pixels import Dots, Pixels
from arcade_ecs.view.scenery import draw_fireworks, draw_sky, draw_sparks
from arcade_ecs.view.signs import draw_headline, draw_lines, lettering
from arcade_ecs.view.text import Span, Text, clock_text, percent, text_width, wrap
from arcade_ecs.view.themes import NIGHT
from arcade_ecs.view.view import View

__all__ = [
    "NIGHT",
    "STEERING",
    "Action",
    "Afterwards",
    "Area",
    "BadInput",
    "Bots",
    "Button",
    "Canvas",
    "Choice",
    "Clock",
    "Control",
    "DetailsChanged",
    "Direction",
    "Dots",
    "Event",
    "Feature",
    "File",
    "Finished",
    "Game",
    "Glide",
    "Handler",
    "Hold",
    "Kept",
    "Labels",
    "Medal",
    "Mouse",
    "NewGame",
    "Nudge",
    "Number",
    "Option",
    "Options",
    "OptionsT",
    "Outcome",
    "Outcomes",
    "Pixels",
    "Played",
    "Question",
    "Release",
    "Remark",
    "Reply",
    "Result",
    "Review",
    "Save",
    "Scores",
    "Seats",
    "SharedLists",
    "Sharing",
    "Simulation",
    "Slider",
    "Span",
    "Speed",
    "Statistics",
    "Steer",
    "Stream",
    "Switch",
    "System",
    "Tally",
    "Text",
    "Traits",
    "View",
    "World",
    "clock_text",
    "colour",
    "command",
    "draw_buttons",
    "draw_fireworks",
    "draw_headline",
    "draw_lines",
    "draw_sky",
    "draw_sparks",
    "gradient",
    "lettering",
    "load_game",
    "mix",
    "on",
    "percent",
    "quoted",
    "text_width",
    "wrap",
]
