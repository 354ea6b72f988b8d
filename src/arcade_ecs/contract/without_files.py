"""The games as a host offers them whose players have no files there: a server, or a browser."""

from copy import copy
from dataclasses import replace
from typing import Any

from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.contract.game import Game
from arcade_ecs.engine.options import Option, Options


class CatalogueWithoutFiles(Catalogue):
    """Another catalogue's games, with no option that names a file."""

    def __init__(self, source: Catalogue) -> None:
        super().__init__()
        self._source = source
        self._games: dict[str, Game] = {}

    def names(self) -> list[str]:
        return self._source.names()

    def load(self, name: str) -> Game:
        if name not in self._games:
            self._games[name] = self._without_files(self._source.load(name))
        return self._games[name]

    def check(self, game: Game, options: Options) -> None:
        """Raise BadInput for options that the game accepts, and the host does not."""

    def _without_files(self, game: Game) -> Game:
        """A copy of the game, with a subclass of its options."""

        def check(options: Options) -> None:
            game.options.check(options)
            self.check(game, options)

        def reduce(options: Options) -> tuple[object, ...]:
            """A solver's job may hold the options, and only the game's own class can be pickled."""
            return object.__new__, (game.options,), vars(options)

        overrides: dict[str, object] = {"check": check, "__reduce__": reduce}
        for option in filter(_may_open_a_file, game.options.settable()):
            hidden = copy(option)
            hidden.help = ""  # With no help an option has no flag, row in the menu or setting.
            overrides[option.name] = hidden
        return replace(game, options=type(game.options.__name__, (game.options,), overrides))


def _may_open_a_file(option: Option[Any]) -> bool:
    """`parse` never opens a file, but an option's own `read` may."""
    return option.names_a_file or type(option).read is not Option.read
