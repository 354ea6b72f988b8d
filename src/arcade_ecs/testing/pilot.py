"""Plays a game by the keys and clicks that a test gives."""

import re
from collections.abc import AsyncIterator, Mapping
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

from arcade_ecs.assembly import ArcadeRoutes, new_policy
from arcade_ecs.authoring.rehearsal import Rehearsal, rehearse_declarations
from arcade_ecs.authoring.validation import check_controls, check_parts
from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.contract.game import Game, StartOptions
from arcade_ecs.engine.clock import IDLE_MS
from arcade_ecs.engine.errors import BadInput, unknown
from arcade_ecs.engine.options import Option
from arcade_ecs.engine.world import World
from arcade_ecs.session import opening
from arcade_ecs.session.request import Request
from arcade_ecs.session.session import Session
from arcade_ecs.storage.folders import Folders
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.hosts.headless import HeadlessHost
from arcade_ecs.terminal.input.keys import Focus, InputEvent, Key, KeyboardMode, MouseUp
from arcade_ecs.terminal.scene import Scene
from arcade_ecs.testing.screen import Cell, Rgb, cell_at, pixel_at
from arcade_ecs.testing.seat import take_seat
from arcade_ecs.view.controls import Mouse
from arcade_ecs.view.frame import Frame
from arcade_ecs.view.keymap import check_key, key_name
from arcade_ecs.view.look_and_sound import LookAndSound


class RehearsingRoutes(ArcadeRoutes):
    """The arcade's routes, with a rehearsal for each game, so that a test meets every slip."""

    def play(self, session: Session, *, is_retake: bool = False) -> Scene:
        Rehearsal(self.app.arcade, session).start()
        return super().play(session, is_retake=is_retake)


class Pilot:
    """Sends input and reads the screen. A bug in the game is raised from the call that met it."""

    def __init__(self, host: HeadlessHost) -> None:
        self._host = host
        self._down: set[str] = set()
        self._read_frame: Frame | None = None
        self._read_text = ""

    @property
    def text(self) -> str:
        """The screen's characters, line by line."""
        frame = self._host.app.display.frame
        if frame is not self._read_frame:  # A test reads one frame many times.
            self._read_frame = frame
            self._read_text = frame.text()
        return self._read_text

    @property
    def world(self) -> World:
        """The world of the game or the replay that is showing."""
        world = self._host.app.visible[0].world
        if world is None:
            raise LookupError(f"no game is showing:\n{self.text}")
        return world

    def find(self, text: str) -> tuple[int, int]:
        """The column and line at which some text first shows."""
        if place := self._host.app.display.frame.find(text):
            return place
        raise LookupError(f"{text!r} is not showing:\n{self.text}")

    def cell(self, x: int, y: int) -> Cell:
        """What shows at a column and a line of the screen, from 0."""
        return cell_at(self._host.app.display.frame, x, y)

    def pixel(self, x: int, y: int) -> Rgb | None:
        """The colour of half a cell, so `y` counts half lines. None is the terminal's own."""
        return pixel_at(self._host.app.display.frame, x, y)

    def picture(self, path: str | Path) -> None:
        """Save the screen as a PNG, as a terminal with 24-bit colour would show it."""
        from arcade_ecs.export.photograph import photograph  # Pillow is slow to import.

        photograph(self._host.app.display.frame).save(path, "PNG")

    @property
    def idle(self) -> bool:
        """Whether no timer is running, so that nothing will happen until there is input."""
        return self._host.time.idle

    @property
    def animating(self) -> bool:
        return self._host.app.display.frame.moving

    async def press(self, *keys: str) -> None:
        """Press keys, named as in the settings, such as `h`, `space` or `shift-left`.

        A single character is typed as it is given, so `press(*"Word")` types a word.
        """
        for typed in keys:
            await self._send(_key(typed))
            if self._host.app.reports_releases:
                await self.release(typed)

    async def hold(self, key: str) -> None:
        """Put a key down, or if it is down, repeat it. From now on releases are reported."""
        phase = "repeat" if key in self._down else "press"
        await self._send(KeyboardMode(reports_releases=True), _key(key, phase))
        self._down.add(key)

    async def release(self, key: str) -> None:
        self._down.discard(key)
        await self._send(_key(key, "release"))

    async def click(
        self, x: int, y: int, button: Literal["left", "middle", "right"] = "left"
    ) -> None:
        """Click at a column and a line of the screen, from 0."""
        await self._send(Mouse(x, y, button), MouseUp(x, y, button))

    async def mouse(self, mouse: Mouse) -> None:
        """Move the mouse, turn its wheel, or put a button down, at a cell of the screen."""
        await self._send(mouse)

    async def mouse_up(self, mouse: Mouse) -> None:
        await self._send(MouseUp(mouse.x, mouse.y, mouse.button))

    async def blur(self) -> None:
        """The window loses the focus."""
        self._down.clear()
        await self._send(Focus(gained=False))

    async def focus(self) -> None:
        await self._send(Focus(gained=True))

    async def sit(self, seat: int) -> None:
        """See and play the game from that seat, as in a room. The first call begins it anew."""
        take_seat(self._host.app, seat)
        await self._send()

    async def wait(self, time_ms: int) -> None:
        if isinstance(time_ms, float) or time_ms < 0:
            raise ValueError(f"wait takes whole milliseconds, such as 500, and not {time_ms!r}")
        app = self._host.app
        for passed_ms in range(0, time_ms, IDLE_MS):  # A world at rest gains no more at a time.
            await self._pass(min(time_ms - passed_ms, IDLE_MS) / 1000)
            app.scheduler.guard(app.visible[0].catch_up)
        await self._send()

    async def resize(self, columns: int, lines: int) -> None:
        self._host.size = (columns, lines)
        self._host.app.repaint()
        await self._pass(0)

    async def _send(self, *events: InputEvent) -> None:
        app = self._host.app
        app.scheduler.guard(app.dispatch, list(events))
        await self._pass(0)

    async def _pass(self, seconds: float) -> None:
        await self._host.advance(seconds)
        self._host.take_output()


