"""Marks the repeats of a held key where the terminal does not, as xterm.js and so VS Code."""

from dataclasses import replace

from arcade_ecs.terminal.input.keys import Focus, InputEvent, Key, KeyboardMode

LONGEST_GAP_S = 2.0
"""No keyboard waits longer to repeat. A later press is a new one, whose release was lost."""


class RepeatMarker:
    """Where releases are reported, a second press with no release between is a repeat.

    A keyboard repeats only the last key that went down, so no other is remembered.
    """

    def __init__(self) -> None:
        self._reports_releases = False
        self._terminal_marks_repeats = False
        self._held_key: str | None = None
        self._last_seen_s = 0.0

    def mark(self, event: InputEvent, now_s: float) -> InputEvent:
        if isinstance(event, Key):
            return self._mark_key(event, now_s)
        if isinstance(event, KeyboardMode):  # Also after a suspend, which may have lost a release.
            self._reports_releases = event.reports_releases
            self._held_key = None
        elif isinstance(event, Focus):
            self._held_key = None
        return event

    def _mark_key(self, key: Key, now_s: float) -> Key:
        if key.phase == "release":
            if key.bare == self._held_key:
                self._held_key = None
            return key
        if key.phase == "repeat" and key.text:
            self._terminal_marks_repeats = True
        is_held = key.bare == self._held_key and now_s - self._last_seen_s <= LONGEST_GAP_S
        self._held_key = key.bare if key.has_release and key.text else None
        self._last_seen_s = now_s
        if is_held and self._reports_releases and not self._terminal_marks_repeats:
            return replace(key, phase="repeat")
        return key
