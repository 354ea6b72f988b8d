"""Gives controls other keys, and settles what clashes with them, in one game or in all."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from arcade_ecs.contract.game import Game
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.storage.settings.file import Settings
from arcade_ecs.view.controls import EVERYWHERE
from arcade_ecs.view.keymap import Keymap, key_label, prints
from arcade_ecs.view.view import takes_text

MENU_KEYS = ("up", "down", "left", "right", "enter", "backspace", "o")
"""Without these the menu could not be used, even to undo the change."""
_HEARD_IN_THE_MENU = ("help", "menu", "quit")
_ARCADES_CONTROLS = [control.name for control in EVERYWHERE]

_KeysByControl = dict[str, list[str]]


class Clash(NamedTuple):
    """A control that had a key which was wanted, and what it has after a swap."""

    game: str | None
    control: str
    key: str
    gets: str
    """The key that it gets in return, if one is given up."""
    keys_after: list[str]


class Rebinding:
    """A draft of the keys of one game, or with no game those of the arcade, until it is saved."""

    def __init__(self, settings: Settings, games: Mapping[str, Game], game: str | None) -> None:
        settings.reload()
        self._settings = settings
        self._games = games
        self._game = game
        self._saved: dict[str | None, _KeysByControl] = {None: settings.own_keys}
        """The tables of keys as the file has them, by game. That of None holds everywhere."""
        if game:
            self._saved[game] = settings.of(game, games[game]).own_keys
        else:
            for name in games:
                with suppress(BadInput):  # That game says what is wrong when it is asked for.
                    self._saved[name] = settings.of(name, games[name]).own_keys
        self._drafts = {name: dict(table) for name, table in self._saved.items()}

    def keymap(self, game: str | None) -> Keymap:
        if game is None:
            return Keymap((), self._drafts[None])
        return Keymap.of(self._games[game].view, self._drafts[None] | self._drafts[game])

    def _takes_text(self, game: str | None) -> bool:
        return game is not None and takes_text(self._games[game].view)

    def usual_keys(self, control: str) -> list[str]:
        """A control's default keys. In a game, the arcade's own have those set for everywhere."""
        if self._game and control in _ARCADES_CONTROLS:
            if self._takes_text(self._game):
                return Keymap.of(self._games[self._game].view, self._drafts[None]).keys[control]
            return self.keymap(None).keys[control]
        return self.keymap(self._game).controls[control].keys.split()

    def bind(self, control: str, keys: Sequence[str]) -> list[Clash]:
        """Give a control these keys. Whatever had one gets a key that this control gives up.

        Raises BadInput.
        """
        game = self._game
        if self._takes_text(game):
            _check_keys_while_typing(control, keys)
        before = {name: self.keymap(name).keys for name in self._drafts}
        self._drafts[game][control] = list(keys)
        others = [name for name in before[game] if name != control]
        clashes = self._swap(game, before[game], control, keys, others)
        if game is None:
            changed = {control: keys} | {clash.control: clash.keys_after for clash in clashes}
            _check_menu_keys(changed)
            for name in filter(None, self._drafts):
                if not self._takes_text(name):  # There it is the arcade's keys that give way.
                    clashes += self._settle_in_game(name, before[name], changed)
        self._all_keys()  # This raises if any key is still bound twice.
        return clashes

    def reset_all(self) -> None:
        """Give every control its usual keys. A game's own come last, so that they keep them."""
        for control in dict.fromkeys([*_ARCADES_CONTROLS, *self.keymap(self._game).controls]):
            usual = self.usual_keys(control)
            if self.keymap(self._game).keys[control] != usual:
                self.bind(control, usual)

    def _settle_in_game(
        self, game: str, before: _KeysByControl, changed: Mapping[str, Sequence[str]]
    ) -> list[Clash]:
        """Move a game's own keys out of the way of the arcade's controls that have changed."""
        own = [
            control
            for control in before
            if control not in _ARCADES_CONTROLS or control in self._drafts[game]
        ]
        clashes = []
        for control, keys in changed.items():
            if control not in own:
                clashes += self._swap(game, before, control, keys, own)
        return clashes

    def _swap(
        self,
        game: str | None,
        before: _KeysByControl,
        control: str,
        keys: Sequence[str],
        others: Sequence[str],
    ) -> list[Clash]:
        """Take `keys` from the other controls, and hand them what `control` has given up."""
        freed = [key for key in before[control] if key not in keys]
        clashes = []
        for other in others:
            lost = [key for key in before[other] if key in keys]
            if not lost:
                continue
            replacements = {key: freed.pop(0) if freed else "" for key in lost}
            replaced = [replacements.get(key, key) for key in before[other]]
            keys_after = [key for key in replaced if key]
            clash = Clash(game, other, lost[0], replacements[lost[0]], keys_after)
            if not keys_after:
                raise BadInput(f"{self.who_has(clash)} and no other key. Change that one first")
            self._drafts[game][other] = keys_after
            clashes.append(clash)
        return clashes

    def who_has(self, clash: Clash) -> str:
        game = self._games[clash.game] if clash.game else None
        title = (Keymap.of(game.view) if game else Keymap(())).title(clash.control)
        place = f" in {game.title}" if game and not self._game else ""
        return f'"{title}"{place} has {key_label(clash.key)}'

    def save(self) -> None:
        """Write only what has changed, and leave out what is as usual."""
        for game in self._drafts:
            self._drop_needless(game)
        self._settings.save_keys({game: self._changes(game) for game in self._drafts})

    def _changes(self, game: str | None) -> dict[str, list[str] | None]:
        saved = self._saved[game]
        draft = self._drafts[game]
        return {
            control: draft.get(control)
            for control in saved | draft
            if draft.get(control) != saved.get(control)
        }

    def _drop_needless(self, game: str | None) -> None:
        """Drop each changed entry of a table without which all keys would be the same."""
        draft = self._drafts[game]
        changed = [control for control in draft if draft[control] != self._saved[game].get(control)]
        for control in changed:
            keys_with_entry = self._all_keys()
            entry = draft.pop(control)
            try:
                is_needed = self._all_keys() != keys_with_entry
            except BadInput:
                is_needed = True
            if is_needed:
                draft[control] = entry

    def _all_keys(self) -> list[_KeysByControl]:
        return [self.keymap(game).keys for game in self._drafts]


def _check_keys_while_typing(control: str, keys: Sequence[str]) -> None:
    for key in keys:
        if key == "esc" and control != "menu":
            raise BadInput(f'Esc always leaves this game, so "{control}" cannot have it')
        if prints(key) and control in _ARCADES_CONTROLS:
            raise BadInput(f'{key_label(key)} types in this game, so "{control}" cannot have it')


def _check_menu_keys(changed: Mapping[str, Sequence[str]]) -> None:
    for control in _HEARD_IN_THE_MENU:
        for key in changed.get(control, ()):
            if key in MENU_KEYS:
                raise BadInput(f'The menu needs {key_label(key)}, so "{control}" cannot have it')
