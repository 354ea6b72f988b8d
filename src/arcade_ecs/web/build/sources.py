"""Finds the Python that goes into a site. Each function gives files by their paths in the site."""

import ast
import os
from collections.abc import Collection, Iterator
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

from arcade_ecs.authoring.python_file import wording
from arcade_ecs.contract.catalogue import GROUP
from arcade_ecs.engine.errors import BadInput

DISTRIBUTION = "arcade-ecs"
PACKAGE_PREFIX = "arcade_"


def files_under(folder: Path) -> dict[str, Path]:
    """A folder's files, but for hidden ones and Python's caches."""
    found = {}
    for path in sorted(folder.rglob("*")):
        relative = path.relative_to(folder)
        if path.is_file() and not _is_hidden(relative):
            found[relative.as_posix()] = path
    return found


def _is_hidden(relative: Path) -> bool:
    return any(part.startswith(".") or part == "__pycache__" for part in relative.parts)


def arcade_files() -> dict[str, bytes]:
    """The arcade's packages. An editable install lists none, so the games' imports are followed."""
    games = distribution(DISTRIBUTION).entry_points.select(group=GROUP)
    packages = {"arcade_ecs", *(game.module.partition(".")[0] for game in games)}
    found = {}
    waiting = list(packages)
    while waiting:
        package = waiting.pop()
        spec = find_spec(package)
        assert spec and spec.origin
        for name, path in files_under(Path(spec.origin).parent).items():
            found[f"{package}/{name}"] = path.read_bytes()
            if package != "arcade_ecs" and path.suffix == ".py":
                ours = {each for each in _imports(path) if each.startswith(PACKAGE_PREFIX)}
                waiting += ours - packages
                packages |= ours
    return found


def arcade_metadata() -> dict[str, bytes]:
    """How the arcade finds its games. The installed files would give away a folder's path."""
    installed = distribution(DISTRIBUTION)
    games = installed.entry_points.select(group=GROUP)
    metadata = f"arcade_ecs-{installed.version}.dist-info"
    fields = f"Metadata-Version: 2.1\nName: {DISTRIBUTION}\nVersion: {installed.version}\n"
    entry_points = [f"[{GROUP}]", *(f"{game.name} = {game.value}" for game in games)]
    return {
        f"{metadata}/METADATA": fields.encode(),
        f"{metadata}/entry_points.txt": "\n".join(entry_points).encode(),
    }


def check_name(name: str) -> None:
    if not name.isprintable() or _is_hidden(Path(name)):
        raise BadInput(f"a site cannot hold a file named {name!r}; rename it")


def game_files(game: Path, imported: Collection[Path]) -> dict[str, Path]:
    """An author's file, with the modules beside it that it imports and the files that it names.

    A site is public, so the rest of the author's folder stays out of it. `imported` are
    the files that loading the game has used, since a module's name may be computed.
    """
    folder = game.resolve().parent
    found = {game.name: game}
    neighbours = [path for path in sorted(imported) if path != game]
    waiting = [game]
    while waiting:
        source = waiting.pop()
        for path in [*neighbours, *_imported_files(source, folder), *_named_files(source, folder)]:
            name = path.relative_to(folder).as_posix()
            if name not in found:
                check_name(name)
                found[name] = path
                if path.suffix == ".py":
                    waiting.append(path)
    return found


def _imported_files(source: Path, folder: Path) -> Iterator[Path]:
    """A package comes whole. Of a plain folder that serves as one, only the Python comes."""
    for name in _imports(source):
        module = folder / f"{name}.py"
        if name == "arcade_ecs":
            continue
        if module.is_file():
            yield module
        is_package = (folder / name / "__init__.py").is_file()
        for path in files_under(folder / name).values():
            if is_package or path.suffix == ".py":
                yield path


def _named_files(source: Path, folder: Path) -> Iterator[Path]:
    """The files whose names are strings in the source, whole or in parts: `"maps" / "1.txt"`."""
    strings = {
        node.value
        for node in _nodes(source)
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    }
    names = [Path(text) for text in strings if _may_name_a_file(text)]
    folders = [folder]
    while folders:
        parent = folders.pop()
        for name in names:
            path = parent / name
            if os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises if the name is too long.)
                yield path
            elif os.path.isdir(path) and not path.is_symlink():  # noqa: PTH112
                folders.append(path)


def _may_name_a_file(text: str) -> bool:
    path = Path(text)
    return text.isprintable() and bool(path.parts) and not path.anchor and not _is_hidden(path)


def _imports(source: Path) -> set[str]:
    """The top-level names that a file imports, also inside its functions."""
    modules = []
    for node in _nodes(source):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            modules.append(node.module)
    return {module.partition(".")[0] for module in modules}


def _nodes(source: Path) -> Iterator[ast.AST]:
    try:
        return ast.walk(ast.parse(source.read_bytes(), source))
    except (SyntaxError, ValueError) as error:
        raise BadInput(f"{source.name}: {wording(error)}") from None
