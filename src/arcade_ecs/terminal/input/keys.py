"""What input is, and what one character or escape sequence means.

The codes are those of the kitty keyboard protocol, xterm's "Control Sequences" and rxvt's manual.
"""

import re
import sys
import unicodedata
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from msgspec import Struct

from arcade_ecs.view.controls import Mouse

_ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left"}
_FINALS = {
    **_ARROWS,
    **{"H": "home", "F": "end", "Z": "tab", "P": "f1", "Q": "f2", "R": "f3", "S": "f4"},
    **dict.fromkeys("EG", "keypad-5"),  # With Num Lock off. G is the Linux console's.
}
"""Keys by the last character of their sequence."""
FUNCTION_KEY_NUMBERS = (*range(11, 16), *range(17, 22), *range(23, 27), 28, 29, *range(31, 35))
"""The numbers of F1 to F20, with the gaps that they had on the VT220."""
_TILDES = {
    **dict(enumerate(("home", "insert", "delete", "end", "pageup", "pagedown"), start=1)),
    **{7: "home", 8: "end", 57427: "keypad-5"},
    **{code: f"f{number}" for number, code in enumerate(FUNCTION_KEY_NUMBERS, start=1)},
}
"""Keys whose sequence ends in `~`, by their number."""
_CONTROLS = {8: "backspace", 9: "tab", 10: "enter", 13: "enter", 27: "esc", 127: "backspace"}
_KEYPAD_NAMES = (
    *"0123456789./*-+",
    *("enter", "=", ",", "left", "right", "up", "down"),
    *("pageup", "pagedown", "home", "end", "insert", "delete", "keypad-5"),
)
_KITTY_KEYS = {
    **dict(enumerate((f"f{number}" for number in range(13, 36)), start=57376)),
    **dict(enumerate(_KEYPAD_NAMES, start=57399)),
}
_LOCK_AND_SYSTEM_KEYS = ("caps lock", "scroll lock", "num lock", "print screen", "pause", "menu")
_MEDIA_KEYS = (
    *("play", "media pause", "play/pause", "reverse", "stop", "fast forward", "rewind"),
    *("next track", "previous track", "record", "volume down", "volume up", "mute"),
)
_MODIFIER_KEYS = ("shift", "ctrl", "alt", "super", "hyper", "meta")
_KITTY_SYSTEM_KEYS = {
    **dict(enumerate(_LOCK_AND_SYSTEM_KEYS, start=57358)),
    **dict(enumerate(_MEDIA_KEYS, start=57428)),
    **{
        code: f"{name} alone"  # Those on the left, and then those on the right.
        for code, name in enumerate((*_MODIFIER_KEYS, *_MODIFIER_KEYS, "altgr"), start=57441)
    },
}
_RXVT_KEYPAD = {
    **{"w": "home", "x": "up", "y": "pageup"},
    **{"t": "left", "u": "keypad-5", "v": "right"},
    **{"q": "end", "r": "down", "s": "pagedown"},
    **{"p": "insert", "n": "delete"},
}
"""In application mode, rxvt sends the codes of the digits only while Num Lock is off."""
_CTRL_WITH_SYMBOLS = {0: " ", 28: "\\", 29: "]", 30: "^", 31: "_"}
_APPLICATION_KEYPAD = dict(zip("jklmnopqrstuvwxyXMI ", "*+,-./0123456789=\r\t ", strict=True))
_FIRST_GREEK_CHARACTER = "\u0370"
_BUTTONS = {0: "left", 1: "middle", 2: "right", 64: "wheel-up", 65: "wheel-down"}
Phase = Literal["press", "repeat", "release"]
_PHASES: dict[int, Phase] = {2: "repeat", 3: "release"}

# The bits of a key's modifiers.
_SHIFT = 1
ALT = 2
_CTRL = 4
_SUPER_HYPER_META = 8 | 16 | 32
_CAPS_LOCK = 64
_CAPS_AND_NUM_LOCK = _CAPS_LOCK | 128
_TILDE_FINALS = {"~": 0, "$": _SHIFT, "^": _CTRL, "@": _SHIFT | _CTRL}
"""rxvt gives a key's modifiers by another character in the place of `~`."""

