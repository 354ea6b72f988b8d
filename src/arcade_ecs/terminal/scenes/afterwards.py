"""From a game that is over to its review, or to a second try from before its last move."""

from contextlib import ExitStack

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.events import Outcome
from arcade_ecs.player.session import Session
from arcade_ecs.storage.playback import Moment, Playback
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.scenes.replay import Replay
from arcade_ecs.terminal.scenes.reviewing import Reviewing
from arcade_ecs.view.controls import Afterwards


class _TakingBack(Replay):
    """Shows only while a long game is played through."""

    plays_on_at_once = True

    def _arrived(self) -> None:
        if self._playback.moment == self._playback.before_moves[-1]:
            self._play_on()


def show(app: App, session: Session, what: Afterwards) -> None:
    """A lost game's review begins at its last move. Raises BadInput if there is no way."""
    if not session.world.result:
        raise BadInput("The game is not over yet")
    playback = _playback(app, session)
    with ExitStack() as undo:
        undo.callback(playback.close)
        if not playback.before_moves:
            raise BadInput("This game has no move")
        last = playback.before_moves[-1]
        if what is Afterwards.TAKE_BACK:
            scene: Replay = _TakingBack(app, playback, None, last, paused=True)
        else:
            lost = session.world.result.outcome is Outcome.LOST
            scene = Reviewing(app, playback, None, last if lost else Moment(0, 0))
        undo.pop_all()
    app.show(scene)


def _playback(app: App, session: Session) -> Playback:
    path = app.arcade.library.path_for(session.header)
    if not path.exists():
        raise BadInput("That needs this game's recording, which could not be saved")
    return app.arcade.playback(path)
