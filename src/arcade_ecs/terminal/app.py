"""The full-screen application. It owns the terminal, and gives it back whatever happens."""

import asyncio
import locale
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from prompt_toolkit.application import Application
from prompt_toolkit.input import Input, create_input
from prompt_toolkit.layout import Layout
from prompt_toolkit.output import Output

from arcade_ecs.engine.clock import in_background
from arcade_ecs.terminal.display import Display
from arcade_ecs.terminal.keyboard import Keyboard
from arcade_ecs.terminal.keys import (
    ASK_BACKGROUND,
    KITTY_OFF,
    KITTY_ON,
    Background,
    InputEvent,
    Key,
)
from arcade_ecs.terminal.scene import Scene
from arcade_ecs.terminal.sound import Speaker
from arcade_ecs.view.canvas import Canvas
from arcade_ecs.view.controls import Mouse
from arcade_ecs.view.glyphs import can_show_glyphs
from arcade_ecs.view.keymap import key_labelled
from arcade_ecs.view.preferences import Preferences

T = TypeVar("T")

POSIX = sys.platform != "win32"
NOTICE_S = 5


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
        self._default_theme, self._look = "default", ("", False)
        self._notice_timer: asyncio.TimerHandle | None = None
        self._extensions_on = self._stopping = False
        self.keyboard = Keyboard(input or create_input(), self._dispatch, self.quit)
        self._display = Display(self._draw)
        self._app: Application[int] = Application(
            Layout(self._display),
            full_screen=True,
            mouse_support=True,
            erase_when_done=True,
            include_default_pygments_style=False,
            terminal_size_polling_interval=None if POSIX else 0.5,
            after_render=lambda _: self._use_extensions(not self._stopping),
            input=self.keyboard,
            output=output,
        )
        self._display.attach(self._app)
        self.speaker = Speaker(preferences.sound, self._ring)
        self.prefer(preferences)

    def prefer(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self.speaker.mode = preferences.sound
        # Python writes UTF-8 even in the C locale, whose terminal may not read it.
        encodings = [self._app.output.encoding(), *([locale.getencoding()] if POSIX else [])]
        ascii_only = preferences.ascii or not all(map(can_show_glyphs, encodings))
        theme = self._default_theme if preferences.theme == "default" else preferences.theme
        if (theme, ascii_only) != self._look:
            self._look = (theme, ascii_only)
            self._display.dress(theme, ascii_only)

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
            with suppress(OSError):  # prompt_toolkit does not clean up after a failed first paint.
                self._app.output.enable_autowrap()
                self._app.renderer.reset()
            self._catch_signals(False)
            loop.set_exception_handler(outer_handler)

    # For scenes

    def show(self, scene: Scene) -> None:
        self.scene.close()
        self.scene, self.notice = scene, ""

    def go_home(self) -> None:
        self.show(Scene())  # The menu must find the game that was left already saved.
        self.show(self._home(self))

    def refresh(self) -> None:
        if not self._stopping:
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
            if self._stopping:
                return
            if isinstance(event, Mouse):
                self._point(event)
            elif isinstance(event, Background):
                self._default_theme = "dark" if event.dark else "light"
                self.prefer(self.preferences)
            elif event.phase == "release":
                self.scene.release(event)
            elif event.name == "ctrl-c":
                self.quit()
            elif event.name == "ctrl-z":
                self._suspend()
            elif event.name == "ctrl-l":
                self._repaint()
            else:
                self.scene.key(event)
        self.refresh()

    def _point(self, mouse: Mouse) -> None:
        if mouse.button == "left" and (label := self._display.button_at(mouse.x, mouse.y)):
            self.scene.mouse(mouse._replace(button="move"))
            self.scene.key(Key(key_labelled(label)))
        else:
            self.scene.mouse(mouse)

    def _ring(self) -> None:
        self._loop.call_soon_threadsafe(self._app.output.bell)

    def _use_extensions(self, wanted: bool) -> None:
        """The alternate screen has its own keyboard mode, so switch only while that is up."""
        if POSIX and wanted != self._extensions_on:
            self._extensions_on = wanted
            self._app.output.write_raw(KITTY_ON + ASK_BACKGROUND if wanted else KITTY_OFF)
            self._app.output.flush()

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
            self.scene.pause()
            self.speaker.hush()
            self._use_extensions(False)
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

    def _stop(self, status: int, error: BaseException | None) -> None:
        if self._stopping:
            return
        self._stopping = True
        with suppress(OSError):  # The terminal may be gone.
            self._use_extensions(False)
        if error:
            self._app.exit(exception=error)
        else:
            self._app.exit(result=status)