# The codes and bits of a mouse report.
_ANY_BUTTON_UP = 3
_MOUSE_MODIFIERS = 4 | 8 | 16
_MOUSE_MOTION = 32
_RXVT_MOTION = 31


@dataclass(frozen=True, slots=True)
class Key:
    name: str
    """Such as `a`, `left`, `shift-left`, `ctrl-c` or `paste`. Letters are in lower case."""
    phase: Phase = "press"
    text: str = ""
    """What the key types, in the case it was typed in."""
    latin: str = ""
    """The US key that this one may stand for: its plain form, or the one at its place.

    Only a key outside ASCII has one, or a symbol of the digit row, as on a French keyboard.
    """
    bare: str = field(default="", compare=False)
    """The name with no modifier, which is the same as the key goes down and as it comes up."""
    has_no_release: bool = field(default=False, compare=False)
    """True if no release will follow this press, whatever the terminal can report.

    That is so for a character that came with no escape sequence, for what an input method types,
    and for a click on a button.
    """


class MouseUp(Struct, frozen=True):
    """A mouse button came up."""

    x: int
    y: int
    button: str = ""
    """Older terminals do not say which."""


class SystemKey(Struct, frozen=True):
    """A press that belongs to the desktop, such as Caps Lock, Shift alone or anything with Super.

    It is no `Key`, so that it closes no dialog. It goes only to `Scene.reserved_key`, so that the
    page for binding keys can say that it cannot be bound.
    """

    name: str


class Focus(Struct, frozen=True):
    """The terminal's window gained or lost the focus."""

    gained: bool


class Background(Struct, frozen=True):
    """The terminal's answer when asked for its background colour."""

    dark: bool


class KeyboardMode(Struct, frozen=True):
    """The terminal's answer when asked which kitty flags are on."""

    reports_releases: bool


class Attributes(Struct, frozen=True):
    """The terminal's answer when asked what it is. All that it sent earlier has then arrived."""

    code: str

    @property
    def reads_control_strings(self) -> bool:
        """Whether the terminal is of a later class than the VT100, and so prints no DCS question.

        Apple's Terminal prints one, and GNU screen hands on its text. Both say they are VT100s.
        """
        return bool(re.match(r"6[1-9](;|$)", self.code))


class ColourDepthAnswer(Struct, frozen=True):
    """The terminal's answer when asked which colour is set, after a 24-bit one was."""

    has_24_bits: bool


InputEvent = (
    Key
    | SystemKey
    | Mouse
    | MouseUp
    | Focus
    | Background
    | KeyboardMode
    | Attributes
    | ColourDepthAnswer
)


def character(code: int, modifiers: int = 0) -> Key | None:
    """A key that came as one plain character."""
    if code in _CTRL_WITH_SYMBOLS:
        return _key(_CTRL_WITH_SYMBOLS[code], modifiers | _CTRL)
    if 0 < code <= 26 and code not in _CONTROLS:
        letter = chr(ord("a") + code - 1)
        return _key(letter, modifiers | _CTRL)
    return _key(_name(code), modifiers)


def console_function_key(letter: str) -> Key | None:
    """`ESC [ [ A` to `ESC [ [ E`: the Linux console's F1 to F5."""
    return _key(f"f{ord(letter) - ord('A') + 1}", 0)


def single_shift(parameters: str, final: str, *, is_rxvt: bool) -> Key | None:
    """`ESC O …`: F1 to F4, arrows and the keypad in application mode, and rxvt's Ctrl+arrows."""
    if is_rxvt and final in _RXVT_KEYPAD:
        return _key(_RXVT_KEYPAD[final], 0)
    if final in _APPLICATION_KEYPAD:
        return character(ord(_APPLICATION_KEYPAD[final]))
    _, _, last_parameter = parameters.rpartition(";")
    name = _ARROWS[final.upper()] if final in "abcd" else _FINALS.get(final, "")
    modifiers, _phase = _modifiers_and_phase(last_parameter)
    return _key(name, modifiers)


