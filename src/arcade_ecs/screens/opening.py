"""Opens a game or a replay off the loop, and then shows it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from arcade_ecs.contract.game import Game
from arcade_ecs.screens.dialogs import Question
from arcade_ecs.session import opening
from arcade_ecs.session.policy import Spoiled
from arcade_ecs.session.request import Request
from arcade_ecs.session.session import Session
from arcade_ecs.terminal.app import App
from arcade_ecs.view.controls import NewGame

if TYPE_CHECKING:
    from arcade_ecs.session.playback import Playback


def open_game(app: App, game: Game, job: Callable[[], Session]) -> None:
    """The session that the job opens takes the place of every scene."""
    app.routes.check_room_for(game)
    app.scene.jobs.load(job, lambda session: app.show(app.routes.play(session)))


def go_to_game(app: App, wanted: NewGame, *, comes_back: bool) -> None:
    """Open the game that `wanted` names. With `comes_back`, leaving it leads to this scene."""
    game = app.arcade.catalogue.load(wanted.game)
    app.routes.check_room_for(game)
    start = partial(opening.new, app.arcade, Request(wanted.game, game, wanted.options))
    show = app.push if comes_back else app.show
    app.scene.jobs.load(start, lambda session: show(app.routes.play(session)))


class _FoundReplay(Struct, frozen=True):
    playback: "Playback"
    spoiled: Spoiled | None

    def close(self) -> None:
        self.playback.close()


def open_replay(app: App, find: Callable[[], Path], show: "Callable[[Playback], None]") -> None:
    """Find and read a recording. If watching it would unrank a game, ask first."""
    from arcade_ecs.session import spoilers  # Not needed for the first frame.

    jobs = app.scene.jobs

    def read() -> _FoundReplay:
        playback = app.arcade.playback(find())
        return _FoundReplay(playback, spoilers.by_watching(app.arcade, playback.header))

    def show_or_ask(found: _FoundReplay) -> None:
        if not found.spoiled:
            show(found.playback)
            return
        found.close()
        read_again = partial(app.arcade.playback, found.playback.recording.path)
        question = found.spoiled.question("watch this")
        app.push(Question(app, question, partial(jobs.load, read_again, show)))

    jobs.load(read, show_or_ask)
