"""Runs one application with no terminal, on virtual time."""

import asyncio
import io
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from prompt_toolkit.data_structures import Size
from prompt_toolkit.output.vt100 import Vt100_Output

from arcade_ecs.contract.catalogue import Catalogue
from arcade_ecs.engine.virtual_time import VirtualTime
from arcade_ecs.session.arcade import Arcade
from arcade_ecs.session.policy import Policy
from arcade_ecs.storage.folders import Folders
from arcade_ecs.terminal.abilities import Abilities
from arcade_ecs.terminal.app import App
from arcade_ecs.terminal.host import Host, Pace, Speaker
from arcade_ecs.terminal.routes import Routes


class _SkippingPace(Pace):
    """While it `skips`, only the frames that answer input are drawn."""

    skips = False

    def paint(self, paint: Callable[[], None], urgent: bool) -> None:
        if urgent or not self.skips:
            super().paint(paint, urgent)


class HeadlessHost:
    def __init__(
        self,
        folders: Folders,
        size: tuple[int, int],
        catalogue: Catalogue | None = None,
        *,
        policy: Policy,
        routes: Callable[[App], Routes],
    ) -> None:
        self._routes = routes
        self.size, self.time, self.pace = size, VirtualTime(), _SkippingPace()
        self.arcade = Arcade(
            folders, self.time.scheduler, policy=policy, threaded=False, catalogue=catalogue
        )
        self._written = io.StringIO()

    @asynccontextmanager
    async def running(self, first: Callable[[App], None] | None) -> AsyncIterator[App]:
        output = Vt100_Output(self._written, lambda: Size(*self.size[::-1]), enable_cpr=False)
        abilities = Abilities(24, "all", modern=False)
        self.app = App(
            Host(output, abilities, Speaker(output.bell), pace=self.pace), self.arcade, self._routes
        )
        self._task = asyncio.create_task(self.app.run(first))
        try:
            await self.advance(0)
            yield self.app
        finally:
            if not self._task.done():
                self.app.quit()
                await self._task

    async def advance(self, seconds: float) -> None:
        """Let time pass, and wait for the screen to show it. Raises what the application raised."""
        await self._painted()
        self.time.advance(seconds)
        await self._painted()

    async def _painted(self) -> None:
        while not self._task.done() and (self.app.stopping or self.app.display.pending):
            await asyncio.sleep(0)
        if self._task.done():
            self._task.result()

    def take_output(self) -> str:
        """What the application has written since the last call."""
        text = self._written.getvalue()
        self._written.seek(self._written.truncate(0))
        return text
