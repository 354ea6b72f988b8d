"""The scene of a game in play: keys become actions, and the world becomes frames.

`App.dispatch` hands a key to `Play.key`, which finds its control. `Play._press` has the controller
pass the control's action to the session. The application then calls `Play.draw`, in which the
stage draws the game's view, and `Display` sends the cells that have changed.
"""

import unicodedata
from collections.abc import Callable, Sequence
from functools import partial

from arcade_ecs.engine.events import Action, Event, Finished
from arcade_ecs.engine.scheduler import Args
from arcade_ecs.engine.world import World
from arcade_ecs.screens import panels
from arcade_ecs.screens.dialogs import Question
from arcade_ecs.screens.play.commands import Commands
from arcade_ecs.screens.play.context import PlayContext
from arcade_ecs.screens.play.controller import Company, Controller
from arcade_ecs.screens.play.details import DetailsToggle
from arcade_ecs.screens.play.hints import NEWS_SIGNS, Hints
from arcade_ecs.screens.play.kept_values import KeptValuesCheck
from arcade_ecs.screens.play.pause import Paused, is_spare_enter, pause_legend
from arcade_ecs.screens.play.pointer import Pointer
from arcade_ecs.screens.play.scores import Scores
from arcade_ecs.session.session import SessionListener
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.input.down_and_up import DownAndUpKeys
from arcade_ecs.terminal.input.keys import Key, MouseUp
from arcade_ecs.terminal.input.long_press import LongPresses
from arcade_ecs.terminal.scene import QUIT_HELP_AND_BACK, Overlay, Scene
from arcade_ecs.terminal.stage import Footer, Legend
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.controls import Control, Mouse, NewGame
from arcade_ecs.view.keymap import Keymap, prints
from arcade_ecs.view.look_and_sound import ENDING_TUNES, START_TUNE

SCORES_DELAY_S = 0.1
"""The first frame comes before the database is opened."""
LAST_ROUND_S = 3
"""How long the last round stays in view, in a game that a new one must replace."""


def _text_of(key: Key) -> str:
    """What a key types. A letter and its accent, which a paste may hold apart, are joined."""
    if key.text:
        return unicodedata.normalize("NFC", key.text)
    if key.name == "space":  # A click on a button gives only a name.
        return " "
    return key.name if prints(key.name) else ""