def control_sequence(parameters: str, final: str) -> InputEvent | None:
    """`ESC [ …`: most keys, the mouse, the focus and the terminal's answers."""
    if final in "Mm":
        return _mouse_report(parameters, final)
    if parameters.startswith("?"):
        return _answer(parameters.removeprefix("?"), final)
    if final in "IO" and not parameters:
        return Focus(gained=final == "I")
    return _key_report(parameters, final)


def _mouse_report(parameters: str, final: str) -> Mouse | MouseUp | None:
    """In SGR's form, which begins with `<`, or in rxvt's, whose code is 32 more."""
    numbers = [int(number) for number in re.findall(r"[0-9]+", parameters)]
    if len(numbers) != 3:
        return None
    code, column, line = numbers
    if not parameters.startswith("<"):
        code -= 32
    return mouse(code, column, line, is_release=final == "m")


def _answer(parameters: str, final: str) -> KeyboardMode | Attributes | None:
    if final == "u":
        [kitty_flags] = _numbers(parameters, 1)
        return KeyboardMode(reports_releases=bool(kitty_flags & 2))
    if final == "c":
        return Attributes(parameters)
    return None


def _key_report(parameters: str, final: str) -> Key | SystemKey | None:
    """Up to three fields: the key's codes, its modifiers with its phase, and its text."""
    codes_field, _, rest = parameters.partition(";")
    modifiers_field, _, rest = rest.partition(";")
    text_field, _, _ = rest.partition(";")
    code, shifted_code, latin_code = _numbers(codes_field, 3)
    modifiers, phase = _modifiers_and_phase(modifiers_field)
    if code == 27 and final == "~":  # xterm's modifyOtherKeys.
        [key_code] = _numbers(text_field, 1)
        return _key(_name(key_code), modifiers)
    if final == "R" and code > 1:  # No F3, but a report of the cursor's position.
        return None
    name = _TILDES.get(code, "") if final in _TILDE_FINALS else _FINALS.get(final, "")
    if final == "u" and code in _KITTY_SYSTEM_KEYS:
        return SystemKey(_KITTY_SYSTEM_KEYS[code]) if phase == "press" else None
    if modifiers & _SUPER_HYPER_META and phase == "press":
        keycap = _name(code) if final == "u" else name
        return SystemKey(f"super-{_lower_case_name(keycap)}") if keycap else None
    if final == "u":  # The kitty protocol.
        text_codes = _numbers(text_field, text_field.count(":") + 1)
        text = "".join(map(_printable, text_codes))
        if not text:
            text = _text_of_modified_key(code, shifted_code, modifiers)
        key = _key(_name(code) or text, modifiers, phase, text, _printable(latin_code))
        is_from_an_input_method = code == 0
        return replace(key, has_no_release=is_from_an_input_method) if key else None
    if final in "abcdZ":  # rxvt's Shift+arrows, and Shift+Tab.
        return _key(_FINALS[final.upper()], modifiers | _SHIFT, phase)
    return _key(name, modifiers | _TILDE_FINALS.get(final, 0), phase)


def _text_of_modified_key(code: int, shifted_code: int, modifiers: int) -> str:
    """What Shift or Caps Lock makes a key type, where the terminal has not sent its text."""
    held = modifiers & ~_CAPS_AND_NUM_LOCK
    if held == _SHIFT and shifted_code:
        return _printable(shifted_code)
    is_capital = held == _SHIFT or (not held and modifiers & _CAPS_LOCK)
    keycap = _printable(code)
    capital = keycap.upper()
    has_a_capital = capital != keycap and capital.lower() == keycap  # ß has none.
    return capital if is_capital and has_a_capital else ""


def _modifiers_and_phase(parameter: str) -> tuple[int, Phase]:
    """A terminal sends one more than the bits of the modifiers."""
    modifiers_plus_one, phase_code = _numbers(parameter, 2)
    return max(modifiers_plus_one - 1, 0), _PHASES.get(phase_code, "press")


