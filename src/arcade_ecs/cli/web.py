"""`web`: builds the static site."""

from pathlib import Path

import click

from arcade_ecs.authoring.game_file import GameFile
from arcade_ecs.cli import parameters
from arcade_ecs.cli.run import named_game_file
from arcade_ecs.cli.signals import unwinding_on_signals
from arcade_ecs.contract.game import Game
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.guard import standard_input_withheld
from arcade_ecs.view.glyphs import printable


@click.command()
@click.argument("folder", type=click.Path(readable=False))
@click.option(
    "--game", type=parameters.FILE, metavar="FILE.py", help="Build this game's page alone."
)
def web(folder: str, game: Path | None) -> None:
    """Build a static site that runs the arcade in a browser. This needs npm."""
    from arcade_ecs.web.build import contents, downloads, sources
    from arcade_ecs.web.build.folder import install, own_files

    if not folder:
        raise BadInput("FOLDER is empty; name a folder for the site")
    target = Path(folder).absolute()  # The author's code may change the working folder.
    own_files(Path(folder))  # Refuses somebody else's folder before the slow steps.
    title = "arcade-ecs"
    game_files: dict[str, Path] = {}
    if game:
        file = named_game_file(game, "--game")
        sources.check_name(game.name)
        title = _load(file).title
        game_files = sources.game_files(file.path, imported=file.files)
    downloads.find_program("npm")
    with unwinding_on_signals():
        install(target, contents.site_files(title, game_files, click.echo))
    if game_files:
        click.echo(printable(f"Anybody can read these from the site: {', '.join(game_files)}"))
    click.echo(printable(f"The site is in {folder}. Serve that folder from any file host."))


def _load(file: GameFile) -> Game:
    try:
        with standard_input_withheld():
            return file.load()
    except Exception as error:
        raise BadInput(file.report(error)) from None
