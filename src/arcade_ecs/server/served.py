"""The games as a server offers them: with no option that names a file, and of a bounded size."""

from copy import copy
from dataclasses import replace
from typing import Any

from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.contract.game import Game
from arcade_ecs.engine.options import Option, Options


class ServedCatalogue(Catalogue):
    def __init__(self, source: Catalogue) -> None:
        super().__init__()
        self._source = source
        self._games: dict[str, Game] = {}

    def names(self) -> list[str]:
        return self._source.names()

    def load(self, name: str) -> Game:
        if name not in self._games:
            self._games[name] = _served(self._source.load(name))
        return self._games[name]


def _may_open_a_file(option: Option[Any]) -> bool:
    """`parse` never opens one, but an option's own `read` may."""
    return option.names_a_file or type(option).read is not Option.read


def _served(game: Game) -> Game:
    """An option with no help has no flag, no row in the menu and no setting."""

    def check(options: Options) -> None:
        game.options.check(options)
        game.server_check(options)

    hidden = {o.name: copy(o) for o in game.options.settable() if _may_open_a_file(o)}
    for option in hidden.values():
        option.help = ""
    kind = type(game.options.__name__, (game.options,), {**hidden, "check": check})
    return replace(game, options=kind)
