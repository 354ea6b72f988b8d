"""config.toml: preferences and keys at the top, and a table for each game."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from arcade_ecs.catalogue import game_names
from arcade_ecs.engine.errors import BadInput, nearest, unknown
from arcade_ecs.engine.options import Option
from arcade_ecs.game import Game, Setup
from arcade_ecs.storage.places import cause, settings_file
from arcade_ecs.view.controls import EVERYWHERE, Control
from arcade_ecs.view.keymap import Keymap, key_name
from arcade_ecs.view.preferences import Preferences

LARGEST_BYTES = 1 << 20


class GameSettings(NamedTuple):
    values: dict[str, object]
    """The game's options, its setup and its own preferences, by name."""
    keymap: Keymap


def game_options(game: Game) -> list[Option[Any]]:
    """All that a game's flags, and so its table, can set."""
    return [*game.options.settable(), *Setup.settable(), *Preferences.settable()]


class Settings:
    """The top of the file is checked at once, and a game's table when that game is asked for."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or settings_file()
        self._text = self._read(must_exist=path is not None)
        self._load()

    def _load(self) -> None:
        with self._blame(""):
            top = _spelt(_parsed(self._text))
            self._tables = {name: top.pop(name) for name in list(top) if name in game_names()}
            self.strangers = [
                name
                for name, value in top.items()
                if isinstance(value, dict) and not nearest(name, [*game_names(), "keys"], 0.6)
            ]
            """Tables that seem to be for games that are not installed."""
            keys = top.pop("keys", {})
            rest = {name: value for name, value in top.items() if name not in self.strangers}
            self.preferences = _values(rest, Preferences.settable(), [*game_names(), "keys"])
        with self._blame("[keys] "):
            self._keys = _keys(keys, EVERYWHERE)
            self.keymap = Keymap((), self._keys)

    def of(self, name: str, game: Game) -> GameSettings:
        Keymap(game.view.controls)  # A clash among a game's own keys is not the file's fault.
        with self._blame(f"[{name}] "):
            table = _spelt(self._tables.get(name, {}))
            keys = table.pop("keys", {})
            values = _values(table, game_options(game), ["keys"])
        with self._blame(f"[{name}.keys] "):
            controls = game.view.controls
            rebound = self._keys | _keys(keys, (*controls, *EVERYWHERE))
            return GameSettings(values, Keymap(controls, rebound))

    def save(
        self, name: str | None, values: Mapping[str, object], among: Iterable[Option[Any]]
    ) -> None:
        """Make a game's table, or the top, hold just these of those options. Comments stay."""
        import tomlkit

        self._text = self._read(must_exist=False)
        self._load()
        document = tomlkit.parse(self._text)
        table: Any = document
        if name:
            spelling = next((key for key in document if _spelling(key) == name), name)
            table = document.setdefault(spelling, tomlkit.table())
        for option in among:
            key = next((key for key in table if _spelling(key) == option.flag), option.flag)
            if values.get(option.name) is None:
                table.pop(key, None)
            else:
                table[key] = option.written(values[option.name])
        target = self.path.resolve()
        draft = target.with_name(f".{target.name}.{os.getpid()}")
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            draft.write_text(text := tomlkit.dumps(document), encoding="utf-8", newline="")
            draft.replace(target)
        except OSError as error:
            raise BadInput(f"cannot save {self.path.name}: {cause(error)}") from None
        self._text = text
        self._load()

    def _read(self, must_exist: bool) -> str:
        try:
            with self.path.open("rb") as file:
                data = file.read(LARGEST_BYTES + 1)
            if len(data) > LARGEST_BYTES:
                raise BadInput(f"{self.path} is larger than the limit of 1 MB")
            return data.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise BadInput(f"{self.path} is not UTF-8 text; save it as that") from None
        except OSError as error:
            if isinstance(error, FileNotFoundError | NotADirectoryError) and not must_exist:
                return ""
            raise BadInput(f"cannot read {self.path}: {cause(error)}") from None

    @contextmanager
    def _blame(self, table: str) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            raise BadInput(f"{table}{error} (in {self.path})") from None


def _parsed(text: str) -> dict[str, Any]:
    if not text:
        return {}
    import tomllib

    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInput(f'{error}; words and times go in quotes, as in "100ms"') from None


def _spelling(key: str) -> str:
    return key.strip().lower().replace("_", "-")


def _spelt(table: object) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise BadInput("must be a table")
    return {_spelling(key): value for key, value in table.items()}


def _values(
    table: Mapping[str, object], options: Iterable[Option[Any]], others: Iterable[str]
) -> dict[str, object]:
    by_flag, values = {option.flag: option for option in options}, {}
    for flag, raw in table.items():
        if flag not in by_flag:
            raise unknown("setting", flag, [*by_flag, *others])
        try:
            values[by_flag[flag].name] = by_flag[flag].read(raw)
        except BadInput as error:
            raise BadInput(f"{flag}: {error}") from None
    return values


def _keys(table: object, controls: Iterable[Control]) -> dict[str, list[str]]:
    names, rebound = {_spelling(control.name): control.name for control in controls}, {}
    for name, keys in _spelt(table).items():
        if name not in names:
            error = unknown("control", name, names)
            where = " A game's own go in a table named [GAME.keys]" * (controls is EVERYWHERE)
            raise BadInput(f"{error}{where}")
        words = keys if isinstance(keys, list) else str(keys).split() or [keys]
        rebound[names[name]] = [key_name(str(word)) for word in words]
    return rebound
