"""Later releases must keep every public name working, so none is added by accident."""

import re
from dataclasses import fields
from pathlib import Path

import arcade_ecs
from arcade_ecs import gym, testing

REFERENCE = (Path(__file__).parents[2] / "docs/reference.md").read_text("utf-8")
EVERY_GAMES = """
    Game System on Action Event World Stream Outcome Result Finished Options Choice Number Speed
    Switch BadInput View Control Mouse Canvas Text
"""
OPTIONAL = """
    Handler Labels Outcomes Scores Span File Option Traits OptionsT quoted Slider Steer
    Direction Nudge Glide Hold Release STEERING colour mix gradient NIGHT Pixels Dots lettering
    text_width wrap clock_text percent overlap Rectangle
    Area Button draw_buttons draw_lines draw_headline
    draw_sky draw_fireworks draw_sparks NewGame Save Afterwards Reply Question Clock Kept
    Statistics DetailsChanged Played Review Remark Medal Sharing Simulation Tally Bots Feature
    load_game command Seats SharedLists
"""
GAMES_FIELDS = """
    title summary systems view options lower_is_better rounds timed give_up is_lesson
    facts revision is_move keeps
    menu_place main_options remembers asks menu_options demo_options
    details statistics review medals sharing
    autopilot simulation bots commands subgames part_of argument seats shared_lists server_check
"""


def test_the_public_names_are_these_and_every_games_come_first():
    assert arcade_ecs.__all__ == (EVERY_GAMES + OPTIONAL).split()
    assert testing.__all__ == ["Cell", "Pilot", "Rgb", "check", "play"]
    assert gym.__all__ == ["ArcadeEnv"]


def test_the_package_holds_no_public_name_that_it_does_not_list():
    held = {name for name, value in vars(arcade_ecs).items() if type(value) is not type(re)}
    assert {name for name in held if not name.startswith("_")} == set(arcade_ecs.__all__)


def test_a_game_has_these_fields():
    assert [field.name for field in fields(arcade_ecs.Game)] == GAMES_FIELDS.split()


def test_the_reference_begins_with_the_names_that_every_game_uses():
    opening, _, _ = REFERENCE.partition("\n## ")
    table = opening[opening.index("\n|") :]
    assert re.findall(r"`(\w+)`", table) == EVERY_GAMES.split()


def test_the_reference_shows_a_games_fields_in_their_own_order():
    blocks = re.findall(r"^class Game:.*\n((?:    .*\n)+)", REFERENCE, re.MULTILINE)
    assert re.findall(r"^    (\w+):", "".join(blocks), re.MULTILINE) == GAMES_FIELDS.split()
