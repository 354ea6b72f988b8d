"""The full-screen application, which hands input to its scenes and paints what they draw.

A host passes what the terminal sends to `receive`. The reader decodes it, `dispatch` gives each
event to the top scene, and `refresh` then has the display draw a frame and send what has changed.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from time import perf_counter

from prompt_toolkit.application import Application
from prompt_toolkit.filters import Condition
from prompt_toolkit.input import DummyInput
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import Layout

from arcade_ecs.contract.game import Game
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.guard import Guard
from arcade_ecs.engine.scheduler import Timer
from arcade_ecs.engine.world import World
from arcade_ecs.session.arcade import Arcade
from arcade_ecs.terminal.display import COLOUR_DEPTHS, Display
from arcade_ecs.terminal.host import Host
from arcade_ecs.terminal.input.keys import (
    Attributes,
    Background,
    ColourDepthAnswer,
    Focus,
    InputEvent,
    Key,
    KeyboardMode,
    MouseUp,
    SystemKey,
    is_of_another_script,
)
from arcade_ecs.terminal.input.reader import Reader
from arcade_ecs.terminal.jobs import Jobs, Waiting
from arcade_ecs.terminal.modes import Modes
from arcade_ecs.terminal.routes import Routes
from arcade_ecs.terminal.scene import Scene
from arcade_ecs.terminal.stack import SceneStack
from arcade_ecs.terminal.stage import Stage
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.controls import Mouse
from arcade_ecs.view.frame import FRAME_S
from arcade_ecs.view.keymap import key_labelled
from arcade_ecs.view.look_and_sound import LookAndSound
from arcade_ecs.view.view import ViewContext

NOTICE_S = 5


class _NoInput(DummyInput):
    """prompt_toolkit gets no keys, since each of its bindings would repaint in full."""

    def attach(self, input_ready_callback: Callable[[], None]) -> AbstractContextManager[None]:
        return nullcontext()


class App(SceneStack):
    """One player's screen. An error ends this application alone, and `run` raises it."""

    def __init__(
        self,
        host: Host,
        arcade: Arcade,
        routes: Callable[["App"], Routes],
        *,
        polls_size: bool = False,
    ) -> None:
        """`polls_size` is for a system that sends no signal when the window is resized."""
        self.arcade = arcade
        self.speaker = host.speaker
        self._host = host
        self.scheduler = arcade.new_scheduler(self.fail)
        super().__init__(Scene(self))
        self.routes = routes(self)
        self.notice = ""
        """A passing message, which the scene shows."""
        self.rescue: Callable[[Exception], None] | None = None
        """Takes errors in place of their ending the application."""
        self.size = self._window_size()
        """In columns and lines, as it was at the last full paint."""
        self.reports_releases = False
        """Whether the terminal says when a key comes up."""
        self.stopping = False
        self._keys_down: set[str] = set()
        """The keys that went down in this scene. Repeats of any other are dropped."""
        self._postponed: list[Callable[[], None]] | None = None
        """What waits for the frame that answers input. None while no input is being handled."""
        self._abilities = host.abilities
        self._default_theme = "default"
        self._frame_timer: Timer | None = None
        self._notice_timer: Timer | None = None
        self._reader = Reader(
            self.scheduler,
            self.dispatch,
            lambda: self._modes.answer_is_due,
            host.holds_input_back,
            is_rxvt=host.abilities.is_rxvt,
        )
        self.waiting = Waiting(self.scheduler, self.dispatch)
        self._modes: Modes = Modes(host.output, host.abilities, self.scheduler)
        self.display = Display(self._draw, self.fail)
        self._toolkit_app: Application[int] = Application(
            Layout(self.display.window),
            full_screen=True,
            mouse_support=Condition(lambda: self.display.look.mouse),
            erase_when_done=True,
            include_default_pygments_style=False,
            max_render_postpone_time=None,
            terminal_size_polling_interval=0.5 if polls_size else None,
            before_render=self._before_full_paint,
            after_render=self._after_full_paint,
            color_depth=lambda: COLOUR_DEPTHS[self._abilities.depth],
            input=_NoInput(),
            output=host.output,
        )
        # No key ever reaches the stock bindings, which are a third of a server's player's memory.
        self._toolkit_app._default_bindings = KeyBindings()
        self.display.attach(self._toolkit_app)
        self.prefer(arcade.resolver.look_and_sound())

    def prefer(self, wanted: LookAndSound) -> None:
        """Take this look and sound, as far as the terminal is able to."""
        self._wanted = wanted
        self.speaker.mode = wanted.sound
        look = self._abilities.look(wanted, self._default_theme)
        if look != self.display.look:
            if look.mouse != self.display.look.mouse:
                self._toolkit_app.invalidate()  # A full paint switches the mouse reports.
            self.display.look = look

    # For hosts

    async def run(self, first: Callable[["App"], None] | None = None) -> int:
        """Show what `first` opens, or the menu, until the player quits. Returns the status."""
        try:
            with Guard():
                open_first_scene = first or App.go_home
                open_first_scene(self)
            return await self._toolkit_app.run_async(
                set_exception_handler=False, handle_sigint=False
            )
        finally:
            self.stopping = True
            self._reader.cancel_timer()
            if self._notice_timer:
                self._notice_timer.cancel()
            self._modes.leave_at_once()
            self._host.output.enable_autowrap()
            self._toolkit_app.renderer.reset()
            self.close_all()
            self.waiting.close()
            self.routes.close()

    def receive(self, text: str) -> None:
        self.scheduler.guard(self._reader.feed, text)

    def dispatch(self, events: list[InputEvent]) -> None:
        """Handle the events, paint, and only then do what the frame has no need of."""
        postponed = self._postponed = []
        try:
            self._handle(events)
            self.refresh(urgent=True)
        finally:
            self._postponed = None
            for step in postponed:
                step()

    def _handle(self, events: list[InputEvent]) -> None:
        """Route each event.

        `Attributes` and `ColourDepthAnswer` are always handled. Other events are dropped while the
        application stops. While it waits they are held for later, but Ctrl-C still quits.
        """
        for event in events:
            if type(event) is Attributes:
                self._modes.answered(event)
            elif type(event) is ColourDepthAnswer:
                if event.has_24_bits and self._abilities.depth_is_a_guess:
                    self._abilities = self._abilities._replace(depth=24)
                    self.prefer(self._wanted)
            elif self.stopping or self._modes.leaving:
                continue
            elif type(event) is Key and event.name == "ctrl-c" and event.phase == "press":
                if self.arcade.can_quit:
                    self.quit()
            elif type(event) is Mouse and not self.display.look.mouse:
                continue  # It was on its way, or comes from a Windows console.
            elif self.waiting.holds_input:
                self.waiting.hold(event)
            elif type(event) is Key:
                self._key(event)
            elif type(event) is Mouse:
                self._point(event)
            elif type(event) is MouseUp:
                self.scene.mouse_up(event)
            elif type(event) is SystemKey:
                self.scene.reserved_key(event.name)
            elif type(event) is Background:
                self._default_theme = "dark" if event.dark else "light"
                self.prefer(self._wanted)
            elif type(event) is KeyboardMode:
                self.reports_releases = event.reports_releases
            elif type(event) is Focus and not event.gained:
                self._keys_down.clear()
                self.scene.blur()

    def repaint(self) -> None:
        self._host.pace.repaint(self.display.repaint)

    def pause(self) -> None:
        """The player is about to lose sight of the screen."""
        if not self.loading:
            for scene in self.visible:
                scene.pause()

    def suspend(self) -> None:
        """Give the terminal back, have the host stop the process, and then take it again."""
        stop_process = self._host.suspend
        if stop_process is None or self.stopping:
            return

        def step_aside() -> None:
            self.display.erase()
            stop_process()
            self.repaint()

        self.scene.blur()
        self.pause()
        self.speaker.hush()
        self._modes.leave(step_aside)

    def quit(self, status: int = 0, *, at_once: bool = False) -> None:
        """`at_once` is for a terminal that is gone, and so will not answer."""
        self._stop(lambda: self._toolkit_app.exit(result=status))
        if at_once:
            self._modes.leave_at_once()

    def fail(self, error: Exception) -> None:
        if self.rescue and not self.stopping:
            self.rescue(error)
        else:
            self._stop(lambda: self._toolkit_app.exit(exception=error))

    def _stop(self, end: Callable[[], None]) -> None:
        if not self.stopping:
            self.stopping = True
            self.scheduler.guard(self.pause)
            self._modes.leave(end)

    # For scenes

    @property
    def loading(self) -> bool:
        """Whether a job is under way that the scene cannot go on without."""
        return self.waiting.is_loading

    def _scene_changed(self, scene: Scene) -> None:
        self._keys_down.clear()
        if not scene.is_dialog:
            self.notice = ""

    def stage(
        self, jobs: Jobs, game: Game, world: World, context: ViewContext | None = None
    ) -> Stage:
        """A new view, which thinks in these jobs. With no context, nobody here has its keys."""
        context = context or ViewContext(bot_plays=True)
        return Stage.of(game, world, context, self.scheduler.time, jobs.compute)

    def refresh(self, *, urgent: bool = False) -> None:
        """Ask for a frame. An urgent frame is one that answers input."""
        is_dispatching = self._postponed is not None  # `dispatch` ends with an urgent frame.
        if urgent or not is_dispatching:
            self._host.pace.paint(self._paint, urgent)

    def after_the_frame(self, step: Callable[[], None]) -> None:
        """Call `step` once `dispatch` has asked for its frame, or now if there is no input in hand.

        A local frame has usually been painted by then. A server's may come later.
        """
        if self._postponed is None:
            step()
        else:
            self._postponed.append(step)

    def attempt(self, step: Callable[[], None]) -> None:
        """Call `step`, and show any BadInput as a notice."""
        try:
            step()
        except BadInput as error:
            self.tell(str(error))

    def show_refusal(self, error: BadInput) -> None:
        """With no scene to go back to, a refusal ends the application."""
        if not self.stack:
            raise error
        self.tell(str(error))

    def copy_to_clipboard(self, text: str, if_confirmed: Callable[[], None]) -> None:
        """Ask the terminal, which never answers, and the host's own clipboard if it has one."""

        def finish(is_copied: bool) -> None:
            if is_copied:
                if_confirmed()
                self.refresh()

        self._modes.copy(text)
        if copy := self._host.copy_to_clipboard:
            self.scheduler.fetch(lambda: copy(text), finish)

    def tell(self, notice: str) -> None:
        """Show a message for a few seconds."""

        def expire() -> None:
            self.notice = ""
            self.refresh()

        if self._notice_timer:
            self._notice_timer.cancel()
        self.notice = notice
        self._notice_timer = self.scheduler.call_later(NOTICE_S, expire)

    # Drawing

    def _paint(self) -> None:
        if not (self.stopping or self._modes.leaving or self.waiting.holds_frames):
            self.scheduler.guard(self.display.refresh)

    def _mend(self) -> None:
        """Draw everything again, since another program may have written over the screen."""
        if not (self.stopping or self._modes.leaving):
            self.display.mend()

    def _before_full_paint(self, _: object) -> None:
        """prompt_toolkit answers a new size with a full paint, so this is where one is noticed."""
        size = self._window_size()
        if size != self.size and not self.stopping:
            self.size = size
            for scene in self.visible:
                self.scheduler.guard(scene.resized)
        self._full_paint_began = perf_counter()

    def _window_size(self) -> tuple[int, int]:
        size = self._host.output.get_size()
        return size.columns, size.rows

    def _after_full_paint(self, _: object) -> None:
        self._host.pace.painted_in_full(perf_counter() - self._full_paint_began)
        if not self.stopping:
            self._modes.enter()

    def _draw(self, canvas: Canvas) -> None:
        if self.waiting.is_loading:
            if not self.waiting.holds_frames:
                canvas.centre(canvas.height // 2, "Opening...")
            return
        if self.arcade.notices.unread and not self.notice:
            self.tell(self.arcade.notices.unread.pop(0))
        for scene in self.visible:
            scene.draw(canvas)
        if canvas.frame.moving and not self._frame_timer:
            self._frame_timer = self.scheduler.call_later(FRAME_S, self._on_frame_timer)

    def _on_frame_timer(self) -> None:
        self._frame_timer = None
        self.refresh()

    # Keys and the mouse

    def _key(self, key: Key) -> None:
        if key.phase != "press":
            self.reports_releases = True
        if key.phase == "release":
            self._keys_down.discard(key.bare)
            self.scene.release(key)
            return
        if key.phase == "repeat" and key.bare not in self._keys_down:
            return
        self._keys_down.add(key.bare)
        may_stand_for_a_us_key = key.latin or not key.name.isascii()
        if may_stand_for_a_us_key and not self._has_use_for(key):
            self._try_as_latin(key)
        elif key.name == "ctrl-z":
            self.scene.reserved_key(key.name)
            self.suspend()
        elif key.name == "ctrl-l":
            self.scene.reserved_key(key.name)
            self._host.pace.repaint(self._mend)
        else:
            self._deliver(key)

    def _try_as_latin(self, key: Key) -> None:
        """Some terminals say which letter or digit is at the key's place on a US keyboard."""
        if key.latin:
            self._deliver(replace(key, name=key.latin))
        elif is_of_another_script(key.name):
            self.tell(f"That key types {key.text[:4]}. Switch to a Latin keyboard layout")

    def _has_use_for(self, key: Key) -> bool:
        scene = self.scene
        if scene.takes_text:
            return True
        keymap = scene.keymap or self.arcade.settings.keymap
        return scene.takes_every_key() or key.name in keymap.by_key or key.name in scene.own_symbols

    def _deliver(self, key: Key) -> None:
        """Handle quit, help and back where the scene has asked for that, and give it the rest."""
        scene = self.scene
        scene.before_key()
        keymap = scene.keymap or self.arcade.settings.keymap
        control = keymap.by_key.get(key.name)
        if not control or control.name not in scene.common_keys or scene.takes_every_key():
            scene.key(key)
        elif control.name == "quit":
            self.quit()
        elif control.name == "help":
            self.push(scene.help_page())
        else:  # The control `menu`, which leads back.
            has_closed_a_panel = scene.close_panel()
            if not has_closed_a_panel:
                self.pop()

    def _point(self, mouse: Mouse) -> None:
        """A click on a button, such as a hint, presses that button's key."""
        key = self._key_under(mouse) if mouse.button == "left" else None
        if key and self.scene.takes_click(key, mouse):
            self.scene.mouse(mouse._replace(button="move"))
            self._deliver(key)
        else:
            self.scene.mouse(mouse)

    def _key_under(self, mouse: Mouse) -> Key | None:
        label = self.display.button_at(mouse.x, mouse.y)
        return Key(key_labelled(label), has_no_release=True) if label else None
