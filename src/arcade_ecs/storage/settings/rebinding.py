"""Gives controls other keys, and settles what clashes with them, in one game or in all."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from arcade_ecs.contract.game import Game
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.storage.settings.file import Settings
from arcade_ecs.view.controls import EVERYWHERE
from arcade_ecs.view.keymap import Keymap, key_label

MENU_KEYS = ("up", "down", "left", "right", "enter", "backspace", "o")
"""Without these the menu could not be used, even to undo the change."""
_HEARD_IN_THE_MENU = ("help", "menu", "quit")
_ARCADES = [control.name for control in EVERYWHERE]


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
        self._settings, self._games, self._game = settings, games, game
        self._saved: dict[str | None, dict[str, list[str]]] = {None: settings.own_keys}
        if game:
            self._saved |= {game: settings.of(game, games[game]).own_keys}
        for name in () if game else games:
            with suppress(BadInput):  # That game says what is wrong when it is asked for.
                self._saved |= {name: settings.of(name, games[name]).own_keys}
        self._tables = {name: dict(table) for name, table in self._saved.items()}

    def keymap(self, game: str | None) -> Keymap:
        controls = self._games[game].view.controls if game else ()
        return Keymap(controls, self._tables[None] | self._tables[game])

    def usual_keys(self, control: str) -> list[str]:
        """In a game, those of the arcade's controls are the ones that it has everywhere else."""
        if self._game and control in _ARCADES:
            return self.keymap(None).keys[control]
        return self.keymap(self._game).controls[control].keys.split()

    def bind(self, control: str, keys: Sequence[str]) -> list[Clash]:
        """Whatever had one of the keys gets one that this control gives up. Raises BadInput."""
        scope = self._game
        before = {name: self.keymap(name).keys for name in self._tables}
        self._tables[scope][control] = list(keys)
        others = [name for name in before[scope] if name != control]
        clashes = list(self._swap(scope, before[scope], control, keys, others))
        if scope is None:
            changed = {control: keys} | {clash.control: clash.keys_after for clash in clashes}
            self._check_menu_keys(changed)
            for game in filter(None, self._tables):
                own = [c for c in before[game] if c not in _ARCADES or c in self._tables[game]]
                for name in (name for name in changed if name not in own):
                    clashes += self._swap(game, before[game], name, changed[name], own)
        self._all_keys()  # It raises if any key is still bound twice.
        return clashes

    def reset_all(self) -> None:
        """A game's own controls come last, so that they end with their usual keys."""
        for control in dict.fromkeys([*_ARCADES, *self.keymap(self._game).controls]):
            if self.keymap(self._game).keys[control] != (usual := self.usual_keys(control)):
                self.bind(control, usual)

    def _swap(
        self,
        game: str | None,
        before: Mapping[str, list[str]],
        control: str,
        keys: Sequence[str],
        others: Sequence[str],
    ) -> Iterator[Clash]:
        freed = [key for key in before[control] if key not in keys]
        for other in others:
            if not (lost := [key for key in before[other] if key in keys]):
                continue
            offers = {key: freed.pop(0) if freed else "" for key in lost}
            after = [*filter(None, (offers.get(key, key) for key in before[other]))]
            clash = Clash(game, other, lost[0], offers[lost[0]], after)
            if not after:
                raise BadInput(f"{self.who_has(clash)} and no other key. Change that one first")
            self._tables[game][other] = after
            yield clash

    def _check_menu_keys(self, changed: Mapping[str, Sequence[str]]) -> None:
        for control in _HEARD_IN_THE_MENU:
            for key in (key for key in changed.get(control, ()) if key in MENU_KEYS):
                raise BadInput(f'The menu needs {key_label(key)}, so "{control}" cannot have it')

    def who_has(self, clash: Clash) -> str:
        game = self._games[clash.game] if clash.game else None
        title = Keymap(game.view.controls if game else ()).title(clash.control)
        place = f" in {game.title}" if game and not self._game else ""
        return f'"{title}"{place} has {key_label(clash.key)}'

    def save(self) -> None:
        """Only what has changed is written, and what is as usual is left out."""
        for game in self._tables:
            self._drop_needless(game)
        self._settings.save_keys(
            {
                game: {
                    control: table.get(control)
                    for control in self._saved[game] | table
                    if table.get(control) != self._saved[game].get(control)
                }
                for game, table in self._tables.items()
            }
        )

    def _drop_needless(self, game: str | None) -> None:
        table = self._tables[game]
        for control in [c for c in table if table[c] != self._saved[game].get(c)]:
            with_it, keys = self._all_keys(), table.pop(control)
            with suppress(BadInput):
                if self._all_keys() == with_it:
                    continue
            table[control] = keys

    def _all_keys(self) -> list[dict[str, list[str]]]:
        return [self.keymap(game).keys for game in self._tables]
