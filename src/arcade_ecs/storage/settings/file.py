"""config.toml: the look, the sound and keys at the top, and a table for each game."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct

from arcade_ecs.contract.catalogue import FILE_SUFFIX
from arcade_ecs.contract.game import Game, StartOptions
from arcade_ecs.engine.errors import BadInput, nearest, quoted, unknown
from arcade_ecs.engine.options import Option
from arcade_ecs.storage.folders import cause, replace_file
from arcade_ecs.storage.settings.text import Changes, edited, parsed, spelling
from arcade_ecs.view.controls import EVERYWHERE, Control
from arcade_ecs.view.keymap import Keymap, key_name
from arcade_ecs.view.look_and_sound import LookAndSound

LARGEST_BYTES = 1 << 20
_ESCAPED_PATH = r"(?is)(?=.*[\b\t\n\f\r])(?:[a-z]:.*|.*\.[a-z]{2,5})"
"""A path in which TOML has read a backslash and a letter as a control code."""
_BACKSLASH_ADVICE = (
    "a backslash between double quotes starts an escape; "
    r"put the value in single quotes, as in 'C:\boards\a.txt'"
)

T = TypeVar("T")
_Written = list[tuple[str, object]]
"""Each spelling of one name, with its value."""


class GameSettings(Struct, frozen=True):
    values: dict[str, object]
    """The game's options, its `StartOptions` and its own `LookAndSound`, by name."""
    keymap: Keymap
    own_keys: dict[str, list[str]]
    """The keys that the game's own table names, by control."""


def game_options(game: Game) -> list[Option[Any]]:
    """All that a game's flags, and so its table, can set."""
    return [*game.options.settable(), *StartOptions.settable(), *LookAndSound.settable()]


class _Contents:
    """What one text of the file sets. Raises BadInput."""

    def __init__(
        self, path: Path, text: str, games: Sequence[str], withheld: Sequence[str]
    ) -> None:
        self._path = path
        self._withheld = withheld
        self.text = text
        self.known: dict[str, tuple[Game, GameSettings]] = {}
        """The games whose tables have been asked for, and found sound."""
        with _blame(path, ""):
            top = _merged([("", parsed(text) if text else {})])
            self._tables = {name: top.pop(name) for name in list(top) if name in games}
            self.unknown_tables = [
                name for name, written in top.items() if _is_another_games(name, written, games)
            ]
            keys = top.pop("keys", [])
            rest = {name: value for name, value in top.items() if name not in self.unknown_tables}
            self.top = _values(rest, LookAndSound.settable(), [*games, "keys"])
        with _blame(path, "[keys] "):
            self.own_keys = _keys(keys, EVERYWHERE)
            self.keymap = Keymap((), self.own_keys)
            self.keymap.withhold(withheld)

    def of(self, name: str, game: Game) -> GameSettings:
        if name in self.known:
            known_game, settings = self.known[name]
            if known_game is game:
                return settings
        settings = self._read_table(name, game)
        self.known[name] = (game, settings)
        return settings

    def _read_table(self, name: str, game: Game) -> GameSettings:
        Keymap.of(game.view)  # A clash among a game's own keys is not the file's fault.
        with _blame(self._path, f"[{name}] "):
            table = _merged(self._tables.get(name, []))
            keys = table.pop("keys", [])
            values = _values(table, game_options(game), ["keys"])
        with _blame(self._path, f"[{name}.keys] "):
            own_keys = _keys(keys, (*game.view.controls, *EVERYWHERE))
            keymap = Keymap.of(game.view, self.own_keys | own_keys)
            keymap.withhold(self._withheld)
            return GameSettings(values, keymap, own_keys)


class Settings:
    """The settings file, as it was last read or saved.

    The top of the file is checked at once, and a game's table when that game is asked for.
    A later text takes over only if all that was sound still is, so an edit breaks no open page.
    """

    def __init__(self, path: Path, games: Sequence[str], withheld: Sequence[str] = ()) -> None:
        self.path = path
        self.withheld = withheld
        """The names of the arcade's own controls that the host cannot offer."""
        self._games = games
        self._contents = _Contents(path, _read(path), games, withheld)

    @property
    def top(self) -> dict[str, object]:
        return self._contents.top

    @property
    def own_keys(self) -> dict[str, list[str]]:
        return self._contents.own_keys

    @property
    def keymap(self) -> Keymap:
        return self._contents.keymap

    @property
    def unknown_tables(self) -> list[str]:
        """Tables that seem to be for games that are not installed."""
        return self._contents.unknown_tables

    def of(self, name: str, game: Game) -> GameSettings:
        return self._contents.of(name, game)

    def is_out_of_date(self) -> bool:
        """Whether another window or an editor has changed the file."""
        try:
            return _read(self.path) != self._contents.text
        except BadInput:
            return True

    def reload(self) -> None:
        """Read the file again. If it has a mistake, this raises BadInput and changes nothing."""
        self._contents = self._checked(_read(self.path))

    def _checked(self, text: str) -> _Contents:
        contents = _Contents(self.path, text, self._games, self.withheld)
        for name, (game, _) in list(self._contents.known.items()):
            contents.of(name, game)
        return contents

    def save(
        self, name: str | None, values: Mapping[str, object], among: Iterable[Option[Any]]
    ) -> None:
        """Write `values` to a game's table, or with no name to the top of the file.

        An option of `among` that has no value is dropped, and all else in the file stays.
        For an option that names a file, the value is its `Path`.
        """
        changes = {
            (*_table(name), option.flag): _written(option, values.get(option.name))
            for option in among
        }
        self._write(changes)

    def save_keys(self, tables: Mapping[str | None, Mapping[str, list[str] | None]]) -> None:
        """Write keys, given by game and control. A control with None is dropped from its table."""
        changes: dict[tuple[str, ...], object] = {}
        for name, table in tables.items():
            for control, keys in table.items():
                path = (*_table(name), "keys", spelling(control))
                changes[path] = keys[0] if keys and len(keys) == 1 else keys
        self._write(changes)

    def _write(self, changes: Changes) -> None:
        self.reload()
        with _blame(self.path, ""):
            text = edited(self._contents.text, changes)
        if text == self._contents.text:
            return
        contents = self._checked(text)
        try:
            replace_file(self.path, text.encode())
        except OSError as error:
            raise BadInput(f"cannot save {self.path.name}: {cause(error)}") from None
        self._contents = contents


