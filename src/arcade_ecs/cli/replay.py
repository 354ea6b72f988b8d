"""`replay`: plays a recording back, checks it, or exports it."""

import json
import sys
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import click

from arcade_ecs.cli import export, launch, parameters
from arcade_ecs.contract.catalogue import FILE_SUFFIX
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.session.arcade import Arcade
from arcade_ecs.session.playback import Disagreement, Playback
from arcade_ecs.view.glyphs import printable
from arcade_ecs.view.text import clock_text


@click.command(params=parameters.screen_flags())
@click.argument("source", metavar="[FILE|GAME]", type=click.Path(readable=False), default="")
@click.option("--verify", is_flag=True, help="Check it against the rules, with no terminal.")
@parameters.json_flag
@click.option(
    "--export", "target", type=parameters.FILE, help="Write FILE.gif, or an asciicast FILE.cast."
)
@click.option("--size", metavar="80x24", help="The columns and lines of the export.")
@click.option("--from", "start", metavar="0:30", help="Where the export begins.")
@click.option("--to", "end", metavar="0:45", help="Where it ends.")
@click.option("--force", is_flag=True, help="Let --export replace a file.")
def replay(
    source: str,
    verify: bool,
    as_json: bool,
    target: Path | None,
    size: str | None,
    start: str | None,
    end: str | None,
    force: bool,
    **values: Any,
) -> None:
    """Play a recording back. It is a FILE, the latest of one GAME, or the latest of all."""
    arcade = parameters.open_arcade(values)
    if as_json and not verify:
        raise BadInput("--json goes with --verify")
    for flag, value in {"size": size, "from": start, "to": end, "force": force or None}.items():
        if value is not None and target is None:
            raise BadInput(f"--{flag} goes with --export")
    if target is not None:
        if verify:
            raise BadInput("give either --verify or --export")
        wanted = export.Wanted(target, size, start, end, force)
        confirm = partial(_confirm, arcade, "Exporting")
        export.export(arcade, _file(arcade, source, is_shown=True), wanted, confirm)
        return
    playback = arcade.playback(_file(arcade, source, is_shown=not verify))
    if verify:
        with closing(playback):
            _verify(playback, as_json=as_json)
        return
    _confirm(arcade, "Watching", playback)
    launch.run(arcade, lambda app: app.show(app.routes.replay(playback)))


def _confirm(arcade: Arcade, act: str, playback: Playback) -> None:
    """If showing the recording would unrank a game, ask, and leave unless the answer is yes."""
    from arcade_ecs.session import spoilers

    if not (spoiled := spoilers.by_watching(arcade, playback.header)):
        return
    warning = f"{act} this recording would unrank {spoiled.words}"
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr)):
        raise BadInput(
            f"{warning}. Finish that with `arcade-ecs {spoiled.command}`, "
            "or run this in a terminal, where it asks"
        )
    if not click.confirm(printable(spoiled.question("watch or export this")), err=True):
        sys.exit(1)


def _file(arcade: Arcade, source: str, *, is_shown: bool) -> Path:
    """The named file, or else the latest recording that can be shown without unranking a game."""
    from arcade_ecs.session import spoilers

    is_a_file = Path(source).is_file() and not source.endswith(FILE_SUFFIX)  # That is the game.
    if source and (is_a_file or source not in arcade.catalogue.names()):
        return Path(source)
    spoiled = None
    for entry in arcade.library.entries(source):
        if entry.length_ms and entry.own:
            could_spoil = is_shown and not entry.ended
            spoiled = spoilers.by_watching(arcade, entry.header) if could_spoil else None
            if not spoiled:
                return entry.path
    if spoiled:
        raise BadInput(
            f"a replay would unrank {spoiled.words}, and there is no other recording. "
            f"Finish it with `arcade-ecs {spoiled.command}`, or name its file"
        )
    raise launch.nothing_found(arcade, f"recording of {source} yet" if source else "recording yet")


def _verify(playback: Playback, *, as_json: bool) -> None:
    fault = None
    try:
        playback.finish()
    except Disagreement as error:
        fault = error
    world = playback.world
    header = playback.recording.header
    file_name = playback.recording.path.name
    outcome = world.result.of(header.seat).outcome.value if world.result else "unfinished"
    if as_json:
        figures = {"verified": not fault, "game": header.game, "outcome": outcome}
        moment = {"line": fault.line, "reason": str(fault)} if fault else {}
        click.echo(json.dumps({**figures, "time_ms": world.now, **moment}))
    elif fault:
        click.echo(printable(f"{file_name} {fault}"), err=True)
    else:
        length = clock_text(playback.end.time_ms)
        if world.result_count > 1 and not world.over:
            outcome = f"{world.result_count} rounds"
        click.echo(printable(f"{file_name} verified: {header.game}, {outcome}, {length}"))
    if fault:
        sys.exit(1)
