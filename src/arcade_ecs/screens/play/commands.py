"""Carries out a view's replies: actions, a new game, a look back at this one, or files to save."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.events import Action, Outcome
from arcade_ecs.screens.dialogs import Question, Report
from arcade_ecs.screens.opening import go_to_game, open_replay
from arcade_ecs.screens.play.context import PlayContext
from arcade_ecs.view.controls import Afterwards, NewGame, Reply, Save

if TYPE_CHECKING:
    from arcade_ecs.session.playback import Playback


class Commands:
    """A command that cannot be carried out raises BadInput."""

    def __init__(self, context: PlayContext, takes_actions: Callable[[], bool]) -> None:
        self._context = context
        self._app = context.app
        self._takes_actions = takes_actions

    def obey(self, replies: Sequence[Reply]) -> None:
        """Nothing is done if files cannot be saved, since saving them may count as help."""
        controller = self._context.controller
        saves = [reply for reply in replies if isinstance(reply, Save)]
        if saves and not controller.saves_files:
            raise BadInput("A server saves no files for its players")
        for reply in replies:
            if isinstance(reply, NewGame):
                self.new_game(reply)
            elif isinstance(reply, Afterwards):
                self._show_afterwards(reply)
            elif isinstance(reply, Action) and self._takes_actions():
                controller.act(reply)
        for save in saves:
            self._save(save)

    def toggle_sound(self) -> None:
        speaker = self._app.speaker
        speaker.muted = not speaker.muted
        speaker.hush()
        self._app.tell("Sound off" if speaker.muted else "Sound on")

    def new_game(self, wanted: NewGame) -> None:
        context = self._context
        controller = context.controller
        if wanted.game:
            self._go_to_game(wanted)
            return
        usual_question = controller.question(wanted)
        question = context.additions.question_before_new_game() or usual_question
        start = partial(controller.new_game, wanted)
        if question:
            self._app.push(Question(self._app, question, start, context.keymap))
        else:
            start()

    def _go_to_game(self, wanted: NewGame) -> None:
        """Esc comes back to a game that is over, and from a subgame such as a course."""
        context = self._context
        session = context.session
        is_an_aside = session.world.over or wanted.game in session.game.subgames.values()
        comes_back = is_an_aside and context.controller.seat is None and not context.leads_back
        go_to_game(self._app, wanted, comes_back=comes_back)
        session.visited = self._app.arcade.catalogue.load(wanted.game).title

    def recording(self) -> Path:
        path = self._app.arcade.library.path_for(self._context.session.header)
        if not path.exists():
            raise BadInput("That needs this game's recording, which is not saved")
        return path

    def watch(self) -> None:
        app = self._app
        open_replay(app, self.recording, lambda playback: app.push(app.routes.replay(playback)))

    def _show_afterwards(self, what: Afterwards) -> None:
        result = self._context.session.world.result
        if not result:
            raise BadInput("The game is not over yet")
        open_replay(self._app, self.recording, partial(self._show_moves, what, result.outcome))

    def _show_moves(self, what: Afterwards, outcome: Outcome, playback: "Playback") -> None:
        """A lost game's review begins at its last move."""
        from arcade_ecs.session.playback import BEGINNING  # Not needed for the first frame.

        app = self._app
        with ExitStack() as undo:
            undo.callback(playback.close)
            if not playback.move_count:
                raise BadInput("This game has no move")
            if what is Afterwards.TAKE_BACK:
                scene = app.routes.take_back(playback)
            elif outcome is Outcome.LOST:
                scene = app.routes.review(playback, playback.before_move(-1))
            else:
                scene = app.routes.review(playback, BEGINNING)
            undo.pop_all()
        if what is Afterwards.TAKE_BACK:
            app.show(scene)
        else:
            app.push(scene)

    def _save(self, save: Save) -> None:
        app = self._app
        game_name = self._context.session.request.name
        write = partial(app.routes.save_files, game_name, save.files)
        self._context.jobs.load(write, lambda text: app.push(Report(app, "Files", text)))
