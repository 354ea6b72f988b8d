"""Finds games through entry points. A game is imported only when it is asked for."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from arcade_ecs.contract.game import Game
from arcade_ecs.engine.errors import BadInput, nearest, quoted, unknown
from arcade_ecs.engine.guard import standard_input_withheld
from arcade_ecs.engine.options import Options
from arcade_ecs.engine.system import System
from arcade_ecs.view.keymap import Keymap
from arcade_ecs.view.view import View

GROUP = "arcade_ecs.games"
FILE_SUFFIX = ".py"
"""A game in a file has a name that ends so. No name is ever taken for a path."""


@cache
def _entries() -> dict[str, EntryPoint]:
    """The installed games by name. Of two with one name, the earlier on `sys.path` counts."""
    found: dict[str, EntryPoint] = {}
    for entry in entry_points(group=GROUP):
        found.setdefault(entry.name, entry)
    return found


def load_game(name: str) -> Game:
    """The installed game of that name. Raises BadInput if there is none or it is broken."""
    if name not in _entries():
        raise _not_installed(name)
    try:
        with standard_input_withheld():
            game = _entries()[name].load()
        if isinstance(game, Game):
            _check_shape(game)
    except (Exception, SystemExit) as error:
        raise BadInput(f"{name} failed to load: {type(error).__name__}: {error}") from error
    if not isinstance(game, Game):
        raise BadInput(f"{name} failed to load: its entry point is not an arcade_ecs.Game")
    return game


def _check_shape(game: Game) -> None:
    """Raise unless the arcade can list this game beside the others, and begin it.

    Naming the author's slip in full is left to `run`, `play` and `check`.
    """
    parts: list[tuple[object, type]] = [(game.view, View), (game.options, Options)]
    parts += [(system, System) for system in game.systems]
    for part, base in parts:
        if not (isinstance(part, type) and issubclass(part, base)):
            raise TypeError(f"{part!r} is not a subclass of {base.__name__}")
    Keymap.of(game.view)  # A keymap refuses a key that two controls have.


def _not_installed(name: str) -> BadInput:
    if not name.endswith(FILE_SUFFIX):
        return Catalogue().unknown("game", name, _entries())
    file = quoted(name.rpartition("@")[2])
    return BadInput(
        f"that game is in a file named {file}. If you have it and trust it, "
        "begin the command with `arcade-ecs run FILE.py`"
    )


def _spelling(words: str) -> str:
    """The form in which names and titles are compared: letters and digits, in lower case."""
    return "".join(filter(str.isalnum, words.lower()))


class Catalogue:
    """The installed games, and any others that a host adds."""

    def __init__(self, added: Mapping[str, Game] = {}) -> None:
        self._added = added

    def names(self) -> list[str]:
        return sorted({*_entries(), *self._added})

    def load(self, name: str) -> Game:
        return self._added.get(name) or load_game(name)

    def title(self, name: str) -> str:
        """What players call a game. One that does not load has only its name."""
        try:
            return self.load(name).title
        except BadInput:
            return name

    def name_for(self, word: str) -> str:
        """The name of the game with that name or title, in any case. Otherwise the word itself."""
        if word in self.names():
            return word
        return self._names_by_spelling().get(_spelling(word), word)

    def unknown(self, kind: str, word: str, choices: Iterable[str]) -> BadInput:
        """The error for a mistyped word. It suggests a game for a likeness to its title too."""
        meanings = {_spelling(choice): choice for choice in choices}
        for spelling, name in self._names_by_spelling().items():
            if name in meanings.values():
                meanings.setdefault(spelling, name)
        typed = _spelling(word)
        begun = [spelling for spelling in meanings if typed and spelling.startswith(typed)]
        guess = nearest(typed, begun or meanings)
        return unknown(kind, word, [meanings[guess]] if guess else [])

    def _names_by_spelling(self) -> dict[str, str]:
        """This imports every game, so it is only for a word that is no game's name."""
        titles = {_spelling(game.title): name for name, game in self.working().items()}
        return titles | {_spelling(name): name for name in self.names()}

    def working(self, only: str = "") -> dict[str, Game]:
        """The games that load, or the one named by `only`, in the menu's order."""
        games = {}
        for name in self.names():
            if only and name != only:
                continue
            with suppress(BadInput):
                games[name] = self.load(name)
        return dict(sorted(games.items(), key=lambda item: item[1].menu_place))
