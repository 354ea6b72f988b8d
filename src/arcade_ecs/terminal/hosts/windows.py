"""Makes a Windows console look like an xterm: its input as VT text, and its whole width in use.

The console's records are read here, and not by prompt_toolkit, whose readers lose the middle
button, which button was released, and any paste that has no line break.
"""

import codecs
import sys
import time
from collections.abc import Iterable
from typing import NamedTuple

from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import Input
from prompt_toolkit.output import Output

from arcade_ecs.terminal.input.decoder import PASTE_BEGINS, PASTE_ENDS, Decoder
from arcade_ecs.terminal.input.keys import FUNCTION_KEY_NUMBERS

PASTE_VARIETY = 3
"""Text that comes at once is a paste if it has so many different characters."""
PASTE_LENGTH = 16
"""Text that comes at once is also a paste if it is so long."""
PASTE_GAP_S = 0.1
"""Text that follows a paste as closely as this is more of it."""

_NAMED_KEYS = {
    33: (5, "~"),  # Page Up
    34: (6, "~"),  # Page Down
    35: (1, "F"),  # End
    36: (1, "H"),  # Home
    37: (1, "D"),  # Left
    38: (1, "A"),  # Up
    39: (1, "C"),  # Right
    40: (1, "B"),  # Down
    45: (2, "~"),  # Insert
    46: (3, "~"),  # Delete
    **{112 + place: (number, "~") for place, number in enumerate(FUNCTION_KEY_NUMBERS)},
}
"""By virtual-key code, the number and the last character of xterm's sequence."""
_BACKSPACE_KEY = 8
_ALT_KEY = 18
# The bits of a key record's modifiers.
_ALT = 1 | 2
_CTRL = 4 | 8
_SHIFT = 16
# The flags of a mouse record.
_MOVED = 1
_WHEELED = 4
_BUTTONS = {1: 0, 4: 1, 2: 2}
"""The console's bit and xterm's number for left, middle and right."""
_NO_BUTTON = 3


class KeyRecord(NamedTuple):
    character: str
    """A UTF-16 unit, or NUL for a key that types nothing."""
    code: int = 0
    modifiers: int = 0
    down: bool = True


class MouseRecord(NamedTuple):
    x: int
    y: int
    buttons: int = 0
    """The buttons that are down. A turn of the wheel towards the user makes this negative."""
    flags: int = 0


class Translator:
    """Turns each read of a console's records into text."""

    def __init__(self) -> None:
        self._buttons = 0
        self._decoder = Decoder()
        """Knows whether a sequence or a marked paste has begun, whose rest is no new paste."""
        self._unfinished_until_s = float("-inf")
        self._paste_until_s = float("-inf")
        self._utf_16 = codecs.getincrementaldecoder("utf-16-le")("ignore")

    def text(self, records: Iterable[KeyRecord | MouseRecord], now_s: float, *, vt: bool) -> str:
        """With `vt`, the console itself spells out sequences, and may mark a paste."""
        in_order = ""
        typed = ""
        mouse_reports = ""
        for record in records:
            if isinstance(record, MouseRecord):
                report = self._mouse(record)
                mouse_reports += report
                in_order += report
            # A character that is not on the keyboard comes as Alt is released.
            elif record.down or record.code == _ALT_KEY:
                unit = record.character.strip("\0").encode("utf-16-le", "surrogatepass")
                character = self._utf_16.decode(unit)
                typed += character
                in_order += _key(record, character)
        if now_s >= self._unfinished_until_s:
            self._decoder.flush()
        if vt and typed and (self._decoder.patience_s() or "\x1b" in typed):
            self._decoder.feed(typed)
            self._unfinished_until_s = now_s + (self._decoder.patience_s() or 0)
        elif typed and (_is_paste(typed) or now_s < self._paste_until_s):
            self._paste_until_s = now_s + PASTE_GAP_S
            return PASTE_BEGINS + typed.replace("\x1b", "") + PASTE_ENDS + mouse_reports
        return in_order

    def _mouse(self, record: MouseRecord) -> str:
        """The SGR mouse reports for what has changed since the last record."""
        place = f"{record.x + 1};{record.y + 1}"
        if record.flags & _WHEELED:
            wheel = 64 if record.buttons > 0 else 65
            return f"\x1b[<{wheel};{place}M"
        changed = self._buttons ^ record.buttons
        self._buttons = record.buttons
        reports = ""
        for bit, number in _BUTTONS.items():
            if changed & bit:
                final = "M" if record.buttons & bit else "m"
                reports += f"\x1b[<{number};{place}{final}"
        if record.flags & _MOVED:
            down = [number for bit, number in _BUTTONS.items() if record.buttons & bit]
            dragged = down[0] if down else _NO_BUTTON
            reports += f"\x1b[<{32 + dragged};{place}M"
        return reports