class Play(Scene, SessionListener):
    """Listens to a session, and acts on it through a controller.

    The game runs while nothing is in its way: a pause, another scene, or too small a window.
    """

    world: World
    keymap: Keymap
    pause_overlay = Paused

    def __init__(self, app: App, controller: Controller) -> None:
        super().__init__(app)
        context = PlayContext(controller, self.jobs)
        self.session = controller.session
        self.world = self.session.world
        self.keymap = context.keymap
        self.takes_text = context.keymap.is_for_typing
        self._app = app
        self._controller = controller
        self._context = context
        self._game = self.session.game
        self._stage = context.stage
        self._view = context.view
        self._scores = Scores(context)
        self._details_toggle = DetailsToggle(context)
        self._hints = Hints(context, self._scores)
        self._commands = Commands(context, self._takes_actions)
        self._kept_values = KeptValuesCheck(app, self.jobs, self.session, self._follow_results)
        self._long_presses = LongPresses(app.scheduler, self._act_and_draw)
        self._down_and_up_keys = DownAndUpKeys(app.scheduler, self._act_and_draw)
        self._pointer = Pointer(context, self._commands)
        self._pause: Overlay | None = None
        self._end: Overlay | None = None
        self._is_covered = False
        self._heard_events: set[type[Event]] = {Finished, *self._view.tunes}
        self._known_results = (self.world.result_count, self.world.over)
        self._result_came_again = False
        """Whether a winner who plays on has given their result again since it was looked up."""

    # Coming and going

    def open(self) -> None:
        self._context.leads_back = self._app.stack[0] is not self
        self._apply_look_and_sound()
        self.session.listeners.append(self)
        self._controller.open()
        for kind in self._heard_events:
            self.world.listen(kind, self._hear)
        is_under_way = self.session.resumed or (self.world.now and not self._controller.is_retake)
        if not is_under_way:
            self._app.speaker.play(START_TUNE, rings=True)
        elif self._opens_paused():
            self.pause()
        self._show_end_if_over()
        self.resized()
        self.jobs.after(SCORES_DELAY_S, self._after_first_frame)

    def _opens_paused(self) -> bool:
        """Whether a game that is already under way waits for the player."""
        return True

    def _apply_look_and_sound(self) -> None:
        app = self._app
        app.prefer(app.arcade.resolver.look_and_sound(self.session.request))
        self._context.view_context.has_mouse = app.display.look.mouse

    def _after_first_frame(self) -> None:
        arcade = self._app.arcade
        self._scores.look_up()
        self._details_toggle.look_up()
        arcade.worker.submit(arcade.warm_up)

    def close(self) -> None:
        self.session.listeners.remove(self)
        for kind in self._heard_events:
            self.world.stop_listening(kind, self._hear)
        self._long_presses.release_all()
        self._down_and_up_keys.release_all()
        self._pointer.pressed_buttons.clear()
        self._controller.close()
        self._app.routes.note_left(self.session)

    # Keys

    def key(self, key: Key) -> None:
        by_key = self.keymap.by_key
        # With Shift, a key that has no control of its own acts as it does without.
        control = by_key.get(key.name) or by_key.get(key.name.removeprefix("shift-"))
        if key.name == "enter" and self._ends_pause_of_room(key):
            self._controller.toggle_shared_pause()
            return
        if control is None:
            if self.takes_text:
                self._type(_text_of(key))
            return
        if key.phase == "repeat" and not (control.repeats and isinstance(control.action, Action)):
            return
        if control.is_assistance:
            self._ask_before_assistance(key, control)
        else:
            self._use(key, control)

    def _ends_pause_of_room(self, key: Key) -> bool:
        return self._controller.company().is_paused_by_a_player and is_spare_enter(key, self.keymap)

    def _ask_before_assistance(self, key: Key, control: Control) -> None:
        question = self._context.additions.question_before_assistance()
        if question and self._takes_actions():
            take_assistance = partial(self._use, key, control)
            self._app.push(Question(self._app, question, take_assistance, self.keymap))
        else:
            self._use(key, control)

    def _use(self, key: Key, control: Control) -> None:
        if control.action is None:
            self._app.attempt(partial(self._command, control.name))
        elif isinstance(control.action, NewGame):
            self._app.attempt(partial(self._commands.new_game, control.action))
        else:
            self._make_move(self._press, key, control, control.action)

    def _make_move(self, move: Callable[[*Args], None], *args: *Args) -> None:
        if not self._takes_actions():
            return
        if self.session.needs_replacing and self._can_be_replaced():
            self._replace_game()  # The key does no more: the player has not seen the next game.
        elif self._game.rounds:
            self._kept_values.before_a_round(partial(move, *args), self._replace_game)
        else:
            move(*args)

    def _type(self, text: str) -> None:
        if text:
            self._make_move(self._app.attempt, partial(self._give_to_view, text))

    def _give_to_view(self, text: str) -> None:
        """A paste has several characters. They press no control, and stop where the game does."""
        for character in text:
            if not (self.session.is_open and self._takes_actions()):
                return
            name = "space" if character == " " else character.lower()
            if name not in self.keymap.by_key:
                self._commands.obey(self._view.typed(character) or ())

    def _press(self, key: Key, control: Control, action: Action) -> None:
        if key.phase == "repeat" and key.bare in self._long_presses:
            return  # The long press stands in for the repeats.
        if control.name in self._pointer.controls_that_take_the_aim:
            self._pointer.has_the_aim = False
        down_and_up_keys = self._down_and_up_keys
        name = key.bare or key.name  # A click on a button has no bare key.
        has_release = self._app.reports_releases and not key.has_no_release
        if control.release is not None:
            down_and_up_keys.press(name, action, control.release, has_release=has_release)
            return
        if down_and_up_keys.down:
            # A keyboard stops repeating a held key when another goes down. Releases are guessed
            # from those repeats, so the guesses must allow for this press.
            down_and_up_keys.note_other_press(name, action)
        self._controller.act(action)
        if control.held and has_release and self._is_free():  # The action may have paused the game.
            self._long_presses.press(name, control.held)

    def release(self, key: Key) -> None:
        self._long_presses.release(key.bare)
        self._down_and_up_keys.release(key.bare)

    def _act_and_draw(self, action: Action) -> None:
        """For held keys. Their timers run outside `App.dispatch`, which would ask for the frame."""
        self._controller.act(action)
        self._app.refresh()

    def _command(self, name: str) -> None:
        """The key of a control that has no action."""
        if name == "pause":
            self._toggle_pause()
        elif name == "new":
            self._commands.new_game(NewGame({}))
        elif name == "mute":
            self._commands.toggle_sound()
        elif name in QUIT_HELP_AND_BACK:
            pass  # `App` handles these keys. With Shift they get here, and are to do nothing.
        elif self._is_free():
            self._commands.obey(self._view.command(name) or ())

    def hints(self) -> Legend:
        return self._hints.legend(self._controller.company().audience)

    def mouse_help(self) -> str:
        return self._view.mouse_help if self._view.has_mouse and not self._view.bot_plays else ""

    def least_size(self) -> tuple[int, int]:
        return self._stage.least_size()

    def help_page(self) -> Scene:
        return self._hints.help_page()

    def close_panel(self) -> bool:
        return self._is_free() and self._view.close_panel()

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        if self._end is None:
            self._hints.follow_ranking()
            company = self._controller.company()
            self._draw_game(canvas, company, self._hints.legend(company.audience), ())

    def _draw_game(
        self, canvas: Canvas, company: Company, legend: Legend, footers: Sequence[Footer]
    ) -> None:
        stage = self._stage
        is_still = bool(self._pause) or self._is_covered or company.is_paused_by_a_player
        is_hidden = is_still and self._view.hides_in_pause and not self.world.over
        notice = self._app.notice or company.notice
        stage.remark = self._hints.remark
        stage.draw(canvas, legend, notice, footers=footers, paused=is_still, hidden=is_hidden)
        if stage.size_to_ask_for:
            waits = self._controller.owns_session or self.session.clock.paused
            panels.draw_too_small(canvas, stage.size_to_ask_for, paused=waits)
        elif company.banner and not self._is_covered:
            keys = pause_legend(self.keymap, self._hints) if company.is_paused_by_a_player else ()
            panels.draw_question(canvas, company.banner, keys)

    # The mouse

    def mouse(self, mouse: Mouse) -> None:
        self._pointer.note_press(mouse, reaches_the_game=self._is_free())
        if self._takes_actions():
            self._pointer.act(mouse)

    def mouse_up(self, mouse: MouseUp) -> None:
        self._pointer.release(mouse)

    def takes_click(self, key: Key, mouse: Mouse) -> bool:
        """Whether a click on a button presses its key: not if it was probably meant as a shot."""
        control = self.keymap.by_key.get(key.name)
        if control is None and self.takes_text:
            return key.name not in NEWS_SIGNS
        if not self._is_free() or (control and isinstance(control.action, Action)):
            return True
        is_running = self._takes_actions() and not self.session.clock.paused
        is_above_the_view = is_running and self._game.is_action and self._stage.locate(mouse).y < 0
        return not (is_above_the_view or self._context.is_in_a_volley())

    # Running and standing still

    def _is_free(self) -> bool:
        """Whether nothing is in the game's way."""
        return not (self._pause or self._is_covered or self._stage.size_to_ask_for)

    def _takes_actions(self) -> bool:
        return self._is_free() and not (self.world.over or self.session.header.autopilot)

    def pause(self) -> None:
        if self._game.needs_pause and self._controller.owns_session:
            self._begin_pause()

    def _toggle_pause(self) -> None:
        if not self._controller.owns_session:
            self._controller.toggle_shared_pause()
        elif self._pause:
            self._end_pause()
        else:
            self._begin_pause()

    def _begin_pause(self) -> None:
        if self.world.over:
            return
        self._look_away()
        if self.world.over:  # The clock has caught up as it stopped, and that has ended the game.
            self._run_if_free()
        elif self._pause is None:
            self._pause = self.pause_overlay(self, self._context, self._hints, self._end_pause)
            self._app.attach(self._pause)

    def _end_pause(self) -> None:
        if self._pause:
            self._app.detach(self._pause)
            self._pause = None
            self._run_if_free()

    def cover(self) -> None:
        self._is_covered = True
        self._look_away()

    def uncover(self) -> None:
        self._is_covered = False
        self._apply_look_and_sound()
        self.resized()

    def resized(self) -> None:
        if not self.session.is_open:
            return
        self._stage.measure(*self._app.size)
        if self._stage.size_to_ask_for:
            self._wait_for_larger_window()
        else:
            self._run_if_free()

    def _wait_for_larger_window(self) -> None:
        self.pause()
        self._look_away()

    def blur(self) -> None:
        self._let_go()
        if self._takes_actions() and self._view.at_stake():
            self.pause()

    def catch_up(self) -> None:
        self.session.catch_up()

    def _look_away(self) -> None:
        if self.session.is_open:
            self._let_go()
            self._controller.look_away()

    def _let_go(self) -> None:
        """Release the keys and the buttons that are down."""
        self._long_presses.release_all()
        self._down_and_up_keys.release_all()
        self._pointer.release_all()

    def _run_if_free(self) -> None:
        if self._is_free():
            self._controller.look_back()

    # What the session says

    def changed(self) -> None:
        self._follow_results()
        if self._stage.size_to_ask_for and not self.session.clock.paused:  # The view has grown.
            self._wait_for_larger_window()
        self._app.refresh()

    def after_input(self) -> None:
        """This asks for no frame, since `App.dispatch` draws one."""
        self._follow_results()

    def _follow_results(self) -> None:
        """After a new result, show the end and look up the scores."""
        results = (self.world.result_count, self.world.over)
        if results != self._known_results or self._result_came_again:
            self._known_results = results
            self._result_came_again = False
            self._show_end_if_over()
            self._kept_values.check()
            self._scores.look_up()
        if self.session.needs_replacing:
            self._plan_replacement()

    def stalled(self) -> None:
        """The clock has halted. A game that needs a pause shows it, and another goes on at once."""
        self.pause()
        self._run_if_free()

    def failed(self, error: Exception) -> None:
        if self._controller.owns_session:
            self._app.fail(error)

    def _hear(self, event: Event) -> None:
        speaker = self._app.speaker
        if tune := self._view.tunes.get(type(event)):
            speaker.play(tune)
        if isinstance(event, Finished):
            self._context.note_shot_or_result()
            self._result_came_again = not event.is_new
            if self.world.over or self.session.needs_replacing:
                self._app.notice = ""  # It is out of date, and would hide the keys.
            outcome = event.result.of(self._controller.seat).outcome
            speaker.play(ENDING_TUNES[outcome], rings=True)

    def _show_end_if_over(self) -> None:
        if self._end or not self.world.over:
            return
        from arcade_ecs.screens.play.end import Ended  # Not needed for the first frame.

        self._end_pause()
        self._details_toggle.look_up()
        self._end = Ended(
            self,
            self._context,
            self._hints,
            self._scores,
            self._details_toggle,
            self._commands,
            self._draw_game,
        )
        self._app.attach(self._end)

    # A game of rounds that cannot go on, as when its bankroll is gone, gives way to a new one.

    def _can_be_replaced(self) -> bool:
        session = self.session
        is_between_rounds = not (self.world.over or session.at_stake())
        return self._controller.owns_session and session.needs_replacing and is_between_rounds

    def _plan_replacement(self) -> None:
        if self._can_be_replaced() and not self.jobs.is_scheduled(self._replace_game):
            wait_s = 0 if self.session.header.autopilot else LAST_ROUND_S
            self.jobs.after(wait_s, self._replace_game)

    def _replace_game(self) -> None:
        self.jobs.cancel(self._replace_game)
        if self.session.is_open and self._can_be_replaced() and self._is_free():
            self._app.attempt(partial(self._controller.new_game, NewGame({})))
            self._app.refresh()
