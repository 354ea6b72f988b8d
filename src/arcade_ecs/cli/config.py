"""`config`: prints the settings in force."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import click

from arcade_ecs.cli import parameters
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.options import Option
from arcade_ecs.session.arcade import Arcade
from arcade_ecs.session.request import Request
from arcade_ecs.storage.settings.file import game_options
from arcade_ecs.view.glyphs import printable
from arcade_ecs.view.keymap import Keymap
from arcade_ecs.view.look_and_sound import LookAndSound


@click.command(params=parameters.screen_flags())
def config(**values: Any) -> None:
    """Print the settings in force, and where the files are."""
    click.echo(printable("\n".join(_in_force(parameters.open_arcade(values)))))


def _in_force(arcade: Arcade) -> Iterator[str]:
    """Lines of TOML. Values that nobody has set are comments, so the whole can be the file."""
    settings = arcade.settings
    yield f"# settings:   {settings.path}{'' if settings.path.exists() else ' (not there yet)'}"
    yield f"# scores:     {arcade.folders.database}"
    yield f"# recordings: {arcade.library.folder}"
    yield from ("# A line that starts with # shows a default.", "")
    preferred = settings.top | arcade.resolver.look_flags
    yield from _options(
        LookAndSound.settable(), arcade.resolver.look_and_sound().values(), preferred
    )
    yield from _keys("keys", settings.keymap, settings.keymap.controls)
    for name in arcade.catalogue.names():
        try:
            game = arcade.catalogue.load(name)
        except BadInput as error:
            yield from ("", "# " + " ".join(str(error).split()))
            continue
        own = settings.of(name, game)
        values = game.options(**arcade.resolver.options(Request(name, game))).values() | own.values
        shown = [option for option in game_options(game) if option.name in values]
        yield from ("", f"[{name}]", *_options(shown, values, own.values))
        names = [control.name for control in game.view.controls]
        for control, keys in settings.keymap.keys.items():
            if own.keymap.keys[control] != keys:  # One of the arcade's, rebound for this game.
                names.append(control)
        yield from _keys(f"{name}.keys", own.keymap, names)
    for name in settings.unknown_tables:
        yield from ("", f"# [{name}] is ignored: no such game is installed.")


def _options(
    options: Iterable[Option[Any]], values: Mapping[str, Any], chosen: Mapping[str, object]
) -> Iterator[str]:
    for option in options:
        text = json.dumps(option.written(values[option.name]), ensure_ascii=False)
        line = f"{option.flag} = {text}"
        yield line if option.name in chosen else f"# {line}"


def _keys(table: str, keymap: Keymap, names: Iterable[str]) -> Iterator[str]:
    yield from ("", f"[{table}]")
    for name in names:
        is_default = keymap.keys[name] == keymap.controls[name].keys.split()
        line = f"{name} = {json.dumps(keymap.keys[name], ensure_ascii=False)}"
        yield f"# {line}" if is_default else line
