"""What a terminal can show, from the variables that name it."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from arcade_ecs.view.glyphs import Glyphs, can_show_glyphs
from arcade_ecs.view.look_and_sound import Depth, Look, LookAndSound

_NO_COLOUR = re.compile(r"vt[0-9]+.*|.*-(m|mono)")
_FEW_COLOURS = re.compile(r"linux.*|(pc)?ansi|cons25|sun|cygwin|rxvt(-unicode)?|.*-(8|16|88)?color")
_ALL_COLOURS = re.compile(r".*-direct|xterm-(kitty|ghostty)|alacritty|wezterm|foot.*")
_ASKED_DEPTHS: dict[str, Depth] = {
    "DEPTH_1_BIT": 1,
    "DEPTH_4_BIT": 4,
    "DEPTH_8_BIT": 8,
    "DEPTH_24_BIT": 24,
}
_ASCII_ALONE = re.compile(r"vt[0-9]+.*|(pc)?ansi|cons25|sun")
_UTF_8_LOCALE = r"(?i:.*utf-?8.*)|[a-z]{2,3}(_\w+)?(@(?!euro)\w+)?"
"""A locale that names UTF-8, or no codeset, as `en_IN` does. `@euro` stands for ISO 8859-15."""


class Abilities(NamedTuple):
    """What one terminal can show and understand."""

    depth: Depth
    glyphs: Glyphs
    modern: bool
    """Whether the terminal ignores sequences that it does not know. Old ones may print them."""
    depth_is_a_guess: bool = False
    """Whether nothing has settled the depth, so that it is worth asking the terminal."""
    is_rxvt: bool = False
    """Whether the keypad's codes have rxvt's meaning."""

    def look(self, wanted: LookAndSound, default_theme: str) -> Look:
        """The nearest to what the player wants that this terminal can show."""
        theme = default_theme if wanted.theme == "default" else wanted.theme
        if self.depth == 1:
            theme = "monochrome"
        glyphs = "ascii" if wanted.ascii else self.glyphs
        # Scenery needs 256 colours and block characters, and is dark.
        can_show_scenery = self.depth >= 8 and glyphs == "all"
        suits_scenery = wanted.theme not in ("light", "monochrome")
        return Look(
            theme,
            glyphs,
            self.depth,
            scenery=can_show_scenery and suits_scenery and not wanted.no_scenery,
            motion=not wanted.no_scenery,
            mouse=not wanted.no_mouse,
        )


def abilities_of(environment: Mapping[str, str], *encodings: str) -> Abilities:
    """`encodings` are all those that the text passes through on its way to the screen."""
    name = environment.get("TERM", "").lower()
    is_linux_console = name.startswith("linux")
    is_old = bool(_ASCII_ALONE.fullmatch(name))
    glyphs: Glyphs = "console" if is_linux_console else "all"
    if is_old or not all(map(can_show_glyphs, encodings)):
        glyphs = "ascii"
    depth = _known_depth(name, environment)
    return Abilities(
        depth or 8,
        glyphs,
        modern=not (is_linux_console or is_old),
        depth_is_a_guess=depth is None,
        is_rxvt=name.startswith("rxvt"),
    )


def _known_depth(name: str, environment: Mapping[str, str]) -> Depth | None:
    """The depth that the variables settle, if they do."""
    if environment.get("NO_COLOR") or _NO_COLOUR.fullmatch(name):
        return 1
    asked = environment.get("PROMPT_TOOLKIT_COLOR_DEPTH", "")
    if asked in _ASKED_DEPTHS:
        return _ASKED_DEPTHS[asked]
    if _FEW_COLOURS.fullmatch(name):
        return 4
    claims_24_bits = (
        environment.get("COLORTERM", "").lower() in ("truecolor", "24bit")
        or _ALL_COLOURS.fullmatch(name)
        or _is_windows_terminal(environment)
    )
    if claims_24_bits and not _may_be_gnu_screen(name, environment):
        return 24
    return None


def _may_be_gnu_screen(name: str, environment: Mapping[str, str]) -> bool:
    """GNU screen scrambles 24-bit colour, and hands on the variables of the terminal around it."""
    return "STY" in environment or (name.startswith("screen") and "TMUX" not in environment)


def _is_windows_terminal(environment: Mapping[str, str]) -> bool:
    return "WT_SESSION" in environment


def abilities_on_windows(
    environment: Mapping[str, str], encoding: str, *, legacy: bool, passes_answers: bool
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
    encoding = "utf-8" if re.fullmatch(_UTF_8_LOCALE, locale[:100]) else "ascii"
    return abilities_of({**sent, "TERM": terminal[:100]}, encoding)
