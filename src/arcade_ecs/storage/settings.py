"""config.toml: the look, the sound and keys at the top, and a table for each game."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from arcade_ecs.engine.errors import BadInput, nearest, quoted, unknown
from arcade_ecs.engine.options import Option
from arcade_ecs.games.contract import Game, StartOptions
from arcade_ecs.storage.folders import cause, replace_file
from arcade_ecs.view.controls import EVERYWHERE, Control
from arcade_ecs.view.keymap import Keymap, key_name
from arcade_ecs.view.look_and_sound import LookAndSound

LARGEST_BYTES = 1 << 20
MOST_VALUES = 5000
DEEPEST = 20
_LONG_DOTTED_KEY = rf"""(?:\.[ \t]*(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*')[ \t]*){{{DEEPEST}}}"""


class GameSettings(NamedTuple):
    values: dict[str, object]
    """The game's options, its `StartOptions` and its own `LookAndSound`, by name."""
    keymap: Keymap


def game_options(game: Game) -> list[Option[Any]]:
    """All that a game's flags, and so its table, can set."""
    return [*game.options.settable(), *StartOptions.settable(), *shared_options(game)]


def shared_options(game: Game) -> list[Option[Any]]:
    """Those of the look and the sound whose flags the game has not taken for options of its own."""
    taken = {name.removeprefix("no_") for name in game.options.declared}
    return [o for o in LookAndSound.settable() if o.name.removeprefix("no_") not in taken]


class Settings:
    """The top of the file is checked at once, and a game's table when that game is asked for."""

    def __init__(self, path: Path, games: Sequence[str]) -> None:
        self.path, self._games = path, games
        self._text = self._read()
        self._load()

    def _load(self) -> None:
        with self._blame(""):
            top = _spelt(_parsed(self._text))
            self._tables = {name: top.pop(name) for name in list(top) if name in self._games}
            self.unknown_tables = [
                name
                for name, value in top.items()
                if isinstance(value, dict) and not nearest(name, [*self._games, "keys"], 0.6)
            ]
            """Tables that seem to be for games that are not installed."""
            keys = top.pop("keys", {})
            rest = {name: value for name, value in top.items() if name not in self.unknown_tables}
            self.top = _values(rest, LookAndSound.settable(), [*self._games, "keys"])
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
        self._text = self._read()
        self._load()
        wanted = {
            option.flag: None
            if (value := values.get(option.name)) is None
            else option.written(value)
            for option in among
        }
        with self._blame(""):
            text = _edited(self._text, name, wanted)
        try:
            replace_file(self.path, text.encode())
        except OSError as error:
            raise BadInput(f"cannot save {self.path.name}: {cause(error)}") from None
        self._text = text
        self._load()

    def _read(self) -> str:
        try:
            with self.path.open("rb") as file:
                data = file.read(LARGEST_BYTES + 1)
            if len(data) > LARGEST_BYTES:
                raise BadInput(f"{self.path} is larger than the limit of 1 MB")
            return data.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise BadInput(f"{self.path} is not UTF-8 text; save it as that") from None
        except OSError as error:
            if isinstance(error, FileNotFoundError | NotADirectoryError):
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

    if re.search(_LONG_DOTTED_KEY, text):  # The parser's time grows with the square of its length.
        raise BadInput(f"a key has more than {DEEPEST} parts")
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f'{error}; words and times go in quotes, as in "100ms"') from None
    except RecursionError:
        raise BadInput(f"values are nested more than {DEEPEST} deep") from None
    except ValueError:
        raise BadInput("a number is too long") from None
    _check_limits(data)
    return data


def _check_limits(data: Mapping[str, object]) -> None:
    """What passes is quick to check, and can be shown in a message."""
    found = [(key, value, 1) for key, value in data.items()]
    for key, value, depth in found:  # The list grows as tables and arrays are opened.
        if len(found) > MOST_VALUES:
            raise BadInput(f"there are more than {MOST_VALUES} tables and values")
        if depth > DEEPEST:
            raise BadInput(f"values are nested more than {DEEPEST} deep")
        if isinstance(value, dict):
            found += [(name, inner, depth + 1) for name, inner in value.items()]
        elif isinstance(value, list):
            found += [(key, inner, depth + 1) for inner in value]
        elif isinstance(value, int) and abs(value) > 10**100:
            raise BadInput(f"the number for {quoted(key)} is too long")


def _edited(text: str, name: str | None, wanted: Mapping[str, object]) -> str:
    """The text with these flags set, or dropped where they are None. It is known to read back.

    tomlkit keeps the layout, but garbles some tables that are written in several pieces. Such a
    file is written afresh, with its comment lines at the top.
    """
    import tomlkit

    data = _parsed(text)
    for flag, value in wanted.items():
        _put(data, name, flag, value)
    plain = tomlkit.dumps(data)
    meaning = _meaning(plain)
    with suppress(Exception):  # What tomlkit raises then is of no one kind.
        document = tomlkit.parse(text)
        for flag, value in wanted.items():
            if _put(document, name, flag, value):  # A removal leaves its indexes stale.
                document = tomlkit.parse(document.as_string())
        if _meaning(edited := document.as_string()) == meaning:
            return edited
    return "".join(f"{line}\n" for line in re.findall(r"(?m)^[ \t]*#[^\r\n]*", text)) + plain


def _put(document: Any, name: str | None, flag: str, value: object) -> bool:
    """Set or drop one flag, however it is spelt, and say whether anything was removed."""
    table = document
    if name:
        spelt = [key for key in document if _spelling(key) == name]
        if not spelt and value is None:
            return False
        if not spelt:
            document[name] = {}
        table = document[spelt[-1] if spelt else name]
        if not isinstance(table, dict):
            raise BadInput(f"[{name}] must be a table")
    keys = [key for key in table if _spelling(key) == flag]
    if value is not None:
        table[keys.pop() if keys else flag] = value
    for key in keys:
        del table[key]
    return bool(keys)


def _meaning(text: str) -> str:
    """Equal for texts that hold the same values. An empty table is as good as none."""
    import json

    filled = {name: value for name, value in _parsed(text).items() if value != {}}
    return json.dumps(filled, sort_keys=True, default=str)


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
