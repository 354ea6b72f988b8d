"""Takes the steps of a check in the real application, which it quits, kills and opens again."""

import shutil
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any

from arcade_ecs.assembly import new_policy
from arcade_ecs.authoring.rehearsal import Rehearsal
from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.screens.play.scene import Play
from arcade_ecs.session import opening
from arcade_ecs.session.request import Request
from arcade_ecs.session.session import Session, SessionListener
from arcade_ecs.storage.folders import Folders
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.hosts.headless import HeadlessHost
from arcade_ecs.terminal.input.keys import MouseUp
from arcade_ecs.testing.audit import Audit, Fault, State
from arcade_ecs.testing.pilot import Pilot, RehearsingRoutes
from arcade_ecs.view.controls import Mouse
from arcade_ecs.view.look_and_sound import LookAndSound

Step = tuple[str | int, ...]
"""The name of one of a trial's methods, and its arguments."""


class _Witness(SessionListener):
    """Tells the audit how a game stands as it is left."""

    def __init__(self, session: Session, path: Path, audit: Audit) -> None:
        self.session = session
        self.path = path
        self._audit = audit
        session.listeners.append(self)
        audit.left.pop(path, None)

    def closing(self, abandoned: bool) -> None:
        self._audit.left[self.path] = State.of(self.session.game, self.session.world)


class Trial(Pilot):
    """A pilot that can also quit, kill and reopen the application. Closing `stack` quits it."""

    def __init__(
        self, request: Request, folder: Path, size: tuple[int, int], stack: AsyncExitStack
    ) -> None:
        self.request = request
        self.first_size = size
        self._stack = stack
        self._folders = Folders.within(folder / "own")
        self._spare = folder / "killed"
        self.audit = Audit(request, self._folders, Folders.within(folder / "aside"))
        self._witness: _Witness | None = None
        super().__init__(self._new_host(size))

    def _new_host(self, size: tuple[int, int]) -> HeadlessHost:
        request = self.request
        host = HeadlessHost(
            self._folders,
            size,
            Catalogue({request.name: request.game}),
            policy=new_policy(),
            routes=RehearsingRoutes,
        )
        host.arcade.resolver.look_flags = LookAndSound.pick(request.chosen)
        return host

    @property
    def app(self) -> App:
        return self._host.app

    @property
    def size(self) -> tuple[int, int]:
        return self._host.size

    @property
    def session(self) -> Session | None:
        scene = self.app.visible[0] if self.app.stack else None
        return scene.session if isinstance(scene, Play) else None

    async def open(self, session: Session | None = None) -> None:
        opened = session or opening.new(self._host.arcade, self.request)
        running = self._host.running(lambda app: app.show(app.routes.play(opened)))
        await self._stack.enter_async_context(running)
        self._look()

    async def take(self, step: Step) -> None:
        name, *arguments = step
        await getattr(self, str(name))(*arguments)
        if self.app.stopping:  # By a key, or by a click on its hint.
            await self.quit()
        elif self.session and self.session.header.game != self.request.name:
            await self.start()  # A key has led to another game, such as a course.
        self._look()

    def rehearse_endings(self) -> None:
        if self.session:
            Rehearsal(self._host.arcade, self.session).rehearse_endings()

    def _look(self) -> None:
        """Note how the game stands. If another has taken its place, verify the recordings."""
        session = self.session
        witnessed = self._witness.session if self._witness else None
        if session is not witnessed:
            path = self._host.arcade.library.path_for(session.header) if session else None
            self._witness = _Witness(session, path, self.audit) if session and path else None
            self.audit.recordings(in_play=path)
        if witness := self._witness:
            self.audit.note(witness.path, witness.session.world)

    # Input, in steps of plain words and numbers

    async def repeat(self, name: str) -> None:
        await self.hold(name)

    async def point(self, x: int, y: int, button: Any = "move") -> None:
        """Move the mouse, turn its wheel, or put a button down."""
        await self._send(Mouse(x, y, button))

    async def lift(self, x: int, y: int) -> None:
        await self._send(MouseUp(x, y))

    async def skip(self, time_ms: int) -> None:
        """Like `wait`, but it draws only the last frame."""
        self._host.pace.skips = True
        await self.wait(time_ms)
        self._host.pace.skips = False

    # Around a game

    async def start(self) -> None:
        """The game with the options under test, as its command would start it."""
        self.app.go_home()
        self.app.show(self.app.routes.play(opening.new(self._host.arcade, self.request)))
        await self._send()

    async def go_on(self) -> None:
        """Take the menu's Continue, which is chosen once a game has been left unfinished."""
        await self.press("enter")

    async def replay(self) -> None:
        """Leave the game for its replay."""
        if witness := self._witness:
            self.app.go_home()
            self._look()
            if witness.path.exists():
                self.app.show(self.app.routes.replay(self._host.arcade.playback(witness.path)))
            await self._send()

    async def fork(self, percent: int) -> None:
        if witness := self._witness:
            self.audit.fork(witness.path, percent, witness.session.world)

    async def quit(self, snapshot: bool = False) -> None:
        await self._stack.aclose()
        await self._resume(snapshot, is_exact=True)

    async def kill(self, snapshot: bool = False) -> None:
        """The files go back to what they were before the application could save or close them."""
        data = self._folders.data
        witness = self._witness
        left = witness and State.of(self.request.game, witness.session.world)
        data.mkdir(exist_ok=True)
        shutil.copytree(data, self._spare, ignore=shutil.ignore_patterns("locks"))
        await self._stack.aclose()
        shutil.rmtree(data)
        self._spare.rename(data)
        if witness and left:
            self.audit.left[witness.path] = left
        await self._resume(snapshot, is_exact=False)

    async def _resume(self, snapshot: bool, *, is_exact: bool) -> None:
        """After a kill, a resume lets go of keys and may count lost time, so it is not exact."""
        self._host = self._new_host(self.size)
        arcade = self._host.arcade
        audit = self.audit
        witness = self._witness
        session = None
        if witness and witness.path.exists() and not audit.left[witness.path].over:
            left = audit.left[witness.path]
            audit.saved(witness.path, with_snapshot=snapshot)
            entries = [entry for entry in arcade.unfinished() if entry.path == witness.path]
            if not entries:
                raise Fault("the game that was left is not among the unfinished ones")
            header = entries[0].header
            session = opening.resume(arcade, entries[0])
            if session.header.id != header.id:
                if not self.request.game.keeps:  # Another game may have changed what is kept.
                    raise Fault("a new game came in place of the one that was left")
            elif is_exact and not header.autopilot:
                audit.compare("a resume differs from the game that was left", session.world, left)
        await self.open(session)
