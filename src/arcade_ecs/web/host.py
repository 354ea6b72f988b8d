"""Runs the arcade for a page. The two talk in messages, which are plain dictionaries.

Nothing here needs Pyodide, so tests run this host in any Python.

from the page   start, input, resize, link, hidden, export, import
to the page     ready, output, buttons, theme, sound, copy, notice, download, home, ended
with a solver   job, answer
"""

import io
import shutil
import traceback
from collections.abc import Callable, Mapping
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output.vt100 import Vt100_Output

from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.contract.without_files import CatalogueWithoutFiles
from arcade_ecs.engine.errors import BadInput
from arcade_ecs.engine.scheduler import NewScheduler
from arcade_ecs.screens.dialogs import Question
from arcade_ecs.session.arcade import Arcade
from arcade_ecs.sharing.policy import SharingPolicy
from arcade_ecs.storage.folders import Folders
from arcade_ecs.terminal.abilities import Abilities
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.host import Host, Pace, Speaker
from arcade_ecs.terminal.input.keys import Focus
from arcade_ecs.web.buttons import DrawnButtons, buttons_of, long_press_tip, swipes_of
from arcade_ecs.web.routes import BrowserRoutes
from arcade_ecs.web.solvers import Send, Solver

if TYPE_CHECKING:
    from tempfile import TemporaryDirectory

_XTERM_JS = Abilities(24, "all", modern=True)
_BELL_TUNE = "A5:120"
_QUESTION_BEFORE_LOADING = (
    "Replace your games, scores and settings with those in the file? "
    "A copy of the present ones is downloaded first."
)


class BrowserHost:
    """One tab's arcade, on the data in one folder."""

    def __init__(
        self,
        send: Send,
        folder: Path,
        catalogue: Catalogue,
        new_scheduler: NewScheduler | None = None,
    ) -> None:
        self._send = send
        self._folders = Folders.within(folder)
        self._catalogue = CatalogueWithoutFiles(catalogue)
        self._solver = Solver(send)
        self._new_scheduler = new_scheduler or self._solver.new_scheduler
        self._size = Size(rows=24, columns=80)
        self._address = ""
        self._link = ""
        self._was_hidden = False
        self.app: App | None = None
        self._drawn_buttons = DrawnButtons()
        self._buttons: object = None
        """The buttons that the page has."""
        self._is_light = False
        """Whether the page has its light colours."""
        self._loaded_folder: TemporaryDirectory[str] | None = None
        """Data from a file, which takes the folder's place once the application has ended."""

    async def run(self) -> None:
        """Call this after the message `start`. It returns only after an error, which is told."""
        try:
            await self._run_app()
            while self._loaded_folder:
                self._replace_data(self._loaded_folder)
                await self._run_app()
        except BadInput as error:
            self._send({"type": "ended", "text": f"The arcade has stopped: {error}"})
        except Exception as error:
            traceback.print_exc()  # To the browser's console, for the game's author.
            cause = f"{type(error).__name__}: {error}"
            text = f"Sorry, the game has a bug and has stopped ({cause}). Reload the page to go on."
            self._send({"type": "ended", "text": text})

    async def _run_app(self) -> None:
        arcade = Arcade(
            self._folders,
            self._new_scheduler,
            policy=SharingPolicy(site=self._address),
            threaded=False,
            catalogue=self._catalogue,
            can_quit=False,
        )
        output = _PageOutput(self._send, lambda: self._size)
        pace = _PagePace(self._later, self._after_frame)
        host = Host(output, _XTERM_JS, _PageSpeaker(self._send), None, pace, self._copy)
        with create_app_session(DummyInput(), output):
            self.app = App(host, arcade, partial(BrowserRoutes, send=self._send))
            try:
                await self.app.run(self._open_first_scene)
            finally:
                self.app = None

    def _open_first_scene(self, app: App) -> None:
        _follow(app, self._link)
        if self._was_hidden:  # A link that opens in the background must not be lost unseen.
            app.pause()

    # From the page

    def receive(self, message: Mapping[str, Any]) -> None:
        match message["type"]:
            case "start":
                self._size = Size(rows=message["rows"], columns=message["columns"])
                self._address, _, _ = message["address"].partition("?")  # A query may track.
                self._link = message["link"]
            case "link":
                self._link = message["link"]
            case "hidden":
                self._was_hidden = True
            case "answer":
                self._solver.take_answer(message)
            case "resize":
                self._size = Size(rows=message["rows"], columns=message["columns"])
            case "export":
                self._download_data()
            case "import":
                self._load_data(message["bytes"])
        app = self.app
        if app and not app.stopping:
            app.scheduler.guard(_hand_to_application, app, message)

    # To the page

    def _later(self, callback: Callable[[], None]) -> None:
        if self.app:
            self.app.scheduler.call_later(0, callback)

    def _after_frame(self) -> None:
        app = self.app
        if app and app.stack and not app.stopping:
            app.scheduler.guard(self._offer_buttons, app)
            self._tell_theme(app)

    def _tell_theme(self, app: App) -> None:
        """A theme suits a terminal's background, and here the page has to supply that."""
        is_light = app.display.look.theme == "light"
        if is_light != self._is_light:
            self._is_light = is_light
            self._send({"type": "theme", "light": is_light})

    def _offer_buttons(self, app: App) -> None:
        if self._buttons is None:
            self._send({"type": "ready"})
        scene = app.scene
        typing = scene.takes_every_key() or scene.takes_text
        columns, rows = app.visible[0].least_size()
        is_uncovered = len(app.visible) == 1
        drawn = self._drawn_buttons.find(app.display.frame) if is_uncovered else {}
        wanted = (tuple(scene.hints()), drawn, typing, columns, rows)
        if wanted != self._buttons:
            self._buttons = wanted
            self._send(
                {
                    "type": "buttons",
                    "buttons": buttons_of(app, drawn),
                    "swipes": swipes_of(app),
                    "tip": long_press_tip(scene.mouse_help()),
                    "typing": typing,
                    "needs": {"columns": columns, "rows": rows},
                }
            )

    def _copy(self, text: str) -> bool:
        """The page says so if the clipboard refuses."""
        self._send({"type": "copy", "text": text})
        return True

    # The player's data

    def _download_data(self) -> None:
        from arcade_ecs.web import data_file  # Not needed for the first frame.

        packed = data_file.pack(self._folders.data)
        self._send({"type": "download", "name": data_file.new_name(), "bytes": packed})

    def _load_data(self, packed: bytes) -> None:
        from arcade_ecs.web import data_file

        app = self.app
        try:
            if app is None or app.stopping:
                raise BadInput("the arcade has stopped; reload the page first")
            unpacked = data_file.unpack(packed, self._catalogue)
        except BadInput as error:
            self._send({"type": "notice", "text": f"That file was not loaded: {error}"})
            return

        def start_again() -> None:
            self._loaded_folder = unpacked
            app.quit(at_once=True)

        app.go_home()  # This saves any game, and closes the question about an earlier file.
        if data_file.has_data(self._folders):
            app.push(Question(app, _QUESTION_BEFORE_LOADING, start_again))
            app.refresh()
        else:
            start_again()

    def _replace_data(self, loaded: "TemporaryDirectory[str]") -> None:
        """No message is taken meanwhile, so the browser stores all of the change or none."""
        from arcade_ecs.web import data_file

        self._loaded_folder = None
        self._link = ""
        if data_file.has_data(self._folders):
            self._download_data()
        folder = self._folders.data
        shutil.rmtree(folder, ignore_errors=True)
        with loaded:
            shutil.copytree(loaded.name, folder)
        self._send({"type": "notice", "text": "Your data is loaded."})


