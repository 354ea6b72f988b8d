"""The commands for what the arcade keeps: recordings, scores and settings."""

import json
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from arcade_ecs import report
from arcade_ecs.arcade import Arcade
from arcade_ecs.catalogue import game_names, load_game
from arcade_ecs.cli.launch import (
    FILE,
    check_destination,
    launch,
    open_arcade,
    record_flag,
    screen_flags,
)
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.options import Option
from arcade_ecs.session import Plan
from arcade_ecs.storage import recording
from arcade_ecs.storage.playback import Disagreement, Playback
from arcade_ecs.storage.scores import standings
from arcade_ecs.storage.settings import game_options
from arcade_ecs.view.glyphs import printable
from arcade_ecs.view.keymap import Keymap
from arcade_ecs.view.preferences import Preferences
from arcade_ecs.view.text import clock_text

json_flag = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


def _nothing(arcade: Arcade, what: str) -> BadInput:
    for path in arcade.library.unreadable()[-1:]:
        recording.read(path)  # Raises with the reason.
    return BadInput(f"there is no {what}; start a game with `arcade-ecs`")


@click.command(params=screen_flags())
@click.argument("file", type=FILE, required=False)
@click.option("--verify", is_flag=True, help="Check it against the rules, with no terminal.")
@json_flag
def replay(file: Path | None, verify: bool, as_json: bool, **values: Any) -> None:
    """Play a recording back, by default the latest."""
    arcade = Arcade() if verify else open_arcade(values)
    if as_json and not verify:
        raise BadInput("--json goes with --verify")
    file = file or next((entry.path for entry in arcade.library.played()), None)
    if file is None:
        raise _nothing(arcade, "recording yet")
    playback = Playback(recording.read(file))
    if verify:
        with closing(playback):
            _verify(playback, as_json)
        return
    from arcade_ecs.terminal.replay import Replay

    launch(arcade, lambda app: Replay(app, playback, arcade.settings.keymap))


def _verify(playback: Playback, as_json: bool) -> None:
    saved, fault = playback.recording, None
    try:
        playback.finish()
    except Disagreement as error:
        fault = error
    result = playback.world.result
    outcome = result.outcome.value if result else "unfinished"
    if as_json:
        figures = {"verified": not fault, "game": saved.header.game, "outcome": outcome}
        moment = {"line": fault.line.number, "reason": str(fault)} if fault else {}
        click.echo(json.dumps({**figures, "time_ms": playback.world.now, **moment}))
    elif fault:
        click.echo(printable(f"{saved.name} {fault}"), err=True)
    else:
        length = clock_text(saved.length_ms)
        click.echo(printable(f"{saved.name} verified: {saved.header.game}, {outcome}, {length}"))
    if fault:
        sys.exit(1)


@click.command(params=[*screen_flags(), record_flag()])
@click.argument("game", required=False)
def resume(game: str | None, record: Path | None, **values: Any) -> None:
    """Go on with the latest unfinished game, or the latest of one GAME."""
    if game:
        load_game(game)
    arcade = open_arcade(values)
    check_destination(record)
    if (entry := arcade.latest_unfinished(game)) is None:
        raise _nothing(arcade, "unfinished game")
    from arcade_ecs.terminal.app import App
    from arcade_ecs.terminal.play import Play

    def first(app: App) -> Play:
        session = arcade.resume(entry)
        session.copy_to(record)
        return Play(app, arcade, session)

    launch(arcade, first)


@click.command()
@json_flag
def scores(as_json: bool) -> None:
    """Print best results, win rates and streaks."""
    arcade = Arcade()
    try:
        rows = arcade.results()
    except BadInput as error:
        raise BadInput(f"{error}; it is left as it is, in {arcade.scores.path.parent}") from None
    found = standings(rows)
    if as_json:
        levels = [s._asdict() | {"best": s.best and s.best._asdict()} for s in found]
        click.echo(json.dumps({"results": [row._asdict() for row in rows], "standings": levels}))
    else:
        click.echo(printable("\n".join(report.table(found))) if found else "No finished game yet.")


@click.command(params=screen_flags())
def config(**values: Any) -> None:
    """Print the settings in force, and where the files are."""
    click.echo(printable("\n".join(_in_force(open_arcade(values)))))


def _in_force(arcade: Arcade) -> Iterator[str]:
    """Lines of TOML. Values that nobody has set are comments, so the whole can be the file."""
    settings = arcade.settings
    yield f"# settings:   {settings.path}{'' if settings.path.exists() else ' (not there yet)'}"
    yield f"# scores:     {arcade.scores.path}"
    yield f"# recordings: {arcade.library.folder}"
    yield from ("# A line that starts with # shows a default.", "")
    preferred = settings.preferences | arcade.preferred
    yield from _options(Preferences.settable(), arcade.preferences().values(), preferred)
    yield from _keys("keys", settings.keymap, settings.keymap.controls)
    for name in game_names():
        try:
            game = load_game(name)
        except BadInput as error:
            yield from ("", "# " + " ".join(str(error).split()))
            continue
        own = settings.of(name, game)
        values = game.options(**arcade.options(Plan(name, game))).values() | own.values
        shown = [o for o in game_options(game) if o.name in values]
        yield from ("", f"[{name}]", *_options(shown, values, own.values))
        names = [c.name for c in game.view.controls]
        names += [n for n, keys in settings.keymap.keys.items() if own.keymap.keys[n] != keys]
        yield from _keys(f"{name}.keys", own.keymap, names)
    for name in settings.strangers:
        yield from ("", f"# [{name}] is ignored: no such game is installed.")


def _options(
    options: Iterable[Option[Any]], values: Mapping[str, Any], chosen: Mapping[str, object]
) -> Iterator[str]:
    for option in options:
        text = json.dumps(option.written(values[option.name]), ensure_ascii=False)
        yield f"{'' if option.name in chosen else '# '}{option.flag} = {text}"


def _keys(table: str, keymap: Keymap, names: Iterable[str]) -> Iterator[str]:
    yield from ("", f"[{table}]")
    for name in names:
        usual = keymap.keys[name] == keymap.controls[name].keys.split()
        yield f"{'# ' * usual}{name} = {json.dumps(keymap.keys[name], ensure_ascii=False)}"