def _key(typed: str, phase: Any = "press") -> Key:
    try:
        name = typed if typed in ("ctrl-c", "ctrl-l", "ctrl-z") else key_name(typed)
    except BadInput:  # A control may have a key that the settings cannot give, such as shift-tab.
        check_key(typed)
        name = typed
    text = ""
    if len(typed) == 1:
        text = typed
    elif name == "space":
        text = " "
    return Key(name, phase, text, bare=re.sub("^(shift|ctrl|alt)-", "", name))


def _value(option: Option[Any], raw: object) -> object:
    """Read a value as its flag would, opening any file. Text of several lines names no file."""
    if isinstance(raw, Path) or (isinstance(raw, str) and "\n" not in raw):
        return option.read(str(raw))
    return option.parse(raw)


def read_options(game: Game | None, options: Mapping[str, object]) -> dict[str, object]:
    """Check a test's options: the game's own, its start's and the look's. Raises BadInput."""
    declared = {**LookAndSound.declared}
    if game:
        declared |= {**StartOptions.declared, **game.options.declared}
    if strays := options.keys() - declared.keys():
        raise unknown("option", min(strays), declared)
    return {key: _value(declared[key], raw) for key, raw in options.items()}


@asynccontextmanager
async def play(
    game: str | Game | None = None,
    /,
    *,
    size: tuple[int, int] = (80, 24),
    folder: Path | None = None,
    options: Mapping[str, object] = {},
    **more: object,
) -> AsyncIterator[Pilot]:
    """Start a game with these options, or with no game the menu.

    Recordings, scores and `config.toml` are in `folder`, by default a new one that is thrown away.
    `options` is for those whose names are taken here, such as `size`.
    """
    async with hosted(game, size, folder, {**options, **more}) as host:
        yield Pilot(host)


@asynccontextmanager
async def hosted(
    game: str | Game | None,
    size: tuple[int, int],
    folder: Path | None,
    options: Mapping[str, object],
) -> AsyncIterator[HeadlessHost]:
    """The application that a pilot drives."""
    added = {"game": game} if isinstance(game, Game) else {}
    name = "game" if isinstance(game, Game) else game
    with ExitStack() as stack:
        folder = Path(folder or stack.enter_context(TemporaryDirectory(prefix="arcade-ecs-")))
        host = HeadlessHost(
            Folders.within(folder),
            size,
            Catalogue(added),
            policy=new_policy(),
            routes=RehearsingRoutes,
        )
        loaded = host.arcade.catalogue.load(name) if name else None
        if loaded:
            check_parts(loaded)
            check_controls(loaded)
            rehearse_declarations(loaded)
        chosen = read_options(loaded, options)
        host.arcade.resolver.look_flags = LookAndSound.pick(chosen)

        def first(app: App) -> None:
            assert name
            assert loaded
            app.show(app.routes.play(opening.new(app.arcade, Request(name, loaded, chosen))))

        async with host.running(first if loaded else None):
            yield host