@contextmanager
def _blame(path: Path, table: str) -> Iterator[None]:
    """Name the table and the file in any BadInput that the block raises."""
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{table}{error} (in {path})") from None


def _is_another_games(name: str, written: _Written, games: Sequence[str]) -> bool:
    """Whether a name heads the table of a game that is not installed, and is no typing slip."""
    if not all(isinstance(value, dict) for _, value in written):
        return False
    installed = [game for game in games if not game.endswith(FILE_SUFFIX)]
    return name.endswith(FILE_SUFFIX) or not nearest(name, [*installed, "keys"], likeness=0.6)


def _written(option: Option[Any], value: object) -> object:
    if isinstance(value, Path):
        return str(value)
    return None if value is None else option.written(value)


def _table(game: str | None) -> tuple[str, ...]:
    return (game,) if game else ()


def read_values(path: Path, options: Iterable[Option[Any]]) -> dict[str, object]:
    """The values in another file like config.toml, which has only these options, if it exists."""
    text = _read(path)
    with _blame(path, ""):
        return _values(_merged([("", parsed(text))]), options, ())


def _read(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_BYTES + 1)
        if len(data) > LARGEST_BYTES:
            raise BadInput(f"{path} is larger than the limit of 1 MB")
        if b"\0" in data:  # As in UTF-16, which may pass for UTF-8.
            raise UnicodeError
        return re.sub(r"\r(?!\n)", "\n", data.decode("utf-8-sig"))
    except UnicodeError:
        raise BadInput(f"{path} is not UTF-8 text; save it as that") from None
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except OSError as error:
        raise BadInput(f"cannot read {path}: {cause(error)}") from None


def _merged(tables: _Written) -> dict[str, _Written]:
    """One table from all that have the same name, such as [mines] and [Mines]."""
    merged: dict[str, _Written] = {}
    for name, table in tables:
        if not isinstance(table, dict):
            raise BadInput("must be a table")
        for key, value in table.items():
            full_name = f"{name}.{key}" if len(tables) > 1 else key
            merged.setdefault(spelling(key), []).append((full_name, value))
    return merged


def _agreed(written: _Written, read: Callable[[object], T]) -> T:
    """The value of a setting, which may be there more than once if it means the same."""
    readings = [(name, read(raw)) for name, raw in written]
    first, value = readings[0]
    for name, other in readings[1:]:
        if other != value:
            raise BadInput(f"{quoted(first)} and {quoted(name)} differ; keep one of them")
    return value


def _values(
    table: Mapping[str, _Written], options: Iterable[Option[Any]], others: Iterable[str]
) -> dict[str, object]:
    """A table's checked values, by option. `others` are further names that a slip may mean."""
    by_flag = {option.flag: option for option in options}
    values = {}
    for flag, written in table.items():
        if flag not in by_flag:
            raise unknown("setting", flag, [*by_flag, *others])
        try:
            values[by_flag[flag].name] = _agreed(written, by_flag[flag].read)
        except BadInput as error:
            escaped = any(re.fullmatch(_ESCAPED_PATH, str(raw)) for _, raw in written)
            raise BadInput(f"{flag}: {_BACKSLASH_ADVICE if escaped else error}") from None
    return values


def _keys(tables: _Written, controls: Iterable[Control]) -> dict[str, list[str]]:
    names = {spelling(control.name): control.name for control in controls}
    rebound = {}
    for name, written in _merged(tables).items():
        if name not in names:
            error = unknown("control", name, names)
            if controls is EVERYWHERE:
                raise BadInput(f"{error} A game's own go in a table named [GAME.keys]")
            raise error
        rebound[names[name]] = _agreed(written, _key_names)
    return rebound


def _key_names(keys: object) -> list[str]:
    """From a list of keys, or from one string with spaces between them."""
    if isinstance(keys, list):
        return [key_name(str(key)) for key in keys]
    words = str(keys).split() or [str(keys)]  # A lone space is a key too.
    return [key_name(word) for word in words]
