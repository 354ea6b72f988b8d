"""The full-screen application. It owns the terminal, and gives it back whatever happens."""

import asyncio
import locale
import os
import signal
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from prompt_toolkit.application import Application
from prompt_toolkit.input import Input, create_input
from prompt_toolkit.layout import Layout
from prompt_toolkit.output import Output

from arcade_ecs.engine.clock import in_background
from arcade_ecs.terminal.abilities import abilities_of
from arcade_ecs.terminal.display import Display
from arcade_ecs.terminal.keyboard import Keyboard
from arcade_ecs.terminal.keys import Attributes, Background, Focus, InputEvent, Key, KeyboardMode
from arcade_ecs.terminal.modes import Modes
from arcade_ecs.terminal.output import create_output
from arcade_ecs.terminal.scene import Scene
from arcade_ecs.terminal.sound import Speaker
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.controls import Mouse
from arcade_ecs.view.keymap import key_labelled
from arcade_ecs.view.preferences import Preferences

T = TypeVar("T")

POSIX = sys.platform != "win32"
NOTICE_S = 5
HUNG_UP = 129
"""The exit status after SIGHUP."""


class App:
    """`home` makes the scene for Esc. Messages that appear in `news` are shown one by one.

    Hand in an input and an output to run it with no terminal.
    """

    def __init__(
        self,
        preferences: Preferences,
        home: Callable[["App"], Scene],
        news: list[str],
        input: Input | None = None,
        output: Output | None = None,
    ) -> None:
        self.scene = Scene()
        self.notice = ""
        """A passing message, which the scene shows."""
        self._home, self._news = home, news
        self._default_theme, self._look = "default", ("", "")
        self._notice_timer: asyncio.TimerHandle | None = None
        self.reports_releases = self._stopping = False
        self._down: set[str] = set()
        """The keys that went down in this scene. Repeats of any other are dropped."""
        output = output or create_output()
        # Python writes UTF-8 even in the C locale, whose terminal may not read it.
        encodings = [output.encoding(), *([locale.getencoding()] if POSIX else [])]
        self._abilities = abilities_of(os.environ, *encodings)
        self._modes = Modes(output, POSIX and self._abilities.modern)
        self.keyboard = Keyboard(input or create_input(), self._dispatch, self._hung_up)
        self._display = Display(self._draw)
        self._app: Application[int] = Application(
            Layout(self._display),
            full_screen=True,
            mouse_support=True,
            erase_when_done=True,
            include_default_pygments_style=False,
            terminal_size_polling_interval=None if POSIX else 0.5,
            after_render=lambda _: None if self._stopping else self._modes.enter(),
            color_depth=self._abilities.depth,
            input=self.keyboard,
            output=output,
        )
        self._display.attach(self._app)
        self.speaker = Speaker(preferences.sound, self._ring)
        self.prefer(preferences)

    def prefer(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self.speaker.mode = preferences.sound
        glyphs = "ascii" if preferences.ascii else self._abilities.glyphs
        theme = self._default_theme if preferences.theme == "default" else preferences.theme
        if (theme, glyphs) != self._look:
            self._look = (theme, glyphs)
            self._display.dress(theme, glyphs)

    async def run(self, first: Callable[["App"], Scene]) -> int:
        """Show scenes until the player quits, and return the exit status."""
        loop = self._loop = asyncio.get_running_loop()
        outer_handler = loop.get_exception_handler()
        loop.set_exception_handler(self._crashed)
        self._catch_signals(True)
        try:
            self.scene = first(self)
            return await self._app.run_async(set_exception_handler=False, handle_sigint=False)
        finally:
            self._stopping = True
            self.scene.close()
            self.speaker.close()
            self._modes.leave_at_once()  # prompt_toolkit does not clean up after a failed paint.
            self._app.output.enable_autowrap()
            self._app.renderer.reset()
            self._catch_signals(False)
            loop.set_exception_handler(outer_handler)

    # For scenes

    def show(self, scene: Scene) -> None:
        self.scene.close()
        self.scene, self.notice = scene, ""
        self._down.clear()

    def go_home(self) -> None:
        self.show(Scene())  # The menu must find the game that was left already saved.
        self.show(self._home(self))

    def refresh(self) -> None:
        if not (self._stopping or self._modes.leaving):
            self._display.refresh()

    def think(self, job: Callable[[], T], then: Callable[[T], None]) -> None:
        def finish(value: T) -> None:
            then(value)
            self.refresh()

        in_background(job, finish)

    def tell(self, notice: str) -> None:
        """Show a message for a few seconds."""

        def expire() -> None:
            self.notice = ""
            self.refresh()

        if self._notice_timer:
            self._notice_timer.cancel()
        self.notice, self._notice_timer = notice, self._loop.call_later(NOTICE_S, expire)

    def quit(self, status: int = 0) -> None:
        self._stop(status, None)

    # The terminal

    def _draw(self, canvas: Canvas) -> None:
        self.scene.save()
        if self._news and not self.notice:
            self.tell(self._news.pop(0))
        self.scene.draw(canvas)

    def _dispatch(self, events: list[InputEvent]) -> None:
        for event in events:
            if isinstance(event, Attributes):
                self._modes.answered()
            elif self._stopping or self._modes.leaving:
                continue
            elif isinstance(event, Key):
                self._key(event)
            elif isinstance(event, Mouse):
                self._point(event)
            elif isinstance(event, Background):
                self._default_theme = "dark" if event.dark else "light"
                self.prefer(self.preferences)
            elif isinstance(event, KeyboardMode):
                self.reports_releases = event.reports_releases
            elif isinstance(event, Focus) and not event.gained:
                self._down.clear()
                self.scene.blur()
        self.refresh()

    def _key(self, key: Key) -> None:
        self.reports_releases |= key.phase != "press"
        if key.phase == "release":
            self._down.discard(key.bare)
            self.scene.release(key)
            return
        if key.phase == "repeat" and key.bare not in self._down:
            return
        self._down.add(key.bare)
        if not key.name.isascii() and not self.scene.takes(key):
            if key.latin:
                self.scene.key(replace(key, name=key.latin))
            elif key.name.isalpha():
                self.tell(f"That key types {key.text[:4]}. Switch to a Latin keyboard layout")
        elif key.name == "ctrl-c":
            self.quit()
        elif key.name == "ctrl-z":
            self._suspend()
        elif key.name == "ctrl-l":
            self._repaint()
        else:
            self.scene.key(key)

    def _point(self, mouse: Mouse) -> None:
        if mouse.button == "left" and (label := self._display.button_at(mouse.x, mouse.y)):
            self.scene.mouse(mouse._replace(button="move"))
            self.scene.key(Key(key_labelled(label)))
        else:
            self.scene.mouse(mouse)

    def _ring(self) -> None:
        self._loop.call_soon_threadsafe(self._app.output.bell)

    def _repaint(self) -> None:
        self._app.renderer.reset(leave_alternate_screen=False)
        self._app.invalidate()

    def _catch_signals(self, wanted: bool) -> None:
        if sys.platform != "win32":
            endings = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
            handlers: dict[int, Callable[[], None]] = {
                **{number: partial(self.quit, 128 + number) for number in endings},
                signal.SIGTSTP: self._suspend,
                signal.SIGCONT: self._continued,
            }
            for number, handler in handlers.items():
                if wanted:
                    self._loop.add_signal_handler(number, handler)
                else:
                    self._loop.remove_signal_handler(number)

    def _suspend(self) -> None:
        if sys.platform != "win32" and not self._stopping:
            self.scene.blur()
            self.scene.pause()
            self.speaker.hush()
            self._modes.leave(self._stop_the_job)

    def _stop_the_job(self) -> None:
        if sys.platform != "win32":
            self._app.renderer.erase()
            with self.keyboard.cooked_mode():
                self._catch_signals(False)  # The terminal is given back, so `kill` may just kill.
                os.kill(0, signal.SIGTSTP)  # The whole job, as the terminal itself would.
            self._catch_signals(True)
            self._repaint()

    def _continued(self) -> None:
        """After SIGSTOP, which cannot be caught, a shell has put the terminal in its own mode."""
        if not self._stopping:
            self.keyboard.raw_mode().__enter__()  # The application's own exit undoes it.
            self.scene.pause()
            self._repaint()

    def _crashed(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        self._stop(1, context.get("exception") or RuntimeError(context["message"]))

    def _hung_up(self) -> None:
        self.quit(HUNG_UP)
        self._modes.leave_at_once()

    def _stop(self, status: int, error: BaseException | None) -> None:
        if not self._stopping:
            self._stopping = True
            self.scene.pause()
            end = self._app.exit
            self._modes.leave(lambda: end(exception=error) if error else end(result=status))