def _is_paste(text: str) -> bool:
    return len(set(text)) >= PASTE_VARIETY or len(text) >= PASTE_LENGTH


def _key(record: KeyRecord, character: str) -> str:
    """What an xterm sends for a key."""
    if not character and record.code in _NAMED_KEYS:
        return _named_key(record)
    if character == "\t" and record.modifiers & _SHIFT:
        return "\x1b[Z"
    if record.code == _BACKSPACE_KEY:
        character = "\x7f"
    has_alt = record.modifiers & _ALT and not record.modifiers & _CTRL  # With Ctrl it is AltGr.
    return f"\x1b{character}" if character and has_alt else character


def _named_key(record: KeyRecord) -> str:
    number, final = _NAMED_KEYS[record.code]
    xterm_bits = {_SHIFT: 1, _ALT: 2, _CTRL: 4}
    modifiers = sum(bit for mask, bit in xterm_bits.items() if record.modifiers & mask)
    if modifiers:
        return f"\x1b[{number};{modifiers + 1}{final}"
    return f"\x1b[{number}~" if final == "~" else f"\x1b[{final}"


if sys.platform == "win32":
    from ctypes import byref, windll
    from ctypes.wintypes import DWORD, HANDLE

    from prompt_toolkit.input.win32 import Vt100ConsoleInputReader, Win32Input
    from prompt_toolkit.keys import Keys
    from prompt_toolkit.output import defaults
    from prompt_toolkit.output.win32 import Win32Output
    from prompt_toolkit.win32_types import INPUT_RECORD

    _KEY_EVENT = 1
    _MOUSE_EVENT = 2
    _WRAP_AT_END_OF_LINE = 2
    _translator = Translator()  # A process has one console.

    def read_text(source: Input) -> str:
        """The input that is waiting, as an xterm would send it. This never blocks."""
        if not isinstance(source, Win32Input):  # A pipe that was handed in.
            return "".join(
                PASTE_BEGINS + press.data + PASTE_ENDS
                if press.key == Keys.BracketedPaste
                else press.data
                for press in source.read_keys() + source.flush_keys()
            )
        records = _waiting_records(source.handle)
        return _translator.text(records, time.monotonic(), vt=spells_out_sequences(source))

    def spells_out_sequences(source: Input) -> bool:
        """Whether the console sends VT text. Only such a one passes on a terminal's answers."""
        return isinstance(source, Win32Input) and isinstance(
            source.console_input_reader, Vt100ConsoleInputReader
        )

    def _waiting_records(console: HANDLE) -> Iterable[KeyRecord | MouseRecord]:
        count = DWORD()
        windll.kernel32.GetNumberOfConsoleInputEvents(console, byref(count))
        if not count.value:
            return
        records = (INPUT_RECORD * count.value)()
        windll.kernel32.ReadConsoleInputW(console, records, len(records), byref(count))
        for record in records[: count.value]:
            if record.EventType == _KEY_EVENT:
                key = record.Event.KeyEvent
                character = key.uChar.UnicodeChar
                down = bool(key.KeyDown)
                yield KeyRecord(character, key.VirtualKeyCode, key.ControlKeyState, down)
            elif record.EventType == _MOUSE_EVENT:
                mouse = record.Event.MouseEvent
                place = mouse.MousePosition
                yield MouseRecord(place.X, place.Y, mouse.ButtonState, mouse.EventFlags)

    class _WholeConsole(Win32Output):
        """prompt_toolkit gives up the last column so that lines never wrap. This stops the wrap."""

        def get_size(self) -> Size:
            window = self.get_win32_screen_buffer_info().srWindow
            return Size(window.Bottom - window.Top + 1, window.Right - window.Left + 1)

        def disable_autowrap(self) -> None:
            self._wrap(0)

        def enable_autowrap(self) -> None:
            self._wrap(_WRAP_AT_END_OF_LINE)

        def _wrap(self, bit: int) -> None:
            self.flush()
            mode = DWORD()
            windll.kernel32.GetConsoleMode(self.hconsole, byref(mode))
            windll.kernel32.SetConsoleMode(self.hconsole, mode.value & ~_WRAP_AT_END_OF_LINE | bit)

    def create_output() -> Output:
        output = defaults.create_output()
        if isinstance(output, Win32Output):
            return _WholeConsole(sys.stdout, default_color_depth=output.default_color_depth)
        if hasattr(output, "win32_output"):  # A VT output, which asks this one for the size.
            output.win32_output = _WholeConsole(sys.stdout)
        return output
