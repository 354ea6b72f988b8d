"""Makes a phone's buttons from the top scene's hints, and from the buttons that it draws."""

import re
from collections import defaultdict
from collections.abc import Mapping

from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.input.keys import FUNCTION_KEY_NUMBERS
from arcade_ecs.view.cells import Layer
from arcade_ecs.view.frame import Frame
from arcade_ecs.view.keymap import ARROWS, NAMED_KEYS, Hint, Keymap, key_label, key_labelled

_FINALS = {"up": "A", "down": "B", "right": "C", "left": "D", "home": "H", "end": "F"}
_TILDES = {
    **{"insert": 2, "delete": 3, "pageup": 5, "pagedown": 6},
    **{f"f{number}": code for number, code in enumerate(FUNCTION_KEY_NUMBERS, start=1)},
}
_CODES = {"tab": 9, "enter": 13, "esc": 27, "space": 32, "backspace": 127}
_MODIFIERS = {"": 1, "shift": 2, "alt": 3, "ctrl": 5}
_ARCADES_CONTROLS = ("help", "pause", "menu")
_PRESS = 1
_RELEASE = 3


def buttons_of(app: App, drawn: Mapping[str, str]) -> list[dict[str, object]]:
    """For each key: its words, its row, and the input as a finger comes down and lifts.

    `drawn` has the captions of the buttons that the screen itself shows, by key. Each kind of key
    has a row to itself, so that a second tap never meets a button of another kind.
    """
    keymap = app.scene.keymap or app.arcade.settings.keymap
    labels: dict[str, str] = {}
    arcades_keys = {"esc"}
    for hint in (Hint(*entry) for entry in app.scene.hints()):
        keys = _keys_of(hint, keymap)
        if hint.name in _ARCADES_CONTROLS:
            arcades_keys.update(keys)
        for key in keys:
            labels.setdefault(key, hint.caption if len(keys) == 1 else key_label(key))
    for arrow in ARROWS:
        if arrow in labels:
            labels.pop(f"shift-{arrow}", None)  # A finger that wants to go far taps the place.
    arrows = [key for key in ARROWS if key in labels]
    moves = [*arrows, *(key for key in drawn if key not in labels)]
    if app.scene.keymap and arrows and "enter" in labels:
        moves.append("enter")  # In a game it takes what the arrows mark, away from any "fire".
    rest = [key for key in labels if key not in moves]
    rows = [
        moves,
        [key for key in rest if key not in arcades_keys],
        [key for key in rest if key in arcades_keys],
    ]
    return [
        {
            "label": labels.get(key) or drawn[key],
            "row": number,
            "text": _sequence(key, _PRESS),
            "release": _sequence(key, _RELEASE),
        }
        for number, row in enumerate(rows)
        for key in row
        if _sequence(key, _PRESS)
    ]


def swipes_of(app: App) -> dict[str, str]:
    """The input for a step of a sideways drag, in a game whose arrows move over a board.

    The board follows the finger, so a drag to the left leads to the right.
    """
    keymap = app.scene.keymap
    moves = [Hint(*entry).keys for entry in app.scene.hints() if entry[1] == "move"]
    if keymap is None or not any(set(ARROWS.values()) <= set(keys) for keys in moves):
        return {}
    return {
        "left": _sequence("right", _PRESS) + _sequence("right", _RELEASE),
        "right": _sequence("left", _PRESS) + _sequence("left", _RELEASE),
    }


def long_press_tip(mouse_help: str) -> str:
    """A game's first sentence about the right button, in a finger's words. No button shows that."""
    sentence = re.search(r"[^.]*right click[^.]*\.", mouse_help)
    if sentence is None:
        return ""
    return sentence[0].strip().replace("right click", "long press").replace("left click", "tap")


class DrawnButtons:
    """Finds the buttons that a screen draws, such as `h hit`, which are too small for a finger."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[Layer, dict[str, str]]] = {}
        """The last frame's layers with their buttons, by identity. Most layers are reused."""

    def find(self, frame: Frame) -> dict[str, str]:
        """The captions by key."""
        self._known = {
            id(layer): self._known.get(id(layer)) or (layer, _captions_in(layer, frame.columns))
            for layer in frame.layers
        }
        return {key: text for _, found in self._known.values() for key, text in found.items()}


def _captions_in(layer: Layer, columns: int) -> dict[str, str]:
    """A button is text on one line, with its key as a style word, and then at its own start."""
    texts: dict[tuple[str, int], str] = defaultdict(str)
    for place in sorted(place for place, cell in layer.items() if "@" in cell[1]):
        character, style = layer[place][:2]
        label = style.partition("@")[2].partition(" ")[0]
        texts[label, place // columns] += character
    captions = {}
    for (label, _), text in texts.items():
        if button := re.fullmatch(rf"[ \[]*{re.escape(label)}:? (\w.*?)[ \]]*", text):
            captions[key_labelled(label)] = button[1]
    return captions


def _keys_of(hint: Hint, keymap: Keymap) -> list[str]:
    """A hint may join several keys, as `←→` does, or have none, as `★ best yet`."""
    if hint.name:
        caption = keymap.controls[hint.name].caption
        names = [name for name, control in keymap.controls.items() if control.caption == caption]
        first_keys = [key for name in names for key in keymap.keys[name][:1]]
        return [key for key in first_keys if key_label(key).removeprefix("shift+") in hint.keys]
    if key_labelled(hint.keys) in NAMED_KEYS:
        return [key_labelled(hint.keys)]
    is_a_word = len(hint.keys) > 1 and any(map(str.isalnum, hint.keys))
    if is_a_word:
        return []
    return [key_labelled(key) for key in hint.keys if key.isascii() or key in ARROWS.values()]


def _sequence(key: str, phase: int) -> str:
    """The key in the kitty protocol, in which even Esc needs no wait. Empty if it has no code."""
    modifier, _, bare = key.partition("-")
    if not (modifier in _MODIFIERS and modifier and bare):
        modifier = ""
        bare = key
    state = f"{_MODIFIERS[modifier]}:{phase}"
    if bare in _FINALS:
        return f"\x1b[1;{state}{_FINALS[bare]}"
    if bare in _TILDES:
        return f"\x1b[{_TILDES[bare]};{state}~"
    if bare in _CODES:
        return f"\x1b[{_CODES[bare]};{state}u"
    return f"\x1b[{ord(bare)};{state}u" if len(bare) == 1 else ""
