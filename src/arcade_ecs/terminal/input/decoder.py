"""Cuts what a terminal sends into characters, sequences and pastes, however it is split up."""

import re
from collections.abc import Callable
from functools import cache, lru_cache, partial

from arcade_ecs.terminal.input import keys
from arcade_ecs.terminal.input.keys import InputEvent, Key

ESC_WAIT_S = 0.04
"""How long a lone Esc may be the start of a longer sequence."""
SEQUENCE_WAIT_S = 1.0
"""How long the rest of a sequence, or of a paste, may take to come."""
LONGEST_PASTE = 4096
"""Characters of a paste past this many are dropped."""

PASTE_BEGINS = "\x1b[200~"
PASTE_ENDS = "\x1b[201~"
_START_OF_A_SEQUENCE = (
    r"\[M.?.?"  # The oldest kind of mouse report.
    r"|\[\["  # The Linux console's function keys.
    r"|\x1b(?:O|\[[0-9]{0,2})?"  # rxvt's Alt+named key.
    r"|[\[O][0-?]{0,256}"  # CSI and SS3.
    r"|\](?:[0-9][ -~]{0,63}\x1b?)?"  # OSC.
    r"|P[01]?(?:\$(?:r[ -~]{0,256}\x1b?)?)?"  # DECRPSS.
)
"""What may follow an Esc, in a sequence of `_TOKEN` whose end has not come yet."""
_TOKEN = re.compile(
    r"\x1b\[\[(?P<console>[A-E])"  # The Linux console's function keys.
    r"|(?P<ignored>\x1b(?=\x1b(?:[\[O][A-Da-d]|\[[0-9]{1,2}[~$^@])))"  # rxvt's Alt+named key.
    r"|\x1b\[M(?P<x10>...)"  # The oldest kind of mouse report.
    rf"|(?P<unfinished>\x1b(?:{_START_OF_A_SEQUENCE})?\Z)"  # At the very end of the text.
    r"|\x1b(?P<introducer>[\[O])(?P<parameters>[0-?]{0,256})(?P<final>[ $@-~])"  # CSI and SS3.
    r"|\x1b\](?P<report>[ -~]{0,64})(?:\x07|\x1b\\)"  # OSC, which gives the background.
    r"|\x1bP[01]?\$r(?P<setting>[ -~]{0,256})\x1b\\"  # DECRPSS, which gives the colour set.
    r"|(?P<alt>\x1b)?(?P<plain>[^\x1b])"
    r"|\x1b",
    re.DOTALL,
)
_Decoded = tuple[tuple[InputEvent, ...], str]
"""The events in a text, and the unfinished sequence that it ends with, if any."""


class Decoder:
    """Keeps the start of a sequence or a paste until the rest is fed to it."""

    def __init__(self, *, is_rxvt: bool = False) -> None:
        self._decode = _cached_decode(is_rxvt=is_rxvt)
        self._unfinished = ""
        self._pasted: str | None = None
        """The paste so far, or None outside a paste."""

    def feed(self, data: str) -> list[InputEvent]:
        """The events that this text completes. A whole paste is one key, named `paste`."""
        data = self._unfinished + data
        if self._pasted is not None or PASTE_BEGINS in data:
            return self._split_at_pastes(data)
        events, self._unfinished = self._decode(data)
        return list(events)

    def _split_at_pastes(self, data: str) -> list[InputEvent]:
        events: list[InputEvent] = []
        self._unfinished = ""
        while data:
            if self._pasted is None:
                typed, start_mark, data = data.partition(PASTE_BEGINS)
                typed_events, self._unfinished = self._decode(typed)
                events += typed_events
                if start_mark:
                    events += self.flush()
                    self._pasted = ""
            else:
                pasted, end_mark, data = data.partition(PASTE_ENDS)
                if not end_mark:  # All of the mark but its last character may have come.
                    held_back = len(PASTE_ENDS) - 1
                    self._unfinished = pasted[-held_back:]
                    pasted = pasted[:-held_back]
                self._pasted = (self._pasted + pasted)[:LONGEST_PASTE]
                if end_mark:
                    events += _paste(self._pasted)
                    self._pasted = None
        return events

    def patience_s(self) -> float | None:
        """How long to wait for more before a `flush`, if anything is unfinished."""
        if self._pasted is not None or len(self._unfinished) > 2:
            return SEQUENCE_WAIT_S
        return ESC_WAIT_S if self._unfinished else None

    def flush(self) -> list[InputEvent]:
        """Nothing followed in time. Lone escapes were Esc, and anything else is dropped."""
        events: list[InputEvent] = []
        if self._pasted is None and not self._unfinished.strip("\x1b"):
            events = [Key("esc") for _ in self._unfinished]
        self._unfinished = ""
        self._pasted = None
        return events


def _paste(pasted: str) -> list[Key]:
    """A paste as a single key, with its text on one line. A paste with no text gives no key."""
    one_line = re.sub(r"[\r\n]+", " ", pasted.strip("\r\n"))
    events, _unfinished = _decode(one_line)
    text = "".join(event.text for event in events if isinstance(event, Key))
    return [Key("paste", text=text)] if text else []


@cache
def _cached_decode(*, is_rxvt: bool) -> Callable[[str], _Decoded]:
    """`_decode` with a cache, since players press the same few keys again and again."""
    return lru_cache(256)(partial(_decode, is_rxvt=is_rxvt))


def _decode(data: str, *, is_rxvt: bool = False) -> _Decoded:
    events = []
    unfinished = ""
    for token in _TOKEN.finditer(data):
        if token["unfinished"]:
            unfinished = token[0]
            continue
        event = _event_of(token, is_rxvt=is_rxvt)
        if event is not None:
            events.append(event)
    return tuple(events), unfinished


def _event_of(token: re.Match[str], *, is_rxvt: bool) -> InputEvent | None:
    if token["introducer"] == "[":
        return keys.control_sequence(token["parameters"], token["final"])
    if token["introducer"] == "O":
        return keys.single_shift(token["parameters"], token["final"], is_rxvt=is_rxvt)
    if token["plain"]:
        return keys.character(ord(token["plain"]), keys.ALT if token["alt"] else 0)
    if token["console"]:
        return keys.console_function_key(token["console"])
    if token["x10"]:  # Its bytes are not UTF-8, so those past 127 come as surrogates.
        code, column, line = ((ord(byte) & 0xFF) - 32 for byte in token["x10"])
        return keys.mouse(code, column, line)
    if token["report"] is not None:
        return keys.background(token["report"])
    if token["setting"] is not None:
        return keys.colour_depth(token["setting"])
    return None if token["ignored"] else Key("esc")
