"""Finds games through entry points. A game is imported only when it is asked for."""

import re
import sys
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from pkgutil import resolve_name

from arcade_ecs.authoring.validation import check_controls
from arcade_ecs.contract.game import Game
from arcade_ecs.engine.errors import BadInput, quoted, unknown
from arcade_ecs.engine.guard import standard_input_withheld

GROUP = "arcade_ecs.games"
_ENTRY = re.compile(r"^[ \t]*([^#;=\s][^=\n]*?)[ \t]*=[ \t]*([\w.:]+)", re.MULTILINE)
FILE_SUFFIX = ".py"
"""A game in a file has a name that ends so. No name is ever taken for a path."""


@cache
def _entries() -> dict[str, str]:
    """`importlib.metadata` would take a tenth of the time to the first frame."""
    found: dict[str, str] = {}
    for folder in reversed(sys.path):
        for path in sorted(Path(folder).glob("*.*-info/entry_points.txt")):
            section = path.read_text("utf-8", "replace").partition(f"[{GROUP}]")[2]
            found.update(_ENTRY.findall(section.partition("\n[")[0]))
    return found


def load_game(name: str) -> Game:
    """The installed game of that name. Raises BadInput if there is none or it is broken."""
    if name not in _entries() and name.endswith(FILE_SUFFIX):
        file = quoted(name.rpartition("@")[2])
        raise BadInput(
            f"that game is in a file named {file}. If you have it and trust it, "
            "begin the command with `arcade-ecs run FILE.py`"
        )
    if name not in _entries():
        raise unknown("game", name, _entries())
    try:
        with standard_input_withheld():
            game = resolve_name(_entries()[name])
        if isinstance(game, Game):
            check_controls(game.view, game.systems, game.options)
    except (Exception, SystemExit) as error:
        raise BadInput(f"{name} failed to load: {type(error).__name__}: {error}") from error
    if not isinstance(game, Game):
        raise BadInput(f"{name} failed to load: its entry point is not an arcade_ecs.Game")
    return game


class Catalogue:
    """The installed games, and any others that a host adds."""

    def __init__(self, added: Mapping[str, Game] = {}) -> None:
        self._added = added

    def names(self) -> list[str]:
        return sorted({*_entries(), *self._added})

    def load(self, name: str) -> Game:
        return self._added.get(name) or load_game(name)

    def working(self, only: str = "") -> dict[str, Game]:
        """The games that load, or that one alone, in the menu's order."""
        games = {}
        for name in (name for name in self.names() if only in ("", name)):
            with suppress(BadInput):
                games[name] = self.load(name)
        return dict(sorted(games.items(), key=lambda item: item[1].menu_place))
