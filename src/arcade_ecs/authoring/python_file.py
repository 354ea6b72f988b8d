"""A Python file that the user has named. Nothing else leads here, and no recording does."""

import linecache
import os
import re
import sys
import traceback
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any, ClassVar, NamedTuple

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.guard import EXIT_MESSAGE

LARGEST_BYTES = 4 << 20
_FRAME = re.compile(r'^  File "(.+)", line (\d+), in (.+)$', re.MULTILINE)


class Place(NamedTuple):
    """A line of an author's code."""

    file: str
    line: int
    function: str

    def __str__(self) -> str:
        is_named = self.function and not self.function.startswith("<")
        within = f", in {self.function}" if is_named else ""
        return f"{Path(self.file).name}, line {self.line}{within}"

    def source(self, offset: int = 0) -> str:
        return linecache.getline(self.file, self.line + offset).rstrip().expandtabs()


class PythonFile:
    """A file that is run as a module, and may import the modules that lie beside it."""

    module: ClassVar[str]
    """The module's name. The file's own might be that of another module, such as `random`."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self._folder = self.path.resolve().parent
        self.files = {self.path}
        """This file, and the files beside it that it has imported or tried to."""

    def run(self) -> dict[str, Any]:
        """Run the file, and give the names that it defines. This raises whatever the file does."""
        with self.path.open("rb") as file:
            source = file.read(LARGEST_BYTES + 1)
        if len(source) > LARGEST_BYTES:
            raise BadInput("it is larger than the limit of 4 MB")
        if b"\0" in source:
            raise BadInput("it is not UTF-8 text; save it as that")
        if str(self._folder) not in sys.path:
            sys.path.append(str(self._folder))  # Last, so that it hides nothing from the arcade.
        sys.dont_write_bytecode = True  # A cache would miss a second save in the same second.
        module = ModuleType(self.module)
        sys.modules[self.module] = module
        module.__file__ = str(self.path)
        try:
            exec(compile(source, self.path, "exec", dont_inherit=True), vars(module))
        except SystemExit as error:
            refusal = BadInput("it calls exit() as it is loaded")
            raise refusal.with_traceback(error.__traceback__) from None
        finally:
            self.files.update(self._neighbours().values())
        return vars(module)

    def _neighbours(self) -> dict[str, Path]:
        """The files of the imported modules that lie beside this file, by module."""
        found = {}
        for name, module in list(sys.modules.items()):
            file = getattr(module, "__file__", None)
            if isinstance(file, str) and self._is_beside(file, name):
                found[name] = Path(file)
        return found

    def _is_beside(self, file: str, module: str) -> bool:
        """Whether a module is the author's. An environment or the arcade may share the folder."""
        package = module.partition(".")[0]
        stem = f"{self._folder / package}"
        return package != "arcade_ecs" and (file == f"{stem}.py" or file.startswith(stem + os.sep))

    def places(self, error: BaseException) -> list[Place]:
        """Where the error passed through the author's own code, the innermost last."""
        linecache.checkcache()
        found = [
            Place(frame.f_code.co_filename, line, frame.f_code.co_qualname)
            for frame, line in traceback.walk_tb(error.__traceback__)
            if self._is_authors(frame)
        ]
        found += self._places_in_another_process(error)
        if isinstance(error, SyntaxError) and error.filename and error.lineno:
            found.append(Place(error.filename, error.lineno, ""))
        self.files.update(Path(place.file) for place in found)
        return found

    def _is_authors(self, frame: FrameType) -> bool:
        module = str(frame.f_globals.get("__name__"))
        file = frame.f_code.co_filename
        return module == self.module or Path(file) in self.files or self._is_beside(file, module)

    def _places_in_another_process(self, error: BaseException) -> list[Place]:
        """An error from a simulation's process brings its traceback only as text."""
        if type(error.__cause__).__name__ != "_RemoteTraceback":
            return []
        own_files = set(map(str, self.files))
        frames = _FRAME.findall(str(error.__cause__))
        return [Place(file, int(line), name) for file, line, name in frames if file in own_files]

    def report(self, error: BaseException) -> str:
        """An error in a few lines: the last places that it passed through, and its message."""
        lines = [f"{place}\n    {place.source().strip()}" for place in self.places(error)[-5:]]
        if not lines:
            return f"{self.path.name}: {wording(error)}"
        return "\n".join([*lines, wording(error)])


def wording(error: BaseException) -> str:
    """An error in one line, for its author."""
    if isinstance(error, BadInput):
        return str(error)
    if isinstance(error, SystemExit):
        return EXIT_MESSAGE
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}: {error.filename}"
    words = error.msg if isinstance(error, SyntaxError) else str(error)
    return f"{type(error).__name__}: {words}".removesuffix(": ")
