"""Turns what a terminal sends into key and mouse events, the kitty keyboard protocol included."""

import re
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from arcade_ecs.view.controls import Mouse

# Flags 1, 2 and 4: unambiguous Esc, release events, and Latin names for other layouts' keys.
# The query's answer tells us that releases will come. Other terminals ignore all three sequences.
KITTY_ON = "\x1b[>7u\x1b[?u"
KITTY_OFF = "\x1b[<u"
ASK_BACKGROUND = "\x1b]11;?\x1b\\"

ESC_WAIT_S = 0.04
"""How long a lone Esc may be the start of a longer sequence."""
SEQUENCE_WAIT_S = 1.0
"""How long the rest of a sequence, or of a paste, may take to come."""

_TOKEN = re.compile(
    r"\x1b\[M(?P<x10>...)"
    r"|(?P<cut_short>\x1b\[(?:M.?.?|\[)\Z)"
    r"|(?P<linux_function_key>\x1b\[\[[A-E])"
    r"|\x1b[\[O](?P<parameters>[0-?]{0,64})(?P<final>[$@-~])"
    r"|\x1b\](?P<report>[ -~]{0,64})(?:\x07|\x1b\\)"
    r"|(?P<unfinished>\x1b(?:\[[0-?]{0,64}|\][0-9][ -~]{0,63}\x1b?|[O\]])?\Z)"
    r"|\x1b?(?P<plain>[^\x1b])"  # Alt is ignored: it must not count as Esc.
    r"|\x1b",
    re.DOTALL,
)
_FINALS = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end", "Z": "tab"}
_TILDES = {1: "home", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown", 7: "home", 8: "end"}
_CODES = {8: "backspace", 9: "tab", 10: "enter", 13: "enter", 27: "esc", 32: "space"}
_CODES |= {127: "backspace", 57414: "enter", 57417: "left", 57418: "right", 57419: "up"}
_CODES |= {57420: "down"} | {57399 + digit: str(digit) for digit in range(10)}
_BUTTONS: dict[int, str] = {0: "left", 1: "middle", 2: "right", 64: "wheel-up", 65: "wheel-down"}
_SHIFT, _CTRL = 1, 4
_MOUSE_MODIFIERS, _MOUSE_MOTION = 4 | 8 | 16, 32


class Key(NamedTuple):
    name: str
    """Such as `a`, `left`, `shift-left` or `ctrl-c`. Letters are in lower case."""
    phase: Literal["press", "repeat", "release"] = "press"
    text: str = ""
    """What it types, in the case it was typed in."""

    @property
    def bare(self) -> str:
        """Its name with no modifier, which is all that a release reports."""
        return self.name.removeprefix("shift-").removeprefix("ctrl-")


class Background(NamedTuple):
    """The terminal's answer to `ASK_BACKGROUND`."""

    dark: bool


InputEvent = Key | Mouse | Background


class _Mode(NamedTuple):
    """The terminal says what the input after this is like."""

    name: Literal["pasting", "releases"]
    on: bool


class Decoder:
    def __init__(self) -> None:
        self.reports_releases = self._pasting = False
        self._unfinished = ""

    def feed(self, data: str) -> list[InputEvent]:
        """The events that this completes. Pasted text can fill a form, but plays nothing."""
        tokens, self._unfinished = _split(self._unfinished + data)
        events: list[InputEvent] = []
        for token in tokens:
            if isinstance(token, _Mode):
                if token.name == "pasting":
                    self._pasting = token.on
                else:
                    self.reports_releases = token.on
            elif not self._pasting:
                events.append(token)
                self.reports_releases |= isinstance(token, Key) and token.phase != "press"
            elif isinstance(token, Key) and token.text:
                events.append(Key("paste", text=token.text))
        return events

    def patience_s(self) -> float | None:
        """How long to wait for more before a `flush`, if anything is unfinished."""
        if self._pasting or len(self._unfinished) > 2:
            return SEQUENCE_WAIT_S
        return ESC_WAIT_S if self._unfinished else None

    def flush(self) -> list[InputEvent]:
        """Nothing followed in time. A lone escape was Esc, and anything else is dropped."""
        lone = self._unfinished == "\x1b" and not self._pasting
        self._unfinished, self._pasting = "", False
        return [Key("esc")] if lone else []


@lru_cache(256)  # A player presses the same few keys again and again.
def _split(data: str) -> tuple[tuple[InputEvent | _Mode, ...], str]:
    found: list[InputEvent | _Mode | None] = []
    unfinished = ""
    for token in _TOKEN.finditer(data):
        if token["final"]:
            found.append(_sequence(token["parameters"], token["final"]))
        elif token["plain"]:
            found.append(_character(ord(token["plain"])))
        elif token["x10"]:
            found.append(_mouse(*(ord(byte) - 32 for byte in token["x10"])))
        elif token["report"] is not None:
            found.append(_background(token["report"]))
        elif token["unfinished"] or token["cut_short"]:
            unfinished = token[0]
        elif not token["linux_function_key"]:
            found.append(Key("esc"))
    return tuple(filter(None, found)), unfinished


def _sequence(parameters: str, final: str) -> Key | Mouse | _Mode | None:
    if final in "Mm":
        numbers = [int(number) for number in re.findall(r"[0-9]+", parameters)]
        is_press = final == "M" and parameters.startswith("<") and len(numbers) == 3
        return _mouse(*numbers) if is_press else None
    if parameters.startswith("?"):
        flags = parameters[1:]
        return _Mode("releases", bool(int(flags) & 2)) if final == "u" and flags.isdigit() else None
    if final == "~" and parameters in ("200", "201"):
        return _Mode("pasting", parameters == "200")
    codes, modifiers, *_ = (*parameters.split(";"), "")
    code, _, latin = _numbers(codes, 3)
    held, phase = _numbers(modifiers, 2)
    held = max(held - 1, 0)
    if final == "u":
        key = _character(latin if latin and held & _CTRL else code)
    else:
        name = _TILDES.get(code) if final == "~" else _FINALS.get(final.upper())
        key = Key(name) if name else None
        held |= _SHIFT if final in "abcdZ" else 0  # rxvt's shifted arrows, and Shift+Tab.
    if key is None:
        return None
    if phase == 3:
        return Key(key.name, "release")
    if held & _CTRL and len(key.name) == 1:
        key = Key("ctrl-" + key.name)
    elif held & _SHIFT and not key.text:
        key = Key("shift-" + key.name)
    return key._replace(phase="repeat") if phase == 2 else key


def _numbers(text: str, count: int) -> list[int]:
    parts = (text + ":" * count).split(":")[:count]
    return [int(part) if part.isdigit() else 0 for part in parts]


def _character(code: int) -> Key | None:
    if code in _CODES:
        name = _CODES[code]
        return Key(name, text=" " if name == "space" else name if name.isdigit() else "")
    if 0 < code <= 26:
        return Key("ctrl-" + chr(code + 96))
    if code < 0x110000 and chr(code).isprintable():
        return Key(chr(code).lower(), text=chr(code))
    return None


def _background(report: str) -> Background | None:
    """Only a plainly dark or plainly light background counts. The first hex digits tell."""
    colour = re.match(r"11;rgba?:([0-9a-f])\w*/([0-9a-f])\w*/([0-9a-f])", report.lower())
    if colour and not 12 < (brightness := sum(int(digit, 16) for digit in colour.groups())) < 36:
        return Background(dark=brightness <= 12)
    return None


def _mouse(code: int, column: int, line: int) -> Mouse | None:
    button: Any = "move" if code & _MOUSE_MOTION else _BUTTONS.get(code & ~_MOUSE_MODIFIERS)
    return Mouse(column - 1, line - 1, button) if button else None
