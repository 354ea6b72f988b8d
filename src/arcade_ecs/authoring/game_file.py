"""The game in a file, for `run`."""

import linecache
import re
import sys
from contextlib import suppress
from functools import cache
from importlib import invalidate_caches
from importlib.util import cache_from_source, find_spec
from pathlib import Path

from arcade_ecs.authoring.python_file import Place, PythonFile
from arcade_ecs.authoring.rehearsal import rehearse_declarations
from arcade_ecs.authoring.validation import check_controls, check_options_are_given, check_parts
from arcade_ecs.contract.catalogue import FILE_SUFFIX, Catalogue
from arcade_ecs.contract.game import Game
from arcade_ecs.engine.errors import BadInput


class GameFile(PythonFile):
    """A file that defines `GAME`."""

    module = "arcade_game_file"
    _slip: Exception | None = None
    """What validation last raised. Its traceback has no line of the author's."""

    def load(self) -> Game:
        """Run the file afresh, and validate its game. This raises whatever the file does."""
        self._forget_modules()
        self._drop_bytecode()
        game = self.run().get("GAME")
        if not isinstance(game, Game):
            raise BadInput("it needs a line such as `GAME = Game(...)`")
        try:
            check_parts(game)
            rehearse_declarations(game)
        except Exception as error:
            self._slip = error
            raise
        check_controls(game)
        check_options_are_given(game)
        self._answer_to_its_name()
        return game

    def places(self, error: BaseException) -> list[Place]:
        """A slip in the game's parts is laid at the line that declares the game."""
        found = super().places(error)
        if error is self._slip:
            file = str(self.path)
            for number, line in enumerate(linecache.getlines(file), start=1):
                if re.match(r"\s*GAME\s*[:=]", line):
                    return [Place(file, number, ""), *found]
        return found

    def _forget_modules(self) -> None:
        """Drop the last run's module, under any name, and the modules from beside the file."""
        last = sys.modules.get(self.module)
        aliases = {name for name, module in list(sys.modules.items()) if last and module is last}
        for name in aliases | self._neighbours().keys():
            del sys.modules[name]
        invalidate_caches()

    def _drop_bytecode(self) -> None:
        """Python's cache goes by size and whole seconds, so it would miss a quick second save."""
        for path in self.files - {self.path}:
            with suppress(OSError):
                Path(cache_from_source(str(path))).unlink()

    def _answer_to_its_name(self) -> None:
        """A bot that imports the file must get these very classes, and not a second set."""
        real = self.path.resolve()
        name = real.stem
        if name.isidentifier() and name not in sys.modules:
            origin = getattr(find_spec(name), "origin", None)
            if origin and Path(origin).resolve() == real:
                sys.modules[name] = sys.modules[self.module]

    def watch_too(self, path: Path) -> None:
        """Add a file to `files`, such as a bot's, with what it imported from beside the game."""
        self.files.update([path.absolute(), *self._neighbours().values()])

    def name_for(self, game: Game) -> str:
        """The name that a game's records have. The title keeps apart two files of one name."""
        stem = _slug(self.path.stem)
        title = _slug(game.title)
        if stem == title:
            return stem + FILE_SUFFIX
        return f"{title}@{stem}{FILE_SUFFIX}"

    def stamp(self) -> dict[Path, object]:
        """A value that changes with each save, also when an editor renames a file into place."""
        found: dict[Path, object] = dict.fromkeys(self.files)
        for path in self.files:
            with suppress(OSError):
                status = path.stat()
                found[path] = status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
        return found


class FileCatalogue(Catalogue):
    """The installed games and the file's. A friend may have had the file under another name."""

    def __init__(self, name: str, game: Game) -> None:
        super().__init__({name: game})
        self._name = name
        self._title = _slug(game.title)

    def load(self, name: str) -> Game:
        is_alike = re.fullmatch(rf"{re.escape(self._title)}(@[\w-]+)?\.py", name)
        return super().load(self._name if is_alike else name)


@cache
def load_once(path: Path, name: str) -> Game:
    """The file's game, loaded once in each process of a simulation."""
    return GameFile(path).load()


def name_in_any_file(game: Game) -> str:
    """A name that `FileCatalogue` takes for this game, whatever the file is called."""
    return _slug(game.title) + FILE_SUFFIX


def _slug(text: str) -> str:
    """The text in a form that can name a file on any system, and a table in the settings."""
    return "-".join(re.findall(r"[^\W_]+", text.lower()))[:30] or "game"
