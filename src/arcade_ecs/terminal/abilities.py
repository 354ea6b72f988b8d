"""What a terminal can show, from the variables that name it."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from prompt_toolkit.output import ColorDepth

from arcade_ecs.view.glyphs import Glyphs, can_show_glyphs

_NO_COLOUR = re.compile(r"vt[0-9]+.*|.*-(m|mono)")
_FEW_COLOURS = re.compile(r"linux.*|(pc)?ansi|cons25|sun|cygwin|rxvt(-unicode)?|.*-(8|16|88)?color")
_ASCII_ALONE = re.compile(r"vt[0-9]+.*|(pc)?ansi|cons25|sun")


class Abilities(NamedTuple):
    depth: ColorDepth
    glyphs: Glyphs
    modern: bool
    """Whether it answers or ignores sequences that it does not know. Old ones may print them."""


def abilities_of(environment: Mapping[str, str], *encodings: str) -> Abilities:
    """`encodings` are all those that the text passes through on its way to the screen."""
    name = environment.get("TERM", "").lower()
    depth = ColorDepth.DEPTH_8_BIT
    if environment.get("NO_COLOR") or _NO_COLOUR.fullmatch(name):
        depth = ColorDepth.DEPTH_1_BIT
    elif (asked := environment.get("PROMPT_TOOLKIT_COLOR_DEPTH")) in list(ColorDepth):
        depth = ColorDepth(asked)
    elif _FEW_COLOURS.fullmatch(name):
        depth = ColorDepth.DEPTH_4_BIT
    console, old = name.startswith("linux"), bool(_ASCII_ALONE.fullmatch(name))
    glyphs: Glyphs = "console" if console else "all"
    if old or not all(map(can_show_glyphs, encodings)):
        glyphs = "ascii"
    return Abilities(depth, glyphs, modern=not (console or old))
