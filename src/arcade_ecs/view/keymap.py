"""Which key does what, after the player's own bindings."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest
from string import digits
from typing import Any, NamedTuple, Self

from arcade_ecs.engine.errors import BadInput, quoted, unknown
from arcade_ecs.view.controls import EVERYWHERE, WHILE_TYPING, Control
from arcade_ecs.view.view import View, takes_text

ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}
NAMED_KEYS = (
    *ARROWS,
    *(f"shift-{arrow}" for arrow in ARROWS),
    *("space", "enter", "tab", "esc", "backspace", "delete", "home", "end", "pageup", "pagedown"),
    "insert",
    *(f"f{number}" for number in range(1, 25)),
    # Ctrl with c, l or z is the arcade's. With h, i, j or m it is Backspace, Tab or Enter.
    *(f"ctrl-{letter}" for letter in "abdefgknopqrstuvwxy"),
)
_OTHER_NAMES = {" ": "space", "escape": "esc", "return": "enter"}
_SPARE_KEYS = tuple(f"f{number}" for number in range(5, 25))
"""For a control of the arcade whose keys are all taken, in a view that takes text."""
_ARCADES_KEYS = ("ctrl-c", "ctrl-l", "ctrl-z")
_UNBINDABLE = (
    r"(ctrl|alt|shift|super|meta|cmd)(-.+)?|altgr|f[0-9]+"
    r"|(caps|num|scroll)[-_ ]?lock|print[-_ ]?screen|pause|menu"
)
"""Real keys, which are no misspelling of one that can be bound."""


def key_name(typed: str) -> str:
    """The arcade's name for a key, from the way a settings file writes it."""
    name = _OTHER_NAMES.get(typed.lower(), typed.lower())
    if len(name) == 1 and name.isprintable():
        return name
    name = name.replace("+", "-")
    if name in NAMED_KEYS:
        return name
    if not name:
        raise BadInput('a key is empty; write one, such as "p" or "space"')
    if name in _ARCADES_KEYS:
        raise BadInput(f"the key {quoted(typed)} is the arcade's own")
    _, bare = _modifier_and_bare_key(name)
    is_misspelt = name.startswith(("ctrl-", "shift-")) and len(bare) > 1 and bare not in NAMED_KEYS
    if re.fullmatch(_UNBINDABLE, name) and not is_misspelt:
        raise BadInput(f"the key {quoted(typed)} cannot be bound")
    raise unknown("key", typed, NAMED_KEYS)


def prints(key: str) -> bool:
    """Whether the key of this name types a character."""
    return len(key) == 1 or key == "space"


def key_label(key: str) -> str:
    """A key as the screen shows it."""
    return _joined([key])


def check_key(name: str) -> None:
    """Raises BadInput unless a control may have this key, and a terminal can send it."""
    if name in _ARCADES_KEYS:
        raise BadInput(f"the key {quoted(name)} is the arcade's own")
    modifier, bare = _modifier_and_bare_key(name)
    if len(bare) == 1:
        if bare != bare.lower() or modifier not in ("", "ctrl", "alt"):
            advice = f"write {bare.lower()!r}, which Shift sends too"
            raise BadInput(f"unknown key {quoted(name)}; {advice}")
    elif bare not in NAMED_KEYS or modifier not in ("", "ctrl", "alt", "shift"):
        raise unknown("key", name, NAMED_KEYS)


def _modifier_and_bare_key(name: str) -> tuple[str, str]:
    if not name[1:].strip("-"):  # Such as the minus key itself.
        return "", name
    modifier, _, bare = name.rpartition("-")
    return modifier, bare


def key_labelled(label: str) -> str:
    """The key that the screen shows as this."""
    name = label.replace("shift+", "shift-")
    for word, arrow in ARROWS.items():
        name = name.replace(arrow, word)
    return name


class Hint(NamedTuple):
    """One entry of a legend: keys as the screen shows them, and what they do."""

    keys: str
    caption: str
    name: str = ""
    """The name of the hint's control, if it has one."""