def _follow(app: App, link: str) -> None:
    assert isinstance(app.routes, BrowserRoutes)
    app.routes.follow(link)


def _hand_to_application(app: App, message: Mapping[str, Any]) -> None:
    match message["type"]:
        case "input":
            app.receive(message["text"])
        case "resize":
            app.repaint()
        case "link":
            _follow(app, message["link"])
            app.refresh()
        case "hidden":
            app.pause()
            app.dispatch([Focus(gained=False)])


class _PageOutput(Vt100_Output):
    """prompt_toolkit's output, sent as one message for each flush."""

    def __init__(self, send: Send, size: Callable[[], Size]) -> None:
        super().__init__(io.StringIO(), size, enable_cpr=False)
        self._send = send

    def flush(self) -> None:
        if self._buffer:
            self._send({"type": "output", "text": "".join(self._buffer)})
            self._buffer.clear()


class _PagePace(Pace):
    """A frame waits for the messages that have come already, so a slow phone never falls behind."""

    def __init__(
        self, later: Callable[[Callable[[], None]], None], after_frame: Callable[[], None]
    ) -> None:
        self._later = later
        self._after_frame = after_frame
        self._is_due = False

    def paint(self, paint: Callable[[], None], urgent: bool) -> None:
        if not self._is_due:
            self._is_due = True
            self._later(partial(self._paint_now, paint))

    def _paint_now(self, paint: Callable[[], None]) -> None:
        self._is_due = False
        paint()
        self._after_frame()

    def painted_in_full(self, seconds: float) -> None:
        self._after_frame()


class _PageSpeaker(Speaker):
    """Sends tunes as wave files. A page has no bell, so a short tune stands in for it."""

    def __init__(self, send: Send) -> None:
        super().__init__(partial(self._sound, _BELL_TUNE))
        self._send = send

    def play(self, tune: str, rings: bool = False) -> None:
        if self.muted or self.mode != "auto":
            super().play(tune, rings=rings)
        else:
            self._sound(tune)

    def _sound(self, tune: str) -> None:
        self._send({"type": "sound", "wav": _wave_of(tune)})


@cache
def _wave_of(tune: str) -> bytes:
    from arcade_ecs.terminal.hosts.sound import write_wave  # Not needed for the first frame.

    file = io.BytesIO()
    write_wave(tune, file)
    return file.getvalue()