def _key(
    keycap: str, modifiers: int, phase: Phase = "press", typed: str = "", latin: str = ""
) -> Key | None:
    """`keycap` is the key's character or its name. `typed` is its text, if the terminal gave it."""
    if not keycap:
        return None
    bare = _lower_case_name(keycap)
    if phase == "release":
        return Key(bare, phase, bare=bare)
    if modifiers & _SUPER_HYPER_META:
        return None
    if bare in _ARROWS.values():  # A stray Alt or Ctrl must not stop the steering.
        modifiers &= _SHIFT
    if modifiers & ALT and typed.lower() in ("", bare):  # With other text it is a Mac's Option.
        return Key(f"alt-{bare}", phase, bare=bare)
    if modifiers & _CTRL:
        letter = bare if bare.isascii() else latin or bare
        return Key(f"ctrl-{letter}", phase, bare=bare)
    if typed or len(keycap) == 1:
        text = typed or keycap
        name = _lower_case_name(text)
        is_symbol_for_digit = latin.isdigit() and name == bare and not name.isalnum()
        us_key = ""
        if is_symbol_for_digit or not name.isascii():
            us_key = _ascii_form(text) or latin
        # Plain text has no release. For a kitty key, which has one, `_key_report` clears the flag.
        return Key(name, phase, text, us_key, bare, has_no_release=True)
    return Key(f"shift-{bare}" if modifiers & _SHIFT else bare, phase, bare=bare)


def _lower_case_name(text: str) -> str:
    return "space" if text == " " else text.lower()


def _name(code: int) -> str:
    """The name of a key, or its character. Empty if the code is no key's."""
    return _CONTROLS.get(code) or _KITTY_KEYS.get(code) or _printable(code)


def _printable(code: int) -> str:
    """A code's character, if it prints. Every kind of space, even a wide one, is the plain one."""
    if code > sys.maxunicode:
        return ""
    text = chr(code)
    if unicodedata.category(text) == "Zs":
        return " "
    return text if text.isprintable() else ""


def _ascii_form(text: str) -> str:
    """The ASCII key for a full-width character, or for a digit of any script."""
    if len(text) != 1:
        return ""
    if text.isdecimal():
        return str(int(text))
    narrow = unicodedata.normalize("NFKC", text).lower()
    return narrow if unicodedata.east_asian_width(text) == "F" and narrow.isascii() else ""


def is_of_another_script(name: str) -> bool:
    """Whether a key types letters that no Latin keyboard has. `é`, `ª` and `µ` are on some."""
    if not name.isalpha() or name[0] < _FIRST_GREEK_CHARACTER:
        return False
    return "LATIN" not in unicodedata.name(name[0], "")


def _numbers(text: str, count: int) -> list[int]:
    """The first numbers of a field such as `97:65`. One that is missing counts as 0."""
    parts = (text + ":" * count).split(":")[:count]
    return [int(part) if part.isdigit() else 0 for part in parts]


def background(report: str) -> Background | None:
    """Only a plainly dark or plainly light background counts. The first hex digits tell."""
    colour = re.match(r"11;rgba?:([0-9a-f])\w*/([0-9a-f])\w*/([0-9a-f])", report.lower())
    if not colour:
        return None
    brightness = sum(int(digit, 16) for digit in colour.groups())
    if 12 < brightness < 36:
        return None
    return Background(dark=brightness <= 12)


def colour_depth(setting: str) -> ColourDepthAnswer:
    """A terminal with fewer colours gives the nearest that it has, or none."""
    same_colour = re.search(r"\b48[:;]2[:;]([0-9]*:)?1[:;]2[:;]3[;m]", setting)
    return ColourDepthAnswer(has_24_bits=bool(same_colour))


def mouse(code: int, column: int, line: int, *, is_release: bool = False) -> Mouse | MouseUp | None:
    """The event for a mouse report, whose columns and lines count from 1."""
    x, y = column - 1, line - 1
    if code & _MOUSE_MOTION or code == _RXVT_MOTION:
        return Mouse(x, y, "move")
    code &= ~_MOUSE_MODIFIERS
    button: Any = _BUTTONS.get(code, "")
    if code == _ANY_BUTTON_UP or (is_release and code < _ANY_BUTTON_UP):
        return MouseUp(x, y, button)
    return Mouse(x, y, button) if button and not is_release else None
