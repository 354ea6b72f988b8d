"""The games of a site: all that are installed, or the one in a file."""

from pathlib import Path

from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.contract.game import Game


def catalogue_of_site(game_file: str | None) -> Catalogue:
    """Loading the file also lets a solver's worker unpickle that game's jobs."""
    if not game_file:
        return Catalogue()
    from arcade_ecs.authoring.game_file import FileCatalogue, GameFile

    file = GameFile(Path(game_file))
    game = file.load()
    name = file.name_for(game)
    return _OneGame(FileCatalogue(name, game), name)


class _OneGame(Catalogue):
    def __init__(self, source: Catalogue, name: str) -> None:
        super().__init__()
        self._source = source
        self._name = name

    def names(self) -> list[str]:
        return [self._name]

    def load(self, name: str) -> Game:
        return self._source.load(name)
