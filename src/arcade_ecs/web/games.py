"""The games of a site: all that are installed, or the one in a file."""

from pathlib import Path

from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.contract.game import Game


def catalogue_of_site(game_file: str | None) -> Catalogue:
    """Loading the file also lets a solver's worker unpickle that game's jobs."""
    if not game_file:
        return Catalogue()
    from arcade_ecs.authoring.game_file import GameFile

    file = GameFile(Path(game_file))
    game = file.load()
    return _OneGame(file.name_for(game), game)


class _OneGame(Catalogue):
    def __init__(self, name: str, game: Game) -> None:
        super().__init__({name: game})
        self._name = name

    def names(self) -> list[str]:
        return [self._name]
