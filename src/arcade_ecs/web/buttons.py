"""Makes a phone's buttons from the top scene's hints."""

from arcade_ecs.terminal.app import App
from arcade_ecs.view.keymap import ARROWS, NAMED_KEYS, Hint, Keymap, key_label, key_labelled

_FINALS = {"up": "A", "down": "B", "right": "C", "left": "D", "home": "H", "end": "F"}
_TILDES = {"insert": 2, "delete": 3, "pageup": 5, "pagedown": 6}
_CODES = {"tab": 9, "enter": 13, "esc": 27, "space": 32, "backspace": 127}
_MODIFIERS = {"": 1, "shift": 2, "alt": 3, "ctrl": 5}
_PRESS = 1
_RELEASE = 3


def buttons_of(app: App) -> list[dict[str, str]]:
    """For each key, the words on its button, and the input as a finger comes down and lifts."""
    keymap = app.scene.keymap or app.arcade.settings.keymap
    labels: dict[str, str] = {}
    for hint in (Hint(*entry) for entry in app.scene.hints()):
        keys = _keys_of(hint, keymap)
        for key in keys:
            labels.setdefault(key, hint.caption if len(keys) == 1 else key_label(key))
    arrows = [key for key in ARROWS if key in labels]  # Always first, and in the same order.
    others = [key for key in labels if key not in ARROWS]
    buttons = [
        {"label": labels[key], "text": _sequence(key, _PRESS), "release": _sequence(key, _RELEASE)}
        for key in [*arrows, *others]
    ]
    return [button for button in buttons if button["text"]]


def _keys_of(hint: Hint, keymap: Keymap) -> list[str]:
    """A hint may join several keys, as `←→` does, or have none, as `★ best yet`."""
    if hint.name:
        caption = keymap.controls[hint.name].caption
        names = [name for name, control in keymap.controls.items() if control.caption == caption]
        first_keys = [key for name in names for key in keymap.keys[name][:1]]
        named = [key for key in first_keys if key_label(key).removeprefix("shift+") in hint.keys]
        return [key for key in named if not key.startswith("shift-")] or named
    if key_labelled(hint.keys) in NAMED_KEYS:
        return [key_labelled(hint.keys)]
    is_a_word = len(hint.keys) > 1 and any(map(str.isalnum, hint.keys))
    if is_a_word:
        return []
    return [key_labelled(key) for key in hint.keys if key.isascii() or key in ARROWS.values()]


def _sequence(key: str, phase: int) -> str:
    """The key in the kitty protocol, in which even Esc needs no wait. Empty for a function key."""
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