class Keymap:
    """A game's controls and the arcade's own, by key and by name."""

    def __init__(
        self,
        controls: Sequence[Control],
        rebound: Mapping[str, Sequence[str]] | None = None,
        *,
        is_for_typing: bool = False,
    ) -> None:
        self.is_for_typing = is_for_typing
        """Whether the keys that print, unless a game's control has them, are text for its view."""
        arcades_own = WHILE_TYPING if is_for_typing else EVERYWHERE
        rebound = rebound or {}
        if is_for_typing:
            rebound = _keys_while_typing(controls, rebound)
        self.controls = {control.name: control for control in (*controls, *arcades_own)}
        self.keys: dict[str, list[str]] = {}
        """The keys of each control, by the control's name."""
        self.by_key: dict[str, Control] = {}
        for name, control in self.controls.items():
            self.keys[name] = _keys_after_rebinding(control, rebound)
            for key in self.keys[name]:
                other = self.by_key.setdefault(key, control)
                if other is not control:
                    raise BadInput(
                        f"the key {quoted(key)} is bound to both {other.name} and {name}; "
                        "give one of them another"
                    )

    @classmethod
    def of(cls, view: type[View[Any]], rebound: Mapping[str, Sequence[str]] | None = None) -> Self:
        return cls(view.controls, rebound, is_for_typing=takes_text(view))

    def withhold(self, names: Iterable[str]) -> None:
        """Leave these controls with no key. No other gets it, so the bindings suit every host."""
        for name in names:
            for key in self.keys[name]:
                self.by_key.pop(key, None)
            self.keys[name] = []

    def name_of(self, key: str) -> str:
        """The name of a key's control. Empty if the key has none."""
        return self.by_key[key].name if key in self.by_key else ""

    def title(self, name: str) -> str:
        """Words for a control that tell it from the others with its caption."""
        caption = self.controls[name].caption
        words = name.replace("-", " ")
        if sum(control.caption == caption for control in self.controls.values()) == 1:
            return self.controls[name].label or words
        return words if words.startswith(caption) else f"{caption}: {words}"

    def label(self, name: str) -> str:
        """The first key of a control, as the screen shows it. Empty if it has none."""
        return _joined(self.keys[name][:1]) if self.keys[name] else ""

    def legend(self, names: Iterable[str], *, every_key: bool = False) -> list[Hint]:
        """Hints for these controls. Controls with one caption share a hint, named as the first."""
        names_by_caption: dict[str, list[str]] = {}
        for name in names:
            if self.keys.get(name):
                names_by_caption.setdefault(self.controls[name].caption, []).append(name)
        hints = []
        for caption, group in names_by_caption.items():
            # The first key of each control, then the second of each, and so on.
            key_sets = list(zip_longest(*(self.keys[name] for name in group)))
            if not every_key:
                key_sets = key_sets[:1]
            labels = [_joined([key for key in key_set if key]) for key_set in key_sets]
            hints.append(Hint(", ".join(labels), caption, group[0]))
        return hints


def _keys_after_rebinding(control: Control, rebound: Mapping[str, Sequence[str]]) -> list[str]:
    """A rebound key leaves the control that had it, unless that would leave it with no key."""
    if own_choice := rebound.get(control.name):
        return list(own_choice)
    taken = {key for keys in rebound.values() for key in keys}
    default_keys = control.keys.split()
    keys_left = [key for key in default_keys if key not in taken]
    if keys_left or control.gives_way:
        return keys_left
    return default_keys


def _keys_while_typing(
    controls: Sequence[Control], rebound: Mapping[str, Sequence[str]]
) -> dict[str, list[str]]:
    """The keys of every control in a view that takes text.

    Esc always leaves. The view's controls choose next, and the arcade's own controls last. Each of
    those gets the keys that the player has bound to it, but no key that types a character. If that
    leaves none, it gets its default keys for typing, as far as they are free.
    """
    chosen = {name: [key for key in keys if key != "esc"] for name, keys in rebound.items()}
    for control in WHILE_TYPING:
        chosen[control.name] = [key for key in chosen.get(control.name, ()) if not prints(key)]
    chosen["menu"].append("esc")
    keys = {control.name: _keys_after_rebinding(control, chosen) for control in controls}
    taken = {key for own in keys.values() for key in own if key != "esc"}

    def take_free(wanted: Sequence[str]) -> list[str]:
        free = [key for key in wanted if key not in taken]
        taken.update(free)
        return free

    for control in WHILE_TYPING:
        keys[control.name] = take_free(chosen[control.name])
    for control in WHILE_TYPING:
        if not keys[control.name]:
            keys[control.name] = take_free(control.keys.split())
        if not keys[control.name]:
            spare_keys = [key for key in _SPARE_KEYS if key not in taken]
            keys[control.name] = take_free(spare_keys[:1])
    return keys


def _joined(keys: Sequence[str]) -> str:
    """`←→↑↓` for the arrows, `shift+←→` for shifted ones, and `tab/enter` for long names."""
    if all(key.startswith("shift-") for key in keys):
        return "shift+" + _joined([key.removeprefix("shift-") for key in keys])
    labels = [ARROWS.get(key, key) for key in keys]
    separator = "" if all(len(label) == 1 for label in labels) else "/"
    return separator.join(labels).replace(digits, "0-9 ").rstrip()
