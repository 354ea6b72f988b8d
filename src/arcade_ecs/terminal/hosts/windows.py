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

PASTE_VARIETY, PASTE_LENGTH = 3, 16
"""Text that comes at once is a paste if it has so many different characters, or is so long."""
PASTE_GAP_S = 0.1
"""Text that follows a paste as closely as this is more of it."""

# Virtual-key codes, and the number and last letter of xterm's sequence for each.
_NAMED_KEYS = {33: "5~", 34: "6~", 35: "1F", 36: "1H", 37: "1D", 38: "1A", 39: "1C", 40: "1B"}
_NAMED_KEYS |= {45: "2~", 46: "3~"}
_BACKSPACE_KEY, _ALT_KEY = 8, 18
_ALT, _CTRL, _SHIFT = 1 | 2, 4 | 8, 16
_BUTTONS = {1: 0, 4: 1, 2: 2}
"""The console's bit and xterm's number for left, middle and right."""
_MOVED, _WHEELED = 1, 4


class KeyRecord(NamedTuple):
    character: str
    """One UTF-16 unit, or NUL for a key that types nothing."""
    code: int = 0
    modifiers: int = 0
    down: bool = True


class MouseRecord(NamedTuple):
    x: int
    y: int
    buttons: int = 0
    """Those that are down. A turn of the wheel towards the user makes it negative."""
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

    def text(self, records: Iterable[KeyRecord | MouseRecord], vt: bool, now_s: float) -> str:
        """With `vt`, the console itself spells out sequences, and may mark a paste."""
        everything, typed, mouse = [], [], []
        for record in records:
            if isinstance(record, MouseRecord):
                mouse.append(self._mouse(record))
                everything.append(mouse[-1])
            # A character that is not on the keyboard comes as Alt is released.
            elif record.down or record.code == _ALT_KEY:
                unit = record.character.strip("\0").encode("utf-16-le", "surrogatepass")
                typed.append(self._utf_16.decode(unit))
                everything.append(_key(record, typed[-1]))
        text = "".join(typed)
        if now_s >= self._unfinished_until_s:
            self._decoder.flush()
        if vt and text and (self._decoder.patience_s() or "\x1b" in text):
            self._decoder.feed(text)
            self._unfinished_until_s = now_s + (self._decoder.patience_s() or 0)
        elif text and (_is_paste(text) or now_s < self._paste_until_s):
            self._paste_until_s = now_s + PASTE_GAP_S
            return PASTE_BEGINS + text.replace("\x1b", "") + PASTE_ENDS + "".join(mouse)
        return "".join(everything)

    def _mouse(self, record: MouseRecord) -> str:
        place = f"{record.x + 1};{record.y + 1}"
        if record.flags & _WHEELED:
            return f"\x1b[<{64 if record.buttons > 0 else 65};{place}M"
        changed, self._buttons = self._buttons ^ record.buttons, record.buttons
        reports = [
            f"\x1b[<{number};{place}{'M' if record.buttons & bit else 'm'}"
            for bit, number in _BUTTONS.items()
            if changed & bit
        ]
        if record.flags & _MOVED:
            held = next((number for bit, number in _BUTTONS.items() if record.buttons & bit), 3)
            reports.append(f"\x1b[<{32 + held};{place}M")
        return "".join(reports)


def _is_paste(text: str) -> bool:
    return len(set(text)) >= PASTE_VARIETY or len(text) >= PASTE_LENGTH


def _key(record: KeyRecord, character: str) -> str:
    shift, alt, ctrl = (bool(record.modifiers & mask) for mask in (_SHIFT, _ALT, _CTRL))
    if not character and record.code in _NAMED_KEYS:
        number, final = list(_NAMED_KEYS[record.code])
        if held := shift + 2 * alt + 4 * ctrl:
            return f"\x1b[{number};{held + 1}{final}"
        return f"\x1b[{number}~" if final == "~" else f"\x1b[{final}"
    if character == "\t" and shift:
        return "\x1b[Z"
    if record.code == _BACKSPACE_KEY:
        character = "\x7f"
    return f"\x1b{character}" if character and alt and not ctrl else character  # Both are AltGr.


if sys.platform == "win32":
    from ctypes import byref, windll
    from ctypes.wintypes import DWORD, HANDLE

    from prompt_toolkit.input.win32 import Vt100ConsoleInputReader, Win32Input
    from prompt_toolkit.keys import Keys
    from prompt_toolkit.output import defaults
    from prompt_toolkit.output.win32 import Win32Output
    from prompt_toolkit.win32_types import INPUT_RECORD

    _KEY_EVENT, _MOUSE_EVENT = 1, 2
    _WRAP_AT_END_OF_LINE = 2
    _translator = Translator()  # A process has one console.

    def read_text(real: Input) -> str:
        """What is waiting, as an xterm would send it. It never blocks."""
        if not isinstance(real, Win32Input):  # A pipe that was handed in.
            return "".join(
                PASTE_BEGINS + press.data + PASTE_ENDS
                if press.key == Keys.BracketedPaste
                else press.data
                for press in real.read_keys() + real.flush_keys()
            )
        return _translator.text(_waiting(real.handle), spells_out_sequences(real), time.monotonic())

    def spells_out_sequences(real: Input) -> bool:
        """Only such a console passes on a terminal's answers."""
        return isinstance(real, Win32Input) and isinstance(
            real.console_input_reader, Vt100ConsoleInputReader
        )

    def _waiting(console: HANDLE) -> Iterable[KeyRecord | MouseRecord]:
        count = DWORD()
        windll.kernel32.GetNumberOfConsoleInputEvents(console, byref(count))
        if not count.value:
            return
        records = (INPUT_RECORD * count.value)()
        windll.kernel32.ReadConsoleInputW(console, records, len(records), byref(count))
        for record in records[: count.value]:
            if record.EventType == _KEY_EVENT:
                key = record.Event.KeyEvent
                character, down = key.uChar.UnicodeChar, bool(key.KeyDown)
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
            windll.kernel32.GetConsoleMode(self.hconsole, byref(mode := DWORD()))
            windll.kernel32.SetConsoleMode(self.hconsole, mode.value & ~_WRAP_AT_END_OF_LINE | bit)

    def create_output() -> Output:
        output = defaults.create_output()
        if isinstance(output, Win32Output):
            return _WholeConsole(sys.stdout, default_color_depth=output.default_color_depth)
        if hasattr(output, "win32_output"):  # It writes VT text, and asks this for the size.
            output.win32_output = _WholeConsole(sys.stdout)
        return output
