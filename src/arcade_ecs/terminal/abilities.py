"""What a terminal can show, from the variables that name it."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from arcade_ecs.view.glyphs import Glyphs, can_show_glyphs
from arcade_ecs.view.look_and_sound import Depth, Look, LookAndSound

_NO_COLOUR = re.compile(r"vt[0-9]+.*|.*-(m|mono)")
_FEW_COLOURS = re.compile(r"linux.*|(pc)?ansi|cons25|sun|cygwin|rxvt(-unicode)?|.*-(8|16|88)?color")
_ALL_COLOURS = re.compile(r".*-direct|xterm-(kitty|ghostty)|alacritty|wezterm|foot.*")
_ASKED_DEPTHS: dict[str, Depth] = {"DEPTH_1_BIT": 1, "DEPTH_4_BIT": 4, "DEPTH_8_BIT": 8}
_ASKED_DEPTHS["DEPTH_24_BIT"] = 24
_ASCII_ALONE = re.compile(r"vt[0-9]+.*|(pc)?ansi|cons25|sun")
_UTF_8_LOCALE = re.compile(r"(?i:.*utf-?8.*)|[a-z]{2,3}(_\w+)?(@(?!euro)\w+)?")
"""It names UTF-8, or no codeset, as `en_IN` does. `@euro` stands for ISO 8859-15."""


class Abilities(NamedTuple):
    depth: Depth
    glyphs: Glyphs
    modern: bool
    """Whether it answers or ignores sequences that it does not know. Old ones may print them."""
    depth_is_a_guess: bool = False
    """Whether nothing has settled the depth, so that it is worth asking the terminal."""

    def look(self, wanted: LookAndSound, default_theme: str) -> Look:
        """Scenery needs 256 colours and block characters, and is dark."""
        theme = default_theme if wanted.theme == "default" else wanted.theme
        glyphs = "ascii" if wanted.ascii else self.glyphs
        able = self.depth >= 8 and glyphs == "all" and wanted.theme not in ("light", "monochrome")
        theme = "monochrome" if self.depth == 1 else theme
        motion = not wanted.no_scenery
        return Look(theme, glyphs, self.depth, able and motion, motion, not wanted.no_mouse)


def abilities_of(environment: Mapping[str, str], *encodings: str) -> Abilities:
    """`encodings` are all those that the text passes through on its way to the screen."""
    name = environment.get("TERM", "").lower()
    told = environment.get("COLORTERM", "").lower() in ("truecolor", "24bit")
    told |= bool(_ALL_COLOURS.fullmatch(name)) or _is_windows_terminal(environment)
    depth: Depth = 8
    guess = False
    if environment.get("NO_COLOR") or _NO_COLOUR.fullmatch(name):
        depth = 1
    elif (asked := environment.get("PROMPT_TOOLKIT_COLOR_DEPTH", "")) in _ASKED_DEPTHS:
        depth = _ASKED_DEPTHS[asked]
    elif _FEW_COLOURS.fullmatch(name):
        depth = 4
    elif told and not _may_be_gnu_screen(name, environment):
        depth = 24
    else:
        guess = True
    console, old = name.startswith("linux"), bool(_ASCII_ALONE.fullmatch(name))
    glyphs: Glyphs = "console" if console else "all"
    if old or not all(map(can_show_glyphs, encodings)):
        glyphs = "ascii"
    return Abilities(depth, glyphs, modern=not (console or old), depth_is_a_guess=guess)


def _may_be_gnu_screen(name: str, environment: Mapping[str, str]) -> bool:
    """It scrambles 24-bit colour, and hands on the variables of the terminal around it."""
    return "STY" in environment or (name.startswith("screen") and "TMUX" not in environment)


def _is_windows_terminal(environment: Mapping[str, str]) -> bool:
    return "WT_SESSION" in environment


def abilities_on_windows(
    environment: Mapping[str, str], encoding: str, legacy: bool, passes_answers: bool
) -> Abilities:
    """The `legacy` console has 16 colours. Of all consoles, only Windows Terminal is asked."""
    abilities = abilities_of(environment, encoding)
    return abilities._replace(
        depth=4 if legacy and abilities.depth > 4 else abilities.depth,
        modern=passes_answers and not legacy and _is_windows_terminal(environment),
    )


def abilities_over_ssh(terminal: str, sent: Mapping[str, str]) -> Abilities:
    """A client that names no locale, or no codeset, is taken to read UTF-8."""
    locale = sent.get("LC_ALL") or sent.get("LC_CTYPE") or sent.get("LANG") or "utf8"
    encoding = "utf-8" if _UTF_8_LOCALE.fullmatch(locale[:100]) else "ascii"
    return abilities_of({**sent, "TERM": terminal[:100]}, encoding)
