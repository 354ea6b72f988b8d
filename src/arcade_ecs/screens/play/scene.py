"""The scene of a running game: keys become actions, and the world becomes frames."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from math import inf
from pathlib import Path

from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.events import Action, Event, Finished, Outcome
from arcade_ecs.engine.world import World
from arcade_ecs.screens import panels
from arcade_ecs.screens.dialogs import Question
from arcade_ecs.screens.play.controller import Controller, go_to_game, open_replay
from arcade_ecs.screens.play.kept_values import KeptValues
from arcade_ecs.screens.play.page import PlayPage
from arcade_ecs.session.playback import BEGINNING, Playback
from arcade_ecs.session.session import Session, SessionListener
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.input.held import HeldKeys
from arcade_ecs.terminal.input.keys import Key, MouseUp
from arcade_ecs.terminal.scene import Scene
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.controls import Afterwards, Control, Mouse, NewGame, Reply, Save
from arcade_ecs.view.look_and_sound import ENDING_TUNES, START_TUNE

_FAR_AWAY = -10_000
_ARROWS = ("left", "right", "up", "down", "shift-")
BEST_DELAY_S = 0.1
"""The first frame comes before the database is opened."""
SPENT_S = 3
"""How long the last round of a spent game stays in view."""
LAST_SHOTS_S = 1
"""After a shot or the end of an action game, input may be meant for the game for this long."""


class Play(Scene, SessionListener):
    """It watches a session, and acts on it through a controller."""

    world: World

    def __init__(self, app: App, controller: Controller) -> None:
        super().__init__(app)
        self._app, self._controller, self._session = app, controller, controller.session
        self._game, self.world = self._session.game, self._session.world
        self._keymap = app.arcade.settings.of(self._session.request.name, self._game).keymap
        self.keymap = self._keymap
        self._stage = app.stage(self.jobs, self._game, self.world, self._keymap, controller.seat)
        self._view = self._stage.view
        self._view.bot_plays = self._session.header.autopilot
        self._held = HeldKeys(app.scheduler, self._act_and_show)
        self._page = PlayPage(self.jobs, controller, self._view, self._keymap)
        self._kept = KeptValues(app, self.jobs, self._session, self.touched)
        self._heard: set[type[Event]] = {Finished, *self._view.tunes}
        self._paused = self._covered = self._aims_by_keys = False
        self._fired_at = -inf
        self._buttons: list[Mouse] = []
        """The presses whose release the view is owed."""
        self._results = self.world.result_count, self.world.over
        self._was_raised = False
        """Whether a winner who plays on has a new score, which is not yet looked up."""

    @property
    def session(self) -> Session:
        return self._session

    def open(self) -> None:
        app, session = self._app, self._session
        self._page.leads_back = app.stack[0] is not self
        self._come_to_the_front()
        session.listeners.append(self)
        self._controller.open()
        for kind in self._heard:
            self.world.listen(kind, self._hear)
        if session.resumed or (self.world.now and not self._controller.again):
            self.pause()
        else:
            app.speaker.play(START_TUNE, rings=True)
        self._run_if_free()
        self.jobs.after(BEST_DELAY_S, self._after_first_frame)

    def _come_to_the_front(self) -> None:
        app = self._app
        app.prefer(app.arcade.resolver.look_and_sound(self._session.request))
        self._view.has_mouse = app.display.look.mouse

    def _after_first_frame(self) -> None:
        self._page.look_up_scores()
        self._app.arcade.worker.submit(self._app.arcade.warm_up)

    def close(self) -> None:
        self._held.release_all()
        self._session.listeners.remove(self)
        for kind in self._heard:
            self.world.stop_listening(kind, self._hear)
        self._controller.close()
        self._app.routes.note_left(self._session)

    # What the session says

    def changed(self) -> None:
        self.touched()
        self._app.refresh()

    def touched(self) -> None:
        """Its own keys are drawn anyway."""
        results = self.world.result_count, self.world.over
        if self._was_raised or self._results != results:
            self._results, self._was_raised = results, False
            self._kept.check()
            self._page.look_up_scores()
        if self._controller.needs_replacing and not self.jobs.is_due(self._move_on):
            wait_s = 0 if self._session.header.autopilot else SPENT_S
            self.jobs.after(wait_s, self._move_on)

    def _move_on(self) -> None:
        self.jobs.cancel(self._move_on)
        if self._session.is_open and self._controller.needs_replacing and self._is_free:
            self._app.attempt(partial(self._controller.new_game, NewGame({})))
            self._app.refresh()

    def stalled(self) -> None:
        self.pause()
        self._run_if_free()

    def failed(self, error: Exception) -> None:
        self._controller.failed(error)

    def _hear(self, event: Event) -> None:
        if tune := self._view.tunes.get(type(event)):
            self._app.speaker.play(tune)
        if isinstance(event, Finished):
            self._fired_at, self._was_raised = self._app.scheduler.time(), not event.is_new
            if self.world.over or self._session.needs_replacing:
                self._app.notice = ""  # It is out of date, and would hide the keys.
            outcome = event.result.of(self._view.seat).outcome
            self._app.speaker.play(ENDING_TUNES[outcome], rings=True)

    # Time

    @property
    def _is_free(self) -> bool:
        return not (self._paused or self._covered or self._stage.needed)

    def pause(self) -> None:
        if self._game.needs_pause and self._controller.can_pause and not self.world.over:
            self._paused = True
            self._hold()

    def cover(self) -> None:
        self._covered = True
        self._hold()

    def uncover(self) -> None:
        self._covered = False
        self._come_to_the_front()
        self._run_if_free()

    def catch_up(self) -> None:
        self._session.catch_up()

    def _hold(self) -> None:
        if self._session.is_open:
            self._let_go()
            self._controller.hold()

    def _run_if_free(self) -> None:
        if self._is_free:
            self._controller.go_on()

    # Input

    def key(self, key: Key) -> None:
        control = self._keymap.by_key.get(key.name)
        control = control or self._keymap.by_key.get(key.name.removeprefix("shift-"))
        steers = control and control.repeats and isinstance(control.action, Action)
        if key.name == "paste" or (key.phase == "repeat" and not steers):
            return
        is_help = control and control.is_help and self._takes_actions()
        if is_help and (question := self._controller.question_before_help()):
            take_help = partial(self._obey_key, key, control)
            self._app.push(Question(self._app, question, take_help, self._keymap))
        else:
            self._obey_key(key, control)

    def _obey_key(self, key: Key, control: Control | None) -> None:
        if self.world.over and (name := self._page.end_keys.get(key.name)):
            if not (control and self._just_fired):  # It may have been meant for the game.
                self._app.attempt(partial(self._afterwards, name))
        elif control and control.action is None:
            self._app.attempt(partial(self._command, control.name))
        elif key.name == "enter" and (self._paused or self._controller.banner()[1]):
            self._command("pause")
        elif key.name == "enter" and self.world.over and not (control or self._was_just_firing):
            self._app.attempt(partial(self._command, "new"))
        elif control and isinstance(control.action, NewGame):
            self._app.attempt(partial(self._obey, [control.action]))
        elif control and self._takes_actions() and self._controller.needs_replacing:
            self._move_on()  # The key does no more, since the player has not seen the next game.
        elif control and self._takes_actions():
            self._kept.before_a_round(partial(self._press, key, control), self._move_on)

    def help_page(self) -> Scene:
        return self._page.help()

    @property
    def _was_just_firing(self) -> bool:
        return self._game.is_action and self._just_fired

    @property
    def _just_fired(self) -> bool:
        return self._app.scheduler.time() - self._fired_at < LAST_SHOTS_S

    def takes_click(self, key: Key, mouse: Mouse) -> bool:
        """A shot never quits, pauses or leaves: not one over the sky, nor one of a volley."""
        control = self._keymap.by_key.get(key.name)
        if not self._is_free or (control and isinstance(control.action, Action)):
            return True
        running = self._takes_actions() and not self._session.clock.paused
        over_the_sky = running and self._game.is_action and self._stage.locate(mouse).y < 0
        return not (over_the_sky or self._was_just_firing)

    def blur(self) -> None:
        self._let_go()
        if self._takes_actions() and self._view.at_stake():
            self.pause()

    def _let_go(self) -> None:
        self._held.release_all()
        while self._buttons:
            self._view.mouse_up(Mouse(_FAR_AWAY, _FAR_AWAY, self._buttons.pop().button))

    def _command(self, name: str) -> None:
        app = self._app
        match name:
            case "pause" if not self._controller.can_pause:
                self._controller.ask_for_pause()
            case "pause":
                self._paused = not (self._paused or self.world.over)
                self._hold() if self._paused else self._run_if_free()
            case "new":
                self._obey([NewGame({})])
            case "mute":
                app.speaker.muted = not app.speaker.muted
                app.speaker.hush()
                app.tell("Sound off" if app.speaker.muted else "Sound on")
            case _ if self._is_free:
                self._obey(self._view.command(name) or ())

    def _obey(self, replies: Sequence[Reply]) -> None:
        """Nothing is done if files cannot be saved, since saving them may count as help."""
        saves = [self._controller.saver_of(one.files) for one in replies if isinstance(one, Save)]
        for reply in replies:
            if isinstance(reply, NewGame) and reply.game:
                is_an_aside = self.world.over and self._controller.seat is None
                go_to_game(self._app, reply, is_an_aside and not self._page.leads_back)
            elif isinstance(reply, NewGame):
                start = partial(self._controller.new_game, reply)
                if question := self._controller.question(reply):
                    start = partial(
                        self._app.push, Question(self._app, question, start, self._keymap)
                    )
                start()
            elif isinstance(reply, Afterwards):
                self._look_back(reply)
            elif isinstance(reply, Action) and self._takes_actions():
                self._controller.act(reply)
        for save in saves:
            save()

    def _afterwards(self, name: str) -> None:
        app = self._app
        if name == "copy":
            self._page.copy()
        elif name == "clip":
            app.push(app.routes.clip(self._recording()))
        else:
            open_replay(app, self._recording, lambda found: app.push(app.routes.replay(found)))

    def _recording(self) -> Path:
        if not (path := self._app.arcade.library.path_for(self._session.header)).exists():
            raise BadInput("That needs this game's recording, which is not saved")
        return path

    def _look_back(self, what: Afterwards) -> None:
        """A lost game's review begins at its last move."""

        def show(playback: Playback) -> None:
            with ExitStack() as undo:
                undo.callback(playback.close)
                if not playback.move_count:
                    raise BadInput("This game has no move")
                if what is Afterwards.TAKE_BACK:
                    scene = app.routes.take_back(playback)
                else:
                    scene = app.routes.review(
                        playback, playback.before_move(-1) if lost else BEGINNING
                    )
                undo.pop_all()
            app.show(scene) if what is Afterwards.TAKE_BACK else app.push(scene)

        if not self.world.result:
            raise BadInput("The game is not over yet")
        app = self._app
        lost = self.world.result.outcome is Outcome.LOST
        open_replay(app, self._recording, show)

    def _takes_actions(self) -> bool:
        return self._is_free and not (self.world.over or self._session.header.autopilot)

    def _press(self, key: Key, control: Control) -> None:
        if key.phase == "repeat" and key.bare in self._held:
            return
        assert isinstance(control.action, Action)
        self._aims_by_keys |= self._game.is_action and control.keys.startswith(_ARROWS)
        self._controller.act(control.action)
        if control.held and self._app.reports_releases and self._is_free:
            self._held.press(key.bare, control.held)

    def release(self, key: Key) -> None:
        self._held.release(key.bare)

    def mouse(self, mouse: Mouse) -> None:
        if mouse.button in ("left", "middle", "right") and self._is_free:
            self._buttons = [*(m for m in self._buttons if m.button != mouse.button), mouse]
        self._aims_by_keys &= mouse.button != "left"
        if self._takes_actions() and not self._is_brushed(mouse):
            if mouse.button == "left":
                self._fired_at = self._app.scheduler.time()
            for action in self._view.mouse(self._stage.locate(mouse)) or ():
                self._controller.act(action, by_mouse=True)

    def _is_brushed(self, mouse: Mouse) -> bool:
        """Once the keys have steered, motion takes the aim only after a click."""
        seats = self._game.seats
        is_anothers = (
            seats and seats.at_one_terminal(self.world.options) and self._view.seat is None
        )
        return mouse.button == "move" and self._aims_by_keys and not is_anothers

    def mouse_up(self, mouse: MouseUp) -> None:
        for press in [press for press in self._buttons if mouse.button in ("", press.button)]:
            if press in self._buttons and self._app.scene is self and self._session.is_open:
                self._buttons.remove(press)
                at = self._stage.locate(Mouse(mouse.x, mouse.y, press.button))
                self._app.attempt(partial(self._obey, self._view.mouse_up(at) or ()))

    def _act_and_show(self, action: Action) -> None:
        self._controller.act(action)
        self._app.refresh()

    def draw(self, canvas: Canvas) -> None:
        stage, still = self._stage, self._paused or self._covered or self._controller.banner()[1]
        hidden = still and self._view.hides_in_pause and not self.world.over
        self._view.ranked = self._session.counts(self._view.seat).bests
        was_too_small, stage.remark = stage.needed, self._page.remark()
        stage.feet = self._page.feet(canvas.width, canvas.height)
        stage.draw(canvas, self._page.hints(), self._controller.notice(), still, hidden)
        if was_too_small:
            self._run_if_free()
        if stage.needed:
            self.pause()
            self._hold()
            panels.draw_too_small(canvas, stage.needed, paused=self._session.clock.paused)
        elif self._paused and not self._covered:
            self._page.draw_pause(canvas)
        elif not self._covered and (banner := self._controller.banner())[0]:
            panels.draw_question(canvas, banner[0], self._page.pause_keys() if banner[1] else ())
