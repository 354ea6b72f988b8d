"""What input is, and what one character or escape sequence means.

The codes are those of the kitty keyboard protocol, xterm's "Control Sequences" and rxvt's manual.
"""

import re
import unicodedata
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from arcade_ecs.view.controls import Mouse

_ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left"}
_FINALS = _ARROWS | {"H": "home", "F": "end", "Z": "tab"}
_TILDES = {1: "home", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown", 7: "home", 8: "end"}
_CONTROLS = {8: "backspace", 9: "tab", 10: "enter", 13: "enter", 27: "esc", 127: "backspace"}
_KITTY_KEYPAD = dict(
    enumerate(
        [
            *"0123456789./*-+",
            *("enter", "=", ",", "left", "right", "up", "down"),
            *("pageup", "pagedown", "home", "end", "", "delete"),
        ],
        57399,
    )
)
_APPLICATION_KEYPAD = dict(zip("jklmnopqrstuvwxyXMI ", "*+,-./0123456789=\r\t ", strict=True))
_BUTTONS = {0: "left", 1: "middle", 2: "right", 64: "wheel-up", 65: "wheel-down"}
_PHASES: dict[int, Any] = {2: "repeat", 3: "release"}
_SHIFT, ALT, _CTRL, _SUPER_HYPER_META = 1, 2, 4, 8 | 16 | 32
_ANY_BUTTON_UP = 3
_MOUSE_MODIFIERS, _MOUSE_MOTION, _RXVT_MOTION = 4 | 8 | 16, 32, 31


@dataclass(frozen=True, slots=True)
class Key:
    name: str
    """Such as `a`, `left`, `shift-left`, `ctrl-c` or `paste`. Letters are in lower case."""
    phase: Literal["press", "repeat", "release"] = "press"
    text: str = ""
    """What it types, in the case it was typed in."""
    latin: str = ""
    """The US key that it stands for: its plain form, or what the terminal says is at its place."""
    bare: str = field(default="", compare=False)
    """Its name with no modifier, which is the same as it goes down and as it comes up."""
    has_release: bool = field(default=False, compare=False)
    """Whether a release may follow. None follows plain text, or what an input method types."""


@dataclass(frozen=True, slots=True)
class MouseUp:
    x: int
    y: int
    button: str = ""
    """Older terminals do not say which."""


class Focus(NamedTuple):
    gained: bool


class Background(NamedTuple):
    """The terminal's answer when asked for its background colour."""

    dark: bool


class KeyboardMode(NamedTuple):
    """The terminal's answer when asked which kitty flags are on."""

    reports_releases: bool


class Attributes(NamedTuple):
    """The terminal's answer when asked what it is. All that it sent earlier has then arrived."""

    code: str

    @property
    def reads_control_strings(self) -> bool:
        """Whether it is of a class after the VT100's, and so will not print a DCS question.

        Apple's Terminal prints one, and GNU screen hands on its text. Both say they are VT100s.
        """
        return bool(re.match(r"6[1-9](;|$)", self.code))


class Pen(NamedTuple):
    """The terminal's answer when asked which colour is set, after a 24-bit one was."""

    has_24_bits: bool


InputEvent = Key | Mouse | MouseUp | Focus | Background | KeyboardMode | Attributes | Pen


def character(code: int, held: int = 0) -> Key | None:
    """A key that came as one plain character."""
    if 0 < code <= 26 and code not in _CONTROLS:
        code, held = code + 96, held | _CTRL
    return _key(_name(code), held)


def single_shift(parameters: str, final: str) -> Key | None:
    """`ESC O …`: arrows and the keypad in their application modes, and rxvt's Ctrl+arrows."""
    if final in _APPLICATION_KEYPAD:
        return character(ord(_APPLICATION_KEYPAD[final]))
    modifiers = _numbers(parameters.rpartition(";")[2], 1)[0]
    name = _ARROWS[final.upper()] if final in "abcd" else _FINALS.get(final, "")
    return _key(name, max(modifiers - 1, 0))


def control_sequence(parameters: str, final: str) -> InputEvent | None:
    """`ESC [ …`: most keys, the mouse, the focus and the terminal's answers."""
    if final in "Mm":
        numbers = [int(number) for number in re.findall(r"[0-9]+", parameters)]
        if len(numbers) != 3:
            return None
        return mouse(
            numbers[0] - (0 if parameters.startswith("<") else 32),
            numbers[1],
            numbers[2],
            final == "m",
        )
    if parameters.startswith("?"):
        if final == "u":
            return KeyboardMode(bool(_numbers(parameters[1:], 1)[0] & 2))
        return Attributes(parameters[1:]) if final == "c" else None
    if final in "IO" and not parameters:
        return Focus(final == "I")
    codes, modifiers, typed, *_ = (*parameters.split(";"), "", "")
    code, shifted, latin = _numbers(codes, 3)
    held, phase = _numbers(modifiers, 2)
    held, phase = max(held - 1, 0), _PHASES.get(phase, "press")
    if (code, final) == (27, "~"):  # xterm's modifyOtherKeys.
        return _key(_name(_numbers(typed, 1)[0]), held)
    if final == "u":
        text = "".join(map(_printable, _numbers(typed, typed.count(":") + 1)))
        text = text or _printable(shifted) * (held & ~(64 | 128) == _SHIFT)
        key = _key(_name(code) or text, held, phase, text, _printable(latin))
        return replace(key, has_release=True) if key and code else key
    if final in "abcdZ":  # rxvt's Shift+arrows, and Shift+Tab.
        return _key(_FINALS[final.upper()], held | _SHIFT, phase)
    return _key(_TILDES.get(code, "") if final == "~" else _FINALS.get(final, ""), held, phase)


def _key(own: str, held: int, phase: Any = "press", typed: str = "", latin: str = "") -> Key | None:
    """`own` is the key's character or its name. `typed` is its text, if the terminal gave one."""
    if not own:
        return None
    name = bare = "space" if own == " " else own.lower()
    if phase == "release":
        return Key(name, phase, bare=bare)
    if held & _SUPER_HYPER_META:
        return None
    if name in _ARROWS.values():  # A stray Alt or Ctrl must not stop the steering.
        held &= _SHIFT
    if held & ALT and typed.lower() in ("", name):  # With other text it is a Mac's Option key.
        return Key(f"alt-{name}", phase, bare=bare)
    if held & _CTRL:
        return Key(f"ctrl-{name if name.isascii() else latin or name}", phase, bare=bare)
    if text := typed or (own if len(own) == 1 else ""):
        name = "space" if text == " " else text.lower()
        return Key(name, phase, text, "" if name.isascii() else _plain(text) or latin, bare)
    return Key(f"shift-{name}" if held & _SHIFT else name, phase, bare=bare)


def _name(code: int) -> str:
    return _CONTROLS.get(code) or _KITTY_KEYPAD.get(code) or _printable(code)


def _printable(code: int) -> str:
    """Every kind of space, such as an input method's wide one, is the plain one."""
    if code >= 0x110000:
        return ""
    if unicodedata.category(text := chr(code)) == "Zs":
        return " "
    return text if text.isprintable() else ""


def _plain(text: str) -> str:
    """The ASCII key for a full-width character, or for a digit of any script."""
    if len(text) != 1:
        return ""
    if text.isdecimal():
        return str(int(text))
    narrow = unicodedata.normalize("NFKC", text).lower()
    return narrow if unicodedata.east_asian_width(text) == "F" and narrow.isascii() else ""


def _numbers(text: str, count: int) -> list[int]:
    parts = (text + ":" * count).split(":")[:count]
    return [int(part) if part.isdigit() else 0 for part in parts]


def background(report: str) -> Background | None:
    """Only a plainly dark or plainly light background counts. The first hex digits tell."""
    colour = re.match(r"11;rgba?:([0-9a-f])\w*/([0-9a-f])\w*/([0-9a-f])", report.lower())
    if colour and not 12 < (brightness := sum(int(digit, 16) for digit in colour.groups())) < 36:
        return Background(dark=brightness <= 12)
    return None


def pen(setting: str) -> Pen:
    """A terminal with fewer colours gives the nearest that it has, or none."""
    return Pen(bool(re.search(r"\b48[:;]2[:;]([0-9]*:)?1[:;]2[:;]3[;m]", setting)))


def mouse(code: int, column: int, line: int, up: bool = False) -> Mouse | MouseUp | None:
    if code & _MOUSE_MOTION or code == _RXVT_MOTION:
        return Mouse(column - 1, line - 1, "move")
    code &= ~_MOUSE_MODIFIERS
    button: Any = _BUTTONS.get(code, "")
    if code == _ANY_BUTTON_UP or (up and code < _ANY_BUTTON_UP):
        return MouseUp(column - 1, line - 1, button)
    return Mouse(column - 1, line - 1, button) if button and not up else None
