"""Makes recordings as the terminal would, but on virtual time."""

from pathlib import Path

from arcade_ecs import System, load_game
from arcade_ecs.assembly import new_arcade
from arcade_ecs.cli.launch import user_folders
from arcade_ecs.engine.virtual_time import VirtualTime
from arcade_ecs.session import opening
from arcade_ecs.session.arcade import Arcade
from arcade_ecs.session.request import Request
from arcade_ecs.session.session import Session
from arcade_ecs.storage.folders import Folders


def open_arcade(folders: Folders | None = None) -> Arcade:
    return new_arcade(folders or user_folders(), VirtualTime().scheduler, threaded=False)


def begin(arcade: Arcade, name: str, **chosen: object) -> Session:
    return opening.new(arcade, Request(name, load_game(name), chosen))


def step(session: Session) -> None:
    world = session.world
    world.run(min(world.deadlines) - world.now)
    session.announce_change()


def record(
    name: str,
    results: int,
    player: type[System] | None = None,
    folders: Folders | None = None,
    **chosen: object,
) -> Path:
    """A game saved after every step. The database takes it up later, all in one transaction."""
    arcade = open_arcade(folders)
    session = begin(arcade, name, **chosen)
    arcade.scores.import_new = lambda: False
    if player:
        session.world.add(player)
    while session.world.result_count < results:
        step(session)
    session.close()
    return arcade.library.path_for(session.header)
